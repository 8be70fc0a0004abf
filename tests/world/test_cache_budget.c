/* The cache shares work, and stays within its bytes however many profiles come by. */
#include "support/stage.h"

enum { CACHE_BYTES = 256 << 10, WARM_TICKS = 100, TICKS = 600 };

static void assert_memory_levels_off(const char *yaml) {
    throng_world_def def = throng_default_world();
    def.cache_bytes = CACHE_BYTES;
    def.work_budget = THRONG_MAX_WORK_LIMIT;
    stage s = open_stage(scenario_from(yaml), &def);
    assert_ok(throng_reserve(s.world, 2000, NULL));
    run_ticks(&s, WARM_TICKS);
    throng_stats warm = stats_of(&s);

    for (int tick = WARM_TICKS; tick < TICKS; tick++) {
        run_ticks(&s, 1);
        /* The frames that agents are at count here, but not against the budget. */
        assert_in_range(stats_of(&s).cache_bytes, 0, 2 * CACHE_BYTES);
        assert_in_range(stats_of(&s).memory_bytes, 0, warm.memory_bytes + CACHE_BYTES);
    }
    assert_true(stats_of(&s).profile_evictions > warm.profile_evictions);
    assert_true(stats_of(&s).finished > 2 * warm.finished);
    assert_int_equal(stats_of(&s).stuck, 0);
    close_stage(&s);
}

TEST(endless_new_profiles_stay_within_the_budget) {
    assert_memory_levels_off(
        "actions:\n"
        "- {name: Rush<e>, for: e in 1..30, gives: [Done<e>, Tired]}\n"
        "- {name: Amble<e>, for: e in 1..30, gives: Done<e>}\n"
        "- {name: Dance, needs: -Tired}\n"
        "tasks: [{name: Day, methods: [{do: [Done<1..30>, Dance]}]}]\n"
        "entries: [{name: Home, goals: Day, chances: {Done<1..30>: 0.7}, rate: 10}]\n");
}

TEST(the_frames_of_endless_searched_plans_stay_within_the_budget) {
    assert_memory_levels_off(
        "actions:\n"
        "- {name: Fix<e>, for: e in 1..30, gives: Fixed<e>}\n"
        "- {name: Paint, gives: Painted}\n"
        "- {name: Sand, gives: [Smooth, -Painted]}\n"
        "- {name: Sell, needs: [Fixed<1..30>, Painted, Smooth], gives: Sold}\n"
        "entries: [{name: Shop, goals: Sold, chances: {Fixed<1..30>: 0.7}, rate: 10}]\n");
}

static throng_stats run_a_large_shop(size_t cache_bytes, throng_planner planner) {
    throng_world_def def = throng_default_world();
    def.cache_bytes = cache_bytes;
    def.planner = planner;
    stage s = open_stage(
        scenario_from("actions:\n"
                      "- {name: Fix<e>, for: e in 1..24, gives: Fixed<e>, takes: 1..3}\n"
                      "- {name: Paint, gives: Painted}\n"
                      "- {name: Sand, gives: [Smooth, -Painted]}\n"
                      "- {name: Sell, needs: [Fixed<1..24>, Painted, Smooth], gives: Sold}\n"
                      "entries: [{name: Shop, goals: Sold, chances: {Fixed<1..24>: 0.6}, "
                      "rate: 400}]\n"),
        &def);
    run_ticks(&s, 70);
    throng_stats stats = stats_of(&s);
    close_stage(&s);
    return stats;
}

/* The crowd is too large for its frames to be compacted, or its plans moved, within one tick. */
TEST(tidying_that_takes_many_ticks_does_not_show) {
    throng_stats roomy = run_a_large_shop(throng_default_world().cache_bytes, THRONG_PROFILES);
    throng_stats cramped = run_a_large_shop(4 << 20, THRONG_PROFILES);
    assert_true(roomy.profile_evictions == 0 && cramped.profile_evictions > 0);
    assert_int_equal(cramped.digest, roomy.digest);
    assert_int_equal(run_a_large_shop(4 << 20, THRONG_MAX_HORIZON).digest, roomy.digest);
}

TEST(facts_that_no_task_reads_do_not_split_a_profile) {
    const char *yaml =
        "actions:\n"
        "- {name: Paint, gives: Painted}\n"
        "- {name: Sand, gives: [Smooth, -Painted]}\n"
        "- {name: Sell, needs: [Painted, Smooth], gives: Sold}\n"
        "entries: [{name: Shop, goals: Sold, chances: {Likes<1..30>: 0.5}, agents: 5000}]\n";
    stage s = open_stage(scenario_from(yaml), NULL);
    run_ticks(&s, 10);
    assert_int_equal(stats_of(&s).finished, 5000);
    assert_in_range(stats_of(&s).profile_misses, 1, 10);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(endless_new_profiles_stay_within_the_budget),
        cmocka_unit_test(the_frames_of_endless_searched_plans_stay_within_the_budget),
        cmocka_unit_test(tidying_that_takes_many_ticks_does_not_show),
        cmocka_unit_test(facts_that_no_task_reads_do_not_split_a_profile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
