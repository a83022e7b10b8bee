suites += {'name': 'backtrackers', 'sources': files('backtrackers.c')}
