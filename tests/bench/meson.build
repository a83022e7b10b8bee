suites += {
  'name': 'bench',
  'sources': files('../measure/made_up.c', 'reports.c', 'timing.c'),
  'dependencies': [measure, shell],
  'depends': [mazescope, mazescope_bench],
}
