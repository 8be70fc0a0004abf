/* The tasks that facts, globals and counters stand for. */
#include <string.h>

#include "support/plans.h"

static const char kitchen[] = "facts: HasPan\n"
                              "actions:\n"
                              "- {name: Shop, gives: HasEggs}\n"
                              "- {name: Fry, needs: [HasEggs, HasPan], gives: [Fed, Messy]}\n"
                              "- {name: OrderIn, gives: Fed}\n"
                              "- {name: Wipe, gives: -Messy}\n";

TEST(a_fact_that_holds_needs_no_action) {
    assert_plan(kitchen, "Fed", "Fed", "");
}

TEST(the_first_action_that_gives_a_fact_is_taken_after_its_needs) {
    assert_plan(kitchen, "Fed", "HasPan", "Shop, Fry");
}

TEST(no_need_is_started_on_if_another_can_never_be_met) {
    assert_plan(kitchen, "Fed", NULL, "OrderIn");
}

TEST(the_absence_of_a_fact_is_a_task_too) {
    assert_plan(kitchen, "-Messy", "Messy", "Wipe");
}

TEST(needs_come_before_whiles_and_facts_before_globals) {
    const char *yaml = "globals: [{name: Open}]\n"
                       "actions:\n"
                       "- {name: Queue, awaits: Open}\n"
                       "- {name: Sit, gives: Seated}\n"
                       "- {name: Pay, gives: Paid}\n"
                       "- {name: Watch, while: Seated, needs: [Open, Paid], gives: Amused}\n";
    assert_plan(yaml, "Amused", NULL, "Pay, Sit, Queue until Open, Watch");
}

TEST(a_fact_already_being_pursued_fails) {
    const char *yaml = "actions:\n"
                       "- {name: Hatch, needs: HasEgg, gives: HasHen}\n"
                       "- {name: Lay, needs: HasHen, gives: HasEgg}\n"
                       "- {name: BuyHen, gives: HasHen}\n";
    assert_plan(yaml, "HasHen", NULL, "BuyHen");
    assert_plan(yaml, "HasEgg", NULL, "BuyHen, Lay");
}

TEST(a_long_circle_of_needs_takes_work_in_proportion) {
    throng_scenario *scenario =
        scenario_from("actions:\n"
                      "- {name: Fall, needs: Rung5000, gives: Rung0}\n"
                      "- {name: Start, gives: Rung0}\n"
                      "- {name: Climb<r>, for: r in 1..5000, needs: Rung<r-1>, gives: Rung<r>}\n");
    throng_solver *solver;
    throng_plan plan;
    uint32_t goal;
    assert_int_equal(throng_find(scenario, THRONG_GOAL, "Rung5000", &goal, NULL), THRONG_OK);
    assert_int_equal(throng_solver_create(scenario, 5000 * 20, &solver, NULL), THRONG_OK);
    assert_int_equal(throng_solve(solver, goal, &plan, NULL), THRONG_OK);
    assert_int_equal(plan.count, 5001);
    throng_solver_destroy(solver);
    throng_scenario_release(scenario);
}

TEST(a_wait_makes_only_its_own_global_hold) {
    const char *yaml = "globals: [{name: Dry}, {name: Light}]\n"
                       "actions:\n"
                       "- {name: Sit, awaits: [Dry, Light]}\n"
                       "- {name: Hike, needs: [Dry, Light], gives: Hiked}\n";
    assert_plan(yaml, "Hiked", NULL, "Sit until Dry, Sit until Light, Hike");
    assert_plan(yaml, "Hiked", "Dry", "Sit until Light, Hike");
}

static const char savings[] = "facts: [{name: Money, range: 0..5}]\n"
                              "actions:\n"
                              "- {name: Work, gives: Money += 2}\n"
                              "- {name: Buy, needs: Money >= 5, gives: [HasBike, Money -= 5]}\n";

TEST(a_counter_is_moved_until_the_comparison_holds) {
    assert_plan(savings, "HasBike", NULL, "Work, Work, Work, Buy");
    assert_plan(savings, "HasBike", "Money = 3", "Work, Buy");
}

TEST(a_counter_is_moved_only_towards_an_exact_count) {
    const char *yaml = "facts: [{name: Floor, range: 0..3}]\n"
                       "actions:\n"
                       "- {name: Down, gives: Floor -= 1}\n"
                       "- {name: Up, gives: Floor += 1}\n"
                       "- {name: Knock, needs: Floor = 2, gives: Heard}\n";
    assert_plan(yaml, "Heard", "Floor = 1", "Up, Knock");
    assert_plan(yaml, "Heard", "Floor = 3", "Down, Knock");
}

TEST(a_counter_that_makes_no_headway_is_a_dead_end) {
    const char *yaml = "facts: [{name: Money, range: 0..9}]\n"
                       "actions:\n"
                       "- {name: Stake, gives: [InGame, Money -= 1]}\n"
                       "- {name: Win, needs: InGame, gives: [-InGame, Money += 1]}\n"
                       "- {name: Retire, needs: Money > 5, gives: Retired}\n";
    assert_plan(yaml, "Retired", "Money = 3", "no plan");
}

TEST(search_solves_the_toll_gate_where_one_step_undoes_another) {
    const char *forced = "Withdraw, PayToll, WithdrawInside, BuyAtMachine";
    text plan = plan_in(example_scenario("toll.yaml"), "Boarded", "Outside");
    assert_memory_equal(plan.chars, forced, strlen(forced));
    assert_string_equal(strrchr(plan.chars, ','), ", Board");
}

TEST(search_also_serves_a_fact_in_a_do_list) {
    const char *yaml = "actions:\n"
                       "- {name: Paint, gives: Painted}\n"
                       "- {name: Sand, needs: -Smooth, gives: [Smooth, -Painted]}\n"
                       "- {name: Sell, needs: [Painted, Smooth], gives: Sold}\n"
                       "- {name: GoHome}\n"
                       "tasks: [{name: Day, methods: [{do: [Sold, GoHome]}]}]\n";
    assert_non_null(
        strstr(plan_in(scenario_from(yaml), "Day", NULL).chars, "Sand, Paint, Sell, GoHome"));
}

TEST(facts_that_exclude_each_other_have_no_plan) {
    const char *yaml = "actions:\n"
                       "- {name: Keep, gives: [HasCake, -Fed]}\n"
                       "- {name: Eat, gives: [Fed, -HasCake]}\n"
                       "entries: [{name: Door, goals: HasCake & Fed}]\n";
    assert_plan(yaml, "HasCake & Fed", NULL, "no plan");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fact_that_holds_needs_no_action),
        cmocka_unit_test(the_first_action_that_gives_a_fact_is_taken_after_its_needs),
        cmocka_unit_test(no_need_is_started_on_if_another_can_never_be_met),
        cmocka_unit_test(the_absence_of_a_fact_is_a_task_too),
        cmocka_unit_test(needs_come_before_whiles_and_facts_before_globals),
        cmocka_unit_test(a_fact_already_being_pursued_fails),
        cmocka_unit_test(a_long_circle_of_needs_takes_work_in_proportion),
        cmocka_unit_test(a_wait_makes_only_its_own_global_hold),
        cmocka_unit_test(a_counter_is_moved_until_the_comparison_holds),
        cmocka_unit_test(a_counter_is_moved_only_towards_an_exact_count),
        cmocka_unit_test(a_counter_that_makes_no_headway_is_a_dead_end),
        cmocka_unit_test(search_solves_the_toll_gate_where_one_step_undoes_another),
        cmocka_unit_test(search_also_serves_a_fact_in_a_do_list),
        cmocka_unit_test(facts_that_exclude_each_other_have_no_plan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
