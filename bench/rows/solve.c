/* One whole plan of a tree with conditions and effects, worked out from scratch. */
#include "rows/rows.h"

#include "common/allocator.h"
#include "harness/crowd.h"
#include "harness/require.h"
#include "harness/scenes.h"

#include <stdio.h>
#include <time.h>

enum { STEPS_A_ROUND = 1000000, FLAGS = 16 };

typedef struct words {
    char text[64];
} words;

static words numbered(const char *prefix, uint32_t number) {
    words name;
    REQUIRE(snprintf(name.text, sizeof name.text, "%s%u", prefix, number) > 0);
    return name;
}

static words listed(const words *first, const words *second) {
    words list;
    REQUIRE(snprintf(list.text, sizeof list.text, "%.30s, %.30s", first->text, second->text) > 0);
    return list;
}

/* Adds the tree over `count` actions from `first`, and returns the name of its root. A task does
 * its left half first if its flag holds, and otherwise its right half. An action sets one fact. */
static words add_tree(throng_builder *builder, uint32_t first, uint32_t count) {
    if (count == 1) {
        words name = numbered("Act", first), effect = numbered("Done", first % FLAGS);
        throng_action_def action = throng_default_action();
        action.name = name.text;
        action.gives = effect.text;
        MUST(throng_add_action, builder, &action);
        return name;
    }
    uint32_t middle = first + count / 2;
    words left = add_tree(builder, first, count / 2);
    words right = add_tree(builder, middle, count - count / 2);
    words name = numbered("Task", middle), negated = numbered("-Flag", middle % FLAGS);
    words forwards = listed(&left, &right), backwards = listed(&right, &left);
    throng_method_def methods[] = {{negated.text + 1, forwards.text, 1},
                                   {negated.text, backwards.text, 1}};
    throng_task_def task = throng_default_task();
    task.name = name.text;
    task.methods = methods;
    task.method_count = 2;
    MUST(throng_add_task, builder, &task);
    return name;
}

/* The flags with even numbers hold. */
static throng_scenario *conditional_tree_scene(uint32_t steps) {
    throng_builder *builder;
    const throng_allocator allocator = command_allocator();
    MUST(throng_builder_create, &allocator, &builder);
    for (uint32_t flag = 0; flag < FLAGS; flag++) {
        words name = numbered("Flag", flag);
        throng_fact_def fact = throng_default_fact();
        fact.name = name.text;
        fact.starts = flag % 2 == 0;
        MUST(throng_add_fact, builder, &fact);
    }
    add_tree(builder, 0, steps);
    return compile_and_destroy(builder);
}

static void check_plan(const throng_step *steps, uint32_t first, uint32_t count) {
    uint32_t half = count / 2, middle = first + half;
    if (count == 1) {
        REQUIRE(steps->action == first);
        return;
    }
    check_plan(steps + (middle % 2 == 0 ? 0 : count - half), first, half);
    check_plan(steps + (middle % 2 == 0 ? half : 0), middle, count - half);
}

/* A round is timed in the process's CPU time, as the peer's is. */
static timing solve_many(throng_solver *solver, uint32_t goal, uint32_t steps) {
    uint32_t plans = STEPS_A_ROUND / steps;
    throng_plan plan = {0};
    clock_t start = clock();
    for (uint32_t i = 0; i < plans; i++)
        MUST(throng_solve, solver, goal, &plan);
    timing round = {(double)(clock() - start) / CLOCKS_PER_SEC, plans};
    REQUIRE(plan.count == steps);
    check_plan(plan.steps, 0, steps);
    return round;
}

static void measure_solve(bench_row *row, const void *argument) {
    uint32_t steps = *(const uint32_t *)argument;
    throng_scenario *scenario = conditional_tree_scene(steps);
    uint32_t goal = find_named(scenario, THRONG_GOAL, "Task%u", steps / 2);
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

/* The same plan in a tick, by agents that share nothing. Each also stores its plan's frames. */
static void measure_solve_in_tick(bench_row *row, const void *argument) {
    uint32_t steps = *(const uint32_t *)argument;
    crowd_def def = {.scenario = conditional_tree_scene(steps),
                     .agents = STEPS_A_ROUND / steps,
                     .planner = THRONG_MAX_HORIZON,
                     .starts_empty = true};
    throng_spawn_def spawn = throng_default_spawn();
    spawn.count = def.agents;
    spawn.goal = find_named(def.scenario, THRONG_GOAL, "Task%u", steps / 2);
    crowd planners = crowd_open(def);
    meter plans = meter_open(MILLION);
    while (meter_wants_more(&plans)) {
        MUST(throng_spawn, planners.world, &spawn, NULL);
        timing first_tick = crowd_run(&planners, 1);
        REQUIRE(planners.events.count == def.agents);
        meter_add(&plans, first_tick);
        MUST(throng_remove, planners.world, planners.events.agents, def.agents, NULL);
    }
    meter_report(&plans, row, "a plan");
    bench_counter(row, "target_times_peer", 2);
    meter_close(&plans);
    crowd_close(&planners);
    throng_scenario_release(def.scenario);
}

void add_solve_rows(void) {
    static const uint32_t short_plan = 100;
    static const uint32_t long_plan = 1000;
    bench_add("target/solve/100", measure_solve, &short_plan);
    bench_add("target/solve/1000", measure_solve, &long_plan);
    bench_add("target/solve_in_tick/100", measure_solve_in_tick, &short_plan);
    bench_add("target/solve_in_tick/1000", measure_solve_in_tick, &long_plan);
}
