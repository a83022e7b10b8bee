/* The overlays menu and the zoom buttons, which work whichever page holds them. */
#pragma once

#include <adwaita.h>

#define APP_TYPE_VIEW_CONTROLS app_view_controls_get_type()
G_DECLARE_FINAL_TYPE(AppViewControls, app_view_controls, APP, VIEW_CONTROLS, AdwBin)
