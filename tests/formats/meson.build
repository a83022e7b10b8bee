
suites += {
  'name': 'writing',
  'sources': files('round_trip.c', 'write_files.c', 'write_pictures.c', 'write_text.c', 'written.c'),
}
