/* The two experiments of the HTN thesis, for each planner. Spawn time is tick 0, and next-step time
 * is every later tick: a minute of the station, or the tree to its end. The totals, in
 * milliseconds, answer to its Tables 12 to 19, though its station spawns over the whole minute. */
#include "rows/rows.h"

#include "harness/crowd.h"
#include "harness/require.h"
#include "harness/scenes.h"

#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MEMORY_CAP_BYTES 2e9

enum { PLANNERS = 3, MINUTE_TICKS = 600, PROBE_AGENTS = 8192 };

static const char *const planner_names[PLANNERS] = {[THRONG_PROFILES] = "profiles",
                                                    [THRONG_MAX_HORIZON] = "max-horizon",
                                                    [THRONG_MIN_HORIZON] = "min-horizon"};
static const size_t station_crowds[] = {600, 1250, 1900, 2600, 3300, 10000, 100000, MILLION};
static const size_t tree_crowds[] = {1000, 10000, MILLION};
static const uint32_t tree_steps[] = {100, 200, 500, 1000};

typedef struct experiment {
    throng_planner planner;
    uint32_t steps; /* Of the tree; 0 for the station. */
    size_t agents;
} experiment;

static double bytes_once_planned(crowd_def def, size_t agents) {
    def.agents = agents;
    crowd probe = crowd_open(def);
    crowd_start(&probe);
    size_t bytes = crowd_stats(&probe).memory_bytes;
    crowd_close(&probe);
    return (double)bytes;
}

/* Under max-horizon each agent keeps its whole plan, so two small crowds foretell a large one. */
static size_t affordable_agents(crowd_def def) {
    if (def.planner != THRONG_MAX_HORIZON)
        return def.agents;
    double small = bytes_once_planned(def, PROBE_AGENTS);
    double bytes_each = (bytes_once_planned(def, 2 * (size_t)PROBE_AGENTS) - small) / PROBE_AGENTS;
    double room = MEMORY_CAP_BYTES - small;
    return bytes_each * (double)def.agents > room ? (size_t)(room / bytes_each) : def.agents;
}

static timing run_station_minute(crowd *station) {
    timing minute = crowd_run(station, MINUTE_TICKS);
    REQUIRE(station->seen.finished > 0 && minute.units > 5 * station->def.agents);
    return minute;
}

static timing run_tree_to_end(crowd *tree, uint32_t steps) {
    timing rest = crowd_run(tree, steps);
    REQUIRE(tree->seen.finished == tree->def.agents);
    for (uint32_t action = 0; action < steps; action++)
        REQUIRE(throng_times_begun(tree->world, action) == tree->def.agents);
    return rest;
}

/* Every round does the same work, so this is the best round's whole time. */
static double best_round_ms(const meter *rounds) {
    return rounds->best_ns * 1e-6 * (double)rounds->total.units / rounds->rounds;
}

static void measure_experiment(bench_row *row, const void *argument) {
    const experiment *trial = argument;
    crowd_def def = {.agents = trial->agents, .planner = trial->planner};
    def.scenario = trial->steps > 0 ? tree_scene(trial->steps, ONE_TICK) : load_scene(STATION_FILE);
    def.agents = affordable_agents(def);

    meter spawns = meter_open(def.agents);
    meter steps = meter_open(def.agents);
    while (meter_wants_more(&steps)) {
        crowd subject = crowd_open(def);
        meter_add(&spawns, crowd_start(&subject));
        bench_counter(row, "memory_bytes", (double)crowd_stats(&subject).memory_bytes);
        meter_add(&steps, trial->steps > 0 ? run_tree_to_end(&subject, trial->steps)
                                           : run_station_minute(&subject));
        crowd_close(&subject);
    }
    meter_report(&steps, row, "a step");
    bench_counter(row, "agents", (double)def.agents);
    bench_counter(row, "spawn_ns", spawns.best_ns);
    bench_counter(row, "spawn_copies", meter_copies(&spawns));
    bench_counter(row, "spawn_total_ms", best_round_ms(&spawns));
    bench_counter(row, "steps_total_ms", best_round_ms(&steps));
    meter_close(&spawns);
    meter_close(&steps);
    throng_scenario_release(def.scenario);
}

static void add_experiment(experiment trial) {
    static experiment
        added[PLANNERS * (COUNT_OF(station_crowds) + COUNT_OF(tree_steps) * COUNT_OF(tree_crowds))];
    static size_t count;
    const char *planner = planner_names[trial.planner];
    char name[80];
    if (trial.steps > 0)
        snprintf(name, sizeof name, "thesis/tree/%s/steps:%u/agents:%zu", planner, trial.steps,
                 trial.agents);
    else
        snprintf(name, sizeof name, "thesis/station/%s/agents:%zu", planner, trial.agents);
    added[count] = trial;
    bench_add(name, measure_experiment, &added[count++]);
}

void add_thesis_rows(void) {
    for (throng_planner planner = 0; planner <= THRONG_MIN_HORIZON; planner++) {
        for (size_t size = 0; size < COUNT_OF(station_crowds); size++)
            add_experiment((experiment){planner, 0, station_crowds[size]});
        for (size_t length = 0; length < COUNT_OF(tree_steps); length++)
            for (size_t size = 0; size < COUNT_OF(tree_crowds); size++)
                add_experiment((experiment){planner, tree_steps[length], tree_crowds[size]});
    }
}
