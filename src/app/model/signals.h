#pragma once

#include <glib-object.h>

/* A signal with no arguments. */
static inline unsigned app_signal_new(GType type, const char *name)
{
    return g_signal_new(name, type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

/* A signal that carries a sentence for the user, as plain text. */
static inline unsigned app_message_signal_new(GType type, const char *name)
{
    return g_signal_new(name, type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                        G_TYPE_STRING);
}
