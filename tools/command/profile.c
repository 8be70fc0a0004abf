/* --profile: each tick's phases and counters, in the Trace Event Format that Perfetto reads. This
 * is the form that is a bare array, since that still loads if the run is killed. */
#include "common/observer.h"
#include "throng/timing.h"

/* A phase with nothing to do takes tens of nanoseconds, and costs more to write than to run. */
enum { LEAST_NANOSECONDS = 500 };

enum { CALLER = 1 }; /* Worker N is thread N + 1, and the first is the thread that ticks. */

enum { HITS, MISSES, EVICTIONS, CONTENDED, AGENTS, BYTES, IMBALANCE, SERIAL, COUNTER_COUNT };
static const char *const counter_names[COUNTER_COUNT] = {
    "profile_hits", "profile_misses",  "profile_evictions",      "contended_inserts",
    "agents",       "bytes_per_agent", "load_imbalance_percent", "serial_percent"};

typedef struct profile {
    output_file file;
    uint64_t origin;
    throng_counters before;
} profile;

static void put_microseconds(output_file *file, uint64_t nanoseconds) {
    put_decimal(file, nanoseconds, 3);
}

/* Leaves the event open for more members. */
static void put_span(profile *self, const throng_span *span) {
    output_file *file = &self->file;
    put_text(file, ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":");
    put_number(file, CALLER + (span->worker == THRONG_NONE ? 0 : span->worker));
    put_text(file, ",\"ts\":");
    put_microseconds(file, span->start_nanoseconds - self->origin);
    put_text(file, ",\"dur\":");
    put_microseconds(file, span->end_nanoseconds - span->start_nanoseconds);
    put_text(file, ",\"name\":\"");
    put_text(file, span->phase);
    put_text(file, span->worker == THRONG_NONE ? "\"" : " (shared)\"");
}

static void put_serial_time(output_file *file, const throng_span *phase) {
    put_text(file, ",\"args\":{\"serial_us\":");
    put_microseconds(file, phase->serial_nanoseconds);
    put_text(file, "}");
}

static void put_counters(profile *self, const throng_counters *now, time_split split,
                         uint64_t time) {
    const throng_counters *before = &self->before;
    const uint64_t values[COUNTER_COUNT] = {
        [HITS] = now->profile_hits - before->profile_hits,
        [MISSES] = now->profile_misses - before->profile_misses,
        [EVICTIONS] = now->profile_evictions - before->profile_evictions,
        [CONTENDED] = now->contended_inserts - before->contended_inserts,
        [AGENTS] = now->active,
        [BYTES] = (uint64_t)now->bytes_per_agent,
        [IMBALANCE] = (uint64_t)(now->load_imbalance * 100),
        [SERIAL] = (uint64_t)(serial_part(split) * 100)};
    output_file *file = &self->file;
    put_text(file, ",\n{\"ph\":\"C\",\"pid\":1,\"name\":\"tick\",\"ts\":");
    put_microseconds(file, time - self->origin);
    put_text(file, ",\"args\":{");
    for (size_t i = 0; i < COUNTER_COUNT; i++) {
        put_text(file, i > 0 ? ",\"" : "\"");
        put_text(file, counter_names[i]);
        put_text(file, "\":");
        put_number(file, values[i]);
    }
    put_text(file, "}}");
    self->before = *now;
}

static bool is_too_brief(const throng_span *span, const throng_span *end) {
    return span->worker == THRONG_NONE && (span + 1 == end || span[1].worker == THRONG_NONE) &&
           span->end_nanoseconds - span->start_nanoseconds < LEAST_NANOSECONDS;
}

static exit_status write_tick(void *state, run *current, const throng_events *events) {
    profile *self = state;
    const throng_span *spans;
    size_t count;
    if (throng_get_spans(current->world, &spans, &count, NULL) != THRONG_OK || count == 0)
        return fail_for_memory();
    size_t last_phase = count - 1;
    while (spans[last_phase].worker != THRONG_NONE)
        last_phase--;
    throng_span tick = {"tick", THRONG_NONE, spans[0].start_nanoseconds,
                        .end_nanoseconds = spans[last_phase].end_nanoseconds};
    put_span(self, &tick);
    put_text(&self->file, ",\"args\":{\"tick\":");
    put_number(&self->file, events->tick);
    put_text(&self->file, "}}");
    for (size_t i = 0; i < count; i++) {
        if (is_too_brief(&spans[i], spans + count))
            continue;
        put_span(self, &spans[i]);
        if (spans[i].shareable_nanoseconds > 0)
            put_serial_time(&self->file, &spans[i]);
        put_text(&self->file, "}");
    }
    throng_counters counters;
    throng_get_counters(current->world, &counters);
    put_counters(self, &counters, add_tick_spans(&current->serial, spans, count),
                 tick.start_nanoseconds);
    return EXIT_DONE;
}

static void put_names(output_file *file, uint32_t threads) {
    put_text(file, "[{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\","
                   "\"args\":{\"name\":\"throng\"}}");
    for (uint32_t worker = 0; worker < threads; worker++) {
        put_text(file, ",\n{\"ph\":\"M\",\"pid\":1,\"tid\":");
        put_number(file, CALLER + worker);
        put_text(file, ",\"name\":\"thread_name\",\"args\":{\"name\":\"worker ");
        put_number(file, worker);
        put_text(file, "\"}}");
    }
}

static exit_status begin_profile(void *state, run *current, const char *path) {
    profile *self = state;
    if (throng_time_phases(current->world, true, NULL) != THRONG_OK)
        return fail_for_memory();
    throng_get_counters(current->world, &self->before);
    self->origin = nanoseconds_now();
    exit_status status = open_output(&self->file, path);
    put_names(&self->file, def_of(current->world).threads);
    return status;
}

static exit_status close_profile(void *state) {
    profile *self = state;
    put_text(&self->file, "]\n");
    return EXIT_DONE;
}

const observer profile_observer = {.state_bytes = sizeof(profile),
                                   .begin = begin_profile,
                                   .next_needed_tick = needs_no_empty_tick,
                                   .after_tick = write_tick,
                                   .close = close_profile};
