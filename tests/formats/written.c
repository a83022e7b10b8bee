#include "written.h"

char *written(const MazeScene *scene, MazeWriteOptions options, size_t *size)
{
    char *bytes;
    size_t unwanted;
    MazeError error;
    MazeStatus status =
        maze_write_memory(scene, &options, NULL, &bytes, size ? size : &unwanted, &error);
    cr_assert_eq(status, MAZE_OK, "%s", error.message);
    return bytes;
}
