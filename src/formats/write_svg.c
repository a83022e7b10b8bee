/* SVG, written as it is drawn. cairo would keep the whole drawing in memory, and spend far more
 * bytes on each wall. */
#include <inttypes.h>

#include "formats/picture.h"

/* XML parsers refuse very long attributes. */
enum { SHAPES_PER_PATH = 1024, SHAPE_ROOM = 256 };

typedef struct {
    MazePainter painter;
    MazeOutput *output;
    uint32_t colour;
    unsigned shapes; /* in the path that is open */
} SvgPainter;

/* Only a frame around a flaw on the border can reach below 0. */
ALWAYS_INLINE char *put(char *at, char command, int64_t number)
{
    *at++ = command;
    if (number < 0)
        *at++ = '-';
    return maze_put_number(at, number < 0 ? -number : number);
}

/* The number is whole or a half. printf() would follow the locale. */
static char *put_half(char *at, char command, double number)
{
    at = put(at, command, (int64_t)number);
    return number > (double)(int64_t)number ? stpcpy(at, ".5") : at;
}

/* Clockwise, like a box: where shapes of opposite turn overlap, they would cancel. */
static char *put_disc(char *at, MazeBox box)
{
    int64_t diameter = min_u64(box.x1 - box.x0, box.y1 - box.y0);
    at = put_half(put(at, 'M', box.x0), ' ', (double)(box.y0 + box.y1) / 2);
    /* A radius that is too small grows until the arc is half a circle. */
    at = put(stpcpy(at, "a.1 .1 0 0 1"), ' ', diameter);
    at = put(stpcpy(at, " 0a.1 .1 0 0 1"), ' ', -diameter);
    return stpcpy(at, " 0");
}

static char *put_arrow(char *at, MazeShape arrow, MazeBox box)
{
    double corners[3][2];
    maze_arrow_corners(arrow, box, corners);
    for (size_t i = 0; i < 3; i++)
        at = put_half(put_half(at, i ? 'L' : 'M', corners[i][0]), ' ', corners[i][1]);
    return at;
}

static void begin_path(SvgPainter *self, uint32_t colour)
{
    char *at = maze_output_reserve(self->output, SHAPE_ROOM);
    at = stpcpy(at, self->shapes ? "\"/>\n<path fill=\"#" : "<path fill=\"#");
    for (int shift = 20; shift >= 0; shift -= 4)
        *at++ = "0123456789abcdef"[colour >> shift & 15];
    self->output->at = stpcpy(at, "\" d=\"");
    self->colour = colour;
    self->shapes = 0;
}

static void fill_svg(MazePainter *painter, MazeShape shape, MazeBox box, uint32_t colour)
{
    SvgPainter *self = (SvgPainter *)painter;
    if (colour != self->colour || self->shapes == SHAPES_PER_PATH || shape < MAZE_SHAPE_BOX)
        begin_path(self, colour);
    char *at = maze_output_reserve(self->output, SHAPE_ROOM);
    if (shape == MAZE_SHAPE_BOX) {
        at = put(put(at, 'M', box.x0), ' ', box.y0);
        at = put(put(put(at, 'h', box.x1 - box.x0), 'v', box.y1 - box.y0), 'h', box.x0 - box.x1);
    } else {
        at = shape == MAZE_SHAPE_DISC ? put_disc(at, box) : put_arrow(at, shape, box);
    }
    *at++ = 'z';
    self->output->at = at;
    self->shapes++;
}

static MazeStatus proceed_svg(MazePainter *painter, uint64_t done, uint64_t total)
{
    MazeOutput *output = ((SvgPainter *)painter)->output;
    maze_output_proceed(output, done, total);
    return output->status;
}

MazeStatus maze_write_svg(MazeWriter *writer)
{
    MazeOutput *output = writer->output;
    MazePicture picture = maze_picture(writer, false);
    maze_output_format(output,
                       "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%" PRIu64
                       "\" height=\"%" PRIu64 "\" viewBox=\"0 0 %" PRIu64 " %" PRIu64 "\">\n"
                       "<title>Maze of %u×%u cells</title>\n",
                       picture.width, picture.height, picture.width, picture.height,
                       writer->grid->cols, writer->grid->rows);
    if (*writer->recipe)
        maze_output_format(output, "<desc>%s</desc>\n", writer->recipe);

    SvgPainter self = {{fill_svg, proceed_svg}, .output = output};
    fill_svg(&self.painter, MAZE_SHAPE_BOX,
             (MazeBox){0, 0, (int64_t)picture.width, (int64_t)picture.height},
             picture.style.backdrop);
    MazeStatus status =
        maze_paint_scene(&self.painter, writer->scene, picture.style, &picture.geometry);
    maze_output_text(output, "\"/>\n</svg>\n");
    return status;
}
