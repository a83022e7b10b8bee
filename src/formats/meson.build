library_sources += files(
  'format.c',
)

# Writing
library_sources += files(
  'output.c',
  'picture.c',
  'write.c',
  'write_box.c',
  'write_graph.c',
  'write_hex.c',
  'write_matrix.c',
  'write_pbm.c',
  'write_pdf.c',
  'write_png.c',
  'write_sheet.c',
  'write_svg.c',
  'write_text.c',
  'write_tiles.c',
)
