/* JSON with an object for each cell, which names its four walls. */
#include <glib.h>
#include <jansson.h>

#include "formats/readers/reader.h"
#include "formats/readers/readers.h"

enum { MOST_BYTES = 128 << 20, DEEPEST = 3 };

static const char *const side_names[4][4] = {{"north", "top", "up", "n"},
                                             {"east", "right", "e", "e"},
                                             {"south", "bottom", "down", "s"},
                                             {"west", "left", "w", "w"}};
static const char *const axis_names[2][4] = {{"col", "column", "x", "j"}, {"row", "y", "i", "r"}};

/* Whether the key is one of the names, once "wall", "pos" and the like are taken out. */
static bool is_named(const char *key, const char *const names[4])
{
    static const char *const fillers[] = {"walls", "wall", "has", "pos", "_", "-"};
    char bare[32];
    size_t length = 0;
    while (*key && length + 1 < sizeof bare) {
        const char *from = key;
        for (size_t i = 0; key == from && i < sizeof fillers / sizeof *fillers; i++)
            key +=
                g_ascii_strncasecmp(key, fillers[i], strlen(fillers[i])) ? 0 : strlen(fillers[i]);
        if (key == from)
            bare[length++] = g_ascii_tolower(*key++);
    }
    bare[length] = '\0';
    for (unsigned i = 0; i < 4; i++)
        if (strcmp(bare, names[i]) == 0)
            return true;
    return false;
}

static json_t *member(json_t *object, const char *const names[4])
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (is_named(json_object_iter_key(at), names))
            return json_object_iter_value(at);
    return NULL;
}

/* The flags are members of the cell or of its "walls", which may also list them from the top
 * clockwise. Returns their bits, or -1. */
static int flags_of(json_t *cell)
{
    json_t *walls = json_object_get(cell, "walls");
    int bits = 0;
    for (unsigned side = 0; side < 4; side++) {
        json_t *flag = json_array_size(walls) == 4 ? json_array_get(walls, side)
                                                   : member(walls ? walls : cell, side_names[side]);
        if (!json_is_boolean(flag) && !json_is_integer(flag))
            return -1;
        bits |= (json_is_true(flag) || json_integer_value(flag)) << side;
    }
    return bits;
}

static bool is_cell_array(json_t *value)
{
    json_t *first = json_array_get(value, 0);
    return flags_of(json_is_array(first) ? json_array_get(first, 0) : first) >= 0;
}

// NOLINTNEXTLINE(misc-no-recursion): at most DEEPEST calls deep
static json_t *find_cells(json_t *value, unsigned depth)
{
    json_t *found = is_cell_array(value) ? value : NULL;
    for (void *at = json_object_iter(value); at && !found && depth < DEEPEST;
         at = json_object_iter_next(value, at))
        found = find_cells(json_object_iter_value(at), depth + 1);
    return found;
}

static MazeStatus read_nested(MazeReader *reader, json_t *rows, MazeMatrix *bits)
{
    size_t width = json_array_size(json_array_get(rows, 0)), height = json_array_size(rows);
    for (size_t y = 0; y < height; y++)
        if (json_array_size(json_array_get(rows, y)) != width)
            return MAZE_REFUSE(reader, "row [%zu] is not as long as the first", y);
    MazeStatus status = maze_matrix_new(bits, width, height, reader->error);
    for (size_t i = 0; status == MAZE_OK && i < width * height; i++) {
        int flags = flags_of(json_array_get(json_array_get(rows, i / width), i % width));
        if (flags < 0)
            return MAZE_REFUSE(reader, "cell [%zu][%zu] lacks a wall", i / width, i % width);
        bits->values[i] = flags;
    }
    return status;
}

static MazeStatus read_flat(MazeReader *reader, json_t *cells, MazeMatrix *bits)
{
    size_t count = json_array_size(cells);
    MAZE_AUTOFREE MazeListedCell *list = maze_alloc(count, sizeof *list);
    if (!list)
        return maze_explain(reader->error, MAZE_NO_MEMORY);
    for (size_t i = 0; i < count; i++) {
        json_t *cell = json_array_get(cells, i);
        json_t *x = member(cell, axis_names[0]), *y = member(cell, axis_names[1]);
        int flags = flags_of(cell);
        if (flags < 0 || !json_is_integer(x) || !json_is_integer(y))
            return MAZE_REFUSE(reader, "cell [%zu] lacks a wall or its position", i);
        list[i] = (MazeListedCell){json_integer_value(x), json_integer_value(y), 0, flags};
    }
    reader->reading->layout->kind = MAZE_AT_NOWHERE;
    return maze_arrange_cells(reader, list, count, false, bits);
}

MazeStatus maze_read_json_cells(MazeReader *reader)
{
    if (reader->size > MOST_BYTES)
        return MAZE_REFUSE(reader, "JSON with an object per cell may be up to 128 MiB long");
    const MazeText *text = &reader->text.all;
    json_error_t fault;
    json_auto_t *root = json_loadb((const char *)text->at, text->end - text->at, 0, &fault);
    if (!root)
        return MAZE_REFUSE(reader,
                           "it holds no array of rows of tiles, and is not valid JSON at "
                           "line %d, column %d",
                           fault.line, fault.column);
    json_t *cells = find_cells(root, 0);
    if (!cells)
        return MAZE_REFUSE(reader,
                           "it holds neither rows of tiles nor cells with four named walls");

    MAZE_AUTOMATRIX bits = {0};
    MazeStatus status = json_is_array(json_array_get(cells, 0)) ? read_nested(reader, cells, &bits)
                                                                : read_flat(reader, cells, &bits);
    maze_reader_describe(reader, "JSON, an object per cell");
    return status == MAZE_OK ? maze_read_cell_bits(reader, &bits, true) : status;
}
