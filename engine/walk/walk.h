/* A walk joins the parts of this layer. step.c runs them in order. */
#ifndef WALK_WALK_H
#define WALK_WALK_H

#include "base/random.h"
#include "throng/builder.h"
#include "walk/inside.h"
#include "walk/roadmap.h"
#include "walk/traffic.h"

/* The delay from which a walker counts as held up. */
#define STUCK 0.85F
/* A walker brakes, and walls push it back, so it may come no nearer than this to its aim. */
#define REACHED 0.2F

/* One try at bringing walkers in by a site. */
typedef struct gateway {
    scatter points;
    uint64_t round; /* In which `points` was started. */
    size_t tries;
} gateway;

struct throng_walk {
    memory memory;
    team own_team, *team; /* In a world, it uses the world's. */
    const steering_kernels *kernels;
    uint64_t seed;
    /* A tick is split into paces that are short enough for the model. */
    uint32_t paces_a_tick;
    float pace_seconds;
    uint64_t paces, steps;

    terrain terrain;
    site_list sites;
    link_list links;
    traffic traffic;
    /* These follow from the above, and are brought up to date only when needed. */
    bool is_terrain_stale, is_roadmap_stale, are_routes_stale;
    roadmap roadmap;
    uint64_t routings; /* How often the routes have been brought up to date. */

    walkers walkers;
    VECTOR(uint32_t) outside; /* Rows, in the order in which they began to wait. */
    VECTOR(gateway) gateways; /* One for each site. */
    uint64_t rounds;          /* Of bringing walkers in. */
    VECTOR(uint32_t) arrivals;
    uint64_t arrival_digest;
};

/* False if memory ran out. */
bool walk_update_terrain(throng_walk *walk);

throng_status walk_check_speeds(const float *speeds, size_t count, throng_error *error);

/* Lets the walker in a slot check its route, and set its aim, speed and leeway. */
void walk_look(const throng_walk *walk, uint32_t slot);

/* Room for both must have been reserved. */
void walk_board_links(throng_walk *walk);
/* Brings in those outside who are ready and find room. */
void walk_admit(throng_walk *walk);

typedef enum walking_draw { FOR_FIDGET, FOR_BERTH, FOR_SPOT, FOR_GATE, FOR_CARS } walking_draw;

static inline uint64_t walk_salt(const throng_walk *walk, walking_draw what, uint64_t when) {
    return draw(salt_for(walk->seed, FOR_WALKING, when), what);
}

/* Whether a walker on a route that ends in the site is there. The last waypoint may lie so near the
 * site's edge that the walker comes to rest just outside. */
static inline bool is_at_site(const throng_walk *walk, const site *site, const walker *walker,
                              vec at) {
    if (region_holds(&site->region, at))
        return true;
    if (walker->waypoint == THRONG_NONE || !box_holds(box_grown(site->bounds, REACHED), at))
        return false;
    vec waypoint = walk->roadmap.waypoints.items[walker->waypoint].at;
    return squared_distance(at, waypoint) < REACHED * REACHED &&
           region_holds(&site->region, waypoint);
}

/* Paces are compared in 32 bits, which may wrap. */
static inline bool is_ready(const throng_walk *walk, const walker *walker) {
    return (int32_t)((uint32_t)walk->paces - walker->ready) >= 0;
}

#endif
