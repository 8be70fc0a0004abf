/* Cars. Each brakes for whoever is in its way, and is a wall to everyone else. One that walkers
 * have held up for long takes its turn: it stops giving way, and they clear its lane. */
#ifndef WALK_TRAFFIC_H
#define WALK_TRAFFIC_H

#include "walk/floor/terrain.h"
#include "walk/walkers/walkers.h"

#define FASTEST_CAR 40.0
/* A car of 4.2 by 1.8 m, and 15 cm all round that nobody steps into. */
#define CAR_BODY_LENGTH 4.2
#define CAR_BODY_WIDTH 1.8
#define CAR_LENGTH 4.5F
#define CAR_HALF_WIDTH 1.05F
/* A car stops for anyone whose centre is this near to the middle of its lane. */
#define PATH_HALF_WIDTH (CAR_HALF_WIDTH + RADIUS_AT_WALLS - 0.01F)
/* Below this speed a car may count as held up, and walkers go round it. */
#define SLOW_CAR 2.0F
#define LONGEST_TURN 30.0F

typedef struct car {
    float front; /* How far along its lane its front is. */
    float speed;
    float held_seconds; /* How long walkers have held it up, less that of a turn that failed. */
    float turn_seconds; /* What is left of its turn, or 0. */
} car;

typedef struct traffic_lane {
    vec start, way;
    float length, speed;
    double every;
    double due;       /* Seconds until the next car. */
    VECTOR(car) cars; /* The foremost first, with room for as many as could fit. */
} traffic_lane;

typedef struct traffic {
    VECTOR(traffic_lane) lanes;
    edge_list sides;
    edge_grid walls; /* The sides, in the same cells as the floor's walls. */
    box lane_bounds;
} traffic;

/* The lane starts with no cars. */
bool traffic_add_lane(traffic *traffic, memory *memory, box floor, traffic_lane lane);
void traffic_release(traffic *traffic, memory *memory);

void traffic_drive(traffic *traffic, const terrain *terrain, const walkers *walkers, float seconds,
                   uint64_t salt);

/* For restoring: puts a car behind the others, if it fits there. Then call the second. */
void traffic_put_car(traffic_lane *lane, car car);
void traffic_file_cars(traffic *traffic);

vec car_middle(const traffic_lane *lane, const car *car);
bool traffic_leaves_room(const traffic *traffic, vec at);
/* Whether a car would get there before a walker at this speed could be across its lane, or is about
 * to take its turn there. */
bool traffic_is_coming(const traffic *traffic, vec at, float speed);

/* Metres along the lane, and metres to the left of its middle. */
static inline vec in_lane(const traffic_lane *lane, vec at) {
    vec offset = vec_from(lane->start, at);
    return (vec){vec_dot(lane->way, offset), vec_cross(lane->way, offset)};
}

/* How far ahead of a car its lane is to be kept clear. */
static inline float claim_of(const car *car) {
    return car->turn_seconds > 0 ? 3 * CAR_LENGTH + car->speed : 0;
}

/* Whether a car's turn has not been enough, so that even those on the road must wait for it. */
bool is_overdue(const car *car);

#endif
