/* The scenes of the validation cases that more than one test uses. */
#ifndef WALK_CASES_H
#define WALK_CASES_H

#include "support/walking.h"

#include <stdio.h>

/* 100 people leave a room of 8 by 5 m through a door in a wall 0.4 m thick. */
static inline walking *door_case(double width, uint64_t seed) {
    char floor[256];
    double south = 2.5 - width / 2, north = 2.5 + width / 2;
    (void)snprintf(floor, sizeof floor,
                   "POLYGON ((0 0, 8 0, 8 %g, 8.4 %g, 8.4 0, 12 0, 12 5, 8.4 5, 8.4 %g, 8 %g, 8 5, "
                   "0 5, 0 0))",
                   south, south, north, north);
    walking *w = walking_open(floor, seed);
    uint32_t room = add_site(w, (rectangle){0, 0, 8, 5});
    put_crowd(w, 100, room, add_site(w, (rectangle){11, 0, 12, 5}));
    return w;
}

/* IMO 8: 100 people cross to the other room, against these. */
static inline walking *counterflow_case(uint32_t against, uint64_t seed) {
    walking *w = walking_open("POLYGON ((0 0, 10 0, 10 4, 20 4, 20 0, 30 0, 30 10, 20 10, 20 6, "
                              "10 6, 10 10, 0 10, 0 0))",
                              seed);
    uint32_t west = add_site(w, (rectangle){0, 0, 4, 10});
    uint32_t east = add_site(w, (rectangle){26, 0, 30, 10});
    put_crowd(w, 100, west, east);
    put_crowd(w, against, east, west);
    return w;
}

/* The mean speed in the middle of a corridor 5 m wide and filled for 100 m, once the crowd has
 * settled and before either of its ends is felt there. */
static inline double corridor_speed(double density, throng_calibration calibration) {
    throng_walk_def def = throng_default_walk();
    def.threads = 1;
    def.calibration = calibration;
    walking *w = walking_open_as("POLYGON ((0 0, 160 0, 160 5, 0 5, 0 0))", &def);
    for (uint32_t i = 0; calibration == THRONG_MEASURED && i < MOST_WALKERS; i++)
        w->radii[i] = 0.15F;
    uint32_t start = add_site(w, (rectangle){0, 0, 100, 5});
    put_crowd(w, (uint32_t)(density * 500), start, add_site(w, (rectangle){158, 0, 160, 5}));
    w->unchecked = true;
    walk_for(w, 15);
    double metres = 0;
    uint32_t count = 0;
    bool is_counted[MOST_WALKERS] = {0};
    for (uint32_t i = 0; i < w->count; i++) {
        is_counted[i] = is_within(w->at[i], (rectangle){35, 0, 65, 5});
        metres -= is_counted[i] ? w->at[i].x : 0;
        count += is_counted[i];
    }
    walk_for(w, 10);
    for (uint32_t i = 0; i < w->count; i++)
        metres += is_counted[i] ? w->at[i].x : 0;
    walking_close(w);
    return metres / count / 10;
}

#endif
