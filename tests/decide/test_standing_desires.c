/* Desires that stand for a while, and desires that have no plan. */
#include "support/minds.h"
#include "support/restaging.h"
#include "throng/formats.h"

#include <stdlib.h>

/* The hero's own goal is Work. Getting Rich takes a Key, and Famous a Pass. */
static text day(const char *desires, const char *rest) {
    return text_format("facts: Key, Pass, Hungry\n"
                       "actions:\n"
                       "  - {for: 'act in Dig, Sow, Watch, Hide, Wave', name: <act>, takes: 3}\n"
                       "  - {name: Eat, takes: 3, gives: Fed}\n"
                       "  - {name: Pick, takes: 3, gives: Open}\n"
                       "  - {name: Rob, takes: 3, needs: [Key, Open], gives: Rich}\n"
                       "  - {name: Sing, takes: 3, needs: Pass, gives: Famous}\n"
                       "tasks: [{name: Work, methods: [{do: [Dig, Sow]}]}]\n"
                       "deciders:\n"
                       "  - {name: Needs, desires: [%s]}\n%s\n",
                       desires, rest);
}

static stage open_day(const char *desires, const char *rest) {
    return open_story(day(desires, rest).chars, "Work", NULL);
}

TEST(the_agents_own_goal_does_not_advance_between_rounds) {
    stage s = open_day("{goal: Watch, when: time < 8}", "");
    assert_story(&s, 9, "0 Watch; 3 resumed; 4 Watch; 7 resumed; 8 Dig");
    close_stage(&s);
    s = open_day("{goal: Watch, when: time < 15}", "cycle: 10");
    assert_story(&s, 21, "0 Watch; 3 resumed; 10 Watch; 13 resumed; 20 Dig");
    close_stage(&s);
}

TEST(one_that_desires_nothing_more_does_not_wait_for_the_cycle) {
    stage s = open_day("{goal: Fed}", "cycle: 60");
    assert_story(&s, 5, "0 Eat; 3 resumed; 4 Dig");
    close_stage(&s);
}

TEST(nor_does_it_advance_after_an_ordered_detour) {
    stage s =
        open_day("{goal: Watch, when: time >= 2}", "events: [{at: 1, goal: Wave, then: resume}]");
    assert_story(&s, 6, "0 Dig; 1 redirected, Wave; 4 resumed; 5 Watch");
    close_stage(&s);
}

TEST(nor_when_it_is_given_between_cycles) {
    stage s = open_day("{goal: Watch}", "cycle: 10\nevents: [{at: 1, goal: Hide}]");
    assert_story(&s, 5, "0 Watch; 1 redirected, Watch; 4 resumed");
    close_stage(&s);
}

TEST(a_desire_with_until_still_stands_after_a_stronger_one) {
    text yaml = day("{goal: Fed, when: time = 0, until: Fed},"
                    "{goal: Hide, when: time >= 1 and time < 4, priority: 1}",
                    "");
    stage s = open_story(yaml.chars, "Work", NULL);
    assert_story(&s, 3, "0 Eat; 1 redirected, Hide");
    save_and_restore(&s, yaml.chars);
    assert_story(&s, 6, "4 Eat; 7 resumed; 8 Dig");
    close_stage(&s);
}

TEST(any_number_of_them_may_stand) {
    stage s = open_story("actions: [{for: n in 1..60, name: Do<n>, takes: 99}]\n"
                         "deciders: [{name: Many, desires: [{for: n in 1..60, goal: Do<n>,\n"
                         "  when: time = <n>, until: time > 121 - <n>, priority: <n>}]}]\n",
                         NULL, NULL);
    run_ticks(&s, 61);
    for (int n = 60; n >= 1; n--) {
        run_ticks(&s, 1);
        assert_string_equal(choice_of(&s, s.hero), text_format("Do%d", n).chars);
    }
    close_stage(&s);
}

TEST(an_event_keeps_its_detour_though_a_desire_names_the_goal) {
    stage s = open_day("{goal: Hide, when: Hungry}", "events: [{at: 1, goal: Hide, then: resume}]");
    assert_story(&s, 5, "0 Dig; 1 redirected, Hide; 4 resumed, Dig");
    close_stage(&s);
}

TEST(an_order_takes_over_the_detour_that_a_desire_began) {
    stage s =
        open_day("{goal: Hide, when: time < 2}", "events: [{at: 1, goal: Hide, then: resume}]");
    assert_story(&s, 5, "0 Hide; 3 resumed; 4 Dig");
    close_stage(&s);
}

TEST(a_desire_for_the_agents_own_goal_changes_only_how_it_ends) {
    stage s = open_day("{goal: Work, when: time = 4, then: stay}", "");
    assert_story(&s, 7, "0 Dig; 3 Sow; 6 finished");
    close_stage(&s);
}

TEST(the_agents_own_goal_given_again_leaves_its_desire_alone) {
    stage s = open_day("{goal: Fed, when: time >= 4}", "events: [{at: 5, goal: Work, then: stay}]");
    assert_story(&s, 12, "0 Dig; 3 Sow; 4 redirected, Eat; 7 resumed; 8 Sow; 11 finished");
    close_stage(&s);
}

TEST(an_edit_that_removes_a_desire_ends_its_detour) {
    stage s = open_day("{goal: Watch}", "");
    assert_story(&s, 1, "0 Watch");
    throng_builder *builder = builder_from(day("{goal: Hide, when: Hungry}", "").chars);
    assert_ok(throng_edit(s.world, builder, NULL));
    assert_story(&s, 1, "1 redirected, Dig");
    throng_builder_destroy(builder);
    close_stage(&s);
}

/* Release 0.1.0 saved this at tick 5, and did not note who gave a detour. */
TEST(detours_in_a_snapshot_of_version_1_find_their_givers) {
    throng_builder *builder = fixture_builder("detours.yaml", NULL, 0);
    stage s = {0};
    assert_ok(throng_restore_file(builder, NULL, THRONG_FIXTURES "/version-1-detours.snapshot",
                                  &s.world, NULL));
    s.scenario = compile_and_destroy(builder);
    s.hero = throng_agent_at(s.world, 0);
    assert_story(&s, 30, "22 resumed; 23 Work; 33 left");
    close_stage(&s);
}

#define AMBITIONS "{goal: Rich, priority: 3}, {goal: Famous, priority: 2}, {goal: Fed}"

TEST(a_desire_with_no_plan_yields_and_interrupts_nothing) {
    for (throng_planner planner = 0; planner <= THRONG_MIN_HORIZON; planner++) {
        throng_world_def def = throng_default_world();
        def.planner = planner;
        stage s = open_stage(scenario_from(day(AMBITIONS, "").chars), &def);
        s.hero = spawn_one(&s, "Work", NULL);
        assert_story(&s, 1, "0 Eat");
        assert_string_equal(choice_of(&s, s.hero), "Fed");
        assert_story(&s, 10, "3 resumed; 4 Dig; 7 Sow; 10 left");
        close_stage(&s);
    }
}

TEST(it_is_taken_up_when_it_has_a_plan_and_yields_when_that_fails) {
    stage s = open_day("{goal: Rich}", "");
    assert_story(&s, 1, "0 Dig");
    set_hero_fact(&s, "Key", 1);
    assert_story(&s, 1, "1 redirected, Pick");
    set_hero_fact(&s, "Key", 0);
    assert_story(&s, 4, "4 stuck; 5 Dig");
    set_hero_fact(&s, "Key", 1);
    assert_story(&s, 1, "6 redirected, Rob");
    close_stage(&s);
}

TEST(it_does_not_take_the_place_of_the_agents_own_goal) {
    stage s = open_day("{goal: Rich, then: leave}", "");
    assert_story(&s, 7, "0 Dig; 3 Sow; 6 left");
    close_stage(&s);
}

TEST(a_decider_whose_desires_have_no_plan_yields_in_its_turn) {
    stage s = open_day("{goal: Ambition, priority: 1}, {goal: Fed}",
                       "  - {name: Ambition, desires: [{goal: Rich}, {goal: Famous}]}");
    assert_story(&s, 1, "0 Eat");
    set_hero_fact(&s, "Pass", 1);
    assert_story(&s, 1, "1 redirected, Sing");
    close_stage(&s);
}

TEST(a_desire_yields_while_its_only_area_is_closed) {
    stage s = open_day("{goal: Fed}", "areas: [{name: Cafe, action: Eat}]\n"
                                      "events: [{at: 0, close: Cafe}, {at: 4, open: Cafe}]");
    assert_story(&s, 5, "0 Dig; 3 Sow; 4 redirected, Eat");
    close_stage(&s);
}

/* The oracle is plain: each agent does the first of the actions that it has the key to. */
TEST(a_crowd_finds_the_strongest_desires_with_plans_on_any_threads) {
    enum { DESIRES = 40, AGENTS = 9000 };
    const char *yaml = "facts: [{name: Rank, range: 0..63}]\n"
                       "actions: [{for: n in 0..39, name: Do<n>, needs: Rank <= <n>, takes: 9}]\n"
                       "deciders: [{name: Many, desires:\n"
                       "  [{for: n in 0..39, goal: Do<n>, priority: -<n>}]}]\n";
    for (uint32_t threads = 1; threads <= 3; threads++) {
        throng_world_def def = throng_default_world();
        def.threads = threads;
        stage s = open_stage(scenario_from(yaml), &def);
        throng_agent *agents = spawn_idle(&s, AGENTS);
        for (uint32_t i = 0; i < AGENTS; i++)
            assert_ok(throng_set_fact(s.world, &agents[i], 1, 0, i * 7 % 43, NULL, NULL));
        run_ticks(&s, 2);
        for (uint32_t i = 0; i < AGENTS; i++)
            assert_int_equal(info_of(&s, agents[i]).step.action,
                             i * 7 % 43 < DESIRES ? i * 7 % 43 : THRONG_NONE);
        assert_int_equal(decider_stats(&s, "Many").evaluations, 2 * AGENTS);
        free(agents);
        close_stage(&s);
    }
}

/* It takes a long look ahead to see that the flag cannot be planted. */
#define FAR_SUMMIT                                                                                 \
    "facts: [{name: Height, range: 0..20000}, Flag]\n"                                             \
    "actions:\n"                                                                                   \
    "- {name: Climb, gives: Height += 1, takes: host}\n"                                           \
    "- {name: Plant, needs: Flag}\n"                                                               \
    "- {name: Stroll, takes: 99}\n"                                                                \
    "tasks:\n"                                                                                     \
    "- {name: Ascend, methods: [{needs: Height < 20000, do: [Climb, Ascend]},\n"                   \
    "                           {needs: Height >= 20000, do: Plant}]}\n"                           \
    "deciders: [{name: Whims, desires: [{goal: Ascend}]}]\n"

TEST(a_costly_desire_with_no_plan_is_taken_up_only_once) {
    stage s = open_story(FAR_SUMMIT, "Stroll", NULL);
    assert_story(&s, 3, "0 stuck; 1 Stroll");
    save_and_restore(&s, FAR_SUMMIT);
    set_hero_fact(&s, "Height", 5);
    assert_story(&s, 3, "");
    set_hero_fact(&s, "Flag", 1);
    assert_story(&s, 1, "6 redirected, Climb");
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_agents_own_goal_does_not_advance_between_rounds),
        cmocka_unit_test(one_that_desires_nothing_more_does_not_wait_for_the_cycle),
        cmocka_unit_test(nor_does_it_advance_after_an_ordered_detour),
        cmocka_unit_test(nor_when_it_is_given_between_cycles),
        cmocka_unit_test(a_desire_with_until_still_stands_after_a_stronger_one),
        cmocka_unit_test(any_number_of_them_may_stand),
        cmocka_unit_test(an_event_keeps_its_detour_though_a_desire_names_the_goal),
        cmocka_unit_test(an_order_takes_over_the_detour_that_a_desire_began),
        cmocka_unit_test(a_desire_for_the_agents_own_goal_changes_only_how_it_ends),
        cmocka_unit_test(the_agents_own_goal_given_again_leaves_its_desire_alone),
        cmocka_unit_test(an_edit_that_removes_a_desire_ends_its_detour),
        cmocka_unit_test(detours_in_a_snapshot_of_version_1_find_their_givers),
        cmocka_unit_test(a_desire_with_no_plan_yields_and_interrupts_nothing),
        cmocka_unit_test(it_is_taken_up_when_it_has_a_plan_and_yields_when_that_fails),
        cmocka_unit_test(it_does_not_take_the_place_of_the_agents_own_goal),
        cmocka_unit_test(a_decider_whose_desires_have_no_plan_yields_in_its_turn),
        cmocka_unit_test(a_desire_yields_while_its_only_area_is_closed),
        cmocka_unit_test(a_crowd_finds_the_strongest_desires_with_plans_on_any_threads),
        cmocka_unit_test(a_costly_desire_with_no_plan_is_taken_up_only_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
