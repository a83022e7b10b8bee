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

/* Opening doors in a loop of their own lets their cache misses overlap. */
ALWAYS_INLINE void doors_open(GridKind kind, const GridStore *store, const Place step[4],
                              const Place *doors, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        unsigned direction = doors[i] & 3;
        Place beyond = door_beyond(doors[i]);
        grid_open(kind, store, beyond - step[direction], beyond, direction);
    }
}

/* For active(): shows the cell beyond unless it has joined the tree. False when it has had enough.
 */
static inline bool door_show(const MazeGenerator *generator, Place door, MazeCellVisitor *visit,
                             void *user)
{
    return grid_visited(generator->kind, &generator->store, door_beyond(door)) ||
           visit(user, store_cell(&generator->store, door_beyond(door)));
}
