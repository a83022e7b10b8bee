/* The depth of a stack or frontier against the steps taken, with the part to come left faint. */
#pragma once

#include <gtk/gtk.h>

#include "model/comparison.h"

#define APP_TYPE_DEPTH_GRAPH app_depth_graph_get_type()
G_DECLARE_FINAL_TYPE(AppDepthGraph, app_depth_graph, APP, DEPTH_GRAPH, GtkWidget)

void app_depth_graph_show(AppDepthGraph *self, const AppPane *pane);
