/* Scores a task's methods by the distance or the crowding of their areas, for the planner. */
#include "systems/system.h"

static double score_method(const void *context, uint32_t row, throng_method_rule rule,
                           uint32_t method) {
    const throng_world *world = context;
    uint32_t action = world->scenario->method_actions[method];
    throng_area_rule by = rule == THRONG_BY_DISTANCE ? THRONG_NEAREST : THRONG_LEAST_CROWDED;
    return action == THRONG_NONE ? 0 : places_best_score(&world->places, row, action, by);
}

static bool init_method_scores(throng_world *world) {
    if (has_areas(world))
        world->crowd.method_scorer = (method_scorer){score_method, world};
    return true;
}

const system_def method_scores_system = {.init = init_method_scores};
