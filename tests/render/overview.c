#include <math.h>

#include "images.h"
#include "render/palette.h"

Test(overview, a_path_stays_unbroken_at_every_reduction)
{
    MazeGrid *grid = test_generate("dfs", "tiles", 4201, 37, 1);
    TestScene test;
    test_scene_begin(&test, grid, TEST_SOLUTION);
    MazeOverview *overview;
    cr_assert_eq(maze_overview_new(&test.scene, NULL, &overview), MAZE_OK);
    uint32_t ink = maze_palette((MazeStyle){0})->inks[MAZE_INK_SOLUTION];
    for (int i = 0; i < 20; i++) {
        double scale = 1.9 * pow(0.62, i);
        int width = (int)max_u64(1, (uint64_t)(4201 * scale));
        cairo_surface_t *image = image_of_view(&test.scene, (MazeStyle){0}, (MazeView){0, 0, scale},
                                               overview, width, 71);
        for (int x = 0; x < width; x++) {
            bool crossed = false;
            for (int y = 0; y < 71; y++)
                crossed |= image_pixel(image, x, y) == ink;
            if (!crossed)
                cr_assert_fail("a gap at %d, at a scale of %g", x, scale);
        }
        cairo_surface_destroy(image);
    }
    maze_overview_free(overview);
    test_scene_end(&test);
    maze_grid_free(grid);
}

Test(overview, carved_parts_differ_from_uncarved_ones_up_to_the_edges)
{
    MazeGrid *grid = test_noise(NULL, 301, 203, 0, &(MazeRandom){1});
    for (MazeCell cell = {0, 0}; cell.row < grid->rows; cell.row++)
        for (cell.col = 150; cell.col < 300; cell.col++)
            maze_grid_set_open(grid, cell, MAZE_EAST, true);
    MazeScene scene = maze_scene(grid);
    MazeOverview *overview;
    cr_assert_eq(maze_overview_new(&scene, NULL, &overview), MAZE_OK);
    const double scales[] = {1.5, 0.5, 0.3, 0.05};
    for (size_t i = 0; i < 8; i++) {
        double scale = scales[i % 4];
        int width = (int)(301 * scale), height = (int)(203 * scale);
        cairo_surface_t *image =
            image_of_view(&scene, (MazeStyle){.look = MAZE_LOOK_BLOCKS}, (MazeView){0, 0, scale},
                          i < 4 ? overview : NULL, width, height);
        cr_assert_eq(image_pixel(image, width / 3, height - 1), 0xffcccccc);
        cr_assert_eq(image_pixel(image, 2 * width / 3, height - 1), 0xff666666);
        cr_assert_lt(image_pixel(image, width - 1, height - 1), 0xffa00000);
        cairo_surface_destroy(image);
    }
    maze_overview_free(overview);
    maze_grid_free(grid);
}

Test(overview, threads_change_nothing_and_building_can_be_cancelled)
{
    MazeGrid *grid = test_generate("dfs", NULL, 1500, 1500, 1);
    MazeScene scene = maze_scene(grid);
    MazeOverview *overview;
    cairo_surface_t *images[2];
    for (unsigned i = 0; i < 2; i++) {
        cr_assert_eq(maze_overview_new(&scene, &(MazeJob){.threads = 1 + 2 * i}, &overview),
                     MAZE_OK);
        images[i] =
            image_of_view(&scene, (MazeStyle){0}, (MazeView){0, 0, 0.25}, overview, 375, 375);
        maze_overview_free(overview);
    }
    cr_assert_eq(image_differences(images[0], images[1], 0), 0);
    cr_assert_eq(maze_overview_new(&scene, &(MazeJob){1, refuse, NULL}, &overview), MAZE_CANCELLED);
    cr_assert_null(overview);
    cairo_surface_destroy(images[0]);
    cairo_surface_destroy(images[1]);
    maze_grid_free(grid);
}
