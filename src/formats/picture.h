/* What the writers of pictures share: the size and look that the options ask for, and rows of one
 * bit per pixel. */
#pragma once

#include "formats/writer.h"
#include "render/painter.h"

typedef struct {
    MazeStyle style; /* its backdrop is the floor's colour */
    MazeGeometry geometry;
    uint64_t width, height;
    bool is_plain; /* one pixel per tile, and no margin */
} MazePicture;

/* `may_be_plain`: whether the format has one pixel per tile when no option says otherwise. */
MazePicture maze_picture(const MazeWriter *writer, bool may_be_plain);

/* Refuses a picture that is wider or higher than the format allows. */
MazeStatus maze_picture_check(const MazeWriter *writer, const MazePicture *picture,
                              const char *format, uint64_t most);

typedef struct {
    const MazePicture *picture;
    MazeTileRows tiles;
    uint64_t *scaled;
    int64_t top, bottom; /* the rows of pixels that `scaled` stands for */
} MazeBitRows;

/* End it, whether or not it began well. */
MazeStatus maze_bit_rows_begin(MazeBitRows *rows, const MazePicture *picture);
void maze_bit_rows_end(MazeBitRows *rows);

const uint64_t *maze_scaled_row(MazeBitRows *rows, int64_t y);

/* A bit for each pixel, set for wall. Valid until the next call. */
ALWAYS_INLINE const uint64_t *maze_bit_row(MazeBitRows *rows, uint64_t y)
{
    return rows->scaled ? maze_scaled_row(rows, y) : maze_tile_row(&rows->tiles, y);
}

ALWAYS_INLINE uint64_t maze_mirror_bytes(uint64_t bits)
{
    const uint64_t pairs = UINT64_C(0x3333333333333333), fours = UINT64_C(0x0f0f0f0f0f0f0f0f);
    bits = (bits >> 1 & MAZE_EVEN_BITS) | (bits & MAZE_EVEN_BITS) << 1;
    bits = (bits >> 2 & pairs) | (bits & pairs) << 2;
    return (bits >> 4 & fours) | (bits & fours) << 4;
}

/* Copies words so that each byte's first pixel is its highest bit, as PBM and PNG have it. */
ALWAYS_INLINE void maze_pack_pixels(uint8_t *restrict bytes, const uint64_t *bits, size_t words,
                                    uint64_t flip)
{
    for (size_t i = 0; i < words; i++)
        store_u64(bytes + 8 * i, maze_mirror_bytes(bits[i] ^ flip));
}

/* A cairo_write_func_t for a MazeOutput. */
cairo_status_t maze_output_from_cairo(void *output, const unsigned char *bytes, unsigned count);

/* Writes out and destroys a surface that draws into the output. `status` is that of the drawing. */
MazeStatus maze_finish_page(cairo_surface_t *page, MazeOutput *output, MazeStatus status);
