#include "snapshot/memento.h"

#include "throng/floor.h"

#include <string.h>

uint64_t hash_global(const global *global) {
    uint64_t hash = mix(global->starts + 1);
    for (size_t span = 0; span < global->timer_count; span++)
        hash = hash_number(hash, global->timer[span]);
    return hash;
}

uint64_t hash_location(const throng_scenario *scenario, uint32_t area) {
    throng_shape shape = scenario->venue.areas[area].shape;
    uint64_t hash = mix(throng_level_of_place(scenario, THRONG_AREA, area));
    for (size_t i = 0; i < 2 * shape.corner_count; i++)
        hash = hash_number(hash, shape.xy[i]);
    return hash | 1;
}

static uint64_t hash_duration(const throng_duration *duration) {
    uint64_t hash = hash_number(
        hash_number(hash_number(duration->distribution, duration->a), duration->b), duration->c);
    for (size_t i = 0; i < duration->value_count; i++)
        hash = hash_number(hash, duration->values[i]);
    return hash;
}

bool hash_names(const names *names, arena *arena, hashes *hashes) {
    if (!hashes_allocate(arena, names->spellings.count, hashes))
        return false;
    for (uint32_t i = 0; i < hashes->count; i++)
        hashes->items[i] = text_hash(names->spellings.items[i]);
    return true;
}

bool vocabulary_of(const throng_scenario *scenario, arena *arena, scenario_hashes *names) {
    if (!hash_domain(&scenario->domain, arena, &names->domain) ||
        !hash_names(&scenario->entry_names, arena, &names->entries) ||
        !hash_names(&scenario->area_names, arena, &names->areas) ||
        !hashes_allocate(arena, scenario->delays.count, &names->delays) ||
        !hashes_allocate(arena, scenario->events.count, &names->events))
        return false;
    for (uint32_t i = 0; i < names->delays.count; i++)
        names->delays.items[i] = hash_duration(&scenario->delays.items[i]);
    for (uint32_t i = 0; i < names->events.count; i++)
        names->events.items[i] = scenario->events.items[i].identity;
    return true;
}

static memento_totals totals_of(const throng_world *world, const domain_hashes *domain_hashes) {
    const crowd *crowd = &world->crowd;
    worker_counts total = crowd_total(crowd);
    return (memento_totals){.tick = crowd->tick,
                            .spawned = crowd->spawned,
                            .removed = crowd->removed,
                            .left = total.left,
                            .finished = total.finished,
                            .steps = world->earlier_steps,
                            .digest = world_digest_sum(world),
                            .moves = total.moves,
                            .misses = planner_misses(&crowd->planner),
                            .evictions = crowd->planner.evictions,
                            .alarm_tick = world->alarm_tick,
                            .has_alarm = world->has_alarm,
                            .signal_tick_plus_one = world->signal_tick_plus_one,
                            .halt_tick = world->halt_tick,
                            .halt_population = world->halt_population,
                            .last_exit_tick = world->last_exit_tick,
                            .logic = hash_logic(world->domain, domain_hashes),
                            .fact_words = world->domain->fact_words,
                            .balance = crowd->thoughts.balance,
                            .tick_seconds = crowd->tick_seconds,
                            .origin_x = world->scenario->venue.origin_x,
                            .origin_y = world->scenario->venue.origin_y,
                            .lost_areas = world->lost_areas,
                            .former_facts = world->scenario->former_facts};
}

static void note_named_things(const throng_world *world, memento *memento) {
    const domain *domain = world->domain;
    const crowd *crowd = &world->crowd;
    for (uint32_t i = 0; i < memento->globals.count; i++)
        memento->globals.items[i] =
            (global_memento){hash_global(&domain->globals[i]), throng_get_global(world, i),
                             bit_get(crowd->globals + domain->fact_words, i)};
    for (uint32_t i = 0; i < memento->actions.count; i++) {
        memento->actions.items[i] = (action_memento){
            .times_begun = crowd_times_begun(crowd, i),
            .closed = bit_get(crowd->closed, i),
            .needs_area = action_has_areas(world, i) || bit_get(crowd->always_closed, i)};
        memento->totals.steps += memento->actions.items[i].times_begun;
    }
    for (uint32_t i = 0; i < memento->entries.count; i++) {
        const door *door = &world->arrivals.doors[i];
        memento->entries.items[i] =
            (entry_memento){door->gaps_drawn, door->parties_seen, door->until_next, door->open,
                            world->scenario->entries[i].starts_closed};
    }
    for (uint32_t i = 0; i < memento->areas.count; i++) {
        const area_state *area = &world->places.areas[i];
        const area_def *site = &world->places.venue->areas[i];
        memento->areas.items[i] = (area_memento){.next_entry = area->next_entry,
                                                 .capacity = area->capacity,
                                                 .written_capacity = site->capacity,
                                                 .open = area->open,
                                                 .starts_closed = site->starts_closed,
                                                 .priority_count = site->priority_count,
                                                 .location = hash_location(world->scenario, i),
                                                 .centre = site->centre};
        memento->area_records.items[i] = area->record;
    }
    for (uint32_t i = 0; i < memento->events_held.count; i++)
        memento->events_held.items[i] = world->events[i].held;
}

bool memento_of(const throng_world *world, arena *arena, memento *memento) {
    const throng_scenario *scenario = world->scenario;
    const crowd *crowd = &world->crowd;
    *memento = (struct memento){
        .journeys = {world->journeys.records.items, (uint32_t)world->journeys.records.count},
        .bars = {crowd->bars.count ? crowd->bars.items + crowd->first_bar : NULL,
                 (uint32_t)(crowd->bars.count - crowd->first_bar)},
        .thinkers = {crowd->thoughts.queue.items, (uint32_t)crowd->thoughts.queue.count},
        .coming = {world->arrivals.coming.items, (uint32_t)world->arrivals.coming.count}};
    if (!vocabulary_of(scenario, arena, &memento->names) ||
        !note_floor(world, arena, &memento->floor) ||
        !minds_memento_of(world, arena, &memento->minds) ||
        !event_times_memento_of(world, arena, &memento->event_times) ||
        !NEW_LIST(arena, &memento->globals, world->domain->global_count) ||
        !NEW_LIST(arena, &memento->actions, world->domain->action_count) ||
        !NEW_LIST(arena, &memento->entries, scenario->entry_count) ||
        !NEW_LIST(arena, &memento->areas, scenario->venue.area_count) ||
        !NEW_LIST(arena, &memento->area_records, scenario->venue.area_count) ||
        !NEW_LIST(arena, &memento->events_held, scenario->events.count))
        return false;
    memento->totals = totals_of(world, &memento->names.domain);
    note_named_things(world, memento);
    return true;
}
