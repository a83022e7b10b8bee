#include "cli/check.h"

static int by_cells(const void *left, const void *right)
{
    const Size *a = left, *b = right;
    uint64_t a_cells = cells_of(*a), b_cells = cells_of(*b);
    return a_cells != b_cells ? (a_cells > b_cells) - (a_cells < b_cells)
                              : (a->rows > b->rows) - (a->rows < b->rows);
}

static void add_size(GArray *ladder, Size least, Size most, uint32_t cols, uint32_t rows)
{
    Size size = {CLAMP(cols, least.cols, most.cols), CLAMP(rows, least.rows, most.rows)};
    for (guint i = 0; i < ladder->len; i++)
        if (by_cells(&g_array_index(ladder, Size, i), &size) == 0)
            return;
    g_array_append_val(ladder, size);
}

/* Sides go 2, 3, 4, 5, 8, 13, 21 and so on: faults at the edges show best in tiny mazes, and both
 * odd and even sides occur. Every second one also comes as a wide and as a tall oblong. */
GArray *ladder_new(Size least, Size most, bool squares_only)
{
    GArray *ladder = g_array_new(FALSE, FALSE, sizeof(Size));
    uint32_t side = MIN(least.cols, least.rows), longest = MAX(most.cols, most.rows);
    uint32_t shorter = side;
    for (unsigned rung = 0;; rung++) {
        add_size(ladder, least, most, side, side);
        if (!squares_only && (rung % 2 || side == longest)) {
            add_size(ladder, least, most, side, shorter);
            add_size(ladder, least, most, shorter, side);
            shorter = side;
        }
        if (side == longest)
            break;
        side = MIN(longest, side < 5 ? side + 1 : (13 * (uint64_t)side + 4) / 8);
    }
    g_array_sort(ladder, by_cells);
    return ladder;
}
