# What the three programs share: their options, and how they write to a terminal.
options = declare_dependency(
  link_with: static_library(
    'mazescope-options',
    'arguments.c',
    'interrupt.c',
    'parse.c',
    'program.c',
    'progress.c',
    'recipe.c',
    'table.c',
    'terminal.c',
    'words.c',
    dependencies: measure,
  ),
  dependencies: measure,
)
