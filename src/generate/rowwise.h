/* For algorithms that decide a row at a time. The algorithm plans each row as two bit rows. Given
 * the steps for it, the plan is written whole; otherwise it is opened a passage per step, in the
 * order in which the algorithm's rule makes its choices. */
#pragma once

#include "generate/algorithm.h"

typedef struct Rowwise Rowwise;

typedef struct {
    MazeDirection vertical; /* where a row's vertical passages lead: north or south */
    /* Fills words `first` to `end` - 1 of the plan. It may also set earlier bits of `vertical`. */
    void (*plan)(MazeGenerator *generator, size_t first, size_t end);
    /* Whether the east passage at `next_east` is opened before the one at `next_vertical`. */
    bool (*east_goes_first)(const Rowwise *plan);
} RowRule;

/* An algorithm's state begins with this. */
struct Rowwise {
    const RowRule *rule;
    uint32_t row;
    uint64_t *east, *vertical;
    size_t planned;    /* words */
    uint64_t unopened; /* passages of the plan */
    /* The columns from which passages are still to be opened. */
    uint32_t next_east, next_vertical;
    uint32_t east_reach; /* the column into which the last east passage led */

    uint64_t *held_east; /* of the row above, so that it is written with its south passages */
    bool holding;
    const uint64_t *none;
};

MazeStatus maze_rowwise_begin(MazeGenerator *generator, const RowRule *rule);
MazeStatus maze_rowwise_advance(MazeGenerator *generator, uint64_t steps);

enum { ROWWISE_BITS_PER_COL = 4 };

#define ROWWISE .works_by_rows = true, .advance = maze_rowwise_advance
