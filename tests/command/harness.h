/* Runs the built command as a user would, inside a scratch folder. */
#ifndef TESTS_COMMAND_HARNESS_H
#define TESTS_COMMAND_HARNESS_H

#include <jansson.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include <cmocka.h>

/* Lasts until the next command finishes. */
typedef struct outcome {
    int status; /* As a shell gives it: 128 more than the signal, if one ended the command. */
    char *out, *err;
    json_t *json; /* Standard output, if it is JSON. */
} outcome;

/* A group's set-up and tear-down. The folder has a link named `examples`. */
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

void write_file(const char *path, const char *text);
char *read_file(const char *path); /* The caller frees it. */

/* `arguments` is shell text, so it may quote and redirect. */
pid_t start_throng(const char *arguments);
/* `launcher` is shell text too, such as "mpiexec -n 2". */
pid_t start_throng_under(const char *launcher, const char *arguments);
pid_t start_program(const char *program, const char *launcher, const char *arguments);
const outcome *finish_throng(pid_t process);

/* Runs the command, and checks its exit status. */
const outcome *throng(int status, const char *arguments_format, ...)
    __attribute__((format(printf, 2, 3)));

/* Checks for status 2, no output, and a message that holds `complaint`. */
void assert_refused(const char *arguments, const char *complaint);
void assert_contains(const char *text, const char *part);

/* `expected` is JSON with single quotes. An object may have more members than it names. */
void assert_json(const json_t *actual, const char *expected);

/* These fail the test unless the member is there, and of that type. */
json_int_t integer_at(const json_t *object, const char *key);
double number_at(const json_t *object, const char *key);
const char *text_at(const json_t *object, const char *key);

/* Either hook may be null. */
typedef struct page_reader {
    void (*type_in)(const char *yaml);
    void (*before_command)(void *context, const char *arguments);
    void *context;
} page_reader;

/* Follows a page in docs/ as a reader would. In a console block, each line is a command
 * after "$ throng ", or part of what the last one printed. */
void follow_page(const char *name, const page_reader *reader);

#endif
