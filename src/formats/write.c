/* Choosing a writer, and making sure that its format can tell the truth about the maze. */
#include <glib.h>
#include <inttypes.h>

#include "base/error.h"
#include "base/memory.h"
#include "formats/read.h"
#include "formats/writer.h"

static bool is_bitmap(const MazeFormat *format)
{
    return format->write == maze_write_pbm || format->write == maze_write_png;
}

static bool is_vector(const MazeFormat *format)
{
    return format->write == maze_write_svg || format->write == maze_write_pdf;
}

static bool is_styled(const MazeWriteOptions *options)
{
    return options->has_look || options->dark || options->scale;
}

/* Text under such a name would only puzzle whatever opens it. */
static bool names_other_picture(const char *path)
{
    static const char *const extensions[] = {".jpg",  ".jpeg", ".gif", ".bmp",
                                             ".webp", ".tif",  ".tiff"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < G_N_ELEMENTS(extensions); i++)
        if (g_ascii_strcasecmp(dot, extensions[i]) == 0)
            return true;
    return false;
}

static MazeStatus choose_format(const char *path, const MazeWriteOptions *options,
                                const MazeFormat **format, MazeError *error)
{
    *format = path && !options->format ? maze_format_of_path(path) : NULL;
    if (path && !options->format && names_other_picture(path))
        return MAZE_FAIL(error, MAZE_BAD_ARGUMENT,
                         "cannot write %s pictures; choose from png, svg, pdf, pbm",
                         strrchr(path, '.'));
    const char *name = options->format ? options->format : "text";
    MazeStatus status = *format ? MAZE_OK : maze_format_find(name, MAZE_FOR_WRITING, format, error);
    if (status != MAZE_OK)
        return status;
    if (is_styled(options) && !is_bitmap(*format) && !is_vector(*format))
        return MAZE_FAIL(error, MAZE_BAD_ARGUMENT,
                         "a look or a scale needs a picture (png, svg, pdf or pbm), not %s",
                         (*format)->name);
    if (options->scale == 1 || options->scale > MAZE_MAX_SCALE)
        return MAZE_FAIL(error, MAZE_BAD_ARGUMENT, "a scale is 2 to %d pixels per cell, not %u",
                         MAZE_MAX_SCALE, options->scale);
    return MAZE_OK;
}

MazeStatus maze_write_check(const char *path, const MazeWriteOptions *options, bool *is_binary,
                            MazeError *error)
{
    const MazeFormat *format;
    MazeStatus status =
        choose_format(path, options ? options : &(MazeWriteOptions){0}, &format, error);
    if (status == MAZE_OK && is_binary)
        *is_binary =
            is_bitmap(format) || format->write == maze_write_pdf || format->write == maze_write_npy;
    return status;
}

MazeShown maze_write_shows(const char *path, const MazeWriteOptions *options)
{
    const MazeFormat *format;
    if (choose_format(path, options, &format, NULL) != MAZE_OK || format->write == maze_write_pbm ||
        format->write == maze_write_map || format->write == maze_write_box)
        return MAZE_SHOWS_WALLS;
    return is_bitmap(format) || is_vector(format) ? MAZE_SHOWS_ALL : MAZE_SHOWS_SOLUTION;
}

static void add_share(GString *text, const char *key, double share, double usual)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (share != usual)
        g_string_append_printf(text, " %s=%s", key,
                               g_ascii_formatd(digits, sizeof digits, "%.15g", share));
}

static void describe_recipe(MazeWriter *writer)
{
    const MazeRecipe *recipe = writer->options.recipe;
    if (!recipe || !recipe->algorithm)
        return;
    MazeRecipe usual = maze_recipe(1, 1, 0);
    size_t name = strspn(recipe->algorithm, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-");
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "algorithm=%.*s size=%ux%u seed=%" PRIu64, (int)min_u64(name, 31),
                    recipe->algorithm, writer->grid->cols, writer->grid->rows, recipe->seed);
    if (recipe->has_start)
        g_string_append_printf(text, " start=%u,%u", recipe->start.col, recipe->start.row);
    add_share(text, "newest", recipe->newest, usual.newest);
    add_share(text, "braid", recipe->braid, usual.braid);
    g_strlcpy(writer->recipe, text->str, sizeof writer->recipe);
}

/* Walls alone fit every format. Masks and flaws do not, so a maze that has them is put to the test.
 * A drawing is for the eye, and shows them as they are. */
static MazeStatus check_faithful(const MazeWriter *writer, const MazeFormat *format,
                                 const MazeJob *job)
{
    const MazeGrid *grid = writer->grid;
    bool is_drawing = is_vector(format) || is_styled(&writer->options) ||
                      (format->write == maze_write_png && !maze_scene_is_bare(writer->scene));
    if (is_drawing || (!grid->present && grid->read_flaws.count == 0))
        return MAZE_OK;

    MazeVerdict verdict;
    MazeStatus status = maze_verify(grid, job, &verdict);
    if (status == MAZE_OK && verdict.flaws && verdict.components == 1 && verdict.loops == 0)
        return MAZE_FAIL(writer->error, MAZE_BAD_ARGUMENT,
                         "%s cannot hold the flaw at cell %u,%u, so the maze would become perfect; "
                         "mend the flaw first",
                         format->name, grid->read_flaws.first.cell.col,
                         grid->read_flaws.first.cell.row);
    return status;
}

static MazeStatus prepare(MazeWriter *writer, const char *path, const MazeJob *job,
                          const MazeFormat **format)
{
    MazeStatus status = choose_format(path, &writer->options, format, writer->error);
    describe_recipe(writer);
    if (status == MAZE_OK)
        status = check_faithful(writer, *format, job);
    return status == MAZE_BAD_ARGUMENT ? status : maze_explain(writer->error, status);
}

static MazeStatus write_to(MazeOutput *output, bool in_memory, const MazeScene *scene,
                           const char *path, const MazeWriteOptions *options, const MazeJob *job,
                           MazeError *error)
{
    MazeWriter writer = {.scene = scene,
                         .grid = scene->grid,
                         .options = options ? *options : (MazeWriteOptions){0},
                         .output = output,
                         .error = error};
    const MazeFormat *format;
    MazeStatus status = prepare(&writer, path, job, &format);
    if (status != MAZE_OK)
        return status;
    status = in_memory ? maze_output_open_memory(output, job) : maze_output_open(output, path, job);
    if (status == MAZE_OK)
        status = format->write(&writer);
    return maze_output_close(output, status, error);
}

MazeStatus maze_write(const MazeScene *scene, const char *path, const MazeWriteOptions *options,
                      const MazeJob *job, MazeError *error)
{
    MazeOutput output;
    return write_to(&output, false, scene, path, options, job, error);
}

MazeStatus maze_write_memory(const MazeScene *scene, const MazeWriteOptions *options,
                             const MazeJob *job, char **bytes, size_t *size, MazeError *error)
{
    MazeOutput output = {0};
    MazeStatus status = write_to(&output, true, scene, NULL, options, job, error);
    *bytes = output.memory;
    *size = output.size;
    return status;
}

MazeStatus maze_save(const MazeGrid *grid, const char *path, const char *format, const MazeJob *job,
                     MazeError *error)
{
    MazeScene scene = maze_scene(grid);
    return maze_write(&scene, path, &(MazeWriteOptions){.format = format}, job, error);
}
