/* One cheapest plan for food, searched from scratch. Shutting the armory, then the market, then the
 * smithy takes it from three steps to six. */
#include "rows/rows.h"

#include "harness/crowd.h"
#include "harness/require.h"
#include "harness/scenes.h"

enum { PLANS_A_ROUND = 20000 };

typedef struct crafting {
    const char *name, *state;
    size_t steps;
} crafting;

static void measure_crafting(bench_row *row, const void *argument) {
    const crafting *posed = argument;
    throng_scenario *scenario = load_scene(THRONG_SOURCE_DIR "/bench/scenarios/crafting.yaml");
    uint32_t goal = find_named(scenario, THRONG_GOAL, "FindFood");
    throng_solver *solver;
    MUST(throng_solver_create, scenario, THRONG_DEFAULT_WORK_LIMIT, &solver);
    MUST(throng_solver_start, solver, posed->state);

    throng_plan plan = {0};
    meter plans = meter_open(MILLION);
    while (meter_wants_more(&plans)) {
        double start = seconds_now();
        for (int i = 0; i < PLANS_A_ROUND; i++)
            MUST(throng_solve, solver, goal, &plan);
        meter_add(&plans, (timing){seconds_now() - start, PLANS_A_ROUND});
        REQUIRE(plan.count == posed->steps);
    }
    meter_report(&plans, row, "a plan");
    bench_counter(row, "nodes", (double)plan.expanded);
    bench_counter(row, "target_times_peer", 2);
    meter_close(&plans);
    throng_solver_destroy(solver);
    throng_scenario_release(scenario);
}

void add_crafting_rows(void) {
    static const crafting cases[] = {
        {"target/search/3", NULL, 3},
        {"target/search/4", "-Armory", 4},
        {"target/search/5", "-Armory, -Market", 5},
        {"target/search/6", "-Armory, -Market, -Smithy", 6},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        bench_add(cases[i].name, measure_crafting, &cases[i]);
}
