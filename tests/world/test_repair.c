/* Commitment, repair and being stuck. */
#include <string.h>

#include "support/stage.h"

static const char outing[] =
    "globals: [{name: Sunny}, {name: Closed}, {name: Strike}]\n"
    "actions:\n"
    "- {name: Dress}\n"
    "- {name: Pack}\n"
    "- {name: Swim}\n"
    "- {name: Queue}\n"
    "- {name: SeeFilm, needs: -Closed}\n"
    "- {name: TakeBus, needs: -Strike}\n"
    "- {name: Read}\n"
    "tasks:\n"
    "- {name: HaveFun, methods: [{needs: Sunny, do: [Pack, Swim]}, {do: [Queue, SeeFilm]}]}\n"
    "- {name: Sunday, methods: [{do: [Dress, HaveFun, TakeBus]}, {do: Read}]}\n";

TEST(a_choice_not_yet_begun_follows_the_world_as_it_is_now) {
    stage s = open_story(outing, "Sunday", NULL);
    assert_story(&s, 1, "0 Dress");
    set_global(&s, "Sunny", true);
    assert_story(&s, 9, "1 Pack; 2 Swim; 3 TakeBus; 4 left");
    close_stage(&s);
}

TEST(beginning_an_action_commits_the_methods_above_it) {
    stage s = open_story(outing, "Sunday", NULL);
    assert_story(&s, 2, "0 Dress; 1 Queue");
    set_global(&s, "Sunny", true);
    assert_story(&s, 9, "2 SeeFilm; 3 TakeBus; 4 left");
    close_stage(&s);
}

TEST(repair_starts_with_the_innermost_unfinished_task) {
    stage s = open_story(outing, "Sunday", NULL);
    assert_story(&s, 2, "0 Dress; 1 Queue");
    set_global(&s, "Sunny", true);
    set_global(&s, "Closed", true);
    assert_story(&s, 9, "2 Pack; 3 Swim; 4 TakeBus; 5 left");
    close_stage(&s);
}

TEST(repair_climbs_to_the_goal_as_soon_as_a_later_step_is_doomed) {
    stage s = open_story(outing, "Sunday", NULL);
    assert_story(&s, 2, "0 Dress; 1 Queue");
    set_global(&s, "Strike", true);
    assert_story(&s, 9, "2 Read; 3 left");
    close_stage(&s);
}

/* Before the repair reaches Work, it has seen Round and Shift fail by nesting within themselves. */
TEST(repair_finds_an_endless_plan_through_tasks_that_failed_further_in) {
    stage s = open_story(
        "facts: Owes\n"
        "actions: [{name: Dig, gives: Warm}]\n"
        "tasks:\n"
        "- {name: Work, methods: [{do: [Shift, Warm, -Owes]}]}\n"
        "- {name: Round, methods: [{do: [Dig, Again]}, {needs: Warm, do: Shift}, {do: []}]}\n"
        "- {name: Shift, methods: [{needs: Owes, do: [Round, Dig, Round]}, {do: Dig}]}\n"
        "- {name: Again, methods: [{do: Work}]}\n",
        "Work", "Owes");
    assert_story(&s, 5, "0 Dig; 1 Dig; 2 Dig; 3 Dig; 4 Dig");
    close_stage(&s);
}

static const char shopping[] = "globals: [{name: Open}, {name: Raining}]\n"
                               "facts: HasMoney\n"
                               "actions:\n"
                               "- {name: Walk}\n"
                               "- {name: Buy, needs: [HasMoney, Open]}\n"
                               "- {name: Shelter, needs: Raining}\n"
                               "tasks: [{name: Shop, methods: [{do: [Walk, Buy]}]}]\n";

TEST(a_stuck_agent_wakes_when_the_world_changes) {
    stage s = open_story(shopping, "Shop", "HasMoney");
    assert_story(&s, 3, "0 stuck");
    set_global(&s, "Open", true);
    assert_story(&s, 3, "3 Walk; 4 Buy; 5 left");
    close_stage(&s);
}

TEST(a_stuck_agent_keeps_its_place_and_retries_in_silence) {
    stage s = open_story(shopping, "Shop", "HasMoney");
    set_global(&s, "Open", true);
    assert_story(&s, 1, "0 Walk");
    set_global(&s, "Open", false);
    set_hero_fact(&s, "HasMoney", 0);
    assert_story(&s, 1, "1 stuck");
    set_global(&s, "Open", true);
    assert_story(&s, 1, "");
    set_hero_fact(&s, "HasMoney", 1);
    assert_story(&s, 2, "3 Buy; 4 left");
    close_stage(&s);
}

TEST(stuck_agents_are_counted_by_reason) {
    stage s = open_story(shopping, "Shelter", NULL);
    set_global(&s, "Open", true);
    spawn_many(&s, 3, "Shop", NULL);
    run_ticks(&s, 1);
    assert_int_equal(stats_of(&s).stuck, 4);

    const throng_stuck *reasons = NULL;
    size_t count = 0;
    assert_ok(throng_why_stuck(s.world, &reasons, &count, NULL));
    assert_int_equal(count, 2);
    assert_int_equal(reasons[0].agents, 3);
    assert_int_equal(reasons[0].status, THRONG_NO_PLAN);
    assert_non_null(strstr(reasons[0].reason, "HasMoney"));
    assert_non_null(strstr(reasons[1].reason, "Raining"));
    close_stage(&s);
}

TEST(min_horizon_walks_into_what_look_ahead_would_see) {
    throng_world_def def = throng_default_world();
    def.planner = THRONG_MIN_HORIZON;
    stage s = open_stage(scenario_from(shopping), &def);
    s.hero = spawn_one(&s, "Shop", NULL);
    assert_story(&s, 3, "0 Walk; 1 Walk; 2 Walk");
    close_stage(&s);
}

TEST(an_agent_does_not_overshoot_a_count_back_and_forth_for_ever) {
    const char *yaml = "facts: [{name: Floor, range: 0..3}]\n"
                       "actions:\n"
                       "- {name: Leap, gives: Floor += 2}\n"
                       "- {name: Drop, gives: Floor -= 2}\n"
                       "- {name: Up, gives: Floor += 1}\n"
                       "- {name: Down, gives: Floor -= 1}\n"
                       "- {name: Knock, needs: Floor = 2, gives: Heard}\n";
    stage s = open_story(yaml, "Heard", "Floor = 1");
    run_ticks(&s, 10);
    assert_int_equal(stats_of(&s).finished, 1);
    close_stage(&s);
}

TEST(everyone_gets_through_the_toll_gate) {
    stage s = open_stage(example_scenario("toll.yaml"), NULL);
    run_ticks(&s, 10);
    assert_int_equal(stats_of(&s).finished, 100);
    assert_int_equal(times_begun(&s, "Board"), 100);
    assert_int_equal(times_begun(&s, "BuyAtKiosk"), 0);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_choice_not_yet_begun_follows_the_world_as_it_is_now),
        cmocka_unit_test(beginning_an_action_commits_the_methods_above_it),
        cmocka_unit_test(repair_starts_with_the_innermost_unfinished_task),
        cmocka_unit_test(repair_climbs_to_the_goal_as_soon_as_a_later_step_is_doomed),
        cmocka_unit_test(repair_finds_an_endless_plan_through_tasks_that_failed_further_in),
        cmocka_unit_test(a_stuck_agent_wakes_when_the_world_changes),
        cmocka_unit_test(a_stuck_agent_keeps_its_place_and_retries_in_silence),
        cmocka_unit_test(stuck_agents_are_counted_by_reason),
        cmocka_unit_test(min_horizon_walks_into_what_look_ahead_would_see),
        cmocka_unit_test(an_agent_does_not_overshoot_a_count_back_and_forth_for_ever),
        cmocka_unit_test(everyone_gets_through_the_toll_gate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
