/* How desires take over an agent, and give it back. */
#include "support/minds.h"

#include <stdlib.h>

/* The hero's own goal is Work. */
static stage open_day(const char *desires) {
    text yaml =
        text_format("attributes: [Hunger, Thirst]\n"
                    "facts: Hungry, Scared\n"
                    "actions:\n"
                    "  - {for: 'act in Dig, Sow, Cook, Drink, Hide, Wave', name: <act>, takes: 3}\n"
                    "  - {name: Eat, takes: 3, gives: [-Hungry, Fed]}\n"
                    "tasks: [{name: Work, methods: [{do: [Dig, Sow]}]},\n"
                    "        {name: Dine, methods: [{do: [Cook, Eat]}]}]\n"
                    "deciders: [{name: Needs, desires: [%s]}]\n",
                    desires);
    return open_story(yaml.chars, "Work", NULL);
}

TEST(a_desire_is_a_detour_from_the_agents_own_goal) {
    stage s = open_day("{goal: Dine, when: Hungry}");
    assert_story(&s, 4, "0 Dig; 3 Sow");
    set_hero_fact(&s, "Hungry", 1);
    assert_story(&s, 11, "4 redirected, Cook; 7 Eat; 10 resumed; 11 Sow; 14 left");
    close_stage(&s);
}

TEST(a_desire_whose_condition_fails_is_dropped) {
    stage s = open_day("{goal: Dine, when: time >= 4 and time < 6}");
    assert_story(&s, 10, "0 Dig; 3 Sow; 4 redirected, Cook; 6 redirected, Sow; 9 left");
    close_stage(&s);
}

TEST(with_until_it_outlasts_its_condition) {
    stage s = open_day("{goal: Dine, when: time = 1, until: Fed}");
    assert_story(&s, 12, "0 Dig; 1 redirected, Cook; 4 Eat; 7 resumed; 8 Dig; 11 Sow");
    close_stage(&s);
}

#define MEAL_AND_FRIGHT(keys)                                                                      \
    "{goal: Dine, when: not Fed " keys "}, {goal: Hide, when: time = 4 or time = 5, priority: 1}"

TEST(an_interrupted_desire_goes_on_from_where_it_was) {
    stage s = open_day(MEAL_AND_FRIGHT(""));
    assert_story(&s, 11, "0 Cook; 3 Eat; 4 redirected, Hide; 6 redirected, Eat; 9 resumed; 10 Dig");
    close_stage(&s);
}

TEST(or_starts_over_if_it_is_to_be_dropped) {
    stage s = open_day(MEAL_AND_FRIGHT(", interrupted: drop"));
    assert_story(&s, 10, "0 Cook; 3 Eat; 4 redirected, Hide; 6 redirected, Cook; 9 Eat");
    close_stage(&s);
}

TEST(one_that_is_no_longer_wanted_is_not_resumed) {
    stage s = open_day("{goal: Hide, when: time = 0}, {goal: Eat, when: time > 0 and not Fed}");
    assert_story(&s, 6, "0 Hide; 1 redirected, Eat; 4 resumed; 5 Dig");
    close_stage(&s);
}

TEST(near_equal_desires_do_not_dither) {
    stage s = open_day("{goal: Cook, priority: Hunger}, {goal: Drink, priority: Thirst}");
    assert_story(&s, 1, "0 Cook");
    set_hero_attribute(&s, "Thirst", 0.09F);
    assert_story(&s, 1, "");
    set_hero_attribute(&s, "Thirst", 0.11F);
    assert_story(&s, 1, "2 redirected, Drink");
    set_hero_attribute(&s, "Hunger", 0.2F);
    assert_story(&s, 1, "");
    assert_string_equal(choice_of(&s, s.hero), "Drink");
    close_stage(&s);
}

TEST(a_goal_that_holds_is_not_desired) {
    stage s = open_day("{goal: Fed & -Hungry, priority: 2}, {goal: Wave, when: time < 5}");
    assert_story(&s, 6, "0 Eat; 3 resumed; 4 Wave; 5 redirected, Dig");
    close_stage(&s);
}

TEST(a_desire_can_end_the_agents_day) {
    stage s = open_day("{goal: Wave, when: time = 1, then: leave}");
    assert_story(&s, 6, "0 Dig; 1 redirected, Wave; 4 left");
    close_stage(&s);
}

TEST(a_desire_for_no_goal_keeps_the_agent_at_its_own) {
    stage s = open_day("{name: Diligence, goal: none, when: time < 4, priority: 1}, {goal: Wave}");
    assert_story(&s, 5, "0 Dig; 3 Sow; 4 redirected, Wave");
    close_stage(&s);
}

TEST(the_hosts_detour_is_left_to_finish) {
    stage s = open_day("{goal: Dine, when: not Fed}");
    assert_story(&s, 4, "0 Cook; 3 Eat");
    set_hero_goal(&s, "Wave", THRONG_RESUME);
    assert_story(&s, 8, "4 redirected, Wave; 7 resumed, Eat; 10 resumed; 11 Dig");
    close_stage(&s);
}

TEST(formulas_see_the_action_and_the_intention) {
    stage s = open_day("{goal: Dine, when: doing(Sow) or intends(Dine) and not doing(Eat)}");
    assert_story(&s, 9, "0 Dig; 3 Sow; 4 redirected, Cook; 7 Eat; 8 redirected, Sow");
    close_stage(&s);
}

TEST(there_may_be_any_number_of_desires) {
    stage s = open_story("attributes: [Aim]\n"
                         "actions: [{for: n in 1..2000, name: Do<n>, takes: 9}]\n"
                         "deciders: [{name: Many, desires:\n"
                         "  [{for: n in 1..2000, goal: Do<n>, priority: -abs(Aim - <n>)}]}]\n",
                         NULL, NULL);
    assert_story(&s, 1, "0 Do1");
    set_hero_attribute(&s, "Aim", 1777);
    assert_story(&s, 1, "1 redirected, Do1777");

    float aims[2000];
    for (size_t i = 0; i < COUNT_OF(aims); i++)
        aims[i] = (float)i + 1;
    throng_agent *crowd = spawn_idle(&s, COUNT_OF(aims));
    set_attribute(&s, crowd, COUNT_OF(aims), "Aim", aims);
    run_ticks(&s, 1);
    for (size_t i = 0; i < COUNT_OF(aims); i++)
        assert_int_equal(info_of(&s, crowd[i]).step.action, i);
    free(crowd);
    close_stage(&s);
}

TEST(an_agent_follows_the_first_root_that_applies) {
    stage s = open_story("facts: Staff\n"
                         "actions: [{name: Serve, takes: 9}, {name: Browse, takes: 9}]\n"
                         "deciders: [{name: A, when: Staff, desires: [{goal: Serve}]},\n"
                         "           {name: B, when: time < 3, desires: [{goal: Browse}]}]\n",
                         NULL, "Staff");
    assert_story(&s, 1, "0 Serve");
    set_hero_fact(&s, "Staff", 0);
    assert_story(&s, 3, "1 redirected, Browse; 3 redirected");
    assert_int_equal(info_of(&s, s.hero).activity, THRONG_IDLE);
    assert_string_equal(choice_of(&s, s.hero), "");
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_desire_is_a_detour_from_the_agents_own_goal),
        cmocka_unit_test(a_desire_whose_condition_fails_is_dropped),
        cmocka_unit_test(with_until_it_outlasts_its_condition),
        cmocka_unit_test(an_interrupted_desire_goes_on_from_where_it_was),
        cmocka_unit_test(or_starts_over_if_it_is_to_be_dropped),
        cmocka_unit_test(one_that_is_no_longer_wanted_is_not_resumed),
        cmocka_unit_test(near_equal_desires_do_not_dither),
        cmocka_unit_test(a_goal_that_holds_is_not_desired),
        cmocka_unit_test(a_desire_can_end_the_agents_day),
        cmocka_unit_test(a_desire_for_no_goal_keeps_the_agent_at_its_own),
        cmocka_unit_test(the_hosts_detour_is_left_to_finish),
        cmocka_unit_test(formulas_see_the_action_and_the_intention),
        cmocka_unit_test(there_may_be_any_number_of_desires),
        cmocka_unit_test(an_agent_follows_the_first_root_that_applies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
