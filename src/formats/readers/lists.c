/* Formats that list their cells: micromouse's .num and .maz, and pyamaze's CSV. */
#include <glib.h>
#include <inttypes.h>

#include "formats/readers/reader.h"
#include "formats/readers/readers.h"

enum { NUMBERS = 6 }; /* two for the position, then four flags */

typedef struct {
    const char *description;
    uint8_t sides[4]; /* of the flags, in the file's order */
    bool row_first, upward, flag_is_wall;
} Dialect;

static bool parse_cell(const MazeLine *line, const Dialect *dialect, MazeListedCell *cell)
{
    uint64_t numbers[NUMBERS];
    if (maze_line_numbers(line, numbers, NUMBERS) != NUMBERS)
        return false;
    *cell = (MazeListedCell){numbers[dialect->row_first], numbers[!dialect->row_first],
                             line->number, 0};
    for (unsigned i = 0; i < 4; i++) {
        if (numbers[2 + i] > 1)
            return false;
        cell->walls |= (numbers[2 + i] == dialect->flag_is_wall) << dialect->sides[i];
    }
    return true;
}

static bool has_letter(const MazeLine *line)
{
    return maze_has_letter(line->bytes, line->length);
}

/* As opposed to a title or a footer. */
static bool is_meant_as_cell(const MazeLine *line, bool follows_cell)
{
    size_t numbers = maze_line_numbers(line, NULL, 0);
    return !g_ascii_isalpha(line->bytes[line->indent]) &&
           (numbers >= 5 || (follows_cell && numbers > 0 && !has_letter(line)));
}

static MazeStatus read_list(MazeReader *reader, const Dialect *dialect)
{
    MAZE_AUTOFREE MazeListedCell *list = NULL;
    size_t count = 0, room = 0;
    MazeText text = reader->text.all;
    for (MazeLine line; maze_text_next(&text, &line);) {
        if (count == room) {
            MazeListedCell *grown = maze_realloc(list, room = 2 * room + 256, sizeof *list);
            if (!grown)
                return maze_explain(reader->error, MAZE_NO_MEMORY);
            list = grown;
        }
        if (!has_letter(&line) && parse_cell(&line, dialect, &list[count]))
            count++;
        else if (is_meant_as_cell(&line, count > 0))
            return MAZE_REFUSE(
                reader, "line %" PRIu64 " is not a position and four flags of 0 or 1", line.number);
    }
    MAZE_AUTOMATRIX walls = {0};
    MazeStatus status = maze_arrange_cells(reader, list, count, dialect->upward, &walls);
    reader->reading->layout->kind = MAZE_AT_LINE;
    maze_reader_describe(reader, "%s", dialect->description);
    if (status == MAZE_OK)
        status = maze_read_cells(reader, &walls);
    /* These mazes have no entrances, and their cells may be listed in any order. */
    for (unsigned side = 0; status == MAZE_OK && side < 4; side++)
        status = maze_reader_check_whole(reader, side);
    return status;
}

static const Dialect micromouse = {"micromouse text, y upward",
                                   {MAZE_NORTH, MAZE_EAST, MAZE_SOUTH, MAZE_WEST},
                                   .upward = true,
                                   .flag_is_wall = true};

/* A matrix of six columns repeats its first two values; a list of cells does not. */
bool maze_recognise_num(const MazeReader *reader)
{
    MazeListedCell cells[8];
    size_t count = 0;
    MazeText text = reader->text.head;
    for (MazeLine line; count < 8 && maze_text_next(&text, &line);) {
        if (has_letter(&line) || !parse_cell(&line, &micromouse, &cells[count])) {
            if (count > 0 && !has_letter(&line) && text.at < text.end &&
                maze_line_numbers(&line, NULL, 0))
                return false;
            continue;
        }
        for (size_t i = 0; i < count; i++)
            if (cells[i].x == cells[count].x && cells[i].y == cells[count].y)
                return false;
        count++;
    }
    return count > 0 && cells[0].x == 0 && cells[0].y == 0 && (count > 1 || cells[0].walls == 15);
}

MazeStatus maze_read_num(MazeReader *reader)
{
    return read_list(reader, &micromouse);
}

/* The header is "cell" and the four sides' initials, which give the order of the flags. */
static bool find_header(const MazeReader *reader, Dialect *dialect)
{
    static const char initials[] = "nesw";
    MazeText text = reader->text.head;
    for (MazeLine line; maze_text_next(&text, &line);) {
        char letters[10] = "";
        for (size_t i = 0, count = 0; i < min_u64(line.length, 256) && count < sizeof letters - 1;
             i++)
            if (g_ascii_isalpha(line.bytes[i]))
                letters[count++] = g_ascii_tolower((char)line.bytes[i]);
        unsigned seen = 0;
        for (unsigned i = 0; i < 4 && g_str_has_prefix(letters, "cell") && strlen(letters) == 8;
             i++) {
            const char *initial = strchr(initials, letters[4 + i]);
            dialect->sides[i] = initial ? initial - initials : 0;
            seen |= (initial != NULL) << dialect->sides[i];
        }
        if (seen == 15)
            return true;
    }
    return false;
}

/* Without its header it must still not pass for a matrix, and only it has cells such as "(1, 1)".
 */
bool maze_recognise_pyamaze(const MazeReader *reader)
{
    const MazeText *head = &reader->text.head;
    return find_header(reader, &(Dialect){0}) ||
           memmem(head->at, head->end - head->at, "\"(1, 1)\"", 8);
}

MazeStatus maze_read_pyamaze(MazeReader *reader)
{
    Dialect dialect = {"pyamaze CSV, 1 is open", .row_first = true};
    if (!find_header(reader, &dialect))
        return MAZE_REFUSE(
            reader, "pyamaze's CSV has the columns cell,E,W,N,S and no others; this does not");
    return read_list(reader, &dialect);
}

/* The classic maze has 16 cells each way, and the half-size one 32. */
static unsigned maz_side(const MazeReader *reader)
{
    return reader->size == 16 * 16 ? 16 : reader->size == 32 * 32 ? 32 : 0;
}

/* The high bits may hold a solver's notes. The outer wall tells it from other bytes, and the
 * control characters from text. */
bool maze_recognise_maz(const MazeReader *reader)
{
    unsigned side = maz_side(reader), walls = 0, unlike_text = 0;
    for (unsigned i = 0; i < side; i++) {
        walls += (reader->bytes[i] >> MAZE_WEST & 1) +
                 (reader->bytes[reader->size - 1 - i] >> MAZE_EAST & 1);
        walls += (reader->bytes[i * side] >> MAZE_SOUTH & 1) +
                 (reader->bytes[i * side + side - 1] >> MAZE_NORTH & 1);
    }
    for (unsigned i = 0; i < side * side; i++)
        unlike_text += (reader->bytes[i] < ' ' && !g_ascii_isspace(reader->bytes[i])) ||
                       reader->bytes[i] > 0xf4;
    return side && walls + 4 >= 4 * side && unlike_text >= side;
}

MazeStatus maze_read_maz(MazeReader *reader)
{
    unsigned side = maz_side(reader);
    if (!side)
        return MAZE_REFUSE(reader, "a .maz file has 256 or 1024 bytes, not %zu", reader->size);
    uint8_t values[32 * 32];
    for (unsigned row = 0; row < side; row++)
        for (unsigned col = 0; col < side; col++)
            values[row * side + col] = reader->bytes[col * side + side - 1 - row] & 15;
    reader->reading->layout->kind = MAZE_AT_BYTE;
    maze_reader_zoom(reader, 0, side - 1, side, -1);
    reader->options.assume_whole = true;
    maze_reader_describe(reader, "micromouse binary, y upward");
    return maze_read_cells(reader, &(MazeMatrix){side, side, values});
}
