suites += {'name': 'base', 'sources': files('job.c', 'kernels.c', 'memory.c')}
