/* A walk for tests, which checks after every step, by brute force, that no two bodies overlap and
 * that nobody is in a wall or has gone through one. */
#ifndef SUPPORT_WALKING_H
#define SUPPORT_WALKING_H

#include "support/check.h"

enum { MOST_WALKERS = 2400, MOST_TEST_WALLS = 256 };

typedef struct rectangle {
    double west, south, east, north;
} rectangle;

typedef struct walking {
    throng_walk *walk;
    uint32_t site_count, ground_count, count, arrived;
    double seconds;
    bool stay;      /* Those who arrive are not removed. */
    bool unchecked; /* For speed. */
    throng_point walls[MOST_TEST_WALLS][2];
    size_t wall_count;
    uint32_t numbers[MOST_WALKERS];
    float radii[MOST_WALKERS];
    throng_position at[MOST_WALKERS];
    double arrival[MOST_WALKERS]; /* 0 until then. */
} walking;

/* Every edge in the text is checked as a wall, so its polygons must not touch. */
walking *walking_open_as(const char *wkt, const throng_walk_def *def);
walking *walking_open(const char *wkt, uint64_t seed);
void walking_close(walking *w);

/* Lasts as long as `corners`. */
throng_polygons rectangle_shape(rectangle box, throng_point corners[4]);
bool is_within(throng_position at, rectangle box);
double metres_from(throng_position at, rectangle box);
double metres_between(throng_position a, throng_position b);

uint32_t add_site(walking *w, rectangle box);
uint32_t add_ground(walking *w, rectangle box, throng_ground_state state, throng_ground_use use);

/* Each returns the number of the first new walker, and sends nobody to a `goal` of THRONG_NONE. A
 * crowd's speeds are spread around 1.34 m/s. */
uint32_t put_crowd(walking *w, uint32_t count, uint32_t site, uint32_t goal);
uint32_t put_one(walking *w, double x, double y, float speed, uint32_t goal);

void take_step(walking *w);
void walk_for(walking *w, double seconds);
/* Returns the time, and fails the test if that passes `limit`. */
double walk_until_all_arrive(walking *w, double limit);
uint32_t count_within(const walking *w, rectangle box);

#define assert_between(value, least, most)                                                         \
    do {                                                                                           \
        double seen_value = (value);                                                               \
        if (!(seen_value >= (least) && seen_value <= (most)))                                      \
            fail_msg("%s is %g, not from %g to %g", #value, seen_value, (double)(least),           \
                     (double)(most));                                                              \
    } while (0)

#endif
