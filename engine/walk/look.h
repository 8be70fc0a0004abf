/* What the parts of a walker's look share. Each of them gives a course. */
#ifndef WALK_LOOK_H
#define WALK_LOOK_H

#include "walk/walk.h"

#define LEAST_LEEWAY 0.25F
#define MOST_LEEWAY 10.0F

typedef struct view {
    const throng_walk *walk;
    const terrain *terrain;
    uint32_t row, slot;
    walker *walker;
    vec at;
    float delay;
    bool faced_door; /* At its last look. */
    sighting *found;
} view;

typedef struct course {
    vec aim;
    float leeway;
} course;

static inline course stand(const view *v) {
    return (course){v->at, 0.5F};
}

static inline course head_for(const view *v, vec aim) {
    return (course){aim, clamped(0.8F * vec_distance(v->at, aim), LEAST_LEEWAY, MOST_LEEWAY)};
}

/* look.c: whether the test passes for anyone within `metres`, the walker itself included. It must
 * read nothing that a look writes. */
typedef bool neighbour_test(const view *v, uint32_t slot, vec at, const void *context);
bool sees_neighbour(const view *v, float metres, neighbour_test *passes, const void *context);

/* wayfinding.c. The first notes whether the walker has crossed its portal. The third is for the
 * last few metres, and falls back on `waypoint`. */
void note_passing(const view *v);
course follow_route(const view *v, uint32_t site);
course step_into(const view *v, const site *site, vec waypoint);

/* boarding.c: for a walker that is near a link, and can walk straight to `waypoint` at its start.
 */
course approach_link(const view *v, uint32_t index, vec waypoint);

/* ground_speed.c: scales the walker's speed by its ground, and has it look again at the border. */
course suit_ground(const view *v, course wanted);
/* Returns whether a follower goes after its leader, who is on a link that starts nearby. */
bool follow_aboard(const view *v, course *onward);

/* ticket_gates.c: for a walker that goes to a gate, waits for it or enters it. */
course approach_gate(const view *v, const passage *gate);

/* platforms.c: gives a course if the walker is still in the way of the door that it got off by. */
bool step_off_vehicle(const view *v, const site *bound_for, course *next);
/* Stands, unless the walker has got off a vehicle, has nowhere to go and is in the way of a door.
 */
course stand_clear_of_door(const view *v);
/* Where to aim on the way to a spot beside a door, which is in a clear line. */
vec pass_behind_waiters(const view *v, const site *door, vec spot);

/* kerbs.c */
course wait_for_traffic(const view *v, course wanted);

#endif
