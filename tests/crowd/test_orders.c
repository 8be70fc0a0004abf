/* The host gives agents new goals. */
#include "support/stage.h"

static const char guard[] = "actions:\n"
                            "- {name: North, gives: SawNorth, takes: 3}\n"
                            "- {name: South, takes: 3}\n"
                            "- {name: Cook, gives: HasMeal}\n"
                            "- {name: Eat, needs: HasMeal, gives: Fed}\n"
                            "tasks: [{name: Patrol, methods: [{do: [North, South]}]}]\n";

TEST(an_agent_without_a_goal_idles_until_it_gets_one) {
    stage s = open_story(guard, NULL, NULL);
    assert_story(&s, 3, "");
    assert_int_equal(info_of(&s, s.hero).activity, THRONG_IDLE);
    set_hero_goal(&s, "Fed", THRONG_LEAVE);
    assert_story(&s, 3, "3 Cook; 4 Eat; 5 left");
    close_stage(&s);
}

TEST(an_agent_that_stays_idles_after_its_goal) {
    stage s = open_story(guard, NULL, NULL);
    set_hero_goal(&s, "Fed", THRONG_STAY);
    assert_story(&s, 9, "0 Cook; 1 Eat; 2 finished");
    assert_int_equal(stats_of(&s).idle, 1);
    assert_false(throng_is_over(s.world));
    close_stage(&s);
}

TEST(a_new_goal_interrupts_the_running_action) {
    stage s = open_story(guard, "Patrol", NULL);
    assert_story(&s, 1, "0 North");
    set_hero_goal(&s, "Fed", THRONG_LEAVE);
    assert_story(&s, 1, "1 redirected, Cook");
    assert_false(hero_fact(&s, "SawNorth"));
    close_stage(&s);
}

TEST(a_new_goal_lets_an_action_that_was_due_complete) {
    stage s = open_story(guard, "Patrol", NULL);
    assert_story(&s, 3, "0 North");
    set_hero_goal(&s, "Fed", THRONG_LEAVE);
    assert_story(&s, 1, "3 Cook");
    assert_true(hero_fact(&s, "SawNorth"));
    close_stage(&s);
}

TEST(a_new_goal_does_not_save_a_due_action_whose_while_fails) {
    const char *yaml = "globals: [{name: Open, starts: true}]\n"
                       "actions: [{name: Cross, while: Open, gives: Across}, {name: Rest}]\n";
    stage s = open_story(yaml, "Across", NULL);
    assert_story(&s, 1, "0 Cross");
    set_hero_goal(&s, "Rest", THRONG_LEAVE);
    set_global(&s, "Open", false);
    assert_story(&s, 1, "1 broken, Rest");
    assert_false(hero_fact(&s, "Across"));
    close_stage(&s);
}

TEST(taking_the_goal_away_stops_the_agent) {
    stage s = open_story(guard, "Patrol", NULL);
    assert_story(&s, 1, "0 North");
    set_hero_goal(&s, NULL, THRONG_STAY);
    assert_story(&s, 9, "1 redirected");
    assert_int_equal(info_of(&s, s.hero).activity, THRONG_IDLE);
    close_stage(&s);
}

TEST(a_direct_order_tests_its_needs_and_does_not_achieve_them) {
    stage s = open_story(guard, "Eat", NULL);
    assert_story(&s, 2, "0 stuck");
    set_hero_fact(&s, "HasMeal", 1);
    assert_story(&s, 2, "2 Eat; 3 left");
    close_stage(&s);
}

TEST(an_agent_resumes_where_it_was_interrupted) {
    stage s = open_story(guard, "Patrol", NULL);
    assert_story(&s, 4, "0 North; 3 South");
    set_hero_goal(&s, "Fed", THRONG_RESUME);
    assert_story(&s, 3, "4 redirected, Cook; 5 Eat; 6 resumed, South");
    assert_int_equal(info_of(&s, s.hero).goal, index_of(s.scenario, THRONG_GOAL, "Patrol"));
    assert_story(&s, 9, "9 left");
    assert_int_equal(stats_of(&s).finished, 1);
    close_stage(&s);
}

TEST(an_idle_agent_resumes_idling) {
    stage s = open_story(guard, NULL, NULL);
    set_hero_goal(&s, "Cook", THRONG_RESUME);
    assert_story(&s, 9, "0 Cook; 1 resumed");
    assert_int_equal(info_of(&s, s.hero).activity, THRONG_IDLE);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_without_a_goal_idles_until_it_gets_one),
        cmocka_unit_test(an_agent_that_stays_idles_after_its_goal),
        cmocka_unit_test(a_new_goal_interrupts_the_running_action),
        cmocka_unit_test(a_new_goal_lets_an_action_that_was_due_complete),
        cmocka_unit_test(a_new_goal_does_not_save_a_due_action_whose_while_fails),
        cmocka_unit_test(taking_the_goal_away_stops_the_agent),
        cmocka_unit_test(a_direct_order_tests_its_needs_and_does_not_achieve_them),
        cmocka_unit_test(an_agent_resumes_where_it_was_interrupted),
        cmocka_unit_test(an_idle_agent_resumes_idling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
