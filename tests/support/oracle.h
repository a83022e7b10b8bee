/* Plain breadth-first search, one wall at a time: slow, obvious, and sharing nothing with the
 * library's analysis. */
#pragma once

#include "grid/grid.h"

/* Whether a passage, as opposed to an entrance, leaves the cell on that side. */
bool oracle_passage(const MazeGrid *grid, MazeCell cell, unsigned side);

/* [row * cols + col]: the cells on a shortest path from `from`, or 0. Free it with free(). */
uint32_t *oracle_distances(const MazeGrid *grid, MazeCell from);

/* Everything but entrances and flaws. */
MazeVerdict oracle_verdict(const MazeGrid *grid);

/* Whether one passage joins the two cells, and whether one joins each cell of a path to the next.
 */
bool oracle_joined(const MazeGrid *grid, MazeCell a, MazeCell b);
bool oracle_is_walk(const MazeGrid *grid, const MazePath *path);
