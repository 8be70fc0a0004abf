/* Agents' delays part way through their journeys, against arithmetic. */
#include "support/stage.h"

static stage open_shop(const char *more) {
    throng_world_def def = throng_default_world();
    def.threads = 1;
    def.times_journeys = true;
    text yaml = text_format("actions: [{name: Pay, takes: 4}, {name: Wave, takes: 9}]\n"
                            "areas: [{name: Till, action: Pay, capacity: 1}]\n"
                            "entries: [{name: Door, goals: Pay, agents: 3}]\n%s",
                            more);
    return open_stage(scenario_from(yaml.chars), &def);
}

static throng_delay delay_of(const stage *s, throng_agent agent) {
    throng_delay delay;
    assert_ok(throng_get_delays(s->world, &agent, 1, &delay, NULL));
    return delay;
}

TEST(a_wait_counts_as_it_goes_on_and_ends_as_the_journeys_delay) {
    stage s = open_shop("");
    run_ticks(&s, 1);
    throng_agent last = throng_agent_at(s.world, 2);
    double before = delay_of(&s, last).seconds;
    while (!throng_is_over(s.world)) {
        run_ticks(&s, 1);
        double now = delay_of(&s, last).seconds;
        assert_true(now == before + 1 || (now == before && (now == 0 || now == 8)));
        before = now;
    }
    assert_true(before == 8);
    assert_int_equal(delay_of(&s, last).row, 2);
    close_stage(&s);
}

TEST(a_new_goal_starts_with_no_delay) {
    stage s = open_shop("events: [{at: 6, goal: Wave, then: leave}]\n");
    run_ticks(&s, 6);
    throng_agent last = throng_agent_at(s.world, 2);
    assert_true(delay_of(&s, last).seconds >= 5);
    assert_int_equal(delay_of(&s, last).first_tick, 0);
    run_ticks(&s, 3);
    assert_true(delay_of(&s, last).seconds == 0);
    assert_int_equal(delay_of(&s, last).first_tick, 6);
    close_stage(&s);
}

TEST(a_stale_id_has_no_row_and_an_untimed_world_refuses) {
    stage s = open_shop("");
    assert_int_equal(delay_of(&s, 0).row, THRONG_NONE);
    close_stage(&s);
    s = open_stage(scenario_from("actions: [{name: Pay}]\n"), NULL);
    assert_true(throng_failed(throng_get_delays(s.world, NULL, 0, NULL, NULL)));
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wait_counts_as_it_goes_on_and_ends_as_the_journeys_delay),
        cmocka_unit_test(a_new_goal_starts_with_no_delay),
        cmocka_unit_test(a_stale_id_has_no_row_and_an_untimed_world_refuses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
