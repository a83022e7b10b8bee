#include <criterion/criterion.h>
#include <glib.h>

#include "base/memory.h"
#include "formats/read.h"
#include "formats/write.h"
#include "starved/starve.h"
#include "support/scenes.h"

typedef struct {
    const MazeScene *scene;
    MazeWriteOptions options;
    char *bytes;
    size_t size;
} File;

static MazeStatus write_file(const void *input)
{
    const File *file = input;
    char *bytes;
    MazeStatus status =
        maze_write_memory(file->scene, &file->options, NULL, &bytes, &(size_t){0}, NULL);
    if (status == MAZE_OK)
        maze_free(bytes);
    return status;
}

static MazeStatus finish_reading(MazeStatus status, MazeReading *reading)
{
    if (status == MAZE_OK)
        maze_reading_clear(reading);
    return status;
}

static MazeStatus read_file(const void *input)
{
    const File *file = input;
    MazeReading reading;
    return finish_reading(maze_read_bytes(file->bytes, file->size, NULL, NULL, &reading, NULL),
                          &reading);
}

static MazeStatus read_path(const void *path)
{
    MazeReading reading;
    return finish_reading(maze_read_file(path, NULL, NULL, &reading, NULL), &reading);
}

static void starve_both_ways(File file, const MazeFormat *format)
{
    file.options.format = format->name;
    starve(format->name, write_file, &file);
    if (!format->read)
        return;
    maze_write_memory(file.scene, &file.options, NULL, &file.bytes, &file.size, NULL);
    starve(format->name, read_file, &file);
    maze_free(file.bytes);
}

Test(starved, writing_and_reading_every_format)
{
    MazeGrid *grid = test_generate("dfs", NULL, 70, 20, 1);
    TestScene solved;
    test_scene_begin(&solved, grid, TEST_SOLUTION);
    MazeScene bare = maze_scene(grid);
    for (size_t f = 0; maze_format_at(f); f++) {
        const MazeFormat *format = maze_format_at(f);
        if (format->write)
            starve_both_ways((File){.scene = &bare}, format);
        File picture = {.scene = &solved.scene, .options = {.format = format->name, .scale = 8}};
        if (maze_write_check(NULL, &picture.options, NULL, NULL) == MAZE_OK &&
            write_file(&picture) == MAZE_OK)
            starve_both_ways(picture, format);
    }
    test_scene_end(&solved);
    maze_grid_free(grid);
}

Test(starved, reading_every_sample)
{
    g_autoptr(GDir) folder = g_dir_open(SOURCE_ROOT "/data/samples", 0, NULL);
    cr_assert_not_null(folder);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(SOURCE_ROOT, "data", "samples", name, NULL);
        if (!g_str_has_suffix(name, ".md"))
            starve(name, read_path, path);
    }
}

static MazeStatus draw_views(const MazeScene *scene, cairo_surface_t *image)
{
    MazeOverview *overview;
    MazeStatus status = maze_overview_new(scene, NULL, &overview);
    if (status != MAZE_OK)
        return status;
    const double scales[] = {0.2, 1, 3, 20};
    for (size_t i = 0; status == MAZE_OK && i < 2 * G_N_ELEMENTS(scales); i++)
        status = maze_render_view(scene, (MazeStyle){.look = i % 2},
                                  (MazeView){0, 0, scales[i / 2]}, overview, image, NULL);
    maze_overview_free(overview);
    return status;
}

static MazeStatus draw(const void *input)
{
    const TestScene *full = input;
    MazeScene scene = maze_scene(full->scene.grid);
    scene.heat = &full->heat;
    scene.dead_ends = true;
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 64, 64);
    cairo_t *cr = cairo_create(image);
    char *text = NULL;

    MazeStatus status = maze_scene_set_solution(&scene, &full->path);
    if (status == MAZE_OK)
        status = maze_scene_set_faults(&scene, &full->faults);
    if (status == MAZE_OK)
        status = draw_views(&scene, image);
    if (status == MAZE_OK)
        status = maze_render_phase(scene.grid, NULL);
    if (status == MAZE_OK)
        status = maze_render_sheet(
            &(MazeSheet){.panels = &(MazePanel){.scene = &scene}, .panel_count = 1}, NULL, cr);
    if (status == MAZE_OK)
        status = maze_render_text(&scene, (MazeTextStyle){0}, maze_area_whole(scene.grid), &text);

    maze_free(text);
    cairo_destroy(cr);
    cairo_surface_destroy(image);
    maze_scene_clear(&scene);
    return status;
}

Test(starved, drawing)
{
    MazeGrid *grid = test_generate("dfs", NULL, 70, 20, 1);
    test_damage(grid, 30, 3, &(MazeRandom){1});
    TestScene full;
    test_scene_begin(&full, grid, TEST_SOLUTION | TEST_FAULTS | TEST_HEAT);
    starve("drawing", draw, &full);
    test_scene_end(&full);
    maze_grid_free(grid);
}
