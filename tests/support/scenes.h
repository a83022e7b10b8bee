/* Mazes to draw and write, and what their tiles should be, worked out one wall at a time. */
#pragma once

#include "render/scene.h"
#include "support/mazes.h"

/* `solid`: whether the room of a cell with no passage is wall. */
bool test_tile_is_wall(const MazeGrid *grid, uint64_t x, uint64_t y, bool solid);

/* Opens `count` outer walls, and may choose one twice. */
void test_add_entrances(MazeGrid *grid, unsigned count, MazeRandom *random);

/* A grid whose cells are tiles, from lines of equal length with '#' for wall. */
MazeGrid *test_tiles_from_text(const char *text);

/* A damaged maze with entrances, of a width that is awkward for bit rows. `kind` picks the width
 * and the representation; some kinds have a mask. */
MazeGrid *test_awkward_maze(unsigned kind, MazeRandom *random);
enum { TEST_AWKWARD_KINDS = 14 };

typedef struct {
    MazeScene scene;
    MazePath path;
    MazeFaults faults;
    MazeDistances heat;
} TestScene;

enum { TEST_SOLUTION = 1, TEST_FAULTS = 2, TEST_HEAT = 4, TEST_DETAILS = 8 };

/* The solution runs from the first cell to the last, and the details are the dead ends, the
 * entrances and a cursor. */
void test_scene_begin(TestScene *test, const MazeGrid *grid, unsigned overlays);
void test_scene_end(TestScene *test);
