/* The trains leave while a million agents are boarding. Each is interrupted through `while`,
 * replans, and begins to wait. */
#include "rows/rows.h"

#include "harness/crowd.h"
#include "harness/require.h"
#include "harness/scenes.h"

#include <stdlib.h>

/* All the rounds of one world must end before the station's own timers first flip, at tick 50. */
enum { PLATFORMS = 12, AGENTS_A_PLATFORM = MILLION / PLATFORMS + 1, ROUNDS_A_WORLD = 20 };

static void fill_platforms(crowd *station) {
    const throng_scenario *scenario = station->def.scenario;
    throng_agent *agents = crowd_spawn_shuffled(station, "InsideStation");
    const throng_agent *share = agents;
    for (int platform = 1; platform <= PLATFORMS; platform++, share += AGENTS_A_PLATFORM) {
        uint32_t fact = find_named(scenario, THRONG_FACT, "AtPlatform%d", platform);
        uint32_t goal = find_named(scenario, THRONG_GOAL, "Boarded%d", platform);
        MUST(throng_set_fact, station->world, share, AGENTS_A_PLATFORM, fact, 1, NULL);
        MUST(throng_set_goal, station->world, share, AGENTS_A_PLATFORM, goal, THRONG_LEAVE, NULL);
    }
    free(agents);
    crowd_start(station);
}

static timing move_trains(crowd *station, bool here) {
    uint32_t trains[PLATFORMS];
    for (int i = 0; i < PLATFORMS; i++)
        trains[i] = find_named(station->def.scenario, THRONG_GLOBAL, "Train%dHere", i + 1);

    double start = seconds_now();
    for (int i = 0; i < PLATFORMS; i++)
        MUST(throng_set_global, station->world, trains[i], here);
    timing calls = {seconds_now() - start, 0};
    return timing_sum(calls, crowd_run(station, 1));
}

static timing interrupt_boarding(crowd *station) {
    move_trains(station, true);
    uint64_t broken_before = station->seen.broken;
    uint64_t waits_before = crowd_times_begun(station, "WaitAtPlatform");
    timing round = move_trains(station, false);
    REQUIRE(station->seen.broken - broken_before >= station->def.agents);
    REQUIRE(crowd_times_begun(station, "WaitAtPlatform") - waits_before >= station->def.agents);
    return round;
}

static void measure_flip(bench_row *row, const void *argument) {
    (void)argument;
    crowd_def def = {.scenario = load_scene(STATION_FILE),
                     .agents = (size_t)PLATFORMS * AGENTS_A_PLATFORM,
                     .starts_empty = true};
    meter flips = meter_open(def.agents);
    while (meter_wants_more(&flips)) {
        crowd station = crowd_open(def);
        fill_platforms(&station);
        for (int round = 0; round < ROUNDS_A_WORLD; round++)
            meter_add(&flips, interrupt_boarding(&station));
        crowd_close(&station);
    }
    meter_report(&flips, row, "an agent");
    bench_counter(row, "target_copies", 6);
    bench_counter(row, "target_times_peer", 3);
    meter_close(&flips);
    throng_scenario_release(def.scenario);
}

void add_flip_row(void) {
    bench_add("target/flip", measure_flip, NULL);
}
