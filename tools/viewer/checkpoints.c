#include "checkpoints.h"

#include "throng/snapshot.h"

#include <math.h>
#include <stdlib.h>

/* Seconds of ticks between snapshots. Playing that much again goes unnoticed. */
static const double least_spacing = 0.01;
/* A tick that is quicker still costs about this much to play again, with all that surrounds it. */
static const double least_tick_seconds = 50e-6;
/* Checkpoints take no more than this share of the time that the ticks do. */
static const double most_overhead = 0.1;
/* The nearby checkpoint is short of its target by ticks that take this many times its cost. */
static const double nearby_lead = 1.5;

static uint64_t digest_of(const throng_world *world) {
    throng_stats stats;
    throng_get_stats(world, &stats);
    return stats.digest;
}

static void free_checkpoint(checkpoint_list *self, checkpoint *dropped) {
    self->bytes -= dropped->size;
    free(dropped->snapshot);
    json_decref(dropped->flows);
    *dropped = (checkpoint){0};
}

static double spacing_of(const checkpoint_list *self) {
    double least = self->keeps_snapshots ? least_spacing : least_tick_seconds;
    return fmax(fmax(least, self->spacing), self->cost / most_overhead);
}

/* The last one goes, since another is about to follow it. */
static void thin_checkpoints(checkpoint_list *self) {
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++) {
        if ((self->count - i) % 2 == 0)
            self->items[kept++] = self->items[i];
        else
            free_checkpoint(self, &self->items[i]);
    }
    self->count = kept;
    self->spacing = 2 * spacing_of(self);
}

/* Gives 0 if a snapshot could not fit in the budget. */
static size_t snapshot_capacity(const checkpoint_list *self, throng_world *world) {
    size_t capacity = 0;
    if (self->budget == 0 || throng_save(world, NULL, 0, &capacity, NULL) != THRONG_OK)
        return 0;
    return capacity <= self->budget ? capacity : 0;
}

/* Gives zeros if there is no room. */
static checkpoint take_snapshot(checkpoint_list *self, throng_world *world, const flows *moves,
                                size_t capacity) {
    size_t size;
    void *bytes = capacity > 0 && capacity <= self->budget - self->bytes ? malloc(capacity) : NULL;
    if (!bytes || throng_save(world, bytes, capacity, &size, NULL) != THRONG_OK) {
        free(bytes);
        return (checkpoint){0};
    }
    void *fitted = realloc(bytes, size);
    self->bytes += size;
    return (checkpoint){counters_of(world).ticks, fitted ? fitted : bytes, size,
                        .flows = save_flows(moves)};
}

/* A budget of three snapshots or more also keeps room for the nearby one. */
static void add_snapshot(checkpoint_list *self, throng_world *world, const flows *moves) {
    size_t capacity = snapshot_capacity(self, world);
    size_t room = capacity <= self->budget / 3 ? 2 * capacity : capacity;
    free_checkpoint(self, &self->nearby);
    while (self->bytes > self->budget - room)
        thin_checkpoints(self);
    checkpoint taken = take_snapshot(self, world, moves, capacity);
    if (taken.snapshot)
        self->items[self->count++] = taken;
}

void offer_checkpoint(checkpoint_list *self, throng_world *world, const flows *moves,
                      double seconds) {
    self->since_last += fmax(seconds, least_tick_seconds);
    if (self->since_last < spacing_of(self))
        return;
    double started = seconds_now();
    if (self->count == MOST_CHECKPOINTS)
        thin_checkpoints(self);
    if (self->keeps_snapshots)
        add_snapshot(self, world, moves);
    else
        self->items[self->count++] =
            (checkpoint){counters_of(world).ticks, .digest = digest_of(world)};
    self->since_last = 0;
    /* One that the system held up must not leave a long gap, so the cost rises only by steps. */
    double took = seconds_now() - started;
    self->cost = self->cost > 0 ? fmin(took, 2 * self->cost) : took;
}

void offer_nearby_checkpoint(checkpoint_list *self, throng_world *world, const flows *moves,
                             uint64_t target, double tick_seconds) {
    uint64_t ticks = counters_of(world).ticks;
    double lead = fmax(nearby_lead * self->cost, least_spacing);
    double each = fmax(tick_seconds, least_tick_seconds);
    if (!self->keeps_snapshots || ticks >= target || (double)(target - ticks) * each > lead)
        return;
    const checkpoint *last = checkpoint_before(self, ticks);
    if ((double)(ticks - (last ? last->ticks : 0)) * each < 2 * lead)
        return;
    free_checkpoint(self, &self->nearby);
    self->nearby = take_snapshot(self, world, moves, snapshot_capacity(self, world));
}

void drop_checkpoints_after(checkpoint_list *self, uint64_t ticks) {
    if (self->nearby.ticks > ticks)
        free_checkpoint(self, &self->nearby);
    size_t before = self->count;
    while (self->count > 0 && (ticks == 0 || self->items[self->count - 1].ticks > ticks))
        free_checkpoint(self, &self->items[--self->count]);
    /* A shorter run has room for closer checkpoints. */
    if (self->count < before)
        self->spacing *= (double)self->count / (double)before;
}

const checkpoint *checkpoint_before(const checkpoint_list *self, uint64_t ticks) {
    size_t low = 0, high = self->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (self->items[middle].ticks <= ticks)
            low = middle + 1;
        else
            high = middle;
    }
    const checkpoint *last = low > 0 ? &self->items[low - 1] : NULL;
    bool is_nearer = self->nearby.ticks > (last ? last->ticks : 0) && self->nearby.ticks <= ticks;
    return is_nearer ? &self->nearby : last;
}

bool differs_from_checkpoint(const checkpoint_list *self, const throng_world *world) {
    uint64_t ticks = counters_of(world).ticks;
    const checkpoint *kept = self->keeps_snapshots ? NULL : checkpoint_before(self, ticks);
    return kept && kept->ticks == ticks && kept->digest != digest_of(world);
}
