#pragma once

#include <stddef.h>

#include "mazescope.h"

/* Writes the message, if `error` is not NULL. */
__attribute__((format(printf, 2, 3))) void maze_error_set(MazeError *error, const char *format,
                                                          ...);

/* Sets the message and yields the status: `return MAZE_FAIL(error, MAZE_BAD_INPUT, "...")`. */
#define MAZE_FAIL(error, status, ...) (maze_error_set(error, __VA_ARGS__), (status))

/* Passes on the status of a call that has no message of its own, with the status's text. */
static inline MazeStatus maze_explain(MazeError *error, MazeStatus status)
{
    if (status != MAZE_OK)
        maze_error_set(error, "%s", maze_status_text(status));
    return status;
}

/* Finds a name, in either letter case, among those that `name_at` gives for 0, 1, ... until NULL.
 * When it is not there, the message lists them. `kind` is a noun such as "algorithm". */
MazeStatus maze_find_name(const char *kind, const char *name, const char *(*name_at)(size_t),
                          size_t *index, MazeError *error);
