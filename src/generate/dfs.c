/* The randomised depth-first backtracker. A step carves into an unvisited neighbour or, when there
 * is none, backs up one cell: 2 * (cells - 1) steps in all.
 *
 * The stack holds the direction of each carve, not its cell. Its top is a window of one byte per
 * entry, which the loop pushes and pops without a check. Between runs of the loop, entries move
 * between the window and the cellar, where each takes two bits. */
#include "generate/algorithm.h"
#include "generate/choice.h"

enum {
    RUN = 4096, /* the most steps between two settlings of the stack */
    WINDOW = 4 * RUN,
};

typedef struct {
    Place place;
    Place moves[TWELFTHS][16]; /* maze_choices as steps, which saves the loop a dependent load */
    uint8_t *window;
    size_t in_window;
    uint8_t *cellar;
    size_t in_cellar, cellar_room; /* in entries */
} Backtracker;

static MazeStatus begin(MazeGenerator *generator)
{
    Backtracker *self = generator->state;
    MazeCell start = generator->recipe.has_start ? generator->recipe.start : (MazeCell){0, 0};
    self->place = store_place(&generator->store, start.col, start.row);
    grid_visit(generator->kind, &generator->store, self->place);
    for (unsigned twelfth = 0; twelfth < TWELFTHS; twelfth++)
        for (unsigned blocked = 0; blocked < ALL_BLOCKED; blocked++)
            self->moves[twelfth][blocked] = generator->step[maze_choices[twelfth][blocked]];

    generator->progress.cursor = start;
    generator->progress.depth = generator->progress.max_depth = 1;
    generator->progress.done = generator->cells == 1;
    self->window = generator_alloc(generator, min_u64(WINDOW, generator->cells), 1);
    return self->window ? MAZE_OK : MAZE_NO_MEMORY;
}

/* Leaves the window with room for a run of pushes, and with entries for a run of pops. */
static MazeStatus settle_stack(MazeGenerator *generator, Backtracker *self)
{
    uint8_t *window = self->window;
    if (self->in_window > WINDOW - RUN) {
        if (self->in_cellar == self->cellar_room) {
            size_t room = self->cellar_room + (self->cellar_room / RUN / 4 + 4) * RUN;
            uint8_t *cellar = generator_realloc(generator, self->cellar, room / 4, 1);
            if (!cellar)
                return MAZE_NO_MEMORY;
            self->cellar = cellar;
            self->cellar_room = room;
        }
        uint8_t *restrict shelf = self->cellar + self->in_cellar / 4;
        for (size_t i = 0; i < RUN / 4; i++)
            shelf[i] = window[4 * i] | window[4 * i + 1] << 2 | window[4 * i + 2] << 4 |
                       window[4 * i + 3] << 6;
        self->in_cellar += RUN;
        self->in_window -= RUN;
        memmove(window, window + RUN, self->in_window);
    } else if (self->in_window < RUN && self->in_cellar > 0) {
        memmove(window + RUN, window, self->in_window);
        self->in_cellar -= RUN;
        self->in_window += RUN;
        const uint8_t *restrict shelf = self->cellar + self->in_cellar / 4;
        for (size_t i = 0; i < RUN / 4; i++)
            for (unsigned entry = 0; entry < 4; entry++)
                window[4 * i + entry] = shelf[i] >> 2 * entry & 3;
    }
    return MAZE_OK;
}

ALWAYS_INLINE void run(GridKind kind, MazeGenerator *generator, Backtracker *self, uint64_t steps)
{
    const GridStore store = generator->store;
    MazeRandom random = generator->random;
    Place place = self->place;
    uint8_t *top = self->window + self->in_window, *highest = top;
    unsigned blocked = grid_blocked(kind, &store, place);
    unsigned twelfth = choice_twelfth(random_peek(random, 0));

    while (steps > 0) {
        for (; steps > 0 && blocked != ALL_BLOCKED; steps--) {
            unsigned direction = maze_choices[twelfth][blocked];
            Place next = place + self->moves[twelfth][blocked];
            blocked = grid_blocked(kind, &store, next);
            grid_carve(kind, &store, place, next, direction);
            grid_prefetch(kind, &store, next - 4 * store.stride);
            grid_prefetch(kind, &store, next + 4 * store.stride);
            *top++ = direction;
            place = next;
            random_draw(&random);
            twelfth = choice_twelfth(random_peek(random, 0));
        }
        highest = top > highest ? top : highest;
        for (; steps > 0 && blocked == ALL_BLOCKED; steps--) {
            place -= generator->step[*--top];
            blocked = grid_blocked(kind, &store, place);
        }
    }

    generator->random = random;
    self->place = place;
    self->in_window = top - self->window;
    generator->progress.max_depth =
        max_u64(generator->progress.max_depth, self->in_cellar + (highest - self->window) + 1);
}

ALWAYS_INLINE MazeStatus loop(GridKind kind, MazeGenerator *generator, uint64_t steps)
{
    Backtracker *self = generator->state;
    MazeProgress *progress = &generator->progress;
    const uint64_t total = 2 * (generator->cells - 1);
    const uint64_t last = progress->steps + min_u64(steps, total - progress->steps);
    while (progress->steps < last) {
        if (settle_stack(generator, self) != MAZE_OK)
            return MAZE_NO_MEMORY;
        uint64_t length = min_u64(RUN, last - progress->steps);
        run(kind, generator, self, length);
        progress->steps += length;
    }
    uint64_t entries = self->in_cellar + self->in_window;
    progress->depth = entries + 1;
    progress->passages = (progress->steps + entries) / 2;
    progress->cursor = store_cell(&generator->store, self->place);
    progress->done = progress->steps == total;
    return MAZE_OK;
}

SPECIALISE(advance, loop)

static void list_stack(const MazeGenerator *generator, MazeCellVisitor *visit, void *user)
{
    const Backtracker *self = generator->state;
    MazeCell cell = generator->progress.cursor;
    for (size_t i = self->in_cellar + self->in_window; visit(user, cell) && i-- > 0;) {
        unsigned direction = i >= self->in_cellar ? self->window[i - self->in_cellar]
                                                  : self->cellar[i / 4] >> 2 * (i % 4) & 3;
        cell = maze_neighbour(cell, maze_opposite(direction));
    }
}

const MazeAlgorithm maze_dfs = {
    .name = "dfs",
    .title = "Backtracker",
    .rule = "step to an unvisited neighbour; back up when there is none",
    .holds = "stack",
    .takes_start = true,
    .visits = true,
    .work_per_cell = 0.1,
    .state_size = sizeof(Backtracker),
    .begin = begin,
    .advance = advance,
    .active = list_stack,
};
