suites += {
  'name': 'render',
  'sources': files('images.c', 'marks.c', 'overview.c', 'sheet.c', 'terminal.c', 'view.c'),
}
