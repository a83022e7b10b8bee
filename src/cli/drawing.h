/* Mazes drawn in the terminal, as part of a report. */
#pragma once

#include <glib.h>
#include <stdio.h>

#include "render/render.h"

/* The columns that a report may fill: the terminal's, or 80 in a file or a pipe. */
unsigned drawing_room(FILE *stream);

/* The most cells across that a drawing with marks has room for. */
uint32_t drawing_max_cols(FILE *stream);

/* The lines of a drawing; NULL if memory runs out. */
GStrv drawing_lines(const MazeScene *scene, MazeTextStyle style, MazeArea area);

/* Prints part of a scene with its marks, indented, after an empty line. */
void drawing_print(const MazeScene *scene, MazeArea area, FILE *stream);
