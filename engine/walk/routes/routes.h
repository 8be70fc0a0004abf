/* Routes, in two levels. Within a zone, each waypoint has a leg towards each exit, and towards each
 * site that lies there. Above that, each site has a table of what the rest of the way costs from
 * the end of each hop. So a door changes the legs of the zones that it touches, and only those
 * entries of the tables that ran through it. */
#ifndef WALK_ROUTES_ROUTES_H
#define WALK_ROUTES_ROUTES_H

#include "walk/routes/frontier.h"
#include "walk/routes/roadmap.h"
#include "walk/walkers/walkers.h"

/* A leg's cost is that of the rest of the way across the zone. Its index is the farthest waypoint
 * to walk straight to, counted from the zone's first, or else one of these. */
enum {
    TO_SITE_POINT = LEG_INDEXES / 2, /* Plus the number of one of the site's points. */
    NO_NEXT = LEG_INDEXES - 1        /* The way across the zone ends at this waypoint. */
};

/* Each waypoint is joined to its nearest in each of so many directions. */
enum { SECTORS = 16 };

typedef struct zone_routes {
    /* First the straight walks to each waypoint, by sector. Then the legs towards each exit. */
    leg *legs;
    bool has_stale_legs;
    bool has_changed; /* It is listed in `changed_zones`. */
} zone_routes;

/* A zone in which part of a site lies. */
typedef struct site_zone {
    uint32_t zone;
    uint32_t first_leg;
} site_zone;

/* All zeros until the site is wanted, or a link starts there. */
typedef struct site_routes {
    waypoint_list points;    /* Where routes end besides the waypoints that the site holds. */
    VECTOR(site_zone) zones; /* In rising order. */
    uint32_t leg_count;
    bool has_points;
    leg *legs;
    /* A table for each set of habits. One that minds crowds is null while it would be the same as
     * the one that ignores them. */
    route_cost *onward[ALL_HABITS + 1];
    /* What is allocated, but not yet worked out. The second has a bit for each table. */
    bool has_blank_legs;
    uint8_t blank_tables;
} site_routes;

typedef VECTOR(uint32_t) zone_list;

/* A walk that shares its base's roadmap also shares each block of these until it has to differ. */
typedef struct routes {
    zone_routes *zones;
    VECTOR(site_routes) sites;
    route_cost *tolls[2]; /* Of each hop: for most, and for those who avoid steps. */
    unsigned habits;      /* Those that make a difference on this floor. */
    float least_rate;     /* No more than a metre of the cheapest ground costs. */
    zone_list changed_zones;
    /* Scratch for each worker, for `search_size` indexes. */
    leg *heaps;
    uint32_t *positions;
    size_t search_size;
} routes;

/* The calls that allocate return false if memory ran out, and may then be called again. */

/* routes.c. The first is for a walk that has a new roadmap. */
bool routes_init(throng_walk *walk);
void routes_release(throng_walk *walk);
void routes_release_site(throng_walk *walk, uint32_t site);
/* Each marks what a change makes stale, and has the walkers there look at their routes. */
void routes_note_ground(throng_walk *walk, uint32_t ground);
void routes_note_link(throng_walk *walk, uint32_t link);
/* What the base has for this walk to share: null, or for the third all zeros, if it has nothing. */
const routes *shared_routes(const throng_walk *walk);
leg *shared_zone_legs(const throng_walk *walk, uint32_t zone);
const site_routes *shared_site_routes(const throng_walk *walk, uint32_t site);
void release_unless_shared(throng_walk *walk, void *block, const void *shared);

/* route_updates.c. The second finds the scratch that legs and tables need. */
bool routes_update(throng_walk *walk);
bool routes_reserve_search(throng_walk *walk);

/* site_points.c: fills in the points and the zones. */
bool find_site_points(site_routes *routes, memory *memory, const roadmap *map,
                      const terrain *terrain, const site *site);

/* legs.c. These may run on many threads. The last two need the zone's waypoints to be joined. */
void join_waypoint(const throng_walk *walk, uint32_t index);
void find_legs_to_exit(const throng_walk *walk, uint32_t index, frontier queue);
void find_legs_to_site(const throng_walk *walk, uint32_t site, site_zone part, frontier queue);

/* tables.c. Brings a table up to date with changes to these zones' legs, tolls or delays. With no
 * list, it makes the table afresh. It may run on many threads, for different tables. */
void repair_table(const throng_walk *walk, uint32_t site, unsigned habits, const zone_list *changed,
                  uint32_t worker);

static inline frontier frontier_for(const routes *routes, uint32_t worker) {
    return (frontier){routes->heaps + worker * routes->search_size,
                      routes->positions + 2 * routes->search_size * worker, 0};
}

static inline size_t legs_in_zone(const zone *zone) {
    return (size_t)zone->waypoints.count * (SECTORS + zone->exits.count);
}

static inline leg *legs_to_exit(const zone_routes *routes, const zone *zone, uint32_t hop) {
    return routes->legs + (size_t)zone->waypoints.count * (SECTORS + hop - zone->exits.first);
}

/* Where the zone is among the site's, or else would be. */
static inline size_t position_of_zone(const site_routes *site, uint32_t zone) {
    size_t low = 0;
    for (size_t high = site->zones.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        low = site->zones.items[middle].zone < zone ? middle + 1 : low;
        high = site->zones.items[middle].zone < zone ? high : middle;
    }
    return low;
}

/* Null if no part of the site lies in the zone. */
static inline const leg *legs_to_site(const site_routes *site, uint32_t zone) {
    size_t at = position_of_zone(site, zone);
    return at < site->zones.count && site->zones.items[at].zone == zone
               ? site->legs + site->zones.items[at].first_leg
               : NULL;
}

#endif
