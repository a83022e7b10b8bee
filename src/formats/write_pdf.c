/* One page of PDF, on which a pixel is a point unless the page would be too large for viewers. */
#include <cairo-pdf.h>

#include "formats/picture.h"

/* cairo counts in 256ths of a point, up to 2^23. */
enum { LARGEST_PAGE = 14400, MOST_HALVINGS = 6, MOST_PIXELS = (1 << 23) - 1 };

MazeStatus maze_write_pdf(MazeWriter *writer)
{
    MazePicture picture = maze_picture(writer, false);
    double shrink = 1, side = (double)max_u64(picture.width, picture.height);
    for (int i = 0; i < MOST_HALVINGS && side * shrink > LARGEST_PAGE; i++)
        shrink /= 2;
    MazeStatus status =
        maze_picture_check(writer, &picture, "PDF", (uint64_t)MOST_PIXELS << MOST_HALVINGS);
    if (status != MAZE_OK)
        return status;

    cairo_surface_t *page = cairo_pdf_surface_create_for_stream(
        maze_output_from_cairo, writer->output, (double)picture.width * shrink,
        (double)picture.height * shrink);
    cairo_pdf_surface_set_metadata(page, CAIRO_PDF_METADATA_CREATOR, "mazescope");
    if (*writer->recipe)
        cairo_pdf_surface_set_metadata(page, CAIRO_PDF_METADATA_SUBJECT, writer->recipe);
    cairo_t *cr = cairo_create(page);
    maze_cairo_colour(cr, picture.style.backdrop);
    cairo_paint(cr);
    cairo_scale(cr, shrink, shrink);
    status = maze_paint_with_cairo(cr, writer->scene, picture.style, &picture.geometry,
                                   writer->output->job);
    cairo_destroy(cr);
    return maze_finish_page(page, writer->output, status);
}
