library_sources += files(
  'format.c',
)
