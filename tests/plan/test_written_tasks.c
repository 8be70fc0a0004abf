/* Written tasks: order, backtracking and recursion. */
#include "support/plans.h"

TEST(a_choice_is_revisited_when_a_later_sibling_fails) {
    const char *yaml = "actions:\n"
                       "- {name: TakeCoat}\n"
                       "- {name: TakeKey, gives: HasKey}\n"
                       "- {name: Unlock, needs: HasKey}\n"
                       "tasks:\n"
                       "- {name: Pack, methods: [{do: TakeCoat}, {do: TakeKey}]}\n"
                       "- {name: GoOut, methods: [{do: [Pack, Unlock]}]}\n";
    assert_plan(yaml, "GoOut", NULL, "TakeKey, Unlock");
}

TEST(steps_before_a_failed_method_survive_the_rollback) {
    const char *yaml = "facts: HasPass\n"
                       "actions:\n"
                       "- {name: Dress}\n"
                       "- {name: WalkToStop}\n"
                       "- {name: RideBus, needs: HasPass}\n"
                       "- {name: Cycle}\n"
                       "tasks:\n"
                       "- {name: Travel, methods: [{do: [WalkToStop, RideBus]}, {do: Cycle}]}\n"
                       "- {name: Commute, methods: [{do: [Dress, Travel]}]}\n";
    assert_plan(yaml, "Commute", NULL, "Dress, Cycle");
    assert_plan(yaml, "Commute", "HasPass", "Dress, WalkToStop, RideBus");
}

TEST(a_method_may_be_empty) {
    const char *yaml = "facts: Clean\n"
                       "actions: [{name: Scrub}]\n"
                       "tasks: [{name: Tidy, methods: [{needs: Clean, do: []}, {do: Scrub}]}]\n";
    assert_plan(yaml, "Tidy", "Clean", "");
    assert_plan(yaml, "Tidy", NULL, "Scrub");
}

TEST(an_earlier_choice_outranks_all_later_ones_and_skipped_methods_count) {
    const char *yaml =
        "facts: HasCar\n"
        "actions:\n"
        "- {name: Drive}\n"
        "- {name: Walk}\n"
        "- {name: Ride, gives: Early}\n"
        "- {name: Dine, needs: Early}\n"
        "- {name: Snack}\n"
        "tasks:\n"
        "- {name: Go, methods: [{needs: HasCar, do: Drive}, {do: Walk}, {do: Ride}]}\n"
        "- {name: Eat, methods: [{do: Dine}, {do: Snack}]}\n"
        "- {name: Evening, methods: [{do: [Go, Eat]}]}\n";
    assert_plan(yaml, "Evening", NULL, "Walk, Snack");
}

TEST(doing_an_action_tests_its_needs_but_doing_a_fact_achieves_them) {
    const char *yaml = "actions:\n"
                       "- {name: Buy, gives: HasTicket}\n"
                       "- {name: Board, needs: HasTicket, gives: Boarded}\n"
                       "tasks:\n"
                       "- {name: ByAction, methods: [{do: Board}]}\n"
                       "- {name: ByFact, methods: [{do: Boarded}]}\n";
    assert_plan(yaml, "ByAction", NULL, "no plan");
    assert_plan(yaml, "ByFact", NULL, "Buy, Board");
}

/* Trying all 2^40 ways would end in "limit". */
TEST(forty_two_way_errands_before_an_impossible_step_are_refuted) {
    const char *yaml = "facts: HasPermit\n"
                       "actions:\n"
                       "- {name: Walk<e>, for: e in 1..40, gives: Walked<e>}\n"
                       "- {name: Ride<e>, for: e in 1..40, gives: Rode<e>}\n"
                       "- {name: Build, needs: HasPermit}\n"
                       "tasks:\n"
                       "- {name: Errand<e>, for: e in 1..40, methods: [do: Walk<e>, do: Ride<e>]}\n"
                       "- {name: Day, methods: [{do: [Errand<1..40>, Build]}]}\n";
    assert_plan(yaml, "Day", NULL, "no plan");
}

TEST(a_task_that_nests_does_not_make_errands_be_tried_every_way) {
    const char *yaml = "facts: HasPermit\n"
                       "actions:\n"
                       "- {name: Walk<e>, for: e in 1..40}\n"
                       "- {name: Ride<e>, for: e in 1..40}\n"
                       "- {name: Build, needs: HasPermit}\n"
                       "- {name: Rest}\n"
                       "tasks:\n"
                       "- {name: Errand<e>, for: e in 1..40, methods: [do: Walk<e>, do: Ride<e>]}\n"
                       "- {name: Nest, methods: [{do: [Rest, Nest, Rest]}, {do: []}]}\n"
                       "- {name: Day, methods: [{do: [Errand<1..40>, Nest, Build]}, {do: Rest}]}\n";
    assert_plan(yaml, "Day", NULL, "Rest");
}

TEST(a_task_may_recur_for_ever_in_last_position) {
    const char *yaml = "actions:\n"
                       "- {name: Wake}\n"
                       "- {name: Walk}\n"
                       "- {name: Rest}\n"
                       "tasks:\n"
                       "- {name: Roam, methods: [{do: [Walk, Rest, Roam]}]}\n"
                       "- {name: Live, methods: [{do: [Wake, Roam]}]}\n";
    assert_plan(yaml, "Live", NULL, "Wake, repeat Walk, Rest");
}

TEST(a_round_with_no_action_is_a_dead_end) {
    const char *yaml =
        "actions: [{name: Nap}]\n"
        "tasks:\n"
        "- {name: Spin, methods: [{do: Spin}]}\n"
        "- {name: Dither, methods: [{do: Dither}, {do: [Dither, Nap]}, {do: Nap}]}\n";
    assert_plan(yaml, "Spin", NULL, "no plan");
    assert_plan(yaml, "Dither", NULL, "Nap");
}

TEST(a_loop_whose_next_round_would_fail_is_no_plan) {
    const char *yaml = "facts: Fuel\n"
                       "actions: [{name: Drive, needs: Fuel, gives: -Fuel}]\n"
                       "tasks: [{name: Tour, methods: [{do: [Drive, Tour]}]}]\n";
    assert_plan(yaml, "Tour", "Fuel", "no plan");
}

TEST(nesting_without_end_is_a_limit_and_not_a_proof) {
    const char *yaml = "actions: [{name: Down}, {name: Up}]\n"
                       "tasks: [{name: Dive, methods: [{do: [Down, Dive, Up]}]}]\n";
    assert_plan(yaml, "Dive", NULL, "limit");
}

TEST(a_recursive_task_inside_a_counted_loop_does_not_make_it_endless) {
    const char *yaml =
        "facts: [{name: Laps, range: 0..2}, Thirsty]\n"
        "actions:\n"
        "- {name: Sip, gives: -Thirsty}\n"
        "- {name: Run, gives: Laps += 1}\n"
        "tasks:\n"
        "- {name: Drink, methods: [{needs: Thirsty, do: [Sip, Drink]}, {do: []}]}\n"
        "- {name: Race, methods: [{needs: Laps < 2, do: [Drink, Run, Race]}, do: []]}\n";
    assert_plan(yaml, "Race", NULL, "Run, Run");
}

TEST(a_counter_may_be_refilled_in_every_round) {
    const char *yaml =
        "facts: [{name: Money, range: 0..2}]\n"
        "actions: [{name: Spend, gives: Money -= 2}, {name: Earn, gives: Money += 1}]\n"
        "tasks: [{name: Live, methods: [{do: [Money >= 2, Spend, Live]}]}]\n";
    assert_plan(yaml, "Live", NULL, "repeat Earn, Earn, Spend");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_choice_is_revisited_when_a_later_sibling_fails),
        cmocka_unit_test(steps_before_a_failed_method_survive_the_rollback),
        cmocka_unit_test(a_method_may_be_empty),
        cmocka_unit_test(an_earlier_choice_outranks_all_later_ones_and_skipped_methods_count),
        cmocka_unit_test(doing_an_action_tests_its_needs_but_doing_a_fact_achieves_them),
        cmocka_unit_test(forty_two_way_errands_before_an_impossible_step_are_refuted),
        cmocka_unit_test(a_task_that_nests_does_not_make_errands_be_tried_every_way),
        cmocka_unit_test(a_task_may_recur_for_ever_in_last_position),
        cmocka_unit_test(a_round_with_no_action_is_a_dead_end),
        cmocka_unit_test(a_loop_whose_next_round_would_fail_is_no_plan),
        cmocka_unit_test(nesting_without_end_is_a_limit_and_not_a_proof),
        cmocka_unit_test(a_recursive_task_inside_a_counted_loop_does_not_make_it_endless),
        cmocka_unit_test(a_counter_may_be_refilled_in_every_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
