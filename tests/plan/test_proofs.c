/* Plans that are proved to succeed need no look-ahead, so their length costs nothing. */
#include "support/stage.h"

enum { TIGHT_WORK_LIMIT = 1000 };

/* Returns how many steps an agent takes if no decision may look far ahead. */
static uint64_t steps_within_a_tight_limit(const char *yaml, const char *goal, const char *facts,
                                           int ticks) {
    throng_world_def def = throng_default_world();
    def.work_limit = TIGHT_WORK_LIMIT;
    stage s = open_stage(scenario_from(yaml), &def);
    spawn_one(&s, goal, facts);
    run_ticks(&s, ticks);
    uint64_t steps = stats_of(&s).steps;
    close_stage(&s);
    return steps;
}

#define CHAIN                                                                                      \
    "facts: Key\n"                                                                                 \
    "actions:\n"                                                                                   \
    "- {name: S0, gives: D0}\n"                                                                    \
    "- {name: S<i>, for: i in 1..2000, needs: [D<i-1>, Key], gives: D<i>}\n"

TEST(a_written_plan_of_actions_needs_no_look_ahead) {
    const char *yaml = CHAIN "tasks: [{name: All, methods: [{do: [S<0..2000>]}]}]\n";
    assert_int_equal(steps_within_a_tight_limit(yaml, "All", "Key", 3000), 2001);
    assert_int_equal(steps_within_a_tight_limit(yaml, "All", NULL, 3000), 0);
}

TEST(nor_does_one_of_tasks) {
    const char *yaml = CHAIN "tasks:\n"
                             "- {name: T<i>, for: i in 0..2000, methods: [{do: S<i>}]}\n"
                             "- {name: All, methods: [{do: [T<0..2000>]}]}\n";
    assert_int_equal(steps_within_a_tight_limit(yaml, "All", "Key", 3000), 2001);
}

#define ROUND(other_method)                                                                        \
    "facts: [{name: Sure<i>, for: i in 1..900}]\n"                                                 \
    "actions: [{name: Check}, {name: Pass}]\n"                                                     \
    "tasks:\n"                                                                                     \
    "- {name: T<i>, for: i in 1..900, methods: [{needs: Sure<i>, do: Pass}, " other_method "]}\n"  \
    "- {name: Round, methods: [{do: [T<1..900>, Round]}]}\n"

TEST(nor_does_an_endless_round_of_tasks_that_always_act) {
    assert_int_equal(steps_within_a_tight_limit(ROUND("{do: Check}"), "Round", NULL, 2000), 2000);
    assert_int_equal(steps_within_a_tight_limit(ROUND("{do: []}"), "Round", NULL, 10), 0);
}

TEST(only_the_first_step_of_a_generated_chain_is_costly) {
    throng_world_def def = throng_default_world();
    def.work_budget = 1;
    stage s = open_stage(scenario_from("actions:\n"
                                       "- {name: S0, gives: D0}\n"
                                       "- {name: S<i>, for: i in 1..6000, needs: D<i-1>, "
                                       "gives: D<i>}\n"),
                         &def);
    spawn_one(&s, "D6000", NULL);
    run_ticks(&s, 6002);
    assert_int_equal(stats_of(&s).finished, 1);
    close_stage(&s);
}

#define FORGE                                                                                      \
    "facts: [{name: <n>, for: 'n in Ore, Iron, Wood', range: 0..900}]\n"                           \
    "actions:\n"                                                                                   \
    "- {name: Get<n>, for: 'n in Ore, Wood', gives: <n> += 1}\n"                                   \
    "- {name: Smelt, needs: Ore >= 2, gives: [Iron += 1, Ore -= 2]}\n"                             \
    "- {name: Build, needs: [Iron >= 500, Wood >= 400], gives: Built}\n"                           \
    "- {name: Sell, needs: Built, gives: [-Built, Iron = 0, Wood = 0]}\n"                          \
    "tasks: [{name: Trade, methods: [{do: [Built, Sell, Trade]}]}]\n"

TEST(the_rounds_of_counters_need_no_look_ahead) {
    assert_int_equal(steps_within_a_tight_limit(FORGE, "Built", NULL, 3000), 3 * 500 + 400 + 1);
    assert_int_equal(steps_within_a_tight_limit(FORGE, "Trade", NULL, 5000), 5000);
}

TEST(a_closed_area_stops_only_the_plans_that_could_use_it) {
#define WITH_CLOSED(action)                                                                        \
    CHAIN "- {name: Swim}\n"                                                                       \
          "tasks: [{name: All, methods: [{do: [S<0..2000>]}]}]\n"                                  \
          "areas: [{name: Pool, closed: true, action: " action "}]\n"
    assert_int_equal(steps_within_a_tight_limit(WITH_CLOSED("Swim"), "All", "Key", 3000), 2001);
    assert_int_equal(steps_within_a_tight_limit(WITH_CLOSED("S2000"), "All", "Key", 3000), 0);
}

TEST(an_agent_that_loses_what_its_last_step_needs_repairs_its_plan_at_once) {
    stage s = open_story(FORGE, "Built", "Iron = 500");
    assert_story(&s, 2, "0 GetWood; 1 GetWood");
    set_hero_fact(&s, "Iron", 499);
    assert_story(&s, 4, "2 GetOre; 3 GetOre; 4 Smelt; 5 GetWood");
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_written_plan_of_actions_needs_no_look_ahead),
        cmocka_unit_test(nor_does_one_of_tasks),
        cmocka_unit_test(nor_does_an_endless_round_of_tasks_that_always_act),
        cmocka_unit_test(only_the_first_step_of_a_generated_chain_is_costly),
        cmocka_unit_test(the_rounds_of_counters_need_no_look_ahead),
        cmocka_unit_test(a_closed_area_stops_only_the_plans_that_could_use_it),
        cmocka_unit_test(an_agent_that_loses_what_its_last_step_needs_repairs_its_plan_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
