/* Slow work on another thread, with progress and cancelling. */
#pragma once

#include <gio/gio.h>

#include "mazescope.h"

typedef struct AppTask AppTask;

typedef struct {
    const char *title; /* for the progress bar: "Reading" */
    /* Runs on another thread, where it may touch `data` and nothing else. */
    MazeStatus (*work)(void *data, const MazeJob *job, MazeError *error);
    /* Runs on the main thread, unless the task was abandoned. `cause` explains a failure. */
    void (*done)(void *owner, void *data, MazeStatus status, const char *cause);
    GDestroyNotify free_data;
    /* It never runs beside another such task, even an abandoned one that is winding down. */
    bool takes_turns;
} AppTaskKind;

/* Takes `data`, and abandons any task in `slot`. The slot holds the new task until just before
 * `done` is called, so its owner must abandon it before going away. */
void app_task_start(AppTask **slot, const AppTaskKind *kind, void *owner, void *data);

/* Asks the work to stop; `done` follows. Accepts NULL. */
void app_task_cancel(AppTask *task);

/* Asks the work to stop, and empties the slot; `done` never follows. Accepts an empty slot. */
void app_task_abandon(AppTask **slot);

/* NULL for NULL. */
const AppTaskKind *app_task_kind(const AppTask *task);
double app_task_seconds(const AppTask *task);

/* How many have not ended yet, abandoned ones included. */
unsigned app_tasks_running(void);
/* Runs the main loop until there are none. */
void app_tasks_wait(void);

/* What a progress bar shows. */
typedef struct {
    const char *title; /* NULL when nothing is going on */
    double fraction;
} AppActivity;

/* Accepts NULL. */
AppActivity app_task_activity(const AppTask *task);
