/* Best-of timing. Machines are noisy, so each round of work is followed by a "copy", a memcpy of
 * 16 bytes an agent, and the best round is reported as a multiple of the best copy. */
#ifndef BENCH_METER_H
#define BENCH_METER_H

#include "harness/shim.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct timing {
    double seconds;
    uint64_t units; /* Of work: agents, steps or plans. */
} timing;

typedef struct meter {
    double best_ns; /* For each unit. */
    double copy_ns; /* For each agent. */
    timing total;
    uint32_t rounds;
    double opened_at;
    size_t agents;
    char *copy_from, *copy_to;
} meter;

double seconds_now(void);
timing timing_sum(timing a, timing b);

meter meter_open(size_t agents);
void meter_close(meter *self);

/* True for a second, and for three rounds unless they are very slow. */
bool meter_wants_more(const meter *self);
void meter_add(meter *self, timing round);
double meter_copies(const meter *self);

/* Makes this the row's main figure. `unit` names the work, as in "a step". */
void meter_report(const meter *self, bench_row *row, const char *unit);

#endif
