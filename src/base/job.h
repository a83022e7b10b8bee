/* Threads, progress and cancelling. Every function accepts a NULL job. */
#pragma once

#include <stddef.h>

#include "mazescope.h"

/* How many threads the job may use: at least 1. */
unsigned maze_job_threads(const MazeJob *job);

/* Reports progress, and returns MAZE_CANCELLED when the caller asks to stop. */
MazeStatus maze_job_report(const MazeJob *job, uint64_t done, uint64_t total);

/* One stage of a longer job. */
typedef struct {
    MazeJob job;
    const MazeJob *whole;
    double from, to;
} MazeJobPart;

/* Returns a job, which lives in `part`, whose progress fills the span from `from` to `to` of the
 * whole job's. */
const MazeJob *maze_job_part(MazeJobPart *part, const MazeJob *whole, double from, double to);

/* `worker` is below the number of threads, and no two tasks with the same one run at once. */
typedef MazeStatus MazeTask(void *context, size_t task, unsigned worker);

/* Runs tasks 0 to count - 1, handed out in order to the job's threads; the calling thread is
 * worker 0. Progress is reported and cancelling noticed between tasks, so keep each short. The
 * first failure stops the rest and is returned. */
MazeStatus maze_job_run(const MazeJob *job, size_t count, MazeTask *task, void *context);
