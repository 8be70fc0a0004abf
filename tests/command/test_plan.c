#include "harness.h"

#define AT_PLATFORM "examples/station.yaml --goal Boarded3 --state 'InsideStation, AtPlatform3"

static void the_toll_gate_is_solved(void **state) {
    (void)state;
    assert_string_equal(throng(0, "plan examples/toll.yaml --goal boarded --state outside")->out,
                        "1. Withdraw\n2. PayToll\n3. WithdrawInside\n4. BuyAtMachine\n5. Board\n"
                        "5 steps, cost 5\n");
}

static void a_wait_says_what_it_is_for(void **state) {
    (void)state;
    assert_contains(throng(0, "plan " AT_PLATFORM "'")->out, "WaitAtPlatform3 until Train3Here\n");
    assert_json(throng(0, "plan " AT_PLATFORM "' --json")->json,
                "{'solved': true, 'cost': 2.0, 'steps': [{'action': 'WaitAtPlatform3', "
                "'until': 'Train3Here'}, {'action': 'BoardTrain3'}]}");
}

static void the_state_may_set_globals(void **state) {
    (void)state;
    assert_json(throng(0, "plan " AT_PLATFORM ", Train3Here' --json")->json,
                "{'steps': [{'action': 'BoardTrain3'}]}");
}

static void the_state_may_supply_a_declared_fact(void **state) {
    (void)state;
    write_file("key.yaml", "throng: 1\n"
                           "facts: HasKey\n"
                           "actions: [{name: Unlock, needs: HasKey, gives: Open}]\n");
    assert_json(throng(0, "plan key.yaml --goal Open --state HasKey --json")->json,
                "{'steps': [{'action': 'Unlock'}]}");
    assert_contains(throng(1, "plan key.yaml --goal Open")->out, "HasKey");
}

static void a_goal_may_join_facts_that_no_entry_does(void **state) {
    (void)state;
    assert_json(throng(0, "plan examples/errands.yaml --goal 'Done7 & Done2' --json")->json,
                "{'steps': [{'action': 'Errand7'}, {'action': 'Errand2'}]}");
}

static void a_goal_that_holds_needs_no_steps(void **state) {
    (void)state;
    assert_contains(throng(0, "plan examples/toll.yaml --goal -Inside")->out, "Nothing to do");
    assert_json(throng(0, "plan examples/toll.yaml --goal -Inside --json")->json,
                "{'solved': true, 'steps': []}");
}

static void a_plan_without_end_says_where_it_repeats(void **state) {
    (void)state;
    write_file("roam.yaml", "throng: 1\n"
                            "actions: [{name: Stroll}]\n"
                            "tasks: [{name: Roam, methods: [{do: 'Stroll, Roam'}]}]\n");
    assert_contains(throng(0, "plan roam.yaml --goal Roam")->out, "repeat from step 1");
    assert_json(throng(0, "plan roam.yaml --goal Roam --json")->json,
                "{'steps': [{'action': 'Stroll'}], 'repeat_from': 0}");
}

static void no_plan_names_the_unmet_need(void **state) {
    (void)state;
    const json_t *result =
        throng(1, "plan examples/station.yaml --goal HasTicket --state Outside --json")->json;
    assert_json(result, "{'solved': false, 'limit': false}");
    assert_contains(text_at(result, "reason"), "HasMoney");
}

static void the_work_limit_is_not_the_lack_of_a_plan(void **state) {
    (void)state;
    assert_contains(throng(3, "plan examples/errands.yaml --goal Day --work-limit 5")->out,
                    "--work-limit");
    assert_json(throng(3, "plan examples/errands.yaml --goal Day --work-limit 5 --json")->json,
                "{'solved': false, 'limit': true}");
}

static void a_typo_gets_a_suggestion(void **state) {
    (void)state;
    assert_refused("plan examples/toll.yaml --goal Boardedd", "--goal: ");
    assert_refused("plan examples/toll.yaml --goal HasTickt", "HasTicket");
    assert_refused("plan examples/toll.yaml --goal 'Inside & HasTickt'", "HasTicket");
    assert_refused("plan examples/toll.yaml --goal ''", "--goal: ");
    assert_refused("plan examples/toll.yaml --goal Boarded --state Outsde", "--state: ");
    assert_refused("plan examples/toll.yaml --goal Boarded --state Outsde", "Outside");
    assert_refused("plan examples/toll.yaml --goal Boarded --state Outside,-Outside", "two values");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_toll_gate_is_solved),
        cmocka_unit_test(a_wait_says_what_it_is_for),
        cmocka_unit_test(the_state_may_set_globals),
        cmocka_unit_test(the_state_may_supply_a_declared_fact),
        cmocka_unit_test(a_goal_may_join_facts_that_no_entry_does),
        cmocka_unit_test(a_goal_that_holds_needs_no_steps),
        cmocka_unit_test(a_plan_without_end_says_where_it_repeats),
        cmocka_unit_test(no_plan_names_the_unmet_need),
        cmocka_unit_test(the_work_limit_is_not_the_lack_of_a_plan),
        cmocka_unit_test(a_typo_gets_a_suggestion),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
