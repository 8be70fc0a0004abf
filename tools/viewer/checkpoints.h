/* Points of a run from which it can be played again, within a budget of memory.
 *
 * They are spaced by the wall time of the ticks between them, which is how long a rewind waits.
 * Whenever they are too many, every other one goes and the spacing doubles. Where they fall has no
 * effect on the run. */
#ifndef VIEWER_CHECKPOINTS_H
#define VIEWER_CHECKPOINTS_H

#include "flows.h"

enum { MOST_CHECKPOINTS = 1000 };

/* It is taken just after a tick, before any change that comes at the same time. */
typedef struct checkpoint {
    uint64_t ticks;
    void *snapshot;
    size_t size;
    json_t *flows;
    uint64_t digest; /* In place of those three, for a world that a snapshot cannot bring back. */
} checkpoint;

/* Starts as zeros, but for the first two members. */
typedef struct checkpoint_list {
    size_t budget; /* In bytes. */
    bool keeps_snapshots;
    checkpoint items[MOST_CHECKPOINTS];
    checkpoint nearby; /* Shortly before the target of the last long seek; or zeros. */
    size_t count, bytes;
    /* Seconds on the wall clock: between checkpoints, since the last, and of taking one. */
    double spacing, since_last, cost;
} checkpoint_list;

/* Call it after each tick that has not been run before, which took `seconds`. A checkpoint for
 * which there is no memory is left out, and a rewind then starts from an earlier one. */
void offer_checkpoint(checkpoint_list *self, throng_world *world, const flows *moves,
                      double seconds);
/* Call it after each tick of a seek. One that has come a long way leaves a snapshot just short of
 * its target, so that the steps back from there are quick. */
void offer_nearby_checkpoint(checkpoint_list *self, throng_world *world, const flows *moves,
                             uint64_t target, double tick_seconds);
void drop_checkpoints_after(checkpoint_list *self, uint64_t ticks);

/* The last at or before `ticks`, or null. */
const checkpoint *checkpoint_before(const checkpoint_list *self, uint64_t ticks);
/* Whether the world's digest differs from one that was kept for the same tick. */
bool differs_from_checkpoint(const checkpoint_list *self, const throng_world *world);

#endif
