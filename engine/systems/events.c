/* Firing the scenario's events, in the order in which they were written. */
#include "crowd/durations.h"
#include "places/admission.h"
#include "systems/effects.h"
#include "systems/system.h"

uint64_t next_event_time(const event *event, double tick_seconds, uint64_t tick) {
    uint64_t next = tick_at(event->at, tick_seconds);
    if (next >= tick || event->every == 0)
        return next >= tick ? next : UINT64_MAX;
    uint64_t round =
        (uint64_t)MAX(((double)(tick - 1) * tick_seconds - event->at) / event->every, 0);
    while (next < tick)
        next = tick_at(event->at + event->every * (double)round++, tick_seconds);
    return next;
}

static void mark_areas(throng_world *world, numbers areas, bool marked) {
    FOR_EACH(area, areas)
        world->marked_areas[*area] = marked;
}

static bool is_in_marked_area(const throng_world *world, uint32_t row) {
    const visitor *visitor = visitor_at(&world->places, row);
    return visitor->stage >= IN_QUEUE && world->marked_areas[visitor->area];
}

static uint32_t count_holding(const throng_world *world, numbers atoms, uint32_t row) {
    uint32_t count = 0;
    FOR_EACH(atom, atoms) {
        const test *test = &world->domain->atoms[*atom].test;
        count += test_passes(test, world->crowd.columns.words[test->word][row]);
    }
    return count;
}

static bool is_picked(const firing *firing, uint32_t row) {
    const throng_world *world = firing->world;
    const event *event = firing->event;
    const columns *columns = &world->crowd.columns;
    if (count_holding(world, event->who, row) < event->who.count ||
        (event->kinds.count > 0 && count_holding(world, event->kinds, row) == 0))
        return false;
    return event->share == 1 ||
           random_unit(draw(firing->salt, key_at(columns, row))) < event->share;
}

/* Of these rows, keeps those that the event picks, and returns how many. */
static size_t pick_rows(const firing *firing, uint32_t *rows, size_t count) {
    const event *event = firing->event;
    if (event->in.count == 0 && event->kinds.count + event->who.count == 0 && event->share == 1)
        return count;
    size_t picked = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t row = rows[picked] = rows[i];
        picked += (event->in.count == 0 || is_in_marked_area(firing->world, row)) &&
                  is_picked(firing, row);
    }
    return picked;
}

static firing start_firing(throng_world *world, const event *event) {
    return (firing){world,
                    event,
                    salt_for(world->crowd.seed ^ event->identity, FOR_EVENT, world->crowd.tick),
                    world->event_times.timers[event->first_part].record.agents > 0,
                    {.goal = event->goal, .then = event->then, .delay = event->delay}};
}

static bool prepare_goal(firing *firing, size_t count) {
    return firing->event->goal == THRONG_NONE ||
           (prepare_event_timer(firing->world, firing->event->first_part) &&
            crowd_prepare_redirection(&firing->world->crowd, &firing->redirection, count));
}

static bool fire(throng_world *world, const event *event) {
    const columns *columns = &world->crowd.columns;
    firing firing = start_firing(world, event);
    if ((is_alarm(event) && !find_earlier_alarm(world, event->goal)) ||
        !prepare_goal(&firing, columns->population))
        return false;
    note_possible_alarm(world, event);
    if (!event->is_later_part)
        affect_world(world, event);
    if (!event->affects_agents)
        return true;
    mark_areas(world, event->in, true);
    for (uint32_t first = 0; first < columns->used; first += 64) {
        uint32_t rows[64], count = 0;
        FOR_BITS(row, first, ~columns->vacant[first / 64])
            rows[count++] = (uint32_t)row;
        affect_agents(&firing, rows, pick_rows(&firing, rows, count));
    }
    mark_areas(world, event->in, false);
    return true;
}

static bool condition_holds(const throng_world *world, const event *event) {
    if (event->trigger == BY_COUNT) {
        uint32_t area = event->watched.items[0];
        uint32_t count = world->places.counts[area].serving + world->places.areas[area].queue;
        return count >= event->count_least && count <= event->count_most;
    }
    for (uint32_t i = 0; i < event->when.count; i++) {
        const test *test = &world->domain->atoms[event->when.items[i]].test;
        if (!test_passes(test, world->globals[test->word]))
            return false;
    }
    return event->trigger == BY_GLOBALS;
}

bool fire_events(throng_world *world) {
    const throng_scenario *scenario = world->scenario;
    for (uint64_t tick = world->crowd.tick; world->next_event < scenario->events.count;
         world->next_event++) {
        const event *event = &scenario->events.items[world->next_event];
        event_state *state = &world->events[world->next_event];
        bool is_time = event->trigger == BY_TIME && state->next_tick == tick;
        bool holds = event->trigger != BY_TIME && condition_holds(world, event);
        if ((is_time || (holds && !state->held)) && !fire(world, event))
            return false;
        state->held = holds;
        if (is_time)
            state->next_tick = next_event_time(event, scenario->tick_seconds, tick + 1);
    }
    world->next_event = 0;
    return true;
}

static bool fire_on_entering(throng_world *world, const event *event) {
    const places *places = &world->places;
    firing firing = start_firing(world, event);
    if (!prepare_goal(&firing, places->visits.count))
        return false;
    bool anyone = false;
    mark_areas(world, event->watched, true);
    FOR_EACH(visit, places->visits) {
        if (!(visit->flags & THRONG_ENTERED) || !world->marked_areas[visit->area] ||
            !is_picked(&firing, visit_row(visit)))
            continue;
        anyone = true;
        affect_agents(&firing, &(uint32_t){visit_row(visit)}, 1);
    }
    mark_areas(world, event->watched, false);
    if (anyone)
        affect_world(world, event);
    return true;
}

bool fire_entering_events(throng_world *world) {
    const throng_scenario *scenario = world->scenario;
    for (; world->places.visits.count > 0 && world->next_event < scenario->events.count;
         world->next_event++) {
        const event *event = &scenario->events.items[world->next_event];
        if (event->trigger == BY_ENTERING && !fire_on_entering(world, event))
            return false;
    }
    world->next_event = 0;
    return true;
}

static bool init_events(throng_world *world) {
    const throng_scenario *scenario = world->scenario;
    world->events = ARENA_NEW(&world->arena, event_state, scenario->events.count);
    world->marked_areas = ARENA_NEW(&world->arena, bool, scenario->venue.area_count);
    for (size_t i = 0; world->events && i < scenario->events.count; i++)
        if (scenario->events.items[i].trigger == BY_TIME)
            world->events[i].next_tick = next_event_time(&scenario->events.items[i],
                                                         scenario->tick_seconds, world->crowd.tick);
    return world->events && world->marked_areas;
}

static bool save_events(const throng_world *world, arena *arena, saved_state *saved) {
    if (!NEW_LIST(arena, &saved->events_held, world->scenario->events.count))
        return false;
    for (uint32_t i = 0; i < saved->events_held.count; i++)
        saved->events_held.items[i] = world->events[i].held;
    return true;
}

static bool events_are_valid(const saved_state *saved) {
    return saved->events_held.count == saved->names.events.count;
}

static void migrate_events(throng_world *world, const migration *from) {
    FOR_MATCHED(was, now, from->saved->events_held, from->events)
        world->events[now].held = from->saved->events_held.items[was];
}

const system_def events_system = {.parts = {PART(34, events_held)},
                                  .init = init_events,
                                  .save = save_events,
                                  .is_valid = events_are_valid,
                                  .commit = migrate_events};
