#include "formats/format.h"

#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "formats/writer.h"

/* Content is offered to the readers from the last to the first, so the most tolerant come first. */
static const MazeFormat formats[] = {
    {"text", "txt", "block text: a character per tile, such as '#' and space", NULL, NULL,
     maze_write_text},
    {"csv", "csv", "a matrix of tiles, 1 for wall; any separator is read", NULL, NULL,
     maze_write_csv},
    {"ascii", "", "posts and walls drawn with + - and |", NULL, NULL, maze_write_ascii},
    {"underscore", "", "walls drawn with _ and |, a line per row", NULL, NULL, NULL},
    {"box", "", "box-drawing characters, a line per row of posts", NULL, NULL, maze_write_box},
    {"hex", "hex", "a hex digit of wall bits per cell, as at school 42", NULL, NULL,
     maze_write_hex},
    {"num", "num", "micromouse text: lines of x y N E S W", NULL, NULL, NULL},
    {"pyamaze", "", "pyamaze's CSV: a line per cell", NULL, NULL, NULL},
    {"map", "map", "a Moving AI map: a header, then '@' and '.'", NULL, NULL, maze_write_map},
    {"json", "json", "nested arrays of tiles; objects with four walls are read", NULL, NULL,
     maze_write_json},
    {"maz", "maz", "micromouse binary: a byte of wall bits per cell", NULL, NULL, NULL},
    {"npy", "npy", "a NumPy array of tiles; wall bits per cell are read", NULL, NULL,
     maze_write_npy},
    {"pbm", "pbm", "a portable bitmap, black for wall", NULL, NULL, maze_write_pbm},
    {"png", "png", "a PNG picture", NULL, NULL, maze_write_png},
    {"picture", "", "a BMP, GIF or other picture", NULL, NULL, NULL},
    {"svg", "svg", "a vector picture for the web", NULL, NULL, maze_write_svg},
    {"pdf", "pdf", "a vector picture for print", NULL, NULL, maze_write_pdf},
    {"edges", "edges edgelist", "an edge list: a line per passage", NULL, NULL, maze_write_edges},
    {"dot", "dot gv", "a Graphviz graph with each cell in place", NULL, NULL, maze_write_dot},
};

const MazeFormat *maze_format_at(size_t index)
{
    return index < sizeof formats / sizeof *formats ? &formats[index] : NULL;
}

static const MazeFormat *format_for(MazeFormatUse use, size_t index)
{
    for (size_t i = 0; maze_format_at(i); i++) {
        bool serves = use == MAZE_FOR_READING ? formats[i].read != NULL : formats[i].write != NULL;
        if (serves && index-- == 0)
            return &formats[i];
    }
    return NULL;
}

static const char *readable_name(size_t index)
{
    const MazeFormat *format = format_for(MAZE_FOR_READING, index);
    return format ? format->name : NULL;
}

static const char *writable_name(size_t index)
{
    const MazeFormat *format = format_for(MAZE_FOR_WRITING, index);
    return format ? format->name : NULL;
}

MazeStatus maze_format_find(const char *name, MazeFormatUse use, const MazeFormat **format,
                            MazeError *error)
{
    size_t index;
    MazeStatus status = use == MAZE_FOR_READING
                            ? maze_find_name("input format", name, readable_name, &index, error)
                            : maze_find_name("output format", name, writable_name, &index, error);
    *format = status == MAZE_OK ? format_for(use, index) : NULL;
    return status;
}

static bool has_extension(const MazeFormat *format, const char *extension)
{
    for (const char *word = format->extensions; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        if (length == strlen(extension) && strncasecmp(word, extension, length) == 0)
            return true;
        word += length;
    }
    return false;
}

const MazeFormat *maze_format_of_path(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && maze_format_at(i); i++)
        if (formats[i].write && has_extension(&formats[i], dot + 1))
            return &formats[i];
    return NULL;
}
