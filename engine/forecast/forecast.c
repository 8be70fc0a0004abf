#include "forecast/forecast.h"

#include "systems/minds.h"

#include <float.h>
#include <string.h>

enum { EXACT_SWEEPS = 3 };

#define FAR_FUTURE_SECONDS 1e30

static void count_holders(forecast *forecast) {
    const throng_world *world = forecast->world;
    FOR_AGENTS(row, &world->crowd.columns) {
        if (frame_mode_of(frame_of_row(&world->crowd, row)) == FRAME_IDLE)
            continue;
        forecast->not_idle++;
        if (has_areas(world) && claimed_area(&world->places, row) != THRONG_NONE)
            forecast->may_be_freed[claimed_area(&world->places, row)] = true;
    }
    for (uint32_t area = 0; area < venue_of(world)->area_count; area++)
        forecast->may_be_freed[area] |=
            !venue_of(world)->areas[area].keeps && world->places.counts[area].serving > 0;
}

bool forecast_init(forecast *forecast, throng_world *world) {
    const throng_scenario *scenario = world->scenario;
    const domain *domain = world->domain;
    const mind *mind = &scenario->mind;
    uint32_t variables = domain->fact_count + domain->global_count;
    uint32_t first_number = variables + mind_column_count(mind);
    uint32_t values = first_number + (domain->has_numbers ? domain->global_count : 0),
             areas = venue_of(world)->area_count;
    *forecast =
        (struct forecast){world, .arena.memory = &world->memory, .variable_count = variables,
                          .value_count = values, .first_number = first_number};
    arena *arena = &forecast->arena;
    if (!(forecast->variable_at = ARENA_NEW(arena, uint32_t, (size_t)domain->state_words * 64)) ||
        !(forecast->may_be_freed = ARENA_NEW(arena, bool, areas)) ||
        !(forecast->area_interruptions = ARENA_NEW(arena, interruptions, areas)) ||
        !(forecast->start = ARENA_NEW(arena, bounds, values)) ||
        !(forecast->values = ARENA_NEW(arena, bounds, values)) ||
        !(forecast->after_cycle = ARENA_NEW(arena, bounds, values)) ||
        !(forecast->mind.registers = ARENA_NEW(arena, bounds, mind->register_count)) ||
        !(forecast->mind.may_choose = ARENA_NEW(arena, bool, mind->choice_count)) ||
        !(forecast->writable = ARENA_NEW(arena, uint64_t, domain->state_words)) ||
        (mind->routines &&
         !(forecast->may_be_asked = ARENA_NEW(arena, bool, domain->action_count))) ||
        !(forecast->may_fire = ARENA_NEW(arena, bool, scenario->events.count)) ||
        !(forecast->may_pick = ARENA_NEW(arena, bool, scenario->events.count)) ||
        !(forecast->may_change = ARENA_NEW(arena, bool, areas)) ||
        !(forecast->may_end = ARENA_NEW(arena, bool, domain->goal_count)))
        return false;
    forecast->mind.minds = &world->minds;
    forecast->mind.variables = forecast->after_cycle;
    forecast->mind.columns = forecast->after_cycle + variables;
    forecast->mind.numbers = forecast->after_cycle + first_number;
    for (uint32_t index = 0; index < variables; index++)
        FOR_BITS(bit, domain->variables[index].word * 64, domain->variables[index].mask)
            forecast->variable_at[bit] = index;
    count_holders(forecast);
    find_interruptions(forecast);
    return true;
}

void forecast_load(forecast *forecast, uint32_t row) {
    const throng_world *world = forecast->world;
    const domain *domain = world->domain;
    const minds *minds = &world->minds;
    const crowd_view view = view_of(&world->crowd);
    forecast->row = row;
    for (uint32_t index = 0; index < forecast->variable_count; index++) {
        const variable *variable = &domain->variables[index];
        uint64_t word = index >= domain->fact_count ? world->globals[variable->word]
                        : row != THRONG_NONE        ? view.words[variable->word][row]
                                                    : 0;
        forecast->start[index] = exactly(variable_value(variable, word));
    }
    for (uint32_t i = forecast->first_number; i < forecast->value_count; i++)
        forecast->start[i] = exactly(world->global_numbers[i - forecast->first_number]);
    bounds *columns = forecast->start + forecast->variable_count;
    for (uint32_t i = 0; row != THRONG_NONE && minds->mind && i < mind_column_count(minds->mind);
         i++)
        columns[i] =
            exactly(i < minds->mind->attribute_count ? minds_attribute(minds, &view, row, i)
                    : minds_has_started(&view, row)  ? minds->columns[i][row]
                                                     : 0);
}

void forecast_move_on(forecast *forecast, bool upwards) {
    for (uint32_t i = 0; i < forecast->value_count; i++) {
        bounds reach = forecast->values[i], start = forecast->start[i];
        bool rises = reach.most > start.most, falls = reach.least < start.least;
        forecast->start[i] = exactly((rises && falls ? upwards : rises) ? reach.most : reach.least);
    }
}

static bounds span_of(const domain *domain, uint32_t index) {
    const atom *atom = &domain->atoms[index];
    const variable *variable = &domain->variables[atom->variable];
    return (bounds){variable_value(variable, atom->test.low),
                    variable_value(variable, atom->test.low + atom->test.span)};
}

bool may_hold(const forecast *forecast, uint32_t atom) {
    const domain *domain = forecast->world->domain;
    bounds value = forecast->values[domain->atoms[atom].variable], span = span_of(domain, atom);
    return value.least <= span.most && span.least <= value.most;
}

static bool must_hold(const forecast *forecast, uint32_t atom) {
    const domain *domain = forecast->world->domain;
    bounds value = forecast->values[domain->atoms[atom].variable], span = span_of(domain, atom);
    return span.least <= value.least && value.most <= span.most;
}

static bool each_atom(const forecast *forecast, numbers atoms,
                      bool (*passes)(const struct forecast *, uint32_t)) {
    for (uint32_t i = 0; i < atoms.count; i++)
        if (!passes(forecast, atoms.items[i]))
            return false;
    return true;
}

static numbers atoms_of(const forecast *forecast, condition condition) {
    uint32_t *lists = forecast->world->domain->lists.items;
    return (numbers){condition.atoms.count ? lists + condition.atoms.first : NULL,
                     condition.atoms.count};
}

bool may_all_hold(const forecast *forecast, condition condition) {
    return each_atom(forecast, atoms_of(forecast, condition), may_hold);
}

bool must_all_hold(const forecast *forecast, condition condition) {
    return each_atom(forecast, atoms_of(forecast, condition), must_hold);
}

static uint32_t variable_of_bits(const forecast *forecast, uint32_t word, uint64_t mask) {
    return forecast->variable_at[word * 64 + lowest_bit(mask)];
}

bool may_vary(const forecast *forecast, sparse_bits bits) {
    FOR_EACH(item, bits)
        FOR_BITS(bit, item->word * 64, item->mask)
            if (!is_exact(forecast->values[forecast->variable_at[bit]]))
                return true;
    return false;
}

static bool batch_may_leave(const forecast *forecast, uint32_t index) {
    const area_def *def = &venue_of(forecast->world)->areas[index];
    const area_state *area = &forecast->world->places.areas[index];
    uint64_t riders = forecast->premise == IF_ALL_REST ? area->queue : forecast->not_idle;
    const test *when = def->batch_when;
    return riders >= batch_size(def, area->capacity) &&
           (!when || may_equal(forecast->values[variable_of_bits(forecast, when->word, when->mask)],
                               when->low != 0));
}

bool may_serve(const forecast *forecast, uint32_t index) {
    const places *places = &forecast->world->places;
    const area_state *area = &places->areas[index];
    bool agents_act = forecast->premise != IF_ALL_REST;
    if (forecast->may_change[index])
        return true;
    if (!can_serve(area) || !batch_may_leave(forecast, index) ||
        (area->is_held && !may_take_anyone(forecast->world, places->venue->areas[index].vehicle)))
        return false;
    return area->capacity == 0 || places->counts[index].in_use < area->capacity ||
           (agents_act && forecast->may_be_freed[index]);
}

static bounds limits_of(const forecast *forecast, uint32_t index, bounds grown) {
    const mind *mind = &forecast->world->scenario->mind;
    uint32_t column = index - forecast->variable_count;
    if (index < forecast->variable_count)
        return (bounds){0, forecast->world->domain->variables[index].most};
    return column < mind->attribute_count
               ? (bounds){mind->attributes[column].least, mind->attributes[column].most}
               : grown;
}

/* A value that decays only approaches 0, so a bound stops there before it goes to its limit. */
static void widen(forecast *forecast, uint32_t index, bounds more) {
    bounds *value = &forecast->values[index], grown = either_of(*value, more);
    bounds limits = forecast->is_late ? limits_of(forecast, index, grown) : grown;
    if (grown.least < value->least)
        grown.least = grown.least >= 0 ? MAX(limits.least, 0) : limits.least;
    if (grown.most > value->most)
        grown.most = grown.most <= 0 ? MIN(limits.most, 0) : limits.most;
    forecast->has_grown |= grown.least != value->least || grown.most != value->most;
    *value = grown;
}

static void allow_change(forecast *forecast, const change *change, uint64_t mask) {
    const variable *variables = forecast->world->domain->variables;
    for (uint64_t left = change->mask & mask; left != 0;) {
        uint32_t index = variable_of_bits(forecast, change->word, left);
        const variable *variable = &variables[index];
        widen(forecast, index,
              exactly(change->add < 0 ? 0 : variable_value(variable, change->value)));
        left &= ~variable->mask;
    }
}

static void allow(forecast *forecast, bool *flag) {
    forecast->has_grown |= !*flag;
    *flag = true;
}

static void allow_goal(forecast *forecast, uint32_t goal) {
    if (goal == THRONG_NONE)
        return;
    const struct goal *allowed = &forecast->world->domain->goals[goal];
    for (uint32_t i = allowed->first_action; forecast->may_be_asked && i < allowed->end_action; i++)
        allow(forecast, &forecast->may_be_asked[i]);
    FOR_EACH(item, allowed->writes) {
        forecast->has_grown |= (item->mask & ~forecast->writable[item->word]) != 0;
        forecast->writable[item->word] |= item->mask;
    }
}

static bool may_be_triggered(const forecast *forecast, size_t index) {
    const throng_world *world = forecast->world;
    const event *event = &world->scenario->events.items[index];
    bool is_now = forecast->premise != IN_THE_LONG_RUN;
    if (event->trigger == BY_TIME)
        return event->every > 0;
    if (event->trigger == BY_GLOBALS)
        return each_atom(forecast, event->when, may_hold) &&
               (!each_atom(forecast, event->when, must_hold) ||
                (is_now && !world->events.states[index].held));
    if (forecast->premise != IF_ALL_REST || event->trigger == BY_ENTERING)
        return is_now && forecast->premise != IF_ALL_REST;
    uint32_t area = event->watched.items[0];
    return !world->events.states[index].held &&
           may_equal((bounds){event->count_least, event->count_most},
                     world->places.counts[area].serving + world->places.areas[area].queue);
}

static bool may_concern_agent(const forecast *forecast, const event *event) {
    const throng_world *world = forecast->world;
    bool may_be_of_kind = event->kinds.count == 0;
    for (uint32_t i = 0; i < event->kinds.count; i++)
        may_be_of_kind |= may_hold(forecast, event->kinds.items[i]);
    if (forecast->row == THRONG_NONE || event->share == 0 || !may_be_of_kind ||
        !each_atom(forecast, event->who, may_hold))
        return false;
    if (event->in.count == 0 || forecast->premise == IN_THE_LONG_RUN)
        return event->in.count == 0;
    const visitor *visitor = visitor_at(&world->places, forecast->row);
    return forecast->premise != IF_ALL_REST ||
           (visitor->stage >= IN_QUEUE && list_contains(event->in, visitor->area));
}

/* A number that an event adds to has no bound on that side. */
static void allow_number(forecast *forecast, const event_effect *effect) {
    const domain *domain = forecast->world->domain;
    uint32_t index = forecast->first_number + effect->target, global = effect->target;
    if (effect->kind == SET_NUMBER || effect->number != 0)
        widen(forecast, index,
              exactly(effect->kind == SET_NUMBER ? effect->number
                                                 : copysignf(FLT_MAX, effect->number)));
    bounds reach = effect->kind == SET_NUMBER ? exactly(effect->number) : forecast->values[index];
    do {
        const numeric_global *each = &domain->globals[global].numeric;
        double turn = each->sort == GLOBAL_COMPARISON ? each->value : 0;
        const double samples[] = {reach.least, reach.most, MIN(MAX(turn, reach.least), reach.most)};
        FOR_ARRAY(sample, samples, LENGTH(samples))
            widen(forecast, domain->fact_count + global,
                  exactly(bit_for_number(each, (float)*sample)));
        global = each->next;
    } while (global != 0);
}

/* With no default, the compiler asks for a case for each new kind of effect. */
static void allow_effect(forecast *forecast, const event_effect *effect, bool may_pick) {
    switch (effect->kind) {
    case SET_GLOBAL:
    case SET_FACT:
        if (may_pick || effect->kind == SET_GLOBAL)
            allow_change(forecast, &effect->change, UINT64_MAX);
        break;
    case SET_NUMBER:
    case ADD_TO_NUMBER:
        allow_number(forecast, effect);
        break;
    case SET_AREA_OPEN:
    case SET_CAPACITY:
        allow(forecast, &forecast->may_change[effect->target]);
        allow(forecast, &forecast->places_may_change);
        break;
    case SET_GROUND_OPEN:
    case REVERSE_GROUND:
    case SET_STAIRS_OPEN:
    case REVERSE_STAIRS:
        allow(forecast, &forecast->places_may_change);
        break;
    case SET_ENTRY_OPEN:
    case SCALE_SPEED:
    case GIVE_GOAL:
    case QUEUE_GOAL:
        break;
    }
}

static void allow_event(forecast *forecast, size_t index) {
    const event *event = &forecast->world->scenario->events.items[index];
    allow(forecast, &forecast->may_fire[index]);
    if (may_concern_agent(forecast, event)) {
        allow(forecast, &forecast->may_pick[index]);
        allow_goal(forecast, any_goal_of(event));
    }
    FOR_EACH(effect, event->effects)
        allow_effect(forecast, effect, forecast->may_pick[index]);
}

static void sense_surroundings(forecast *forecast) {
    const throng_world *world = forecast->world;
    const crowd *crowd = &world->crowd;
    bounds *registers = forecast->mind.registers;
    uint32_t row = forecast->row;
    registers[ACTION_REGISTER] = registers[X_REGISTER] = registers[Y_REGISTER] = ANY_VALUE;
    if (forecast->premise != IF_ALL_REST)
        return;
    registers[ACTION_REGISTER] = exactly(
        stage_at(world, row) == THRONG_IN_SERVICE ? (int32_t)frame_of_row(crowd, row)->action : -1);
    throng_agent agent = agent_id(row, crowd->columns.numbers[row]);
    double at[2];
    if (world->minds.mind->reads_positions &&
        throng_get_positions(world, &agent, 1, at, NULL) == THRONG_OK && !isnan(at[0])) {
        registers[X_REGISTER] = exactly(at[0]);
        registers[Y_REGISTER] = exactly(at[1]);
    }
}

static void allow_cycle(forecast *forecast) {
    const mind *mind = forecast->world->minds.mind;
    memcpy(forecast->after_cycle, forecast->values, forecast->value_count * sizeof(bounds));
    run_cycle_on_bounds(&forecast->mind);
    for (uint32_t i = 0; i < forecast->value_count; i++)
        widen(forecast, i, forecast->after_cycle[i]);
    forecast->may_choose_nothing |= may_equal(forecast->mind.registers[VERDICT_REGISTER], 0);
    for (uint32_t i = 0; i < mind->choice_count; i++)
        if (forecast->mind.may_choose[i])
            allow_goal(forecast, mind->choices[i].goal);
}

static void allow_attribute_changes(forecast *forecast, uint32_t action) {
    memcpy(forecast->after_cycle, forecast->values, forecast->value_count * sizeof(bounds));
    run_changes_on_bounds(&forecast->mind, action);
    for (uint32_t i = forecast->variable_count; i < forecast->first_number; i++)
        widen(forecast, i, forecast->after_cycle[i]);
    forecast->work += forecast->value_count;
}

static void allow_changes(forecast *forecast, range changes) {
    FOR_SLICE(change, forecast->world->domain->changes.items, changes)
        allow_change(forecast, change, forecast->writable[change->word]);
}

static void allow_effects(forecast *forecast, const action *action) {
    if (action->effects.count == 0)
        allow_changes(forecast, action->changes);
    FOR_SLICE(effect, forecast->world->domain->effects.items, action->effects)
        if (may_be_met(forecast, effect->when))
            allow_changes(forecast, effect->changes);
}

/* Sweeps go each way in turn, so that a chain of actions takes few in whichever order it is in. */
static void allow_actions(forecast *forecast, bool backwards) {
    const domain *domain = forecast->world->domain;
    for (uint32_t i = 0; i < domain->action_count; i++) {
        uint32_t action = backwards ? domain->action_count - 1 - i : i;
        if (!may_complete(forecast, action))
            continue;
        allow_effects(forecast, &domain->actions[action]);
        if (domain->actions[action].changes_attributes && forecast->may_be_asked[action])
            allow_attribute_changes(forecast, action);
    }
}

static void allow_current_goals(forecast *forecast) {
    const crowd *crowd = &forecast->world->crowd;
    bool is_top = true; /* The frame is the topmost of its goal's. */
    forecast->own_action = THRONG_NONE;
    for (uint32_t at = crowd->columns.cursors[forecast->row]; at != 0;) {
        const frame *frame = frame_get(&crowd->planner.frames, at);
        frame_mode mode = frame_mode_of(frame);
        if (mode == FRAME_IDLE)
            return;
        if (mode == FRAME_AT && is_top)
            forecast->own_action = frame->action;
        if (mode == FRAME_GOAL && frame_then(frame) == THRONG_RESUME)
            forecast->own_action = THRONG_NONE;
        is_top = mode == FRAME_GOAL || (is_top && mode != FRAME_AT);
        allow_goal(forecast, frame_goal(frame));
        at = frame_parent(frame);
    }
}

/* Formulas test times for equality as their cycle began, and a cycle may be under way. */
static uint64_t earliest_time_seen(const throng_world *world) {
    uint64_t tick = world->crowd.tick;
    const mind *mind = world->minds.mind;
    return mind && first_turn_from(world, tick) == tick ? tick - tick % mind->cycle_ticks : tick;
}

static void start_forecast(forecast *forecast, premise premise) {
    const throng_world *world = forecast->world;
    const throng_scenario *scenario = world->scenario;
    const domain *domain = world->domain;
    forecast->places_may_change = forecast->may_choose_nothing = false;
    forecast->mind.time = (bounds){premise == IN_THE_LONG_RUN
                                       ? FAR_FUTURE_SECONDS
                                       : (double)earliest_time_seen(world) * scenario->tick_seconds,
                                   INFINITY};
    memcpy(forecast->values, forecast->start, forecast->value_count * sizeof(bounds));
    memset(forecast->mind.may_choose, false, scenario->mind.choice_count);
    memset(forecast->writable, 0, domain->state_words * sizeof(uint64_t));
    if (forecast->may_be_asked)
        memset(forecast->may_be_asked, false, domain->action_count);
    memset(forecast->may_fire, false, scenario->events.count);
    memset(forecast->may_pick, false, scenario->events.count);
    memset(forecast->may_change, false, venue_of(world)->area_count);
    FOR_EACH(timer, world->timers)
        forecast->values[domain->fact_count + timer->global] = (bounds){0, 1};
    if (forecast->row == THRONG_NONE)
        return;
    if (world->minds.mind)
        sense_surroundings(forecast);
    allow_current_goals(forecast);
    FOR_QUEUED_GOALS(queued, &world->crowd.goal_queues, forecast->row)
    allow_goal(forecast, queued->goal);
}

bool forecast_run(forecast *forecast, premise premise) {
    const throng_scenario *scenario = forecast->world->scenario;
    bool has_agent = forecast->row != THRONG_NONE;
    bool only_plans = premise == IF_PLANS_WORK;
    forecast->premise = premise;
    if (!only_plans)
        start_forecast(forecast, premise);
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
        forecast->has_grown = false;
        forecast->is_late = sweep >= EXACT_SWEEPS;
        forecast->work += forecast->value_count + scenario->events.count +
                          scenario->mind.program.count + scenario->venue.area_list_length +
                          forecast->world->places.trees.nodes.count / 2 +
                          scenario->domain.steps.count;
        for (size_t i = 0; !only_plans && i < scenario->events.count; i++)
            if (may_be_triggered(forecast, i))
                allow_event(forecast, i);
        if (has_agent && !only_plans && forecast->world->minds.mind)
            allow_cycle(forecast);
        if (has_agent && premise != IF_ALL_REST)
            allow_actions(forecast, sweep % 2);
        if (!forecast->has_grown)
            return true;
    }
    return false;
}
