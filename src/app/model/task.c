#include "model/task.h"

#include <stdatomic.h>

struct AppTask {
    const AppTaskKind *kind;
    AppTask **slot;
    void *owner, *data;
    int64_t began;
    atomic_bool cancelled, abandoned;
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
    static GMutex turn;
    if (task->kind->takes_turns)
        g_mutex_lock(&turn);
    MazeStatus status =
        task->abandoned ? MAZE_CANCELLED : task->kind->work(task->data, &job, &task->error);
    if (task->kind->takes_turns)
        g_mutex_unlock(&turn);
    g_task_return_int(thread, status);
}

static void finish(G_GNUC_UNUSED GObject *source, GAsyncResult *result, void *data)
{
    AppTask *task = data;
    MazeStatus status = g_task_propagate_int(G_TASK(result), NULL);
    if (!task->abandoned) {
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
    if (task)
        task->cancelled = task->abandoned = true;
}

const AppTaskKind *app_task_kind(const AppTask *task)
{
    return task ? task->kind : NULL;
}

AppActivity app_task_activity(const AppTask *task)
{
    return task ? (AppActivity){task->kind->title, task->fraction} : (AppActivity){0};
}

double app_task_seconds(const AppTask *task)
{
    return (double)(g_get_monotonic_time() - task->began) / G_USEC_PER_SEC;
}

unsigned app_tasks_running(void)
{
    return running;
}

void app_tasks_wait(void)
{
    while (running > 0)
        g_main_context_iteration(NULL, TRUE);
}
