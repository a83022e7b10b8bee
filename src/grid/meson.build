library_sources += files('grid.c', 'mask.c', 'representation.c', 'rows.c')
