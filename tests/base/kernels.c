#include <criterion/criterion.h>
#include <glib.h>

#include "base/kernels.h"
#include "base/random.h"

/* Blocks of the exact size, so that a sanitizer sees any access beyond one. */
static void *noise(size_t bytes, MazeRandom *random)
{
    uint8_t *block = g_malloc(bytes);
    for (size_t i = 0; i < bytes; i++)
        block[i] = random_draw(random);
    return block;
}

static void check_gather(const MazeKernels *kernels, size_t count, unsigned step,
                         MazeRandom *random)
{
    g_autofree uint8_t *bytes = noise((count - 1) * step + 1, random);
    g_autofree uint64_t *bits = noise(8 * bits_words(count), random);
    uint8_t mask = 1U << count % 8;
    kernels->gather(bits, bytes, count, step, mask);
    bool right = true;
    for (size_t i = 0; i < 64 * bits_words(count); i++)
        right &= bits_get(bits, i) == (i < count && bytes[i * step] & mask);
    cr_assert(right, "%zu bits, step %u", count, step);
}

static void check_scatter(const MazeKernels *kernels, size_t count, unsigned step,
                          MazeRandom *random)
{
    size_t length = (count - 1) * step + 1;
    g_autofree uint8_t *bytes = noise(length, random);
    g_autofree uint8_t *want = g_memdup2(bytes, length);
    g_autofree uint64_t *bits = noise(8 * bits_words(count), random);
    for (size_t i = 0; i < count; i++)
        want[i * step] |= bits_get(bits, i) ? 0x90 : 0;
    kernels->scatter(bytes, bits, count, step, 0x90);
    cr_assert_arr_eq(bytes, want, length);
}

Test(kernels, plain_and_tuned_do_as_described)
{
    const MazeKernels *sets[] = {&maze_plain_kernels, maze_kernels()};
    MazeRandom random = {1};
    for (size_t set = 0; set < G_N_ELEMENTS(sets); set++)
        for (size_t count = 1; count <= 200; count++)
            for (unsigned step = 1; step <= 2; step++) {
                check_gather(sets[set], count, step, &random);
                check_scatter(sets[set], count, step, &random);
            }
}

Test(kernels, tuned_sides_equal_plain_ones)
{
    MazeRandom random = {2};
    for (size_t count = 1; count <= 200; count++) {
        size_t words = bits_words(count);
        g_autofree uint64_t *rows = noise(3 * 8 * words, &random);
        g_autofree uint8_t *plain = noise(count, &random);
        g_autofree uint8_t *tuned = noise(count, &random);
        maze_plain_kernels.sides(plain, rows, rows + words, rows + 2 * words, count);
        maze_kernels()->sides(tuned, rows, rows + words, rows + 2 * words, count);
        cr_assert_arr_eq(plain, tuned, count);
    }
}

Test(kernels, can_be_switched_off)
{
    g_setenv("MAZESCOPE_KERNELS", "plain", true);
    cr_expect_eq(maze_kernels(), &maze_plain_kernels);
}
