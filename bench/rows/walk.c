/* A walking step, routing and walls included. Each row compares two crowds in alternate rounds. */
#include "rows/rows.h"

#include "harness/crowd.h"
#include "harness/floors.h"
#include "harness/require.h"
#include "harness/scenes.h"

/* A round lasts two seconds, so that each has one census of the crowd. */
enum {
    ROUNDS = 3,
    STEPS_A_ROUND = 20,
    CITY_WARM_TICKS = 100,
    ARENA_WARM_TICKS = 150,
    STEWARDS = 3000
};

typedef struct contender {
    floor_kind kind;
    size_t count;
    uint32_t threads;
} contender;

typedef struct comparison {
    contender subject, base;
    double target; /* For the subject's time as a multiple of the base's. */
} comparison;

static void measure(bench_row *row, const void *argument) {
    const comparison *c = argument;
    walking_crowd subject =
        walking_crowd_open(c->subject.kind, c->subject.count, c->subject.threads);
    walking_crowd base = walking_crowd_open(c->base.kind, c->base.count, c->base.threads);
    meter subject_rounds = meter_open(subject.count), base_rounds = meter_open(base.count);
    for (int round = 0; round < ROUNDS; round++) {
        meter_add(&subject_rounds, walking_crowd_step(&subject, STEPS_A_ROUND));
        meter_add(&base_rounds, walking_crowd_step(&base, STEPS_A_ROUND));
    }
    throng_walk_stats stats;
    throng_walk_get_stats(subject.walk, &stats);
    REQUIRE(stats.on_floor == subject.count);
    meter_report(&subject_rounds, row, "a walker");
    bench_counter(row, "bytes", (double)stats.memory_bytes / (double)subject.count);
    bench_counter(row, "base_ns", base_rounds.best_ns);
    bench_counter(row, "time_ratio", subject_rounds.best_ns / base_rounds.best_ns);
    bench_counter(row, "target_time_ratio", c->target);
    meter_close(&subject_rounds);
    meter_close(&base_rounds);
    walking_crowd_close(&subject);
    walking_crowd_close(&base);
}

/* Planning and walking together, on two threads, from ten seconds in. */
static void measure_city(bench_row *row, const void *argument) {
    (void)argument;
    throng_scenario *city = load_scene(THRONG_SOURCE_DIR "/bench/scenarios/city.yaml");
    crowd people = crowd_open((crowd_def){.scenario = city, .agents = MILLION, .threads = 2});
    bench_counter(row, "first_tick_s", crowd_start(&people).seconds);
    crowd_run(&people, CITY_WARM_TICKS);
    meter ticks = meter_open(MILLION);
    for (int round = 0; round < ROUNDS; round++)
        meter_add(&ticks, (timing){crowd_run(&people, STEPS_A_ROUND).seconds,
                                   (uint64_t)MILLION * STEPS_A_ROUND});
    REQUIRE(throng_list_walkers(people.world, NULL, 0) == MILLION);
    meter_report(&ticks, row, "an agent a tick");
    bench_counter(row, "bytes", (double)crowd_stats(&people).memory_bytes / MILLION);
    bench_counter(row, "time_ratio",
                  ticks.total.seconds / (ROUNDS * STEPS_A_ROUND * throng_tick_seconds(city)));
    bench_counter(row, "target_time_ratio", 1);
    const throng_ground_state open = {.cost = 1};
    MUST(throng_set_ground, people.world, 0, &open);
    bench_counter(row, "door_tick_s", crowd_run(&people, 1).seconds);
    meter_close(&ticks);
    crowd_close(&people);
    throng_scenario_release(city);
}

static crowd open_arena(const char *setting, size_t agents) {
    throng_scenario *arena =
        compile_and_destroy(read_scene(THRONG_SOURCE_DIR "/bench/scenarios/arena.yaml", setting));
    crowd people = crowd_open((crowd_def){.scenario = arena, .agents = agents});
    crowd_run(&people, ARENA_WARM_TICKS);
    return people;
}

/* A world of a million who sit while a few thousand walk, against those few alone. */
static void measure_arena(bench_row *row, const void *argument) {
    (void)argument;
    crowd arenas[] = {open_arena(NULL, MILLION + STEWARDS), open_arena("each=0", STEWARDS)};
    meter ticks[] = {meter_open(MILLION), meter_open(MILLION)};
    for (int round = 0; round < 2 * ROUNDS; round++)
        meter_add(&ticks[round % 2], (timing){crowd_run(&arenas[round % 2], STEPS_A_ROUND).seconds,
                                              (uint64_t)MILLION * STEPS_A_ROUND});
    REQUIRE(throng_list_walkers(arenas[0].world, NULL, 0) > MILLION);
    meter_report(&ticks[0], row, "a seated agent a tick");
    bench_counter(row, "base_ns", ticks[1].best_ns);
    bench_counter(row, "time_ratio", ticks[0].best_ns / ticks[1].best_ns);
    for (int i = 0; i < 2; i++) {
        meter_close(&ticks[i]);
        crowd_close(&arenas[i]);
        throng_scenario_release(arenas[i].def.scenario);
    }
}

void add_walk_rows(void) {
    static const comparison open = {{OPEN_GROUND, MILLION, 1}, {OPEN_GROUND, 10000, 1}, 1};
    static const comparison rooms = {{ROOMS, MILLION, 1}, {ROOMS, 10000, 1}, 1};
    static const comparison jam = {{JAM, MILLION, 1}, {OPEN_GROUND, MILLION, 1}, 4};
    static const comparison threads = {{ROOMS, MILLION, 2}, {ROOMS, MILLION, 1}, 1 / 1.7};
    static const comparison standing = {{STANDING, MILLION, 1}, {OPEN_GROUND, MILLION, 1}, 0.25};
    static const comparison east = {{NARROW_EAST, 24000, 2}, {NARROW_EAST, 24000, 1}, 1 / 1.7};
    static const comparison north = {{NARROW_NORTH, 24000, 2}, {NARROW_NORTH, 24000, 1}, 1 / 1.7};
    bench_add("million/walk/open", measure, &open);
    bench_add("million/walk/rooms", measure, &rooms);
    bench_add("million/walk/jam", measure, &jam);
    bench_add("million/walk/two_threads", measure, &threads);
    bench_add("million/walk/standing", measure, &standing);
    bench_add("million/walk/seated", measure_arena, NULL);
    bench_add("walk/narrow_east", measure, &east);
    bench_add("walk/narrow_north", measure, &north);
    bench_add("million/walk/city", measure_city, NULL);
}
