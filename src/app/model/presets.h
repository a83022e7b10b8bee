/* Ready-made comparisons, and the changes that a user makes to a line-up. */
#pragma once

#include "model/comparison.h"

typedef struct {
    const char *name, *title;
    struct {
        const char *algorithm, *representation;
        uint32_t cols, rows;
        double pace;
    } panes[APP_MAX_PANES];
    double speed;
    unsigned overlays;
} AppPreset;

/* NULL past the last one. */
const AppPreset *app_preset_at(size_t index);
/* Keeps the seed. */
bool app_preset_apply(const char *name, AppComparison *comparison, MazeError *error);

/* Gives every pane this size, and so one pace. */
void app_lineup_resize(AppLineup *lineup, uint32_t cols, uint32_t rows);
void app_lineup_reseed(AppLineup *lineup, uint64_t seed);
void app_lineup_set_pane(AppLineup *lineup, size_t index, const MazeAlgorithm *algorithm,
                         const MazeRepresentation *representation);
/* Adds a pane like the last, but with an algorithm that is not on show, if there is room. */
void app_lineup_add(AppLineup *lineup);
/* Does nothing to the only pane. */
void app_lineup_remove(AppLineup *lineup, size_t index);

/* The speeds on offer, from 1 to INFINITY; 0 past the last one. */
double app_speed_at(size_t index);
/* The first that is no slower. */
size_t app_speed_index(double speed);
/* One at which a backtracker takes about half a minute, or 60 for a maze that takes less. */
double app_speed_for(const MazeRecipe *recipe);
