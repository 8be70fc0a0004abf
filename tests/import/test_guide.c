/* The guide from a drawing to a comparison does what it says. */
#include "importing.h"

#include <stdlib.h>
#include <string.h>

#define GUIDE "comparing-designs.md"

static void save_hall(const char *yaml) {
    write_file("hall.yaml", yaml);
}

/* Runs the page's lines of the form "throng-import ARGUMENTS > FILE". */
static void import_as_written(const char *page) {
    static const char start[] = "\nthrong-import ";
    for (const char *line = page; (line = strstr(line, start));) {
        line += strlen(start);
        const char *arrow = strstr(line, " > ");
        const outcome *done = import(0, "%.*s", (int)(arrow - line), line);
        char *file = strndup(arrow + 3, strcspn(arrow + 3, "\n"));
        write_file(file, done->out);
        if (strcmp(file, "narrow.wkt") == 0)
            assert_contains(done->err, "858.8 square metres in 1 part with 12 holes");
        free(file);
    }
}

TEST(the_wide_exit_comes_out_better) {
    char *page = read_file(THRONG_EXAMPLES "/../docs/" GUIDE);
    import_as_written(page);
    free(page);
    follow_page(GUIDE, &(page_reader){.type_in = save_hall});
    char *report = read_file("exits.html");
    assert_contains(report, "\"better\"");
    free(report);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_wide_exit_comes_out_better)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
