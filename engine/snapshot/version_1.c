/* Working out what a snapshot of version 1 stored differently, or not at all. */
#include "snapshot/snapshot.h"

#include <string.h>

bool split_areas_of_version_1(snapshot_contents *contents, arena *arena) {
    saved_state *saved = &contents->state;
    uint32_t count = contents->areas_of_version_1.count;
    if (!NEW_LIST(arena, &saved->places.areas, count) ||
        !NEW_LIST(arena, &saved->places.records, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const area_of_version_1 *area = &contents->areas_of_version_1.items[i];
        memcpy(&saved->places.records.items[i], area->record, sizeof area->record);
        memcpy(&saved->places.areas.items[i], area->state, sizeof area->state);
        saved->places.areas.items[i].centre = (vec){NAN, NAN};
    }
    return true;
}

bool split_journeys_of_version_1(snapshot_contents *contents, arena *arena) {
    saved_state *saved = &contents->state;
    size_t filled = 0;
    FOR_EACH(old, contents->journeys_of_version_1)
        FOR_ARRAY(count, old->buckets, HISTOGRAM_BUCKETS)
            filled += *count > 0;
    if (filled > UINT32_MAX || !NEW_LIST(arena, &saved->journey_buckets, filled) ||
        !NEW_LIST(arena, &saved->journeys, contents->journeys_of_version_1.count))
        return false;
    goal_journeys *goal = saved->journeys.items;
    journey_bucket *next = saved->journey_buckets.items;
    FOR_EACH(old, contents->journeys_of_version_1) {
        *goal++ = (goal_journeys){old->goal,
                                  {old->shortest, old->longest, old->count, old->ticks,
                                   exact_seconds_of(old->delay_seconds), old->delay_count}};
        for (uint32_t bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++)
            if (old->buckets[bucket] > 0)
                *next++ = (journey_bucket){old->goal, bucket, old->buckets[bucket]};
    }
    return true;
}

/* An agent keeps its last visit after it ends, but an edit may have renumbered what it names. */
static bool shows_a_visit(const snapshot_contents *contents, const visitor *visitor) {
    bool has_visited = visitor->since != 0 && !contents->settings.items->edited;
    return (visitor->stage != NO_VISIT || has_visited) &&
           visitor->action < contents->state.crowd.actions.count &&
           visitor->area < contents->state.places.areas.count;
}

void infer_actions_with_areas(snapshot_contents *contents) {
    saved_state *saved = &contents->state;
    const visitor *visitors = contents->state.columns->attached[SLOT_VISITORS].items;
    FOR_EACH(action, saved->crowd.actions)
        action->needs_area = action->closed;
    for (size_t row = 0; visitors && row < contents->state.columns->used; row++)
        if (shows_a_visit(contents, &visitors[row]))
            saved->crowd.actions.items[visitors[row].action].needs_area = true;
}

/* Counts the areas that are gone and whose action no visit shows. It overwrites `areas`. */
static uint32_t count_unexplained(const snapshot_contents *contents, uint32_t *areas) {
    const visitor *visitors = contents->state.columns->attached[SLOT_VISITORS].items;
    for (size_t row = 0; visitors && row < contents->state.columns->used; row++)
        if (shows_a_visit(contents, &visitors[row]))
            areas[visitors[row].area] = 0;
    return count_unmatched(areas, contents->state.places.areas.count);
}

/* An agent that is at an action, with no visit, shows that the action had no areas. */
static void mark_free_actions(const snapshot_contents *contents, bool *is_free) {
    const columns *columns = contents->state.columns;
    const saved_crowd *crowd = &contents->state.crowd;
    const visitor *visitors = columns->attached[SLOT_VISITORS].items;
    for (size_t row = 0; visitors && row < columns->used; row++) {
        if (bit_get(columns->vacant, row) || visitors[row].stage != NO_VISIT)
            continue;
        uint32_t cursor = columns->cursors[row];
        if (saved_mode(crowd->frames, cursor) == FRAME_AT &&
            crowd->frames.items[cursor].action < crowd->actions.count)
            is_free[crowd->frames.items[cursor].action] = true;
    }
}

throng_status infer_actions_of_dropped_areas(snapshot_contents *contents, throng_scenario *scenario,
                                             const scenario_hashes *names, arena *arena,
                                             throng_error *error) {
    saved_state *saved = &contents->state;
    uint32_t *areas = match_hashes(arena, saved->names.areas, names->areas);
    const uint32_t *actions =
        match_hashes(arena, saved->names.domain.actions, names->domain.actions);
    bool *is_free = ARENA_NEW(arena, bool, saved->crowd.actions.count);
    TRY_MEMORY(error, areas && actions && is_free);
    if (count_unmatched(areas, saved->places.areas.count) == 0)
        return THRONG_OK;
    mark_free_actions(contents, is_free);
    uint32_t candidates = 0, unknown = THRONG_NONE;
    for (uint32_t was = 0; was < saved->crowd.actions.count; was++) {
        uint32_t now = actions[was];
        candidates += !is_free[was];
        if (!is_free[was] && !saved->crowd.actions.items[was].needs_area && now != THRONG_NONE &&
            (scenario->venue.area_count == 0 || scenario->venue.areas_of[now].count == 0))
            unknown = was;
    }
    if (unknown == THRONG_NONE)
        return THRONG_OK;
    const char *name = action_name(&scenario->domain, actions[unknown]);
    if (count_unexplained(contents, areas) == 0)
        return WARN_AT(&scenario->domain, error, (source_location){0},
                       "the dropped areas are taken to have served only the actions that the "
                       "snapshot's visits show, and not others such as '%s'",
                       name);
    if (candidates > 1)
        return REFUSE(error,
                      "the snapshot has an area that this scenario lacks, and version 1 does not "
                      "say whether '%s' was done there; resume it with the scenario and parameters "
                      "that it ran with, and save it again",
                      name);
    saved->crowd.actions.items[unknown].needs_area = true; /* Every area has an action. */
    return THRONG_OK;
}

/* No event can have found an agent before this tick, unless a host spawned one. */
static uint64_t first_arrival(const throng_scenario *scenario, const saved_settings *settings) {
    uint64_t first = UINT64_MAX;
    FOR_ARRAY(entry, scenario->entries, scenario->entry_count) {
        if (settings->agents == THRONG_AS_WRITTEN ? entry->agents > 0 : settings->agents > 0)
            return 0;
        /* Arrivals come after their tick's events. */
        for (size_t i = 0; i < entry->rates.count; i++)
            first = entry->rates.items[i].value > 0 ? MIN(first, entry->rates.items[i].tick + 1)
                                                    : first;
        for (size_t i = 0; i < entry->timetable.count; i++)
            first = MIN(first, entry->timetable.items[i].tick + 1);
    }
    return first == UINT64_MAX ? 0 : first;
}

/* Version 1 stored the latest event that gave a goal to leave or to stay after, even to nobody. */
throng_status infer_first_alarm(snapshot_contents *contents, throng_scenario *scenario,
                                throng_error *error) {
    saved_totals *totals = &contents->state.totals;
    uint64_t latest = totals->alarm_tick, first = UINT64_MAX;
    uint64_t peopled = first_arrival(scenario, contents->settings.items);
    bool is_latest_timed = false, may_be_untimed = false;
    FOR_EACH(event, scenario->events) {
        may_be_untimed |= (event->trigger == BY_GLOBALS || event->trigger == BY_COUNT) &&
                          event->goal != THRONG_NONE && event->then == THRONG_LEAVE;
        if (event->trigger != BY_TIME || event->goal == THRONG_NONE || event->then == THRONG_RESUME)
            continue;
        is_latest_timed |= next_event_time(event, scenario->tick_seconds, latest) == latest;
        if (event->then == THRONG_LEAVE && event->share > 0)
            first = MIN(first, next_event_time(event, scenario->tick_seconds, peopled));
    }
    if (first <= latest && first < totals->crowd.tick) {
        totals->alarm_tick = first;
        totals->has_alarm = true;
    } else if (is_latest_timed) {
        totals->alarm_tick = 0;
    }
    if (!may_be_untimed || latest == 0)
        return THRONG_OK;
    return WARN_AT(&scenario->domain, error, (source_location){0},
                   "the snapshot holds only its latest alarm; if a 'when' or a 'count' raised an "
                   "earlier one, the evacuation time is too short, so run from the start");
}

/* Version 1 hashed names as the file spelt them, and the reader now normalises them. Only their
 * places can pair the two spellings, so this does nothing to a list whose length has changed. */
static bool respell(arena *arena, hashes old, hashes fresh) {
    if (old.count != fresh.count)
        return true;
    const uint32_t *forward = match_hashes(arena, old, fresh),
                   *back = match_hashes(arena, fresh, old);
    for (uint32_t i = 0; forward && back && i < old.count; i++)
        if (forward[i] == THRONG_NONE && back[i] == THRONG_NONE)
            old.items[i] = fresh.items[i];
    return forward && back;
}

/* Methods need not keep their places, so they are matched by their content in the old spelling. */
static bool respell_goals_and_steps(arena *arena, const domain *domain, const domain_hashes *old,
                                    const domain_hashes *fresh) {
    domain_hashes as_before;
    hashes written = {arena_copy(arena, old->goals.items, old->goals.count, sizeof(uint64_t)),
                      old->goals.count};
    if (!written.items || !hash_domain(domain, arena, &as_before) ||
        !respell(arena, old->goals, fresh->goals))
        return false;
    const uint32_t *goals = match_hashes(arena, old->goals, fresh->goals);
    for (uint32_t i = 0; goals && i < written.count; i++)
        if (goals[i] != THRONG_NONE)
            as_before.goals.items[goals[i]] = written.items[i];
    hash_methods(domain, &as_before);
    const uint32_t *steps = match_hashes(arena, old->steps, as_before.steps);
    const uint32_t *owners = match_hashes(arena, old->owners, as_before.goals);
    for (uint32_t i = 0; steps && owners && i < old->steps.count; i++) {
        if (steps[i] != THRONG_NONE)
            old->steps.items[i] = fresh->steps.items[steps[i]];
        if (owners[i] != THRONG_NONE)
            old->owners.items[i] = fresh->goals.items[owners[i]];
    }
    return goals && steps && owners;
}

bool respell_names(snapshot_contents *contents, const throng_scenario *scenario,
                   const scenario_hashes *names, arena *arena) {
    const scenario_hashes *old = &contents->state.names;
    const saved_floor *floor = &contents->state.floor;
    /* Version 1 had no hidden columns after the attributes. */
    hashes attributes = {names->mind.attributes.items, scenario->mind.attribute_count};
    const hashes pairs[][2] = {{old->domain.globals, names->domain.globals},
                               {old->domain.actions, names->domain.actions},
                               {old->entries, names->entries},
                               {old->areas, names->areas},
                               {old->events, names->events},
                               {floor->site_hashes, scenario->floor.site_hashes},
                               {floor->ground_hashes, scenario->floor.ground_hashes},
                               {old->mind.attributes, attributes},
                               {old->mind.fields, names->mind.fields},
                               {old->mind.deciders, names->mind.deciders},
                               {old->mind.choices, names->mind.choices}};
    bool is_done = respell_goals_and_steps(arena, &scenario->domain, &old->domain, &names->domain);
    for (size_t i = 0; i < LENGTH(pairs); i++)
        is_done = is_done && respell(arena, pairs[i][0], pairs[i][1]);
    return is_done;
}
