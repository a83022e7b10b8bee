/* Kruskal's algorithm: takes the walls in random order, and opens those that join two components.
 * A step is one carve.
 *
 * The tickets are dealt to piles by their first bits, and each pile is sorted when its turn comes.
 * On a large grid every wall taken in that order is a cache miss. So when a large maze is made at
 * once, its blocks first settle nine walls in ten by themselves (kruskal_blocks.c), and only what
 * they leave over is dealt. The maze is the same. */
#include "generate/kruskal.h"

#include "base/memory.h"

enum {
    PILE = 1 << 13, /* the tickets that a pile should have */
    MAX_PILE_BITS = 10,
    WORTH_BLOCKS = 1 << 16, /* cells */
    FORESIGHT = 16,         /* in tickets */
};

typedef enum { STARTING, SETTLING, COUNTING, DEALING, JOINING } Stage;

typedef struct {
    Stage stage;
    Blocks blocks;  /* none when every wall is dealt */
    uint64_t dealt; /* cells or leftovers, in this stage */
    uint64_t walls, nodes;
    uint64_t *tickets, *spare;
    uint64_t *pile_ends;
    unsigned pile_bits, next_pile;
    size_t next, judged; /* the tickets between these are to be opened */
    uint32_t *links;     /* of the cells, or of the blocks' slots */
} Kruskal;

static bool suits_blocks(const MazeRecipe *recipe)
{
    return (uint64_t)recipe->cols * recipe->rows >= WORTH_BLOCKS &&
           min_u64(recipe->cols, recipe->rows) >= BLOCK / 4;
}

static MazeStatus make_piles(MazeGenerator *generator, Kruskal *self, uint64_t walls,
                             uint64_t nodes)
{
    /* Untouched memory still counts as available, so each block alone could seem to fit. */
    double bytes = (double)(walls * sizeof *self->tickets + nodes * sizeof *self->links);
    if (maze_memory_check(bytes, generator->store.cols, generator->store.rows, NULL) != MAZE_OK)
        return MAZE_NO_MEMORY;
    self->stage = COUNTING;
    self->walls = walls;
    self->nodes = nodes;
    self->pile_bits = min_u64(MAX_PILE_BITS, 63 - __builtin_clzll(walls / PILE | 1));
    self->pile_ends =
        maze_generator_alloc(generator, 1 << self->pile_bits, sizeof *self->pile_ends);
    self->tickets = maze_generator_alloc(generator, walls, sizeof *self->tickets);
    self->links = maze_generator_alloc(generator, nodes, sizeof *self->links);
    return self->pile_ends && self->tickets && self->links ? MAZE_OK : MAZE_NO_MEMORY;
}

/* Without `tickets` it only counts. */
ALWAYS_INLINE void deal_one(uint64_t *pile_ends, unsigned bits, uint64_t *tickets, uint64_t ticket)
{
    size_t index = pile_ends[ticket >> 1 >> (63 - bits)]++;
    if (tickets)
        tickets[index] = ticket;
}

/* Deals a slice of the tickets, and returns whether it was the last. */
ALWAYS_INLINE bool deal(const MazeGenerator *generator, Kruskal *self, uint64_t *tickets)
{
    const MazeRandom random = generator->random;
    const uint64_t cols = generator->store.cols, cells = generator->cells;
    const uint64_t total = self->blocks.count ? self->blocks.leftover_count : cells;
    const uint64_t first = self->dealt, end = min_u64(total, first + GENERATOR_SLICE);
    const unsigned bits = self->pile_bits;
    uint64_t *pile_ends = self->pile_ends;
    self->dealt = end < total ? end : 0;
    if (!tickets) {
        generator_touch(self->tickets, self->walls * sizeof *self->tickets, first, end, total);
        generator_touch(self->links, self->nodes * sizeof *self->links, first, end, total);
    }
    if (self->blocks.count) {
        for (size_t i = first; i < end; i++)
            deal_one(pile_ends, bits, tickets, self->blocks.leftovers[i]);
        return end == total;
    }
    for (uint64_t cell = first, col = cell % cols; cell < end; cell++) {
        uint64_t draw = random_peek(random, cell);
        col = col + 1 < cols ? col + 1 : 0;
        if (col > 0)
            deal_one(pile_ends, bits, tickets, ticket_make(draw, cell, false));
        if (cell + cols < cells)
            deal_one(pile_ends, bits, tickets, ticket_make(draw, cell, true));
    }
    return end == total;
}

static MazeStatus share_out_room(MazeGenerator *generator, Kruskal *self)
{
    uint64_t start = 0, largest = 0;
    for (size_t pile = 0; pile < 1U << self->pile_bits; pile++) {
        uint64_t count = self->pile_ends[pile];
        self->pile_ends[pile] = start;
        start += count;
        largest = max_u64(largest, count);
    }
    self->stage = DEALING;
    self->spare = maze_generator_alloc(generator, largest, sizeof *self->spare);
    return self->spare ? MAZE_OK : MAZE_NO_MEMORY;
}

static MazeStatus set_up(MazeGenerator *generator, Kruskal *self, uint64_t steps)
{
    Blocks *blocks = &self->blocks;
    switch (self->stage) {
    case STARTING:
        if (!suits_blocks(&generator->recipe) || (generator->watched && steps < generator->cells))
            return make_piles(generator, self, generator_walls(generator), generator->cells);
        self->stage = SETTLING;
        return maze_kruskal_blocks_begin(generator, blocks);
    case SETTLING: /* A run that is cancelled here and then stepped goes a block at a time. */
        maze_kruskal_blocks_advance(generator, blocks, steps);
        if (blocks->settled < blocks->count)
            return MAZE_OK;
        return make_piles(generator, self, blocks->leftover_count, blocks->count * RIM);
    case COUNTING:
        return deal(generator, self, NULL) ? share_out_room(generator, self) : MAZE_OK;
    default:
        self->stage = deal(generator, self, self->tickets) ? JOINING : DEALING;
        return MAZE_OK;
    }
}

ALWAYS_INLINE uint32_t block_of(const Blocks *blocks, MazeCell cell)
{
    return cell.row / BLOCK * blocks->across + cell.col / BLOCK;
}

ALWAYS_INLINE uint32_t slot_of(const Blocks *blocks, uint32_t rows, MazeCell cell)
{
    unsigned height = min_u64(BLOCK, rows - cell.row / BLOCK * BLOCK);
    return block_of(blocks, cell) * RIM + rim_slot(cell.col % BLOCK, cell.row % BLOCK, height);
}

ALWAYS_INLINE MazeCell ticket_cell(uint64_t ticket, uint32_t cols)
{
    uint32_t index = ticket_wall(ticket) / 2;
    return (MazeCell){index % cols, index / cols};
}

/* The two nodes that a wall lies between, in the halves of a word. Leftovers must come in order. */
ALWAYS_INLINE uint64_t find_nodes(const GridStore *store, const Blocks *blocks, uint64_t ticket)
{
    uint64_t index = ticket_wall(ticket) / 2, south = ticket % 2;
    if (!blocks->count)
        return index << 32 | (index + (south ? store->cols : 1));
    MazeCell cell = ticket_cell(ticket, store->cols),
             beyond = {cell.col + !south, cell.row + south};
    uint64_t block = block_of(blocks, cell);
    if (block != block_of(blocks, beyond))
        return (uint64_t)slot_of(blocks, store->rows, cell) << 32 |
               slot_of(blocks, store->rows, beyond);
    const uint8_t *ends = blocks->ends[block][blocks->taken[block]++];
    return (block * RIM + ends[0]) << 32 | (block * RIM + ends[1]);
}

/* Sorts the next pile and leaves at its start the walls that join two components. Each pass is a
 * loop of its own, so that its cache misses overlap. */
ALWAYS_INLINE void judge_pile(const GridStore *store, Kruskal *self)
{
    const size_t first = self->next_pile > 0 ? self->pile_ends[self->next_pile - 1] : 0;
    const size_t count = self->pile_ends[self->next_pile++] - first;
    uint64_t *tickets = self->tickets + first, *nodes = self->spare;
    uint32_t *links = self->links;
    maze_kruskal_sort(tickets, nodes, count, self->pile_bits);
    for (size_t i = 0; i < count; i++)
        nodes[i] = find_nodes(store, &self->blocks, tickets[i]);

    size_t joins = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t soon = nodes[min_u64(i + FORESIGHT, count - 1)];
        __builtin_prefetch(links + (soon >> 32));
        __builtin_prefetch(links + (uint32_t)soon);
        Roots roots = forest_join(links, nodes[i] >> 32, nodes[i]);
        tickets[joins] = tickets[i];
        joins += roots.kept != roots.merged;
    }
    self->next = first;
    self->judged = first + joins;
}

ALWAYS_INLINE MazeStatus loop(GridKind kind, MazeGenerator *generator, uint64_t steps)
{
    Kruskal *self = generator->state;
    const GridStore store = generator->store;
    if (self->stage != JOINING)
        return set_up(generator, self, steps);
    if (self->next == self->judged) {
        judge_pile(&store, self);
        return MAZE_OK;
    }
    const uint64_t *tickets = self->tickets + self->next;
    steps = min_u64(steps, self->judged - self->next);
    Place place = 0;
    for (size_t i = 0; i < steps; i++) {
        MazeCell cell = ticket_cell(tickets[i], store.cols);
        unsigned direction = MAZE_EAST + tickets[i] % 2;
        place = store_place(&store, cell.col, cell.row);
        grid_open(kind, &store, place, place + generator->step[direction], direction);
    }
    self->next += steps;
    generator_record(generator, steps, steps, place);
    return MAZE_OK;
}

SPECIALISE(advance, loop)

static double work_for_every_wall(const MazeRecipe *recipe)
{
    return (double)(2 * sizeof(uint64_t) + sizeof(uint32_t)) * recipe->cols * recipe->rows;
}

static double work(const MazeRecipe *recipe)
{
    const double cols = recipe->cols, rows = recipe->rows;
    if (!suits_blocks(recipe))
        return work_for_every_wall(recipe);
    return (cols / BLOCK + 1) * (rows / BLOCK + 1) *
           (sizeof(Ends) + 2 * sizeof(uint64_t[BLOCK_LEFTOVERS]) + sizeof(uint32_t[RIM]));
}

/* A maze that is watched from the start deals every wall. */
static double stepped_work(const MazeRecipe *recipe)
{
    return work_for_every_wall(recipe) - work(recipe);
}

const MazeAlgorithm maze_kruskal = {
    .name = "kruskal",
    .title = "Kruskal",
    .rule = "take the walls in random order; open those that join two components",
    .max_cells = UINT64_C(1) << (WALL_BITS - 1),
    .more_work = work,
    .stepped_work = stepped_work,
    .state_size = sizeof(Kruskal),
    .advance = advance,
};
