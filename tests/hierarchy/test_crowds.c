/* Networks imported into a scenario, and planned by the crowd's own decomposer. */
#include "solving.h"
#include "support/hddl_sample.h"
#include "support/text.h"

#include <stdlib.h>

static throng_scenario *imported(const char *domain, const char *problem) {
    throng_load_def files[] = {text_def(domain), text_def(problem)};
    throng_import_def def = throng_default_import();
    throng_pddl *pddl;
    throng_builder *builder;
    throng_scenario *scenario = NULL;
    throng_error error;
    assert_ok(throng_pddl_read(&files[0], &files[1], &pddl, NULL, NULL));
    assert_ok(throng_builder_create(NULL, &builder, NULL));
    if (throng_pddl_import(pddl, &def, builder, &error) != THRONG_OK ||
        throng_compile(builder, &scenario, &error) != THRONG_OK)
        fail_msg("%s\n%s\n%s", error.message, domain, problem);
    throng_builder_destroy(builder);
    throng_pddl_destroy(pddl);
    return scenario;
}

/* The steps of a plan, which must end; or "none". */
static text planned(throng_scenario *scenario, const char *goal_name, const char *state) {
    throng_solver *solver;
    throng_plan plan;
    uint32_t goal;
    text steps = {""};
    assert_ok(throng_find(scenario, THRONG_GOAL, goal_name, &goal, NULL));
    assert_ok(throng_solver_create(scenario, 100000, &solver, NULL));
    assert_ok(throng_solver_start(solver, state, NULL));
    if (throng_solve(solver, goal, &plan, NULL) == THRONG_OK) {
        assert_int_equal(plan.repeat_from, plan.count);
        for (size_t i = 0; i < plan.count; i++)
            text_join(&steps, ", ", throng_name(scenario, THRONG_ACTION, plan.steps[i].action));
    } else {
        steps = text_format("none");
    }
    throng_solver_destroy(solver);
    return steps;
}

TEST(an_agent_has_the_solver_s_plan_and_none_where_there_is_none) {
    for (int seed = 0; seed < 1000; seed++) {
        dice d = dice_from(seed);
        hddl_sample sample = hddl_random_sample(&d);
        char *domain = hddl_domain_text(&sample), *problem = hddl_problem_text(&sample);
        throng_scenario *scenario = imported(domain, problem);
        assert_string_equal(planned(scenario, "Goal", NULL).chars,
                            hddl_sample_has_plan(&sample) ? solve(domain, problem).steps : "none");
        throng_scenario_release(scenario);
        free(domain);
        free(problem);
    }
}

TEST(a_plan_is_not_given_to_an_agent_for_whom_its_methods_fail) {
    throng_scenario *scenario =
        imported("(define (domain d) (:predicates (wet) (warm) (dress)) (:task dress)"
                 " (:method light :task (dress) :precondition (not (wet)) :tasks (shirt))"
                 " (:method heavy :task (dress) :tasks (coat))"
                 " (:action shirt :precondition (or (warm) (not (wet)))) (:action coat)"
                 " (:action rain :effect (and (wet) (warm) (dress))))",
                 "(define (problem p) (:domain d) (:htn :tasks (dress)) (:init))");
    assert_string_equal(planned(scenario, "Goal", NULL).chars, "shirt (2)");
    assert_string_equal(planned(scenario, "Goal", "warm").chars, "shirt");
    assert_string_equal(planned(scenario, "Goal", "wet, warm").chars, "coat");
    assert_string_equal(planned(scenario, "dress (task)", "wet").chars, "coat");
    throng_scenario_release(scenario);
}

TEST(couriers_who_start_elsewhere_decompose_for_themselves_and_all_finish) {
    throng_scenario *scenario;
    assert_ok(throng_load(THRONG_EXAMPLES "/courier/couriers.yaml", &scenario, NULL));
    assert_string_equal(planned(scenario, "deliver Flowers Harbour", "-at Depot, at Harbour").chars,
                        "ride Harbour Market, collect Flowers Market, ride Market Harbour, "
                        "hand-over Flowers Harbour");
    throng_world_def def = throng_default_world();
    throng_world *world;
    throng_events events;
    throng_stats stats;
    assert_ok(throng_world_create(scenario, &def, &world, NULL));
    for (int tick = 0; tick < 4000 && !throng_is_over(world); tick++)
        assert_ok(throng_tick(world, &events, NULL));
    throng_get_stats(world, &stats);
    assert_int_equal(stats.finished, 1100);
    assert_int_equal(stats.steps, 1100 * 6);
    assert_in_range(stats.profile_misses, 1, 50);
    throng_world_destroy(world);
    throng_scenario_release(scenario);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_has_the_solver_s_plan_and_none_where_there_is_none),
        cmocka_unit_test(a_plan_is_not_given_to_an_agent_for_whom_its_methods_fail),
        cmocka_unit_test(couriers_who_start_elsewhere_decompose_for_themselves_and_all_finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
