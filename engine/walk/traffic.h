/* Cars. Each brakes for whoever is in its way, and is a wall to everyone else. */
#ifndef WALK_TRAFFIC_H
#define WALK_TRAFFIC_H

#include "walk/edge_grid.h"
#include "walk/walkers.h"

#define FASTEST_CAR 40.0

/* Snapshots hold this struct as it is. */
typedef struct car {
    float front; /* How far along its lane its front is. */
    float speed;
    float held_seconds; /* The time since it last did more than creep. */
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
} traffic;

/* The lane starts with no cars. */
bool traffic_add_lane(traffic *traffic, memory *memory, box floor, traffic_lane lane);
void traffic_release(traffic *traffic, memory *memory);

void traffic_drive(traffic *traffic, const walkers *walkers, float seconds, uint64_t salt);

/* For restoring: puts a car behind the others, if it fits there. Then call the second. */
void traffic_put_car(traffic_lane *lane, car car);
void traffic_file_cars(traffic *traffic);

vec car_middle(const traffic_lane *lane, const car *car);
bool traffic_leaves_room(const traffic *traffic, vec at);
/* Whether a car would get there before a walker at this speed could be across its lane. */
bool traffic_is_coming(const traffic *traffic, vec at, float speed);

#endif
