/* What is measured of each area. A record is brought up to date only when its area changes, so an
 * area at which nothing happens costs nothing. */
#include "places/admission.h"
#include "places/changes.h"
#include "places/loads.h"

static void add_sample(area_record *record, const area_sample *sample, uint64_t end_tick) {
    uint64_t ticks = end_tick - sample->tick;
    record->ticks += ticks;
    record->queue_ticks += ticks * sample->queue;
    record->in_use_ticks += ticks * sample->in_use;
    record->limited_use_ticks += ticks * MIN(sample->in_use, sample->open_places);
    record->capacity_ticks += ticks * sample->open_places;
}

area_record places_record(const places *places, uint32_t area) {
    area_record record = places->histories[area].record;
    add_sample(&record, &places->histories[area].sample, places->tick);
    return record;
}

void places_restart_records(places *places) {
    for (uint32_t area = 0; area < places->venue->area_count; area++) {
        places->histories[area].record = (area_record){0};
        places->histories[area].sample.tick = places->tick;
        note_change(places, area);
    }
}

static void take_sample(const places *places, uint32_t index) {
    const area_state *area = &places->areas[index];
    area_sample *sample = &places->histories[index].sample;
    area_record *record = &places->histories[index].record;
    headcounts *counts = &places->counts[index];
    if (places->count_hook.on_count)
        places->count_hook.on_count(places->count_hook.context, index, places->tick + 1);
    add_sample(record, sample, places->tick);
    *sample = (area_sample){places->tick, area->queue, counts->in_use,
                            area->open ? place_count(area) : 0};
    record->served += counts->served_lately;
    record->longest_queue = MAX(record->longest_queue, area->queue);
    record->most_in_use = MAX(record->most_in_use, counts->in_use);
    counts->served_lately = 0;
}

static void end_tick_of_area(places *places, uint32_t index) {
    area_state *area = &places->areas[index];
    uint64_t wake = area->queue == 0     ? NO_TICK
                    : area->released > 0 ? places->tick + 1
                                         : next_admission(places, index);
    if (wake != NO_TICK || area->has_wake)
        set_item_tick(&places->wakes, index, wake, places->tick);
    area->has_wake = wake != NO_TICK;
    note_if_unhindered(places, index);
    places->counts[index].in_use -= area->released;
    area->released = 0;
    take_sample(places, index);
    if (places->objects.owns_venue && visitor_count(places, index) == 0 &&
        may_forget_ranges(places, index))
        places->visitor_ranges[index] = (row_ranges){0};
}

static void end_tick_of_words(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    places *places = context;
    FOR_ARRAY(changed, places->changed.listed + begin, end - begin) {
        const word_bits *ahead = MIN(changed + 2, places->changed.listed + end - 1);
        FOR_BITS(area, (size_t)ahead->word * 64, ahead->mask) {
            __builtin_prefetch(&places->histories[area], 1);
            __builtin_prefetch((const char *)&places->histories[area] + CACHE_LINE, 1);
        }
        FOR_BITS(area, (size_t)changed->word * 64, changed->mask)
            end_tick_of_area(places, (uint32_t)area);
        places->changed.bits[changed->word] = 0;
    }
    loads_refresh(places, places->changed.listed + begin, end - begin);
}

void places_end_tick(places *places) {
    size_t words = places_list_changes(places);
    if (words > 0)
        parallel_for(places->team, words, places->visits.count, end_tick_of_words, places);
    FOR_ARRAY(changed, places->changed.listed, words)
        places->changed.words[changed->word / 64] = 0;
    item_calendar_update(&places->wakes, places->tick);
}

uint64_t places_next_busy_tick(places *places) {
    size_t summary_words = words_for(words_for(places->venue->area_count));
    return places->open_areas_are_stale || has_any_bit(places->changed.words, summary_words)
               ? places->tick
               : next_item_tick(&places->wakes, places->tick);
}
