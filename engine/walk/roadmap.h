/* Waypoints, at corners, along walls and borders and sparsely over open ground, each joined to its
 * nearest in every direction. A route is one `leg` for each, so its size follows the detail of the
 * floor far more than its area, and any number of walkers share it. */
#ifndef WALK_ROADMAP_H
#define WALK_ROADMAP_H

#include "base/parallel.h"
#include "walk/links.h"

enum { SECTORS = 16 };

typedef struct waypoint {
    vec at;
    vec outward; /* The direction away from the wall that it is beside, if any. */
} waypoint;

/* A straight walk to a waypoint. An unused one has infinite cost. */
typedef struct approach {
    uint32_t from;
    float cost;
} approach;

typedef struct roadmap {
    VECTOR(waypoint) waypoints;
    edge_grid grid;       /* The waypoints, tagged with their numbers. */
    approach *approaches; /* SECTORS for each waypoint. */
} roadmap;

/* Fills an empty roadmap, and gives each site its waypoint. On failure, too, the caller releases
 * it. */
bool roadmap_build(roadmap *roadmap, memory *memory, team *team, const terrain *terrain,
                   site_list *sites);
void roadmap_release(roadmap *roadmap, memory *memory);

/* The waypoint that is cheapest to walk straight to, among those on `route` if one is given; or
 * THRONG_NONE. */
uint32_t roadmap_nearest(const roadmap *roadmap, const terrain *terrain, vec point,
                         const leg *route);
/* What it costs to reach a site from a point, given the waypoint nearest to that point. */
float route_cost(const roadmap *roadmap, const site *site, vec point, uint32_t nearest);

/* Works out the route of each wanted site that has none. */
bool routes_find(const roadmap *roadmap, memory *memory, team *team, const terrain *terrain,
                 site_list *sites, const link_list *links);

#endif
