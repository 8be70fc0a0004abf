/* Watching the agents of a world walk. */
#ifndef SUPPORT_STROLLERS_H
#define SUPPORT_STROLLERS_H

#include "support/stage.h"
#include "support/walking.h"

enum { MOST_STROLLERS = 4096 };

/* Those on the floor. The list lasts until the next call. */
size_t strollers_of(const stage *s, const throng_walker **walkers);
size_t count_strollers_in(const stage *s, rectangle box, uint32_t level);
throng_position position_of(const stage *s, throng_agent agent);

/* Checks by brute force that everyone but riders is inside a polygon of its level, and that no two
 * of their centres are nearer than `apart`. */
void assert_bodies_sound(const stage *s, double apart);

/* Runs until nobody is left, and returns the time. It fails the test if that passes `limit`. */
double run_until_empty(stage *s, double limit);
/* A default world, but that it times journeys. */
stage open_timed(double tick, const char *yaml);
throng_journey_stats journeys_to(const stage *s, const char *goal);
throng_area_stats stats_at(const stage *s, const char *area);
uint64_t served_at(const stage *s, const char *area);

#endif
