#include "base/error.h"
#include "base/job.h"
#include "base/memory.h"
#include "generate/algorithm.h"

/* Between progress reports: tens of milliseconds for most algorithms. */
enum { STEPS_PER_REPORT = 1 << 22 };

MazeRecipe maze_recipe(uint32_t cols, uint32_t rows, uint64_t seed)
{
    return (MazeRecipe){.algorithm = "dfs",
                        .representation = MAZE_DEFAULT_REPRESENTATION,
                        .cols = cols,
                        .rows = rows,
                        .seed = seed,
                        .newest = 0.5};
}

static MazeStatus check_options(const MazeRecipe *recipe, const MazeAlgorithm *algorithm,
                                MazeError *error)
{
    if (recipe->has_start && !algorithm->takes_start)
        return MAZE_FAIL(error, MAZE_BAD_ARGUMENT, "%s takes no start cell%s", algorithm->name,
                         algorithm->as_published ? ": as published, it starts top left" : "");
    if (recipe->has_start &&
        (recipe->start.col >= recipe->cols || recipe->start.row >= recipe->rows))
        return MAZE_FAIL(error, MAZE_BAD_ARGUMENT, "the start %u,%u lies outside the %u×%u maze",
                         recipe->start.col, recipe->start.row, recipe->cols, recipe->rows);
    if (!(recipe->newest >= 0 && recipe->newest <= 1))
        return MAZE_FAIL(error, MAZE_BAD_ARGUMENT, "newest is a chance from 0 to 1, not %g",
                         recipe->newest);
    if (!(recipe->braid >= 0 && recipe->braid <= 1))
        return MAZE_FAIL(error, MAZE_BAD_ARGUMENT, "braid is a share from 0 to 1, not %g",
                         recipe->braid);
    return MAZE_OK;
}

MazeStatus maze_recipe_check(const MazeRecipe *recipe, double *bytes, MazeError *error)
{
    const MazeAlgorithm *algorithm;
    const MazeRepresentation *representation;
    MazeStatus status = maze_algorithm_find(recipe->algorithm, &algorithm, error);
    if (status == MAZE_OK)
        status = maze_representation_find(recipe->representation, &representation, error);
    if (status == MAZE_OK)
        status = maze_grid_check_size(recipe->cols, recipe->rows, error);
    if (status == MAZE_OK)
        status = check_options(recipe, algorithm, error);
    if (status != MAZE_OK)
        return status;

    double cells = (double)recipe->cols * recipe->rows;
    double marks = algorithm->visits && representation->needs_marks ? cells / 8 : 0;
    double needed = (double)maze_grid_size(representation, recipe->cols, recipe->rows) + marks +
                    algorithm->work_per_cell * cells + algorithm->work_per_col * recipe->cols;
    if (bytes)
        *bytes = needed;
    return maze_memory_check(needed, recipe->cols, recipe->rows, error);
}

/* Records a block in its slot, unless allocating it failed. */
static void *keep_block(MazeGenerator *generator, size_t slot, void *memory, size_t bytes)
{
    if (!memory)
        return NULL;
    generator->blocks[slot].memory = memory;
    generator->blocks[slot].bytes = bytes;
    uint64_t held = 0;
    for (size_t i = 0; i < GENERATOR_MAX_BLOCKS; i++)
        held += generator->blocks[i].bytes;
    generator->progress.work_bytes = max_u64(generator->progress.work_bytes, held);
    return memory;
}

/* The slot that holds `memory`, which for NULL is a free one. */
static size_t find_block(const MazeGenerator *generator, const void *memory)
{
    size_t slot = 0;
    while (generator->blocks[slot].memory != memory)
        slot++;
    return slot;
}

void *generator_alloc(MazeGenerator *generator, size_t count, size_t size)
{
    size_t slot = find_block(generator, NULL);
    return keep_block(generator, slot, maze_alloc(count, size), count * size);
}

void *generator_realloc(MazeGenerator *generator, void *memory, size_t count, size_t size)
{
    size_t slot = find_block(generator, memory);
    return keep_block(generator, slot, maze_realloc(memory, count, size), count * size);
}

static void free_blocks(MazeGenerator *generator)
{
    for (size_t i = 0; i < GENERATOR_MAX_BLOCKS; i++)
        maze_free(generator->blocks[i].memory);
    memset(generator->blocks, 0, sizeof generator->blocks);
}

static MazeStatus raise_fence(MazeGenerator *generator)
{
    if (generator->grid->representation->needs_marks) {
        generator->store.marks = generator_alloc(generator, generator->store.places / 8 + 8, 1);
        if (!generator->store.marks)
            return MAZE_NO_MEMORY;
    }
    const GridStore store = generator->store;
    const GridKind kind = generator->kind;
    for (uint32_t col = 0; col < store.cols; col++) {
        grid_visit(kind, &store, store_place(&store, col, 0) - store.stride);
        grid_visit(kind, &store, store_place(&store, col, store.rows));
    }
    for (uint32_t row = 0; row < store.rows; row++) {
        grid_visit(kind, &store, store_place(&store, 0, row) - 1);
        grid_visit(kind, &store, store_place(&store, store.cols, row));
    }
    return MAZE_OK;
}

static MazeStatus begin(MazeGenerator *generator)
{
    const MazeGrid *grid = generator->grid;
    generator->kind = grid->representation->kind;
    generator->store = grid->store;
    generator->cells = (uint64_t)grid->cols * grid->rows;
    for (unsigned direction = 0; direction < 4; direction++)
        generator->step[direction] = store_step(&grid->store, direction);

    generator->state = generator_alloc(generator, 1, generator->algorithm->state_size);
    if (!generator->state)
        return MAZE_NO_MEMORY;
    MazeStatus status = generator->algorithm->visits ? raise_fence(generator) : MAZE_OK;
    return status == MAZE_OK ? generator->algorithm->begin(generator) : status;
}

MazeStatus maze_generator_new(const MazeRecipe *recipe, MazeGenerator **generator, MazeError *error)
{
    *generator = NULL;
    MazeStatus status = maze_recipe_check(recipe, NULL, error);
    if (status != MAZE_OK)
        return status;
    MazeGenerator *made = maze_alloc(1, sizeof *made);
    if (!made)
        return maze_explain(error, MAZE_NO_MEMORY);
    made->recipe = *recipe;
    made->random.state = recipe->seed;
    made->threads = 1;
    maze_algorithm_find(recipe->algorithm, &made->algorithm, NULL);

    status = maze_grid_new(recipe->representation, recipe->cols, recipe->rows, &made->grid, error);
    if (status == MAZE_OK)
        status = maze_explain(error, begin(made));
    if (status == MAZE_OK)
        *generator = made;
    else
        maze_generator_free(made);
    return status;
}

MazeGrid *maze_generator_finish(MazeGenerator *generator)
{
    MazeGrid *grid = generator->grid;
    free_blocks(generator);
    maze_free(generator);
    return grid;
}

void maze_generator_free(MazeGenerator *generator)
{
    if (generator)
        maze_grid_free(maze_generator_finish(generator));
}

static MazeStatus advance(MazeGenerator *generator, uint64_t steps, unsigned threads)
{
    if (generator->progress.done || steps == 0)
        return MAZE_OK;
    generator->threads = threads;
    MazeStatus status = generator->algorithm->advance(generator, steps);
    if (generator->progress.done)
        free_blocks(generator);
    return status;
}

MazeStatus maze_generator_advance(MazeGenerator *generator, uint64_t steps)
{
    return advance(generator, steps, 1);
}

MazeStatus maze_generator_run(MazeGenerator *generator, const MazeJob *job)
{
    /* Counting the cores is a system call, which a small maze would notice. */
    unsigned threads = generator->cells < (1 << 16) ? 1 : maze_job_threads(job);
    MazeStatus status = MAZE_OK;
    while (status == MAZE_OK && !generator->progress.done) {
        status = maze_job_report(job, generator->progress.passages, generator->cells);
        if (status == MAZE_OK)
            status = advance(generator, STEPS_PER_REPORT, threads);
    }
    return status;
}

const MazeProgress *maze_generator_progress(const MazeGenerator *generator)
{
    return &generator->progress;
}

const MazeGrid *maze_generator_grid(const MazeGenerator *generator)
{
    return generator->grid;
}

void maze_generator_active(const MazeGenerator *generator, MazeCellVisitor *visit, void *user)
{
    if (!generator->progress.done && generator->algorithm->active)
        generator->algorithm->active(generator, visit, user);
}

MazeStatus maze_generate(const MazeRecipe *recipe, const MazeJob *job, MazeGrid **grid,
                         MazeError *error)
{
    *grid = NULL;
    MazeGenerator *generator;
    MazeStatus status = maze_generator_new(recipe, &generator, error);
    if (status != MAZE_OK)
        return status;
    status = maze_generator_run(generator, job);
    if (status == MAZE_OK)
        *grid = maze_generator_finish(generator);
    else
        maze_generator_free(generator);
    return maze_explain(error, status);
}
