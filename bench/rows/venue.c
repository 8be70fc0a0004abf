/* What areas, events and edits cost, with a million agents in the station. */
#include "rows/rows.h"

#include "harness/crowd.h"
#include "harness/require.h"
#include "harness/scenes.h"

#include <stdlib.h>

/* Every train calls once in a cycle. By the warm tick, agents are under way and few have left. */
enum { CYCLE_TICKS = 1200, WARM_TICK = 40, EDITS_A_WORLD = 4, MARKET_TICKS = 300 };
enum { MOST_AGENTS = MILLION * 3 / 2 }; /* Arrivals outnumber departures for a while. */

typedef struct station {
    const char *path, *setting;
    bool has_areas;
} station;

static const station plain = {STATION_FILE, NULL, false};
static const station full = {THRONG_SOURCE_DIR "/examples/station-full.yaml", "crowd=1000000",
                             true};

static throng_builder *read_station(const station *which) {
    throng_builder *builder = read_scene(which->path, which->setting);
    MUST(throng_set_walking, builder, false);
    return builder;
}

static crowd_def million_in(throng_builder *builder) {
    return (crowd_def){.scenario = compile_and_destroy(builder), .agents = MILLION};
}

static timing run_cycle(crowd_def def) {
    crowd people = crowd_open(def);
    MUST(throng_reserve, people.world, MOST_AGENTS);
    crowd_start(&people);
    timing cycle = crowd_run(&people, CYCLE_TICKS);
    REQUIRE(people.seen.finished > 0);
    crowd_close(&people);
    return cycle;
}

static void measure_steps(bench_row *row, const void *argument) {
    (void)argument;
    crowd_def with = million_in(read_station(&full)), without = million_in(read_station(&plain));
    meter steps = meter_open(MILLION), plain_steps = meter_open(MILLION);
    while (meter_wants_more(&steps)) {
        meter_add(&steps, run_cycle(with));
        meter_add(&plain_steps, run_cycle(without));
    }
    meter_report(&steps, row, "a step");
    bench_counter(row, "plain_ns", plain_steps.best_ns);
    bench_counter(row, "times_plain", steps.best_ns / plain_steps.best_ns);
    bench_counter(row, "target_times_plain", 2);
    meter_close(&steps);
    meter_close(&plain_steps);
    throng_scenario_release(with.scenario);
    throng_scenario_release(without.scenario);
}

/* An action, with two areas to choose from if the station has any. */
static void add_errand(throng_builder *builder, const station *which, const char *name,
                       const char *needs, const char *gives) {
    throng_action_def action = throng_default_action();
    action.name = name;
    action.needs = needs;
    action.gives = gives;
    action.takes = (throng_duration){.distribution = THRONG_UNIFORM, .a = 2, .b = 6};
    MUST(throng_add_action, builder, &action);
    for (int side = 0; which->has_areas && side < 2; side++) {
        throng_area_def area = throng_default_area();
        area.name = side ? "East corner" : "West corner";
        area.actions = name;
        area.shape = (throng_shape){(const double[]){90 * side, 0}, 1};
        MUST(throng_add_area, builder, &area);
    }
}

static crowd_def million_with_alarm(const station *which) {
    throng_builder *builder = read_station(which);
    add_errand(builder, which, "Flee", NULL, "Safe");
    throng_global_def alarm = throng_default_global();
    alarm.name = "Alarm";
    MUST(throng_add_global, builder, &alarm);
    throng_event_def event = throng_default_event();
    event.when = "Alarm";
    event.goal = "Safe";
    MUST(throng_add_event, builder, &event);
    return million_in(builder);
}

/* `agents` are those of tick 0, in order of spawning. Some have since left. */
typedef void goal_giver(crowd *people, const throng_agent *agents, size_t count);

static void sound_alarm(crowd *people, const throng_agent *agents, size_t count) {
    (void)agents, (void)count;
    uint32_t alarm = find_named(people->def.scenario, THRONG_GLOBAL, "Alarm");
    MUST(throng_set_global, people->world, alarm, true);
}

static void order_each(crowd *people, const throng_agent *agents, size_t count) {
    uint32_t safe = find_named(people->def.scenario, THRONG_GOAL, "Safe");
    throng_status status =
        throng_set_goal(people->world, agents, count, safe, THRONG_LEAVE, NULL, NULL);
    REQUIRE(status == THRONG_OK || status == THRONG_STALE);
}

static timing redirect_crowd(crowd_def def, goal_giver *give_goal) {
    crowd people = crowd_open(def);
    MUST(throng_reserve, people.world, MOST_AGENTS);
    crowd_start(&people);
    size_t count = people.events.count;
    throng_agent *agents = malloc(count * sizeof *agents);
    REQUIRE(agents != NULL);
    memcpy(agents, people.events.agents, count * sizeof *agents);
    crowd_run(&people, WARM_TICK);

    double start = seconds_now();
    give_goal(&people, agents, count);
    timing call = {seconds_now() - start, 0};
    timing round = timing_sum(call, crowd_run(&people, 1));
    REQUIRE(crowd_times_begun(&people, "Flee") > MILLION * 3 / 4);
    free(agents);
    crowd_close(&people);
    return round;
}

static void measure_new_goal(bench_row *row, const station *which, goal_giver *give_goal) {
    crowd_def def = million_with_alarm(which);
    meter rounds = meter_open(def.agents);
    while (meter_wants_more(&rounds))
        meter_add(&rounds, redirect_crowd(def, give_goal));
    meter_report(&rounds, row, "an agent");
    bench_counter(row, "target_copies", 8);
    meter_close(&rounds);
    throng_scenario_release(def.scenario);
}

static void measure_goal_by_event(bench_row *row, const void *which) {
    measure_new_goal(row, which, sound_alarm);
}

static void measure_goal_by_host(bench_row *row, const void *which) {
    measure_new_goal(row, which, order_each);
}

/* The next tick counts too, since that is where the affected agents replan. */
static timing edit_crowd(crowd *people, throng_builder *builder) {
    uint64_t agents = crowd_stats(people).active;
    REQUIRE(agents > MILLION * 3 / 4);
    double start = seconds_now();
    MUST(throng_edit, people->world, builder);
    double seconds = seconds_now() - start;
    return (timing){seconds + crowd_run(people, 1).seconds, agents};
}

/* A second way to a ticket comes and goes, which changes the tasks that most agents are in. */
static void measure_reload(bench_row *row, const void *which) {
    throng_builder *versions[] = {read_station(which), read_station(which)};
    add_errand(versions[0], which, "BuyOnline", "Outside, HasMoney", "HasTicket, -HasMoney");
    crowd_def def = million_in(read_station(which));
    meter edits = meter_open(def.agents);
    while (meter_wants_more(&edits)) {
        crowd people = crowd_open(def);
        crowd_run(&people, WARM_TICK);
        for (int edit = 0; edit < EDITS_A_WORLD; edit++)
            meter_add(&edits, edit_crowd(&people, versions[edit % 2]));
        crowd_close(&people);
    }
    meter_report(&edits, row, "an agent");
    bench_counter(row, "target_copies", 30);
    meter_close(&edits);
    throng_scenario_release(def.scenario);
    throng_builder_destroy(versions[0]);
    throng_builder_destroy(versions[1]);
}

static void time_market(bench_row *row, const char *rule, bool is_changed) {
    throng_builder *builder = read_scene(THRONG_SOURCE_DIR "/bench/scenarios/market.yaml", rule);
    crowd_def def = {.scenario = compile_and_destroy(builder), .agents = MILLION / 10};
    meter steps = meter_open(def.agents);
    while (meter_wants_more(&steps)) {
        crowd people = crowd_open(def);
        if (is_changed)
            MUST(throng_destroy_area, people.world, 0);
        meter_add(&steps, crowd_run(&people, MARKET_TICKS));
        crowd_close(&people);
    }
    meter_report(&steps, row, "a step");
    meter_close(&steps);
    throng_scenario_release(def.scenario);
}

static void measure_market(bench_row *row, const void *rule) {
    time_market(row, rule, false);
}

static void measure_changed_market(bench_row *row, const void *rule) {
    time_market(row, rule, true);
}

void add_venue_rows(void) {
    bench_add("venue/step", measure_steps, NULL);
    bench_add("venue/new_goal/event/plain", measure_goal_by_event, &plain);
    bench_add("venue/new_goal/event/areas", measure_goal_by_event, &full);
    bench_add("venue/new_goal/host/plain", measure_goal_by_host, &plain);
    bench_add("venue/new_goal/host/areas", measure_goal_by_host, &full);
    bench_add("venue/reload/plain", measure_reload, &plain);
    bench_add("venue/reload/areas", measure_reload, &full);
    bench_add("venue/market/random", measure_market, "rule=random");
    bench_add("venue/market/nearest", measure_market, "rule=nearest");
    bench_add("venue/market/shortest_queue", measure_market, "rule=shortest queue");
    bench_add("venue/market/least_crowded", measure_market, "rule=least crowded");
    bench_add("venue/market/least_time", measure_market, "rule=least time");
    bench_add("venue/changed_market/random", measure_changed_market, "rule=random");
    bench_add("venue/changed_market/nearest", measure_changed_market, "rule=nearest");
    bench_add("venue/changed_market/shortest_queue", measure_changed_market, "rule=shortest queue");
    bench_add("venue/changed_market/least_crowded", measure_changed_market, "rule=least crowded");
    bench_add("venue/changed_market/least_time", measure_changed_market, "rule=least time");
}
