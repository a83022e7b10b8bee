/* A door is a wall as seen from the tree: the place beyond it and its direction, in one number. */
#pragma once

#include "generate/algorithm.h"

ALWAYS_INLINE Place door_make(Place beyond, unsigned direction)
{
    return 4 * beyond + direction;
}

ALWAYS_INLINE Place door_beyond(Place door)
{
    return door >> 2;
}

ALWAYS_INLINE void door_carve(GridKind kind, const GridStore *store, const Place step[4],
                              Place door)
{
    unsigned direction = door & 3;
    grid_carve(kind, store, door_beyond(door) - step[direction], door_beyond(door), direction);
}

/* For active(): shows the cell beyond unless it has joined the tree. False when it has had enough.
 */
static inline bool door_show(const MazeGenerator *generator, Place door, MazeCellVisitor *visit,
                             void *user)
{
    return grid_visited(generator->kind, &generator->store, door_beyond(door)) ||
           visit(user, store_cell(&generator->store, door_beyond(door)));
}
