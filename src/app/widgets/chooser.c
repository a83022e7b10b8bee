#include "widgets/chooser.h"

#include "formats/format.h"
#include "widgets/page.h"

static const char by_name[] = "by-name";

GVariant *app_file_target(const char *path, const char *format)
{
    return g_variant_new("(^ays)", path, format);
}

const char *app_target_path(GVariant *target)
{
    const char *path;
    g_variant_get_child(target, 0, "^&ay", &path);
    return path;
}

static void responded(GtkFileChooser *chooser, int response, void *page)
{
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    /* GTK warns when asked for a choice that was not offered. */
    bool has_formats = g_object_get_data(G_OBJECT(chooser), "has-formats");
    const char *format = has_formats ? gtk_file_chooser_get_choice(chooser, "format") : NULL;
    if (file && g_file_peek_path(file))
        gtk_widget_activate_action_variant(
            page, g_object_get_data(G_OBJECT(chooser), "action"),
            app_file_target(g_file_peek_path(file),
                            format && !g_str_equal(format, by_name) ? format : ""));
    else if (file)
        app_page_fail(page, "That file is not on this computer. Choose one that is.");
    else
        app_page_stay(page);
    g_object_set_data(page, "chooser", NULL);
}

/* The page holds the chooser, which GTK does not. */
static GtkFileChooser *make(void *page, const char *title, GtkFileChooserAction kind,
                            const char *action)
{
    GtkFileChooserNative *chooser =
        gtk_file_chooser_native_new(title, GTK_WINDOW(gtk_widget_get_root(page)), kind, NULL, NULL);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    g_object_set_data_full(G_OBJECT(chooser), "action", g_strdup(action), g_free);
    g_object_set_data_full(page, "chooser", chooser, g_object_unref);
    g_signal_connect(chooser, "response", G_CALLBACK(responded), page);
    return GTK_FILE_CHOOSER(chooser);
}

void app_choose_to_open(void *page, const char *title, const char *action)
{
    gtk_native_dialog_show(
        GTK_NATIVE_DIALOG(make(page, title, GTK_FILE_CHOOSER_ACTION_OPEN, action)));
}

static void offer_formats(GtkFileChooser *chooser)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GStrvBuilder) labels = g_strv_builder_new();
    g_strv_builder_add(names, by_name);
    g_strv_builder_add(labels, "By the name’s ending");
    const MazeFormat *format;
    for (size_t i = 0; (format = maze_format_at(i)); i++) {
        if (format->write) {
            g_autofree char *label = g_strdup_printf("%s: %s", format->name, format->summary);
            g_strv_builder_add(names, format->name);
            g_strv_builder_add(labels, label);
        }
    }
    g_auto(GStrv) options = g_strv_builder_end(names);
    g_auto(GStrv) texts = g_strv_builder_end(labels);
    /* Beside a choice GTK shows its list of filters, even an empty one. */
    g_autoptr(GtkFileFilter) all = g_object_new(GTK_TYPE_FILE_FILTER, "name", "All Files", NULL);
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_chooser_add_filter(chooser, all);
    gtk_file_chooser_add_choice(chooser, "format", "Format", (const char **)options,
                                (const char **)texts);
    gtk_file_chooser_set_choice(chooser, "format", by_name);
    g_object_set_data(G_OBJECT(chooser), "has-formats", chooser);
}

void app_choose_to_save(void *page, const char *title, const char *name, bool maze_formats,
                        const char *action)
{
    GtkFileChooser *chooser = make(page, title, GTK_FILE_CHOOSER_ACTION_SAVE, action);
    gtk_file_chooser_set_current_name(chooser, name);
    if (maze_formats)
        offer_formats(chooser);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}
