#include "support/mazes.h"

#include <criterion/criterion.h>

MazeGrid *test_generate(const char *algorithm, const char *representation, uint32_t cols,
                        uint32_t rows, uint64_t seed)
{
    MazeRecipe recipe = maze_recipe(cols, rows, seed);
    recipe.algorithm = algorithm;
    recipe.representation = representation;
    MazeGrid *grid;
    MazeError error;
    cr_assert_eq(maze_generate(&recipe, NULL, &grid, &error), MAZE_OK, "%s", error.message);
    return grid;
}

static MazeGrid *new_grid(const char *representation, uint32_t cols, uint32_t rows)
{
    MazeGrid *grid;
    cr_assert_eq(maze_grid_new(representation, cols, rows, &grid, NULL), MAZE_OK);
    return grid;
}

/* Inner walls are numbered twice per cell, east then south; false for a number on the border. */
static bool inner_wall(const MazeGrid *grid, uint64_t number, MazeCell *cell, MazeDirection *side)
{
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a grid has at least one column
    *cell = (MazeCell){number / 2 % grid->cols, number / 2 / grid->cols};
    *side = number % 2 ? MAZE_SOUTH : MAZE_EAST;
    return maze_grid_contains(grid, maze_neighbour(*cell, *side));
}

MazeGrid *test_noise(const char *representation, uint32_t cols, uint32_t rows, unsigned percent,
                     MazeRandom *random)
{
    MazeGrid *grid = new_grid(representation, cols, rows);
    MazeCell cell;
    MazeDirection side;
    for (uint64_t wall = 0; wall < 2 * (uint64_t)cols * rows; wall++)
        if (inner_wall(grid, wall, &cell, &side))
            maze_grid_set_open(grid, cell, side, random_below(random, 100) < percent);
    return grid;
}

static void turn_one_wall(MazeGrid *grid, bool open, MazeRandom *random)
{
    uint64_t walls = 2 * (uint64_t)grid->cols * grid->rows, first = random_below(random, walls);
    MazeCell cell;
    MazeDirection side;
    for (uint64_t i = 0; i < walls; i++)
        if (inner_wall(grid, (first + i) % walls, &cell, &side) &&
            maze_grid_is_open(grid, cell, side) != open) {
            maze_grid_set_open(grid, cell, side, open);
            return;
        }
}

void test_damage(MazeGrid *grid, unsigned opened, unsigned closed, MazeRandom *random)
{
    for (unsigned i = 0; i < opened + closed; i++)
        turn_one_wall(grid, i < opened, random);
}

/* The offset in tile text of a cell's side. */
static size_t tile_offset(const MazeGrid *grid, MazeCell cell, unsigned side)
{
    MazeCell tile = maze_neighbour((MazeCell){2 * cell.col + 1, 2 * cell.row + 1}, side);
    return (size_t)tile.row * (2 * grid->cols + 2) + tile.col;
}

MazeGrid *test_from_text(const char *text)
{
    size_t width = strcspn(text, "\n");
    MazeGrid *grid = new_grid(NULL, width / 2, strlen(text) / (width + 1) / 2);
    for (MazeCell cell = {0, 0}; cell.row < grid->rows; cell.row++)
        for (cell.col = 0; cell.col < grid->cols; cell.col++)
            for (unsigned side = 0; side < 4; side++)
                maze_grid_set_open(grid, cell, side, text[tile_offset(grid, cell, side)] != '#');
    return grid;
}

char *test_to_text(const MazeGrid *grid)
{
    size_t line = 2 * (size_t)grid->cols + 2, length = line * (2 * grid->rows + 1);
    char *text = calloc(length + 1, 1);
    for (size_t i = 0; text && i < length; i++) {
        bool is_room = i / line % 2 && i % line % 2;
        text[i] = i % line == line - 1 ? '\n' : is_room ? ' ' : '#';
    }
    for (MazeCell cell = {0, 0}; text && cell.row < grid->rows; cell.row++)
        for (cell.col = 0; cell.col < grid->cols; cell.col++)
            for (unsigned side = 0; side < 4; side++)
                if (maze_grid_is_open(grid, cell, side))
                    text[tile_offset(grid, cell, side)] = ' ';
    return text;
}

bool test_same_maze(const MazeGrid *a, const MazeGrid *b)
{
    if (a->cols != b->cols || a->rows != b->rows)
        return false;
    for (MazeCell cell = {0, 0}; cell.row < a->rows; cell.row++)
        for (cell.col = 0; cell.col < a->cols; cell.col++)
            for (unsigned side = 0; side < 4; side++)
                if (maze_grid_is_open(a, cell, side) != maze_grid_is_open(b, cell, side) ||
                    maze_grid_has(a, cell) != maze_grid_has(b, cell))
                    return false;
    return true;
}

void test_set_pattern(MazeGrid *grid, uint64_t pattern)
{
    MazeCell cell;
    MazeDirection side;
    for (uint64_t wall = 0; wall < 2 * (uint64_t)grid->cols * grid->rows; wall++)
        if (inner_wall(grid, wall, &cell, &side)) {
            maze_grid_set_open(grid, cell, side, pattern & 1);
            pattern >>= 1;
        }
}

MazeCell test_random_cell(const MazeGrid *grid, MazeRandom *random)
{
    uint32_t col = random_below(random, grid->cols);
    return (MazeCell){col, random_below(random, grid->rows)};
}
