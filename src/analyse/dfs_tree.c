/* Walks the tree depth first, and marks each cell on backing out of it. A marked cell is neither on
 * the path to the start nor below the cell being entered, so meeting one behind a wall is proof. */
#include "analyse/dfs_tree.h"

#include "analyse/flood.h"
#include "base/job.h"

static unsigned marked_neighbours(const uint8_t *cell, Place stride)
{
    return cell[-stride] >> 7 | cell[1] >> 7 << 1 | cell[stride] >> 7 << 2 | cell[-1] >> 7 << 3;
}

/* Each passage is removed from the map as it is taken, which leaves the way back as the stack. */
static MazeStatus walk(Flood *flood, Place start, MazeDfsTree *answer)
{
    uint8_t *bytes = flood->map.bytes;
    Place place = start;
    for (uint64_t entered = 1;; entered++) {
        while (!(bytes[place] & FLOOD_PASSAGES)) {
            if (place == start) {
                answer->is_dfs_tree = true;
                return MAZE_OK;
            }
            bytes[place] |= FLOOD_MARK;
            place = flood_parent(flood, place);
        }
        unsigned side = lowest_one(bytes[place]), back = maze_opposite(side);
        bytes[place] ^= 1U << side;
        place += flood->step[side];
        bytes[place] ^= 1U << back | back << FLOOD_BACK_SHIFT;

        unsigned marked = marked_neighbours(bytes + place, flood->map.stride);
        if (marked) {
            *answer =
                (MazeDfsTree){false, true, store_cell(&flood->map, place), lowest_one(marked)};
            return MAZE_OK;
        }
        if (entered % (1 << 20) == 0 &&
            maze_job_report(flood->job, entered, flood->expected) == MAZE_CANCELLED)
            return MAZE_CANCELLED;
    }
}

MazeStatus maze_check_dfs_tree(const MazeGrid *grid, MazeCell start, const MazeJob *job,
                               MazeDfsTree *answer)
{
    *answer = (MazeDfsTree){0};
    if (!maze_grid_has(grid, start))
        return MAZE_BAD_ARGUMENT;
    MazeJobPart part;
    MazeVerdict verdict;
    MazeStatus status = maze_verify(grid, maze_job_part(&part, job, 0, 0.1), &verdict);
    if (status != MAZE_OK || !verdict.perfect)
        return status;

    Flood flood;
    status = maze_flood_begin(&flood, grid, maze_job_part(&part, job, 0.1, 1));
    if (status == MAZE_OK)
        status = walk(&flood, flood_place(&flood, start), answer);
    maze_flood_end(&flood);
    return status;
}
