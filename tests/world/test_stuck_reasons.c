/* The reasons that are given for agents who lack an area, a claim or goods. */
#include "support/stage.h"

#include <string.h>

/* Joins the reasons as "2 why | 1 why". The hero's explanation must have the first. */
static text reasons_after(const char *yaml, size_t agents, int ticks) {
    stage s = open_story(yaml, "Job", NULL);
    spawn_many(&s, agents - 1, "Job", NULL);
    run_ticks(&s, ticks);
    const throng_stuck *reasons;
    size_t count;
    assert_ok(throng_why_stuck(s.world, &reasons, &count, NULL));
    text all = {""};
    for (size_t i = 0; i < count; i++)
        text_join(&all, " | ",
                  text_format("%d %s", (int)reasons[i].agents, reasons[i].reason).chars);
    throng_agent_plan plan;
    assert_ok(throng_get_plan(s.world, s.hero, &plan, NULL));
    assert_non_null(strstr(all.chars, plan.obstacle));
    close_stage(&s);
    return all;
}

#define assert_reasons(yaml, agents, expected)                                                     \
    assert_string_equal(reasons_after(yaml, agents, 25).chars, expected)

#define DIG(keys, areas)                                                                           \
    "targets: Pit\nactions: [{name: Dig, " keys "}]\n"                                             \
    "tasks: [{name: Job, methods: [{do: [Dig, Job]}]}]\nareas: [" areas "]\n"
#define MINE(name, keys) "{name: " name ", action: Dig, " keys "}"
#define ON_THE_WAY " (on the way to Job)"

TEST(an_empty_mine_under_a_recursive_task_names_the_action_and_the_good) {
    assert_reasons(DIG("consumes: [Wood, Ore]", MINE("Mine", "stock: {Wood: 9, Ore: 4}")), 2,
                   "2 Dig has no open area with enough Ore" ON_THE_WAY);
    assert_reasons(
        DIG("consumes: [Wood, Ore]", MINE("A", "stock: Wood") ", " MINE("B", "stock: Ore")), 1,
        "1 Dig has no open area with all the goods that it consumes" ON_THE_WAY);
}

TEST(any_need_that_fails_in_a_later_round_is_named) {
    assert_non_null(strstr(
        reasons_after(
            "actions: [{name: Dig, needs: -Tired}]\nfacts: Tired\nevents: [{at: 5, set: Tired}]\n"
            "tasks: [{name: Job, methods: [{do: [Dig, Job]}]}]\n",
            1, 25)
            .chars,
        "Dig needs -Tired"));
}

TEST(an_own_target_says_what_is_wrong_with_it) {
    assert_reasons(
        DIG("target: Pit, consumes: Ore",
            MINE("A", "holds: 1, stock: {Ore: 2}") ", " MINE(
                "B", "holds: 1, stock: {Ore: 99}")) "events: [{at: 5, close: B}]\n",
        3,
        "1 Dig cannot be done at the agent's own Pit, which has too little Ore" ON_THE_WAY
        " | 1 Dig cannot be done at the agent's own Pit, which is closed" ON_THE_WAY
        " | 1 Dig has no open area that can hold one more" ON_THE_WAY);
}

TEST(no_area_is_told_from_no_open_area) {
    assert_reasons(DIG("target: Pit", ""), 1, "1 Dig has no area at all" ON_THE_WAY);
    assert_reasons(DIG("crew: 2", ""), 1, "1 Dig has no area at all" ON_THE_WAY);
    assert_reasons(DIG("consumes: Ore", ""), 1, "1 Dig has no area at all" ON_THE_WAY);
    assert_reasons(DIG("target: Pit, consumes: Ore", MINE("A", "closed: true, stock: Ore")), 1,
                   "1 Dig has no open area" ON_THE_WAY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_mine_under_a_recursive_task_names_the_action_and_the_good),
        cmocka_unit_test(any_need_that_fails_in_a_later_round_is_named),
        cmocka_unit_test(an_own_target_says_what_is_wrong_with_it),
        cmocka_unit_test(no_area_is_told_from_no_open_area),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
