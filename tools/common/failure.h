/* Exit statuses, and the messages on standard error that go with them. */
#ifndef COMMON_FAILURE_H
#define COMMON_FAILURE_H

#include "basics.h"

typedef enum exit_status { EXIT_DONE, EXIT_NO_PLAN, EXIT_BAD_INPUT, EXIT_LIMIT } exit_status;

/* What messages start with. */
extern const char *program_name;

exit_status exit_status_of(throng_status status);

static inline exit_status first_failure(exit_status earlier, exit_status later) {
    return earlier != EXIT_DONE ? earlier : later;
}

/* Each of these prints its message, and returns the status to exit with. */
exit_status fail(exit_status status, const char *format, ...) __attribute__((format(printf, 2, 3)));
exit_status fail_for_memory(void);
exit_status fail_with(const throng_error *error);
exit_status fail_in_option(const char *option, const throng_error *error);
exit_status fail_in_file(const char *path, const throng_error *error);

/* The message that was last printed on this thread by `fail`. */
const char *last_failure(void);

void tell(const char *format, ...) __attribute__((format(printf, 1, 2)));
void warn_in_file(const char *path, const throng_error *warning);

#endif
