/* The bar that plays a comparison: buttons, timeline, speed, and lockstep or race. */
#pragma once

#include <adwaita.h>

#include "model/comparison.h"

#define APP_TYPE_TRANSPORT app_transport_get_type()
G_DECLARE_FINAL_TYPE(AppTransport, app_transport, APP, TRANSPORT, AdwBin)

/* Before it is first shown. It also lets the comparison's time pass, while it is on screen. */
void app_transport_set_comparison(AppTransport *self, AppComparison *comparison);
