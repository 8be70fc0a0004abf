/* Each way in which an earlier method can become possible. test_random_lives.c compares the rule
 * itself with the reference agent. */
#include <string.h>

#include "support/stage.h"

#define GUARD                                                                                      \
    "facts: [Enemy, Other]\n"                                                                      \
    "globals: [{name: Alarm, host: true}]\n"                                                       \
    "actions: [{name: Patrol, takes: 10}, {name: Fight, takes: 2, gives: -Enemy},\n"               \
    "          {name: Hide, takes: 3}]\n"                                                          \
    "tasks:\n"                                                                                     \
    "  - {name: Guard, reactive: true, methods: [{needs: Alarm, do: Hide},\n"                      \
    "     {needs: Enemy, do: [Fight, Guard]}, {do: [Patrol, Guard]}]}\n"

TEST(a_fact_or_a_global_interrupts_a_later_method) {
    stage s = open_story(GUARD, "Guard", "");
    assert_story(&s, 3, "0 Patrol");
    set_hero_fact(&s, "Enemy", 1);
    assert_story(&s, 4, "3 redirected, Fight; 5 Patrol");
    set_global(&s, "Alarm", true);
    assert_story(&s, 1, "7 redirected, Hide");
    set_hero_fact(&s, "Enemy", 1);
    assert_story(&s, 5, "10 left");
    close_stage(&s);
}

TEST(a_change_that_is_undone_before_the_tick_disturbs_nobody) {
    stage s = open_story(GUARD, "Guard", "");
    run_ticks(&s, 2);
    set_hero_fact(&s, "Enemy", 1);
    set_hero_fact(&s, "Enemy", 0);
    set_hero_fact(&s, "Other", 1);
    assert_story(&s, 9, "10 Patrol");
    close_stage(&s);
}

TEST(events_and_rules_interrupt_in_their_own_tick) {
    stage s = open_story(GUARD "events: [{at: 4, set: Enemy}]\n"
                               "rules: [{when: time > 8.5 and time < 9.5, do: Enemy = true}]\n",
                         "Guard", "");
    assert_story(&s, 12, "0 Patrol; 4 redirected, Fight; 6 Patrol; 9 redirected, Fight; 11 Patrol");
    close_stage(&s);
}

TEST(a_lifted_bar_interrupts) {
    stage s = open_story("actions: [{name: Ride, takes: 5}, {name: Walk, takes: 50}]\n"
                         "tasks: [{name: Go, reactive: true, methods: [{do: Ride}, {do: Walk}]}]\n",
                         "Go", "");
    run_ticks(&s, 1);
    fail_hero_action(&s);
    assert_story(&s, 20, "1 failed, Walk; 11 redirected, Ride; 16 left");
    close_stage(&s);
}

TEST(an_area_that_opens_interrupts) {
    stage s = open_story("actions: [{name: Ride, takes: 5}, {name: Walk, takes: 50}]\n"
                         "tasks: [{name: Go, reactive: true, methods: [{do: Ride}, {do: Walk}]}]\n"
                         "areas: [{name: Bus, action: Ride, closed: true}]\n"
                         "events: [{at: 7, open: Bus}]\n",
                         "Go", "");
    assert_story(&s, 20, "0 Walk; 7 redirected, Ride; 12 left");
    close_stage(&s);
}

TEST(a_methods_own_steps_end_it_unless_they_were_its_last) {
    const char *yaml = "actions: [{name: Arm, gives: Armed}, {name: Drill}, {name: Shoot}]\n"
                       "tasks:\n"
                       "  - {name: Long, reactive: true,\n"
                       "     methods: [{needs: Armed, do: Shoot}, {do: [Arm, Drill]}]}\n"
                       "  - {name: Short, reactive: true,\n"
                       "     methods: [{needs: Armed, do: Shoot}, {do: Arm}]}\n";
    stage s = open_story(yaml, "Long", "");
    assert_story(&s, 4, "0 Arm; 1 Shoot; 2 left");
    close_stage(&s);
    s = open_story(yaml, "Short", "");
    assert_story(&s, 4, "0 Arm; 1 left");
    close_stage(&s);
}

TEST(until_cuts_a_round_short) {
    stage s =
        open_story("actions: [{name: Work, takes: 10}]\n"
                   "tasks: [{name: Shift, reactive: true, until: 14, methods: [{do: Work}]}]\n",
                   "Shift", "");
    assert_story(&s, 30, "0 Work; 10 Work; 14 redirected, left");
    close_stage(&s);
}

/* The earlier method's own need comes and goes, but it never leads to a plan. */
TEST(those_who_do_not_switch_keep_their_places_in_line) {
#define SHOP(reactive)                                                                             \
    "facts: [Card]\nglobals: [{name: Sale, timer: \"2, 3\"}]\n"                                    \
    "actions: [{name: Pay, takes: 2..6}, {name: Tap, needs: Card}]\n"                              \
    "areas: [{name: Till, action: Pay, capacity: 2}]\n"                                            \
    "tasks: [{name: Buy, reactive: " reactive ", methods: [{needs: Sale, do: Tap}, {do: Pay}]}]\n"
    const char *const texts[] = {SHOP("true"), SHOP("false")};
    uint64_t digests[2];
    for (size_t i = 0; i < 2; i++) {
        stage s = open_stage(scenario_from(texts[i]), NULL);
        spawn_many(&s, 40, "Buy", "");
        run_ticks(&s, 130);
        assert_int_equal(stats_of(&s).left, 40);
        digests[i] = stats_of(&s).digest;
        close_stage(&s);
    }
    assert_int_equal(digests[0], digests[1]);
}

#define DIGGERS(keys)                                                                              \
    "actions: [{name: Dig, takes: 50, " keys "}, {name: Sweep, takes: 40}]\n"                      \
    "tasks: [{name: Work, reactive: true, methods: [{do: Dig}, {do: Sweep}]}]\n"                   \
    "events: [{at: 5, open: [A, B]}]\n"

static void assert_that_five_of_a_hundred_switch(const char *yaml) {
    stage s = open_stage(scenario_from(yaml), NULL);
    spawn_many(&s, 100, "Work", "");
    run_ticks(&s, 6);
    assert_int_equal(s.events.count, 5);
    run_ticks(&s, 2);
    assert_int_equal(throng_next_busy_tick(s.world), 40);
    assert_int_equal(times_begun(&s, "Dig"), 5);
    assert_int_equal(times_begun(&s, "Sweep"), 100);
    close_stage(&s);
}

TEST(no_more_switch_than_there_are_goods_or_claims_for) {
    assert_that_five_of_a_hundred_switch(DIGGERS(
        "consumes: {Ore: 2}") "areas: [{name: A, action: Dig, stock: {Ore: 5}, closed: true},\n"
                              "        {name: B, action: Dig, stock: {Ore: 6}, closed: true}]\n");
    assert_that_five_of_a_hundred_switch("targets: Pit\n" DIGGERS(
        "target: Pit") "areas: [{name: A, action: Dig, holds: 1, closed: true},\n"
                       "        {name: B, action: Dig, holds: 4, closed: true}]\n");
}

TEST(an_agent_whose_own_target_has_no_goods_is_left_alone) {
    stage s = open_story(
        "targets: Pit\n"
        "actions: [{name: Dig, target: Pit, consumes: {Ore: 1}}, {name: Sweep, takes: 100},\n"
        "          {name: Fill, produces: {Ore: 1}}]\n"
        "tasks: [{name: Work, reactive: true, methods: [{do: [Dig, Work]}, {do: Sweep}]}]\n"
        "areas: [{name: A, action: [Dig, Fill], stock: {Ore: 1}}]\n",
        "Work", "");
    assert_story(&s, 35, "0 Dig; 1 Sweep");
    spawn_one(&s, "Fill", "");
    assert_story(&s, 10, "41 redirected, Dig; 42 Sweep");
    close_stage(&s);
}

TEST(a_costly_earlier_method_waits_for_the_next_decision) {
    stage s = open_story("facts: [Cold, {name: Wood, range: 0..9000}]\n"
                         "actions: [{name: Chop, gives: Wood += 1}, {name: Nap, takes: 10}]\n"
                         "tasks: [{name: Live, reactive: true,\n"
                         "         methods: [{needs: Cold, do: Wood = 5000}, {do: [Nap, Nap]}]}]\n",
                         "Live", "");
    run_ticks(&s, 2);
    set_hero_fact(&s, "Cold", 1);
    assert_story(&s, 9, "10 Chop");
    close_stage(&s);
}

TEST(a_crowd_shares_the_answer) {
    stage s = open_stage(scenario_from(GUARD), NULL);
    spawn_many(&s, 20000, "Guard", "");
    run_ticks(&s, 2);
    set_global(&s, "Alarm", true);
    run_ticks(&s, 1);
    assert_int_equal(times_begun(&s, "Hide"), 20000);
    assert_true(stats_of(&s).profile_misses < 20);
    close_stage(&s);
}

TEST(a_run_is_not_at_rest_while_a_switch_may_come) {
    stage s = open_story("globals: [{name: Late, timer: \"50, 50\"}]\n"
                         "actions: [{name: Stand, takes: host}, {name: Go}]\n"
                         "tasks: [{name: Wait, reactive: true,\n"
                         "         methods: [{needs: Late, do: Go}, {do: Stand}]}]\n",
                         "Wait", "");
    throng_ending ending = THRONG_GOES_ON;
    while (ending == THRONG_GOES_ON) {
        run_ticks(&s, 1);
        assert_ok(throng_get_ending(s.world, 1000, &ending, NULL));
    }
    assert_int_equal(ending, THRONG_OVER);
    close_stage(&s);
}

TEST(an_edit_that_makes_a_task_reactive_interrupts) {
#define TRIP(reactive)                                                                             \
    "facts: [Fare]\nactions: [{name: Ride}, {name: Walk, takes: 50}]\n"                            \
    "tasks: [{name: Go, reactive: " reactive                                                       \
    ", methods: [{needs: Fare, do: Ride}, {do: Walk}]}]\n"
    stage s = open_story(TRIP("false"), "Go", "");
    run_ticks(&s, 1);
    set_hero_fact(&s, "Fare", 1);
    assert_story(&s, 2, "");
    edit_stage(&s, TRIP("true"));
    assert_story(&s, 2, "3 redirected, Ride; 4 left");
    close_stage(&s);
}

TEST(only_a_task_that_goes_by_order_can_be_reactive) {
    throng_builder *builder = builder_from("actions: [{name: Walk}]\n");
    throng_task_def def = throng_default_task();
    def.name = "Go";
    def.methods = &(throng_method_def){.steps = "Walk", .weight = 1};
    def.method_count = 1;
    def.reactive = true;
    def.choose = THRONG_BY_WEIGHT;
    throng_error error;
    assert_true(throng_failed(throng_add_task(builder, &def, &error)));
    assert_non_null(strstr(error.message, "by order"));
    throng_builder_destroy(builder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fact_or_a_global_interrupts_a_later_method),
        cmocka_unit_test(a_change_that_is_undone_before_the_tick_disturbs_nobody),
        cmocka_unit_test(events_and_rules_interrupt_in_their_own_tick),
        cmocka_unit_test(a_lifted_bar_interrupts),
        cmocka_unit_test(an_area_that_opens_interrupts),
        cmocka_unit_test(a_methods_own_steps_end_it_unless_they_were_its_last),
        cmocka_unit_test(until_cuts_a_round_short),
        cmocka_unit_test(those_who_do_not_switch_keep_their_places_in_line),
        cmocka_unit_test(no_more_switch_than_there_are_goods_or_claims_for),
        cmocka_unit_test(an_agent_whose_own_target_has_no_goods_is_left_alone),
        cmocka_unit_test(a_costly_earlier_method_waits_for_the_next_decision),
        cmocka_unit_test(a_crowd_shares_the_answer),
        cmocka_unit_test(a_run_is_not_at_rest_while_a_switch_may_come),
        cmocka_unit_test(an_edit_that_makes_a_task_reactive_interrupts),
        cmocka_unit_test(only_a_task_that_goes_by_order_can_be_reactive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
