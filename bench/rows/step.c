/* Dense ticks: all or most of a million agents take the next step of a long plan. */
#include "rows/rows.h"

#include "harness/crowd.h"
#include "harness/require.h"
#include "harness/scenes.h"

#include <stdlib.h>

enum { TICKS_A_ROUND = 9 };

typedef struct step_case {
    uint32_t steps;
    double longest_seconds; /* Of a mixed crowd's actions. The shortest is one tick, 0.1 s. */
} step_case;

static void measure_in_step(bench_row *row, const void *argument) {
    uint32_t steps = ((const step_case *)argument)->steps;
    crowd_def def = {.scenario = tree_scene(steps, ONE_TICK), .agents = MILLION};
    meter ticks = meter_open(def.agents);
    do {
        crowd tree = crowd_open(def);
        crowd_start(&tree);
        for (uint32_t taken = 1; taken + TICKS_A_ROUND <= steps; taken += TICKS_A_ROUND) {
            timing round = crowd_run(&tree, TICKS_A_ROUND);
            REQUIRE(round.units == def.agents * TICKS_A_ROUND);
            REQUIRE(throng_times_begun(tree.world, taken + TICKS_A_ROUND - 1) == def.agents);
            meter_add(&ticks, round);
        }
        crowd_close(&tree);
    } while (meter_wants_more(&ticks));
    meter_report(&ticks, row, "a step");
    bench_counter(row, "target_copies", 4);
    meter_close(&ticks);
    throng_scenario_release(def.scenario);
}

/* Sets a random share of the crowd roaming in each tick, until it covers the whole plan. */
static void scatter_along_plan(crowd *tree, uint32_t steps) {
    uint32_t roam = find_named(tree->def.scenario, THRONG_GOAL, "Roam");
    throng_agent *agents = crowd_spawn_shuffled(tree, NULL);
    size_t share = tree->def.agents / steps;
    for (uint32_t tick = 0; tick < steps; tick++) {
        MUST(throng_set_goal, tree->world, agents + tick * share, share, roam, THRONG_LEAVE, NULL);
        MUST(throng_tick, tree->world, NULL);
    }
    free(agents);
}

static bool neighbours_differ(const throng_events *events) {
    size_t alike = 0;
    for (size_t i = 1; i < events->count; i++)
        alike += events->begun[i] == events->begun[i - 1];
    return alike < events->count / 20;
}

static void measure_mixed(bench_row *row, const void *argument) {
    const step_case *mixed = argument;
    throng_duration takes = {THRONG_UNIFORM, .a = 0.1, .b = mixed->longest_seconds};
    crowd_def def = {
        .scenario = tree_scene(mixed->steps, takes), .agents = MILLION, .starts_empty = true};
    double due = throng_tick_seconds(def.scenario) / ((takes.a + takes.b) / 2);
    crowd tree = crowd_open(def);
    scatter_along_plan(&tree, mixed->steps);

    meter ticks = meter_open(def.agents);
    while (meter_wants_more(&ticks)) {
        timing round = crowd_run(&tree, TICKS_A_ROUND);
        REQUIRE_NEAR((double)round.units, due * MILLION * TICKS_A_ROUND, 0.02);
        REQUIRE(neighbours_differ(&tree.events));
        meter_add(&ticks, round);
    }
    meter_report(&ticks, row, "a step");
    bench_counter(row, "due_percent", 100 * due);
    bench_counter(row, "target_copies", 5);
    meter_close(&ticks);
    crowd_close(&tree);
    throng_scenario_release(def.scenario);
}

void add_step_rows(void) {
    /* Random durations leave some agents out of each tick: 9% of them here, and then half. */
    static const step_case short_plan = {100, 0.12};
    static const step_case long_plan = {1000, 0.12};
    static const step_case half_due = {100, 0.3};
    bench_add("target/step/100", measure_in_step, &short_plan);
    bench_add("target/step/1000", measure_in_step, &long_plan);
    bench_add("target/mixed/100", measure_mixed, &short_plan);
    bench_add("target/mixed/1000", measure_mixed, &long_plan);
    bench_add("target/mixed/half_due", measure_mixed, &half_due);
}
