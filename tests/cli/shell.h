/* Running the programs as a user does: from bash, in an empty folder that has a link to data/. */
#pragma once

#include <criterion/criterion.h>
#include <glib.h>
#include <jansson.h>

/* A suite's .init and .fini. */
void shell_enter(void);
void shell_leave(void);
#define SHELL_SUITE(name) TestSuite(name, .init = shell_enter, .fini = shell_leave, .timeout = 300)

/* It lasts until the next command. */
typedef struct {
    char *command, *out, *err;
    int status; /* 128 and the signal's number, if one ended it */
    json_t *lines;
} Ran;

/* Runs a command, which must end with that status. */
__attribute__((format(printf, 2, 3))) const Ran *shell(int status, const char *format, ...);

/* The same on a terminal of that width; `out` receives all that the terminal did. */
const Ran *shell_on_terminal(int status, unsigned columns, const char *command);

/* Runs a command that must exit 2, with nothing on stdout and `cause` in its message. */
void shell_refused(const char *command, const char *cause);

void shell_write(const char *path, const char *text);

#define assert_has(text, part) cr_assert(strstr(text, part), "no '%s' in:\n%s", part, text)
#define assert_lacks(text, part) cr_assert(!strstr(text, part), "'%s' in:\n%s", part, text)

/* Of the last command: how many lines of JSON it printed, and a value on one of them. The value
 * must exist; `path` is keys with dots between them. */
size_t json_lines(void);
json_t *json_at(size_t line, const char *path);
bool json_has(size_t line, const char *key);

#define NUMBER(path) json_number_value(json_at(0, path))
#define TEXT(path) json_string_value(json_at(0, path))
#define IS_TRUE(path) json_is_true(json_at(0, path))
