/* Block text: a character per tile, or several, and Moving AI maps, which add a header. */
#include <glib.h>
#include <inttypes.h>

#include "formats/readers/block.h"
#include "formats/readers/readers.h"

enum { MOST_SYMBOLS = 12, SAMPLE = 1024 /* characters that are enough to judge a line by */ };

static bool is_wall_glyph(uint32_t glyph)
{
    return glyph == '#' || glyph == 0x2588 || glyph == 0x2593 || glyph == 0x25a0 || glyph == 0x2b1b;
}

static bool is_floor_glyph(uint32_t glyph)
{
    return glyph == '.' || glyph == 0xb7 || glyph == 0x2591 || glyph == 0x25a1 || glyph == 0x2b1c;
}

static size_t count_walls(const MazeLine *line, const bool walls[256])
{
    size_t count = 0;
    for (size_t i = line->indent; i < line->length; i++)
        count += walls[line->bytes[i]];
    return count;
}

static void name_walls(MazeReader *reader, MazeLegend *legend, const char *characters)
{
    for (const char *at = characters; *at; at = g_utf8_next_char(at))
        for (unsigned byte = 0; byte < 256; byte++)
            legend->walls[byte] |= reader->text.glyphs[byte] == g_utf8_get_char(at);
}

/* Wall is what the border is made of: the character that most lines begin and end with. */
static uint64_t vote(const MazeReader *reader, uint64_t votes[256])
{
    uint64_t total = 0;
    uint8_t family = 0; /* the block elements vote as one */
    MazeText text = reader->text.head;
    for (MazeLine line; maze_text_next(&text, &line);) {
        uint8_t ends[] = {line.bytes[line.indent], line.bytes[line.length - 1]};
        for (unsigned i = 0; i < 2; i++) {
            bool is_block = maze_quarters_of(reader->text.glyphs[ends[i]]);
            family = is_block && !family ? ends[i] : family;
            unsigned weight = maze_line_is_wordy(&line, NULL) ? 1 : 8;
            votes[is_block ? family : ends[i]] += weight + is_block;
            total += weight;
        }
    }
    return total;
}

/* Counts the characters of the first lines that hold one of `walls`. Returns their total. */
static uint64_t count_beside(const MazeReader *reader, const bool walls[256], uint64_t counts[256])
{
    uint64_t total = 0;
    memset(counts, 0, 256 * sizeof *counts);
    MazeText text = reader->text.head;
    for (MazeLine line; maze_text_next(&text, &line);) {
        line.length = min_u64(line.length, line.indent + SAMPLE);
        if (!count_walls(&line, walls) || maze_line_is_wordy(&line, walls))
            continue;
        for (size_t i = line.indent; i < line.length; i++, total++)
            counts[line.bytes[i]] += !walls[line.bytes[i]];
    }
    return total;
}

/* A character that is usually floor, or makes only part of a border, gives way to one that is
 * usually wall. */
static void find_walls(MazeReader *reader, MazeLegend *legend)
{
    const uint32_t *glyphs = reader->text.glyphs;
    uint64_t votes[256] = {0}, voters = vote(reader, votes);
    uint8_t wall = maze_commonest(votes);
    bool is_clear = 4 * votes[wall] > 3 * voters;
    bool voted[256] = {0};
    voted[wall] = true;
    uint64_t counts[256], total = count_beside(reader, voted, counts);
    bool is_doubtful = is_floor_glyph(glyphs[wall]) || (!is_clear && !is_wall_glyph(glyphs[wall]) &&
                                                        !maze_quarters_of(glyphs[wall]));
    for (unsigned byte = 0; byte < 256 && is_doubtful; byte++)
        if (is_wall_glyph(glyphs[byte]) && counts[byte] * 20 > total) {
            legend->may_be_inverted = true;
            wall = byte;
        }
    legend->walls[wall] = true;
    /* A wall such as [] begins with one sign and ends with another. */
    for (unsigned byte = 0; byte < 128 && !legend->may_be_inverted && !is_wall_glyph(glyphs[wall]);
         byte++)
        legend->walls[byte] |= 5 * votes[byte] > 2 * voters && g_ascii_ispunct(byte) && byte != '.';
    for (unsigned byte = 128; byte < 256 && maze_quarters_of(glyphs[wall]); byte++)
        legend->walls[byte] = maze_quarters_of(glyphs[byte]);
    /* Without bars it is no line drawing, and a dash is as likely to be floor. */
    const MazeText *head = &reader->text.head;
    if (wall && strchr("+-|", wall) && memchr(head->at, '|', head->end - head->at))
        name_walls(reader, legend, "+-|_=");
}

static MazeLegend choose_legend(MazeReader *reader)
{
    MazeLegend legend = {0};
    if (reader->options.wall)
        name_walls(reader, &legend, reader->options.wall);
    else
        find_walls(reader, &legend);
    uint64_t counts[256], total = count_beside(reader, legend.walls, counts);
    legend.floor = counts[maze_commonest(counts)] * 8 > total ? maze_commonest(counts) : ' ';
    return legend;
}

/* A row that is open from side to side may hold nothing but a start or a goal. */
static bool is_only_marks(const MazeLine *line)
{
    return line->indent > 0 && maze_has_letter(line->bytes, line->length) &&
           !maze_line_is_wordy(line, NULL) && !maze_line_numbers(line, NULL, 0);
}

static MazeLineRole judge_line(const MazeLine *line, const void *context)
{
    const MazeLegend *legend = context;
    MazeLine start = *line;
    start.length = min_u64(line->length, line->indent + SAMPLE);
    size_t span = start.length - start.indent, walls = count_walls(&start, legend->walls);
    if (walls == 0 && count_walls(line, legend->walls) > 0)
        return MAZE_LINE_ROW;
    if (walls == 0) {
        bool floor[256] = {0};
        floor[legend->floor] = true;
        if (2 * count_walls(&start, floor) > span)
            return MAZE_LINE_ROW;
        return is_only_marks(&start) ? MAZE_LINE_DOUBTFUL : MAZE_LINE_CAPTION;
    }
    if (maze_line_is_wordy(line, legend->walls))
        return legend->walls[line->bytes[line->indent]] || 4 * walls > span ? MAZE_LINE_DOUBTFUL
                                                                            : MAZE_LINE_CAPTION;
    return walls + 2 >= span && 2 * walls > span ? MAZE_LINE_BORDER : MAZE_LINE_ROW;
}

/* A border here is a line with a post in every other column. */
static MazeLineRole judge_posts(const MazeLine *line, const void *context)
{
    const MazeLegend *legend = context;
    for (size_t i = line->indent; i < line->length; i += 2)
        if (!legend->walls[line->bytes[i]])
            return MAZE_LINE_ROW;
    return MAZE_LINE_BORDER;
}

/* A size such as "10 10", or a title such as "# 3", may well hold the wall's character. */
static bool is_heading(const MazeLine *line, const MazeLine *next, size_t longest,
                       const MazeLegend *legend)
{
    bool has_digit = maze_line_numbers(line, NULL, 0) > 0;
    /* Digits on two short lines are a width and a height. */
    if (has_digit && maze_line_numbers(next, NULL, 0) && 2 * line->padded_length < longest &&
        2 * next->padded_length < longest)
        return true;
    if (line->length == next->length || judge_line(next, legend) != MAZE_LINE_BORDER)
        return false;
    bool is_short = 2 * line->length < next->length;
    if (has_digit)
        return is_short || judge_line(line, legend) != MAZE_LINE_BORDER;
    return line->padded_length != next->padded_length &&
           (is_short || count_walls(line, legend->walls) == 0);
}

static void drop_headings(MazeBlock *block, const MazeLegend *legend)
{
    MazeText text = block->text;
    MazeLine line, next;
    maze_text_next(&text, &line);
    for (; maze_text_next(&text, &next) && is_heading(&line, &next, block->length, legend);
         line = next)
        maze_block_drop_line(block);
}

/* What the lines of a block show when they are laid over each other. */
typedef struct {
    size_t first_wall, wall_end; /* the columns that hold any wall */
    size_t indent, length;       /* those that hold anything */
    size_t least_length, padded; /* `padded` is every line's full length, or 0 if they differ */
    MazeBorder west, east;       /* in the first and the last column that holds a wall */
    bool is_spaced;              /* every other column is blank */
    uint64_t counts[256];
} Survey;

static void survey_columns(const MazeBlock *block, const bool walls[256], Survey *survey)
{
    *survey = (Survey){.first_wall = SIZE_MAX, .indent = SIZE_MAX, .least_length = SIZE_MAX};
    MazeText text = block->text;
    MazeLine line;
    for (uint64_t row = 0; maze_text_next(&text, &line); row++) {
        size_t from = line.indent, end = line.length;
        while (from < end && !walls[line.bytes[from]])
            from++;
        while (from < end && !walls[line.bytes[end - 1]])
            end--;
        survey->first_wall = from < end ? min_u64(survey->first_wall, from) : survey->first_wall;
        survey->wall_end = from < end ? max_u64(survey->wall_end, end) : survey->wall_end;
        survey->indent = min_u64(survey->indent, line.indent);
        survey->length = max_u64(survey->length, line.length);
        survey->least_length = min_u64(survey->least_length, line.length);
        survey->padded = row == 0 || survey->padded == line.padded_length ? line.padded_length : 0;
    }
}

static void add_to_border(MazeBorder *border, bool wall, bool *after_wall)
{
    border->length++;
    border->wall += wall;
    border->gaps += *after_wall && !wall;
    *after_wall = wall;
}

static void survey_block(const MazeBlock *block, const bool walls[256], Survey *survey)
{
    survey_columns(block, walls, survey);
    survey->is_spaced = survey->length - survey->indent >= (block->rows > 3 ? 5 : 7);
    bool west = true, east = true;
    uint64_t counted = 0;
    MazeText text = block->text;
    for (MazeLine line; survey->wall_end && maze_text_next(&text, &line);) {
        add_to_border(&survey->west, walls[maze_line_at(&line, survey->first_wall)], &west);
        add_to_border(&survey->east, walls[maze_line_at(&line, survey->wall_end - 1)], &east);
        for (size_t i = survey->indent + 1; survey->is_spaced && i < line.length; i += 2)
            survey->is_spaced = line.bytes[i] == ' ';
        for (size_t i = line.indent; i < line.length && counted < 1 << 20; i++, counted++)
            survey->counts[line.bytes[i]]++;
    }
}

static bool is_mostly_wall(MazeBorder border)
{
    return 4 * border.wall > 3 * border.length || maze_border_stands(border);
}

static bool is_line_of_posts(MazeBorder border)
{
    return 2 * border.wall >= border.length - 1 && !maze_border_stands(border);
}

/* Without side walls, a row that is all open is a blank line, as long as the others. */
static void keep_blank_rows(const MazeReader *reader, MazeBlock *block, const Survey *survey)
{
    bool has_side = maze_border_stands(survey->west) || maze_border_stands(survey->east);
    size_t least = survey->padded ? survey->padded : survey->length - 1;
    MazeText text = has_side || !survey->padded ? block->text : reader->text.all, run = text;
    uint64_t rows = 0;
    for (MazeLine line; maze_text_next_any(&text, &line);) {
        bool is_inside = line.bytes >= block->text.at && line.bytes < block->text.end;
        bool is_row = line.length ? is_inside : line.padded_length >= least;
        if (!is_row && line.bytes >= block->text.end)
            break;
        run = is_row || is_inside ? run : text;
        run.end = text.at;
        rows = is_row ? rows + 1 : is_inside ? rows : 0;
    }
    if (rows > block->rows && least > survey->indent + 1) {
        block->text = run;
        block->text.blank_length = least + 1;
        block->rows = rows;
    }
}

/* Outside a side wall, whatever is written is a remark. Where there is none, it is maze. */
static MazeSpan choose_columns(const MazeBlock *block, const MazeLegend *legend,
                               const Survey *survey)
{
    MazeText text = block->text;
    MazeLine first = {0}, last = {0};
    maze_text_next(&text, &first);
    while (survey->padded && maze_text_next(&text, &last))
        continue;
    MazeSpan span = {survey->indent, survey->length, survey->is_spaced ? 2 : 1};
    bool has_floor = legend->floor != ' ';
    if (is_mostly_wall(survey->west) && survey->first_wall > span.from + 1 &&
        !(has_floor && survey->counts[' '] == 0))
        span.from = survey->first_wall;
    if (is_mostly_wall(survey->east))
        span.end = max_u64(survey->wall_end, survey->least_length);

    if (first.length > 0 && (first.bytes[first.indent] == '"' || first.bytes[first.indent] == '\''))
        span = (MazeSpan){survey->first_wall, survey->wall_end, 1};

    /* With no outer wall at all, blanks beside a line of posts are a corridor. */
    size_t level = max_u64(count_walls(&first, legend->walls), count_walls(&last, legend->walls));
    if (survey->padded && !has_floor && span.step == 1 && 4 * level <= 3 * (span.end - span.from)) {
        span.from = is_line_of_posts(survey->west) ? 0 : span.from;
        span.end = is_line_of_posts(survey->east) ? survey->padded : span.end;
    }
    return span;
}

static MazeStatus check_symbols(MazeReader *reader, const MazeLegend *legend, const Survey *survey)
{
    unsigned symbols = 0;
    for (unsigned byte = 0; byte < 256; byte++) {
        if (survey->counts[byte] && reader->text.glyphs[byte] == MAZE_UNKNOWN_GLYPH)
            return MAZE_REFUSE(reader, "its maze is not in UTF-8; save it as UTF-8");
        symbols += survey->counts[byte] && !legend->walls[byte] && !g_ascii_isalnum(byte);
    }
    if (symbols > MOST_SYMBOLS && !reader->options.wall)
        return MAZE_REFUSE(reader, "it has too many kinds of character to be block text; "
                                   "--wall says which are wall");
    return MAZE_OK;
}

bool maze_recognise_text(const MazeReader *reader)
{
    MazeText text = reader->text.head;
    MazeLine line;
    return maze_text_next(&text, &line);
}

/* Whether the file stops partway through the picture's last line. Trimmed spaces would explain a
 * short line, but not in a picture that has none. */
static bool stops_in_mid_line(const MazeReader *reader, const MazeBlock *block,
                              const Survey *survey)
{
    const uint8_t *end = reader->text.all.end;
    if (survey->counts[' '] || end[-1] == '\n' || maze_is_blank(end[-1]))
        return false;
    MazeText text = block->text;
    MazeLine above = {0}, last = {0};
    for (MazeLine line; maze_text_next(&text, &line); last = line)
        above = last;
    return last.bytes + last.length == end && last.length < above.length;
}

MazeStatus maze_read_text(MazeReader *reader)
{
    MazeLegend legend = choose_legend(reader);
    MazeBlock block = maze_text_block(reader->text.all, judge_line, &legend);
    drop_headings(&block, &legend);
    Survey survey;
    survey_block(&block, legend.walls, &survey);
    if (block.rows < 3 || survey.wall_end == 0 || survey.length - survey.indent < 2)
        return MAZE_REFUSE(reader, "it is text, but no maze was found in it%s",
                           reader->options.wall ? " with that --wall" : "");
    MazeStatus status = check_symbols(reader, &legend, &survey);
    if (status != MAZE_OK)
        return status;
    if (!reader->options.assume_whole && stops_in_mid_line(reader, &block, &survey))
        return maze_reader_refuse_cut(reader, MAZE_SOUTH, "stops in mid-line");
    for (unsigned byte = 0; byte < 256; byte++)
        legend.used[byte] = survey.counts[byte];
    if (legend.floor == ' ') {
        keep_blank_rows(reader, &block, &survey);
        maze_block_restore_open_rows(&block, judge_posts, &legend);
    }
    MazeSpan span = choose_columns(&block, &legend, &survey);
    maze_reader_describe(reader, "block text");
    return maze_read_characters(reader, &block, span, &legend);
}

/* ---- Moving AI maps ------------------------------------------------------------------------- */

static MazeLineRole judge_map_line(const MazeLine *line, const void *context)
{
    const bool *terrain = context;
    return count_walls(line, terrain) == line->length - line->indent ? MAZE_LINE_ROW
                                                                     : MAZE_LINE_CAPTION;
}

static bool read_map_header(const MazeReader *reader, uint64_t *width, uint64_t *height)
{
    MazeText header = reader->text.head;
    header.end = header.at + min_u64(header.end - header.at, 256);
    return maze_text_number_after(header, "width", width, NULL) &&
           maze_text_number_after(header, "height", height, NULL);
}

static MazeBlock find_map(MazeText text)
{
    bool terrain[256] = {0};
    for (const char *at = ".G@OTSW"; *at; at++)
        terrain[(uint8_t)*at] = true;
    return maze_text_block(text, judge_map_line, terrain);
}

bool maze_recognise_map(const MazeReader *reader)
{
    uint64_t width, height;
    if (!read_map_header(reader, &width, &height))
        return false;
    MazeBlock block = find_map(reader->text.head);
    return block.rows > 0 && block.length - block.indent == width;
}

MazeStatus maze_read_map(MazeReader *reader)
{
    uint64_t width, height;
    if (!read_map_header(reader, &width, &height))
        return MAZE_REFUSE(reader, "a map begins with its height and width, and this does not");
    MazeBlock block = find_map(reader->text.all);
    MazeLegend legend = {.floor = '.', .has_no_marks = true};
    name_walls(reader, &legend, reader->options.wall ? reader->options.wall : "@OTW");
    Survey survey;
    survey_block(&block, legend.walls, &survey);
    if (block.rows != height || survey.length != survey.least_length ||
        block.length - block.indent != width)
        return MAZE_REFUSE(reader,
                           "its header promises %" PRIu64 " lines of %" PRIu64
                           " tiles, and the map does not match; it may have been cut short",
                           height, width);
    for (unsigned byte = 0; byte < 256; byte++)
        legend.used[byte] = survey.counts[byte];
    reader->options.assume_whole = true;
    maze_reader_describe(reader, "Moving AI map");
    return maze_read_characters(reader, &block, (MazeSpan){block.indent, block.length, 1}, &legend);
}
