/* Which actions and goals an agent may get to the end of, within a forecast's bounds. */
#include "forecast/forecast.h"

static bool is_hopeful(const forecast *forecast) {
    return forecast->premise >= IF_TRIES_WORK;
}

/* Whether the premise lets an agent past a wait or a line that never ends. One that is interrupted
 * there, or gives up, tries again for as long as its plan leads that way. */
static bool gets_past(const forecast *forecast, uint32_t index) {
    const action *action = &forecast->world->domain->actions[index];
    return forecast->premise == IF_PLANS_WORK ||
           (is_hopeful(forecast) && (action->patience > 0 || forecast->detour_interval < INFINITY ||
                                     !must_all_hold(forecast, action->during)));
}

static bool may_come_about(const forecast *forecast, uint32_t atom) {
    const domain *domain = forecast->world->domain;
    bool holds = may_hold(forecast, atom);
    if (domain->atoms[atom].variable >= domain->fact_count)
        FOR_RANGE(i, domain->atoms[atom].providers)
            holds |= gets_past(forecast, domain->operations.items[domain->lists.items[i]].action);
    return holds;
}

bool may_be_met(const forecast *forecast, condition condition) {
    FOR_RANGE(i, condition.atoms)
        if (!may_come_about(forecast, forecast->world->domain->lists.items[i]))
            return false;
    return true;
}

static bool may_be_served(const forecast *forecast, uint32_t action) {
    const throng_world *world = forecast->world;
    const venue *venue = venue_of(world);
    if (forecast->premise == IN_THE_LONG_RUN && world->domain->actions[action].consumes.count > 0)
        return false; /* The goods may run out. */
    uint32_t target = world->domain->actions[action].target;
    if (forecast->premise == IF_PLANS_WORK && !forecast->places_may_change &&
        bit_get(world->crowd.closed, action) && is_reserved_for(&world->domain->actions[action]))
        return target != THRONG_NONE &&
               forecast->values[world->domain->target_facts[target]].most > 0;
    if (target != THRONG_NONE)
        return true;
    if (!has_areas(world) || !world->places.open_areas[action].needs_area)
        return !bit_get(world->crowd.always_closed, action);
    FOR_AREAS_OF(area, &world->places, action) {
        const area_def *def = &venue->areas[area];
        bool is_tried = world->places.areas[area].open || def->waits_when_closed;
        bool turns_away = is_hopeful(forecast) && def->longest_queue != ANY_LENGTH;
        if (may_serve(forecast, area) ||
            (is_tried && (turns_away || gets_past(forecast, action))) ||
            claimed_area(&world->places, forecast->row) == area)
            return true;
    }
    return false;
}

bool may_complete(const forecast *forecast, uint32_t index) {
    const throng_world *world = forecast->world;
    const action *action = &world->domain->actions[index];
    bool has_begun = forecast->premise != IN_THE_LONG_RUN &&
                     frame_of_row(&world->crowd, forecast->row)->action == index;
    if (action->takes.distribution == THRONG_HOST ||
        (!is_hopeful(forecast) && is_always_cut_short(forecast, index)))
        return false;
    return (has_begun || may_be_met(forecast, action->needs)) &&
           ((has_begun && stage_at(world, forecast->row) == THRONG_IN_SERVICE) ||
            may_be_served(forecast, index));
}

static bool steps_may_end(const forecast *forecast, uint32_t first) {
    const domain *domain = forecast->world->domain;
    for (const step *step = &domain->steps.items[first]; step->kind != STEP_END; step++) {
        bool is_search_task = step->kind != STEP_TASK && step->subject >= domain->generated_count;
        if (!(step->kind == STEP_ACT    ? forecast->may_end[domain->task_count + step->subject]
              : step->kind == STEP_WAIT ? may_come_about(forecast, step->until)
                                        : is_search_task || forecast->may_end[step->subject]))
            return false;
    }
    return true;
}

/* In a task that goes by order, a method that always works hides those after it. */
static bool is_always_taken(const forecast *forecast, const goal *task, const method *method) {
    const throng_world *world = forecast->world;
    return task->choose == THRONG_BY_ORDER && task->ask_step == NO_STEPS && !has_patience(world) &&
           !world->reservations.is_used && !world->crowd.has_closed &&
           !forecast->places_may_change &&
           world->domain->steps.items[method->first_step].rest_is_sure &&
           must_all_hold(forecast, method->needs);
}

static bool task_may_end(const forecast *forecast, const goal *task) {
    FOR_SLICE(method, forecast->world->domain->methods.items, task->methods) {
        if (may_be_met(forecast, method->needs) && steps_may_end(forecast, method->first_step))
            return true;
        if (is_always_taken(forecast, task, method))
            return false;
    }
    return false;
}

/* A task that can only repeat keeps the value that it starts with. */
bool find_goals_that_may_end(forecast *forecast) {
    const domain *domain = forecast->world->domain;
    uint32_t first = domain->generated_count, count = domain->task_count - first;
    for (uint32_t goal = 0; goal < domain->goal_count; goal++)
        forecast->may_end[goal] = goal < first ? may_be_met(forecast, domain->goals[goal].facts)
                                  : goal < domain->task_count
                                      ? is_hopeful(forecast)
                                      : may_complete(forecast, goal - domain->task_count);
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
        bool has_changed = false;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t task = first + (sweep % 2 ? count - 1 - i : i);
            bool ends = task_may_end(forecast, &domain->goals[task]);
            has_changed |= ends != forecast->may_end[task];
            forecast->may_end[task] = ends;
        }
        if (!has_changed)
            return true;
    }
    return false;
}

/* Where the rest of a method fails, the agent may start that method's task again another way. */
bool may_reach_goal(const forecast *forecast, const frame *from, const frame **goal) {
    const throng_world *world = forecast->world;
    const frames *frames = &world->crowd.planner.frames;
    bool may_go_on = true;
    for (; frame_mode_of(from) != FRAME_GOAL; from = frame_get(frames, frame_parent(from))) {
        if (frame_mode_of(from) != FRAME_AT)
            continue;
        uint32_t task = world->domain->steps.items[frame_index(from)].owner;
        may_go_on = (may_go_on && steps_may_end(forecast, frame_index(from))) ||
                    (task != THRONG_NONE && forecast->may_end[task]);
    }
    *goal = from;
    return may_go_on || forecast->may_end[frame_index(from)];
}

bool has_plan_now(forecast *forecast, uint32_t goal) {
    outcome outcome = solve_from_start(forecast->world, forecast->row, goal);
    forecast->work += forecast->world->crowd.planner.workers[0].solver->work;
    return outcome == SOLVED || outcome == NEEDS_ROOM;
}
