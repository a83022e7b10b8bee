/* Writing to memory, for tests. */
#pragma once

#include <criterion/criterion.h>

#include "base/memory.h"
#include "formats/write.h"
#include "support/scenes.h"

/* Fails the test if the writer does. Release the bytes with maze_free(). `size` may be NULL. */
char *written(const MazeScene *scene, MazeWriteOptions options, size_t *size);
