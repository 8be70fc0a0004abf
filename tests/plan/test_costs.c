/* Generated tasks, where actions have costs. */
#include <math.h>
#include <stdlib.h>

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

#define TRAM_OR_LIMO(needs)                                                                        \
    "actions:\n"                                                                                   \
    "- {name: Atm, gives: Cash}\n"                                                                 \
    "- {name: Buy, needs: Cash, gives: [Ticket, -Cash]}\n"                                         \
    "- {name: Tram, needs: [" needs "], gives: There}\n"                                           \
    "- {name: Limo, gives: There, cost: 500}\n"

TEST(a_need_that_is_undone_is_achieved_again_if_that_is_cheaper) {
    assert_plan(TRAM_OR_LIMO("Cash, Ticket"), "There", NULL, "Atm, Buy, Atm, Tram");
    assert_plan(TRAM_OR_LIMO("Ticket, Cash"), "There", NULL, "Atm, Buy, Atm, Tram");
    assert_plan(
        TRAM_OR_LIMO("Cash, Ticket") "tasks: [{name: Trip, methods: [{do: [There, Atm]}]}]\n",
        "Trip", NULL, "Atm, Buy, Atm, Tram, Atm");
}

TEST(a_searched_way_that_fails_gives_way_to_the_next_cheapest) {
    stage s = open_story(TRAM_OR_LIMO("Cash, Ticket"), "There", NULL);
    assert_story(&s, 2, "0 Atm; 1 Buy");
    fail_hero_action(&s);
    assert_story(&s, 1, "2 failed, Limo");
    close_stage(&s);
}

TEST(the_cheapest_way_is_given_up_if_a_later_step_needs_another) {
    assert_plan(
        TRAM_OR_LIMO("Cash, Ticket") "- {name: Boast, needs: -Ticket}\n"
                                     "tasks: [{name: Trip, methods: [{do: [There, Boast]}]}]\n",
        "Trip", NULL, "Limo, Boast");
}

TEST(money_that_is_spent_twice_is_earned_twice) {
    const char *yaml = "facts: [{name: M, range: 0..10}]\n"
                       "actions:\n"
                       "- {name: Earn, gives: M += 1, cost: 10}\n"
                       "- {name: Buy<x>, for: 'x in A, B', needs: M >= 5, gives: [<x>, M -= 5]}\n"
                       "- {name: Build, needs: [A, B], gives: Housed}\n"
                       "- {name: Hire, gives: Housed, cost: 60}\n";
    assert_plan(yaml, "Housed", NULL, "Hire");
    assert_plan(yaml, "Housed", "M = 9", "BuyA, Earn, BuyB, Build");
}

TEST(one_action_may_be_cheaper_for_two_needs_though_dearer_for_each) {
    const char *yaml = "actions:\n"
                       "- {name: Order, gives: Fed, cost: 5}\n"
                       "- {name: Cook, needs: [A, B], gives: Fed}\n"
                       "- {name: Get<x>, for: 'x in A, B', gives: <x>, cost: 3}\n"
                       "- {name: GetBoth, gives: [A, B], cost: 3.5}\n";
    assert_plan(yaml, "Fed", NULL, "GetBoth, Cook");
    assert_plan(text_format("%sentries: [{name: Door, goals: A & B}]\n", yaml).chars, "A & B", NULL,
                "GetBoth");
}

static double planned_cost(throng_scenario *scenario, const char *goal, uint64_t work_limit) {
    throng_solver *solver;
    throng_plan plan;
    assert_ok(throng_solver_create(scenario, work_limit, &solver, NULL));
    throng_status status = throng_solve(solver, index_of(scenario, THRONG_GOAL, goal), &plan, NULL);
    throng_solver_destroy(solver);
    return status == THRONG_OK ? plan.cost : HUGE_VAL;
}

TEST(a_search_that_passes_its_limit_leaves_the_plan_to_the_methods) {
    throng_scenario *scenario = scenario_from(TRAM_OR_LIMO("Cash, Ticket"));
    double last = HUGE_VAL;
    bool fell_back = false;
    for (uint64_t limit = 1; limit < 640000; limit += 1 + limit / 50) {
        double cost = planned_cost(scenario, "There", limit);
        assert_true(cost < HUGE_VAL || last == HUGE_VAL);
        last = cost;
        fell_back |= cost == 500;
    }
    assert_true(fell_back && last == 4);
    throng_scenario_release(scenario);
}

enum { FACTS = 5, COINS = 4, STATES = COINS << FACTS, DEEDS = 10 };

/* An action that spends coins also needs them. */
typedef struct deed {
    int needs, gives, takes, coins;
    double cost;
} deed;

static deed write_random_deed(dice *d, int number, text *yaml) {
    int given = number % FACTS, taken = (given + 1 + roll(d, FACTS - 1)) % FACTS;
    int first = roll(d, FACTS);
    deed made = {0, 1 << given, 1 << taken, 0, 0.5 * roll_between(d, 3, 40)};
    made.coins = roll_between(d, -1, 2);
    text needs = text_format("Coins >= %d", made.coins < 0);
    for (int i = 0; i < FACTS; i++) {
        int fact = (first + i) % FACTS;
        if (fact != given && one_in(d, 3)) {
            made.needs |= 1 << fact;
            text_join(&needs, ", ", text_format("F%d", fact).chars);
        }
    }
    text coins = text_format(", Coins %c= %d", made.coins < 0 ? '-' : '+', abs(made.coins));
    text_join(yaml, "\n",
              text_format("- {name: D%d, needs: [%s], gives: [F%d, -F%d%s], cost: %g}", number,
                          needs.chars, given, taken, made.coins ? coins.chars : "", made.cost)
                  .chars);
    return made;
}

/* Bellman and Ford's method, over every state. */
static double least_cost_of_first_fact(const deed *deeds) {
    double costs[STATES], least = HUGE_VAL;
    for (int state = 0; state < STATES; state++)
        costs[state] = state == 0 ? 0 : HUGE_VAL;
    for (int round = 0; round < STATES; round++)
        for (int state = 0; state < STATES; state++)
            for (const deed *one = deeds; one < deeds + DEEDS; one++) {
                int facts = state % (1 << FACTS), coins = (state >> FACTS) + one->coins;
                if ((facts & one->needs) != one->needs || coins < 0)
                    continue;
                int next = ((facts | one->gives) & ~one->takes) |
                           (coins < COINS ? coins : COINS - 1) << FACTS;
                costs[next] = fmin(costs[next], costs[state] + one->cost);
                least = next & 1 ? fmin(least, costs[next]) : least;
            }
    return least;
}

static double cost_of_run(const char *yaml, const deed *deeds, throng_planner planner) {
    throng_world_def def = throng_default_world();
    def.planner = planner;
    stage s = open_stage(scenario_from(yaml), &def);
    spawn_many(&s, 1, "F0", NULL);
    run_ticks(&s, STATES);
    double sum = 0;
    for (int i = 0; i < DEEDS; i++)
        sum += deeds[i].cost * (double)times_begun(&s, text_format("D%d", i).chars);
    close_stage(&s);
    return sum;
}

TEST(random_actions_that_undo_and_spend_are_planned_and_done_at_the_least_cost) {
    int solvable = 0;
    for (int seed = 0; seed < 600; seed++) {
        dice d = dice_from(seed);
        deed deeds[DEEDS];
        text yaml = text_format("facts: [{name: Coins, range: 0..%d}]\nactions:", COINS - 1);
        for (int i = 0; i < DEEDS; i++)
            deeds[i] = write_random_deed(&d, i, &yaml);
        yaml = text_format("%s\n", yaml.chars);
        double least = least_cost_of_first_fact(deeds);
        throng_scenario *scenario = scenario_from(yaml.chars);
        if (planned_cost(scenario, "F0", THRONG_DEFAULT_WORK_LIMIT) != least)
            fail_msg("the least cost is %g in\n%s", least, yaml.chars);
        throng_scenario_release(scenario);
        if (least == HUGE_VAL)
            continue;
        solvable++;
        assert_float_equal(cost_of_run(yaml.chars, deeds, THRONG_PROFILES), least, 0);
        assert_float_equal(cost_of_run(yaml.chars, deeds, THRONG_MAX_HORIZON), least, 0);
    }
    assert_true(solvable > 200);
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
        cmocka_unit_test(a_need_that_is_undone_is_achieved_again_if_that_is_cheaper),
        cmocka_unit_test(a_searched_way_that_fails_gives_way_to_the_next_cheapest),
        cmocka_unit_test(the_cheapest_way_is_given_up_if_a_later_step_needs_another),
        cmocka_unit_test(money_that_is_spent_twice_is_earned_twice),
        cmocka_unit_test(one_action_may_be_cheaper_for_two_needs_though_dearer_for_each),
        cmocka_unit_test(a_search_that_passes_its_limit_leaves_the_plan_to_the_methods),
        cmocka_unit_test(random_actions_that_undo_and_spend_are_planned_and_done_at_the_least_cost),
        cmocka_unit_test(the_way_across_a_random_map_is_a_shortest_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
