#include "formats/format.h"

#include <string.h>
#include <strings.h>

#include "base/error.h"

/* Content is offered to the readers from the last to the first, so the most tolerant come first. */
static const MazeFormat formats[] = {
    {"text", "txt", "block text: a character per tile, such as '#' and space", NULL, NULL, NULL},
    {"csv", "csv", "a matrix of tiles, 1 for wall; any separator is read", NULL, NULL, NULL},
    {"ascii", "", "posts and walls drawn with + - and |", NULL, NULL, NULL},
    {"underscore", "", "walls drawn with _ and |, a line per row", NULL, NULL, NULL},
    {"box", "", "box-drawing characters, a line per row of posts", NULL, NULL, NULL},
    {"hex", "hex", "a hex digit of wall bits per cell, as at school 42", NULL, NULL, NULL},
    {"num", "num", "micromouse text: lines of x y N E S W", NULL, NULL, NULL},
    {"pyamaze", "", "pyamaze's CSV: a line per cell", NULL, NULL, NULL},
    {"map", "map", "a Moving AI map: a header, then '@' and '.'", NULL, NULL, NULL},
    {"json", "json", "nested arrays of tiles; objects with four walls are read", NULL, NULL, NULL},
    {"maz", "maz", "micromouse binary: a byte of wall bits per cell", NULL, NULL, NULL},
    {"npy", "npy", "a NumPy array of tiles; wall bits per cell are read", NULL, NULL, NULL},
    {"pbm", "pbm", "a portable bitmap, black for wall", NULL, NULL, NULL},
    {"png", "png", "a PNG picture", NULL, NULL, NULL},
    {"picture", "", "a BMP, GIF or other picture", NULL, NULL, NULL},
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
