/* Which areas have changed in a tick, and the changes to them that workers have pending. */
#include "places/changes.h"

size_t places_list_changes(const places *places) {
    const changed_areas *changed = &places->changed;
    size_t count = 0;
    FOR_MARKED(word, changed->words, words_for(words_for(places->venue->area_count)))
        changed->listed[count++] = (word_bits){changed->bits[word], (uint32_t)word};
    return count;
}

/* Past this many slots in all, the areas of a large team share them. */
enum { LEAST_SLOTS = 256, MOST_SLOTS_IN_ALL = 1 << 18 };

bool places_reserve_pending(places *places) {
    uint32_t workers = places->team->size, slots = MAX(places->pending_slots, LEAST_SLOTS);
    if (workers == 1)
        return true;
    while (slots < places->venue->area_count && (size_t)2 * slots * workers <= MOST_SLOTS_IN_ALL)
        slots *= 2;
    if (slots == places->pending_slots)
        return true;
    size_t bytes = slots * sizeof(pending_change) + MAX(slots / 8, CACHE_LINE);
    char *block = memory_zeroed(places->arena.memory, workers, bytes);
    if (!block)
        return false;
    memory_release(places->arena.memory, places->workers[0].pending);
    FOR_ARRAY(own, places->workers, workers) {
        own->pending = (pending_change *)block;
        own->has_pending = (uint64_t *)(own->pending + slots);
        block += bytes;
    }
    places->pending_slots = slots;
    return true;
}

static void add_if_any(const places *places, uint32_t *count, uint32_t added) {
    if (added != 0)
        add_in_pass(places->team, count, added);
}

static void finish_change(const places *places, pending_change *change) {
    if (change->arrivals.count > 0)
        hand_over_arrivals(places, change->arrivals, change->area_plus_one - 1);
    *change = (pending_change){0};
}

/* Other workers may be adding to the same area. */
static void evict(const places *places, pending_change *change) {
    headcounts *total = &places->counts[change->area_plus_one - 1];
    add_if_any(places, &total->travelling, change->counts.travelling);
    add_if_any(places, &total->serving, change->counts.serving);
    add_if_any(places, &total->in_use, change->counts.in_use);
    add_if_any(places, &total->served_lately, change->counts.served_lately);
    note_change(places, change->area_plus_one - 1);
    finish_change(places, change);
}

__attribute__((noinline)) void places_take_pending_slot(const places *places, area_worker *own,
                                                        uint32_t area) {
    pending_change *change = slot_for(places, own, area);
    if (change->area_plus_one != 0)
        evict(places, change);
    change->area_plus_one = area + 1;
    bit_set(own->has_pending, area & (places->pending_slots - 1));
    own->pending_count++;
}

/* All the areas of a word of `changed` have their slots in one word, and so belong to one job. */
static void add_pending_words(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const places *places = context;
    FOR_ARRAY(own, places->workers, places->team->size)
        for (size_t word = begin; own->pending_count > 0 && word < end; word++) {
            FOR_BITS(slot, word * 64, own->has_pending[word]) {
                pending_change *change = &own->pending[slot];
                uint32_t area = change->area_plus_one - 1;
                headcounts *total = &places->counts[area];
                total->travelling += change->counts.travelling;
                total->serving += change->counts.serving;
                total->in_use += change->counts.in_use;
                total->served_lately += change->counts.served_lately;
                if (places->changed.bits[area / 64] == 0)
                    set_bit_in_pass(places->team, places->changed.words, area / 64);
                bit_set(places->changed.bits, area);
                finish_change(places, change);
            }
            own->has_pending[word] = 0;
        }
}

void places_add_pending(places *places) {
    size_t count = 0;
    FOR_ARRAY(own, places->workers, places->pending_slots > 0 ? places->team->size : 0)
        count += own->pending_count;
    if (count == 0)
        return;
    parallel_for(places->team, places->pending_slots / 64, count, add_pending_words, places);
    FOR_ARRAY(own, places->workers, places->team->size)
        own->pending_count = 0;
}
