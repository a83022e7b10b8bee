/* What an algorithm is written against. */
#pragma once

#include "base/cpu.h"
#include "base/random.h"
#include "generate/generator.h"

/* The registry: one line per algorithm, in the order of menus and tables. */
#define MAZE_ALGORITHMS(X) \
    X(dfs)                 \
    X(dfs_p5)              \
    X(dfs_phaser)

#define DECLARE_ALGORITHM(name) extern const MazeAlgorithm maze_##name;
MAZE_ALGORITHMS(DECLARE_ALGORITHM)

enum { GENERATOR_MAX_BLOCKS = 12 };

struct MazeGenerator {
    const MazeAlgorithm *algorithm;
    MazeRecipe recipe;
    MazeGrid *grid;
    GridKind kind;
    GridStore store; /* the grid's, with marks */
    uint64_t cells;
    Place step[4]; /* what a step in each direction adds to a place */
    MazeRandom random;
    unsigned threads; /* that this call of advance() may use */
    MazeProgress progress;
    void *state;

    struct {
        void *memory;
        size_t bytes;
    } blocks[GENERATOR_MAX_BLOCKS];
};

/* Working memory is counted, and freed as soon as the algorithm is done. These work as
 * maze_alloc() and maze_realloc() do. */
void *generator_alloc(MazeGenerator *generator, size_t count, size_t size);
void *generator_realloc(MazeGenerator *generator, void *memory, size_t count, size_t size);

#define SPECIALISED_CASE(name, loop) \
    case GRID_##name:                \
        return loop(GRID_##name, generator, steps);
#define SPECIALISED_COPY(function, loop)                                 \
    static MazeStatus function(MazeGenerator *generator, uint64_t steps) \
    {                                                                    \
        switch (generator->kind) {                                       \
            MAZE_REPRESENTATIONS(SPECIALISED_CASE, loop)                 \
        }                                                                \
        __builtin_unreachable();                                         \
    }

/* Defines `function`, an algorithm's advance(), from its ALWAYS_INLINE
 * `MazeStatus loop(GridKind, MazeGenerator *, uint64_t steps)`. The compiler makes a copy of the
 * loop for each representation, once portable and once for tuned CPUs. */
#define SPECIALISE(function, loop)                                                   \
    SPECIALISED_COPY(function##_plain, loop)                                         \
    MAZE_TUNED SPECIALISED_COPY(function##_tuned, loop) static MazeStatus function(  \
        MazeGenerator *generator, uint64_t steps)                                    \
    {                                                                                \
        return generator->store.kernels->tuned ? function##_tuned(generator, steps)  \
                                               : function##_plain(generator, steps); \
    }
