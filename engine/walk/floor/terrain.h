/* The levels, their walls and their ground, all in a single plane. */
#ifndef WALK_FLOOR_TERRAIN_H
#define WALK_FLOOR_TERRAIN_H

#include "simd/steering.h"
#include "walk/floor/level_layout.h"
#include "walk/floor/region.h"
#include "walk/routes/costs.h"

/* Routes keep this far from walls, so a passage must be a little over twice as wide. */
#define CLEARANCE 0.21F

typedef struct ground {
    region region;
    uint32_t level;
    throng_ground_state state;
    throng_ground_use use;
    float speed_factor;
    bool is_built_closed;   /* It has no name, and was closed when it was added. */
    bool waits_when_closed; /* Routes take no notice when it closes. */
} ground;

/* What a wall's tag may say, besides the bit that steering reads. One with none of these is fixed.
 */
typedef enum wall_kind {
    DOOR_WALL = 2,
    WAITING_DOOR_WALL = 4,
    ONE_WAY_WALL = 8,
    MOVABLE_WALLS = DOOR_WALL | WAITING_DOOR_WALL | ONE_WAY_WALL
} wall_kind;

/* What follows from the levels and the states of the grounds. The grids have the same cells. */
typedef struct terrain_index {
    edge_list barriers; /* The levels' outlines, and those of closed ground turned outward. */
    edge_grid walls;    /* The barriers, by cell. */
    edge_grid borders;  /* The outlines of ground that is no obstacle. */
    edge_grid covers;   /* Tagged with each ground that may cover the cell, lowest first. */
    uint32_t *busy;     /* How many cells south-west of each corner have any walls or ground. */
    bool has_ground;    /* Other than obstacles. */
    bool has_closed_doors;
} terrain_index;

typedef struct terrain {
    level_layout layout;
    VECTOR(region) levels;
    VECTOR(ground) grounds;
    bool changes_speed;  /* Some ground has a speed factor other than 1. */
    terrain_index index; /* Needed for ground, room and costs. */
} terrain;

/* On failure of either of these, too, the caller releases what it made. */
throng_status terrain_init(terrain *terrain, memory *memory, const throng_polygons *levels,
                           size_t level_count, throng_error *error);
bool terrain_index_init(terrain_index *index, memory *memory, const terrain *terrain);
void terrain_index_release(terrain_index *index, memory *memory);

box terrain_bounds(const terrain *terrain);
box terrain_level_bounds(const terrain *terrain, uint32_t level);
throng_point terrain_origin(const terrain *terrain, uint32_t level);
vec terrain_point(const terrain *terrain, throng_point point, uint32_t level);
throng_position terrain_position(const terrain *terrain, vec point);

/* The uppermost open ground at a point; null on bare floor. The second counts closed doors too. */
const ground *terrain_ground_at(const terrain *terrain, vec point);
const ground *terrain_ground_or_door_at(const terrain *terrain, vec point);
/* Whether a point is on a level, and no nearer to a wall than `radius`. The second takes every door
 * to be open. */
bool terrain_has_room(const terrain *terrain, vec point, float radius);
bool terrain_has_room_when_open(const terrain *terrain, vec point, float radius);

/* sight.c. The cost of walking straight from one point to another; infinite if that cannot be done.
 * The second goes through closed doors, as routes do. */
float terrain_cost(const terrain *terrain, vec from, vec to);
route_cost terrain_route_cost(const terrain *terrain, vec from, vec to);
/* Whether no fixed wall is in the way; and whether nothing is that a route would go round. */
bool terrain_sees(const terrain *terrain, vec from, vec to);
bool terrain_is_open(const terrain *terrain, vec from, vec to);
/* The first share of a line, after `begin`, at which the ground may change; or else 1. */
float terrain_next_border(const terrain *terrain, const edge *line, float begin);

/* The roadmap is built round obstacles. Any other closed ground is a door. */
static inline bool is_obstacle(const ground *ground) {
    return ground->is_built_closed && ground->state.closed;
}

static inline bool is_fixed_wall(const edge *wall) {
    return !(wall->tag & MOVABLE_WALLS);
}

/* What a metre of the ground costs a route. Routes go by time, so slow ground costs more. */
static inline float ground_rate(const ground *ground) {
    return (float)ground->state.cost / ground->speed_factor;
}

static inline throng_ground_use terrain_use_at(const terrain *terrain, vec point) {
    const ground *ground = terrain_ground_at(terrain, point);
    return ground ? ground->use : THRONG_FOOTWAY;
}

static inline bool terrain_is_clear(const terrain *terrain, vec from, vec to) {
    return terrain_cost(terrain, from, to) < INFINITY;
}

#endif
