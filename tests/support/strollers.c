#include "support/strollers.h"

#include <math.h>

size_t strollers_of(const stage *s, const throng_walker **walkers) {
    static throng_walker listed[MOST_STROLLERS];
    size_t count = throng_list_walkers(s->world, listed, MOST_STROLLERS);
    assert_true(count <= MOST_STROLLERS);
    *walkers = listed;
    return count;
}

size_t count_strollers_in(const stage *s, rectangle box, uint32_t level) {
    const throng_walker *walkers;
    size_t count = strollers_of(s, &walkers), inside = 0;
    for (size_t i = 0; i < count; i++)
        inside += walkers[i].at.level == level && is_within(walkers[i].at, box);
    return inside;
}

throng_position position_of(const stage *s, throng_agent agent) {
    throng_agent_info info = info_of(s, agent);
    return (throng_position){info.x, info.y, info.level};
}

static bool ring_holds(const throng_point *ring, size_t count, throng_position at) {
    bool inside = false;
    for (const throng_point *a = ring, *b = ring + count - 1; a < ring + count; b = a++)
        inside ^= (a->y > at.y) != (b->y > at.y) &&
                  at.x < a->x + (at.y - a->y) * (b->x - a->x) / (b->y - a->y);
    return inside;
}

static bool level_holds(const throng_polygons *level, throng_position at) {
    int cover = 0;
    for (size_t ring = 0, first = 0; ring < level->ring_count;
         first += level->rings[ring++].point_count)
        if (ring_holds(level->points + first, level->rings[ring].point_count, at))
            cover += level->rings[ring].is_hole ? -1 : 1;
    return cover > 0;
}

void assert_bodies_sound(const stage *s, double apart) {
    const throng_walker *walkers;
    size_t count = strollers_of(s, &walkers);
    for (size_t i = 0; i < count; i++) {
        throng_position at = walkers[i].at;
        if (walkers[i].stairs != THRONG_NONE)
            continue;
        if (!level_holds(throng_level_of(throng_world_scenario(s->world), at.level), at))
            fail_msg("agent %u is off the floor at (%g %g)", walkers[i].number, at.x, at.y);
        for (size_t j = 0; j < i; j++)
            if (fabs(at.x - walkers[j].at.x) < apart && at.level == walkers[j].at.level &&
                walkers[j].stairs == THRONG_NONE &&
                metres_between(at, walkers[j].at) < apart - 0.002)
                fail_msg("agents %u and %u overlap", walkers[i].number, walkers[j].number);
    }
}

double run_until_empty(stage *s, double limit) {
    double seconds;
    do {
        run_ticks(s, 1);
        seconds = (double)s->events.tick * throng_tick_seconds(throng_world_scenario(s->world));
    } while (!throng_is_over(s->world) && seconds < limit);
    assert_int_equal(stats_of(s).active, 0);
    return seconds;
}

throng_area_stats stats_at(const stage *s, const char *area) {
    throng_area_stats stats;
    assert_ok(throng_get_area_stats(
        s->world, index_of(throng_world_scenario(s->world), THRONG_AREA, area), &stats, NULL));
    return stats;
}

uint64_t served_at(const stage *s, const char *area) {
    return stats_at(s, area).served;
}

stage open_timed(double tick, const char *yaml) {
    throng_world_def def = throng_default_world();
    def.times_journeys = true;
    return open_stage(scenario_with_tick(tick, yaml), &def);
}

throng_journey_stats journeys_to(const stage *s, const char *goal) {
    throng_journey_stats stats;
    assert_ok(
        throng_get_journey_stats(s->world, index_of(s->scenario, THRONG_GOAL, goal), &stats, NULL));
    return stats;
}
