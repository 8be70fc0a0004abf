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

void add_sparse_rows(void) {
    bench_add("target/warm_station", measure_warm_station, NULL);
    bench_add("target/quiet_tick", measure_quiet_tick, NULL);
}
