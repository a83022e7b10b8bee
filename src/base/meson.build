library_sources += files('error.c', 'job.c', 'kernels.c', 'memory.c')
