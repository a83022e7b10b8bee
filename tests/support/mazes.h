/* Mazes for tests. Each function fails the test if it cannot do its job. */
#pragma once

#include "base/random.h"
#include "grid/grid.h"

MazeGrid *test_generate(const char *algorithm, const char *representation, uint32_t cols,
                        uint32_t rows, uint64_t seed);

/* Every inner wall is open with the given chance, in percent. */
MazeGrid *test_noise(const char *representation, uint32_t cols, uint32_t rows, unsigned percent,
                     MazeRandom *random);

/* Opens `opened` standing inner walls and closes `closed` passages, where there are that many. */
void test_damage(MazeGrid *grid, unsigned opened, unsigned closed, MazeRandom *random);

/* From and to one character per tile, '#' for wall, with a newline after each line. Free the text
 * with free(). */
MazeGrid *test_from_text(const char *text);
char *test_to_text(const MazeGrid *grid);

/* Compares the size, every wall, the entrances and the mask. */
bool test_same_maze(const MazeGrid *a, const MazeGrid *b);

/* Opens or closes each inner wall, of 64 at most, by one bit of the pattern. */
void test_set_pattern(MazeGrid *grid, uint64_t pattern);

MazeCell test_random_cell(const MazeGrid *grid, MazeRandom *random);
