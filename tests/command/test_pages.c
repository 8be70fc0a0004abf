/* What can be checked without a browser, and so under the sanitizers. tests/pages has the rest. */
#include "harness.h"

#include <stdlib.h>
#include <string.h>

/* The caller releases it. */
static json_t *data_in_report(void) {
    static const char opening[] = "type=\"application/json\">";
    char *page = read_file("report.html");
    assert_contains(page, opening);
    json_t *data =
        json_loads(strstr(page, opening) + strlen(opening), JSON_DISABLE_EOF_CHECK, NULL);
    free(page);
    assert_non_null(data);
    return data;
}

static void a_report_counts_everyone_from_first_to_last(void **state) {
    (void)state;
    write_file("hall.yaml", "throng: 1\n"
                            "floor: {at: '0..10, 0..10'}\n"
                            "actions: [{name: Stay, gives: Done, takes: 1 h}]\n"
                            "areas: [{name: Stage, action: Stay, at: '0..10, 5..10'}]\n"
                            "entries: [{name: In, at: '0..10, 0..4', goals: Done, agents: 20}]\n");
    throng(0, "run hall.yaml --ticks 701 --report report.html");
    json_t *data = data_in_report();
    const json_t *moments = json_object_get(data, "moments");
    size_t count = json_array_size(moments);
    assert_in_range(count, 150, 301);
    for (size_t i = 0; i < count; i++)
        assert_json(json_array_get(moments, i), "{'heads': [0, 0, 0, 0, 20]}");
    assert_float_equal(number_at(json_array_get(moments, 0), "seconds"), 0.1, 1e-6);
    assert_float_equal(number_at(json_array_get(moments, count - 1), "seconds"), 70.1, 1e-4);
    assert_int_equal(json_array_size(json_object_get(data, "replay")), count);
    json_decref(data);
}

static void every_venue_has_a_map(void **state) {
    (void)state;
    static const char *const venues[] = {"airport", "festival", "street"};
    for (size_t i = 0; i < sizeof venues / sizeof *venues; i++) {
        throng(0, "run examples/%s.yaml --ticks 20 --report report.html", venues[i]);
        json_t *data = data_in_report();
        const char *key = strcmp(venues[i], "festival") == 0 ? "density" : "maps";
        assert_true(json_is_object(json_object_get(data, key)));
        json_decref(data);
    }
}

static void a_tree_has_every_step(void **state) {
    (void)state;
    assert_contains(throng(0, "plan examples/errands.yaml --goal Day --dot")->out, "40. Errand40");
    assert_contains(
        throng(0, "plan examples/courier/domain.hddl examples/courier/problem.hddl --dot")->out,
        "6. ride Market Depot");
    assert_refused("plan examples/errands.yaml --goal Day --dot --json", "either");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_report_counts_everyone_from_first_to_last),
        cmocka_unit_test(every_venue_has_a_map),
        cmocka_unit_test(a_tree_has_every_step),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
