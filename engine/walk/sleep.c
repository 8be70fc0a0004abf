/* A walker that stands and has come to rest falls asleep. It then neither looks nor moves until it
 * is woken: by an order, by a change of the floor, by a car, or, in steering, by someone near who
 * moves. Sleep is a value of `leeway`, so snapshots hold it. */
#include "walk/walk.h"

/* A walker is at rest if it has moved less than this since its last look, and lost no time. */
#define RESTING_METRES 0.002F
#define RESTING_DELAY 0.02F

/* A look that was forced has a leeway of exactly 0, and is followed by a pace awake. */
bool walk_falls_asleep(const throng_walk *walk, uint32_t slot) {
    const walkers *w = &walk->walkers;
    const walker *walker = &w->rows[w->gait.rows[slot]];
    vec at = {w->x[slot], w->y[slot]};
    if (walker->intent != STANDING || walker->leader != THRONG_NONE ||
        walker->kerb != NOT_AT_KERB || w->gait.leeway[slot] == 0 ||
        w->gait.delay[slot] > RESTING_DELAY ||
        squared_distance(at, slot_aim(w, slot)) > RESTING_METRES * RESTING_METRES)
        return false;
    w->gait.aim_x[slot] = at.x;
    w->gait.aim_y[slot] = at.y;
    w->gait.delay[slot] = 0;
    w->gait.leeway[slot] = ASLEEP;
    return true;
}

static void wake_sleeper(void *context, uint32_t slot, vec at) {
    (void)at;
    const walkers *w = context;
    if (w->gait.leeway[slot] == ASLEEP)
        walkers_force_look(w, slot);
}

/* The sides of a car come in fours, and the first and the third span it. */
void walk_wake_near_cars(throng_walk *walk) {
    const edge_list *sides = &walk->traffic.sides;
    for (size_t i = 0; i < sides->count; i += 4) {
        const edge *side = &sides->items[i];
        box car =
            box_with(box_with(box_with(box_around(side[0].a, 0), side[0].b), side[2].a), side[2].b);
        walkers_visit(&walk->walkers, box_grown(car, WALL_REACH), wake_sleeper, &walk->walkers);
    }
}
