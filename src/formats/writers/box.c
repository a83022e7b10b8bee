/* Box drawing: a line for each row of posts, two characters for each cell. */
#include "base/memory.h"
#include "formats/writers/writer.h"

typedef struct {
    char bytes[7];
    uint8_t length;
} Glyphs;

/* A post, and the wall or gap east of it, by the post's arms. */
static void tabulate(Glyphs table[16])
{
    for (unsigned arms = 0; arms < 16; arms++) {
        char *end = stpcpy(table[arms].bytes, maze_post_glyph(arms));
        end = stpcpy(end, arms >> MAZE_EAST & 1 ? "─" : " ");
        table[arms].length = end - table[arms].bytes;
    }
}

/* The three rows of tiles have a post, or the wall above or below one, at each even bit. */
static void write_line(MazeOutput *output, const Glyphs *table, const uint64_t *above,
                       const uint64_t *posts, const uint64_t *below, uint64_t width)
{
    for (size_t word = 0; word < bits_words(width); word++) {
        uint64_t east = posts[word] & bits_below(width, word), west = bits_shifted_up(posts, word);
        uint64_t north_east = (above[word] & MAZE_EVEN_BITS) | (east & ~MAZE_EVEN_BITS);
        uint64_t south_west = (below[word] & MAZE_EVEN_BITS) | (west & MAZE_EVEN_BITS) << 1;
        char *at = maze_output_reserve(output, 32 * sizeof *table);
        for (uint64_t x = 0, end = min_u64(64, width - 64 * word); x < end; x += 2) {
            const Glyphs *glyphs = &table[(north_east >> x & 3) | (south_west >> x & 3) << 2];
            memcpy(at, glyphs, sizeof *glyphs);
            at += glyphs->length;
        }
        output->at = at;
    }
    output->at[-1] = '\n';
}

MazeStatus maze_write_box(MazeWriter *writer)
{
    MAZE_TILE_ROWS tiles;
    MazeStatus status =
        maze_tile_rows_begin(&tiles, writer->grid, MAZE_TILES_AS_CELLS, 0, writer->grid->cols);
    MAZE_AUTOFREE uint64_t *memory = maze_alloc(3 * tiles.words, sizeof *memory);
    if (status != MAZE_OK || !memory)
        return MAZE_NO_MEMORY;
    uint64_t *above = memory, *posts = above + tiles.words, *none = posts + tiles.words;
    Glyphs table[16] = {0};
    tabulate(table);

    for (uint64_t y = 0; maze_output_proceed(writer->output, y, tiles.height); y += 2) {
        memcpy(posts, maze_tile_row(&tiles, y), tiles.words * sizeof *posts);
        const uint64_t *below = y + 1 < tiles.height ? maze_tile_row(&tiles, y + 1) : none;
        write_line(writer->output, table, above, posts, below, tiles.width);
        memcpy(above, below, tiles.words * sizeof *above);
    }
    return MAZE_OK;
}
