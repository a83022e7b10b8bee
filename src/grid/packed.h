/* The `packed` representation: two bits per cell, for huge grids.
 *
 * One plane of bits says which east walls are open, and a second which south walls. Rows begin on a
 * byte, so a bit row is a copy. There is no room for a visited flag: a generator that needs one
 * lends a third plane, the marks, for as long as it runs. */
#pragma once

#include "grid/store.h"

#define packed_summary "two bits per cell: its east and south walls; for huge grids"
#define packed_needs_marks true

static inline Place packed_stride(uint32_t cols)
{
    Place bytes = cols / 8 + 1;
    return 8 * (bytes % 64 ? bytes : bytes + 1); /* never whole cache lines; see store_padded() */
}

static inline uint64_t packed_size(Place places)
{
    return places / 4;
}

ALWAYS_INLINE unsigned packed_bit(const uint8_t *plane, uint64_t bit)
{
    return plane[bit / 8] >> bit % 8 & 1;
}

ALWAYS_INLINE void packed_set(uint8_t *plane, uint64_t bit)
{
    plane[bit / 8] |= 1U << bit % 8;
}

/* A wall belongs to the first of its two cells. */
ALWAYS_INLINE uint64_t packed_wall(const GridStore *store, Place from, Place to, unsigned direction)
{
    return min_u64(from, to) + (store->places & ((Place)(direction & 1) - 1));
}

ALWAYS_INLINE bool packed_visited(const GridStore *store, Place place)
{
    return packed_bit(store->marks, place);
}

ALWAYS_INLINE void packed_visit(const GridStore *store, Place place)
{
    packed_set(store->marks, place);
}

ALWAYS_INLINE unsigned packed_blocked(const GridStore *store, Place place)
{
    const uint8_t *column = store->marks + (place >> 3);
    Place row = store->stride >> 3;
    unsigned vertical = (column[-row] | column[row] << 8) >> (place & 7);
    return (vertical & 1) | (vertical >> 6 & 4) | packed_bit(store->marks, place + 1) << 1 |
           packed_bit(store->marks, place - 1) << 3;
}

ALWAYS_INLINE void packed_open(const GridStore *store, Place from, Place to, unsigned direction)
{
    packed_set(store->bytes, packed_wall(store, from, to, direction));
}

ALWAYS_INLINE void packed_open_span(const GridStore *store, Place first, unsigned direction,
                                    uint32_t bits)
{
    uint64_t wall = packed_wall(store, first, first, direction);
    uint8_t *bytes = store->bytes + wall / 8;
    store_u64(bytes, load_u64(bytes) | (uint64_t)bits << wall % 8);
}

ALWAYS_INLINE void packed_carve(const GridStore *store, Place from, Place to, unsigned direction)
{
    packed_visit(store, to);
    packed_open(store, from, to, direction);
}

ALWAYS_INLINE void packed_close(const GridStore *store, Place from, Place to, unsigned direction)
{
    uint64_t wall = packed_wall(store, from, to, direction);
    store->bytes[wall / 8] &= ~(1U << wall % 8);
}

ALWAYS_INLINE bool packed_is_open(const GridStore *store, Place from, Place to, unsigned direction)
{
    return packed_bit(store->bytes, packed_wall(store, from, to, direction));
}

ALWAYS_INLINE void packed_prefetch(const GridStore *store, Place place)
{
    __builtin_prefetch(store->marks + (place >> 3));
}

static inline void packed_copy(uint64_t *bits, const uint8_t *bytes, size_t count)
{
    size_t last = (count - 1) / 64;
    if (last > 0)
        memcpy(bits, bytes, 8 * last);
    bits[last] = load_u64(bytes + 8 * last) & bits_below(count, last);
}

static inline void packed_read(const GridStore *store, Place first, size_t count, uint64_t *east,
                               uint64_t *south)
{
    packed_copy(east, store->bytes + first / 8, count);
    packed_copy(south, store->bytes + (store->places + first) / 8, count);
}

static inline void packed_write(const GridStore *store, Place first, const uint64_t *east,
                                const uint64_t *south)
{
    uint8_t *restrict east_plane = store->bytes + first / 8;
    uint8_t *restrict south_plane = store->bytes + (store->places + first) / 8;
    for (size_t i = 0, count = (store->cols + 7) / 8; i < count; i++) {
        east_plane[i] |= ((const uint8_t *)east)[i];
        south_plane[i] |= ((const uint8_t *)south)[i];
    }
}

/* Each wall is stored once and nothing else is stored, so no state is inconsistent. */
#define packed_check NULL

static inline size_t packed_inspect(const GridStore *store, Place place, MazeStoredByte *out)
{
    for (unsigned side = 0; side < 4; side++) {
        uint64_t wall = packed_wall(store, place, place + store_step(store, side), side);
        out[side] = (MazeStoredByte){maze_wall_name(side), wall / 8, store->bytes[wall / 8],
                                     1U << wall % 8};
    }
    return 4;
}
