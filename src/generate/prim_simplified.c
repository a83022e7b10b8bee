/* Opens a random wall among those that leave the tree. A step is one carve.
 *
 * A wall stays listed when its far cell joins the tree by another, and is dropped when picked. */
#include "generate/door.h"
#include "generate/frontier.h"

ALWAYS_INLINE void list_doors(const GridStore *store, Frontier *doors, Place place,
                              unsigned blocked)
{
#pragma GCC unroll 4
    for (unsigned direction = 0; direction < 4; direction++)
        frontier_add_if(doors, door_make(place + store_step(store, direction), direction),
                        !(blocked >> direction & 1));
    doors->most = max_u64(doors->most, doors->count);
}

static MazeStatus begin(MazeGenerator *generator)
{
    Frontier *doors = generator->state;
    const GridStore *store = &generator->store;
    Place start = maze_generator_start(generator);
    grid_visit(generator->kind, store, start);
    if (!frontier_begin(doors, generator))
        return MAZE_NO_MEMORY;
    list_doors(store, doors, start, outer_sides(store, generator->progress.cursor));
    generator_record_depth(generator, doors->count, doors->most);
    return MAZE_OK;
}

ALWAYS_INLINE MazeStatus loop(GridKind kind, MazeGenerator *generator, uint64_t steps)
{
    Frontier doors = *(Frontier *)generator->state;
    const GridStore store = generator->store;
    steps = min_u64(steps, generator_passages_left(generator));

    Place place = 0, opened[FRONTIER_BATCH];
    for (uint64_t left = steps, batch; left > 0; left -= batch) {
        if (!frontier_reserve(&doors, generator))
            return MAZE_NO_MEMORY;
        batch = min_u64(left, FRONTIER_BATCH);
        for (size_t count = 0; count < batch;) {
            uint64_t spare;
            opened[count] = frontier_remove(&doors, frontier_pick(&doors, &spare));
            grid_prefetch(kind, &store, door_beyond(frontier_foresee(&doors)));
            place = door_beyond(opened[count]);
            if (grid_visited(kind, &store, place))
                continue;
            list_doors(&store, &doors, place, grid_blocked(kind, &store, place));
            grid_visit(kind, &store, place);
            count++;
        }
        doors_open(kind, &store, generator->step, opened, batch);
    }

    *(Frontier *)generator->state = doors;
    generator_record(generator, steps, steps, place);
    generator_record_depth(generator, doors.count, doors.most);
    return MAZE_OK;
}

SPECIALISE(advance, loop)

static void list_frontier(const MazeGenerator *generator, MazeCellVisitor *visit, void *user)
{
    const Frontier *doors = generator->state;
    for (size_t i = doors->count; i-- > 0;)
        if (!door_show(generator, doors->entries[i], visit, user))
            return;
}

const MazeAlgorithm maze_prim_simplified = {
    .name = "prim-simplified",
    .title = "Prim, simplified",
    .rule = "open a random wall that leaves the tree",
    .holds = "frontier",
    .takes_start = true,
    .visits = true,
    .more_work = frontier_work,
    .state_size = sizeof(Frontier),
    .begin = begin,
    .advance = advance,
    .active = list_frontier,
};
