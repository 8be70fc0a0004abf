/* The same work on two threads, or for ten million agents, in rounds that alternate with one
 * thread and one million. */
#include "rows/rows.h"

#include "harness/crowd.h"
#include "harness/require.h"
#include "harness/scenes.h"

typedef struct workload {
    throng_scenario *(*make_scene)(void);
    uint32_t ticks; /* After the first. With none, the first is what is timed. */
} workload;

static throng_scenario *station_scene(void) {
    return load_scene(STATION_FILE);
}

static throng_scenario *short_tree_scene(void) {
    return tree_scene(100, ONE_TICK);
}

static throng_stats add_round(meter *rounds, crowd_def def, const workload *work) {
    crowd subject = crowd_open(def);
    timing first = crowd_start(&subject);
    meter_add(rounds, work->ticks > 0 ? crowd_run(&subject, work->ticks) : first);
    throng_stats stats = crowd_stats(&subject);
    REQUIRE(stats.steps == subject.seen.began);
    crowd_close(&subject);
    return stats;
}

/* Returns the time of a step as a multiple of that for one thread and a million agents. */
static double compare(bench_row *row, const workload *work, uint32_t threads, size_t millions) {
    crowd_def base = {.scenario = work->make_scene(), .agents = MILLION};
    crowd_def scaled = {base.scenario, millions * MILLION, THRONG_PROFILES, threads, false};
    meter base_rounds = meter_open(base.agents);
    meter scaled_rounds = meter_open(scaled.agents);
    while (meter_wants_more(&scaled_rounds)) {
        throng_stats expected = add_round(&base_rounds, base, work);
        throng_stats actual = add_round(&scaled_rounds, scaled, work);
        REQUIRE(actual.threads == threads);
        REQUIRE_NEAR((double)actual.steps, (double)(expected.steps * millions), 0.01);
        REQUIRE(millions > 1 || actual.digest == expected.digest);
    }
    meter_report(&scaled_rounds, row, work->ticks > 0 ? "a step" : "an agent");
    bench_counter(row, "base_ns", base_rounds.best_ns);
    meter_close(&base_rounds);
    meter_close(&scaled_rounds);
    throng_scenario_release(base.scenario);
    return scaled_rounds.best_ns / base_rounds.best_ns;
}

static void measure_two_threads(bench_row *row, const void *argument) {
    bench_counter(row, "speedup", 1 / compare(row, argument, 2, 1));
    bench_counter(row, "target_speedup", 1.7);
}

static void measure_ten_million(bench_row *row, const void *argument) {
    bench_counter(row, "time_ratio", 10 * compare(row, argument, 1, 10));
    bench_counter(row, "target_time_ratio", 12);
}

void add_scaling_rows(void) {
    static const workload spawn = {station_scene, 0};
    static const workload step = {short_tree_scene, 20};
    static const workload station = {station_scene, 300};
    bench_add("target/two_threads/spawn", measure_two_threads, &spawn);
    bench_add("target/two_threads/step", measure_two_threads, &step);
    bench_add("target/two_threads/station", measure_two_threads, &station);
    bench_add("target/ten_million/spawn", measure_ten_million, &spawn);
    bench_add("target/ten_million/step", measure_ten_million, &step);
    bench_add("target/ten_million/station", measure_ten_million, &station);
}
