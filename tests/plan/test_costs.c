/* Generated tasks, where actions have costs. */
#include <math.h>

#include "support/dice.h"
#include "support/plans.h"
#include "support/stage.h"

TEST(the_cheaper_action_goes_first_and_ties_keep_file_order) {
    assert_plan("actions: [{name: Creep, gives: Seen, cost: 900}, {name: Dash, gives: Seen, cost: "
                "12}, {name: Run, gives: Seen, cost: 12}]\n",
                "Seen", NULL, "Dash");
}

static const char journey[] = "facts: Licensed\n"
                              "actions:\n"
                              "- {name: Drive, needs: [HasCar, Licensed], gives: There, cost: 2}\n"
                              "- {name: Walk, gives: There, cost: 50}\n"
                              "- {name: Buy, needs: HasMoney, gives: HasCar}\n"
                              "- {name: Work, gives: HasMoney, cost: 1000}\n";

TEST(a_way_costs_what_this_agent_still_lacks) {
    assert_plan(journey, "There", "Licensed", "Walk");
    assert_plan(journey, "There", "Licensed, HasMoney", "Buy, Drive");
    assert_plan(journey, "There", "Licensed, HasCar", "Drive");
    assert_plan(journey, "There", "HasCar", "Walk");
}

TEST(agents_who_share_decisions_each_take_their_own_cheapest_way) {
    for (throng_planner planner = THRONG_PROFILES; planner <= THRONG_MIN_HORIZON; planner++) {
        throng_world_def def = throng_default_world();
        def.planner = planner;
        stage s = open_stage(scenario_from(journey), &def);
        spawn_many(&s, 30, "There", "Licensed");
        spawn_many(&s, 20, "There", "Licensed, HasMoney");
        run_ticks(&s, 5);
        assert_int_equal(times_begun(&s, "Walk"), 30);
        assert_int_equal(times_begun(&s, "Drive"), 20);
        close_stage(&s);
    }
}

TEST(an_action_that_serves_two_needs_is_paid_for_once) {
    assert_plan("actions:\n"
                "- {name: Order, gives: Fed, cost: 150}\n"
                "- {name: Cook, needs: [HasEggs, HasMilk], gives: Fed}\n"
                "- {name: Get<x>, for: 'x in Eggs, Milk', needs: AtShop, gives: Has<x>}\n"
                "- {name: Travel, gives: AtShop, cost: 100}\n",
                "Fed", NULL, "Travel, GetEggs, GetMilk, Cook");
}

TEST(a_counter_costs_as_many_steps_as_are_left) {
    const char *yaml = "facts: [{name: Coins, range: 0..10}]\n"
                       "actions:\n"
                       "- {name: Beg, gives: Coins += 1, cost: 2}\n"
                       "- {name: Work, gives: Coins += 5, cost: 5}\n"
                       "- {name: Buy, needs: Coins >= 6}\n"
                       "tasks: [{name: Shop, methods: [{do: [Coins >= 6, Buy]}]}]\n";
    assert_plan(yaml, "Shop", "Coins = 1", "Work, Buy");
    assert_plan(yaml, "Shop", "Coins = 5", "Beg, Buy");
}

TEST(a_cheap_way_that_fails_gives_way_to_the_next_cheapest) {
    stage s = open_story("actions: [{name: Fly, gives: There, cost: 9}, {name: Ride, gives: There, "
                         "cost: 5}, {name: Walk, gives: There, cost: 2}]\n",
                         "There", NULL);
    assert_story(&s, 1, "0 Walk");
    fail_hero_action(&s);
    assert_story(&s, 1, "1 failed, Ride");
    close_stage(&s);
}

TEST(a_task_that_meets_no_costs_keeps_file_order) {
    assert_plan("actions:\n"
                "- {name: Bus, needs: AtStop, gives: There}\n"
                "- {name: Taxi, gives: There}\n"
                "- {name: Walk, gives: AtStop}\n"
                "- {name: Dine, gives: Fed, cost: 7}\n",
                "There", NULL, "Walk, Bus");
}

enum { TOWNS = 7 };

TEST(the_way_across_a_random_map_is_a_shortest_one) {
    for (int seed = 0; seed < 300; seed++) {
        dice d = dice_from(seed);
        double shortest[TOWNS][TOWNS];
        text yaml = text_format("facts: At<0..%d>\nactions:", TOWNS - 1);
        for (int from = 0; from < TOWNS; from++)
            for (int to = 0; to < TOWNS; to++) {
                bool joined = to == (from + 1) % TOWNS || (to != from && one_in(&d, 4));
                shortest[from][to] = joined ? roll_between(&d, 2, 30) : HUGE_VAL;
                if (joined)
                    text_join(
                        &yaml, "\n",
                        text_format("- {name: G%d%d, needs: At%d, gives: [At%d, -At%d], cost: %g}",
                                    from, to, from, to, from, shortest[from][to])
                            .chars);
            }
        for (int via = 0; via < TOWNS; via++)
            for (int from = 0; from < TOWNS; from++)
                for (int to = 0; to < TOWNS; to++)
                    shortest[from][to] =
                        fmin(shortest[from][to], shortest[from][via] + shortest[via][to]);

        throng_scenario *scenario = scenario_from(text_format("%s\n", yaml.chars).chars);
        throng_solver *solver;
        throng_plan plan;
        assert_ok(throng_solver_create(scenario, THRONG_DEFAULT_WORK_LIMIT, &solver, NULL));
        for (int from = 1; from < TOWNS; from++) {
            assert_ok(throng_solver_start(solver, text_format("At%d", from).chars, NULL));
            assert_ok(throng_solve(solver, index_of(scenario, THRONG_GOAL, "At0"), &plan, NULL));
            assert_float_equal(plan.cost, shortest[from][0], 0);
        }
        throng_solver_destroy(solver);
        throng_scenario_release(scenario);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cheaper_action_goes_first_and_ties_keep_file_order),
        cmocka_unit_test(a_way_costs_what_this_agent_still_lacks),
        cmocka_unit_test(agents_who_share_decisions_each_take_their_own_cheapest_way),
        cmocka_unit_test(an_action_that_serves_two_needs_is_paid_for_once),
        cmocka_unit_test(a_counter_costs_as_many_steps_as_are_left),
        cmocka_unit_test(a_cheap_way_that_fails_gives_way_to_the_next_cheapest),
        cmocka_unit_test(a_task_that_meets_no_costs_keeps_file_order),
        cmocka_unit_test(the_way_across_a_random_map_is_a_shortest_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
