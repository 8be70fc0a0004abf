#include "capacity.h"

#include <math.h>

enum { MOST_GUESSES = 10, MOST_GROWTH = 16 };

/* The search ends once the two crowds are this near. */
static const double CLOSE = 1.1;

void note_trial(capacity *self, const trial *tried) {
    if (tried->agents <= self->fitting.agents)
        return;
    if (tried->fits)
        self->fitting = *tried;
    else if (self->too_slow.agents == 0 || tried->agents < self->too_slow.agents)
        self->too_slow = *tried;
    if (self->too_slow.agents <= self->fitting.agents)
        self->too_slow = (trial){0};
}

static double in_proportion(const capacity *self, const trial *tried) {
    return (double)tried->agents * (double)self->frame / fmax((double)tried->p99, 1);
}

static double guess_above(const capacity *self) {
    const trial *low = &self->fitting;
    double agents = (double)low->agents;
    double room =
        fmin(agents * (double)self->most_bytes / (double)low->peak_bytes, THRONG_MAX_AGENTS);
    double least = ceil(agents * CLOSE);
    return room < least
               ? 0
               : fmin(fmax(in_proportion(self, low), least), fmin(agents * MOST_GROWTH, room));
}

/* Guesses on the line between the two crowds, but well away from both, so that noise cannot stall
 * the search. */
static double guess_between(const capacity *self) {
    double low = (double)self->fitting.agents, high = (double)self->too_slow.agents;
    if (high <= low * CLOSE || high - low < 2)
        return 0;
    double share = (double)(self->frame - self->fitting.p99) /
                   (double)(self->too_slow.p99 - self->fitting.p99);
    return fmax(low + (high - low) * fmin(fmax(share, 0.2), 0.8), low + 1);
}

uint64_t next_crowd_to_try(capacity *self) {
    if (self->guesses++ == MOST_GUESSES)
        return 0;
    double guess = self->too_slow.agents ? guess_between(self) : guess_above(self);
    double third_digit = guess < 1000 ? 1 : pow(10, floor(log10(guess)) - 2);
    return (uint64_t)(floor(guess / third_digit) * third_digit);
}
