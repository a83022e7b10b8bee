#include "widgets/depth_graph.h"

#include <math.h>

#include "widgets/patches.h"

struct _AppDepthGraph {
    GtkWidget parent;
    AppDepthLog log;
    uint64_t total, deepest;
    double done;          /* the share of the steps */
    GskRenderNode *shape; /* the whole curve, kept while only `done` changes */
    GdkRGBA colour;
};

G_DEFINE_FINAL_TYPE(AppDepthGraph, app_depth_graph, GTK_TYPE_WIDGET)

void app_depth_graph_show(AppDepthGraph *self, const AppPane *pane)
{
    const AppDepthLog *log = pane->has_outcome ? &pane->outcome.log : &pane->log;
    uint64_t total = MAX(app_pane_total_steps(pane), 1);
    double done = pane->snapshot ? (double)pane->snapshot->progress.steps / total : 0;
    int width = gtk_widget_get_width(GTK_WIDGET(self));

    bool reshaped = memcmp(log, &self->log, sizeof *log) != 0;
    if (reshaped || round(done * width) != round(self->done * width))
        gtk_widget_queue_draw(GTK_WIDGET(self));
    self->done = done;
    if (!reshaped && (total == self->total || !pane->has_outcome))
        return;
    g_clear_pointer(&self->shape, gsk_render_node_unref);
    self->log = *log;
    self->total = total;
    self->deepest = 1;
    for (size_t i = 0; i < log->count; i++)
        self->deepest = MAX(self->deepest, log->depths[i]);
}

static uint32_t premultiplied(GdkRGBA colour, double cover)
{
    double alpha = 255 * cover * colour.alpha;
    return (uint32_t)alpha << 24 | (uint32_t)(alpha * colour.red) << 16 |
           (uint32_t)(alpha * colour.green) << 8 | (uint32_t)(alpha * colour.blue);
}

/* A column of pixels for each x, which costs far less than filling a jagged path. */
static GskRenderNode *make_shape(const AppDepthGraph *self, int width, int height, int factor)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(image);
    const AppDepthLog *log = &self->log;
    uint32_t solid = premultiplied(self->colour, 1);
    for (int x = 0; pixels && log->count > 0 && x < width; x++) {
        double at = (x + 0.5) / width * self->total / log->stride;
        size_t before = at, after = MIN(before + 1, log->count - 1);
        if (before >= log->count)
            break;
        double depth =
            log->depths[before] * (1 - (at - before)) + log->depths[after] * (at - before);
        double top = factor + (height - factor) * depth / self->deepest;
        for (int y = 0; y < top && y < height; y++)
            pixels[(height - 1 - y) * width + x] =
                y + 1 < top ? solid : premultiplied(self->colour, top - y);
    }
    cairo_surface_mark_dirty(image);
    return app_image_node(image, factor);
}

static void snapshot_widget(GtkWidget *widget, GtkSnapshot *target)
{
    AppDepthGraph *self = APP_DEPTH_GRAPH(widget);
    int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
    if (width <= 0 || height <= 0)
        return;
    GdkRGBA colour;
    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &colour);
    if (!gdk_rgba_equal(&colour, &self->colour))
        g_clear_pointer(&self->shape, gsk_render_node_unref);
    self->colour = colour;
    int factor = gtk_widget_get_scale_factor(widget);
    if (!self->shape)
        self->shape = make_shape(self, factor * width, factor * height, factor);

    /* The shape is translucent, so drawing the past again makes it the stronger. */
    float now = round(self->done * width);
    gtk_snapshot_append_node(target, self->shape);
    /* GTK 4.8 leaks what is under an empty clip. */
    if (now > 0) {
        gtk_snapshot_push_clip(target, &GRAPHENE_RECT_INIT(0, 0, now, height));
        for (int i = 0; i < 3; i++)
            gtk_snapshot_append_node(target, self->shape);
        gtk_snapshot_pop(target);
    }
    colour.alpha = 1;
    if (self->done < 1)
        gtk_snapshot_append_color(target, &colour, &GRAPHENE_RECT_INIT(now, 0, 1, height));
}

static void size_allocate(GtkWidget *widget, int width, int height, G_GNUC_UNUSED int baseline)
{
    AppDepthGraph *self = APP_DEPTH_GRAPH(widget);
    graphene_rect_t bounds = {0};
    if (self->shape)
        gsk_render_node_get_bounds(self->shape, &bounds);
    if (bounds.size.width != width || bounds.size.height != height)
        g_clear_pointer(&self->shape, gsk_render_node_unref);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&APP_DEPTH_GRAPH(object)->shape, gsk_render_node_unref);
    G_OBJECT_CLASS(app_depth_graph_parent_class)->finalize(object);
}

static void app_depth_graph_class_init(AppDepthGraphClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->snapshot = snapshot_widget;
    widget_class->size_allocate = size_allocate;
    gtk_widget_class_set_css_name(widget_class, "depthgraph");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void app_depth_graph_init(G_GNUC_UNUSED AppDepthGraph *self)
{
}
