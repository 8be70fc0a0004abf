/* A walker that stands and has come to rest falls asleep. It then neither looks nor moves until it
 * is woken: by an order, by a change of the floor, by a car, or, in steering, by someone near who
 * moves. Sleep is a value of `leeway`, so snapshots hold it. */
#include "walk/walk.h"

/* A walker is at rest if it has moved less than this since its last look, and lost no time. */
#define RESTING_METRES 0.002F
#define RESTING_DELAY 0.02F

/* One who has just been woken or ordered has a leeway of exactly 0, and stays awake for now. */
static bool is_at_rest(const walkers *w, uint32_t slot) {
    const walker *walker = &w->rows[w->gait.rows[slot]];
    vec at = {w->x[slot], w->y[slot]};
    return walker->intent == STANDING && walker->leader == THRONG_NONE &&
           walker->kerb == NOT_AT_KERB && w->gait.leeway[slot] < 0 &&
           w->gait.delay[slot] < RESTING_DELAY &&
           squared_distance(at, slot_aim(w, slot)) < RESTING_METRES * RESTING_METRES;
}

bool walk_falls_asleep(const throng_walk *walk, uint32_t slot) {
    const walkers *w = &walk->walkers;
    if (w->gait.leeway[slot] == 0)
        mark_active(w, w->gait.rows[slot]);
    if (!is_at_rest(w, slot))
        return false;
    w->gait.aim_x[slot] = w->x[slot];
    w->gait.aim_y[slot] = w->y[slot];
    w->gait.delay[slot] = 0;
    w->gait.leeway[slot] = ASLEEP;
    return true;
}

bool walk_is_asleep(const throng_walk *walk, uint32_t row) {
    return walk_is_on_level(walk, row) &&
           walk->walkers.gait.leeway[walk->walkers.slots[row]] == ASLEEP;
}

static void wake_sleeper(void *context, uint32_t slot, vec at) {
    (void)at;
    const walkers *w = context;
    if (w->gait.leeway[slot] == ASLEEP)
        walkers_force_look(w, slot);
}

void walk_wake_within(throng_walk *walk, box bounds) {
    walkers_visit(&walk->walkers, bounds, wake_sleeper, &walk->walkers);
}

void walk_wake_near_cars(throng_walk *walk) {
    FOR_EACH(lane, walk->traffic.lanes)
        FOR_EACH(c, lane->cars) {
            box path =
                box_with(box_around(vec_along(lane->start, lane->way, c->front - CAR_LENGTH), 0),
                         vec_along(lane->start, lane->way, c->front + claim_of(c)));
            walk_wake_within(walk, box_grown(path, CAR_HALF_WIDTH + WALL_REACH));
        }
}
