#include "model/presets.h"

#include <math.h>

#include "base/error.h"

static const AppPreset presets[] = {
    {"representations",
     "_Both Representations",
     {{"dfs", "cells", 25, 25, 1}, {"dfs", "tiles", 25, 25, 1}},
     60,
     APP_OVERLAY_FAULTS},
    {"published",
     "As _Published",
     {{"dfs-p5", "cells", 25, 25, 1}, {"dfs-phaser", "tiles", 40, 30, 25.0 / 60}},
     60,
     APP_OVERLAY_FAULTS},
    {"textures",
     "All _Textures",
     {{"dfs", "packed", 40, 24, 1},
      {"prim-simplified", "packed", 40, 24, 1},
      {"kruskal", "packed", 40, 24, 1},
      {"wilson", "packed", 40, 24, 1},
      {"division", "packed", 40, 24, 1},
      {"binary-tree", "packed", 40, 24, 1}},
     250,
     APP_OVERLAY_FAULTS | APP_OVERLAY_HEAT | APP_OVERLAY_ACTIVE},
    {"large",
     "A _Large Grid",
     {{"dfs", "cells", 1024, 1024, 1}, {"dfs", "tiles", 1024, 1024, 1}},
     100000,
     APP_OVERLAY_FAULTS},
};

const AppPreset *app_preset_at(size_t index)
{
    return index < G_N_ELEMENTS(presets) ? &presets[index] : NULL;
}

static const char *preset_name_at(size_t index)
{
    return app_preset_at(index) ? presets[index].name : NULL;
}

bool app_preset_apply(const char *name, AppComparison *comparison, MazeError *error)
{
    size_t index;
    if (maze_find_name("preset", name, preset_name_at, &index, error) != MAZE_OK)
        return false;
    const AppPreset *preset = &presets[index];
    uint64_t seed = app_comparison_lineup(comparison)->recipes[0].seed;
    AppLineup lineup = {0};
    for (size_t i = 0; i < APP_MAX_PANES && preset->panes[i].algorithm; i++) {
        lineup.recipes[i] = maze_recipe(preset->panes[i].cols, preset->panes[i].rows, seed);
        lineup.recipes[i].algorithm = preset->panes[i].algorithm;
        lineup.recipes[i].representation = preset->panes[i].representation;
        lineup.paces[lineup.count++] = preset->panes[i].pace;
    }
    if (!app_comparison_set_lineup(comparison, &lineup, error))
        return false;
    app_comparison_set_racing(comparison, false);
    app_comparison_set_speed(comparison, preset->speed);
    app_comparison_set_overlays(comparison, preset->overlays);
    return true;
}

void app_lineup_resize(AppLineup *lineup, uint32_t cols, uint32_t rows)
{
    for (size_t i = 0; i < lineup->count; i++) {
        MazeRecipe *recipe = &lineup->recipes[i];
        recipe->cols = cols;
        recipe->rows = rows;
        recipe->has_start &= recipe->start.col < cols && recipe->start.row < rows;
        lineup->paces[i] = 1;
    }
}

void app_lineup_reseed(AppLineup *lineup, uint64_t seed)
{
    for (size_t i = 0; i < lineup->count; i++)
        lineup->recipes[i].seed = seed;
}

void app_lineup_set_pane(AppLineup *lineup, size_t index, const MazeAlgorithm *algorithm,
                         const MazeRepresentation *representation)
{
    MazeRecipe *recipe = &lineup->recipes[index];
    recipe->algorithm = algorithm->name;
    recipe->representation = representation->name;
    recipe->has_start &= algorithm->takes_start;
}

static bool is_on_show(const AppLineup *lineup, const MazeAlgorithm *algorithm)
{
    for (size_t i = 0; i < lineup->count; i++)
        if (g_str_equal(lineup->recipes[i].algorithm, algorithm->name))
            return true;
    return false;
}

void app_lineup_add(AppLineup *lineup)
{
    if (lineup->count == APP_MAX_PANES)
        return;
    MazeRecipe recipe = lineup->recipes[lineup->count - 1];
    const MazeAlgorithm *algorithm;
    for (size_t i = 0; (algorithm = maze_algorithm_at(i)); i++) {
        if (!algorithm->as_published && !is_on_show(lineup, algorithm)) {
            recipe.algorithm = algorithm->name;
            recipe.has_start &= algorithm->takes_start;
            break;
        }
    }
    lineup->recipes[lineup->count] = recipe;
    lineup->paces[lineup->count++] = 1;
}

void app_lineup_remove(AppLineup *lineup, size_t index)
{
    if (lineup->count == 1)
        return;
    for (lineup->count--; index < lineup->count; index++) {
        lineup->recipes[index] = lineup->recipes[index + 1];
        lineup->paces[index] = lineup->paces[index + 1];
    }
}

double app_speed_at(size_t index)
{
    static const double speeds[] = {1,   2,   5,   10,  25,  60,  120, 250, 500, 1e3,
                                    3e3, 1e4, 3e4, 1e5, 3e5, 1e6, 3e6, 1e7, 3e7, INFINITY};
    return index < G_N_ELEMENTS(speeds) ? speeds[index] : 0;
}

size_t app_speed_index(double speed)
{
    size_t index = 0;
    while (app_speed_at(index) < speed)
        index++;
    return index;
}

double app_speed_for(const MazeRecipe *recipe)
{
    double steps = 2.0 * recipe->cols * recipe->rows;
    return app_speed_at(app_speed_index(MAX(60, steps / 45)));
}
