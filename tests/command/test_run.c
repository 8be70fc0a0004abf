#include "harness.h"
#include "throng/world.h"

#include <stdio.h>
#include <string.h>

static void a_run_ends_when_nobody_is_left(void **state) {
    (void)state;
    const json_t *result = throng(0, "run examples/toll.yaml --json --threads 2")->json;
    assert_json(result, "{'ticks': 6, 'stopped': 'empty', 'spawned': 100, 'finished': 100, "
                        "'active': 0, 'stuck': 0, 'steps': 500, 'threads': 2, "
                        "'actions': {'Board': 100, 'BuyAtKiosk': 0}, 'budget': {'hz': 60.0}}");
    assert_int_equal(strspn(text_at(result, "digest"), "0123456789abcdef"), 16);
    assert_string_equal(text_at(result, "simd"), throng_simd_name(0));
    assert_true(integer_at(result, "memory_bytes") > 0);
}

static void the_summary_for_people_has_the_same_counts(void **state) {
    (void)state;
    const outcome *result = throng(0, "run examples/toll.yaml --agents 12345 --budget-hz 50");
    assert_contains(result->out, "Toll gate: 0.6 s in 6 ticks, until nobody was left\n");
    assert_contains(result->out, "12,345 spawned, 12,345 finished, 0 active\n");
    assert_contains(result->out, "61,725 begun\n");
    assert_contains(result->out, "a frame at 50 Hz is 20.0 ms\n");
    assert_contains(result->out, "of 5 ticks after the first fit in a frame\n");
    assert_string_equal(result->err, "");
}

static json_int_t ticks_run(const char *limit) {
    return integer_at(throng(0, "run slow.yaml --json %s", limit)->json, "ticks");
}

static void a_run_ends_when_the_clock_reaches_its_limit(void **state) {
    (void)state;
    write_file("slow.yaml", "throng: 1\n"
                            "tick: 0.3\n"
                            "actions: [{name: Sleep, gives: Rested, takes: 1000}]\n"
                            "entries: [{name: Bed, goals: Rested, agents: 1}]\n");
    assert_int_equal(ticks_run(""), 3335);
    assert_int_equal(ticks_run("--seconds 0.1h"), 1200);
    assert_int_equal(ticks_run("--seconds '1 min 30 s'"), 300);
    assert_refused("run slow.yaml --seconds 08:30", "a length of time");
    assert_refused("run slow.yaml --seconds 0830", "a length of time");
    assert_refused("run slow.yaml --warmup 08.30", "a length of time");
    assert_int_equal(ticks_run("--ticks 0"), 0);
    assert_int_equal(ticks_run("--ticks 1"), 1);
    assert_int_equal(ticks_run("--seconds 2.1"), 7);
    assert_int_equal(ticks_run("--seconds 2.2"), 8);
}

static void tick_times_are_consistent(void **state) {
    (void)state;
    const json_t *result = throng(0, "run examples/station.yaml --ticks 300 --json")->json;
    const json_t *times = json_object_get(result, "tick_ms");
    assert_true(number_at(times, "p50") <= number_at(times, "p99"));
    assert_true(number_at(times, "p99") <= number_at(times, "max"));
    assert_true(number_at(times, "first") + number_at(times, "max") <= number_at(times, "total"));
}

static void alike_agents_hit_their_profiles(void **state) {
    (void)state;
    const json_t *result =
        throng(0, "run examples/station.yaml --agents 50000 --seconds 30 --json")->json;
    assert_true(number_at(json_object_get(result, "profiles"), "hit_rate") > 0.5);
}

static void stuck_agents_are_counted_by_reason(void **state) {
    (void)state;
    write_file("locked.yaml", "throng: 1\n"
                              "facts: HasKey\n"
                              "actions: [{name: Unlock, needs: HasKey, gives: Open}]\n"
                              "entries: [{name: Porch, goals: Open, agents: 7}]\n");
    assert_contains(throng(0, "run locked.yaml --ticks 3")->out, "HasKey");
    const json_t *result = throng(0, "run locked.yaml --ticks 3 --json")->json;
    assert_json(result, "{'stuck': 7, 'active': 7}");
    const json_t *reason = json_array_get(json_object_get(result, "stuck_reasons"), 0);
    assert_json(reason, "{'agents': 7, 'limit': false}");
    assert_contains(text_at(reason, "reason"), "HasKey");
}

static void an_action_that_takes_a_host_draws_a_warning(void **state) {
    (void)state;
    write_file("hosted.yaml", "throng: 1\n"
                              "actions: [{name: Walk, gives: There, takes: host}]\n"
                              "entries: [{name: Here, goals: There, agents: 1}]\n");
    const outcome *result = throng(0, "run hosted.yaml --json");
    assert_contains(result->err, "`takes: host`, such as 'Walk'");
    assert_json(result->json, "{'active': 1, 'finished': 0}");
}

static void areas_that_are_left_to_a_host_draw_a_warning(void **state) {
    (void)state;
    write_file("bare.yaml", "throng: 1\n"
                            "actions: [{name: Lift, crew: 2}]\n"
                            "entries: [{name: Here, goals: Lift, agents: 2}]\n");
    assert_string_equal(throng(0, "check bare.yaml")->err, "");
    assert_contains(throng(0, "run bare.yaml --json")->err, "need one, such as 'Lift'");
}

static const char *digest_of(const char *scenario, const char *option, const char *value) {
    return text_at(throng(0, "run %s --json %s %s", scenario, option, value)->json, "digest");
}

static void assert_only_the_seed_changes_the_digest(const char *scenario) {
    char digest[17];
    snprintf(digest, sizeof digest, "%s", digest_of(scenario, "--threads", "1"));
    assert_string_equal(digest_of(scenario, "--threads", "3"), digest);
    assert_string_equal(digest_of(scenario, "--cache-mb", "0"), digest);
    assert_string_equal(digest_of(scenario, "--cache-mb", "1"), digest);
    assert_string_equal(digest_of(scenario, "--planner", "max-horizon"), digest);
    for (size_t i = 0; throng_simd_name(i); i++)
        assert_string_equal(digest_of(scenario, "--simd", throng_simd_name(i)), digest);
    assert_string_not_equal(digest_of(scenario, "--seed", "2"), digest);
}

static void only_the_seed_changes_the_digest(void **state) {
    (void)state;
    assert_only_the_seed_changes_the_digest("examples/station.yaml --agents 20000 --seconds 15");
    assert_only_the_seed_changes_the_digest("examples/errands.yaml --agents 500");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_ends_when_nobody_is_left),
        cmocka_unit_test(the_summary_for_people_has_the_same_counts),
        cmocka_unit_test(a_run_ends_when_the_clock_reaches_its_limit),
        cmocka_unit_test(tick_times_are_consistent),
        cmocka_unit_test(alike_agents_hit_their_profiles),
        cmocka_unit_test(stuck_agents_are_counted_by_reason),
        cmocka_unit_test(an_action_that_takes_a_host_draws_a_warning),
        cmocka_unit_test(areas_that_are_left_to_a_host_draw_a_warning),
        cmocka_unit_test(only_the_seed_changes_the_digest),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
