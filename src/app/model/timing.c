#include "model/timing.h"

#include "base/job.h"
#include "model/seek.h"

static bool can_share_rounds(const MazeRecipe *a, const MazeRecipe *b)
{
    return a->cols == b->cols && a->rows == b->rows && a->has_start == b->has_start;
}

/* Times recipe `first`, and the later ones that can share its rounds. */
static MazeStatus time_group(const MazeRecipe *recipes, size_t first, size_t count,
                             const MazeJob *job, Results *results, const Case **cases,
                             MazeError *error)
{
    const char *algorithms[APP_MAX_PANES + 1] = {0}, *representations[APP_MAX_PANES + 1] = {0};
    size_t members[APP_MAX_PANES], size = 0;
    for (size_t i = first; i < count; i++) {
        if (can_share_rounds(&recipes[first], &recipes[i])) {
            algorithms[size] = recipes[i].algorithm;
            representations[size] = recipes[i].representation;
            members[size++] = i;
        }
    }
    Plan plan = plan_quick(&recipes[first]);
    plan.algorithms = algorithms;
    plan.representations = representations;
    plan.in_pairs = true;

    MazeJobPart part;
    job = maze_job_part(&part, job, (double)first / count, (double)(first + size) / count);
    g_autoptr(Results) group = results_new();
    MazeStatus status = rounds_run(&plan, job, group, error);
    for (size_t i = 0; status == MAZE_OK && i < size; i++)
        cases[members[i]] = results_case(group, i);
    results_merge(results, group);
    return status;
}

MazeStatus app_time_recipes(const MazeRecipe *recipes, size_t count, const MazeJob *job,
                            Results *results, const Case **cases, MazeError *error)
{
    memset(cases, 0, count * sizeof(const Case *));
    MazeStatus status = MAZE_OK;
    for (size_t i = 0; status == MAZE_OK && i < count; i++)
        if (!cases[i])
            status = time_group(recipes, i, count, job, results, cases, error);
    return status;
}
