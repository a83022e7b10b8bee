#include "render/painter.h"

size_t maze_shape_corners(MazeShape shape, MazeRect box, double corners[MAZE_MOST_CORNERS][2])
{
    /* Each coordinate is a share of the box plus a number of notches. An arrow points north. */
    static const double arrow[][4] = {{0.5, 0, 0, 0}, {1, 0, 1, 0}, {0, 0, 1, 0}};
    static const double cross[][4] = {{0, 0, 0, 1}, {0, 1, 0, 0}, {0.5, 0, 0.5, -1}};
    bool is_cross = shape == MAZE_SHAPE_CROSS;
    size_t count = is_cross ? 12 : 3;
    double notch = (double)maze_cross_notch(box);
    for (size_t i = 0; i < count; i++) {
        const double *corner = is_cross ? cross[i % 3] : arrow[i];
        double x[2] = {corner[0], corner[1]}, y[2] = {corner[2], corner[3]};
        for (size_t turns = is_cross ? i / 3 : shape - MAZE_SHAPE_ARROW; turns > 0; turns--) {
            const double turned[] = {1 - y[0], -y[1]};
            memcpy(y, x, sizeof y);
            memcpy(x, turned, sizeof x);
        }
        corners[i][0] = (double)box.x0 + x[0] * (double)(box.x1 - box.x0) + x[1] * notch;
        corners[i][1] = (double)box.y0 + y[0] * (double)(box.y1 - box.y0) + y[1] * notch;
    }
    return count;
}
