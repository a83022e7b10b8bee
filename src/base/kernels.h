/* Conversions between bytes and bit arrays: the inner loops of every representation and of most
 * formats. Each tuned kernel has a plain twin, and the tests compare the two. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    bool tuned;

    /* Bit i becomes whether bytes[i * step] & mask is not 0, for `count` bits; the rest of the last
     * word becomes 0. `step` is 1 or 2. */
    void (*gather)(uint64_t *bits, const uint8_t *bytes, size_t count, unsigned step, uint8_t mask);

    /* bytes[i * step] |= value for each set bit i below `count`. `step` is 1 or 2. */
    void (*scatter)(uint8_t *bytes, const uint64_t *bits, size_t count, unsigned step,
                    uint8_t value);

    /* bytes[i] becomes the passages of cell i of a row, a bit per direction, from its bit rows. */
    void (*sides)(uint8_t *bytes, const uint64_t *north, const uint64_t *east,
                  const uint64_t *south, size_t count);
} MazeKernels;

extern const MazeKernels maze_plain_kernels;

/* The fastest set that maze_cpu_tuned() allows. */
const MazeKernels *maze_kernels(void);
