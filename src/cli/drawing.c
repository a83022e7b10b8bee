#include "cli/drawing.h"

#include "base/memory.h"
#include "options/terminal.h"

enum { INDENT = 2, COLUMNS_PER_CELL = 4 };

unsigned drawing_room(FILE *stream)
{
    unsigned width = terminal_width(stream);
    return width ? width : 80;
}

uint32_t drawing_max_cols(FILE *stream)
{
    return MAX(2, ((int)drawing_room(stream) - INDENT - 2) / COLUMNS_PER_CELL);
}

GStrv drawing_lines(const MazeScene *scene, MazeTextStyle style, MazeArea area)
{
    MAZE_AUTOFREE char *text = NULL;
    if (maze_render_text(scene, style, area, &text) != MAZE_OK)
        return NULL;
    text[strlen(text) - 1] = '\0';
    return g_strsplit(text, "\n", -1);
}

void drawing_print(const MazeScene *scene, MazeArea area, FILE *stream)
{
    MazeTextStyle style = {.look = MAZE_LOOK_LINES, .colour = *terminal_tint(stream, TINT_PLAIN)};
    g_auto(GStrv) lines = drawing_lines(scene, style, area);
    fputc('\n', stream);
    for (char **line = lines; line && *line; line++)
        fprintf(stream, "%*s%s\n", INDENT, "", g_strchomp(*line));
}
