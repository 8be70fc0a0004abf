/* Follows docs/tutorial.md as a reader would. */
#include "harness.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

typedef struct lesson {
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

static void note_ending(void *context, const char *arguments) {
    lesson *l = context;
    if (!starts_with(arguments, "run "))
        return;
    const json_t *summary = throng(0, "%s --json", arguments)->json;
    assert_int_equal(integer_at(summary, "stuck"), 0);
    assert_true(l->runs < sizeof l->ends / sizeof *l->ends);
    l->ends[l->runs].seconds = number_at(summary, "seconds");
    l->ends[l->runs++].active = integer_at(summary, "active");
}

static void the_tutorial_does_what_it_says(void **state) {
    (void)state;
    lesson l = {0};
    follow_page("tutorial.md", &(page_reader){type_in, note_ending, &l});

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
