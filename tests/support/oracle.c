#include "support/oracle.h"

#include <glib.h>

bool oracle_passage(const MazeGrid *grid, MazeCell cell, unsigned side)
{
    return maze_grid_contains(grid, maze_neighbour(cell, side)) &&
           maze_grid_is_open(grid, cell, side);
}

static size_t index_of(const MazeGrid *grid, MazeCell cell)
{
    return (size_t)cell.row * grid->cols + cell.col;
}

static void spread(const MazeGrid *grid, MazeCell from, uint32_t *lengths, MazeCell *queue)
{
    size_t count = 0;
    lengths[index_of(grid, from)] = 1;
    queue[count++] = from;
    for (size_t i = 0; i < count; i++)
        for (unsigned side = 0; side < 4; side++) {
            MazeCell next = maze_neighbour(queue[i], side);
            if (oracle_passage(grid, queue[i], side) && !lengths[index_of(grid, next)]) {
                lengths[index_of(grid, next)] = lengths[index_of(grid, queue[i])] + 1;
                queue[count++] = next;
            }
        }
}

uint32_t *oracle_distances(const MazeGrid *grid, MazeCell from)
{
    size_t cells = (size_t)grid->cols * grid->rows;
    uint32_t *lengths = g_malloc0_n(cells, sizeof *lengths);
    g_autofree MazeCell *queue = g_malloc_n(cells, sizeof *queue);
    spread(grid, from, lengths, queue);
    return lengths;
}

MazeVerdict oracle_verdict(const MazeGrid *grid)
{
    size_t cells = (size_t)grid->cols * grid->rows;
    uint32_t *lengths = g_malloc0_n(cells, sizeof *lengths);
    MazeCell *queue = g_malloc_n(cells, sizeof *queue);
    MazeVerdict verdict = {0};
    for (MazeCell cell = {0, 0}; cell.row < grid->rows; cell.row++)
        for (cell.col = 0; cell.col < grid->cols; cell.col++) {
            if (!maze_grid_has(grid, cell))
                continue;
            unsigned passages = 0;
            for (unsigned side = 0; side < 4; side++)
                passages += oracle_passage(grid, cell, side);
            verdict.cells++;
            verdict.passages += passages;
            verdict.sealed += passages == 0;
            if (!lengths[index_of(grid, cell)]) {
                verdict.components++;
                spread(grid, cell, lengths, queue);
            }
        }
    g_free(lengths);
    g_free(queue);
    verdict.passages /= 2;
    verdict.sealed = verdict.cells > 1 ? verdict.sealed : 0;
    verdict.loops = verdict.passages + verdict.components - verdict.cells;
    verdict.perfect = verdict.components == 1 && verdict.loops == 0;
    return verdict;
}

bool oracle_joined(const MazeGrid *grid, MazeCell a, MazeCell b)
{
    for (unsigned side = 0; side < 4; side++)
        if (maze_same_cell(maze_neighbour(a, side), b))
            return oracle_passage(grid, a, side);
    return false;
}

bool oracle_is_walk(const MazeGrid *grid, const MazePath *path)
{
    for (size_t i = 1; i < path->length; i++)
        if (!oracle_joined(grid, path->cells[i - 1], path->cells[i]))
            return false;
    return true;
}
