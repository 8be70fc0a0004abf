/* A scenario's floor: as it was described, and as compiled into a walk that its worlds share. */
#ifndef SCENARIO_FLOOR_PLAN_H
#define SCENARIO_FLOOR_PLAN_H

#include "domain/hashes.h"
#include "throng/floor.h"
#include "throng/venue.h"

typedef struct draft_part {
    throng_polygons shape;
    uint32_t level;
    source_location location;
} draft_part;

typedef struct draft_ground {
    throng_ground_def def;
    source_location location;
} draft_ground;

typedef struct draft_stairs {
    throng_stairs_def def;
    source_location location;
} draft_stairs;

typedef struct draft_lane {
    throng_lane_def def;
    source_location location;
} draft_lane;

typedef struct draft_floor {
    VECTOR(draft_part) parts;
    VECTOR(draft_ground) grounds;
    VECTOR(draft_stairs) stairs;
    VECTOR(draft_lane) lanes;
    double least_radius, most_radius; /* Both are 0 until set. */
    throng_calibration calibration;
    double time_gap; /* 0 until set. */
    bool is_idle;    /* Nobody walks on it. */
} draft_floor;

/* With no levels, there is no floor. */
typedef struct floor_plan {
    LIST(throng_polygons) levels;
    LIST(throng_ground_def) grounds;
    LIST(throng_stairs_def) stairs;
    LIST(throng_site_def) sites;
    double least_radius, most_radius;
    throng_point approach; /* Where agents come from on the whole, for queues to face. */
    bool has_approach, is_walked;
    /* The base of each world's walk, with every named door open and every named passage two-way. It
     * has a route to each area. Null unless the floor is walked. */
    throng_walk *walk;

    names ground_names, stairs_names;
    uint32_t *named_grounds; /* The ground that has each of those names. */
    uint32_t *named_stairs;  /* Likewise. */
    hashes site_hashes, ground_hashes;
    uint32_t *area_sites;      /* Each area's site, or THRONG_NONE if it is nowhere. */
    LIST(uint32_t) gate_areas; /* The areas that are ticket gates. */
    uint32_t *site_areas;      /* The area of each site before `first_gate`. */
    uint32_t first_gate;       /* The entries' sites, and at least one, start here. */
} floor_plan;

/* These two replace what `shape` and `name` point to by copies. */
bool keep_polygons(arena *arena, throng_polygons *shape);
bool keep_name(arena *arena, const char **name);

/* compile_floor.c. The second leaves the site without a name, and is false if memory ran out. */
throng_status check_floor_level(const floor_plan *plan, uint32_t level, source_location where,
                                throng_error *error);
bool define_area_site(const floor_plan *plan, arena *arena, const throng_area_def *area,
                      throng_site_def *def);

/* compile_queues.c: for a walk that has all its sites and links. False if memory ran out. */
bool lay_out_queues(throng_scenario *scenario, arena *arena);

/* compile_stairs.c. The first replaces a lift's stops by those between its ends, in order. The
 * second is for stairs whose landings are sites in that order, and its error has no location. */
throng_status order_lift_stops(arena *arena, throng_stairs_def *def, source_location where,
                               throng_error *error);
throng_status add_stairs_to_walk(throng_walk *walk, const throng_stairs_def *stairs,
                                 uint32_t first_site, throng_error *error);
/* THRONG_NONE if none has the name. */
uint32_t find_stairs(const floor_plan *plan, text name);

/* compile_levels.c: joins the parts of each level. */
throng_status compile_levels(const draft_floor *written, arena *arena, floor_plan *plan,
                             throng_error *error);
/* Where the first part is written that a walk would refuse by itself, or else the very first. */
source_location location_of_bad_part(const draft_floor *written, throng_walk_def def);

/* floor_reach.c. An area must be in reach of some entry, and an entry of some area. No part of an
 * entry, or of an end of stairs, may be cut off from an action that the rest can walk to. */
throng_status check_reach(const throng_scenario *scenario, const source_location *site_locations,
                          throng_error *error);
/* entry_room.c: refuses an entry that cannot hold so many at once. */
throng_status check_entry_room(const throng_scenario *scenario, const throng_walk *walk,
                               uint32_t entry, uint64_t agents, source_location where,
                               throng_error *error);
/* reachable.c: a level as one shape. It has no corners if memory ran out. */
throng_shape shape_of_level(const floor_plan *plan, uint32_t level, arena *arena);

#endif
