/* What the command reports of stairs, escalators and lifts. */
#include "command/harness.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

static void type_in_storeys(const char *yaml) {
    write_file(strstr(yaml, "stops:") ? "tower.yaml" : "storeys.yaml", yaml);
}

TEST(the_manual_does_what_it_says_and_each_way_up_has_results) {
    follow_page("levels.md", &(page_reader){.type_in = type_in_storeys});
    json_t *stairs = json_object_get(throng(0, "run storeys.yaml --json")->json, "stairs"), *each;
    const char *name;
    json_int_t riders = 0;
    json_object_foreach(stairs, name, each) {
        riders += integer_at(each, "riders");
        assert_true(integer_at(each, "most_aboard") <= integer_at(each, "room"));
        assert_int_equal(json_is_true(json_object_get(each, "open")), strcmp(name, "Up") != 0);
    }
    assert_int_equal(json_object_size(stairs), 3);
    assert_int_equal(riders, 200);

    assert_non_null(strstr(throng(0, "run storeys.yaml --series s.csv")->out, "Up (closed)"));
    char *series = read_file("s.csv");
    assert_non_null(strstr(series, "\n0,\"Up\",,,,,1,,0,0,0,,,0\n"));
    free(series);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manual_does_what_it_says_and_each_way_up_has_results),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
