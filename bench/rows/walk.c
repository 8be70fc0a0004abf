/* A walking step, routing and walls included. Each row compares two crowds in alternate rounds. */
#include "rows/rows.h"

#include "harness/crowd.h"
#include "harness/floors.h"
#include "harness/require.h"

enum { ROUNDS = 6, STEPS_A_ROUND = 5 };

typedef struct contender {
    floor_kind kind;
    size_t count;
    uint32_t threads;
} contender;

typedef struct contest {
    contender subject, base;
    double target; /* For the subject's time as a multiple of the base's. */
} contest;

static void measure(bench_row *row, const void *argument) {
    const contest *c = argument;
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

void add_walk_rows(void) {
    static const contest open = {{OPEN_GROUND, MILLION, 1}, {OPEN_GROUND, 10000, 1}, 1};
    static const contest rooms = {{ROOMS, MILLION, 1}, {ROOMS, 10000, 1}, 1};
    static const contest jam = {{JAM, MILLION, 1}, {OPEN_GROUND, MILLION, 1}, 4};
    static const contest threads = {{ROOMS, MILLION, 2}, {ROOMS, MILLION, 1}, 1 / 1.7};
    bench_add("million/walk/open", measure, &open);
    bench_add("million/walk/rooms", measure, &rooms);
    bench_add("million/walk/jam", measure, &jam);
    bench_add("million/walk/two_threads", measure, &threads);
}
