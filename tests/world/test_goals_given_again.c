/* Goals that agents have already, detours from delays, and the times of alarms. */
#include "support/dice.h"
#include "support/restaging.h"
#include "support/scene.h"

#define DAY                                                                                        \
    "actions:\n"                                                                                   \
    "  - {for: 'act in Dig, Sow, Hide, Wave, Go', name: <act>, takes: 3}\n"                        \
    "  - {name: Sit, takes: 900}\n"                                                                \
    "  - {name: Meet, takes: 3, gives: Met}\n"                                                     \
    "tasks: [{name: Work, methods: [{do: [Dig, Sow]}]}]\n"

static stage open_timed(const char *yaml) {
    throng_world_def def = throng_default_world();
    def.times_journeys = true;
    return open_stage(scenario_from(yaml), &def);
}

static stage open_day(const char *events, const char *goal) {
    stage s = open_timed(text_format(DAY "events: [%s]\n", events).chars);
    s.hero = spawn_one(&s, goal, NULL);
    return s;
}

static throng_journey_stats journeys_to(const stage *s, const char *goal) {
    throng_journey_stats stats;
    assert_ok(
        throng_get_journey_stats(s->world, index_of(s->scenario, THRONG_GOAL, goal), &stats, NULL));
    return stats;
}

static throng_event_time time_of(const stage *s, uint32_t event) {
    throng_event_time time;
    assert_ok(throng_get_event_time(s->world, event, &time, NULL));
    return time;
}

TEST(a_host_may_give_the_same_goal_in_every_tick) {
    stage s = open_day("", "Work");
    for (int tick = 0; tick <= 6; tick++) {
        set_hero_goal(&s, "Work", THRONG_LEAVE);
        run_ticks(&s, 1);
    }
    assert_int_equal(stats_of(&s).steps, 2);
    assert_near(journeys_to(&s, "Work").longest, 6, 0);
    close_stage(&s);
}

TEST(only_the_ending_changes_and_no_goal_between_starts_it_over) {
    stage s = open_day("", "Work");
    assert_story(&s, 4, "0 Dig; 3 Sow");
    set_hero_goal(&s, NULL, THRONG_STAY);
    set_hero_goal(&s, "Work", THRONG_LEAVE);
    assert_story(&s, 4, "4 redirected, Dig; 7 Sow");
    set_hero_goal(&s, "Work", THRONG_STAY);
    assert_story(&s, 4, "10 finished");
    close_stage(&s);
}

TEST(an_agent_on_a_detour_goes_back_to_where_it_was) {
    stage s = open_day("{at: 4, goal: Sit, then: resume}, {at: 9, goal: Work}", "Work");
    assert_story(&s, 13, "0 Dig; 3 Sow; 4 redirected, Sit; 9 redirected, Sow; 12 left");
    assert_near(journeys_to(&s, "Work").longest, 12, 0);
    assert_near(time_of(&s, 0).seconds, 5, 0);
    close_stage(&s);
}

TEST(a_detour_that_is_given_for_good_goes_on) {
    stage s = open_day("{at: 1, goal: Work, then: resume}, {at: 5, goal: Work}", "Sit");
    assert_story(&s, 8, "0 Sit; 1 redirected, Dig; 4 Sow; 7 left");
    close_stage(&s);
}

TEST(a_repeated_alarm_spares_both_a_delay_and_a_detour) {
    stage s = open_day("{at: 2, every: 1, goal: Go, delay: 10}, {at: 4, goal: Wave, then: resume}",
                       "Sit");
    assert_story(&s, 20, "0 Sit; 2 redirected; 4 Wave; 7 resumed; 12 Go; 15 left");
    assert_near(throng_evacuation_seconds(s.world), 13, 0);
    assert_int_equal(time_of(&s, 0).agents, 1);
    close_stage(&s);
}

TEST(a_repeated_call_leaves_those_who_have_gathered) {
    stage s = open_day("{at: 1, every: 2, goal: Met, then: stay}", "Sit");
    assert_story(&s, 20, "0 Sit; 1 redirected, Meet; 4 finished");
    assert_int_equal(journeys_to(&s, "Met").count, 1);
    close_stage(&s);
}

TEST(a_delay_that_ends_during_a_detour_holds_nobody_up) {
    stage s = open_day("{at: 1, goal: Go, delay: 2}, {at: 2, goal: Wave, then: resume}", "Sit");
    assert_story(&s, 9, "0 Sit; 1 redirected; 2 Wave; 5 resumed, Go; 8 left");
    close_stage(&s);
}

TEST(a_detour_keeps_the_delay_of_another) {
    stage s = open_day("{at: 1, goal: Go, delay: 30}, {at: 2, goal: Hide, then: resume, delay: 10},"
                       "{at: 3, goal: Wave, then: resume}",
                       "Sit");
    assert_story(&s, 40,
                 "0 Sit; 1 redirected; 3 Wave; 6 resumed; 12 Hide; 15 resumed; 31 Go; 34 left");
    close_stage(&s);
}

TEST(a_delay_outlasts_an_edit_that_removes_the_detour) {
    stage s = open_day("{at: 1, goal: Go, delay: 9}, {at: 2, goal: Sit, then: resume}", "Work");
    run_ticks(&s, 4);
    const char *yaml = "actions: [{name: Go, takes: 3}]\n"
                       "events: [{at: 1, goal: Go, delay: 9}]\n";
    throng_builder *edited = builder_from(yaml);
    assert_ok(throng_edit(s.world, edited, NULL));
    throng_builder_destroy(edited);
    save_and_restore(&s, yaml);
    run_ticks(&s, 20);
    assert_near(throng_evacuation_seconds(s.world), 12, 0);
    close_stage(&s);
}

TEST(an_event_lets_an_action_stand_that_the_host_has_completed) {
    stage s = open_day("{at: 1, goal: Go}", "Meet");
    run_ticks(&s, 1);
    complete_hero_action(&s);
    assert_story(&s, 1, "1 Go");
    assert_true(hero_fact(&s, "Met"));
    close_stage(&s);
}

#define HALL                                                                                       \
    DAY "kinds: [{name: A}, {name: B}, {name: C}]\n"                                               \
        "facts: Awake\n"                                                                           \
        "areas: [{name: Door, action: Go, capacity: 1}]\n"                                         \
        "entries:\n"                                                                               \
        "  - {for: 'k in A, B, C', name: In<k>, goals: Sit, kinds: <k>, agents: 100}\n"

TEST(each_phase_of_an_evacuation_has_its_own_time) {
    const char *yaml = HALL "events:\n"
                            "  - {at: 0, goal: Sit, then: stay}\n"
                            "  - {at: 5, who: [A, B, Awake], goal: Go}\n"
                            "  - {at: 10, every: 7, who: [A, C], goal: Go}\n"
                            "  - {at: 700, who: B, goal: Go}\n";
    stage s = open_timed(yaml);
    run_ticks(&s, 200);
    assert_int_equal(time_of(&s, 2).unfinished, 200 - 63);
    assert_true(time_of(&s, 2).seconds < 0);
    save_and_restore(&s, yaml);
    run_ticks(&s, 900);
    assert_true(time_of(&s, 1).agents == 0 && time_of(&s, 1).start < 0);
    assert_true(time_of(&s, 2).agents == 200 && time_of(&s, 2).start == 10);
    assert_near(time_of(&s, 2).seconds, 600, 0);
    assert_near(time_of(&s, 3).seconds, 300, 0);
    assert_near(throng_evacuation_seconds(s.world), 990, 0);
    throng_area_stats door;
    assert_ok(throng_get_area_stats(s.world, 0, &door, NULL));
    assert_int_equal(door.abandoned, 0);
    close_stage(&s);
}

TEST(an_alarm_in_the_first_tick_is_the_first_even_after_a_save) {
    const char *yaml = HALL "events: [{at: 0, who: A, goal: Go}, {at: 400, goal: Go}]\n";
    stage s = open_timed(yaml);
    run_ticks(&s, 9);
    save_and_restore(&s, yaml);
    run_ticks(&s, 1100);
    assert_near(throng_evacuation_seconds(s.world), 1000, 0);
    close_stage(&s);
}

TEST(an_agent_that_the_host_removes_is_done) {
    stage s = open_day("{at: 1, goal: Sit}", "Work");
    run_ticks(&s, 5);
    assert_ok(throng_remove(s.world, &s.hero, 1, NULL, NULL));
    assert_near(time_of(&s, 0).seconds, 4, 0);
    close_stage(&s);
}

/* Each agent's delay is drawn, so the oracle is the same run with no detours. */
TEST(short_detours_move_nobodys_delay) {
    dice d = dice_from(1);
    for (int round = 0; round < 10; round++) {
        throng_journey_stats journeys[2];
        for (int detours = 0; detours < 2; detours++) {
            text yaml = text_format(
                DAY "entries: [{name: In, goals: Sit, agents: 3000}]\n"
                    "events: [{at: 1, goal: Go, delay: 40..%d},\n"
                    "  {for: 'g in Wave, Work', at: %d, share: %g, goal: <g>, then: resume}]\n",
                50 + 200 * round, roll_between(&d, 2, 25), detours * 0.7);
            stage s = open_timed(yaml.chars);
            run_ticks(&s, roll_between(&d, 2, 35));
            save_and_restore(&s, yaml.chars);
            run_ticks(&s, 2000);
            journeys[detours] = journeys_to(&s, "Go");
            assert_int_equal(times_begun(&s, "Wave") > 0, detours);
            close_stage(&s);
        }
        assert_int_equal(journeys[1].count, 3000);
        assert_true(journeys[1].mean == journeys[0].mean);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_may_give_the_same_goal_in_every_tick),
        cmocka_unit_test(only_the_ending_changes_and_no_goal_between_starts_it_over),
        cmocka_unit_test(an_agent_on_a_detour_goes_back_to_where_it_was),
        cmocka_unit_test(a_detour_that_is_given_for_good_goes_on),
        cmocka_unit_test(a_repeated_alarm_spares_both_a_delay_and_a_detour),
        cmocka_unit_test(a_repeated_call_leaves_those_who_have_gathered),
        cmocka_unit_test(a_delay_that_ends_during_a_detour_holds_nobody_up),
        cmocka_unit_test(a_detour_keeps_the_delay_of_another),
        cmocka_unit_test(a_delay_outlasts_an_edit_that_removes_the_detour),
        cmocka_unit_test(an_event_lets_an_action_stand_that_the_host_has_completed),
        cmocka_unit_test(each_phase_of_an_evacuation_has_its_own_time),
        cmocka_unit_test(an_alarm_in_the_first_tick_is_the_first_even_after_a_save),
        cmocka_unit_test(an_agent_that_the_host_removes_is_done),
        cmocka_unit_test(short_detours_move_nobodys_delay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
