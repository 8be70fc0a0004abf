/* The narrow passage that a ticket gate stands in, as measured from the walls around its site. */
#ifndef WALK_QUEUES_PASSAGE_H
#define WALK_QUEUES_PASSAGE_H

#include "walk/floor/terrain.h"

#define WIDEST_PASSAGE 2.5F
/* A passage that goes on further than this from its gate counts as ending here. */
#define FURTHEST_MOUTH 4.0F

/* Side 0 is the one that `axis` points away from, and side 1 the other. */
typedef struct passage {
    vec centre, axis;
    float half_width; /* 0 if the site is in no passage. */
    float half_depth; /* Of the site, along the axis. */
    float mouths[2];  /* From the centre to where the passage opens out, on each side. */
} passage;

/* A point as seen from one side of a passage: how far out from the centre it is on that side, and
 * how far to the right of the axis for one who walks in. */
typedef struct offset {
    float out, right;
} offset;

/* Returns all zeros unless the region spans a passage that is open at both ends. */
passage find_passage(const terrain *terrain, const region *region, vec middle);
/* The direction away from the nearest wall within `reach` of a point; zero if there is none. */
vec away_from_wall(const terrain *terrain, vec point, float reach);

static inline vec outward_of(const passage *passage, int side) {
    return vec_scale(passage->axis, side ? 1 : -1);
}

static inline offset offset_in(const passage *passage, int side, vec point) {
    vec from_centre = vec_from(passage->centre, point), outward = outward_of(passage, side);
    return (offset){vec_dot(outward, from_centre), vec_cross(outward, from_centre)};
}

static inline vec point_in(const passage *passage, int side, offset at) {
    vec outward = outward_of(passage, side);
    return vec_along(vec_along(passage->centre, outward, at.out), vec_left(outward), at.right);
}

#endif
