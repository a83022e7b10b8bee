#include "model/task.h"

#include <stdatomic.h>

struct AppTask {
    const AppTaskKind *kind;
    AppTask **slot; /* NULL once abandoned */
    void *owner, *data;
    int64_t began;
    atomic_bool cancelled;
    _Atomic double fraction;
    MazeError error;
};

static unsigned running;

static bool note_progress(void *user, double fraction)
{
    AppTask *task = user;
    task->fraction = fraction;
    return !task->cancelled;
}

static void work(GTask *thread, G_GNUC_UNUSED void *source, void *data,
                 G_GNUC_UNUSED GCancellable *cancellable)
{
    AppTask *task = data;
    MazeJob job = {.progress = note_progress, .user = task};
    g_task_return_int(thread, task->kind->work(task->data, &job, &task->error));
}

static void finish(G_GNUC_UNUSED GObject *source, GAsyncResult *result, void *data)
{
    AppTask *task = data;
    MazeStatus status = g_task_propagate_int(G_TASK(result), NULL);
    if (task->slot) {
        *task->slot = NULL;
        task->kind->done(task->owner, task->data, status,
                         *task->error.message ? task->error.message : maze_status_text(status));
    }
    task->kind->free_data(task->data);
    g_free(task);
    running--;
}

void app_task_start(AppTask **slot, const AppTaskKind *kind, void *owner, void *data)
{
    app_task_abandon(slot);
    AppTask *task = *slot = g_new0(AppTask, 1);
    task->kind = kind;
    task->slot = slot;
    task->owner = owner;
    task->data = data;
    task->began = g_get_monotonic_time();
    running++;

    g_autoptr(GTask) thread = g_task_new(NULL, NULL, finish, task);
    g_task_set_task_data(thread, task, NULL);
    g_task_run_in_thread(thread, work);
}

void app_task_cancel(AppTask *task)
{
    if (task)
        task->cancelled = true;
}

void app_task_abandon(AppTask **slot)
{
    AppTask *task = g_steal_pointer(slot);
    if (task) {
        task->slot = NULL;
        task->cancelled = true;
    }
}

const AppTaskKind *app_task_kind(const AppTask *task)
{
    return task ? task->kind : NULL;
}

double app_task_fraction(const AppTask *task)
{
    return task->fraction;
}

double app_task_seconds(const AppTask *task)
{
    return (double)(g_get_monotonic_time() - task->began) / G_USEC_PER_SEC;
}

unsigned app_tasks_running(void)
{
    return running;
}

static bool note_part(void *user, double fraction)
{
    const AppJobPart *part = user;
    return part->whole->progress(part->whole->user, (part->index + fraction) / part->count);
}

const MazeJob *app_job_part(AppJobPart *part, const MazeJob *whole, size_t index, size_t count)
{
    *part = (AppJobPart){{whole->threads, note_part, part}, whole, index, count};
    return &part->job;
}
