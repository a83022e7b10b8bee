/* Running an algorithm, a few steps at a time or all at once. Either way it is the same code and
 * the same maze, so what is animated is what is timed. */
#pragma once

#include "grid/grid.h"

typedef struct MazeGenerator MazeGenerator;

/* Receives the cells of a stack or frontier. Return false to have no more. */
typedef bool MazeCellVisitor(void *user, MazeCell cell);

typedef struct {
    const char *name;
    const char *title; /* for menus: "Backtracker" */
    const char *rule;  /* in one line */
    /* What `depth` counts and `active` lists: "stack", "frontier", "walk"; NULL if nothing. */
    const char *holds;
    bool as_published; /* reproduces a source program, faults included */
    bool takes_start;
    bool visits; /* uses the grid's visited flags, so it gets a fence, and marks where needed */
    bool takes_notes; /* uses a byte per place of its own, with a fence */
    bool takes_newest;
    bool works_by_rows; /* is fastest when given the steps for a whole row */
    uint64_t max_cells; /* the most that it can number; 0 for no limit */
    /* The bytes that it is expected to allocate, to refuse a size early. */
    double work_per_cell, work_per_col;
    double (*more_work)(const MazeRecipe *recipe); /* what depends on more than that; may be NULL */
    double (*stepped_work)(const MazeRecipe *recipe); /* on top of that when stepped; may be NULL */
    size_t state_size;

    /* Fills in the zeroed state, before the fence is raised. It may already set `done`. May be
     * NULL. */
    MazeStatus (*begin)(MazeGenerator *generator);
    /* Takes up to `steps` steps and updates the progress. It may stop early, even with no step
     * taken, so that long set-up comes in slices between which a job can be cancelled. */
    MazeStatus (*advance)(MazeGenerator *generator, uint64_t steps);
    void (*active)(const MazeGenerator *generator, MazeCellVisitor *visit, void *user);
} MazeAlgorithm;

/* The registry. NULL past the last one. */
const MazeAlgorithm *maze_algorithm_at(size_t index);

/* The message for an unknown name lists those that exist. */
MazeStatus maze_algorithm_find(const char *name, const MazeAlgorithm **algorithm, MazeError *error);

typedef struct {
    bool done;
    uint64_t steps;
    uint64_t passages; /* opened so far */
    uint64_t depth, max_depth;
    MazeCell cursor;
    uint64_t work_bytes; /* the most that the algorithm has held beside the grid */
} MazeProgress;

/* Checks everything that maze_generator_new() would refuse, without allocating. `bytes`, unless
 * NULL, receives the memory that the grid and the work are expected to take. */
MazeStatus maze_recipe_check(const MazeRecipe *recipe, double *bytes, MazeError *error);

/* The bytes that a sound recipe takes beyond those, when maze_generator_advance() runs it. */
double maze_recipe_stepping_bytes(const MazeRecipe *recipe);

/* The caller owns the generator, and it owns its grid. The recipe is copied. */
MazeStatus maze_generator_new(const MazeRecipe *recipe, MazeGenerator **generator,
                              MazeError *error);
/* Accepts NULL. */
void maze_generator_free(MazeGenerator *generator);

/* Takes `steps` steps on this thread, or fewer by finishing. After a failure the generator can only
 * be freed. */
MazeStatus maze_generator_advance(MazeGenerator *generator, uint64_t steps);

/* Advances until it is done. When cancelled it can go on later. */
MazeStatus maze_generator_run(MazeGenerator *generator, const MazeJob *job);

const MazeProgress *maze_generator_progress(const MazeGenerator *generator);
const MazeGrid *maze_generator_grid(const MazeGenerator *generator);

/* Lists the stack, newest first, the frontier or the walk: at most `depth` cells. O(depth). */
void maze_generator_active(const MazeGenerator *generator, MazeCellVisitor *visit, void *user);

/* Frees the generator and hands its grid to the caller. */
MazeGrid *maze_generator_finish(MazeGenerator *generator);
