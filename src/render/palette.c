#include "render/palette.h"

/* Each heat ramp moves steadily away from its floor's lightness, so it reads without its hues. */
static const MazePalette on_white = {
    .inks = {[MAZE_INK_FLOOR] = 0xffffffff,
             [MAZE_INK_WALL] = 0xff000000,
             [MAZE_INK_DEAD_END] = 0xff9141ac,
             [MAZE_INK_ACTIVE] = 0xff7fdc9c,
             [MAZE_INK_CUT_OFF] = 0xffffe27a,
             [MAZE_INK_CROSS] = 0xffc07f00,
             [MAZE_INK_SOLUTION] = 0xff1565e0,
             [MAZE_INK_LOOP] = 0xffe8480c,
             [MAZE_INK_ENTRANCE] = 0xff0f9650,
             [MAZE_INK_FLAW] = 0xffd6119b,
             [MAZE_INK_CURSOR] = 0xffff0000},
    .heat_stops = {0xfffff59b, 0xffffc960, 0xfffb8f55, 0xffe2587a, 0xffa244a8},
};

#define ON_DARK(floor, wall)                                                        \
    {                                                                               \
        .inks = {[MAZE_INK_FLOOR] = (floor),       [MAZE_INK_WALL] = (wall),        \
                 [MAZE_INK_DEAD_END] = 0xffd98cf0, [MAZE_INK_ACTIVE] = 0xff1b8f55,  \
                 [MAZE_INK_CUT_OFF] = 0xff7d5c00,  [MAZE_INK_CROSS] = 0xfff6c933,   \
                 [MAZE_INK_SOLUTION] = 0xff2aa9ff, [MAZE_INK_LOOP] = 0xffff6a24,    \
                 [MAZE_INK_ENTRANCE] = 0xff3fdc85, [MAZE_INK_FLAW] = 0xffff3fc3,    \
                 [MAZE_INK_CURSOR] = 0xffff0000},                                   \
        .heat_stops = {0xff150c72, 0xff55128a, 0xff981f72, 0xffd04440, 0xffee8212}, \
    }

static const MazePalette on_charcoal = ON_DARK(0xff1e1e1e, 0xffe6e6e6);
static const MazePalette on_black = ON_DARK(0xff000000, 0xffcccccc);

const MazePalette *maze_palette(MazeStyle style)
{
    return style.look == MAZE_LOOK_BLOCKS ? &on_black : style.dark ? &on_charcoal : &on_white;
}

void maze_heat_colours(const MazePalette *palette, uint32_t colours[MAZE_HEATS])
{
    const uint32_t *stops = palette->heat_stops;
    colours[0] = palette->inks[MAZE_INK_FLOOR];
    for (unsigned heat = 1; heat < MAZE_HEATS; heat++) {
        unsigned along = heat * 4 * 256 / MAZE_HEATS;
        colours[heat] = maze_blend(stops[along / 256], stops[along / 256 + 1], along % 256);
    }
}
