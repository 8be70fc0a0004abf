/* Which areas have changed in a tick, and the changes to them that workers have pending. */
#include "places/places.h"

size_t places_list_changes(const places *places) {
    const changed_areas *changed = &places->changed;
    size_t count = 0;
    FOR_MARKED(word, changed->words, words_for(words_for(places->venue->area_count)))
        changed->listed[count++] = (word_bits){changed->bits[word], (uint32_t)word};
    return count;
}

static void add_if_any(const places *places, uint32_t *count, uint32_t added) {
    if (added != 0)
        add_in_pass(places->team, count, added);
}

static void empty_slot(const places *places, area_worker *own, size_t slot) {
    uint32_t area = own->pending_areas[slot] - 1;
    headcounts *total = &places->counts[area], *part = &own->pending_counts[slot];
    add_if_any(places, &total->travelling, part->travelling);
    add_if_any(places, &total->serving, part->serving);
    add_if_any(places, &total->in_use, part->in_use);
    add_if_any(places, &total->served_lately, part->served_lately);
    if (own->pending_arrivals[slot].count > 0)
        hand_over_arrivals(places, own->pending_arrivals[slot], area);
    note_change(places, area);
    own->pending_arrivals[slot].count = 0;
    *part = (headcounts){0};
    own->pending_areas[slot] = 0;
}

__attribute__((noinline)) void places_take_pending_slot(const places *places, area_worker *own,
                                                        uint32_t area) {
    size_t slot = area % PENDING_AREAS;
    if (own->pending_areas[slot] != 0)
        empty_slot(places, own, slot);
    own->pending_areas[slot] = area + 1;
    bit_set(own->has_pending, slot);
    __builtin_prefetch(&places->counts[area], 1);
}

void places_add_pending_counts(const places *places, area_worker *own) {
    FOR_MARKED(slot, own->has_pending, places->team->is_sharing ? LENGTH(own->has_pending) : 0) {
        empty_slot(places, own, slot);
        bit_clear(own->has_pending, slot);
    }
}
