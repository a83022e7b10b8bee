/* A table of text. */
#pragma once

#include <adwaita.h>

#define APP_TYPE_TABLE app_table_get_type()
G_DECLARE_FINAL_TYPE(AppTable, app_table, APP, TABLE, AdwBin)

/* Lines of fields with tabs between them. The first line has the titles, which never change. */
void app_table_set_text(AppTable *self, const char *text);
