/* Lays its children out in however many columns make their mazes largest. */
#pragma once

#include <gtk/gtk.h>

#define APP_TYPE_PANE_GRID app_pane_grid_get_type()
G_DECLARE_FINAL_TYPE(AppPaneGrid, app_pane_grid, APP, PANE_GRID, GtkWidget)

/* The width of the mazes over their height. Add children with gtk_widget_set_parent(). */
void app_pane_grid_set_shape(AppPaneGrid *self, double shape);
