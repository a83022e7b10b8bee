/* Nested arrays: JSON, and the same thing as Python, NumPy and C print it.
 *
 * A parser that builds a tree would need dozens of bytes per tile, so a matrix is scanned in place.
 * The scan keeps no stack: a matrix is an array of flat arrays, wherever it lies. */
#include <glib.h>
#include <inttypes.h>

#include "formats/readers/reader.h"
#include "formats/readers/readers.h"

enum { MAX_DEPTH = 100, MOST_PREAMBLE = 1024 };

typedef struct {
    const uint8_t *at, *end;
    MazeVocabulary *vocabulary;
} Scanner;

typedef struct {
    const uint8_t *from, *end;
    uint64_t width, height;
    uint64_t uneven_row; /* the first that is not as long as the first, or 0 */
} Array;

enum { GAP = 1, OPENER = 2, CLOSER = 4, QUOTE = 8, COLON = 16 };

static const uint8_t kinds[256] = {
    [' '] = GAP,    ['\t'] = GAP,   ['\r'] = GAP,   ['\n'] = GAP,   [','] = GAP,
    ['['] = OPENER, ['{'] = OPENER, ['('] = OPENER, [']'] = CLOSER, ['}'] = CLOSER,
    [')'] = CLOSER, ['"'] = QUOTE,  ['\''] = QUOTE, [':'] = COLON,
};

/* The kind of the next character that is no gap; the end of the text counts as a colon. */
ALWAYS_INLINE unsigned peek(Scanner *scanner)
{
    while (scanner->at < scanner->end && kinds[*scanner->at] == GAP)
        scanner->at++;
    return scanner->at < scanner->end ? kinds[*scanner->at] : COLON;
}

/* Takes a word or a string, and returns its length without quotes. A string ends with its line. */
ALWAYS_INLINE size_t take_scalar(Scanner *scanner, const uint8_t **text)
{
    const uint8_t *at = scanner->at, quote = *at;
    if (kinds[quote] != QUOTE) {
        while (scanner->at < scanner->end && !kinds[*scanner->at])
            scanner->at++;
        *text = at;
        return scanner->at - at;
    }
    for (*text = ++at; at < scanner->end && *at != quote && *at != '\n';)
        at += *at == '\\' && at + 1 < scanner->end ? 2 : 1;
    scanner->at = at + (at < scanner->end);
    return at - *text;
}

/* A flat array, or a string of tiles. Stores its values unless `values` is NULL. */
static bool scan_row(Scanner *scanner, uint8_t *values, uint64_t *count)
{
    const uint8_t *text;
    if (peek(scanner) == QUOTE) {
        *count = take_scalar(scanner, &text);
        for (size_t i = 0; values && i < *count; i++)
            values[i] = maze_value_of_word(scanner->vocabulary, text + i, 1);
        return peek(scanner) != COLON && !memchr(text, '\\', *count);
    }
    scanner->at++;
    *count = maze_take_digits(&scanner->at, scanner->end, ',', values, SIZE_MAX);
    for (unsigned kind; kind = peek(scanner), kind == 0 || kind == QUOTE; ++*count) {
        size_t length = take_scalar(scanner, &text);
        if (values)
            values[*count] = maze_value_of_word(scanner->vocabulary, text, length);
    }
    return peek(scanner) == CLOSER && scanner->at++;
}

/* From just after an opening bracket. */
static bool scan_matrix(Scanner *scanner, Array *array, const MazeMatrix *matrix)
{
    *array = (Array){.from = scanner->at};
    for (unsigned kind; (kind = peek(scanner)) != CLOSER; array->height++) {
        uint64_t count;
        if ((kind != OPENER && kind != QUOTE) ||
            !scan_row(scanner, matrix ? maze_matrix_row(matrix, array->height) : NULL, &count))
            return false;
        array->width = array->height ? array->width : count;
        if (count != array->width && !array->uneven_row)
            array->uneven_row = array->height;
    }
    array->end = ++scanner->at;
    return true;
}

typedef struct {
    Array largest;
    uint64_t second_size; /* in values */
    bool has_object;
} Found;

static void consider(Found *found, const Array *array)
{
    uint64_t size = array->width * array->height,
             best = found->largest.width * found->largest.height;
    if (array->width < 3 || array->height < 2) /* a list of positions, or of sizes */
        return;
    found->second_size = max_u64(found->second_size, min_u64(size, best));
    if (size > best)
        found->largest = *array;
}

/* A failed attempt ends at the third bracket that it opens, so each byte is seen a few times. */
static MazeStatus find_matrix(MazeReader *reader, Found *found)
{
    Scanner scanner = {reader->text.all.at, reader->text.all.end, NULL};
    unsigned depth = 0;
    for (unsigned kind; kind = peek(&scanner), scanner.at < scanner.end;) {
        const uint8_t *text;
        if (kind == 0 || kind == QUOTE) {
            take_scalar(&scanner, &text);
            continue;
        }
        found->has_object |= kind == COLON && depth > 0;
        Scanner attempt = {++scanner.at, scanner.end, NULL};
        Array array;
        if (kind == OPENER && scan_matrix(&attempt, &array, NULL)) {
            consider(found, &array);
            scanner = attempt;
        } else if (kind == OPENER && ++depth > MAX_DEPTH) {
            return MAZE_REFUSE(reader, "its brackets are nested more than %d deep", MAX_DEPTH);
        } else if (kind == CLOSER && depth > 0) {
            depth--;
        }
    }
    return depth ? MAZE_REFUSE(reader,
                               "it ends before its brackets close; it may have been cut short")
                 : MAZE_OK;
}

/* Two opening brackets in a row, or one and a string, that begin a line or follow a '=' or '('. */
bool maze_recognise_json(const MazeReader *reader)
{
    const MazeText *text = &reader->text.all;
    uint8_t before = '\n';
    for (const uint8_t *at = text->at; at < text->end && at - text->at < MOST_PREAMBLE; at++) {
        Scanner rest = {at + 1, text->end, NULL};
        const uint8_t *string;
        unsigned kind = (*at == '[' || *at == '{') && strchr("\n=(", before) ? peek(&rest) : 0;
        /* A list of single characters is one row of a matrix that is printed a row to a line. */
        if (kind == OPENER || (kind == QUOTE && (*at == '{' || take_scalar(&rest, &string) > 1)))
            return true;
        before = maze_is_blank(*at) ? before : *at;
    }
    return false;
}

static void take_note(MazeReader *reader, const Array *array)
{
    const MazeText *text = &reader->text.all;
    size_t after = min_u64(text->end - array->end, MOST_PREAMBLE);
    maze_reader_take_note(reader, text->end - after, after);
    maze_reader_take_note(reader, text->at, min_u64(array->from - text->at, MOST_PREAMBLE));
}

MazeStatus maze_read_json(MazeReader *reader)
{
    Found found = {0};
    MazeStatus status = find_matrix(reader, &found);
    Array array = found.largest;
    if (status != MAZE_OK)
        return status;
    reader->reading->layout->kind = MAZE_AT_ELEMENT;
    reader->options.assume_whole = true; /* its brackets close */
    if (!array.height && found.has_object)
        return maze_read_json_cells(reader);
    if (!array.height)
        return MAZE_REFUSE(reader, "it holds no array of rows of tiles");
    if (2 * found.second_size >= array.width * array.height)
        return MAZE_REFUSE(reader, "it holds several arrays of like size, and any may be the maze; "
                                   "keep one array of tiles");
    if (array.uneven_row)
        return MAZE_REFUSE(reader, "row [%" PRIu64 "] is not as long as the first",
                           array.uneven_row);

    MAZE_AUTOMATRIX matrix;
    MazeVocabulary vocabulary = {0};
    status = maze_matrix_new(&matrix, array.width, array.height, reader->error);
    if (status != MAZE_OK)
        return status;
    scan_matrix(&(Scanner){array.from, array.end, &vocabulary}, &array, &matrix);
    take_note(reader, &array);
    maze_reader_describe(reader, "nested arrays");
    return maze_read_matrix(reader, &matrix, &vocabulary);
}
