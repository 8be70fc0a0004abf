#include "places/admission.h"
#include "places/area_objects.h"
#include "places/area_tree.h"
#include "places/changes.h"
#include "places/loads.h"
#include "places/stock.h"

#include <string.h>

static bool allocate_areas(places *places) {
    memory *memory = places->arena.memory;
    return (places->workers = memory_zeroed(memory, places->team->size, sizeof *places->workers)) &&
           memory_extend(memory, &places->lines, 0, places->venue->line_count, sizeof(line),
                         0xFF) &&
           places_init_arrays(places);
}

void places_note_closing(places *places, uint32_t area) {
    add_to_set(&places->closing, area);
    places->open_areas_are_stale = true;
}

void places_start_area(places *places, uint32_t area) {
    const area_def *def = &places->venue->areas[area];
    places->areas[area] = (area_state){.has_wake = places->wakes.ticks[area] != NEVER,
                                       .is_held = def->is_vehicle_door,
                                       .load_block = THRONG_NONE,
                                       .last_leaver = THRONG_NONE,
                                       .last_arrival = THRONG_NONE};
    places->histories[area].sample.tick = places->tick;
    places_set_capacity(places, area, def->capacity);
    places->centres[area] = def->centre;
    places_fill_stock(places, area);
    places_set_open(places, area, !def->starts_closed);
    if (def->starts_closed) /* A migration may give it visitors. */
        places_note_closing(places, area);
}

bool places_init(places *places) {
    places->own_venue = *places->venue;
    const venue *venue = places->venue = &places->own_venue;
    if (!allocate_areas(places) || !places_init_open_areas(places) || !places_init_shares(places))
        return false;
    for (uint32_t area = 0; area < venue->area_count; area++) {
        places_start_area(places, area);
        if (venue->areas[area].batch_when &&
            !VECTOR_PUSH(places->arena.memory, &places->awaiting_globals, area))
            return false;
    }
    return (!places->has_lines || places_add_queue_nodes(places)) && loads_init(places) &&
           places_let_shares_vary(places);
}

void places_release(places *places) {
    memory *memory = places->arena.memory;
    memory_release(memory, places->workers ? places->workers[0].pending : NULL);
    RELEASE_ALL(memory, places->workers, places->lines, places->awaiting_globals.items,
                places->chosen.items, places->visits.items, places->marks.items,
                places->pieces.items, places->unjoined_visits.items, places->deferred.items,
                places->found_visitors.items, places->crews.partial.items,
                places->failures.list.items);
    multimap_release(&places->failures.by_row, memory);
    places_release_objects(places);
    places_release_open_areas(places);
    places_release_arrays(places);
    arena_release(&places->arena);
}

bool places_add_queue_nodes(places *places) {
    return places->columns->attached[SLOT_QUEUE_NODES].items ||
           columns_attach(places->columns, SLOT_QUEUE_NODES);
}

bool places_reserve(places *places, size_t agents) {
    if (!VECTOR_RESERVE(places->arena.memory, &places->chosen, agents + 64))
        return false;
    memory_touch(places->chosen.items, 0, agents, sizeof(uint32_t));
    return places_reserve_pending(places);
}

enum { BUSY_SHARE = 16 };

bool places_reserve_for_peak(places *places, size_t agents) {
    memory *memory = places->arena.memory;
    size_t pieces = MAX(chunks_for(agents), places->venue->area_count + 64);
    if (!(places_add_queue_nodes(places) && VECTOR_RESERVE(memory, &places->visits, 3 * agents) &&
          VECTOR_RESERVE(memory, &places->unjoined_visits, 2 * agents) &&
          VECTOR_RESERVE(memory, &places->deferred, 2 * agents + 1) &&
          VECTOR_RESERVE(memory, &places->marks, words_for(agents)) &&
          VECTOR_RESERVE(memory, &places->pieces, pieces) &&
          VECTOR_RESERVE(memory, &places->found_visitors, agents)))
        return false;
    /* Few ticks come near the peak, so only what a busy one uses is touched. */
    size_t busy = agents / BUSY_SHARE;
    memory_touch(places->visits.items, 0, 3 * busy, sizeof(throng_visit));
    memory_touch(places->unjoined_visits.items, 0, 2 * busy, sizeof(throng_visit));
    memory_touch(places->deferred.items, 0, 2 * busy, sizeof(keyed));
    memory_touch(places->found_visitors.items, 0, busy, sizeof(uint32_t));
    return true;
}

static void take_in_setting(places *places, uint32_t index, bool changes_candidates) {
    const area_def *def = &places->venue->areas[index];
    area_state *area = &places->areas[index];
    area->is_free = !is_limited(places, index) && !def->keeps && !def->times_groups;
    (turns_out(places, index) ? bit_set : bit_clear)(places->turning_out, index);
    places->has_lines |= !area->is_free || places->venue->has_crews;
    note_if_unhindered(places, index);
    area->lets_wait_on = area->open && def->batch_least == 0 && !def->keeps;
    note_change(places, index);
    if (!changes_candidates)
        return;
    if (!can_serve(area))
        places_note_closing(places, index);
    places_update_candidate(places, index);
}

/* A scenario's events may still name an area that has been destroyed. */
void places_set_open(places *places, uint32_t area, bool open) {
    bool was_open = places->areas[area].open;
    places->areas[area].open = open && !places->venue->areas[area].is_destroyed;
    take_in_setting(places, area, places->areas[area].open != was_open);
}

void places_set_capacity(places *places, uint32_t area, uint32_t capacity) {
    bool was_roomless = bit_get(places->roomless, area), is_roomless = capacity == THRONG_NO_ROOM;
    places->areas[area].capacity = capacity;
    (is_roomless ? bit_set : bit_clear)(places->roomless, area);
    places->roomless_count += (uint32_t)is_roomless - was_roomless;
    take_in_setting(places, area, is_roomless != was_roomless);
}

uint64_t places_digest(const places *places) {
    uint64_t digest = 0;
    for (uint32_t worker = 0; places->workers && worker < places->team->size; worker++)
        digest += places->workers[worker].digest;
    return digest;
}

static void validate_lines(const places *places, uint32_t area) {
    const area_def *def = &places->venue->areas[area];
    uint32_t length = 0;
    for (uint32_t priority = 0; priority <= def->priority_count; priority++) {
        const line *line = &places->lines[def->first_line + priority];
        uint32_t ahead = THRONG_NONE;
        for (uint32_t row = line->front; row != THRONG_NONE;
             ahead = row, row = queue_node_at(places, row)->behind, length++) {
            const visitor *visitor = visitor_at(places, row);
            ASSERT(visitor->stage == IN_QUEUE && visitor->area == area &&
                       visitor->priority == priority && queue_node_at(places, row)->ahead == ahead,
                   "a line links those who wait in it, both ways");
        }
        ASSERT(line->back == ahead, "a line ends at its back");
    }
    ASSERT(length == places->areas[area].queue, "an area counts those in its lines");
}

/* Each sum weighs an area's count by a hash of the area, which spares allocating for a recount. */
void places_validate(const places *places) {
    uint64_t by_stage[IN_SERVICE + 1] = {0}, in_use = 0, queued = 0;
    for (uint32_t row = 0; row < places->columns->used; row++) {
        const visitor *visitor = visitor_at(places, row);
        uint32_t claimed = claimed_area(places, row);
        ASSERT(!bit_get(places->columns->vacant, row) ||
                   (visitor->stage == NO_VISIT && claimed == THRONG_NONE),
               "an agent that has gone holds nothing");
        ASSERT(visitor->stage == TRAVELLING || *arrival_tick_at(places, row) == NEVER,
               "only one who travels is due to arrive");
        ASSERT(*visited_area_at(places, row) == visited_area_of(places, visitor),
               "the visited area agrees with the visitor");
        by_stage[visitor->stage] += mix(visitor->area + 1);
        in_use += (visitor->stage != NO_VISIT && visitor->takes_place) * mix(visitor->area + 1);
        in_use +=
            claimed == THRONG_NONE ? 0 : claim_at(places, row)->takes_place * mix(claimed + 1);
    }
    for (uint32_t area = 0; area < places->venue->area_count; area++) {
        validate_lines(places, area);
        ASSERT(bit_get(places->changed.bits, area) || places->wakes.ticks[area] != NEVER ||
                   places->areas[area].queue == 0 || places->venue->has_crews ||
                   places->venue->areas[area].batch_least > 0 ||
                   !has_room(places, area, places->venue->has_groups ? THRONG_MAX_GROUP : 1),
               "an area that can serve its line will take a turn");
        const area_sample *sample = &places->histories[area].sample;
        ASSERT(bit_get(places->changed.bits, area) ||
                   (sample->queue == places->areas[area].queue &&
                    sample->in_use == places->counts[area].in_use),
               "whoever changes an area notes that");
        by_stage[TRAVELLING] -= places->counts[area].travelling * mix(area + 1);
        by_stage[IN_SERVICE] -= places->counts[area].serving * mix(area + 1);
        by_stage[IN_QUEUE] -= places->areas[area].queue * mix(area + 1);
        in_use -= places->counts[area].in_use * mix(area + 1);
        queued += places->areas[area].queue;
    }
    FOR_ARRAY(open, places->open_areas, places->domain->action_count)
        if (open->varies && open->root != THRONG_NONE)
            tree_validate(places, open->root);
    ASSERT((by_stage[TRAVELLING] | by_stage[IN_QUEUE] | by_stage[IN_SERVICE] | in_use) == 0 &&
               queued == places->queued,
           "the areas' counts are those of their visitors");
}
