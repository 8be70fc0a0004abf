/* Follows the pages on how agents choose their goals, as a reader would. */
#include "harness.h"

#include <ctype.h>
#include <stdio.h>

/* Each scenario is saved under its title. */
static void type_in(const char *yaml) {
    char title[32], path[64];
    assert_int_equal(sscanf(yaml, "throng: 1 name: %31s", title), 1);
    title[0] = (char)tolower(title[0]);
    snprintf(path, sizeof path, "%s.yaml", title);
    write_file(path, yaml);
}

static void count_command(void *context, const char *arguments) {
    (void)arguments;
    ++*(int *)context;
}

static void the_pages_do_what_they_say(void **state) {
    (void)state;
    int commands = 0;
    follow_page("desires.md", &(page_reader){type_in, count_command, &commands});
    follow_page("diagrams.md", &(page_reader){type_in, count_command, &commands});
    assert_int_equal(commands, 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_pages_do_what_they_say)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
