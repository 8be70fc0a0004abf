#include "snapshot/adopt.h"

#include <string.h>

static bool match_names(adoption *adoption, arena *arena) {
    const scenario_hashes *old = &adoption->past->names;
    scenario_hashes fresh;
    if (!vocabulary_of(adoption->world->scenario, arena, &fresh))
        return false;
    const struct {
        const uint32_t **numbers;
        hashes old, fresh;
    } lists[] = {{&adoption->translation.steps, old->domain.steps, fresh.domain.steps},
                 {&adoption->translation.goals, old->domain.goals, fresh.domain.goals},
                 {&adoption->translation.actions, old->domain.actions, fresh.domain.actions},
                 {&adoption->translation.owners, old->domain.owners, fresh.domain.goals},
                 {&adoption->translation.delays, old->delays, fresh.delays},
                 {&adoption->globals, old->domain.globals, fresh.domain.globals},
                 {&adoption->entries, old->entries, fresh.entries},
                 {&adoption->areas, old->areas, fresh.areas},
                 {&adoption->events, old->events, fresh.events}};
    for (size_t i = 0; i < LENGTH(lists); i++)
        if (!(*lists[i].numbers = match_hashes(arena, lists[i].old, lists[i].fresh)))
            return false;
    adoption->plans_differently =
        hash_logic(adoption->world->domain, &fresh.domain) != adoption->past->totals.logic;
    return true;
}

static bool note_old_areas(adoption *adoption, arena *arena) {
    const memento *past = adoption->past;
    area_def *sites = adoption->old_venue.areas = ARENA_NEW(arena, area_def, past->areas.count);
    bool *moved = adoption->moved = ARENA_NEW(arena, bool, past->areas.count);
    for (uint32_t was = 0; sites && moved && was < past->areas.count; was++) {
        const area_memento *area = &past->areas.items[was];
        uint32_t now = adoption->areas[was];
        sites[was].centre = area->centre;
        moved[was] = now != THRONG_NONE && area->location != 0 &&
                     area->location != hash_location(adoption->world->scenario, now);
    }
    return sites && moved;
}

/* Runs its body for each old thing that is still there, as `was`, with its new number in `now`. */
#define FOR_SURVIVORS(was, now, list, numbers)                                                     \
    for (uint32_t was = 0, now; (was) < (list).count; (was)++)                                     \
        if (((now) = (numbers)[was]) != THRONG_NONE)

static void adopt_totals(throng_world *world, const memento_totals *totals) {
    crowd *crowd = &world->crowd;
    crowd->spawned = totals->spawned;
    crowd->removed = totals->removed;
    crowd->counts[0].left = crowd->left_before = totals->left;
    crowd->counts[0].finished = totals->finished;
    crowd->counts[0].moves = totals->moves;
    crowd->planner.workers[0].misses = totals->misses;
    crowd->planner.evictions = totals->evictions;
    crowd->thoughts.balance = totals->balance;
    world->own_digest = totals->digest;
    world->earlier_steps = totals->steps;
    world->alarm_tick = totals->alarm_tick;
    world->signal_tick_plus_one = totals->signal_tick_plus_one;
    world->halt_tick = totals->halt_tick;
    world->halt_population = totals->halt_population;
    world->has_alarm = totals->has_alarm || totals->alarm_tick > 0;
    world->last_exit_tick = totals->last_exit_tick;
}

static void adopt_globals_and_actions(adoption *adoption) {
    throng_world *world = adoption->world;
    const memento *past = adoption->past;
    crowd *crowd = &world->crowd;
    uint32_t fact_words = world->domain->fact_words;
    FOR_SURVIVORS(was, now, past->globals, adoption->globals) {
        const global_memento *global = &past->globals.items[was];
        (global->seen ? bit_set : bit_clear)(crowd->globals + fact_words, now);
        if (global->definition == hash_global(&world->domain->globals[now]))
            (global->value ? bit_set : bit_clear)(world->globals + fact_words, now);
    }
    FOR_SURVIVORS(was, now, past->actions, adoption->translation.actions) {
        const action_memento *action = &past->actions.items[was];
        crowd->counts[0].times_begun[((size_t)now + 1) * BEGUN_BANKS] = action->times_begun;
        world->earlier_steps -= action->times_begun;
        /* An action that has lost its last area can be done nowhere, until it is given another. */
        if (action->needs_area && !action_has_areas(world, now)) {
            bit_set(crowd->always_closed, now);
            adoption->plans_differently |= !action->closed;
        }
        crowd_set_closed(crowd, now, action->closed && action_has_areas(world, now));
    }
    crowd->closed_changed = false;
}

static void adopt_venue(const adoption *adoption) {
    throng_world *world = adoption->world;
    const memento *past = adoption->past;
    world->lost_areas = !has_areas(world) && (past->totals.lost_areas || past->areas.count > 0);
    FOR_SURVIVORS(was, now, past->entries, adoption->entries) {
        const entry_memento *entry = &past->entries.items[was];
        door *door = &world->arrivals.doors[now];
        bool redefined = entry->starts_closed != world->scenario->entries[now].starts_closed;
        *door = (struct door){door->waiting, entry->gaps_drawn, entry->parties_seen,
                              entry->until_next, redefined ? door->open : entry->open};
    }
    FOR_SURVIVORS(was, now, past->areas, adoption->areas) {
        const area_memento *area = &past->areas.items[was];
        const area_def *site = &world->scenario->venue.areas[now];
        world->places.areas[now].record = past->area_records.items[was];
        world->places.areas[now].next_entry = site->entry_gap > 0 ? area->next_entry : 0;
        if (area->starts_closed == site->starts_closed)
            places_set_open(&world->places, now, area->open);
        if (area->written_capacity == site->capacity)
            places_set_capacity(&world->places, now, area->capacity);
    }
    FOR_SURVIVORS(was, now, past->events_held, adoption->events)
        world->events[now].held = past->events_held.items[was];
}

static bool adopt_lists(const adoption *adoption) {
    throng_world *world = adoption->world;
    const memento *past = adoption->past;
    thoughts *thoughts = &world->crowd.thoughts;
    bool copied = true;
    for (uint32_t i = 0; i < past->thinkers.count; i++)
        copied = copied && VECTOR_PUSH(&world->memory, &thoughts->queue, past->thinkers.items[i]);
    thoughts->disturbed = true;
    for (uint32_t i = 0; i < past->coming.count; i++) {
        throng_arrival arrival = past->coming.items[i];
        if ((arrival.entry = adoption->entries[arrival.entry]) != THRONG_NONE)
            copied = copied && VECTOR_PUSH(&world->memory, &world->arrivals.coming, arrival);
    }
    journeys *journeys = &world->journeys;
    for (uint32_t i = 0; copied && journeys->record_of && i < past->journeys.count; i++) {
        uint32_t goal = adoption->translation.goals[past->journeys.items[i].goal];
        if (goal == THRONG_NONE ||
            !(copied = VECTOR_PUSH(&world->memory, &journeys->records, past->journeys.items[i])))
            continue;
        journeys->record_of[goal] = (uint32_t)journeys->records.count - 1;
        journeys->records.items[journeys->records.count - 1].goal = goal;
    }
    return copied;
}

bool world_adopt(throng_world *world, const memento *past, columns *columns, const frames *frames,
                 arena *arena) {
    const throng_scenario *scenario = world->scenario;
    adoption adoption = {world, past, .old = columns, .old_frames = frames,
                         .translation = {.is_chosen = scenario->mind.is_chosen,
                                         .has_deciders = scenario->mind.decider_count > 0}};
    /* A detour that the host gave after the fact had gone is meant, and lasts through a restore. */
    if (scenario->former_facts != past->totals.former_facts)
        adoption.translation.is_former = scenario->is_former_goal;
    renumbering cursors = {0};
    bool prepared = match_names(&adoption, arena) && adopt_lists(&adoption) &&
                    prepare_floor(&adoption, arena) && adopt_minds(&adoption, arena) &&
                    adopt_event_times(world, &past->event_times, adoption.events) &&
                    note_old_areas(&adoption, arena) && prepare_agents(&adoption, &cursors);
    if (prepared) {
        adoption.plans_differently |= cursors.displaces;
        adopt_totals(world, &past->totals);
        adopt_globals_and_actions(&adoption);
        adopt_deadlines(&adoption);
        adopt_venue(&adoption);
        adopt_agents(&adoption, &cursors);
        adopt_escorts(&adoption);
    }
    memory_release(&world->memory, cursors.numbers);
    return prepared;
}
