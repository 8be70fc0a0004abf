/* What a world must come through with no effect on its run. */
#ifndef SUPPORT_HARDSHIP_H
#define SUPPORT_HARDSHIP_H

#include "support/dice.h"
#include "support/heap.h"

/* Has one of the next allocations fail. */
void arm_failure(heap *h, dice *d);

/* Replaces the world with one restored from its snapshot, on any threads, cache and instruction
 * set. It keeps its allocator. */
void pass_through_snapshot(throng_world **world, throng_builder *builder, dice *d);

/* Makes one of the calls that only look, or only prepare. */
void inspect_at_random(throng_world *world, dice *d);

#endif
