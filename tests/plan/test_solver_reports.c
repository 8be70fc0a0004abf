/* What a user is told, besides the steps. */
#include <string.h>

#include "support/plans.h"
#include "throng/formats.h"

typedef struct report {
    throng_status status;
    double cost;
    throng_error error;
} report;

static report solve(const char *yaml, const char *goal, uint64_t work_limit) {
    throng_scenario *scenario = scenario_from(yaml);
    throng_solver *solver = NULL;
    assert_ok(throng_solver_create(scenario, work_limit, &solver, NULL));
    report r = {0};
    throng_plan plan = {0};
    r.status = throng_solve(solver, index_of(scenario, THRONG_GOAL, goal), &plan, &r.error);
    r.cost = plan.cost;
    throng_solver_destroy(solver);
    throng_scenario_release(scenario);
    return r;
}

TEST(the_cost_is_that_of_the_steps_taken_and_claims_no_optimality) {
    const char *yaml = "actions:\n"
                       "- {name: Buy<i>, for: i in 1..3, gives: Has<i>, cost: 2}\n"
                       "- {name: BuySet, gives: Has<1..3>, cost: 3}\n"
                       "tasks: [{name: Collect, methods: [{do: Has<1..3>}]}]\n";
    assert_float_equal(solve(yaml, "Collect", THRONG_DEFAULT_WORK_LIMIT).cost, 6, 0);
}

TEST(no_plan_names_the_need_that_could_not_be_met) {
    const char *yaml = "facts: HasMoney\n"
                       "actions:\n"
                       "- {name: Buy, needs: HasMoney, gives: HasTicket}\n"
                       "- {name: Board, needs: HasTicket, gives: Boarded}\n";
    report r = solve(yaml, "Boarded", THRONG_DEFAULT_WORK_LIMIT);
    assert_int_equal(r.status, THRONG_NO_PLAN);
    assert_non_null(strstr(r.error.message, "HasMoney"));
}

TEST(running_out_of_work_is_not_reported_as_no_plan) {
    const char *yaml = "facts: [{name: Height, range: 0..5000}]\n"
                       "actions:\n"
                       "- {name: Climb, gives: Height += 1}\n"
                       "- {name: PlantFlag, needs: Height >= 5000, gives: Famous}\n";
    assert_int_equal(solve(yaml, "Famous", 1000).status, THRONG_LIMIT);
    assert_int_equal(solve(yaml, "Famous", THRONG_DEFAULT_WORK_LIMIT).status, THRONG_OK);
}

static uint32_t line_refused(const char *yaml) {
    throng_load_def def = throng_default_load();
    def.text = yaml;
    def.text_bytes = strlen(yaml);
    throng_builder *builder = NULL;
    throng_scenario *scenario = NULL;
    throng_error error;
    assert_ok(throng_read(&def, &builder, NULL));
    assert_int_equal(throng_compile(builder, &scenario, &error), THRONG_BAD_INPUT);
    throng_builder_destroy(builder);
    return error.line;
}

TEST(a_goal_that_nothing_gives_is_refused_at_its_line) {
    const char *yaml = "throng: 1\n"
                       "actions: [{name: Board, gives: BoardedTrain1}]\n"
                       "entries: [{name: Door, goals: BoardTrain1}]\n";
    assert_int_equal(line_refused(yaml), 3);
}

TEST(a_wait_for_a_global_that_nothing_sets_is_refused_at_its_line) {
    const char *yaml = "throng: 1\n"
                       "actions: [{name: Wait, awaits: Train1HereExit}]\n"
                       "globals: [{name: Train1Here, timer: [5, 5]}]\n";
    assert_int_equal(line_refused(yaml), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cost_is_that_of_the_steps_taken_and_claims_no_optimality),
        cmocka_unit_test(no_plan_names_the_need_that_could_not_be_met),
        cmocka_unit_test(running_out_of_work_is_not_reported_as_no_plan),
        cmocka_unit_test(a_goal_that_nothing_gives_is_refused_at_its_line),
        cmocka_unit_test(a_wait_for_a_global_that_nothing_sets_is_refused_at_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
