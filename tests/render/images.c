#include "images.h"

cairo_surface_t *image_of_view(const MazeScene *scene, MazeStyle style, MazeView view,
                               const MazeOverview *overview, int width, int height)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cr_assert_eq(maze_render_view(scene, style, view, overview, image, NULL), MAZE_OK);
    return image;
}

uint32_t image_pixel(cairo_surface_t *image, int x, int y)
{
    uint32_t pixel;
    memcpy(&pixel,
           cairo_image_surface_get_data(image) + y * cairo_image_surface_get_stride(image) + 4 * x,
           sizeof pixel);
    return pixel;
}

int image_count(cairo_surface_t *image, uint32_t colour)
{
    int count = 0;
    for (int y = 0; y < cairo_image_surface_get_height(image); y++)
        for (int x = 0; x < cairo_image_surface_get_width(image); x++)
            count += image_pixel(image, x, y) == colour;
    return count;
}

int image_differences(cairo_surface_t *a, cairo_surface_t *b, int tolerance)
{
    const uint8_t *first = cairo_image_surface_get_data(a);
    const uint8_t *second = cairo_image_surface_get_data(b);
    int count = 0, size = cairo_image_surface_get_stride(a) * cairo_image_surface_get_height(a);
    for (int at = 0; at < size; at += 4) {
        bool differs = false;
        for (int i = at; i < at + 4; i++)
            differs |= abs(first[i] - second[i]) > tolerance;
        count += differs;
    }
    return count;
}

bool refuse(void *user, double fraction)
{
    (void)user, (void)fraction;
    return false;
}
