/* The Smart Workers: the paper's comparison of searches, and a million workers replanning. */
#include "rows/rows.h"

#include "harness/crowd.h"
#include "harness/require.h"
#include "harness/scenes.h"
#include "throng/formats.h"

#include <stdio.h>
#include <string.h>

#define WORKERS_FILE THRONG_SOURCE_DIR "/examples/smart-workers/workers.yaml"
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { LEVELS = 6, MOST_BUILDINGS = 4, DEPTH_LIMIT = 8, TIMED_PLANS = 30 };

/* Each level loses one more of the first five. */
static const char *const types[] = {"warehouse", "farm", "armory",  "market", "smithy",
                                    "tower",     "mint", "kitchen", "shed"};

static const struct {
    const char *name;
    throng_strategy strategy;
} methods[] = {
    {"dfs", {THRONG_DEPTH_FIRST, THRONG_BLIND, DEPTH_LIMIT, NULL, true}},
    {"astar-gc", {THRONG_A_STAR, THRONG_GOAL_COUNT, 0, NULL, true}},
    {"astar-ff", {THRONG_A_STAR, THRONG_FF, 0, NULL, true}},
    {"hdfs-gc", {THRONG_HEURISTIC_DEPTH_FIRST, THRONG_GOAL_COUNT, DEPTH_LIMIT, NULL, true}},
    {"hdfs-ff", {THRONG_HEURISTIC_DEPTH_FIRST, THRONG_FF, DEPTH_LIMIT, NULL, true}},
    {"pruned-astar", {THRONG_A_STAR, THRONG_DEFAULT_HEURISTIC, 0, NULL, false}},
};

static const struct {
    const char *name, *order;
} orders[] = {
    {"finish-first", "craft-resource, buy, hunt, fish, craft-weapon, get, harvest"},
    {"for-level-3", "craft-resource, hunt, get armory1 sword"},
    {"gather-first", "harvest, get, craft-weapon, fish, hunt, buy, craft-resource"},
};

typedef struct trial {
    throng_strategy strategy;
    int level, buildings;
} trial;

static throng_scenario *compile_with(const throng_strategy *strategy) {
    throng_load_def load = throng_default_load();
    load.path = WORKERS_FILE;
    throng_search_def search = throng_default_search();
    search.name = "Trial";
    search.goal = "holding food";
    search.strategy = *strategy;
    throng_builder *builder;
    throng_scenario *scenario;
    MUST(throng_read, &load, &builder);
    MUST(throng_add_search, builder, &search);
    MUST(throng_compile, builder, &scenario);
    throng_builder_destroy(builder);
    return scenario;
}

static void raze_buildings(throng_solver *solver, const trial *posed) {
    char razed[2048] = "";
    for (int type = 0; type < (int)COUNT_OF(types); type++)
        for (int kept = type < posed->level - 1 ? 0 : posed->buildings; kept < MOST_BUILDINGS;
             kept++)
            snprintf(razed + strlen(razed), sizeof razed - strlen(razed), "%s-standing %s%d",
                     razed[0] ? ", " : "", types[type], kept + 1);
    MUST(throng_solver_start, solver, razed);
}

static void measure_trial(bench_row *row, const void *argument) {
    const trial *posed = argument;
    throng_scenario *scenario = compile_with(&posed->strategy);
    uint32_t goal = find_named(scenario, THRONG_GOAL, "Trial");
    throng_solver *solver;
    MUST(throng_solver_create, scenario, THRONG_MAX_WORK_LIMIT, &solver);
    raze_buildings(solver, posed);
    throng_plan plan;
    double best = 1;
    for (int i = 0; i < TIMED_PLANS; i++) {
        double start = seconds_now();
        MUST(throng_solve, solver, goal, &plan);
        double seconds = seconds_now() - start;
        best = seconds < best ? seconds : best;
    }
    REQUIRE(plan.count >= (size_t)posed->level);
    bench_time(row, best * 1e9);
    bench_counter(row, "nodes", (double)plan.expanded);
    bench_counter(row, "steps", (double)plan.count);
    throng_solver_destroy(solver);
    throng_scenario_release(scenario);
}

static void add_trials(size_t method, size_t order, trial *trials) {
    for (int i = 0; i < LEVELS * MOST_BUILDINGS; i++) {
        trials[i] =
            (trial){methods[method].strategy, i / MOST_BUILDINGS + 1, i % MOST_BUILDINGS + 1};
        trials[i].strategy.order = orders[order].order;
        char name[128];
        snprintf(name, sizeof name, "workers/%s/%s/level:%d/buildings:%d", methods[method].name,
                 orders[order].name, trials[i].level, trials[i].buildings);
        bench_add(name, measure_trial, &trials[i]);
    }
}

static void set_warehouses(crowd *workers, bool standing) {
    for (int number = 1; number <= MOST_BUILDINGS; number++)
        MUST(throng_set_global, workers->world,
             find_named(workers->def.scenario, THRONG_GLOBAL, "standing warehouse%d", number),
             standing);
}

/* Everyone is on the way to a warehouse when those fall. Each world starts with an empty table, so
 * the time includes the searches. */
static void measure_replanning(bench_row *row, const void *argument) {
    (void)argument;
    crowd_def def = {.scenario = load_scene(WORKERS_FILE), .agents = MILLION};
    meter replans = meter_open(MILLION);
    uint64_t decisions = 0;
    while (meter_wants_more(&replans)) {
        crowd workers = crowd_open(def);
        crowd_start(&workers);
        decisions = crowd_stats(&workers).profile_misses;
        set_warehouses(&workers, false);
        meter_add(&replans, crowd_run(&workers, 1));
        REQUIRE(workers.seen.broken == MILLION);
        REQUIRE(crowd_times_begun(&workers, "get farm") == MILLION);
        decisions = crowd_stats(&workers).profile_misses - decisions;
        crowd_close(&workers);
    }
    meter_report(&replans, row, "a worker");
    bench_counter(row, "decisions", (double)decisions);
    bench_counter(row, "target_copies", 8);
    meter_close(&replans);
    throng_scenario_release(def.scenario);
}

void add_worker_rows(void) {
    static trial trials[COUNT_OF(methods)][COUNT_OF(orders)][LEVELS * MOST_BUILDINGS];
    bench_add("target/replan", measure_replanning, NULL);
    for (size_t method = 0; method < COUNT_OF(methods); method++)
        for (size_t order = 0; order < COUNT_OF(orders); order++)
            add_trials(method, order, trials[method][order]);
}
