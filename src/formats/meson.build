library_sources += files(
  'format.c',
)

# Reading
library_sources += files(
  'read.c',
  'readers/bitmap.c',
  'readers/block.c',
  'readers/cells.c',
  'readers/characters.c',
  'readers/colours.c',
  'readers/csv.c',
  'readers/fit.c',
  'readers/hex.c',
  'readers/json.c',
  'readers/json_cells.c',
  'readers/lattice.c',
  'readers/lines.c',
  'readers/lists.c',
  'readers/matrix.c',
  'readers/npy.c',
  'readers/pbm.c',
  'readers/picture.c',
  'readers/pixbuf.c',
  'readers/png.c',
  'readers/reader.c',
  'readers/regular.c',
  'readers/snap.c',
  'readers/styles.c',
  'readers/text.c',
  'readers/walls.c',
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
