/* What a game sees: small crowds, the cost of each call, and the processor between frames. */
#include "rows/rows.h"

#include "harness/crowd.h"
#include "harness/require.h"
#include "harness/scenes.h"

#include <dirent.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { SMALL_CROWD = 100, SMALL_TICKS = 300, WARM_TICKS = 200, FRAMES = 120 };
static const double FRAME_SECONDS = 1.0 / 60;

static throng_world *open_world(throng_scenario *scenario, size_t agents, uint32_t threads) {
    throng_world_def def = throng_default_world();
    def.agents = agents;
    def.threads = threads;
    throng_world *world;
    MUST(throng_world_create, scenario, &def, &world);
    return world;
}

static double run_ticks(throng_world *world, int ticks) {
    throng_events events;
    double start = seconds_now();
    for (int tick = 0; tick < ticks; tick++)
        MUST(throng_tick, world, &events);
    return seconds_now() - start;
}

static void measure_small_tick(bench_row *row, const void *argument) {
    (void)argument;
    throng_scenario *scenario = load_scene(STATION_FILE);
    meter ticks = meter_open(MILLION); /* The targets' copy, and not one that fits in the cache. */
    while (meter_wants_more(&ticks)) {
        throng_world *world = open_world(scenario, SMALL_CROWD, 0);
        run_ticks(world, 1);
        meter_add(&ticks, (timing){run_ticks(world, SMALL_TICKS), SMALL_TICKS});
        throng_world_destroy(world);
    }
    meter_report(&ticks, row, "a tick");
    bench_counter(row, "target_copies", 2000);
    meter_close(&ticks);
    throng_scenario_release(scenario);
}

/* The process's clock lags for a thread that is running on another core, and would count the end of
 * its tick as idling. So each thread's own clock is read. */
typedef struct thread_clocks {
    clockid_t ids[THRONG_MAX_THREADS];
    size_t count;
} thread_clocks;

static thread_clocks list_thread_clocks(void) {
    thread_clocks clocks = {0};
    DIR *threads = opendir("/proc/self/task");
    REQUIRE(threads != NULL);
    for (const struct dirent *each;
         clocks.count < THRONG_MAX_THREADS && (each = readdir(threads));) {
        unsigned thread = (unsigned)strtoul(each->d_name, NULL, 10);
        if (thread > 0) /* Linux makes a thread's clock id from its number like this. */
            clocks.ids[clocks.count++] = (clockid_t)(~thread << 3 | 6);
    }
    closedir(threads);
    return clocks;
}

static double processor_seconds(const thread_clocks *clocks) {
    double seconds = 0;
    for (size_t i = 0; i < clocks->count; i++) {
        struct timespec used;
        REQUIRE(clock_gettime(clocks->ids[i], &used) == 0);
        seconds += (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
    }
    return seconds;
}

static void measure_frames(bench_row *row, const void *threads) {
    throng_scenario *scenario = load_scene(STATION_FILE);
    throng_world *world = open_world(scenario, MILLION, *(const uint32_t *)threads);
    run_ticks(world, WARM_TICKS);
    thread_clocks clocks = list_thread_clocks();
    double ticking = 0, burned = 0, start = seconds_now();
    for (int frame = 0; frame < FRAMES; frame++) {
        double tick = run_ticks(world, 1), before = processor_seconds(&clocks);
        nanosleep(&(struct timespec){.tv_nsec = (long)(fmax(FRAME_SECONDS - tick, 0) * 1e9)}, NULL);
        burned += processor_seconds(&clocks) - before;
        ticking += tick;
    }
    bench_time(row, ticking / FRAMES * 1e9);
    bench_label(row, "a tick");
    bench_counter(row, "idle_percent_of_core", 100 * burned / (seconds_now() - start));
    throng_world_destroy(world);
    throng_scenario_release(scenario);
}

/* bench/bindings/ times the same round from Python and from C#. */
enum { SPAWN, COMPLETE, TICK, GET_AGENTS, GET_FACT, SET_FACT, SET_GOAL, REMOVE, CALLS };
static const char *const call_names[CALLS] = {"spawn",    "complete", "tick",     "get_agents",
                                              "get_fact", "set_fact", "set_goal", "remove"};

typedef struct calls {
    throng_world *world;
    throng_spawn_def spawn;
    uint32_t fact;
    throng_agent *agents;
    uint32_t *numbers;
    throng_agent_info *infos;
    uint8_t *statuses;
    double best[CALLS];
} calls;

#define TIME(c, call, function, ...)                                                               \
    do {                                                                                           \
        double start = seconds_now();                                                              \
        MUST(function, (c)->world, __VA_ARGS__);                                                   \
        (c)->best[call] = fmin((c)->best[call], seconds_now() - start);                            \
    } while (0)

static void time_round(calls *c, size_t count) {
    throng_events events;
    TIME(c, SPAWN, throng_spawn, &c->spawn, c->agents);
    MUST(throng_tick, c->world, &events);
    for (size_t i = 0; i < count; i++)
        c->numbers[i] = events.serial;
    TIME(c, COMPLETE, throng_complete, c->agents, c->numbers, count, c->statuses);
    TIME(c, TICK, throng_tick, &events);
    REQUIRE(events.count == count);
    TIME(c, GET_AGENTS, throng_get_agents, c->agents, count, c->infos);
    TIME(c, GET_FACT, throng_get_fact, c->agents, count, c->fact, c->numbers);
    TIME(c, SET_FACT, throng_set_fact, c->agents, count, c->fact, 1, c->statuses);
    TIME(c, SET_GOAL, throng_set_goal, c->agents, count, c->spawn.goal, THRONG_STAY, c->statuses);
    TIME(c, REMOVE, throng_remove, c->agents, count, c->statuses);
    MUST(throng_tick, c->world, &events);
}

static void measure_calls(bench_row *row, const void *argument) {
    size_t count = *(const size_t *)argument;
    throng_scenario *scenario = load_scene(THRONG_SOURCE_DIR "/bench/scenarios/hosted.yaml");
    calls c = {.world = open_world(scenario, 0, 1),
               .spawn = throng_default_spawn(),
               .fact = find_named(scenario, THRONG_FACT, "Tired"),
               .agents = malloc(count * sizeof *c.agents),
               .numbers = malloc(count * sizeof *c.numbers),
               .infos = malloc(count * sizeof *c.infos),
               .statuses = malloc(count)};
    REQUIRE(c.agents && c.numbers && c.infos && c.statuses);
    c.spawn.count = count;
    c.spawn.goal = find_named(scenario, THRONG_GOAL, "Live");
    for (int call = 0; call < CALLS; call++)
        c.best[call] = INFINITY;
    for (double start = seconds_now(); seconds_now() - start < 1;)
        time_round(&c, count);
    bench_time(row, c.best[TICK] * 1e9);
    bench_label(row, "a tick; counters in ns a call");
    for (int call = 0; call < CALLS; call++)
        bench_counter(row, call_names[call], c.best[call] * 1e9);
    void *arrays[] = {c.agents, c.numbers, c.infos, c.statuses};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
    throng_world_destroy(c.world);
    throng_scenario_release(scenario);
}

void add_host_rows(void) {
    static const size_t counts[] = {1, 1000, MILLION};
    static const uint32_t every_core = 0, one_thread = 1;
    bench_add("target/small_tick", measure_small_tick, NULL);
    bench_add("host/60hz/default_threads", measure_frames, &every_core);
    bench_add("host/60hz/one_thread", measure_frames, &one_thread);
    bench_add("host/calls/1", measure_calls, &counts[0]);
    bench_add("host/calls/1000", measure_calls, &counts[1]);
    bench_add("host/calls/1000000", measure_calls, &counts[2]);
}
