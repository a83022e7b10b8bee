measure_sources = files(
  'child.c',
  'figures.c',
  'results.c',
  'statistics.c',
)

measure = declare_dependency(
  link_with: static_library('measure', measure_sources, dependencies: core),
  dependencies: core,
)

# Apart from `measure`, so that the command line does not pay for loading Pango.
pangocairo = dependency('pangocairo', include_type: 'system')
plot = declare_dependency(dependencies: [measure, pangocairo])
