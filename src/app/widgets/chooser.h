/* The file chooser. GTK 4.10 replaces its interface, so it is used nowhere else.
 *
 * When a file is chosen, `action` is activated on `page` with the path and a format's name, which
 * may be empty, as "(ays)". Saving over a file has been confirmed by then. */
#pragma once

#include <gtk/gtk.h>

void app_choose_to_open(void *page, const char *title, const char *action);

/* `name` is a suggestion. With `maze_formats` the user may also pick a format by name. */
void app_choose_to_save(void *page, const char *title, const char *name, bool maze_formats,
                        const char *action);

/* The same target, for opening or saving without asking. */
GVariant *app_file_target(const char *path, const char *format);
/* It lasts as long as the target. */
const char *app_target_path(GVariant *target);
