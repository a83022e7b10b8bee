/* Could a true depth-first search have made this maze? It could exactly when the maze is perfect
 * and, of any two cells that share a standing wall, one lies on the other's path to the start. */
#pragma once

#include "grid/grid.h"

typedef struct {
    bool is_dfs_tree;
    /* When a perfect maze is not one: a standing wall between two branches. A search would have
     * gone through it before backing out of the first. */
    bool has_wall;
    MazeCell cell;
    MazeDirection side;
} MazeDfsTree;

/* O(cells) time, a byte per cell. */
MazeStatus maze_check_dfs_tree(const MazeGrid *grid, MazeCell start, const MazeJob *job,
                               MazeDfsTree *answer);
