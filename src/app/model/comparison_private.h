/* Shared by comparison.c, which keeps what is wanted, and schedule.c, which brings it about. */
#pragma once

#include "model/comparison.h"

typedef enum { MEASURE_WHEN_CHEAP, MEASURE_NOW, MEASURE_DECLINED } MeasureWish;

struct _AppComparison {
    GObject parent;
    AppLineup lineup;
    AppPane panes[APP_MAX_PANES];
    Results *results;
    double bytes;       /* that the line-up was expected to need */
    GPtrArray *retired; /* replays for the next seek to empty */

    uint64_t position, target;
    double speed, owed; /* the part of a position that has been played but not taken */
    bool playing, racing, held;
    unsigned overlays;
    MeasureWish wish;
    bool is_inspecting;
    MazeCell inspected;

    AppTask *task;
    bool stale;     /* the snapshots are not those of the position, the paces and the overlays */
    bool stopping;  /* the seek was cancelled by the user, so where it got to is the new target */
    bool broken;    /* a seek failed, and is not tried again until something changes */
    uint64_t going; /* the target of the seek that is running */
    int64_t snapshot_time;
};

/* Starts the task that is most needed, or interrupts one that is no longer, and emits "changed". */
void comparison_schedule(AppComparison *self);
bool comparison_is_seeking(const AppComparison *self);
/* Sets each pane's pace, and goes back to the start if any changed. */
void comparison_set_paces(AppComparison *self);
