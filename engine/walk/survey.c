/* Finding room for many newcomers at once. The points of one scatter are too far apart for bodies
 * on them to touch. So all can be tested in parallel against those who were there before, and then
 * handed out in order, with the same result as testing each in its turn. */
#include "walk/walk.h"

/* A survey tests this many more spots than it expects to need, so that one is mostly enough. */
#define SPARE_SHARE 0.04F

enum { FETCHED_AHEAD = 6 };

static const radii no_radii = {.narrowest = 1, .widest = 0};

static bool clears_terrain(const throng_walk *walk, vec at, uint8_t centimetres) {
    return terrain_has_room(&walk->terrain, at, MIN(metres_of(centimetres), RADIUS_AT_WALLS));
}

/* Narrows the radii that other walkers leave room for. */
static radii radii_that_fit(const throng_walk *walk, vec at, radii fitting) {
    if (!has_any(fitting) || !traffic_leaves_room(&walk->traffic, at))
        return no_radii;
    if (clears_terrain(walk, at, fitting.widest))
        return fitting;
    if (fitting.narrowest == fitting.widest || !clears_terrain(walk, at, fitting.narrowest))
        return no_radii;
    while (!clears_terrain(walk, at, fitting.widest))
        fitting.widest--;
    return fitting;
}

bool walk_has_room(const throng_walk *walk, vec at, const walker *walker) {
    radii own = {walker->centimetres, walker->centimetres};
    return has_any(radii_that_fit(walk, at, walkers_leave_room(&walk->walkers, at, own)));
}

bool walk_is_in_pocket(const throng_walk *walk, uint32_t site_index, vec at) {
    const site *site = &walk->sites.items[site_index];
    FOR_ARRAY(goal, site->must_reach, site->must_reach_count)
        if (walk_can_reach(walk->base ? walk->base : walk, at, *goal))
            return false;
    return site->must_reach_count > 0;
}

typedef struct surveying {
    const throng_walk *walk;
    const survey *survey;
    const scatter *points;
} surveying;

static radii room_at(const surveying *job, size_t index, size_t end) {
    const survey *survey = job->survey;
    if (survey->is_floor_empty)
        return survey->bodies;
    for (size_t stage = 1; stage <= 2 && index + stage * FETCHED_AHEAD < end; stage++)
        walkers_prefetch_around(&job->walk->walkers,
                                survey->spots[index + stage * FETCHED_AHEAD].at, stage == 1);
    return walkers_leave_room(&job->walk->walkers, survey->spots[index].at, survey->bodies);
}

static void test_spots(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const surveying *job = context;
    uint32_t site = (uint32_t)(job->points->site - job->walk->sites.items);
    spot *spots = job->survey->spots;
    for (size_t i = begin; i < end; i++) {
        spots[i].at = (vec){0, 0};
        spots[i].is_in_site = scatter_point(job->points, job->points->drawn + i, &spots[i].at);
    }
    for (size_t i = begin; i < end; i++) {
        spot *own = &spots[i];
        own->fitting =
            own->is_in_site ? radii_that_fit(job->walk, own->at, room_at(job, i, end)) : no_radii;
        if (has_any(own->fitting) && walk_is_in_pocket(job->walk, site, own->at))
            own->fitting = no_radii;
    }
}

/* Keeps the spots that are inside the site, and returns how many of them someone may fit. */
static size_t keep_those_inside(survey *survey, size_t draws) {
    size_t kept = 0, usable = 0;
    for (size_t i = 0; i < draws; i++) {
        spot own = survey->spots[kept] = survey->spots[i];
        kept += own.is_in_site;
        usable += has_any(own.fitting);
    }
    survey->count = kept;
    survey->next = 0;
    return usable;
}

void survey_gateway(const throng_walk *walk, gateway *gate, size_t newcomers, survey *survey) {
    float expected = (float)newcomers * MAX(gate->draws_each, 1) * (1 + SPARE_SHARE);
    size_t draws =
        MIN((size_t)MIN(expected, MOST_SURVEYED_SPOTS), scatter_draws_left(&gate->points));
    if (draws == 0 || gate->points.site->is_cramped)
        return;
    parallel_for(walk->team, draws, draws, test_spots, &(surveying){walk, survey, &gate->points});
    gate->points.drawn += draws;
    gate->draws_each = (float)draws / (float)(keep_those_inside(survey, draws) + 1);
}
