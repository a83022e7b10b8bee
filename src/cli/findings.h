/* A maze's verdict and where its faults are, for people and as JSON. */
#pragma once

#include "analyse/dfs_tree.h"
#include "analyse/faults.h"
#include "cli/input.h"
#include "render/scene.h"

/* Enough loops and regions for a report, and for a picture. */
enum { FAULTS_LISTED = 3, FAULTS_DRAWN = 1000 };

/* Begin with zeros. */
typedef struct {
    MazeVerdict verdict;
    bool located; /* whether `faults` is filled in */
    MazeFaults faults;
    MazeFlaws flaws;

    bool asked_dfs_tree;
    MazeCell start;
    MazeDfsTree dfs_tree;
} Findings;

/* Verifies the maze and, if it is not perfect, locates up to `limit` faults of each kind. Should
 * memory not suffice for that, the verdict stands without them. */
MazeStatus findings_examine(Findings *findings, const MazeGrid *grid, size_t limit,
                            const MazeJob *job);
/* `start` is the text of --start, or NULL for the first cell. */
bool findings_add_dfs_tree(Call *call, Findings *findings, const Input *input, const char *start,
                           const MazeJob *job);
void findings_clear(Findings *findings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Findings, findings_clear)

/* Whether the maze is all that it was asked to be. */
static inline bool findings_pass(const Findings *findings)
{
    return findings->asked_dfs_tree ? findings->dfs_tree.is_dfs_tree : findings->verdict.perfect;
}

/* "NAME: not perfect: 1 loop", without a newline. */
void findings_print_headline(const Findings *findings, const Input *input, FILE *stream);

/* Adds the counts and the faults to a table of two columns. */
void findings_describe(const Findings *findings, const Input *input, Table *table);

/* Puts the faults on a scene, which borrows them. A wall that a depth-first search would have gone
 * through is marked as a flaw is. */
MazeStatus findings_mark(const Findings *findings, MazeScene *scene);

/* Draws the surroundings of the first fault, if there is one. */
void findings_print_excerpt(const Findings *findings, const Input *input, FILE *stream);

void findings_put_json(const Findings *findings, const Input *input, Json *json);
