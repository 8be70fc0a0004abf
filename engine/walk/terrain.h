/* The levels, their walls and their ground, all in a single plane. */
#ifndef WALK_TERRAIN_H
#define WALK_TERRAIN_H

#include "simd/steering.h"
#include "walk/level_layout.h"
#include "walk/region.h"

/* Routes keep this far from walls, so a passage must be a little over twice as wide. */
#define CLEARANCE 0.21F

typedef struct ground {
    region region;
    uint32_t level;
    throng_ground_state state;
    throng_ground_use use;
    float speed_factor;
} ground;

/* What follows from the levels and the states of the grounds. The grids have the same cells. */
typedef struct terrain_index {
    edge_list barriers; /* The levels' outlines, and those of closed ground turned outward. */
    edge_grid walls;    /* The barriers, by cell. */
    edge_grid borders;  /* The outlines of open ground. */
    edge_grid covers;   /* Tagged with each ground that may cover the cell, lowest first. */
    uint32_t *busy;     /* How many cells south-west of each corner have any walls or ground. */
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

/* The uppermost ground at a point; null on bare floor. */
const ground *terrain_ground_at(const terrain *terrain, vec point);
/* Whether a point is on a level, and no nearer to a wall than `radius`. */
bool terrain_has_room(const terrain *terrain, vec point, float radius);

/* The cost of walking straight from one point to another; infinite if that cannot be done. */
float terrain_cost(const terrain *terrain, vec from, vec to);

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
