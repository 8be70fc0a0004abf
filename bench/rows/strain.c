/* Loads that no target covers. The time is that of a mean tick with the host's calls before it. */
#include "rows/rows.h"

#include "harness/crowd.h"
#include "harness/require.h"
#include "harness/scenes.h"

#include <math.h>
#include <stdlib.h>

#define SCENARIO(name) THRONG_SOURCE_DIR "/bench/scenarios/" name ".yaml"

enum { TICKS = 100, SHARES = 10 };

typedef struct host {
    throng_world *world;
    throng_agent *agents; /* In random order, which is the worst. */
    size_t count;
    uint32_t fact, tick;
    throng_events events;
    uint32_t *serials;
    uint8_t *statuses;
} host;

typedef struct strain {
    const char *path;
    size_t agents;
    void (*meddle)(host *host);
} strain;

static void tire_a_tenth(host *host) {
    size_t share = host->count / SHARES;
    MUST(throng_set_fact, host->world, host->agents + host->tick % SHARES * share, share,
         host->fact, host->tick / SHARES % 2 == 0, NULL);
}

static void fail_a_tenth_of_new_actions(host *host) {
    size_t count = 0;
    for (size_t i = 0; i < host->events.count; i += SHARES) {
        host->agents[count] = host->events.agents[i];
        host->serials[count] = host->events.serial;
        count += (host->events.flags[i] & THRONG_BEGAN) != 0;
    }
    MUST(throng_fail, host->world, host->agents, host->serials, count, host->statuses);
}

static host open_host(crowd *subject) {
    size_t count = subject->def.agents;
    host host = {.world = subject->world, .count = count};
    if (!subject->def.starts_empty)
        return host;
    host.agents = crowd_spawn_shuffled(subject, NULL);
    host.serials = malloc(count * sizeof *host.serials);
    host.statuses = malloc(count);
    REQUIRE(host.serials && host.statuses);
    host.fact = find_named(subject->def.scenario, THRONG_FACT, "Tired");
    MUST(throng_set_goal, host.world, host.agents, count,
         find_named(subject->def.scenario, THRONG_GOAL, "Live"), THRONG_STAY, NULL);
    return host;
}

static void measure_strain(bench_row *row, const void *argument) {
    const strain *strain = argument;
    crowd_def def = {.scenario = load_scene(strain->path),
                     .agents = strain->agents,
                     .starts_empty = strain->meddle != NULL};
    crowd subject = crowd_open(def);
    host host = open_host(&subject);
    double start = seconds_now(), total = 0, worst = 0, events = 0;
    MUST(throng_tick, host.world, &host.events);
    bench_counter(row, "first_ms", (seconds_now() - start) * 1e3);
    for (; host.tick < TICKS; host.tick++) {
        start = seconds_now();
        if (strain->meddle)
            strain->meddle(&host);
        MUST(throng_tick, host.world, &host.events);
        double seconds = seconds_now() - start;
        total += seconds;
        worst = fmax(worst, seconds);
        events += (double)host.events.count;
    }
    REQUIRE(events > (double)def.agents);
    bench_time(row, total / TICKS * 1e9);
    bench_label(row, "a tick");
    bench_counter(row, "worst_ms", worst * 1e3);
    bench_counter(row, "event_ns", total * 1e9 / events);
    bench_counter(row, "agent_bytes",
                  (double)crowd_stats(&subject).memory_bytes / (double)def.agents);
    free(host.agents);
    free(host.serials);
    free(host.statuses);
    crowd_close(&subject);
    throng_scenario_release(def.scenario);
}

void add_strain_rows(void) {
    static const struct {
        const char *name;
        strain strain;
    } rows[] = {
        {"strain/wide/1M", {SCENARIO("guilds"), MILLION, NULL}},
        {"strain/flicker/1M", {SCENARIO("flicker"), MILLION, NULL}},
        {"strain/churn/1M", {SCENARIO("churn"), MILLION, NULL}},
        {"strain/facts/1M", {SCENARIO("shifts"), MILLION, tire_a_tenth}},
        {"strain/failures/1M", {SCENARIO("shifts"), MILLION, fail_a_tenth_of_new_actions}},
        {"strain/wide/10M", {SCENARIO("guilds"), 10 * MILLION, NULL}},
        {"strain/flicker/10M", {SCENARIO("flicker"), 10 * MILLION, NULL}},
        {"strain/facts/10M", {SCENARIO("shifts"), 10 * MILLION, tire_a_tenth}},
        {"strain/failures/10M", {SCENARIO("shifts"), 10 * MILLION, fail_a_tenth_of_new_actions}},
        {"strain/station/50M", {STATION_FILE, 50 * MILLION, NULL}},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        bench_add(rows[i].name, measure_strain, &rows[i].strain);
}
