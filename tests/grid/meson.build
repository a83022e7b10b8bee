suites += {'name': 'grid', 'sources': files('grid.c')}
