/* No two agents alike: each has its own random half of forty errands to run. */
#include "rows/rows.h"

#include "harness/crowd.h"
#include "harness/require.h"
#include "harness/scenes.h"

#define ERRANDS_FILE THRONG_SOURCE_DIR "/examples/errands.yaml"
#define LOCAL_FILE THRONG_SOURCE_DIR "/bench/scenarios/errands-local.yaml"
#define FAR_FILE THRONG_SOURCE_DIR "/bench/scenarios/errands-far.yaml"

enum { MEAN_ERRANDS = 20, LONGEST_DAY_TICKS = 100 };

typedef void day_check(const crowd *town);

typedef struct errand_case {
    const char *path;
    day_check *check;
    size_t agents;
} errand_case;

typedef struct day {
    timing first_tick, later_ticks;
    uint64_t digest;
    size_t peak_cache_bytes;
} day;

static double times_an_agent(const crowd *town, const char *action_prefix) {
    return (double)crowd_times_begun(town, action_prefix) / (double)town->def.agents;
}

static void check_plain(const crowd *town) {
    REQUIRE_NEAR(times_an_agent(town, "Errand"), MEAN_ERRANDS, 0.01);
}

/* Nobody walks to a shop in vain. */
static void check_local(const crowd *town) {
    REQUIRE(crowd_times_begun(town, "WalkToShop") == crowd_times_begun(town, "Collect"));
    REQUIRE_NEAR(times_an_agent(town, "Collect"), MEAN_ERRANDS / 2.0, 0.01);
    REQUIRE_NEAR(times_an_agent(town, "Order"), MEAN_ERRANDS / 2.0, 0.01);
}

/* Only those who can walk home spend their cash. */
static void check_far(const crowd *town) {
    REQUIRE(crowd_times_begun(town, "PayCash") == crowd_times_begun(town, "WalkHome"));
    REQUIRE_NEAR(times_an_agent(town, "Pay"), MEAN_ERRANDS, 0.01);
    REQUIRE_NEAR(times_an_agent(town, "TakeBus"), 0.5, 0.02);
}

static day run_day(crowd_def def, day_check *check) {
    crowd town = crowd_open(def);
    day result = {.first_tick = crowd_start(&town)};
    for (int tick = 1; tick < LONGEST_DAY_TICKS && !throng_is_over(town.world); tick++) {
        size_t cache_bytes = crowd_stats(&town).cache_bytes;
        if (cache_bytes > result.peak_cache_bytes)
            result.peak_cache_bytes = cache_bytes;
        result.later_ticks = timing_sum(result.later_ticks, crowd_run(&town, 1));
    }
    REQUIRE(town.seen.finished == def.agents && town.seen.completed == town.seen.began);
    check(&town);
    result.digest = crowd_stats(&town).digest;
    crowd_close(&town);
    return result;
}

static void measure_steps(bench_row *row, const void *argument) {
    const errand_case *errands = argument;
    crowd_def def = {.scenario = load_scene(errands->path), .agents = errands->agents};
    meter spawns = meter_open(def.agents);
    meter steps = meter_open(def.agents);
    while (meter_wants_more(&steps)) {
        day result = run_day(def, errands->check);
        meter_add(&spawns, result.first_tick);
        meter_add(&steps, result.later_ticks);
    }
    meter_report(&steps, row, "a step");
    bench_counter(row, "spawn_ns", spawns.best_ns);
    bench_counter(row, "target_copies", 10);
    meter_close(&spawns);
    meter_close(&steps);
    throng_scenario_release(def.scenario);
}

/* The first tick counts here, since max-horizon does all its planning then. */
static void measure_against_max_horizon(bench_row *row, const void *argument) {
    const errand_case *errands = argument;
    crowd_def sharing = {.scenario = load_scene(errands->path), .agents = errands->agents};
    crowd_def keeping = sharing;
    keeping.planner = THRONG_MAX_HORIZON;
    meter profiles = meter_open(errands->agents);
    meter max_horizon = meter_open(errands->agents);
    while (meter_wants_more(&profiles)) {
        day shared = run_day(sharing, errands->check);
        meter_add(&profiles, timing_sum(shared.first_tick, shared.later_ticks));
        day kept = run_day(keeping, errands->check);
        meter_add(&max_horizon, timing_sum(kept.first_tick, kept.later_ticks));
        REQUIRE(shared.digest == kept.digest);
        bench_counter(row, "cache_bytes", (double)shared.peak_cache_bytes);
    }
    meter_report(&profiles, row, "a step");
    bench_counter(row, "max_horizon_ns", max_horizon.best_ns);
    bench_counter(row, "time_ratio", profiles.best_ns / max_horizon.best_ns);
    bench_counter(row, "target_time_ratio", 1);
    bench_counter(row, "target_cache_bytes", (double)throng_default_world().cache_bytes);
    meter_close(&profiles);
    meter_close(&max_horizon);
    throng_scenario_release(sharing.scenario);
}

void add_errand_rows(void) {
    static const errand_case plain = {ERRANDS_FILE, check_plain, MILLION};
    static const errand_case local = {LOCAL_FILE, check_local, MILLION / 10};
    static const errand_case far = {FAR_FILE, check_far, MILLION / 10};
    static const errand_case full_local = {LOCAL_FILE, check_local, MILLION};
    static const errand_case full_far = {FAR_FILE, check_far, MILLION};
    bench_add("target/errands/plain", measure_steps, &plain);
    bench_add("target/errands/local", measure_against_max_horizon, &local);
    bench_add("target/errands/far", measure_against_max_horizon, &far);
    bench_add("million/errands/plain", measure_against_max_horizon, &plain);
    bench_add("million/errands/local", measure_against_max_horizon, &full_local);
    bench_add("million/errands/far", measure_against_max_horizon, &full_far);
}
