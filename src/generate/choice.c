#include "generate/choice.h"

/* How many of the first n directions are candidates. */
#define AMONG(n, blocked) __builtin_popcount(~(blocked) & ((1 << (n)) - 1))
/* Which of the candidates a twelfth picks; its direction is the number of directions passed over
 * before that many candidates have gone by. */
#define PICK(twelfth, blocked) (AMONG(4, blocked) * (twelfth) / TWELFTHS)
#define PASSES(n, t, b) (AMONG(n, b) <= PICK(t, b))
#define CHOICE(t, b) (PASSES(1, t, b) + PASSES(2, t, b) + PASSES(3, t, b))

#define FOUR(t, b) CHOICE(t, b), CHOICE(t, (b) + 1), CHOICE(t, (b) + 2), CHOICE(t, (b) + 3)
#define ROW(t) FOUR(t, 0), FOUR(t, 4), FOUR(t, 8), FOUR(t, 12)

const uint8_t maze_choices[TWELFTHS][16] = {
    {ROW(0)}, {ROW(1)}, {ROW(2)}, {ROW(3)}, {ROW(4)},  {ROW(5)},
    {ROW(6)}, {ROW(7)}, {ROW(8)}, {ROW(9)}, {ROW(10)}, {ROW(11)},
};
