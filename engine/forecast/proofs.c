/* Proofs that an agent stays at rest, or goes on for ever. */
#include "forecast/forecast.h"
#include "places/assignment.h"
#include "systems/minds.h"
#include "systems/targets.h"

enum { LONG_RUN_ROUNDS = 4, SECONDS_TO_FIND_ROOM = 60 };

/* An agent that waits outside a full entry comes in only if someone makes room. */
static bool is_on_its_way(const throng_world *world, uint32_t row) {
    if (!world->floor.walk)
        return !world->def.host_moves;
    double since_exit =
        (double)(world->crowd.tick - world->evacuation.last_exit_tick) * world->crowd.tick_seconds;
    return walker_of(world, row)->is_placed || since_exit < SECONDS_TO_FIND_ROOM;
}

static bool is_barred(const crowd *crowd, uint32_t row) {
    FOR_EACH(bars, crowd->bar_words)
        if (crowd->columns.words[bars->word][row] != 0)
            return true;
    return false;
}

/* Only an agent's own target bars an action again and again. */
static bool is_barred_for_now(const throng_world *world, uint32_t row) {
    return !has_targets(world) && is_barred(&world->crowd, row);
}

static bool wait_changes_agent(const crowd *crowd, uint32_t row, uint32_t action) {
    FOR_SLICE(change, crowd->domain->changes.items, crowd->domain->actions[action].changes) {
        uint64_t word = crowd->columns.words[change->word][row];
        if (changed_word(change, word) != word)
            return true;
    }
    return crowd->domain->actions[action].changes_attributes;
}

static uint32_t awaited_atom(const domain *domain, const frame *waiting) {
    return domain->steps.items[frame_index(waiting)].until;
}

bool is_busy(const throng_world *world, uint32_t row) {
    const crowd *crowd = &world->crowd;
    const domain *domain = world->domain;
    if (row >= crowd->columns.used || bit_get(crowd->columns.vacant, row))
        return false;
    const frame *frame = frame_of_row(crowd, row);
    bool is_due = crowd->columns.due[row] != NEVER;
    if (asked_task(&crowd->planner.frames, frame))
        return is_due;
    if (frame_mode_of(frame) != FRAME_AT)
        return frame_mode_of(frame) == FRAME_STUCK ? is_due || is_barred_for_now(world, row)
                                                   : frame_mode_of(frame) != FRAME_IDLE ||
                                                         has_queued_goals(&crowd->goal_queues, row);
    if (deadline_of(world, row) != NEVER)
        return true;
    if (hindrance_of(world, row) != UNHINDERED || has_waited_long_at_door(world, row))
        return false;
    if (stage_at(world, row) == THRONG_TRAVELLING)
        return is_on_its_way(world, row) && !awaits_host(&world->places, row);
    if (!frame->waits)
        return is_due;
    uint32_t global = domain->atoms[awaited_atom(domain, frame)].variable - domain->fact_count;
    return domain->globals[global].timer_count > 0 ||
           (is_due && wait_changes_agent(crowd, row, frame->action));
}

/* Being given the goal that it has changes nothing for an agent. `kept` may be THRONG_NONE. */
static bool may_be_given_other_than(const forecast *forecast, uint32_t kept) {
    const throng_scenario *scenario = forecast->world->scenario;
    for (size_t i = 0; i < scenario->events.count; i++) {
        uint32_t goal = any_goal_of(&scenario->events.items[i]);
        if (forecast->may_pick[i] && goal != THRONG_NONE && goal != kept)
            return true;
    }
    return false;
}

/* A choice leads to nothing if it has no goal, or if its goal is met already. */
static uint32_t goal_of_choice(const forecast *forecast, uint32_t choice) {
    const throng_scenario *scenario = forecast->world->scenario;
    uint32_t goal = scenario->mind.choices[choice].goal;
    bool is_met = goal < scenario->domain.generated_count &&
                  must_all_hold(forecast, scenario->domain.goals[goal].facts);
    return forecast->mind.may_choose[choice] && !is_met ? goal : THRONG_NONE;
}

static bool may_desire_other_than(const forecast *forecast, uint32_t pursued) {
    for (uint32_t i = 0; i < forecast->world->scenario->mind.choice_count; i++)
        if (goal_of_choice(forecast, i) != THRONG_NONE && goal_of_choice(forecast, i) != pursued)
            return true;
    return false;
}

/* Only call this after find_goals_that_may_end. */
static bool may_fulfil_a_desire(const forecast *forecast) {
    for (uint32_t i = 0; i < forecast->world->scenario->mind.choice_count; i++)
        if (goal_of_choice(forecast, i) != THRONG_NONE &&
            forecast->may_end[goal_of_choice(forecast, i)])
            return true;
    return false;
}

static bool look_ahead(forecast *forecast, premise premise) {
    return forecast_run(forecast, premise) && find_goals_that_may_end(forecast);
}

static bool action_stays_at_rest(const forecast *forecast, const frame *doing) {
    const throng_world *world = forecast->world;
    throng_stage stage = stage_at(world, forecast->row);
    uint32_t area = has_areas(world) && visitor_at(&world->places, forecast->row)->stage != NO_VISIT
                        ? visitor_at(&world->places, forecast->row)->area
                        : THRONG_NONE;
    if (!must_all_hold(forecast, world->domain->actions[doing->action].during) ||
        (doing->waits && may_hold(forecast, awaited_atom(world->domain, doing))))
        return false;
    if (stage == THRONG_TRAVELLING || hindrance_of(world, forecast->row) != UNHINDERED)
        return !forecast->places_may_change;
    bool has_turn = stage == THRONG_IN_QUEUE && !awaits_crew(&world->places, forecast->row);
    return area == THRONG_NONE ||
           !(has_turn ? may_serve(forecast, area) : forecast->may_change[area]);
}

/* Whether the mind may end the detour that it chose, even if no other desire ever has a plan. */
static bool may_drop_its_desire(forecast *forecast, uint32_t pursued) {
    const domain *domain = forecast->world->domain;
    forecast->mind.only_goal_plus_one = pursued + 1;
    bool is_bounded = forecast_run(forecast, IF_ALL_REST);
    forecast->mind.only_goal_plus_one = 0;
    if (!is_bounded || forecast->may_choose_nothing ||
        (pursued < domain->generated_count && may_all_hold(forecast, domain->goals[pursued].facts)))
        return true;
    const mind *mind = &forecast->world->scenario->mind;
    for (uint32_t i = 0; i < mind->choice_count; i++)
        if (forecast->mind.may_choose[i] && mind->choices[i].goal != pursued &&
            may_equal(forecast->mind.registers[VERDICT_REGISTER], i + 1))
            return true;
    return false;
}

static bool may_be_planned_afresh(const forecast *forecast, uint32_t goal) {
    return forecast->places_may_change || is_barred(&forecast->world->crowd, forecast->row) ||
           may_vary(forecast, forecast->world->domain->goals[goal].reads);
}

/* Goes on from a forecast of IF_ALL_REST. Where nothing that a goal reads can change, the planner
 * knows for sure whether it will ever have a plan. A goal that was interrupted is the exception, as
 * it would not be planned from its start. */
static void drop_hopeless_desires(forecast *forecast, uint32_t pursued) {
    const crowd *crowd = &forecast->world->crowd;
    for (uint32_t i = 0; i < forecast->world->scenario->mind.choice_count; i++) {
        uint32_t goal = goal_of_choice(forecast, i);
        if (goal != THRONG_NONE && !may_be_planned_afresh(forecast, goal) &&
            (goal == pursued || !crowd_has_goal(crowd, forecast->row, goal)) &&
            !has_plan_now(forecast, goal))
            forecast->mind.may_choose[i] = false;
    }
}

/* GOAL_CHOSEN or GOAL_ORDERED, or 0 if the agent is not on a detour. */
static uint16_t giver_of_detour(const crowd *crowd, uint32_t row) {
    const frames *frames = &crowd->planner.frames;
    if (frame_mode_of(frame_of_row(crowd, row)) == FRAME_IDLE)
        return 0;
    const frame *bottom = frame_get(frames, frames_bottom(frames, crowd->columns.cursors[row]));
    return frame_flags(bottom) & (GOAL_CHOSEN | GOAL_ORDERED);
}

/* That would interrupt its action, or leave room under `holds` for another agent. */
static bool may_lose_a_target(const forecast *forecast) {
    const domain *domain = forecast->world->domain;
    for (uint32_t target = 0; target < target_count(domain); target++)
        if (!is_exact(forecast->values[domain->target_facts[target]]))
            return true;
    return false;
}

static bool may_find_a_plan(forecast *forecast, uint32_t goal) {
    const throng_world *world = forecast->world;
    return may_be_planned_afresh(forecast, goal) &&
           (forecast->places_may_change || may_vary(forecast, world->domain->goals[goal].reads) ||
            !is_always_refused(forecast));
}

bool stays_at_rest(forecast *forecast, uint32_t row) {
    const throng_world *world = forecast->world;
    const frame *frame = frame_of_row(&world->crowd, row), *goal;
    uint32_t pursued = frame_mode_of(frame) == FRAME_IDLE ? THRONG_NONE : frame_goal(frame);
    uint16_t giver = giver_of_detour(&world->crowd, row);
    forecast_load(forecast, row);
    /* A desire whose plan has failed yields in the next cycle. */
    if (giver == GOAL_CHOSEN &&
        ((frame_mode_of(frame) == FRAME_STUCK && !cannot_fail(&world->crowd, pursued)) ||
         may_drop_its_desire(forecast, pursued)))
        return false;
    if (!forecast_run(forecast, IF_ALL_REST) || may_be_given_other_than(forecast, pursued) ||
        may_lose_a_target(forecast) ||
        (frame_mode_of(frame) == FRAME_AT && !action_stays_at_rest(forecast, frame)) ||
        (crowd_has_earlier_methods(&world->crowd, frame) &&
         may_be_planned_afresh(forecast, pursued)))
        return false;
    bool may_replan = frame_mode_of(frame) == FRAME_STUCK && may_find_a_plan(forecast, pursued);
    drop_hopeless_desires(forecast, pursued);
    bool may_desire = giver != GOAL_ORDERED && may_desire_other_than(forecast, pursued);
    if (!may_replan && !may_desire)
        return true;
    /* The planner may have moved the frames. */
    return look_ahead(forecast, IF_PLANS_WORK) && !(may_desire && may_fulfil_a_desire(forecast)) &&
           !(may_replan && may_reach_goal(forecast, frame_of_row(&world->crowd, row), &goal));
}

/* Whether the agent may get through its goals, and what it does then. A desire's detour may be
 * dropped, so it need not end. */
static bool may_finish(const forecast *forecast, throng_then *then) {
    const throng_world *world = forecast->world;
    const frame *from = frame_of_row(&world->crowd, forecast->row), *goal;
    *then = THRONG_STAY;
    while (frame_mode_of(from) != FRAME_IDLE) {
        bool ends = may_reach_goal(forecast, from, &goal);
        *then = frame_then(goal);
        if (!ends && !(frame_flags(goal) & GOAL_CHOSEN))
            return false;
        if (*then != THRONG_RESUME || frame_parent(goal) == 0)
            break;
        from = frame_get(&world->crowd.planner.frames, frame_parent(goal));
    }
    return true;
}

/* Whether an event or a desire may give it a goal that it may reach, and then do `then`. */
static bool may_be_sent_to(const forecast *forecast, throng_then then) {
    const throng_scenario *scenario = forecast->world->scenario;
    for (size_t i = 0; i < scenario->events.count; i++) {
        const event *event = &scenario->events.items[i];
        if (forecast->may_pick[i] && any_goal_of(event) != THRONG_NONE && event->then == then &&
            forecast->may_end[any_goal_of(event)])
            return true;
    }
    for (uint32_t i = 0; i < scenario->mind.choice_count; i++) {
        const alternative *choice = &scenario->mind.choices[i];
        if (forecast->mind.may_choose[i] && choice->goal != THRONG_NONE && choice->then == then &&
            forecast->may_end[choice->goal])
            return true;
    }
    return false;
}

/* The agent's own goal makes no headway while some desire always stands. */
static bool is_always_diverted(const forecast *forecast) {
    const mind *mind = &forecast->world->scenario->mind;
    for (uint32_t i = 0; i < mind->choice_count; i++) {
        uint32_t goal = mind->choices[i].goal;
        if (forecast->mind.may_choose[i] && mind->choices[i].decider == THRONG_NONE &&
            (goal == THRONG_NONE || !forecast->world->domain->goals[goal].sure))
            return false;
    }
    return mind->decider_count > 0 && !forecast->may_choose_nothing;
}

static bool may_start_on_a_goal(const forecast *forecast) {
    const throng_scenario *scenario = forecast->world->scenario;
    for (size_t i = 0; i < scenario->events.count; i++) {
        uint32_t goal = any_goal_of(&scenario->events.items[i]);
        if (forecast->may_pick[i] && goal != THRONG_NONE && forecast->may_end[goal])
            return true;
    }
    return may_fulfil_a_desire(forecast);
}

/* Goes on from a forecast of IF_AGENTS_ACT. What changes only one way gets there in the end, so
 * goals recur only if they may still be given from there, and from wherever that leads. */
static bool is_given_goals_for_ever(forecast *forecast) {
    if (!may_be_given_other_than(forecast, THRONG_NONE) &&
        !may_desire_other_than(forecast, THRONG_NONE))
        return false;
    for (int round = 0; round < LONG_RUN_ROUNDS; round++) {
        forecast_move_on(forecast, round % 2);
        if (!look_ahead(forecast, IN_THE_LONG_RUN) || !may_start_on_a_goal(forecast))
            return false;
    }
    return true;
}

/* An agent that can never carry out its plan circles for as long as it has one. It loses the plan
 * if that needs something that changes only one way, such as a stock that runs out. */
static bool always_has_a_plan(forecast *forecast) {
    throng_then then;
    forecast_load(forecast, forecast->row);
    if (!look_ahead(forecast, IF_TRIES_WORK) || !may_finish(forecast, &then))
        return false;
    for (int round = 0; round < LONG_RUN_ROUNDS; round++) {
        forecast_move_on(forecast, round % 2);
        if (look_ahead(forecast, IN_THE_LONG_RUN) && may_finish(forecast, &then))
            return true;
    }
    return false;
}

static uint32_t count_possible_values(const forecast *forecast) {
    const domain *domain = forecast->world->domain;
    double count = 0;
    for (uint32_t fact = 0; fact < domain->fact_count; fact++)
        count += forecast->values[fact].most - forecast->values[fact].least;
    return (uint32_t)count;
}

bool goes_on_for_ever(forecast *forecast, uint32_t row, uint32_t *counted) {
    throng_then then;
    forecast_load(forecast, row);
    if (frame_mode_of(frame_of_row(&forecast->world->crowd, row)) == FRAME_NEWS ||
        !look_ahead(forecast, IF_AGENTS_ACT))
        return false;
    *counted = MAX(*counted, count_possible_values(forecast));
    bool finishes = may_finish(forecast, &then), may_stay = may_be_sent_to(forecast, THRONG_STAY);
    if ((finishes || may_stay) && has_queued_goals(&forecast->world->crowd.goal_queues, row))
        return false;
    if ((finishes && then == THRONG_LEAVE && !is_always_diverted(forecast)) ||
        may_be_sent_to(forecast, THRONG_LEAVE))
        return false;
    return is_given_goals_for_ever(forecast) ||
           (!finishes && !may_stay && always_has_a_plan(forecast));
}
