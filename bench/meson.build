style = configuration_data()
style.set_quoted('REPORT_CSS', import('fs').read('report.css').replace('\n', ' '))
configure_file(output: 'report_css.h', configuration: style)

mazescope_bench = executable(
  'mazescope-bench',
  'baseline.c',
  'csv.c',
  'html.c',
  'listings.c',
  'main.c',
  'report.c',
  'settings.c',
  'text.c',
  'values.c',
  dependencies: [options, plot],
  install: true,
)
install_man('mazescope-bench.1')

benchmark(
  'representations',
  mazescope_bench,
  args: ['--size=64,1024', '--phase=all', '--rounds=9'],
  timeout: 300,
)
benchmark(
  'algorithms',
  mazescope_bench,
  args: ['--algorithm=all', '--representation=packed', '--size=512', '--phase=generate'],
  timeout: 300,
)
