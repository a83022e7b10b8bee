#include "grid/representation.h"

#include "base/error.h"

#define ENTRY(r, unused)                                            \
    {#r,       r##_summary, GRID_##r,  r##_needs_marks, r##_stride, \
     r##_size, r##_read,    r##_write, r##_check,       r##_inspect},

static const MazeRepresentation representations[] = {MAZE_REPRESENTATIONS(ENTRY, )};

const MazeRepresentation *maze_representation_at(size_t index)
{
    size_t count = sizeof representations / sizeof *representations;
    return index < count ? &representations[index] : NULL;
}

static const char *name_at(size_t index)
{
    const MazeRepresentation *representation = maze_representation_at(index);
    return representation ? representation->name : NULL;
}

MazeStatus maze_representation_find(const char *name, const MazeRepresentation **representation,
                                    MazeError *error)
{
    size_t index;
    MazeStatus status = maze_find_name("representation", name ? name : MAZE_DEFAULT_REPRESENTATION,
                                       name_at, &index, error);
    *representation = maze_representation_at(index);
    return status;
}
