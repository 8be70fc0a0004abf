/* Sparse ticks: few of a million agents are due. */
#include "rows/rows.h"

#include "harness/crowd.h"
#include "harness/require.h"
#include "harness/scenes.h"

/* From 20 s to 60 s, the station's crowd is waiting for the next trains. */
enum { WARM_TICK = 200, TRAINS_NEAR_TICK = 600, TICKS_A_ROUND = 50 };

static void measure_warm_station(bench_row *row, const void *argument) {
    (void)argument;
    crowd_def def = {.scenario = load_scene(STATION_FILE), .agents = MILLION};
    meter ticks = meter_open(def.agents);
    double due;
    do {
        crowd station = crowd_open(def);
        crowd_run(&station, WARM_TICK);
        for (int tick = WARM_TICK; tick < TRAINS_NEAR_TICK; tick += TICKS_A_ROUND)
            meter_add(&ticks, crowd_run(&station, TICKS_A_ROUND));
        due = (double)station.events.count / (double)crowd_stats(&station).active;
        REQUIRE(due > 0.01 && due < 0.05);
        crowd_close(&station);
    } while (meter_wants_more(&ticks));
    meter_report(&ticks, row, "a step");
    bench_counter(row, "due_percent", 100 * due);
    bench_counter(row, "target_copies", 20);
    meter_close(&ticks);
    throng_scenario_release(def.scenario);
}

static void measure_quiet_tick(bench_row *row, const void *argument) {
    (void)argument;
    /* With no memory and a mean of a thousand ticks, one in a thousand ends in every tick. */
    throng_duration takes = {THRONG_EXPONENTIAL, .a = 100, .b = 0};
    crowd_def def = {.scenario = tree_scene(1000, takes), .agents = MILLION};
    crowd tree = crowd_open(def);
    crowd_start(&tree);

    meter ticks = meter_open(def.agents);
    while (meter_wants_more(&ticks)) {
        timing round = crowd_run(&tree, TICKS_A_ROUND);
        uint64_t agent_ticks = def.agents * TICKS_A_ROUND;
        REQUIRE_NEAR((double)round.units, 0.001 * (double)agent_ticks, 0.05);
        meter_add(&ticks, (timing){round.seconds, agent_ticks});
    }
    meter_report(&ticks, row, "an agent");
    bench_counter(row, "target_copies", 0.3);
    meter_close(&ticks);
    crowd_close(&tree);
    throng_scenario_release(def.scenario);
}

typedef struct busy_case {
    const char *path;
    size_t agents;
    uint64_t ticks_a_round;
} busy_case;

/* Skips the empty ticks, as the command does. The clock is read only at the ends, since a busy tick
 * may take little longer than that. */
static timing run_busy_ticks(crowd *self, uint64_t ticks) {
    throng_stats before = crowd_stats(self);
    double start = seconds_now();
    for (uint64_t next = before.ticks, end = next + ticks; next < end;) {
        MUST(throng_skip_to, self->world, end, &next);
        if (next < end)
            MUST(throng_tick, self->world, &self->events);
    }
    double seconds = seconds_now() - start;
    return (timing){seconds, crowd_stats(self).steps - before.steps};
}

static meter time_busy_ticks(busy_case load) {
    crowd_def def = {.scenario = load_scene(load.path), .agents = load.agents};
    crowd people = crowd_open(def);
    run_busy_ticks(&people, load.ticks_a_round);
    meter steps = meter_open(MILLION);
    while (meter_wants_more(&steps)) {
        timing round = run_busy_ticks(&people, load.ticks_a_round);
        REQUIRE(round.units > 1000);
        meter_add(&steps, round);
    }
    crowd_close(&people);
    throng_scenario_release(def.scenario);
    return steps;
}

static void measure_busy_ticks(bench_row *row, const void *argument) {
    meter steps = time_busy_ticks(*(const busy_case *)argument);
    meter_report(&steps, row, "a step");
    meter_close(&steps);
}

/* A step should cost about the same in a crowd ten times as large. */
static void measure_larger_town(bench_row *row, const void *argument) {
    busy_case load = *(const busy_case *)argument;
    meter usual = time_busy_ticks(load);
    load.agents *= 10;
    meter larger = time_busy_ticks(load);
    meter_report(&larger, row, "a step");
    bench_counter(row, "times_a_million", larger.best_ns / usual.best_ns);
    bench_counter(row, "target_times_a_million", 2);
    meter_close(&usual);
    meter_close(&larger);
}

#define SCENARIOS THRONG_SOURCE_DIR "/bench/scenarios/"

void add_sparse_rows(void) {
    static const busy_case town = {SCENARIOS "town.yaml", MILLION, 20000};
    static const busy_case counter = {SCENARIOS "counter.yaml", 0, 5000000};
    static const busy_case checkouts = {SCENARIOS "checkouts.yaml", MILLION, 500};
    bench_add("target/sparse/town", measure_busy_ticks, &town);
    bench_add("target/sparse/ten_million", measure_larger_town, &town);
    bench_add("target/sparse/one_queue", measure_busy_ticks, &counter);
    bench_add("target/sparse/many_queues", measure_busy_ticks, &checkouts);
    bench_add("target/warm_station", measure_warm_station, NULL);
    bench_add("target/quiet_tick", measure_quiet_tick, NULL);
}
