#include "harness/meter.h"

#include "harness/require.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { COPY_BYTES = 16, COPIES_A_ROUND = 3, LEAST_AGENTS_A_COPY = 100000 };
enum { LEAST_ROUNDS = 3, LEAST_SECONDS = 1, PATIENCE_SECONDS = 4 };

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

timing timing_sum(timing a, timing b) {
    return (timing){a.seconds + b.seconds, a.units + b.units};
}

static double ns_each(timing work) {
    return work.seconds * 1e9 / (double)work.units;
}

static void keep_best(double *best_ns, timing work) {
    if (ns_each(work) < *best_ns)
        *best_ns = ns_each(work);
}

/* Written to, because untouched pages all share one page of zeros, which is too quick to read. */
static char *touched_buffer(size_t agents) {
    char *buffer = malloc(agents * COPY_BYTES);
    REQUIRE(buffer != NULL);
    return memset(buffer, 1, agents * COPY_BYTES);
}

meter meter_open(size_t agents) {
    return (meter){.best_ns = INFINITY,
                   .copy_ns = INFINITY,
                   .opened_at = seconds_now(),
                   .agents = agents,
                   .copy_from = touched_buffer(agents),
                   .copy_to = touched_buffer(agents)};
}

void meter_close(meter *self) {
    free(self->copy_from);
    free(self->copy_to);
}

bool meter_wants_more(const meter *self) {
    double elapsed = seconds_now() - self->opened_at;
    double wanted = self->rounds < LEAST_ROUNDS ? PATIENCE_SECONDS : LEAST_SECONDS;
    return self->rounds == 0 || elapsed < wanted;
}

/* A small crowd is copied many times over, to outlast the clock's own cost. */
static timing time_copy(const meter *self) {
    void *(*volatile never_elided_memcpy)(void *, const void *, size_t) = memcpy;
    uint64_t copied = 0;
    double start = seconds_now();
    for (; copied < LEAST_AGENTS_A_COPY; copied += self->agents)
        never_elided_memcpy(self->copy_to, self->copy_from, self->agents * COPY_BYTES);
    return (timing){seconds_now() - start, copied};
}

void meter_add(meter *self, timing round) {
    REQUIRE(round.units > 0);
    keep_best(&self->best_ns, round);
    self->total = timing_sum(self->total, round);
    self->rounds++;
    for (int i = 0; i < COPIES_A_ROUND; i++)
        keep_best(&self->copy_ns, time_copy(self));
}

double meter_copies(const meter *self) {
    return self->best_ns / self->copy_ns;
}

void meter_report(const meter *self, bench_row *row, const char *unit) {
    bench_time(row, self->best_ns);
    bench_label(row, unit);
    bench_counter(row, "mean_ns", ns_each(self->total));
    bench_counter(row, "copy_ns", self->copy_ns);
    bench_counter(row, "copies", meter_copies(self));
}
