/* The keys. One table binds them and fills the window that lists them. */
#pragma once

#include <gtk/gtk.h>

/* They apply after the widget with the focus has had its turn, so an entry keeps its letters. */
void app_shortcuts_bind(GtkWidget *window);
void app_shortcuts_show(GtkWindow *parent);
