/* The roadmap: what routes need to know of a floor, whatever state its doors are in. Portals divide
 * the floor into zones, such as rooms, and hops lead from zone to zone. */
#ifndef WALK_ROUTES_ROADMAP_H
#define WALK_ROUTES_ROADMAP_H

#include "base/range.h"
#include "walk/links/links.h"
#include "walk/routes/portals.h"
#include "walk/routes/waypoints.h"

#define BESIDE_PORTAL 0.1F /* How far from a portal its hops start and end. */

/* One way through a stretch of a portal, or along a link. */
typedef struct hop {
    uint32_t from, to; /* Waypoints. */
    /* What its users queue for: a portal from its left or its right, and after those the links. */
    uint32_t bottleneck;
} hop;

typedef struct zone {
    range waypoints;
    range exits;     /* The hops that start here. */
    range entrances; /* The part of the roadmap's `entrances` that lists those which end here. */
    box bounds;      /* Of its waypoints. */
} zone;

typedef struct zone_entrance {
    uint32_t hop;
    uint32_t waypoint; /* Where the hop ends, counted from the zone's first. */
} zone_entrance;

typedef struct roadmap {
    waypoint_list waypoints; /* In order of zone. */
    edge_grid grid;          /* The waypoints, tagged with their numbers. */
    edge_list portals;
    edge_grid portal_grid;
    VECTOR(hop) hops;
    VECTOR(zone) zones;
    zone_entrance *entrances;
    uint32_t bottleneck_count;
    uint32_t largest_zone; /* In waypoints. */
} roadmap;

/* Fills an empty roadmap. If memory runs out it returns false, and the caller releases it. */
bool roadmap_build(roadmap *map, memory *memory, const terrain *terrain, const site_list *sites,
                   const link_list *links);
void roadmap_release(roadmap *map, memory *memory);

/* zones.c: sorts the waypoints and hops into zones. On failure the roadmap is spoilt. */
bool roadmap_find_zones(roadmap *map, memory *memory, const terrain *terrain);

bool roadmap_crosses_portal(const roadmap *map, vec from, vec to);
/* The nearest waypoint that passes a test of sight and has no portal before it, or THRONG_NONE. */
uint32_t roadmap_nearest(const roadmap *map, const terrain *terrain, vec point,
                         bool (*is_in_sight)(const struct terrain *terrain, vec from, vec to));
/* The cost of a straight walk that starts in a zone, or NO_ROUTE if it leaves the zone. */
route_cost roadmap_cost_within(const roadmap *map, const terrain *terrain, const zone *zone,
                               vec from, vec to);

static inline vec waypoint_at(const roadmap *map, uint32_t waypoint) {
    return map->waypoints.items[waypoint].at;
}

static inline uint32_t zone_of(const roadmap *map, uint32_t waypoint) {
    return map->waypoints.items[waypoint].zone;
}

/* THRONG_NONE for a portal. */
static inline uint32_t link_of_bottleneck(const roadmap *map, uint32_t bottleneck) {
    return bottleneck < 2 * map->portals.count ? THRONG_NONE
                                               : bottleneck - 2 * (uint32_t)map->portals.count;
}

static inline uint32_t bottleneck_of_link(const roadmap *map, uint32_t link) {
    return 2 * (uint32_t)map->portals.count + link;
}

/* The portal, turned so that those who queue for it are on its left. */
static inline edge portal_of_bottleneck(const roadmap *map, uint32_t bottleneck) {
    edge portal = map->portals.items[bottleneck / 2];
    return bottleneck % 2 ? (edge){portal.b, portal.a, portal.tag} : portal;
}

#endif
