/* A walker that stands and has come to rest falls asleep in steering. It then neither looks nor
 * moves until it is woken: by someone near who moves, by an order, by a change of the floor or by a
 * car. Sleep is a value of `leeway`, so snapshots hold it. */
#include "walk/walk.h"

/* A walker that is woken has a leeway of 0, and so looks before it moves. */
sighting walk_look_awake(const throng_walk *walk, uint32_t slot) {
    const walkers *w = &walk->walkers;
    const walker *walker = &w->rows[w->gait.rows[slot]];
    if (w->gait.leeway[slot] == 0)
        mark_active(w, w->gait.rows[slot]);
    sighting found = walk_look(walk, slot);
    bool stands = walker->intent == STANDING && walker->leader == THRONG_NONE &&
                  walker->kerb == NOT_AT_KERB && w->gait.aim_x[slot] == w->x[slot] &&
                  w->gait.aim_y[slot] == w->y[slot];
    w->gait.leeway[slot] = MIN(w->gait.leeway[slot], LONGEST_LEEWAY) + (stands ? MAY_SLEEP : 0);
    return found;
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
