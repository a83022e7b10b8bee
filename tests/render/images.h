/* Images to draw into and to look at. */
#pragma once

#include <criterion/criterion.h>

#include "render/render.h"
#include "support/scenes.h"

cairo_surface_t *image_of_view(const MazeScene *scene, MazeStyle style, MazeView view,
                               const MazeOverview *overview, int width, int height);

uint32_t image_pixel(cairo_surface_t *image, int x, int y);
int image_count(cairo_surface_t *image, uint32_t colour);

/* The pixels in which some channel differs by more than `tolerance`. */
int image_differences(cairo_surface_t *a, cairo_surface_t *b, int tolerance);

/* A progress callback. */
bool refuse(void *user, double fraction);
