#include "analyse/outlines.h"

#include "base/bits.h"

enum {
    CHUNK_WORDS = 32, /* of a row at a time, which keeps its ends in the first-level cache */
    LANES = 16,
};

void maze_outlines_begin_top(uint32_t *mate, uint32_t cols)
{
    for (uint32_t end = 0; end < 2 * cols; end++)
        mate[end] = end ^ 1;
}

void maze_outlines_begin_band(uint32_t *mate, uint32_t cols)
{
    const uint32_t seam = 2 * cols;
    for (uint32_t end = 0; end < seam; end++) {
        mate[end] = seam + end;
        mate[seam + end] = end;
    }
}

ALWAYS_INLINE bool tie(uint32_t *mate, size_t one, size_t other)
{
    uint32_t a = mate[one], b = mate[other];
    mate[a] = b;
    mate[b] = a;
    return a == other;
}

/* Ties `end` to the next one, and begins a new strand between the two. */
ALWAYS_INLINE bool turn(uint32_t *mate, size_t end)
{
    bool closed = tie(mate, end, end + 1);
    store_u64(mate + end, (end << 32) + end + 1);
    return closed;
}

/* Appends 2i for each set bit i, four bits at a time with no branch. It may write 3 beyond. */
ALWAYS_INLINE uint16_t *list_ends(uint16_t *list, uint64_t bits, size_t word)
{
    static const uint64_t ends[16] = {
        0, 0,       2,       0x20000,     4,       0x40000,     0x40002,     0x400020000,
        6, 0x60000, 0x60002, 0x600020000, 0x60004, 0x600040000, 0x600040002, 0x6000400020000,
    };
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    const uint64_t each = 0x0001000100010001;
    for (uint64_t first = 128 * word * each; bits; bits >>= 4, first += 8 * each) {
        store_u64(list, ends[bits & 15] + first);
        list += counts[bits & 15];
    }
    return list;
}

/* The turns of one layer may come in any order. Neighbouring ones often touch the same strand, and
 * a CPU that has learnt that waits for each before it starts the next. Taking them from lanes that
 * lie far apart lets many overlap. */
static uint64_t turn_all(uint32_t *mate, size_t first, const uint16_t *list, size_t count)
{
    uint64_t closed = 0;
    size_t length = count / LANES;
    for (size_t i = 0; i < length; i++) {
#pragma GCC unroll 16
        for (size_t lane = 0; lane < LANES; lane++)
            closed += turn(mate, first + list[lane * length + i]);
    }
    for (size_t i = LANES * length; i < count; i++)
        closed += turn(mate, first + list[i]);
    return closed;
}

/* Turns at end 2c + offset for each column c whose bit differs from `invert`. */
static uint64_t turn_layer(uint32_t *mate, uint32_t cols, const uint64_t *bits, uint64_t invert,
                           size_t offset)
{
    uint64_t closed = 0;
    uint16_t list[64 * CHUNK_WORDS + 3];
    for (size_t first = 0, words = bits_words(cols); first < words; first += CHUNK_WORDS) {
        uint16_t *end = list;
        for (size_t word = first; word < min_u64(words, first + CHUNK_WORDS); word++)
            end = list_ends(end, (bits[word] ^ invert) & bits_below(cols, word), word - first);
        closed += turn_all(mate, 128 * first + offset, list, end - list);
    }
    return closed;
}

uint64_t maze_outlines_row(uint32_t *mate, uint32_t cols, const uint64_t *east,
                           const uint64_t *south)
{
    uint64_t closed = turn_layer(mate, cols, east, 0, 1);
    return closed + turn_layer(mate, cols, south, UINT64_MAX, 0);
}

uint64_t maze_outlines_join(uint32_t *above, uint32_t *band, uint32_t cols)
{
    const uint32_t ends = 2 * cols;
    for (uint32_t end = 0; end < ends; end++)
        band[2 * ends + end] = 2 * ends + above[end];
    uint64_t closed = 0;
    for (uint32_t end = 0; end < ends; end++)
        closed += tie(band, ends + end, 2 * ends + end);
    memcpy(above, band, ends * sizeof *above);
    return closed;
}
