suites += {'name': 'survey', 'sources': files('survey.c'), 'dependencies': measure}
suites += {
  'name': 'measure',
  'sources': files(
    'child.c',
    'figures.c',
    'made_up.c',
    'plot.c',
    'rounds.c',
    'saved.c',
    'statistics.c',
    'summary.c',
    'usage.c',
  ),
  'dependencies': plot,
}
