/* The Benchmark page. */
#pragma once

#include "model/benchmark.h"
#include "widgets/page.h"

#define APP_TYPE_BENCHMARK_PAGE app_benchmark_page_get_type()
G_DECLARE_FINAL_TYPE(AppBenchmarkPage, app_benchmark_page, APP, BENCHMARK_PAGE, AppPage)

AppBenchmark *app_benchmark_page_model(AppBenchmarkPage *self);
