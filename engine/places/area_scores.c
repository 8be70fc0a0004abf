#include "places/area_scores.h"

#include "crowd/formulas.h"
#include "places/choice.h"
#include "places/loads.h"
#include "places/stock.h"

#include <float.h>

typedef struct scored_areas {
    const places *places;
    uint32_t row, action;
    uint32_t area; /* One area, */
    box within;    /* or else any in this box */
    double least_load;
} scored_areas;

double scored_load(const places *places, uint32_t action, uint32_t area) {
    const struct action *rules = &places->domain->actions[action];
    return score_reads(rules, AREA_QUEUE)      ? ahead_of_newcomer(places, area)
           : score_reads(rules, AREA_CROWDING) ? crowding(places, area)
                                               : 0;
}

static bounds read_area(const void *context, uint32_t value) {
    const scored_areas *one = context;
    const places *places = one->places;
    switch (value) {
    case AREA_DISTANCE:
        return exactly(places_distance(places, one->row, one->area));
    case AREA_QUEUE:
        return exactly(ahead_of_newcomer(places, one->area));
    case AREA_CROWDING:
        return exactly(crowding(places, one->area));
    case AREA_WEIGHT:
        return exactly(places->venue->areas[one->area].weight);
    default: {
        const stock_level *level = stock_at(places, one->area, value - AREA_STOCK);
        return exactly((double)(level->amount - MIN(level->reserved, level->amount)));
    }
    }
}

/* Over a floor, a box says nothing of the distance. */
static bounds bound_areas(const void *context, uint32_t value) {
    const scored_areas *some = context;
    const places *places = some->places;
    const action *rules = &places->domain->actions[some->action];
    const open_areas *open = &places->open_areas[some->action];
    vec at = visitor_at(places, some->row)->at;
    if (value == AREA_DISTANCE && !places->distances.distance)
        return (bounds){distance_between(at, box_nearest(some->within, at)), INFINITY};
    if (value == AREA_WEIGHT)
        return (bounds){open->has_weights ? 0 : open->heaviest, open->heaviest};
    bool is_load = value == (score_reads(rules, AREA_QUEUE) ? AREA_QUEUE : AREA_CROWDING);
    return (bounds){is_load ? some->least_load : 0, INFINITY};
}

/* What is not a number comes last, but is still better than an area that cannot be had. */
static double negated(double value) {
    return isnan(value) ? FLT_MAX : -MIN(MAX(value, -FLT_MAX), FLT_MAX);
}

double formula_score(const places *places, uint32_t row, uint32_t action, uint32_t area) {
    const minds *minds = places->crowd->minds;
    const crowd_view view = view_of(places->crowd);
    const area_reader reader = {read_area, &(scored_areas){places, row, action, .area = area},
                                mix(area + 1)};
    return negated(run_routine_at(
        minds, &view, routine_of_action(minds->mind, action, ACTION_SCORE), row, &reader));
}

double least_formula_score(const places *places, uint32_t row, uint32_t action, box within,
                           double least_load) {
    const minds *minds = places->crowd->minds;
    const crowd_view view = view_of(places->crowd);
    const area_reader reader = {
        bound_areas, &(scored_areas){places, row, action, THRONG_NONE, within, least_load}, 0};
    double most = bound_routine(minds, &view, routine_of_action(minds->mind, action, ACTION_SCORE),
                                row, &reader)
                      .most;
    return negated(isnan(most) ? INFINITY : most);
}
