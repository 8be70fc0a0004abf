/* When a sweep that adds seeds has enough.
 *
 * Stopping as soon as an interval is narrow favours the samples whose spread is small by luck, and
 * their intervals miss too often. So an interval is not believed until it has LEAST_VALUES, and is
 * looked at again only once the seeds have grown by half. */
#ifndef SWEEP_STOPPING_H
#define SWEEP_STOPPING_H

#include <stddef.h>

enum { LEAST_VALUES = 20 };

/* By how many times the seeds are expected to have to grow for an interval over `count` values, at
 * least one, to have a margin within `allowed`. It is at most 1 if they need not. */
double growth_needed(size_t count, double margin, double allowed);

/* The seeds of the next round, for a `growth` above 1. */
size_t seeds_after(size_t seeds, double growth, size_t most_seeds);

#endif
