/* Saved baselines are compared through this job, so it may never change. For the same reason it
 * shares no code with the library, and is always compiled with the same options.
 *
 * It is a random walk that marks a small grid. Like the work that it stands for, it mixes
 * multiplications, loads that wait for each other and branches that cannot be predicted. */
#include "measure/calibration.h"

#include "measure/clock.h"

enum { SIDE = 128, STEPS = 50000 };

double calibration_time(void)
{
    static const int moves[4] = {-SIDE, 1, SIDE, -1};
    volatile uint8_t marks[SIDE * SIDE] = {0};
    /* A new walk each time, or the branch predictor would learn it. */
    uint64_t started = clock_now(), state = started;
    unsigned place = 0;
    for (unsigned step = 0; step < STEPS; step++) {
        state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
        place = (place + moves[(state >> 62 ^ marks[place]) & 3]) % (SIDE * SIDE);
        if ((state >> 40 & 3) == 0)
            marks[place] = (uint8_t)(state >> 48);
    }
    return (double)(clock_now() - started);
}
