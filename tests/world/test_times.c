/* The times of journeys and events, against a log that the test keeps from the news. */
#include "support/forgery.h"
#include "support/heap.h"
#include "support/scenarios.h"
#include "support/text.h"
#include "support/threads.h"

#include <math.h>
#include <string.h>

enum { AGENTS = 3000, GOALS = 40, EVENTS = 20, EVENT_GAP = 7, LAST_TICK = 1500 };

/* Each goal is one action, so the news names it. Event N gives goal N to a few agents at a time. */
static const char *const ERRANDS =
    "actions: [{for: i in 0..39, name: Do<i>, takes: 1..<30*i + 30>}]\n"
    "entries: [{name: Door, goals: 'Do<20..39>', agents: 3000}]\n"
    "events: [{for: i in 0..19, at: <7*i + 7>, share: 0.03, goal: Do<i>}]\n";

typedef struct run_log {
    uint32_t starts[AGENTS], events[AGENTS]; /* A bit for each event that the agent is timed by. */
    uint32_t times[GOALS][AGENTS], counts[GOALS];
    uint64_t given[EVENTS], unfinished[EVENTS], last_ticks[EVENTS];
} run_log;

static void log_news(run_log *log, const throng_events *news) {
    for (size_t i = 0; i < news->count; i++) {
        uint32_t row = (uint32_t)news->agents[i] - 1, tick = (uint32_t)news->tick;
        if (news->flags[i] & THRONG_REDIRECTED) {
            uint32_t event = tick / EVENT_GAP - 1;
            log->starts[row] = tick;
            log->events[row] |= 1U << event;
            log->given[event]++;
            log->unfinished[event]++;
        }
        if (!(news->flags[i] & THRONG_FINISHED))
            continue;
        log->times[news->ended[i]][log->counts[news->ended[i]]++] = tick - log->starts[row];
        for (uint32_t event = 0; event < EVENTS; event++)
            if (log->events[row] >> event & 1 && --log->unfinished[event] == 0)
                log->last_ticks[event] = tick;
    }
}

static int by_value(const void *a, const void *b) {
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

static void assert_percentile(double found, const uint32_t *times, uint32_t count, double share) {
    double exact = times[(size_t)ceil(share * count / 100) - 1];
    assert_true(fabs(found - exact) <= (exact < 256 ? 0 : 0.004 * exact));
}

static void assert_journeys(const throng_world *world, run_log *log, uint32_t action) {
    uint32_t *times = log->times[action], count = log->counts[action];
    uint32_t goal =
        index_of(throng_world_scenario(world), THRONG_GOAL, text_format("Do%u", action).chars);
    throng_journey_stats stats;
    assert_ok(throng_get_journey_stats(world, goal, &stats, NULL));
    assert_true(count > 0 && stats.count == count);
    qsort(times, count, sizeof *times, by_value);
    double total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += times[i];
    assert_true(stats.mean == total / count);
    assert_true(stats.shortest == times[0] && stats.longest == times[count - 1]);
    assert_percentile(stats.p50, times, count, 50);
    assert_percentile(stats.p90, times, count, 90);
    assert_percentile(stats.p99, times, count, 99);
}

static void assert_events(const throng_world *world, const run_log *log) {
    for (uint32_t event = 0; event < EVENTS; event++) {
        throng_event_time time;
        assert_ok(throng_get_event_time(world, event, &time, NULL));
        assert_int_equal(time.agents, log->given[event]);
        assert_int_equal(time.unfinished, log->unfinished[event]);
        if (time.agents > 0 && time.unfinished == 0)
            assert_true(time.seconds == (double)(log->last_ticks[event] - EVENT_GAP * (event + 1)));
    }
}

static throng_world_def timed_on(uint32_t threads, heap *memory) {
    throng_world_def def = throng_default_world();
    def.times_journeys = true;
    def.threads = threads;
    def.allocator = allocator_of(memory);
    return def;
}

static throng_world *world_of(const char *yaml, const throng_world_def *def) {
    throng_scenario *scenario = scenario_from(yaml);
    throng_world *world;
    assert_ok(throng_world_create(scenario, def, &world, NULL));
    throng_scenario_release(scenario);
    return world;
}

static char *snapshot_of(throng_world *world, size_t *size) {
    assert_ok(throng_save(world, NULL, 0, size, NULL));
    char *bytes = malloc(*size);
    assert_ok(throng_save(world, bytes, *size, size, NULL));
    return bytes;
}

static throng_world *resumed(throng_world *world, const throng_world_def *def) {
    size_t size;
    char *bytes = snapshot_of(world, &size);
    throng_builder *builder = builder_from(ERRANDS);
    throng_world_destroy(world);
    assert_ok(throng_restore(builder, def, bytes, size, &world, NULL));
    throng_builder_destroy(builder);
    free(bytes);
    return world;
}

TEST(times_match_the_news_through_resumes_and_failed_allocations) {
    for (uint32_t threads = 1; threads <= 5; threads += 4) {
        heap memory = {0};
        throng_world_def def = timed_on(threads, &memory);
        throng_world *world = world_of(ERRANDS, &def);
        run_log *log = calloc(1, sizeof *log);
        for (uint32_t tick = 0; tick < LAST_TICK; tick++) {
            throng_events news;
            memory.failing_at = memory.allocations + 1 + tick % 2;
            assert_ok_on_retry(throng_tick(world, &news, NULL));
            memory.failing_at = 0;
            log_news(log, &news);
            assert_events(world, log);
            world = tick % 400 == 100 ? resumed(world, &def) : world;
        }
        for (uint32_t action = 0; action < GOALS; action++)
            assert_journeys(world, log, action);
        free(log);
        throng_world_destroy(world);
        assert_int_equal(memory.bytes_held, 0);
    }
}

static char *snapshot_after(const char *yaml, uint32_t threads, int ticks, size_t *size) {
    heap memory = {0};
    throng_world_def def = timed_on(threads, &memory);
    throng_world *world = world_of(yaml, &def);
    while (ticks-- > 0)
        assert_ok(throng_tick(world, NULL, NULL));
    char *bytes = snapshot_of(world, size);
    throng_world_destroy(world);
    return bytes;
}

/* Thousands finish in a tick, so that many workers record journeys and end the same events. */
TEST(any_threads_save_the_same_times_and_delays) {
    const char *rush =
        "actions: [{for: i in 1..9, name: Do<i>, takes: 1..4}]\n"
        "areas: [{for: i in 1..9, name: Desk<i>, action: Do<i>, capacity: <300*i>}]\n"
        "entries: [{name: Door, goals: 'Do<1..9>', agents: 40000}]\n"
        "events: [{at: 1, share: 0.2, goal: Do9}, {at: 2, share: 0.2, goal: Do8, then: resume}]\n";
    for (int ticks = 6; ticks <= 60; ticks *= 10) {
        size_t sizes[2];
        char *alone = snapshot_after(rush, 1, ticks, &sizes[0]);
        char *shared = snapshot_after(rush, 7, ticks, &sizes[1]);
        assert_int_equal(sizes[0], sizes[1]);
        /* The second part counts the planner's misses, which depend on the threads. */
        size_t rest = next_part(alone, next_part(alone, next_part(alone, 0)));
        assert_memory_equal(alone + rest, shared + rest, sizes[0] - rest);
        free(alone);
        free(shared);
    }
}

static size_t bytes_after(const char *yaml, bool times_journeys, int ticks) {
    heap memory = {0};
    throng_world_def def = timed_on(1, &memory);
    def.times_journeys = times_journeys;
    throng_world *world = world_of(yaml, &def);
    while (ticks-- > 0)
        assert_ok(throng_tick(world, NULL, NULL));
    size_t held = memory.bytes_held;
    throng_world_destroy(world);
    return held;
}

TEST(a_goal_with_few_journeys_takes_little_memory) {
    const char *yaml = "actions: [{for: i in 1..1000, name: Do<i>, takes: 1..5}]\n"
                       "entries: [{name: Door, goals: 'Do<1..1000>', agents: 5000}]\n";
    assert_in_range(bytes_after(yaml, true, 7) - bytes_after(yaml, false, 7), 1, 1000 * 700);
}

TEST(an_event_that_picks_few_agents_takes_little_memory) {
    const char *yaml =
        "actions: [{name: Sit, takes: 900}, {name: Go, takes: 900}]\n"
        "entries: [{name: Door, goals: Sit, agents: 40000}]\n"
        "events: [{for: i in 1..100, name: Call<i>, at: 3, share: 0.0002, goal: Go}]\n";
    assert_in_range(bytes_after(yaml, false, 5) - bytes_after(yaml, false, 2), 1, 100 * 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_match_the_news_through_resumes_and_failed_allocations),
        cmocka_unit_test(any_threads_save_the_same_times_and_delays),
        cmocka_unit_test(a_goal_with_few_journeys_takes_little_memory),
        cmocka_unit_test(an_event_that_picks_few_agents_takes_little_memory),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
