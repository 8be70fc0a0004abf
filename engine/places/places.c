#include "places/places.h"

#include <string.h>

static bool init_workers(places *places) {
    memory *memory = places->arena.memory;
    places->workers = memory_zeroed(memory, places->team->size, sizeof *places->workers);
    for (uint32_t worker = 0; places->workers && worker < places->team->size; worker++)
        if (!(places->workers[worker].counts =
                  memory_zeroed(memory, places->venue->area_count, sizeof(headcounts))))
            return false;
    places->counts = places->workers ? places->workers[0].counts : NULL;
    return places->counts;
}

bool places_init(places *places) {
    const venue *venue = places->venue;
    places->areas = ARENA_NEW(&places->arena, area_state, venue->area_count);
    places->lines = ARENA_NEW(&places->arena, line, venue->line_count);
    if (!places->areas || !places->lines || !places_init_open_areas(places) ||
        !init_workers(places))
        return false;
    memset(places->lines, 0xFF, venue->line_count * sizeof *places->lines);
    for (uint32_t area = 0; area < venue->area_count; area++) {
        places_set_open(places, area, !venue->areas[area].starts_closed);
        places_set_capacity(places, area, venue->areas[area].capacity);
        places->has_batches |= venue->areas[area].batch_least > 0;
    }
    return true;
}

void places_release(places *places) {
    memory *memory = places->arena.memory;
    for (uint32_t worker = 0; places->workers && worker < places->team->size; worker++)
        memory_release(memory, places->workers[worker].counts);
    RELEASE_ALL(memory, places->workers, places->chosen.items, places->visits.items,
                places->deferred.items, places->marks.items, places->served_at.items,
                places->soonest.items, places->arriving.items);
    arena_release(&places->arena);
}

static void update_freedom(places *places, uint32_t index) {
    const area_def *def = &places->venue->areas[index];
    area_state *area = &places->areas[index];
    area->is_free = !is_limited(places, index) && !def->keeps && !def->times_groups;
    area->lets_wait_on = area->open && def->batch_least == 0 && !def->keeps;
}

void places_set_open(places *places, uint32_t area, bool open) {
    places->open_areas_are_stale |= places->areas[area].open != open;
    places->areas[area].open = open;
    update_freedom(places, area);
}

void places_set_capacity(places *places, uint32_t area, uint32_t capacity) {
    places->open_areas_are_stale |=
        (places->areas[area].capacity == THRONG_NO_ROOM) != (capacity == THRONG_NO_ROOM);
    places->areas[area].capacity = capacity;
    update_freedom(places, area);
}

static void merge_areas(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const places *places = context;
    FOR_ARRAY(own, places->workers + 1, places->team->size - 1) {
        for (size_t area = begin; own->has_counts && area < end; area++) {
            headcounts *total = &places->counts[area], *part = &own->counts[area];
            total->travelling += part->travelling;
            total->serving += part->serving;
            total->in_use += part->in_use;
            total->served_lately += part->served_lately;
            *part = (headcounts){0};
        }
    }
}

size_t places_merge_counts(places *places) {
    size_t counts = 0, deferred = 0;
    for (uint32_t worker = 1; worker < places->team->size; worker++)
        counts += places->workers[worker].has_counts ? places->venue->area_count : 0;
    parallel_for(places->team, places->venue->area_count, counts, merge_areas, places);
    FOR_ARRAY(own, places->workers, places->team->size) {
        deferred += own->deferred;
        own->deferred = 0;
        own->has_counts = false;
    }
    return deferred;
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
        ASSERT(row >= places->served_at.count || places->served_at.items[row] == UNNOTED ||
                   (visitor->stage == IN_SERVICE && visitor->area == places->served_at.items[row]),
               "served_at agrees with the visitor");
        by_stage[visitor->stage] += mix(visitor->area + 1);
        in_use += (visitor->stage != NO_VISIT && visitor->takes_place) * mix(visitor->area + 1);
        in_use +=
            claimed == THRONG_NONE ? 0 : claim_at(places, row)->takes_place * mix(claimed + 1);
    }
    for (uint32_t area = 0; area < places->venue->area_count; area++) {
        validate_lines(places, area);
        by_stage[TRAVELLING] -= places->counts[area].travelling * mix(area + 1);
        by_stage[IN_SERVICE] -= places->counts[area].serving * mix(area + 1);
        by_stage[IN_QUEUE] -= places->areas[area].queue * mix(area + 1);
        in_use -= places->counts[area].in_use * mix(area + 1);
        queued += places->areas[area].queue;
    }
    ASSERT((by_stage[TRAVELLING] | by_stage[IN_QUEUE] | by_stage[IN_SERVICE] | in_use) == 0 &&
               queued == places->queued,
           "the areas' counts are those of their visitors");
}
