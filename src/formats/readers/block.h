/* Block text, between finding its picture (block.c) and reading the characters (characters.c). */
#pragma once

#include "formats/readers/reader.h"

typedef struct {
    bool walls[256];
    bool used[256]; /* seen in the picture */
    uint8_t floor;
    bool has_no_marks;
    bool may_be_inverted; /* its border is mostly what is usually floor */
} MazeLegend;

/* The columns that hold tiles. */
typedef struct {
    size_t from, end, step;
} MazeSpan;

/* The quarters that a block element fills: 1 and 2 above, 4 and 8 below. 0 for any other glyph. */
unsigned maze_quarters_of(uint32_t glyph);

MazeStatus maze_read_characters(MazeReader *reader, const MazeBlock *block, MazeSpan span,
                                const MazeLegend *legend);
