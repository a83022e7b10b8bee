/* What the tests of the model and of the window share. */
#pragma once

#include <criterion/criterion.h>

#include "model/comparison.h"
#include "support/mazes.h"

/* Of every suite, since Criterion's runner leaks when they differ. It only has to catch a hang. */
#define TEST_TIMEOUT 500

/* Each word of `panes` is ALGORITHM/REPRESENTATION. */
AppLineup test_lineup(const char *panes, uint32_t side, uint64_t seed);

/* Checks a snapshot against a new generator that takes so many steps in one go. */
void test_expect_steps(const AppPane *pane, uint64_t steps);

/* A path in a folder that lasts as long as the test. */
const char *test_path(const char *name);
/* Writes the text there, and returns the path. */
const char *test_file(const char *name, const char *text);
/* Free it with g_free(). */
char *test_read(const char *path);

/* Runs the main loop until the condition holds. The suite's time-out catches one that never does.
 */
#define TEST_UNTIL(condition)                       \
    while (!(condition))                            \
        if (!g_main_context_iteration(NULL, FALSE)) \
    g_usleep(500)

/* 3×2 cells, with a loop round the first four. Closing the east wall of 0,0 makes it perfect. */
#define TEST_LOOP_MAZE \
    "#######\n"        \
    "#     #\n"        \
    "# # # #\n"        \
    "#   # #\n"        \
    "#######\n"
#define TEST_MENDED_MAZE \
    "#######\n"          \
    "# #   #\n"          \
    "# # # #\n"          \
    "#   # #\n"          \
    "#######\n"
