#include "trial.h"

#include "throng/timing.h"

/* A move writes 18 bytes of events and 8 of the row, reads when the agent is due and its number,
 * and both reads and writes its cursor and a word of facts. */
enum { BYTES_A_MOVE = 18 + 8 + 4 + 4 + 2 * (4 + 8) };

static throng_status time_ticks(run *current, trial *result, throng_error *error) {
    while (current->ending == RUN_GOING) {
        throng_events events;
        throng_counters counters;
        if (tick_timed(current, &events, error) != THRONG_OK)
            return error->status;
        throng_get_counters(current->world, &counters);
        result->bytes_moved += (double)events.count * BYTES_A_MOVE;
        if (counters.memory_bytes > result->peak_bytes)
            result->peak_bytes = counters.memory_bytes;
    }
    return THRONG_OK;
}

static void note_times(trial *result, const tick_times *times) {
    uint64_t later = later_tick_count(times);
    result->total = times->total;
    result->first = times->first;
    result->mean = later > 0 ? (times->total - times->first) / later : times->first;
    result->p99 = later > 0 ? tick_percentile(times, 99) : times->first;
    result->fits = result->p99 <= tick_budget(times);
}

static throng_status time_phases(run *current, serial_share *share, throng_error *error) {
    throng_status status = throng_time_phases(current->world, true, error);
    while (status == THRONG_OK && current->ending == RUN_GOING) {
        throng_events events;
        const throng_span *spans;
        size_t count;
        if ((status = tick_timed(current, &events, error)) == THRONG_OK &&
            (status = throng_get_spans(current->world, &spans, &count, error)) == THRONG_OK)
            add_tick_spans(share, spans, count);
    }
    return status;
}

static run_settings with_crowd(const run_settings *settings, uint64_t agents) {
    run_settings sized = *settings;
    sized.world.agents = agents;
    return sized;
}

exit_status time_trial(throng_scenario *scenario, const run_settings *settings, uint64_t agents,
                       trial *result) {
    run_settings sized = with_crowd(settings, agents);
    *result = (trial){.agents = agents};
    run current = {.settings = &sized, .times = {.budget_hz = settings->budget_hz}};
    throng_error error;
    bool ran = start_world(&current, scenario, &error) == THRONG_OK &&
               time_ticks(&current, result, &error) == THRONG_OK;
    throng_get_stats(current.world, &result->stats);
    note_times(result, &current.times);
    throng_world_destroy(current.world);
    return ran ? EXIT_DONE : fail_with(&error);
}

exit_status measure_serial_share(throng_scenario *scenario, const run_settings *settings,
                                 uint64_t agents, serial_share *share) {
    run_settings sized = with_crowd(settings, agents);
    *share = (serial_share){0};
    run current = {.settings = &sized, .times = {.budget_hz = settings->budget_hz}};
    throng_error error;
    bool ran = start_world(&current, scenario, &error) == THRONG_OK &&
               time_phases(&current, share, &error) == THRONG_OK;
    throng_world_destroy(current.world);
    return ran ? EXIT_DONE : fail_with(&error);
}
