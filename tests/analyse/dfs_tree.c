#include <criterion/criterion.h>
#include <glib.h>

#include "analyse/dfs_tree.h"
#include "support/mazes.h"
#include "support/oracle.h"

static MazeDfsTree check(const MazeGrid *grid, MazeCell start)
{
    MazeDfsTree answer;
    cr_assert_eq(maze_check_dfs_tree(grid, start, NULL, &answer), MAZE_OK);
    return answer;
}

/* One cell lies on the other's path to the start exactly when the way between them only climbs. */
static bool on_one_branch(const MazeGrid *grid, MazeCell start, MazeCell a, MazeCell b)
{
    g_autofree uint32_t *depths = oracle_distances(grid, start);
    g_autofree uint32_t *from_a = oracle_distances(grid, a);
    size_t at_a = a.row * grid->cols + a.col, at_b = b.row * grid->cols + b.col;
    return abs((int)depths[at_a] - (int)depths[at_b]) + 1 == (int)from_a[at_b];
}

Test(dfs_tree, accepts_every_dfs_maze_from_its_start)
{
    MazeRandom random = {11};
    for (unsigned i = 0; i < 200; i++) {
        MazeRecipe recipe = maze_recipe(1 + i % 41, 1 + i % 31, i);
        recipe.has_start = true;
        recipe.start.col = random_below(&random, recipe.cols);
        recipe.start.row = random_below(&random, recipe.rows);
        MazeGrid *grid;
        cr_assert_eq(maze_generate(&recipe, NULL, &grid, NULL), MAZE_OK);
        cr_assert(check(grid, recipe.start).is_dfs_tree);
        maze_grid_free(grid);
    }
}

Test(dfs_tree, rejects_most_phaser_mazes_with_a_wall_that_proves_it)
{
    const MazeCell start = {0, 0};
    unsigned rejected = 0;
    for (unsigned seed = 0; seed < 400; seed++) {
        MazeGrid *grid = test_generate("dfs-phaser", NULL, 40, 30, seed);
        MazeDfsTree answer = check(grid, start);
        cr_assert_neq(answer.is_dfs_tree, answer.has_wall);
        if (answer.has_wall) {
            rejected++;
            cr_assert_not(maze_grid_is_open(grid, answer.cell, answer.side));
            cr_assert_not(
                on_one_branch(grid, start, answer.cell, maze_neighbour(answer.cell, answer.side)));
        }
        maze_grid_free(grid);
    }
    cr_expect(rejected > 300 && rejected < 355, "%u of 400; about 82%% is expected", rejected);
}

Test(dfs_tree, accepts_14_of_all_the_patterns_of_3x3)
{
    MazeGrid *grid = test_generate("dfs", NULL, 3, 3, 0);
    unsigned accepted = 0;
    for (unsigned pattern = 0; pattern < 4096; pattern++) {
        test_set_pattern(grid, pattern);
        accepted += check(grid, (MazeCell){0, 0}).is_dfs_tree;
    }
    cr_expect_eq(accepted, 14);
    maze_grid_free(grid);
}
