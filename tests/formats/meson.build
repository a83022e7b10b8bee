
suites += {
  'name': 'writing',
  'sources': files('write_files.c', 'write_pictures.c', 'write_text.c', 'written.c'),
}
