#include "support/plans.h"

text step_text(const throng_scenario *scenario, throng_step step) {
    text words = text_format("%s", throng_name(scenario, THRONG_ACTION, step.action));
    if (step.until != THRONG_NONE)
        text_join(&words, " until ", throng_name(scenario, THRONG_GOAL, step.until));
    return words;
}

static text plan_text(const throng_scenario *scenario, const throng_plan *plan) {
    text words = {""};
    for (size_t i = 0; i < plan->count; i++) {
        text step = step_text(scenario, plan->steps[i]);
        text_join(&words, ", ",
                  text_format("%s%s", i == plan->repeat_from ? "repeat " : "", step.chars).chars);
    }
    return words;
}

text plan_in(throng_scenario *scenario, const char *goal, const char *state) {
    throng_solver *solver = NULL;
    assert_ok(throng_solver_create(scenario, THRONG_DEFAULT_WORK_LIMIT, &solver, NULL));
    assert_ok(throng_solver_start(solver, state, NULL));

    throng_plan plan;
    throng_status status = throng_solve(solver, index_of(scenario, THRONG_GOAL, goal), &plan, NULL);
    assert_true(status == THRONG_OK || status == THRONG_NO_PLAN || status == THRONG_LIMIT);
    text words = status == THRONG_OK ? plan_text(scenario, &plan)
                                     : text_format(status == THRONG_LIMIT ? "limit" : "no plan");
    throng_solver_destroy(solver);
    throng_scenario_release(scenario);
    return words;
}
