/* An action happens at the agent's target, even if that area does not list it. */
#include "support/stage.h"

/* The agent settles 100 m out and comes back. Each shop is 10 m away, and the inn is next door. */
static uint64_t naps_after_settling(const char *rule, const char *lets_go, int shops) {
    text yaml = text_format("targets: Home\n"
                            "actions: [{name: Settle, target: Home}, {name: Return, gives: [%s]}, "
                            "{name: Nap, target: Home},\n"
                            "          {name: Shop<i>, for: i in 1..%d}]\n"
                            "tasks: [{name: Day, methods: [{do: [Settle, Return, Pastime]}]},\n"
                            "        {name: Pastime, choose: %s, methods: [{do: Nap}, {do: "
                            "Shop<i>, for: i in 1..%d}]}]\n"
                            "areas: [{name: Hut, action: Settle, at: [100, 0]}, {name: Square, "
                            "action: Return, at: [0, 0]},\n"
                            "        {name: Inn, action: Nap, at: [1, 0]}, {name: Store<i>, for: i "
                            "in 1..%d, action: Shop<i>, at: [10, 0]}]\n"
                            "entries: [{name: In, goals: Day, agents: 1, at: [0, 0], speed: 50}]\n",
                            lets_go, shops, rule, shops, shops);
    stage s = open_stage(scenario_from(yaml.chars), NULL);
    run_ticks(&s, 30);
    assert_int_equal(stats_of(&s).finished, 1);
    uint64_t naps = times_begun(&s, "Nap");
    close_stage(&s);
    return naps;
}

TEST(a_method_is_as_far_as_the_target_that_it_will_have) {
    for (int shops = 1; shops <= 100; shops *= 100) {
        assert_int_equal(naps_after_settling("distance", "", shops), 0);
        assert_int_equal(naps_after_settling("distance", "-Home", shops), 1);
    }
}

TEST(a_method_is_as_crowded_as_the_target) {
    stage s = open_stage(
        scenario_from(
            "targets: Home\n"
            "actions: [{name: Settle, target: Home}, {name: Nap, target: Home}, {name: Shop}, "
            "{name: Loiter, takes: 99}]\n"
            "tasks: [{name: Day, methods: [{do: [Settle, Pastime]}]},\n"
            "        {name: Pastime, choose: crowding, methods: [{do: Nap}, {do: Shop}]}]\n"
            "areas: [{name: Hut, action: Settle, capacity: 1000}, {name: Store, action: [Shop, "
            "Loiter], capacity: 5}]\n"
            "entries: [{name: In, goals: Day, agents: 1}, {name: Idlers, goals: Loiter, agents: "
            "4}]\n"),
        NULL);
    run_ticks(&s, 9);
    assert_int_equal(times_begun(&s, "Nap"), 1);
    close_stage(&s);
}

TEST(a_group_takes_its_extra_time_at_a_target) {
    uint64_t ticks[2];
    for (int is_listed = 0; is_listed < 2; is_listed++) {
        text yaml = text_format("targets: Home\n"
                                "actions: [{name: Settle, target: Home}, {name: Dine, target: "
                                "Home, takes: 5, per_member: 10}]\n"
                                "tasks: [{name: Day, methods: [{do: [Settle, Dine]}]}]\n"
                                "areas: [{name: Hut, action: [Settle%s]}]\n"
                                "entries: [{name: In, goals: Day, agents: 3, groups: 3}]\n",
                                is_listed ? ", Dine" : "");
        stage s = open_stage(scenario_from(yaml.chars), NULL);
        while (stats_of(&s).finished == 0)
            run_ticks(&s, 1);
        ticks[is_listed] = stats_of(&s).ticks;
        close_stage(&s);
    }
    assert_true(ticks[1] > 25);
    assert_int_equal(ticks[0], ticks[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_method_is_as_far_as_the_target_that_it_will_have),
        cmocka_unit_test(a_method_is_as_crowded_as_the_target),
        cmocka_unit_test(a_group_takes_its_extra_time_at_a_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
