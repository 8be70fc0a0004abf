/* Which agents a report draws, when they travel by the clock. */
#include "harness.h"
#include "support/check.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

static bool is_drawn(const char *entry_shape) {
    write_file("rest.yaml",
               text_format("throng: 1\nactions: [{name: Rest, takes: 9}, {name: Pay}]\n"
                           "areas: [{name: Till, action: Pay, at: [-4..4, -5..5]}]\n"
                           "entries: [{name: Door, goals: Rest, agents: 1%s}]\n",
                           entry_shape)
                   .chars);
    throng(0, "run rest.yaml --ticks 5 --report rest.html");
    char *page = read_file("rest.html");
    static const char key[] = "\"packed\":\"";
    const char *dots = strstr(page, key);
    assert_non_null(dots);
    bool has_dots = dots && dots[strlen(key)] != '"';
    free(page);
    return has_dots;
}

TEST(an_agent_at_the_origin_is_drawn_and_one_that_is_nowhere_is_not) {
    assert_true(is_drawn(", at: [0, 0]"));
    assert_false(is_drawn(""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_at_the_origin_is_drawn_and_one_that_is_nowhere_is_not),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
