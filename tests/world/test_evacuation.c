/* What starts the clock of an evacuation. Ticks last a second. */
#include "support/strollers.h"

static double alarm_after(const char *cycle, const char *events) {
    stage s = open_timed(
        1, text_format("%sglobals: [{name: Alarm}, {name: Lunch}]\n"
                       "kinds: [{name: Guest}, {name: Warden}]\n"
                       "actions: [{name: Work, takes: 1 h}, {name: Eat}, {name: Out, takes: 5}]\n"
                       "deciders:\n  - name: Mind\n    desires:\n"
                       "      - {goal: Out, when: Alarm and Guest, then: leave}\n"
                       "      - {goal: Eat, when: Lunch and time < 30}\n"
                       "entries: [{name: In, goals: Work, agents: 20, kinds: [Guest, Warden]}]\n"
                       "events: [%s{at: 350, goal: Out}]\n",
                       cycle, events)
               .chars);
    double end = run_until_empty(&s, 400), alarm = throng_alarm_seconds(s.world);
    assert_true(throng_evacuation_seconds(s.world) == end - alarm);
    close_stage(&s);
    return alarm;
}

TEST(an_event_that_makes_agents_desire_to_leave_is_an_alarm) {
    assert_true(alarm_after("", "{at: 61, set: Alarm}, ") == 61);
    assert_true(alarm_after("cycle: 10\n", "{at: 20, set: Lunch}, {at: 61, set: Alarm}, ") == 61);
    assert_true(alarm_after("", "{at: 20, set: Lunch}, ") == 350);
}

static double alarm_after_halt(const char *shop, const char *browse, int wardens_out) {
    stage s = open_timed(
        1,
        text_format("globals: [{name: Alarm}]\nkinds: [{name: Guest}, {name: Warden}]\n"
                    "actions: [{name: Work, takes: 1 h}, {name: Shop, %s}, {name: Out, takes: 3}]\n"
                    "tasks: [{name: Browse, %s}, {name: Visit, methods: [{do: [Browse, Out]}]}]\n"
                    "areas: [{name: Door, action: Out, capacity: 1}]\n"
                    "entries:\n  - {name: Front, goals: Visit, agents: 100, kinds: Guest}\n"
                    "  - {name: Back, goals: Work, agents: 2, kinds: Warden}\n"
                    "events: [{at: 60, every: 20, set: Alarm}, {at: %d, who: Warden, goal: Out}]\n",
                    shop, browse, wardens_out)
            .chars);
    run_until_empty(&s, 700);
    double alarm = throng_alarm_seconds(s.world);
    close_stage(&s);
    return alarm;
}

TEST(an_event_that_ends_a_task_and_so_empties_the_place_is_the_first_alarm) {
    const char *until = "until: Alarm, methods: [{do: Shop}]";
    assert_true(alarm_after_halt("takes: 5", until, 350) == 60);
    assert_true(alarm_after_halt("takes: 5", until, 200) == 60); /* Most are still in line. */
    assert_true(alarm_after_halt("takes: 5", until, 70) == 60);
    assert_true(alarm_after_halt("takes: 1 h, while: -Alarm",
                                 "methods: [{do: Shop}, {needs: Alarm, do: []}]", 350) == 60);
    assert_true(alarm_after_halt("takes: 300", until, 200) == 200);
    assert_true(alarm_after_halt("takes: 5", "methods: [{do: Shop}]", 300) == 300);
}

TEST(a_muster_is_the_first_alarm_if_the_crowd_then_leaves_by_the_same_goal) {
    assert_true(alarm_after("", "{at: 61, goal: Out, then: stay}, ") == 61);
    assert_true(alarm_after("", "{at: 348, goal: Out, then: resume}, ") == 348);
    assert_true(alarm_after("", "{at: 61, goal: Out, then: resume}, ") == 350);
    assert_true(alarm_after("", "{at: 61, goal: Eat, then: stay}, ") == 350);
    assert_true(alarm_after("", "{at: 61, goal: Out, then: stay, share: 0.1}, ") == 350);
    assert_true(alarm_after("", "{at: 61, goal: Out, then: stay}, {at: 99, goal: Work}, ") == 99);
}

TEST(a_repeated_alarm_hurries_each_agent_once) {
    stage s = open_timed(1, "actions: [{name: Work, takes: 1 h}, {name: Out}]\n"
                            "areas: [{name: Exit, action: Out, at: [200, 0]}]\n"
                            "entries: [{name: In, goals: Work, agents: 1, at: [0, 0], speed: 1}]\n"
                            "events: [{at: 60, every: 10, goal: Out, speed_factor: 2}]\n");
    run_until_empty(&s, 400);
    assert_between(throng_evacuation_seconds(s.world), 100, 102);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_event_that_makes_agents_desire_to_leave_is_an_alarm),
        cmocka_unit_test(an_event_that_ends_a_task_and_so_empties_the_place_is_the_first_alarm),
        cmocka_unit_test(a_muster_is_the_first_alarm_if_the_crowd_then_leaves_by_the_same_goal),
        cmocka_unit_test(a_repeated_alarm_hurries_each_agent_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
