/* One whole plan of the tree, worked out from scratch. */
#include "rows/rows.h"

#include "harness/crowd.h"
#include "harness/require.h"
#include "harness/scenes.h"

enum { STEPS_A_ROUND = 1000000 };

static timing solve_many(throng_solver *solver, uint32_t goal, uint32_t steps) {
    uint32_t plans = STEPS_A_ROUND / steps;
    uint64_t steps_written = 0;
    throng_plan plan = {0};
    double start = seconds_now();
    for (uint32_t i = 0; i < plans; i++) {
        MUST(throng_solve, solver, goal, &plan);
        steps_written += plan.count;
    }
    timing round = {seconds_now() - start, plans};

    REQUIRE(steps_written == (uint64_t)plans * steps);
    for (uint32_t i = 0; i < plan.count; i++)
        REQUIRE(plan.steps[i].action == i);
    return round;
}

static void measure_solve(bench_row *row, const void *argument) {
    uint32_t steps = *(const uint32_t *)argument;
    throng_scenario *scenario = tree_scene(steps, ONE_TICK);
    uint32_t goal = find_named(scenario, THRONG_GOAL, "Tree");
    throng_solver *solver;
    MUST(throng_solver_create, scenario, THRONG_DEFAULT_WORK_LIMIT, &solver);
    MUST(throng_solver_start, solver, NULL);

    meter plans = meter_open(MILLION);
    while (meter_wants_more(&plans))
        meter_add(&plans, solve_many(solver, goal, steps));
    meter_report(&plans, row, "a plan");
    bench_counter(row, "step_ns", plans.best_ns / steps);
    bench_counter(row, "target_times_peer", 2);
    meter_close(&plans);
    throng_solver_destroy(solver);
    throng_scenario_release(scenario);
}

void add_solve_rows(void) {
    static const uint32_t short_plan = 100;
    static const uint32_t long_plan = 1000;
    bench_add("target/solve/100", measure_solve, &short_plan);
    bench_add("target/solve/1000", measure_solve, &long_plan);
}
