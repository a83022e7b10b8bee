suites += {'name': 'backtrackers', 'sources': files('backtrackers.c')}
suites += {
  'name': 'algorithms',
  'sources': files('algorithms.c', 'braid.c', 'order.c', 'watch.c'),
}
