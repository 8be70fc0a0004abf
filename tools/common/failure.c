#include "failure.h"

#include "progress.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

const char *program_name = "throng";

exit_status exit_status_of(throng_status status) {
    switch (status) {
    case THRONG_OK:
        return EXIT_DONE;
    case THRONG_NO_PLAN:
        return EXIT_NO_PLAN;
    case THRONG_LIMIT:
    case THRONG_NO_MEMORY:
        return EXIT_LIMIT;
    default:
        return EXIT_BAD_INPUT;
    }
}

__attribute__((format(printf, 1, 0))) static void print_message(const char *format,
                                                                va_list values) {
    clear_progress();
    fprintf(stderr, "%s: ", program_name);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
}

void tell(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_message(format, values);
    va_end(values);
}

static _Thread_local char last_message[1024];

const char *last_failure(void) {
    return last_message;
}

exit_status fail(exit_status status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(last_message, sizeof last_message, format, values);
    va_end(values);
    va_start(values, format);
    print_message(format, values);
    va_end(values);
    return status;
}

exit_status fail_for_memory(void) {
    return fail(EXIT_LIMIT, "out of memory");
}

exit_status fail_with(const throng_error *error) {
    return fail(exit_status_of(error->status), "%s", error->message);
}

exit_status fail_in_option(const char *option, const throng_error *error) {
    return fail(exit_status_of(error->status), "%s: %s", option, error->message);
}

static void print_in_file(const char *path, const char *label, const throng_error *error) {
    clear_progress();
    if (error->line == 0)
        fprintf(stderr, "%s: %s%s\n", path, label, error->message);
    else
        fprintf(stderr, "%s:%" PRIu32 ":%" PRIu32 ": %s%s\n", path, error->line, error->column,
                label, error->message);
}

exit_status fail_in_file(const char *path, const throng_error *error) {
    print_in_file(path, "", error);
    return exit_status_of(error->status);
}

void warn_in_file(const char *path, const throng_error *warning) {
    print_in_file(path, "warning: ", warning);
}
