/* A growing list from which entries are picked at random.
 *
 * Scaling a draw by the count would make each pick wait for the one before, since that changes the
 * count. So draws are scaled by a range a little above it, which seldom changes, and those that
 * fall past the end are drawn again. Picks stay exactly uniform, and can be foreseen and fetched.
 */
#pragma once

#include "generate/algorithm.h"

enum { FRONTIER_FORESIGHT = 8 }; /* in draws */

typedef struct {
    Place *entries;
    size_t count, room;
    size_t least, range; /* the counts for which `range` is kept */
    size_t most;         /* the greatest count so far */
} Frontier;

/* Makes room for four more entries. */
ALWAYS_INLINE bool frontier_reserve(Frontier *frontier, MazeGenerator *generator)
{
    if (LIKELY(frontier->count + 4 <= frontier->room))
        return true;
    frontier->room += frontier->room / 2 + 256;
    frontier->entries =
        generator_realloc(generator, frontier->entries, frontier->room, sizeof(Place));
    return frontier->entries;
}

/* It has no branch, so it needs room either way. */
ALWAYS_INLINE void frontier_add_if(Frontier *frontier, Place entry, bool wanted)
{
    frontier->entries[frontier->count] = entry;
    frontier->count += wanted;
}

/* Returns the index of a random entry. `spare` receives the randomness that the pick left over. */
ALWAYS_INLINE size_t frontier_pick(Frontier *frontier, MazeRandom *random, uint64_t *spare)
{
    if (UNLIKELY(frontier->count > frontier->range || frontier->count < frontier->least)) {
        frontier->least = frontier->count - frontier->count / 128;
        frontier->range = frontier->count + frontier->count / 128;
    }
    for (;;) {
        uint64_t draw = random_draw(random);
        size_t index = random_scale(draw, frontier->range);
        *spare = draw * frontier->range;
        if (LIKELY(index < frontier->count))
            return index;
    }
}

/* The entry that a pick is likely to give a few draws from now. */
ALWAYS_INLINE Place frontier_foresee(const Frontier *frontier, MazeRandom random)
{
    size_t index = random_scale(random_peek(random, FRONTIER_FORESIGHT), frontier->range);
    return frontier->entries[LIKELY(index < frontier->count) ? index : 0];
}

/* The last entry takes its place. */
ALWAYS_INLINE Place frontier_remove(Frontier *frontier, size_t index)
{
    Place entry = frontier->entries[index];
    frontier->entries[index] = frontier->entries[--frontier->count];
    return entry;
}

/* The bytes that a frontier takes while it is the rim of a round patch. */
static inline double frontier_work(const MazeRecipe *recipe)
{
    return 32.0 * sizeof(Place) * (double)min_u64(recipe->cols, recipe->rows);
}
