/* Finds the lattice of a drawing whose lines are a little off: a pitch that is no whole number,
 * soft edges, round or flat line ends, an outer wall of another thickness, posts that are not
 * drawn.
 *
 * A run of ink that is longer than a wall is thick can only lie along a wall. So the rows that hold
 * one are the level walls, and they must be evenly spaced; likewise the columns. Then each room
 * must be empty, and each segment drawn from end to end or not at all. */
#include <math.h>

#include "formats/readers/reader.h"

enum { THICKEST = 255 };

/* Rows of pixels, from the first up to the end. */
typedef struct {
    uint32_t from, end;
} Stripe;

/* The drawing seen along one axis: its rows run along the walls that are looked for. */
typedef struct {
    const MazeBitmap *bitmap;
    size_t count;
    Stripe *drawn; /* the stripes that hold a wall */
    double first, pitch;
    uint32_t cells;
    Stripe *walls; /* cells + 1 of them */
} View;

static bool next_run(const MazeBitmap *bitmap, uint32_t y, Stripe *run)
{
    run->from = maze_bits_find(maze_bitmap_row(bitmap, y), run->end, bitmap->width, true);
    run->end = maze_bits_find(maze_bitmap_row(bitmap, y), run->from, bitmap->width, false);
    return run->from < run->end;
}

/* Most runs cross a wall. Those of the outer wall count only when there are no others. */
static unsigned usual_thickness(const View views[2])
{
    uint64_t counts[256] = {0};
    for (unsigned axis = 0; axis < 2; axis++) {
        const MazeBitmap *bitmap = views[axis].bitmap;
        for (uint32_t y = 0; y < bitmap->height; y++)
            for (Stripe run = {0}; next_run(bitmap, y, &run);)
                if (run.end - run.from <= THICKEST)
                    counts[run.end - run.from] += run.from && run.end < bitmap->width ? 16 : 1;
    }
    return maze_commonest(counts);
}

static bool holds_wall(const MazeBitmap *bitmap, uint32_t y, unsigned thickness)
{
    for (Stripe run = {0}; next_run(bitmap, y, &run);) {
        /* At either end it may cross an outer wall, which can be thicker. */
        bool at_end = run.from == 0 || run.end == bitmap->width;
        if (run.end - run.from > (at_end ? 2 * thickness + 2 : thickness + thickness / 2 + 2))
            return true;
    }
    return false;
}

static double middle(Stripe stripe)
{
    return (stripe.from + stripe.end) / 2.0;
}

static void find_stripes(View *view, unsigned thickness)
{
    const MazeBitmap *bitmap = view->bitmap;
    for (uint32_t y = 0; y < bitmap->height; y++) {
        if (!holds_wall(bitmap, y, thickness))
            continue;
        if (view->count == 0 || view->drawn[view->count - 1].end < y)
            view->drawn[view->count++].from = y;
        view->drawn[view->count - 1].end = y + 1;
    }
}

/* The smallest step between walls; 0 when no wall lies inside. */
static double least_step(const View *view)
{
    double least = 0;
    for (size_t i = 1; i < view->count && view->count > 2; i++) {
        double step = middle(view->drawn[i]) - middle(view->drawn[i - 1]);
        least = least && least < step ? least : step;
    }
    return least;
}

/* Takes the way from each stripe to the next as a whole number of steps. */
static bool count_cells(View *view, double step, unsigned thickness)
{
    uint32_t length = view->bitmap->height;
    if (view->count < 2 || view->drawn[0].from > thickness ||
        view->drawn[view->count - 1].end + thickness < length)
        return false;
    double cells = 0;
    for (size_t i = 1; i < view->count; i++)
        cells += round((middle(view->drawn[i]) - middle(view->drawn[i - 1])) / step);
    /* An outer wall of another thickness has its inner edge in the usual place. */
    view->first = view->drawn[0].end - thickness / 2.0;
    view->pitch =
        (view->drawn[view->count - 1].from + thickness / 2.0 - view->first) / fmax(1, cells);
    view->cells = (uint32_t)cells;
    return cells > 0 && view->pitch >= fmax(thickness + 1, 1.7 * thickness);
}

/* Puts each wall where it is drawn, or else where the pitch says. */
static bool place_walls(View *view, unsigned thickness)
{
    for (uint32_t i = 1; i < view->cells; i++) {
        uint32_t from = (uint32_t)fmax(0, round(view->first + i * view->pitch - thickness / 2.0));
        view->walls[i] = (Stripe){from, from + thickness};
    }
    for (size_t i = 0; i < view->count; i++) {
        Stripe stripe = view->drawn[i];
        bool is_outer = i == 0 || i + 1 == view->count;
        double place =
            is_outer ? (i > 0) * view->cells : (middle(stripe) - view->first) / view->pitch;
        if (fabs(place - round(place)) > fmax(0.12, 1.01 / view->pitch) ||
            (!is_outer && (place < 0.5 || place >= view->cells - 0.5)) ||
            stripe.end - stripe.from > (is_outer ? 3 * thickness : thickness + thickness / 4) + 2)
            return false;
        view->walls[(size_t)round(place)] = stripe;
    }
    for (uint32_t i = 0; i < view->cells; i++)
        if (view->walls[i].end >= view->walls[i + 1].from)
            return false;
    return true;
}

/* What lies between two walls, less the edges, into which a line's end may reach. */
static Stripe corridor(const View *view, uint32_t cell)
{
    Stripe room = {view->walls[cell].end, view->walls[cell + 1].from};
    uint32_t edge =
        (room.end - room.from) / 5 + (room.end - room.from == 3 || room.end - room.from == 4);
    return (Stripe){room.from + edge, room.end - edge};
}

/* How many of the rows have ink in those columns. */
static uint32_t count_inked(const MazeBitmap *bitmap, Stripe rows, Stripe columns)
{
    uint32_t count = 0;
    for (uint32_t y = rows.from; y < rows.end; y++)
        count += maze_bits_find(maze_bitmap_row(bitmap, y), columns.from, columns.end, true) <
                 columns.end;
    return count;
}

/* A thin line with a flat end may stop a pixel short of its post. */
static Stripe post_of(const View *view, uint32_t index)
{
    Stripe wall = view->walls[index];
    uint32_t slack = view->pitch >= 4 * (wall.end - wall.from);
    return (Stripe){wall.from - (slack && wall.from),
                    min_u64(wall.end + slack, view->bitmap->height)};
}

typedef enum { BLANK, DRAWN, UNCLEAR } Ink;

/* `view` runs along the segment, and `other` across it. */
static Ink segment_ink(const View *view, uint32_t cell, const View *other, uint32_t wall)
{
    Stripe along = corridor(view, cell);
    uint32_t inked = count_inked(view->bitmap, along, other->walls[wall]);
    bool is_outer = wall == 0 || wall == other->cells;
    return inked == along.end - along.from ? DRAWN : inked == 0 || is_outer ? BLANK : UNCLEAR;
}

static Ink tile_ink(const View *down, const View *across, uint32_t x, uint32_t y)
{
    if (x % 2 != y % 2)
        return y % 2 ? segment_ink(down, y / 2, across, x / 2)
                     : segment_ink(across, x / 2, down, y / 2);
    if (x % 2)
        return count_inked(down->bitmap, corridor(down, y / 2), corridor(across, x / 2)) ? UNCLEAR
                                                                                         : BLANK;
    return count_inked(down->bitmap, post_of(down, y / 2), post_of(across, x / 2)) ? DRAWN : BLANK;
}

static bool sample_tiles(const View *down, const View *across, MazeBitmap *tiles)
{
    for (uint32_t y = 0; y < tiles->height; y++)
        for (uint32_t x = 0; x < tiles->width; x++) {
            Ink ink = tile_ink(down, across, x, y);
            if (ink == UNCLEAR)
                return false;
            bits_put(maze_bitmap_row(tiles, y), x, ink == DRAWN);
        }
    return true;
}

/* A post may be left out where no wall meets it. Anywhere else the gap would be a way through. */
static bool posts_stand(const MazeBitmap *tiles, bool needs_all)
{
    for (uint32_t y = 2; y + 1 < tiles->height; y += 2)
        for (uint32_t x = 2; x + 1 < tiles->width; x += 2) {
            unsigned walls = maze_bitmap_get(tiles, x - 1, y) + maze_bitmap_get(tiles, x + 1, y) +
                             maze_bitmap_get(tiles, x, y - 1) + maze_bitmap_get(tiles, x, y + 1);
            if (!maze_bitmap_get(tiles, x, y) && (needs_all || walls > 0))
                return false;
        }
    return true;
}

/* Cells are taken to be square where one axis has no inner wall, or only far-apart ones. */
static bool find_walls(View views[2])
{
    unsigned thickness = usual_thickness(views);
    double steps[2];
    for (unsigned axis = 0; axis < 2; axis++) {
        find_stripes(&views[axis], thickness);
        steps[axis] = least_step(&views[axis]);
    }
    for (unsigned axis = 0; axis < 2; axis++) {
        double own = steps[axis], other = steps[!axis];
        bool borrows = other && (!own || (own > 1.8 * other && views[axis].count < 4));
        double step = borrows ? other : own;
        if (!thickness || !step || !count_cells(&views[axis], step, thickness) ||
            !place_walls(&views[axis], thickness))
            return false;
    }
    return true;
}

MazeStatus maze_snap(MazeReader *reader, const MazeBitmap *drawing, bool needs_posts,
                     MazeSnap *snap)
{
    *snap = (MazeSnap){0};
    MAZE_AUTOBITMAP transposed;
    MazeStatus status = maze_bitmap_transpose(drawing, &transposed, reader->error);
    if (status != MAZE_OK)
        return status;
    /* Walls never touch, so an axis has at most one for every two pixels, and one more. */
    size_t most = max_u64(drawing->width, drawing->height) / 2 + 2;
    MAZE_AUTOFREE Stripe *stripes = maze_alloc(4 * most, sizeof *stripes);
    if (!stripes)
        return maze_explain(reader->error, MAZE_NO_MEMORY);
    View views[2] = {
        {drawing, .drawn = stripes, .walls = stripes + most},
        {&transposed, .drawn = stripes + 2 * most, .walls = stripes + 3 * most},
    };
    const View *down = &views[0], *across = &views[1];
    if (!find_walls(views))
        return MAZE_OK;

    *snap = (MazeSnap){
        .x = across->first, .y = down->first, .pitch_x = across->pitch, .pitch_y = down->pitch};
    status =
        maze_bitmap_new(&snap->tiles, 2 * across->cells + 1, 2 * down->cells + 1, reader->error);
    if (status == MAZE_OK &&
        !(sample_tiles(down, across, &snap->tiles) && posts_stand(&snap->tiles, needs_posts)))
        maze_bitmap_clear(&snap->tiles);
    return status;
}
