/* What the three styles of line drawing (styles.c) tell the reader that they share (lines.c). */
#pragma once

#include "formats/readers/reader.h"

enum {
    MAZE_LEVEL = 1 << MAZE_EAST | 1 << MAZE_WEST,
    MAZE_UPRIGHT = 1 << MAZE_NORTH | 1 << MAZE_SOUTH,
};

typedef struct {
    MazeMatrix characters;
    uint8_t arms[256];       /* of each character: bit d for a line in direction d */
    size_t pitch_x, pitch_y; /* from post to post */
    bool hangs;              /* level walls lie at the foot of their line, as underscores do */
    bool has_posts;          /* a post is drawn even where no wall meets it */
    bool stops_short;        /* the last line is not a whole row of posts */
} MazeDrawing;

static inline void maze_drawing_clear(MazeDrawing *drawing)
{
    maze_matrix_clear(&drawing->characters);
}

#define MAZE_AUTODRAWING __attribute__((cleanup(maze_drawing_clear))) MazeDrawing

static inline uint8_t maze_drawing_at(const MazeDrawing *drawing, size_t x, size_t y)
{
    const MazeMatrix *text = &drawing->characters;
    return x < text->width && y < text->height ? maze_matrix_row(text, y)[x] : ' ';
}

MazeStatus maze_drawing_load(MazeReader *reader, const MazeBlock *block, MazeDrawing *drawing);
MazeStatus maze_read_drawing(MazeReader *reader, const MazeDrawing *drawing);

/* For a `+--+` drawing that is already loaded from those lines. */
MazeStatus maze_read_posts(MazeReader *reader, const MazeBlock *block, MazeDrawing *drawing);
