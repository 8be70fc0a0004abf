/* Times vary, so these check only how the figures follow from one another. */
#include "harness.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

#define BENCH "bench examples/station.yaml --ticks 3 --repeats 1 --json "

static const json_t *item(const json_t *result, const char *list, size_t index) {
    return json_array_get(json_object_get(result, list), index);
}

static double total_of(const json_t *row) {
    return number_at(json_object_get(row, "tick_ms"), "total");
}

TEST(rows_are_real_runs_and_their_ratios_follow_from_their_times) {
    char *digest = strdup(text_at(
        throng(0, "run examples/station.yaml --agents 20000 --ticks 3 --json")->json, "digest"));
    const json_t *result =
        throng(0, BENCH "--agents 20000 --threads 3 --simd scalar --max-mb 0 --pin")->json;
    const json_t *alone = item(result, "rows", 0), *shared = item(result, "rows", 1);
    assert_json(result, "{'pinned': true, 'largest_crowds': []}");
    assert_json(alone, "{'threads': 1, 'agents': 20000, 'ticks': 3, 'speedup': 1.0}");
    assert_json(shared, "{'threads': 3, 'planner': 'profiles', 'simd': 'scalar'}");
    assert_null(item(result, "rows", 2));
    assert_string_equal(text_at(shared, "digest"), digest);
    double speedup = total_of(alone) / total_of(shared);
    assert_float_equal(number_at(shared, "speedup") / speedup, 1, 1e-6);
    assert_float_equal(number_at(shared, "efficiency") * 3 / speedup, 1, 1e-6);
    assert_float_equal(number_at(shared, "share_of_bandwidth") *
                           number_at(item(result, "bandwidth", 1), "gb_per_second") /
                           number_at(shared, "gb_per_second"),
                       1, 1e-6);
    free(digest);
}

TEST(each_row_has_a_serial_share_and_a_lone_agent_shares_nothing) {
    const json_t *result =
        throng(0, BENCH "--agents 1,200000 --threads 1 --simd auto --max-mb 0")->json;
    const json_t *lone = json_object_get(item(result, "rows", 0), "serial");
    const json_t *crowded = json_object_get(item(result, "rows", 1), "serial");
    assert_json(json_object_get(lone, "later"), "{'share': 1.0, 'shareable_ms': 0.0}");
    assert_true(number_at(json_object_get(crowded, "first"), "share") < 1);
}

TEST(by_default_planners_and_instruction_sets_are_varied_in_turn) {
    const json_t *result = throng(0, BENCH "--agents 50 --threads 1 --max-mb 0")->json;
    size_t row = 0;
    for (; throng_simd_name(row); row++) {
        assert_json(item(result, "rows", row), "{'planner': 'profiles'}");
        assert_string_equal(text_at(item(result, "rows", row), "simd"), throng_simd_name(row));
    }
    assert_json(item(result, "rows", row), "{'planner': 'max-horizon'}");
    assert_json(item(result, "rows", row + 1), "{'planner': 'min-horizon'}");
    assert_null(item(result, "rows", row + 2));
}

TEST(the_search_for_the_largest_crowd_keeps_to_its_memory) {
    const json_t *crowd =
        item(throng(0, BENCH "--agents 100 --threads 1 --simd auto --budget-hz 1 --max-mb 2")->json,
             "largest_crowds", 0);
    assert_in_range(integer_at(crowd, "agents"), 101, (2 << 20) / 24);
}

TEST(the_search_goes_down_from_a_crowd_that_is_too_slow) {
    const json_t *result =
        throng(0, BENCH "--agents 200000 --threads 1 --simd auto --budget-hz 1000000")->json;
    const json_t *crowd = item(result, "largest_crowds", 0);
    assert_json(item(result, "rows", 0), "{'fits': false}");
    assert_in_range(integer_at(crowd, "too_slow"), integer_at(crowd, "agents") + 1, 199999);
}

TEST(mistakes_are_refused) {
    assert_refused(BENCH "--planner best", "max-horizon");
    assert_refused(BENCH "--simd mmx", "scalar");
    assert_refused(BENCH "--threads 0", "from 1 to");
    assert_refused(BENCH "--agents 1,000,000", "write 1000");
    assert_refused("bench missing.yaml", "missing.yaml");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_are_real_runs_and_their_ratios_follow_from_their_times),
        cmocka_unit_test(each_row_has_a_serial_share_and_a_lone_agent_shares_nothing),
        cmocka_unit_test(by_default_planners_and_instruction_sets_are_varied_in_turn),
        cmocka_unit_test(the_search_for_the_largest_crowd_keeps_to_its_memory),
        cmocka_unit_test(the_search_goes_down_from_a_crowd_that_is_too_slow),
        cmocka_unit_test(mistakes_are_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
