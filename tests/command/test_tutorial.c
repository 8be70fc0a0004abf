/* Follows docs/tutorial.md as a reader would. */
#include "harness.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct lesson {
    const outcome *latest;
    size_t runs;
    struct {
        double seconds;
        json_int_t active;
    } ends[8];
} lesson;

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* A block that starts with the format version is the whole file, and any other adds to its end. */
static void type_in(const char *yaml) {
    FILE *file = fopen("museum.yaml", starts_with(yaml, "throng:") ? "w" : "a");
    assert_true(file && fputs(yaml, file) >= 0 && fclose(file) == 0);
}

static void run_command(lesson *l, const char *arguments) {
    if (starts_with(arguments, "run ")) {
        const json_t *summary = throng(0, "%s --json", arguments)->json;
        assert_int_equal(integer_at(summary, "stuck"), 0);
        assert_true(l->runs < sizeof l->ends / sizeof *l->ends);
        l->ends[l->runs].seconds = number_at(summary, "seconds");
        l->ends[l->runs++].active = integer_at(summary, "active");
    }
    l->latest = throng(0, "%s", arguments);
    assert_string_equal(l->latest->err, "");
}

/* Each line is a command, or part of what the last one printed. */
static void follow_session(lesson *l, char *lines) {
    for (char *rest, *line = strtok_r(lines, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        if (starts_with(line, "$ throng "))
            run_command(l, line + strlen("$ throng "));
        else
            assert_contains(l->latest ? l->latest->out : "", line);
    }
}

static void the_tutorial_does_what_it_says(void **state) {
    (void)state;
    lesson l = {0};
    char *page = read_file(THRONG_EXAMPLES "/../docs/tutorial.md");
    for (char *fence = page, *end; (fence = strstr(fence, "```")); fence = end + strlen("```")) {
        char *block = strchr(fence, '\n') + 1;
        end = strstr(block, "```");
        *end = '\0';
        if (starts_with(fence, "```yaml"))
            type_in(block);
        else
            follow_session(&l, block);
    }
    free(page);

    enum { NO_AREAS, ONE_DESK, TWO_DESKS, WANDERING, ALARM, RUNS };
    assert_int_equal(l.runs, RUNS);
    assert_true(l.ends[ONE_DESK].active > l.ends[TWO_DESKS].active + 40);
    assert_in_range(l.ends[WANDERING].seconds, 61 * 60, 68 * 60);
    assert_in_range(l.ends[ALARM].seconds, 32 * 60, 34 * 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_tutorial_does_what_it_says)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
