/* A walker that leaves by an exit stands in the way of those behind until it is removed, and that
 * is done only between steps. So that a door's flow does not depend on the tick, each stays equally
 * long: its arrival is reported late if steps are short, and it waits off the floor if they are
 * long. */
#include "walk/walk.h"

#include "base/bits.h"

/* One who waits off the floor comes back in unless it is removed within this many more steps. */
enum { STEPS_TO_LEAVE = 3 };

static bool has_long_steps(const throng_walk *walk) {
    return walk->paces_a_tick > 1;
}

/* An arrival shows a pace and a half after the walker steps in, and removal takes another step. */
static uint32_t paces_to_hold(const throng_walk *walk) {
    float taken_anyway = has_long_steps(walk) ? 1.5F : 2.5F;
    return (uint32_t)MAX(
        walk->calibration.leaving_seconds / walk->pace_seconds - taken_anyway + 0.5F, 0);
}

/* Has the walker arrive afresh in each pace, until the one that its `ready` names. */
static bool hold_arrival(throng_walk *walk, uint32_t row, uint32_t paces) {
    walkers *w = &walk->walkers;
    walker *walker = &w->rows[row];
    if (walker->ready - (uint32_t)walk->paces > paces)
        walker->ready = (uint32_t)walk->paces + paces;
    if (is_ready(walk, walker))
        return false;
    bit_clear(w->arrived, row);
    walker->intent = GOING;
    w->gait.leeway[w->slots[row]] = 0;
    return true;
}

bool walk_clear_exits(throng_walk *walk) {
    const walkers *w = &walk->walkers;
    const exit_hooks *host = &walk->exits;
    uint32_t paces = paces_to_hold(walk);
    if (!host->is_leaving || !w->has_arrivals || (paces == 0 && !has_long_steps(walk)))
        return true;
    FOR_MARKED(marked, w->arrived, w->row_capacity / 64) {
        uint32_t row = (uint32_t)marked;
        if (!walk_is_on_level(walk, row) || !host->is_leaving(host->context, row) ||
            hold_arrival(walk, row, paces) || !has_long_steps(walk))
            continue;
        if (!VECTOR_RESERVE(&walk->memory, &walk->outside, walk->outside.count + 1))
            return false;
        host->before_taking_off(host->context, row);
        w->rows[row].gate = w->rows[row].site;
        walk_wait_outside(walk, row, (walk->steps + 1 + STEPS_TO_LEAVE) * walk->paces_a_tick);
    }
    return true;
}
