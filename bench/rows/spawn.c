/* Spawning a million agents into a new station and giving each its first action. Every round
 * starts with an empty profile table. */
#include "rows/rows.h"

#include "harness/crowd.h"
#include "harness/require.h"
#include "harness/scenes.h"

typedef struct spawn_case {
    const char *entry; /* That the host spawns from; null for the scenario's own starting crowd. */
} spawn_case;

static timing spawn_from_entry(crowd *station, const char *entry) {
    throng_spawn_def spawn = throng_default_spawn();
    spawn.count = station->def.agents;
    spawn.entry = find_named(station->def.scenario, THRONG_ENTRY, "%s", entry);

    double start = seconds_now();
    MUST(throng_spawn, station->world, &spawn, NULL);
    timing call = {seconds_now() - start, 0};
    return timing_sum(call, crowd_start(station));
}

static void measure_spawn(bench_row *row, const void *argument) {
    const char *entry = ((const spawn_case *)argument)->entry;
    crowd_def def = {
        .scenario = load_scene(STATION_FILE), .agents = MILLION, .starts_empty = entry != NULL};
    meter spawns = meter_open(def.agents);
    while (meter_wants_more(&spawns)) {
        crowd station = crowd_open(def);
        meter_add(&spawns, entry ? spawn_from_entry(&station, entry) : crowd_start(&station));
        /* Half of those who come to board already have a ticket. */
        REQUIRE_NEAR((double)crowd_times_begun(&station, "BuyTicket"),
                     (double)crowd_times_begun(&station, "EnterGate"), 0.02);
        crowd_close(&station);
    }
    meter_report(&spawns, row, "an agent");
    bench_counter(row, "target_copies", 8);
    bench_counter(row, "target_times_peer", 5);
    meter_close(&spawns);
    throng_scenario_release(def.scenario);
}

void add_spawn_rows(void) {
    static const spawn_case whole_station = {NULL};
    static const spawn_case boarding_only = {"Entrance"};
    bench_add("target/spawn/station", measure_spawn, &whole_station);
    bench_add("target/spawn/boarding", measure_spawn, &boarding_only);
}
