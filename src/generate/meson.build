library_sources += files(
  'algorithm.c',
  'choice.c',
  'dfs.c',
  'generator.c',
  'published.c',
)
