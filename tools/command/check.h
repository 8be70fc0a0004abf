/* What `throng check` finds in one file. Each kind of file has a checker, and a row in check.c. */
#ifndef COMMAND_CHECK_H
#define COMMAND_CHECK_H

#include "common/json.h"
#include "common/scenario_file.h"

enum { MOST_CONTENTS = 16 };

typedef struct check_result {
    const char *path;
    char **parameters;        /* From --set. */
    const char **last_domain; /* Shared by all the files: the PDDL domain in force, or null. */
    throng_error error;
    struct content {
        uint64_t count;
        const char *one, *many;
    } contents[MOST_CONTENTS];
    size_t content_count, warning_count;
    json_t *warnings;
} check_result;

void report_content(check_result *file, uint64_t count, const char *one, const char *many);
void report_warning(check_result *file, const throng_error *warning);

/* Each checker describes a failure in the result's `error`. */
throng_status check_diagram(check_result *file);
throng_status check_pddl(check_result *file);

#endif
