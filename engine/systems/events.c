/* Firing the scenario's events, in the order in which they were written. */
#include "crowd/durations.h"
#include "places/admission.h"
#include "systems/effects.h"
#include "systems/goal_queues.h"
#include "systems/system.h"

#include <string.h>

uint64_t next_event_time(const event *event, double tick_seconds, uint64_t tick) {
    uint64_t next = tick_at(event->at, tick_seconds);
    if (next >= tick || event->every == 0)
        return next >= tick ? next : NO_TICK;
    uint64_t round =
        (uint64_t)MAX(((double)(tick - 1) * tick_seconds - event->at) / event->every, 0);
    while (next < tick)
        next = tick_at(event->at + event->every * (double)round++, tick_seconds);
    return next;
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

static bool picks_all(const event *event) {
    return event->kinds.count + event->who.count == 0 && event->share == 1;
}

static firing start_firing(throng_world *world, const event *event) {
    return (firing){world,
                    event,
                    salt_for(world->crowd.seed ^ event->identity, FOR_EVENT, world->crowd.tick),
                    world->event_times.timers[event->first_part].record.agents > 0,
                    {.goal = any_goal_of(event), .then = event->then, .delay = event->delay}};
}

static bool prepare_goal(firing *firing, size_t count) {
    if (firing->event->queued_goal != THRONG_NONE)
        return prepare_to_queue(firing->world, firing->event->queued_goal, count);
    return firing->event->goal == THRONG_NONE ||
           (prepare_event_timer(firing->world) &&
            crowd_prepare_redirection(&firing->world->crowd, &firing->redirection, count));
}

static void pick_in_words(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const firing *firing = context;
    const columns *columns = &firing->world->crowd.columns;
    for (size_t word = begin; word < end; word++) {
        uint64_t picked = ~columns->vacant[word];
        FOR_BITS(bit, 0, picks_all(firing->event) ? 0 : picked)
            picked ^= (uint64_t)!is_picked(firing, (uint32_t)(word * 64 + bit)) << bit;
        columns->selected[word] = picked;
    }
}

static void affect_everyone(firing *firing) {
    crowd *crowd = &firing->world->crowd;
    size_t words = crowd->columns.used / 64;
    parallel_for(&crowd->team, words, picks_all(firing->event) ? 0 : crowd->columns.used,
                 pick_in_words, firing);
    for (size_t word = 0; word < words; word++) {
        uint32_t rows[64], count = 0;
        FOR_BITS(row, word * 64, crowd->columns.selected[word])
            rows[count++] = (uint32_t)row;
        if (count > 0)
            affect_agents(firing, rows, count);
    }
}

/* Those who are only on their way to an area are not in it. */
static void affect_visitors(firing *firing) {
    const places *places = &firing->world->places;
    const uint32_t *next = places->found_visitors.items;
    for (size_t left = places->found_visitors.count; left > 0;) {
        uint32_t rows[64], count = 0;
        for (uint32_t word = *next / 64; left > 0 && *next / 64 == word; left--, next++) {
            rows[count] = *next;
            count += visitor_at(places, *next)->stage >= IN_QUEUE && is_picked(firing, *next);
        }
        affect_agents(firing, rows, count);
    }
}

/* An agent may be interrupted by the loss of a target, and then again by a goal. */
static bool prepare_effects(firing *firing, size_t count) {
    return (!firing->event->clears_targets ||
            crowd_prepare_orders(&firing->world->crowd, 2 * count)) &&
           prepare_goal(firing, count);
}

static bool fire(throng_world *world, const event *event) {
    places *places = &world->places;
    firing firing = start_firing(world, event);
    bool is_local = event->affects_agents && event->in.count > 0;
    if ((is_alarm(event) && !find_earlier_alarm(world, event->goal)) ||
        (is_local && !places_find_visitors(places, event->in.items, event->in.count)) ||
        !prepare_effects(&firing,
                         is_local ? places->found_visitors.count : world->crowd.columns.population))
        return false;
    note_possible_alarm(world, event);
    note_firing(world, &world->firings.of_parts[event->first_part], world->crowd.tick);
    if (!event->is_later_part)
        affect_world(world, event);
    if (event->affects_agents)
        (is_local ? affect_visitors : affect_everyone)(&firing);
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
    return true;
}

static void schedule_event(throng_world *world, size_t index, uint64_t tick) {
    set_item_tick(&world->events.calendar, index, tick, world->crowd.tick);
}

/* If the globals have changed, has the events that wait for them tested: in this tick from event
 * `first` on, and the earlier ones in the next. Returns whether it did. */
static bool retest_on_new_globals(throng_world *world, size_t first) {
    events *events = &world->events;
    size_t bytes = world->domain->state_words * sizeof *world->globals;
    if (events->on_globals.count == 0 || memcmp(events->tested_globals, world->globals, bytes) == 0)
        return false;
    memcpy(events->tested_globals, world->globals, bytes);
    FOR_EACH(index, events->on_globals)
        schedule_event(world, *index, world->crowd.tick + (*index < first));
    return true;
}

static bool test_event(throng_world *world, size_t index) {
    const event *event = &world->scenario->events.items[index];
    event_state *state = &world->events.states[index];
    uint64_t tick = world->crowd.tick;
    bool is_time = state->next_tick == tick;
    bool holds = event->trigger != BY_TIME && condition_holds(world, event);
    if ((is_time || (holds && !state->held)) && !fire(world, event))
        return false;
    state->held = holds;
    if (is_time)
        state->next_tick = next_event_time(event, world->scenario->tick_seconds, tick + 1);
    schedule_event(world, index, state->next_tick);
    return true;
}

/* Stops early if an event makes later ones due. */
static bool test_found_events(throng_world *world) {
    FOR_DUE_ITEMS(index, &world->events.calendar) {
        if (!test_event(world, index))
            return false;
        if (retest_on_new_globals(world, index + 1))
            return true;
    }
    return true;
}

bool fire_events(throng_world *world) {
    retest_on_new_globals(world, 0);
    while (find_due_items(&world->events.calendar, world->crowd.tick))
        if (!test_found_events(world))
            return false;
    return true;
}

/* No event names an area that a host has created. */
static range watchers_of(const throng_world *world, const area_watchers *watchers, uint32_t area) {
    return area < world->scenario->venue.written_count ? watchers->of_area[area] : (range){0};
}

/* The events with this trigger that watch the area. */
#define FOR_WATCHERS(index, watchers, area)                                                        \
    FOR_SLICE(index, (watchers)->events, watchers_of(world, watchers, area))

static void retest_on_count(void *context, uint32_t area, uint64_t tick) {
    throng_world *world = context;
    FOR_WATCHERS(index, &world->events.on_count, area)
        schedule_event(world, *index, tick);
}

/* Lists each agent that has entered an area, once for each event that watches the area. */
static bool list_entrants(throng_world *world) {
    events *events = &world->events;
    events->entrants.count = 0;
    FOR_EACH(visit, world->places.visits) {
        if (!(visit->flags & THRONG_ENTERED))
            continue;
        FOR_WATCHERS(index, &events->on_entering, visit->area)
            if (*index >= events->next_entering &&
                !VECTOR_PUSH(&world->memory, &events->entrants,
                             (keyed){*index, visit_row(visit), 0}))
                return false;
    }
    return VECTOR_RESERVE(&world->memory, &events->entrants, 2 * events->entrants.count);
}

static bool fire_on_entering(throng_world *world, const keyed *entrants, size_t count) {
    const event *event = &world->scenario->events.items[entrants->key];
    firing firing = start_firing(world, event);
    if (!prepare_goal(&firing, count))
        return false;
    bool anyone = false;
    FOR_ARRAY(entrant, entrants, count) {
        if (!is_picked(&firing, entrant->row))
            continue;
        anyone = true;
        affect_agents(&firing, &(uint32_t){entrant->row}, 1);
    }
    if (anyone) {
        /* The clock has already moved on from the tick in which they entered. */
        note_firing(world, &world->firings.of_parts[event->first_part], world->crowd.tick - 1);
        affect_world(world, event);
    }
    return true;
}

bool fire_entering_events(throng_world *world) {
    events *events = &world->events;
    if (!events->on_entering.of_area)
        return true;
    if (!list_entrants(world))
        return false;
    size_t count = events->entrants.count;
    const keyed *sorted = sort_keyed(events->entrants.items, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && sorted[end].key == sorted[first].key)
            end++;
        events->next_entering = sorted[first].key;
        if (!fire_on_entering(world, sorted + first, end - first))
            return false;
    }
    events->next_entering = 0;
    return true;
}

/* Leaves `watchers` empty if no event has the trigger. */
static bool index_watchers(throng_world *world, trigger trigger, area_watchers *watchers) {
    const throng_scenario *scenario = world->scenario;
    size_t count = 0;
    FOR_EACH(event, scenario->events)
        count += event->trigger == trigger ? event->watched.count : 0;
    if (count == 0)
        return true;
    if (!(watchers->of_area = ARENA_NEW(&world->arena, range, scenario->venue.area_count)) ||
        !(watchers->events = ARENA_NEW(&world->arena, uint32_t, count)))
        return false;
    FOR_EACH(event, scenario->events)
        FOR_ARRAY(area, event->watched.items, event->trigger == trigger ? event->watched.count : 0)
            watchers->of_area[*area].count++;
    uint32_t first = 0;
    FOR_ARRAY(listed, watchers->of_area, scenario->venue.area_count) {
        first += listed->count;
        *listed = (range){first - listed->count, 0};
    }
    for (uint32_t index = 0; index < scenario->events.count; index++) {
        const event *event = &scenario->events.items[index];
        FOR_ARRAY(area, event->watched.items,
                  event->trigger == trigger ? event->watched.count : 0) {
            range *listed = &watchers->of_area[*area];
            uint32_t *end = watchers->events + listed->first + listed->count;
            if (listed->count == 0 || end[-1] != index) /* An event may name an area twice. */
                watchers->events[listed->first + listed->count++] = index;
        }
    }
    return true;
}

static bool init_events(throng_world *world) {
    const throng_scenario *scenario = world->scenario;
    events *events = &world->events;
    size_t count = scenario->events.count;
    if (!(events->states = ARENA_NEW(&world->arena, event_state, count)) ||
        !(events->on_globals.items = ARENA_NEW(&world->arena, uint32_t, count)) ||
        !(events->tested_globals =
              ARENA_NEW(&world->arena, uint64_t, world->domain->state_words)) ||
        !init_firings(world) || !crowd_init_items(&world->crowd, &events->calendar, count) ||
        !index_watchers(world, BY_COUNT, &events->on_count) ||
        !index_watchers(world, BY_ENTERING, &events->on_entering))
        return false;
    if (events->on_count.of_area)
        world->places.count_hook = (count_hook){retest_on_count, world};
    uint64_t tick = world->crowd.tick;
    for (uint32_t i = 0; i < count; i++) {
        const event *event = &scenario->events.items[i];
        bool has_condition = event->trigger == BY_GLOBALS || event->trigger == BY_COUNT;
        events->states[i].next_tick = event->trigger == BY_TIME
                                          ? next_event_time(event, scenario->tick_seconds, tick)
                                          : NO_TICK;
        schedule_event(world, i, has_condition ? tick : events->states[i].next_tick);
        if (event->trigger == BY_GLOBALS)
            events->on_globals.items[events->on_globals.count++] = i;
    }
    return true;
}

static void release_events(throng_world *world) {
    item_calendar_release(&world->events.calendar, world->arena.memory);
    memory_release(world->arena.memory, world->events.entrants.items);
}

static bool save_events(const throng_world *world, arena *arena, saved_state *saved) {
    if (!NEW_LIST(arena, &saved->events_held, world->scenario->events.count))
        return false;
    for (uint32_t i = 0; i < saved->events_held.count; i++)
        saved->events_held.items[i] = world->events.states[i].held;
    return true;
}

static bool events_are_valid(const saved_state *saved) {
    return saved->events_held.count == saved->names.events.count;
}

static void migrate_events(throng_world *world, const migration *from) {
    FOR_MATCHED(was, now, from->saved->events_held, from->events)
        world->events.states[now].held = from->saved->events_held.items[was];
}

const system_def events_system = {.parts = {PART(34, events_held)},
                                  .init = init_events,
                                  .release = release_events,
                                  .save = save_events,
                                  .is_valid = events_are_valid,
                                  .commit = migrate_events};
