/* Finding room for many newcomers at once. The points of one scatter are too far apart for bodies
 * on them to touch. So all can be tested in parallel against those who were there before, and then
 * handed out in order, with the same result as testing each in its turn. */
#include "walk/walk.h"

/* A survey tests this many more spots than it expects to need, so that one is mostly enough. */
#define SPARE_SHARE 0.04F

bool walk_has_room(const throng_walk *walk, vec at, float radius) {
    return walkers_leave_room(&walk->walkers, at, radius) &&
           terrain_has_room(&walk->terrain, at, MIN(radius, RADIUS_AT_WALLS)) &&
           traffic_leaves_room(&walk->traffic, at);
}

typedef struct surveying {
    const throng_walk *walk;
    const survey *survey;
    const scatter *points;
} surveying;

static spot_room room_at(const surveying *job, vec at) {
    const survey *survey = job->survey;
    if (walk_has_room(job->walk, at, survey->widest))
        return ROOM_FOR_ALL;
    bool fits_narrowest =
        survey->narrowest < survey->widest && walk_has_room(job->walk, at, survey->narrowest);
    return fits_narrowest ? ROOM_UNKNOWN : ROOM_FOR_NONE;
}

static void test_spots(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const surveying *job = context;
    for (size_t i = begin; i < end; i++) {
        spot *own = &job->survey->spots[i];
        bool is_inside = scatter_point(job->points, job->points->drawn + i, &own->at);
        own->room = is_inside ? room_at(job, own->at) : OUTSIDE_SITE;
    }
}

/* Keeps the spots that are inside the site, and returns how many of them someone may fit. */
static size_t keep_those_inside(survey *survey, size_t draws) {
    size_t kept = 0, usable = 0;
    for (size_t i = 0; i < draws; i++) {
        spot_room room = survey->spots[i].room;
        survey->spots[kept] = survey->spots[i];
        kept += room != OUTSIDE_SITE;
        usable += room >= ROOM_UNKNOWN;
    }
    survey->count = kept;
    survey->next = 0;
    return usable;
}

void survey_gateway(const throng_walk *walk, gateway *gate, size_t newcomers, survey *survey) {
    float expected = (float)newcomers * MAX(gate->draws_each, 1) * (1 + SPARE_SHARE);
    size_t draws =
        MIN((size_t)MIN(expected, MOST_SURVEYED_SPOTS), scatter_draws_left(&gate->points));
    if (draws == 0)
        return;
    parallel_for(walk->team, draws, draws, test_spots, &(surveying){walk, survey, &gate->points});
    gate->points.drawn += draws;
    gate->draws_each = (float)draws / (float)(keep_those_inside(survey, draws) + 1);
}
