#include "support/heap.h"
#include "support/scenarios.h"

#include <string.h>

enum { CROWD = 60000, WORKERS = 4 };

static void one_after_another(void *context, throng_work *work, void *argument, uint32_t count) {
    (void)context;
    for (uint32_t worker = 0; worker < count; worker++)
        work(argument, worker);
}

static throng_world *station_on(uint32_t threads, heap *memory) {
    throng_scenario *scenario = example_scenario("station.yaml");
    throng_world_def def = throng_default_world();
    def.agents = CROWD;
    def.threads = threads;
    def.jobs.run = one_after_another;
    def.allocator = allocator_of(memory);
    throng_world *world;
    assert_ok(throng_world_create(scenario, &def, &world, NULL));
    throng_scenario_release(scenario);
    return world;
}

static throng_world *station_in(heap *memory) {
    return station_on(WORKERS, memory);
}

static throng_counters counters_after_tick(throng_world *world) {
    throng_counters counters;
    assert_ok_on_retry(throng_tick(world, NULL, NULL));
    throng_get_counters(world, &counters);
    return counters;
}

TEST(workers_that_take_turns_are_idle_for_the_others_turns) {
    heap memory = {0};
    throng_world *world = station_in(&memory);
    assert_ok(throng_time_phases(world, true, NULL));
    throng_counters counters = counters_after_tick(world);
    /* A small pass may have only two workers. */
    assert_true(counters.load_imbalance >= 0.5 && counters.load_imbalance <= 1);
    assert_int_equal(counters.contended_inserts, 0);
    assert_true(counters.active >= CROWD && counters.bytes_per_agent > 24);

    const throng_span *spans;
    size_t count, movers = 0;
    assert_ok(throng_get_spans(world, &spans, &count, NULL));
    for (size_t i = 0; i < count; i++)
        movers |= strcmp(spans[i].phase, "move") == 0 && spans[i].worker != THRONG_NONE
                      ? (size_t)1 << spans[i].worker
                      : 0;
    assert_int_equal(movers, (1 << WORKERS) - 1);

    assert_ok(throng_time_phases(world, false, NULL));
    assert_true(counters_after_tick(world).load_imbalance == 0);
    assert_int_equal(throng_get_spans(world, &spans, &count, NULL), THRONG_BAD_INPUT);
    throng_world_destroy(world);
    assert_int_equal(memory.bytes_held, 0);
}

/* Workers that take turns work for no longer than their pass lasts. */
TEST(a_phase_is_split_into_serial_and_shareable_time_on_any_number_of_threads) {
    for (uint32_t threads = 1; threads <= WORKERS; threads += WORKERS - 1) {
        heap memory = {0};
        throng_world *world = station_on(threads, &memory);
        assert_ok(throng_time_phases(world, true, NULL));
        counters_after_tick(world);
        const throng_span *spans;
        size_t count;
        assert_ok(throng_get_spans(world, &spans, &count, NULL));
        for (const throng_span *span = spans; span < spans + count; span++) {
            uint64_t length = span->end_nanoseconds - span->start_nanoseconds;
            uint64_t parts = span->serial_nanoseconds + span->shareable_nanoseconds;
            bool is_phase = span->worker == THRONG_NONE;
            assert_in_range(parts, threads == 1 ? length : 0, is_phase ? length : 0);
            if (is_phase && strcmp(span->phase, "move") == 0)
                assert_true(span->shareable_nanoseconds > 0);
            if (strcmp(span->phase, "walk") == 0)
                assert_int_equal(span->serial_nanoseconds, length);
        }
        throng_world_destroy(world);
    }
}

TEST(spans_stay_sound_when_memory_runs_out) {
    for (size_t failing = 1; failing < 12; failing++) {
        heap memory = {0};
        throng_world *world = station_in(&memory);
        memory.failing_at = memory.allocations + failing;
        assert_ok_on_retry(throng_time_phases(world, true, NULL));
        counters_after_tick(world);
        const throng_span *spans;
        size_t count;
        assert_ok(throng_get_spans(world, &spans, &count, NULL));
        assert_true(count > 0 && spans[0].worker == THRONG_NONE);
        for (size_t i = 0; i < count; i++)
            assert_true(spans[i].phase && spans[i].start_nanoseconds <= spans[i].end_nanoseconds);
        throng_world_destroy(world);
        assert_int_equal(memory.bytes_held, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(workers_that_take_turns_are_idle_for_the_others_turns),
        cmocka_unit_test(a_phase_is_split_into_serial_and_shareable_time_on_any_number_of_threads),
        cmocka_unit_test(spans_stay_sound_when_memory_runs_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
