#include "cli/check.h"

#include <inttypes.h>
#include <math.h>

static const char *const result_names[] = {
    [ATTEMPT_NOT_PERFECT] = "not_perfect",
    [ATTEMPT_NOT_DFS_TREE] = "not_dfs_tree",
    [ATTEMPT_WRONG_SIZE] = "wrong_size",
    [ATTEMPT_UNREADABLE] = "unreadable",
    [ATTEMPT_CRASH] = "crash",
    [ATTEMPT_TIME_OUT] = "time_out",
    [ATTEMPT_TOO_MUCH_OUTPUT] = "too_much_output",
};

static void print_name(const Subject *subject, FILE *stream)
{
    const MazeRecipe *recipe = &subject->recipe;
    if (subject->program)
        terminal_print(stream, TINT_BOLD, "%s: ", subject->program[0]);
    else
        terminal_print(stream, TINT_BOLD, "%s on %s: ", recipe->algorithm, recipe->representation);
}

static void add_row(Table *table, Tint tint, const char *name, const char *text)
{
    table_add(table, tint, "%s", name);
    table_add(table, TINT_PLAIN, "%s", text);
}

static void print_failure(const Subject *subject, const Inquiry *inquiry, FILE *stream)
{
    const Attempt *attempt = &inquiry->failure;
    const Input *input = &attempt->input;
    terminal_print(stream, TINT_BAD, "fails");
    if (subject->takes_cols || subject->takes_rows)
        terminal_print(stream, TINT_BAD, " at %u×%u", attempt->size.cols, attempt->size.rows);
    if (subject->takes_seed)
        terminal_print(stream, TINT_BAD, " with seed %" PRIu64, attempt->seed);
    fputc('\n', stream);

    g_autoptr(Table) table = table_new("ll", 2);
    add_row(table, TINT_BAD, "fault", attempt->cause.message);
    if (attempt->child.complaint[0])
        add_row(table, TINT_DIM, "stderr", attempt->child.complaint);
    if (input->reading.grid && subject->program)
        input_describe(input, table);
    bool shows_maze =
        attempt->result == ATTEMPT_NOT_PERFECT || attempt->result == ATTEMPT_NOT_DFS_TREE;
    if (shows_maze)
        findings_describe(&attempt->findings, input, table);
    if (attempt->result == ATTEMPT_TIME_OUT)
        add_row(table, TINT_DIM, "hint", "if it is only slow, raise --timeout");
    if (!subject->takes_seed)
        add_row(table, TINT_WARNING, "warning", "no argument holds {seed}: it may not fail again");
    table_add(table, TINT_DIM, "tried");
    table_add(table, TINT_PLAIN, "%s%s", words_count(inquiry->runs, "run").text,
              inquiry->runs > 1 ? ", of which this is the smallest that failed" : "");
    table_print(table, stream);
    if (shows_maze)
        findings_print_excerpt(&attempt->findings, input, stream);

    g_autofree char *command = attempt_command(subject, attempt);
    fprintf(stream, "\nTo repeat it:\n  %s\n", command);
}

static void describe_texture(const Inquiry *inquiry, Table *table)
{
    enum { PER_LINE = 3 };
    table_add(table, TINT_DIM, "texture");
    table_add(table, TINT_PLAIN,
              "the mean of %s at %u×%u:", words_count(inquiry->texture_mazes, "maze").text,
              inquiry->texture_size.cols, inquiry->texture_size.rows);
    for (MazeTrait first = 0; first < MAZE_TRAITS; first += PER_LINE) {
        g_autoptr(GString) line = g_string_new(NULL);
        for (MazeTrait trait = first; trait < MIN(first + PER_LINE, MAZE_TRAITS); trait++)
            if (!isnan(inquiry->traits[trait]))
                g_string_append_printf(line, "%s%s %.1f%%", line->len ? ", " : "",
                                       maze_trait_title(trait), inquiry->traits[trait]);
        add_row(table, TINT_DIM, "", g_string_ascii_down(line)->str);
    }
}

static void describe_likenesses(const MazeLikenesses *likenesses, Table *table)
{
    const MazeLikeness *ranked = likenesses->ranked;
    g_autoptr(GString) text = g_string_new(ranked[0].algorithm);
    bool is_first = true;
    for (size_t i = 1; i < likenesses->count; i++) {
        if (!ranked[i].fits)
            continue;
        g_string_append_printf(text, "%s %s", is_first ? "; it could also be" : ",",
                               ranked[i].algorithm);
        is_first = false;
    }
    if (is_first && !ranked[0].fits)
        g_string_append(text, ", but the texture differs by more than chance explains");
    add_row(table, TINT_DIM, "closest", text->str);
}

static void print_pass(const Subject *subject, const Inquiry *inquiry, FILE *stream)
{
    guint warnings = inquiry->warnings->len;
    terminal_print(stream, TINT_GOOD, "passed");
    if (warnings)
        terminal_print(stream, TINT_WARNING, ", with %s", words_count(warnings, "warning").text);
    fputc('\n', stream);

    g_autoptr(Table) table = table_new("ll", 2);
    uint64_t mazes = inquiry->sizes * subject->count;
    table_add(table, TINT_DIM, subject->dfs_tree ? "depth-first" : "perfect");
    if (inquiry->sizes > 1)
        table_add(table, TINT_PLAIN, "all %s, at %u sizes from %u×%u to %u×%u",
                  words_count(mazes, "maze").text, inquiry->sizes, inquiry->first.cols,
                  inquiry->first.rows, inquiry->last.cols, inquiry->last.rows);
    else
        table_add(table, TINT_PLAIN, "%s of %u×%u", words_count(mazes, "maze").text,
                  inquiry->last.cols, inquiry->last.rows);
    if (subject->takes_seed) {
        table_add(table, TINT_DIM, "seeds");
        table_add(table, TINT_PLAIN, "%" PRIu64 " to %" PRIu64, subject->recipe.seed,
                  subject->recipe.seed + mazes - 1);
    }
    describe_texture(inquiry, table);
    if (inquiry->likenesses.count)
        describe_likenesses(&inquiry->likenesses, table);
    for (guint i = 0; i < warnings; i++)
        add_row(table, TINT_WARNING, "warning", inquiry->warnings->pdata[i]);
    table_print(table, stream);
}

void inquiry_print(const Subject *subject, const Inquiry *inquiry, FILE *stream)
{
    print_name(subject, stream);
    if (inquiry->failure.result == ATTEMPT_PASSED)
        print_pass(subject, inquiry, stream);
    else
        print_failure(subject, inquiry, stream);
}

static void put_failure(const Subject *subject, const Attempt *attempt, Json *json)
{
    g_autofree char *command = attempt_command(subject, attempt);
    json_open(json, "failure", '{');
    /* A program of one fixed size that printed no maze has no size to tell. */
    json_put_length(json, "cols", attempt->size.cols);
    json_put_length(json, "rows", attempt->size.rows);
    json_put_count(json, "seed", attempt->seed);
    json_put_text(json, "kind", result_names[attempt->result]);
    json_put_text(json, "cause", attempt->cause.message);
    json_put_text(json, "command", command);
    if (attempt->child.complaint[0])
        json_put_text(json, "stderr", attempt->child.complaint);
    if (attempt->input.reading.grid) {
        json_open(json, "maze", '{');
        input_put_json(&attempt->input, json);
        findings_put_json(&attempt->findings, &attempt->input, json);
        json_close(json, '}');
    }
    json_close(json, '}');
}

static void put_texture(const Inquiry *inquiry, Json *json)
{
    const MazeLikenesses *likenesses = &inquiry->likenesses;
    json_open(json, "texture", '{');
    json_put_count(json, "cols", inquiry->texture_size.cols);
    json_put_count(json, "rows", inquiry->texture_size.rows);
    json_put_count(json, "mazes", inquiry->texture_mazes);
    for (MazeTrait trait = 0; trait < MAZE_TRAITS; trait++)
        json_put_real(json, maze_trait_key(trait), inquiry->traits[trait]);
    json_close(json, '}');
    if (!likenesses->count)
        return;
    json_put_text(json, "closest", likenesses->ranked[0].algorithm);
    json_open(json, "could_be", '[');
    for (size_t i = 0; i < likenesses->count; i++)
        if (likenesses->ranked[i].fits)
            json_put_text(json, NULL, likenesses->ranked[i].algorithm);
    json_close(json, ']');
}

void inquiry_put_json(const Subject *subject, const Inquiry *inquiry)
{
    bool passed = inquiry->failure.result == ATTEMPT_PASSED;
    Json json = {0};
    json_open(&json, NULL, '{');
    if (subject->program) {
        json_put_texts(&json, "program", subject->program);
    } else {
        json_put_text(&json, "algorithm", subject->recipe.algorithm);
        json_put_text(&json, "representation", subject->recipe.representation);
    }
    json_put_bool(&json, "passed", passed);
    json_put_count(&json, "runs", inquiry->runs);
    json_put_count(&json, "first_seed", subject->recipe.seed);
    if (passed)
        put_texture(inquiry, &json);
    else
        put_failure(subject, &inquiry->failure, &json);
    json_open(&json, "warnings", '[');
    for (guint i = 0; i < inquiry->warnings->len; i++)
        json_put_text(&json, NULL, inquiry->warnings->pdata[i]);
    json_close(&json, ']');
    json_close(&json, '}');
}
