/* Choosing among the directions that are not blocked, without a branch.
 *
 * There are 1 to 4 candidates, and each of those counts divides 12. So the twelfth of the range in
 * which a draw falls decides the choice exactly, whatever the candidates turn out to be, and it can
 * be worked out before they are known. */
#pragma once

#include "base/random.h"

enum { ALL_BLOCKED = 15, TWELFTHS = 12 };

/* [twelfth][blocked]: the direction chosen, with candidates listed N, E, S, W. */
extern const uint8_t maze_choices[TWELFTHS][16];

ALWAYS_INLINE unsigned choice_twelfth(uint64_t draw)
{
    return random_scale(draw, TWELFTHS);
}

/* One of the directions whose bit in `blocked` is clear; there must be one. */
ALWAYS_INLINE unsigned choose_direction(uint64_t draw, unsigned blocked)
{
    return maze_choices[choice_twelfth(draw)][blocked];
}
