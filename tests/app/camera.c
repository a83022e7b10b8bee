#include "model/camera.h"

#include "fixtures.h"

static AppCamera *camera;
static MazeGrid *grid;
static AppViewport viewport;

static void look_at(uint32_t cols, uint32_t rows, MazeLook look)
{
    maze_grid_free(grid);
    cr_assert_eq(maze_grid_new(NULL, cols, rows, &grid, NULL), MAZE_OK);
    viewport = (AppViewport){grid, look, 600, 400, 1};
    g_clear_object(&camera);
    camera = app_camera_new();
}

TestSuite(camera, .timeout = TEST_TIMEOUT);

static MazeCell cell_under(double x, double y)
{
    MazeCell cell;
    cr_assert(
        maze_view_pick(grid, viewport.look, app_camera_view(camera, &viewport), x, y, &cell, NULL));
    return cell;
}

static bool is_in_view(MazeCell cell)
{
    double x, y;
    app_viewport_locate(&viewport, app_camera_view(camera, &viewport), cell, &x, &y);
    return x > 0 && x < viewport.width && y > 0 && y < viewport.height;
}

Test(camera, zooming_keeps_the_cell_under_the_mouse)
{
    for (MazeLook look = MAZE_LOOK_LINES; look <= MAZE_LOOK_BLOCKS; look++) {
        look_at(60, 40, look);
        double x, y;
        app_viewport_locate(&viewport, app_camera_view(camera, &viewport), (MazeCell){40, 15}, &x,
                            &y);
        for (int i = 0; i < 30; i++) {
            app_camera_zoom(camera, &viewport, 1.25, x, y);
            cr_expect(maze_same_cell(cell_under(x, y), (MazeCell){40, 15}));
        }
        cr_expect_eq(app_camera_view(camera, &viewport).scale, 160);
    }
}

Test(camera, panning_follows_the_mouse_and_stops_at_the_edge)
{
    look_at(500, 500, MAZE_LOOK_BLOCKS);
    MazeView fit = app_camera_view(camera, &viewport);
    app_camera_pan(camera, &viewport, 50, 50);
    cr_expect_eq(app_camera_view(camera, &viewport).x, fit.x);

    app_camera_zoom(camera, &viewport, 40, 300, 200);
    MazeView before = app_camera_view(camera, &viewport);
    app_camera_pan(camera, &viewport, 37, -11);
    cr_expect_eq(app_camera_view(camera, &viewport).x, before.x + 37);
    cr_expect_eq(app_camera_view(camera, &viewport).y, before.y - 11);
    app_camera_pan(camera, &viewport, -1e9, -1e9);
    cr_expect(maze_same_cell(cell_under(590, 390), (MazeCell){499, 499}));

    app_camera_zoom(camera, &viewport, 1e-9, 0, 0);
    cr_expect_eq(app_camera_view(camera, &viewport).scale, fit.scale);
}

Test(camera, reaches_any_cell_of_an_awkward_maze)
{
    look_at(10000000, 1, MAZE_LOOK_LINES);
    app_camera_frame(camera, &viewport, (MazeArea){9000001, 0, 1, 1});
    cr_expect_eq(cell_under(300, 200).col, 9000001);
    cr_expect_not(is_in_view((MazeCell){12, 0}));
    app_camera_reveal(camera, &viewport, (MazeCell){12, 0});
    cr_expect(is_in_view((MazeCell){12, 0}));
}
