/* Runs the commands in each page's ```sh fences, in order, as one script. */
#include "shell.h"

#include <criterion/parameterized.h>

SHELL_SUITE(docs);

/* Parameters are copied into each test's process, so they hold no pointers. */
typedef struct {
    char path[128];
} Page;

/* The other lines stay, empty, so that bash's line numbers are the page's. */
static char *script_of(const char *markdown)
{
    static const char negative[] = "# exits 1";
    GString *script = g_string_new("set -e; trap 'echo \"failed at line $LINENO\" >&2' ERR; ");
    g_auto(GStrv) lines = g_strsplit(markdown, "\n", -1);
    const char *fence = NULL;
    for (char **line = lines; *line; line++) {
        const char *text = g_strchomp(*line) + strspn(*line, " ");
        if (g_str_has_prefix(text, "```")) {
            fence = fence ? NULL : text;
        } else if (fence && strcmp(fence, "```sh") == 0) {
            g_string_append(script, *line);
            if (g_str_has_suffix(text, negative)) {
                g_string_truncate(script, script->len - strlen(negative));
                g_string_append(script, "&& ended=0 || ended=$?; test $ended = 1");
            }
        }
        g_string_append_c(script, '\n');
    }
    return g_string_free(script, FALSE);
}

static void run_page(const char *path, int status)
{
    g_autofree char *markdown = NULL;
    cr_assert(g_file_get_contents(path, &markdown, NULL, NULL), "cannot read %s", path);
    g_autofree char *script = script_of(markdown);
    shell_write(".examples", script);
    shell(status, "bash .examples >/dev/null # %s", path);
}

ParameterizedTestParameters(docs, examples_run)
{
    static Page pages[64] = {{"README.md"}};
    size_t count = 1;
    g_autoptr(GDir) folder = g_dir_open(SOURCE_ROOT "/docs", 0, NULL);
    for (const char *name; count < G_N_ELEMENTS(pages) && (name = g_dir_read_name(folder));)
        if (g_str_has_suffix(name, ".md"))
            g_snprintf(pages[count++].path, sizeof pages->path, "docs/%s", name);
    return cr_make_param_array(Page, pages, count);
}

ParameterizedTest(Page *page, docs, examples_run)
{
    g_autofree char *path = g_build_filename(SOURCE_ROOT, page->path, NULL);
    run_page(path, 0);
}

Test(docs, a_wrong_example_is_noticed)
{
    shell_write("good.md", "false\n```console\nfalse\n```\n```sh\nx=1\nfalse  # exits 1\n```\n"
                           "```sh\ntest \\\n  $x = 1\n```\n");
    run_page("good.md", 0);
    const char *const wrong[] = {"false", "true # exits 1", "(exit 2) # exits 1"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        g_autofree char *page = g_strdup_printf("```sh\n%s\ntrue\n```\n", wrong[i]);
        shell_write("bad.md", page);
        run_page("bad.md", 1);
    }
}
