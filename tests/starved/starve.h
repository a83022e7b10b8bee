/* Running out of memory on purpose. The linker sends the library's allocations through here. */
#pragma once

#include "mazescope.h"

/* Releases all that it made, whatever it returns. */
typedef MazeStatus Scenario(const void *input);

/* Runs the scenario once for each allocation that it makes, with that one failing. Each run must
 * return MAZE_NO_MEMORY and leak nothing, and a last one with no failure must succeed. */
void starve(const char *name, Scenario *scenario, const void *input);
