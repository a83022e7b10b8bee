/* Kruskal's algorithm: takes the walls in random order, and opens those that join two components.
 * A step looks at one wall.
 *
 * Shuffling a huge array would miss the cache at every swap. So the walls are first dealt to random
 * piles, and each pile is shuffled when its turn comes, which makes every order equally likely too.
 * The components are a union-find forest, whose nodes are fetched ahead of their walls' turns. */
#include "generate/algorithm.h"

enum {
    PILE = 1 << 16, /* the walls that a pile should have */
    MAX_PILES = 1024,
    FORESIGHT = 24, /* in walls */
};

typedef enum { COUNTING, DEALING, JOINING } Stage;

typedef struct {
    Stage stage;
    uint64_t dealt;  /* cells, in this stage */
    uint32_t *walls; /* twice the index of a cell, plus 1 for its south wall rather than its east */
    uint32_t *pile_ends;
    uint32_t piles, next_pile;
    size_t next, shuffled; /* in `walls` */
    uint32_t *links;       /* how far before each cell its parent lies; 0 for a root */
} Kruskal;

static MazeStatus begin(MazeGenerator *generator)
{
    Kruskal *self = generator->state;
    uint64_t walls = generator_walls(generator);
    self->piles = min_u64(walls / PILE + 1, MAX_PILES);
    self->stage = self->piles > 1 ? COUNTING : DEALING;
    self->pile_ends = generator_alloc(generator, self->piles, sizeof *self->pile_ends);
    self->walls = generator_alloc(generator, walls + 2 * FORESIGHT, sizeof *self->walls);
    self->links = generator_alloc(generator, generator->cells, sizeof *self->links);
    return self->pile_ends && self->walls && self->links ? MAZE_OK : MAZE_NO_MEMORY;
}

/* Deals the walls of a slice of the cells. Without `walls` it only counts what each pile gets. */
ALWAYS_INLINE void deal(const MazeGenerator *generator, Kruskal *self, uint32_t *walls)
{
    const MazeRandom random = generator->random;
    const uint64_t cols = generator->store.cols, piles = self->piles;
    const uint64_t last_row = generator->cells - cols;
    const uint64_t end = min_u64(generator->cells, self->dealt + GENERATOR_SLICE);
    uint32_t *pile_ends = self->pile_ends;
    for (uint64_t cell = self->dealt, col = cell % cols; cell < end; cell++) {
        uint64_t draw = random_peek(random, cell);
        col = col + 1 < cols ? col + 1 : 0;
#pragma GCC unroll 2
        for (unsigned south = 0; south < 2; south++, draw *= piles) {
            if (UNLIKELY(south ? cell >= last_row : col == 0))
                continue;
            size_t index = pile_ends[random_scale(draw, piles)]++;
            if (walls)
                walls[index] = 2 * cell + south;
        }
    }
    self->dealt = end;
}

ALWAYS_INLINE void set_up(MazeGenerator *generator, Kruskal *self)
{
    if (self->stage == COUNTING)
        deal(generator, self, NULL);
    else
        deal(generator, self, self->walls);
    if (self->dealt < generator->cells)
        return;
    if (self->stage == COUNTING) {
        for (uint32_t pile = 0, start = 0; pile < self->piles; pile++) {
            uint32_t count = self->pile_ends[pile];
            self->pile_ends[pile] = start;
            start += count;
        }
    } else {
        generator->random.state += generator->cells * RANDOM_INCREMENT;
    }
    self->dealt = 0;
    self->stage++;
}

ALWAYS_INLINE void shuffle_next_pile(MazeGenerator *generator, Kruskal *self)
{
    MazeRandom random = generator->random;
    uint32_t *pile = self->walls + self->shuffled;
    size_t count = self->pile_ends[self->next_pile++] - self->shuffled;
    for (size_t i = 1; i < count; i++) {
        size_t other = random_below(&random, i + 1);
        uint32_t wall = pile[i];
        pile[i] = pile[other];
        pile[other] = wall;
    }
    self->shuffled += count;
    generator->random = random;
}

ALWAYS_INLINE uint32_t far_cell(uint32_t wall, uint32_t cols)
{
    return wall / 2 + (wall % 2 ? cols : 1);
}

/* A root is its own parent, so the first hops need no test. */
ALWAYS_INLINE uint32_t find_root(uint32_t *links, uint32_t cell)
{
    uint32_t parent = cell - links[cell];
    uint32_t root = parent - links[parent];
    root -= links[root];
    while (UNLIKELY(links[root])) {
        uint32_t above = root - links[root];
        links[root] += links[above];
        root -= links[root];
    }
    links[parent] = parent - root;
    links[cell] = cell - root;
    return root;
}

ALWAYS_INLINE Place wall_place(const GridStore *store, uint32_t wall)
{
    return store_place(store, wall / 2 % store->cols, wall / 2 / store->cols);
}

ALWAYS_INLINE void fetch_ahead(const uint32_t *links, const uint32_t *wall, uint32_t cols)
{
    uint32_t near = wall[FORESIGHT] / 2, far = far_cell(wall[FORESIGHT], cols);
    __builtin_prefetch(links + wall[2 * FORESIGHT] / 2);
    __builtin_prefetch(links + far_cell(wall[2 * FORESIGHT], cols));
    __builtin_prefetch(links + near - links[near]);
    __builtin_prefetch(links + far - links[far]);
}

ALWAYS_INLINE MazeStatus loop(GridKind kind, MazeGenerator *generator, uint64_t steps)
{
    Kruskal *self = generator->state;
    if (self->stage != JOINING) {
        set_up(generator, self);
        return MAZE_OK;
    }
    while (self->next == self->shuffled)
        shuffle_next_pile(generator, self);

    const GridStore store = generator->store;
    const uint64_t lacking = generator_passages_left(generator);
    const uint32_t *first = self->walls + self->next, *wall = first;
    const uint32_t *end = first + min_u64(steps, self->shuffled - self->next);
    uint32_t *links = self->links;
    uint64_t opened = 0;
    for (; wall < end && opened < lacking; wall++) {
        fetch_ahead(links, wall, store.cols);
        uint32_t near = find_root(links, *wall / 2);
        uint32_t far = find_root(links, far_cell(*wall, store.cols));
        if (near == far)
            continue;
        /* The earlier root wins. It is more often that of the larger component. */
        uint32_t later = max_u64(near, far);
        links[later] = later - min_u64(near, far);
        unsigned direction = MAZE_EAST + *wall % 2;
        Place place = wall_place(&store, *wall);
        grid_open(kind, &store, place, place + generator->step[direction], direction);
        opened++;
    }
    self->next += wall - first;
    generator_record(generator, wall - first, opened, wall_place(&store, wall[-1]));
    return MAZE_OK;
}

SPECIALISE(advance, loop)

const MazeAlgorithm maze_kruskal = {
    .name = "kruskal",
    .title = "Kruskal",
    .rule = "take the walls in random order; open those that join two components",
    .max_cells = UINT64_C(1) << 31,
    .work_per_cell = 3 * sizeof(uint32_t),
    .state_size = sizeof(Kruskal),
    .begin = begin,
    .advance = advance,
};
