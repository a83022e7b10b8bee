/* Aldous and Broder's algorithm: walks at random, and keeps the passage by which each cell is first
 * entered. A step is one move.
 *
 * In a long corridor, a walk that is deep inside a finished stretch is carried to within reach of
 * one of its ends (walk.h). It never passes an unfinished cell that way, so each is still
 * approached from the side from which the walk would have come. */
#include "generate/walk.h"

typedef struct {
    Walk walk;
    Corridor corridor;
    uint32_t first_unfinished; /* no earlier slice has a cell to visit */
    uint64_t next_shortcut;    /* the step at which to look for one */
} Wanderer;

static MazeStatus begin(MazeGenerator *generator)
{
    Wanderer *self = generator->state;
    self->walk.place = maze_generator_start(generator);
    generator->notes[self->walk.place] = NOTE_IN_TREE;
    self->corridor = corridor_of(&generator->store);
    self->next_shortcut = self->corridor.is_long ? 0 : UINT64_MAX;
    return MAZE_OK;
}

static bool is_finished(const Corridor *corridor, const uint8_t *notes, uint32_t slice)
{
    for (uint32_t offset = 0; offset < corridor->width; offset++)
        if (!notes[corridor_place(corridor, slice, offset)])
            return false;
    return true;
}

/* The slice to which a walk in `slice` is carried: back if anything is unfinished there, or on. */
static uint32_t shortcut(Wanderer *self, const uint8_t *notes, uint32_t slice)
{
    const Corridor *corridor = &self->corridor;
    const uint64_t reach = corridor->reach;
    while (is_finished(corridor, notes, self->first_unfinished))
        self->first_unfinished++;
    if (self->first_unfinished > slice + reach)
        return self->first_unfinished - reach;
    for (uint32_t ahead = slice; ahead < min_u64(slice + reach, corridor->length); ahead++)
        if (!is_finished(corridor, notes, ahead))
            return slice;
    if (self->first_unfinished > slice)
        return slice;
    uint32_t behind = slice;
    while (is_finished(corridor, notes, behind))
        behind--;
    return min_u64(slice, behind + reach);
}

static void take_shortcut(MazeGenerator *generator, Wanderer *self)
{
    const Corridor *corridor = &self->corridor;
    Place slice = corridor_slice(corridor, generator->progress.cursor);
    self->walk.place += (shortcut(self, generator->notes, slice) - slice) * corridor->along;
    /* About as long as the walk takes to stray out of reach again. */
    self->next_shortcut += corridor->reach * corridor->reach / 4 + MOVES_PER_DRAW;
}

ALWAYS_INLINE MazeStatus loop(GridKind kind, MazeGenerator *generator, uint64_t steps)
{
    Wanderer *self = generator->state;
    if (generator->progress.steps == self->next_shortcut)
        take_shortcut(generator, self);
    steps = min_u64(steps, self->next_shortcut - generator->progress.steps);

    const GridStore store = generator->store;
    const uint64_t lacking = generator_passages_left(generator);
    uint8_t *notes = generator->notes;
    MazeRandom random = generator->random;
    Walk walk = self->walk;
    uint64_t left = steps, carved = 0;
    while (left > 0 && carved < lacking) {
        unsigned moves = walk_refill(&walk, &random, left), taken = 0;
        while (taken < moves) {
            unsigned direction = walk_next_move(&walk);
            Place next = walk.place + generator->step[direction];
            taken++;
            if (UNLIKELY(notes[next] != NOTE_IN_TREE)) {
                if (notes[next] == NOTE_FENCE)
                    continue;
                notes[next] = NOTE_IN_TREE;
                grid_open(kind, &store, walk.place, next, direction);
                if (++carved == lacking)
                    moves = taken;
            }
            walk.place = next;
        }
        walk.moves_left -= taken;
        left -= taken;
    }

    self->walk = walk;
    generator->random = random;
    generator_record(generator, steps - left, carved, walk.place);
    return MAZE_OK;
}

SPECIALISE(advance, loop)

const MazeAlgorithm maze_aldous_broder = {
    .name = "aldous-broder",
    .title = "Aldous-Broder",
    .rule = "keep the passage by which a random walk first enters each cell",
    .takes_start = true,
    .takes_notes = true,
    .state_size = sizeof(Wanderer),
    .begin = begin,
    .advance = advance,
};
