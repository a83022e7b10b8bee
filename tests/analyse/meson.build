suites += {
  'name': 'analyse',
  'sources': files('dfs_tree.c', 'faults.c', 'solve.c', 'stats.c', 'verify.c'),
}
