#include "places/state.h"
#include "places/travel.h"

bool places_save(const places *places, arena *arena, saved_places *saved) {
    uint32_t count = places->venue->area_count;
    if (!NEW_LIST(arena, &saved->areas, count) || !NEW_LIST(arena, &saved->records, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const area_state *area = &places->areas[i];
        const area_def *def = &places->venue->areas[i];
        saved->areas.items[i] = (saved_area){.next_entry = area->next_entry,
                                             .capacity = area->capacity,
                                             .written_capacity = def->capacity,
                                             .open = area->open,
                                             .starts_closed = def->starts_closed,
                                             .priority_count = def->priority_count,
                                             .location = def->location,
                                             .centre = def->centre};
        saved->records.items[i] = places_record(places, i);
    }
    return true;
}

static bool visit_is_valid(const saved_places *saved, const saved_crowd *crowd,
                           const columns *columns, uint64_t tick, size_t row) {
    const visitor *visitor = (const struct visitor *)columns->attached[SLOT_VISITORS].items + row;
    const uint32_t *arrival_ticks = columns->attached[SLOT_ARRIVAL_TICKS].items;
    const claim *claims = columns->attached[SLOT_CLAIMS].items;
    bool vacant = bit_get(columns->vacant, row);
    unsigned mode = saved_mode(crowd->frames, columns->cursors[row]);
    bool is_acting =
        mode == FRAME_AT || (mode == FRAME_NEWS && columns->due[row] == (tick & CLOCK_MASK));
    if ((visitor->stage != TRAVELLING && arrival_ticks[row] != NEVER) ||
        (!vacant && !(visitor->speed >= 1e-3F)) || visitor->is_assigned ||
        (claims && claims[row].area_plus_one > (vacant ? 0 : saved->areas.count)))
        return false;
    return visitor->stage == NO_VISIT ||
           (is_acting && visitor->area < saved->areas.count &&
            visitor->action < crowd->actions.count &&
            visitor->priority <= saved->areas.items[visitor->area].priority_count);
}

bool saved_places_are_valid(const saved_places *saved, const saved_crowd *crowd,
                            const columns *columns, uint64_t tick) {
    const void *visitors = columns->attached[SLOT_VISITORS].items;
    const void *arrival_ticks = columns->attached[SLOT_ARRIVAL_TICKS].items;
    if (!had_places(saved))
        return !visitors && !arrival_ticks && !columns->attached[SLOT_CLAIMS].items;
    bool is_valid = visitors && arrival_ticks && saved->records.count == saved->areas.count;
    for (uint32_t i = 0; i < saved->areas.count; i++)
        is_valid &= saved->areas.items[i].priority_count <= MOST_PRIORITIES;
    for (size_t row = 0; is_valid && row < columns->used; row++)
        is_valid = visit_is_valid(saved, crowd, columns, tick, row);
    return is_valid;
}

bool places_prepare_migration(places *places, const columns *old, uint32_t old_fact_words) {
    const visitor *visitors = old->attached[SLOT_VISITORS].items;
    size_t queued = 0;
    for (size_t row = 0; visitors && row < old->used; row++)
        queued += visitors[row].stage == IN_QUEUE;
    /* Lines that the host caused, by a capacity or a closure, may be the first that there are. */
    if (queued > 0 && !places->columns->attached[SLOT_QUEUE_NODES].items &&
        !(places_add_queue_nodes(places) &&
          columns_prepare_takeover(places->columns, old, old_fact_words)))
        return false;
    return VECTOR_RESERVE(places->arena.memory, &places->deferred, 2 * queued);
}

static void migrate_area(places *places, const places_migration *from, uint32_t was, uint32_t now) {
    const saved_area *saved = &from->saved->areas.items[was];
    const area_def *def = &places->venue->areas[now];
    places->histories[now].record = from->saved->records.items[was];
    places->areas[now].next_entry = def->entry_gap > 0 ? saved->next_entry : 0;
    if (saved->starts_closed == def->starts_closed)
        places_set_open(places, now, saved->open);
    if (saved->written_capacity == def->capacity)
        places_set_capacity(places, now, saved->capacity);
}

/* One who is being served in a place that is no longer kept has it until that ends. */
static void migrate_claim(const places *places, const places_migration *from, uint32_t row) {
    claim *claim = &from->claims[row];
    visitor *visitor = visitor_at(places, row);
    uint32_t was = claim->area_plus_one - 1, area = from->areas[was];
    if (area != THRONG_NONE && places->venue->areas[area].keeps &&
        !places->venue->areas[area].is_destroyed) {
        claim->area_plus_one = area + 1;
        return;
    }
    if (visitor->stage == IN_SERVICE && visitor->area == was)
        visitor->takes_place = claim->takes_place;
    *claim = (struct claim){0};
}

/* One whose area has moved must set out again, unless it has just arrived, so that it chooses anew
 * and its host hears of it. */
static void migrate_visit(const places *places, const places_migration *from, uint32_t row) {
    visitor *visitor = visitor_at(places, row);
    const saved_area *saved = &from->saved->areas.items[visitor->area];
    uint32_t area = from->areas[visitor->area], action = from->actions[visitor->action];
    const area_def *def = area == THRONG_NONE ? NULL : &places->venue->areas[area];
    bool travels = visitor->stage == TRAVELLING;
    if (def &&
        (area == places->venue->anywhere
             ? action != THRONG_NONE
             : list_contains(def->actions, action) ||
                   (action != THRONG_NONE &&
                    places->domain->actions[action].target != THRONG_NONE)) &&
        (!travels || saved->location == 0 || saved->location == def->location ||
         *arrival_tick_at(places, row) == places_now(places))) {
        if (def->priority_count != saved->priority_count)
            visitor->priority = places_priority(places, row, area);
        visitor->area = area;
        visitor->action = action;
        return;
    }
    vec at = travels && !from->travel_was_reported
                 ? places_position_towards(places, row, saved->centre)
                 : visitor->at;
    *visitor = (struct visitor){.at = at, .speed = visitor->speed, .area = THRONG_NONE};
    set_arrival_tick(places, row, NEVER);
    from->displace(from->crowd, row);
}

/* Rebuilds the counts and lines from the columns. */
static void recount(places *places, uint32_t next_number) {
    size_t queued = 0;
    for (uint32_t row = 0; row < places->columns->used; row++) {
        const visitor *visitor = visitor_at(places, row);
        *visited_area_at(places, row) = visited_area_of(places, visitor);
        if (claimed_area(places, row) != THRONG_NONE)
            places->counts[claimed_area(places, row)].in_use += claim_at(places, row)->takes_place;
        if (visitor->stage == NO_VISIT)
            continue;
        headcounts *counts = &places->counts[visitor->area];
        counts->travelling += visitor->stage == TRAVELLING;
        counts->serving += visitor->stage == IN_SERVICE;
        counts->in_use += visitor->takes_place;
        if (visitor->stage == IN_QUEUE)
            places->deferred.items[queued++] =
                (keyed){(uint64_t)~ticks_since(places, visitor->since) << 32 |
                            spawn_order(places, row, next_number),
                        row, 0};
    }
    const keyed *sorted = sort_keyed(places->deferred.items, queued);
    for (size_t i = 0; i < queued; i++)
        places_join_line(places, sorted[i].row);
    places->queued = queued;
    if (places->tracks_visitors)
        places_track_visitors(places);
}

void places_migrate(places *places, const places_migration *from) {
    FOR_MATCHED(was, now, from->saved->areas, from->areas)
        migrate_area(places, from, was, now);
    for (uint32_t row = 0; row < places->columns->used; row++) {
        visitor *visitor = visitor_at(places, row);
        if (!had_places(from->saved))
            *visitor =
                (struct visitor){.at = {NAN, NAN}, .speed = USUAL_SPEED, .area = THRONG_NONE};
        if (from->claims && from->claims[row].area_plus_one != 0)
            migrate_claim(places, from, row);
        if (visitor->stage != NO_VISIT)
            migrate_visit(places, from, row);
        else if (visitor->area < from->saved->areas.count)
            visitor->area = from->areas[visitor->area];
        if (had_places(from->saved) && (from->origin.x != 0 || from->origin.y != 0))
            visitor->at = (vec){visitor->at.x + from->origin.x, visitor->at.y + from->origin.y};
    }
    recount(places, (uint32_t)from->crowd->spawned);
}
