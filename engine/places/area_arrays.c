/* The arrays that have an item for each area, and grow as areas are created. */
#include "places/places.h"

#include <string.h>

static void *address_of(const places *places, const area_array *array) {
    return (char *)places + array->offset;
}

bool places_add_array(places *places, void *address, size_t item_size, int blank) {
    memory *memory = places->arena.memory;
    const area_array array = {(char *)address - (char *)places, (uint32_t)item_size, blank};
    if (!VECTOR_RESERVE(memory, &places->arrays, places->arrays.count + 1) ||
        !memory_extend(memory, address, 0, places->area_capacity, item_size, blank))
        return false;
    places->arrays.items[places->arrays.count++] = array;
    return true;
}

static bool extend_sets(places *places, size_t kept, size_t count) {
    memory *memory = places->arena.memory;
    size_t old = words_for(kept), words = words_for(count);
    uint64_t **bitmaps[] = {&places->changed.bits, &places->roomless,     &places->turning_out,
                            &places->unhindered,   &places->closing.bits, &places->searched_areas};
    for (size_t i = 0; i < LENGTH(bitmaps); i++)
        if (!memory_extend(memory, bitmaps[i], old, words, sizeof(uint64_t), 0))
            return false;
    return memory_extend(memory, &places->changed.words, words_for(old), words_for(words),
                         sizeof(uint64_t), 0) &&
           memory_resize(memory, &places->changed.listed, 0, words, sizeof(word_bits)) &&
           memory_resize(memory, &places->closing.items, kept, count, sizeof(uint32_t));
}

bool places_init_arrays(places *places) {
    const struct {
        void *address;
        size_t item_size;
        int blank;
    } arrays[] = {{&places->areas, sizeof *places->areas, 0},
                  {&places->histories, sizeof *places->histories, 0},
                  {&places->counts, sizeof *places->counts, 0},
                  {&places->centres, sizeof *places->centres, 0},
                  {&places->visitor_ranges, sizeof *places->visitor_ranges, 0}};
    places->area_capacity = places->venue->area_count;
    FOR_ARRAY(array, arrays, LENGTH(arrays))
        if (!places_add_array(places, array->address, array->item_size, array->blank))
            return false;
    return extend_sets(places, 0, places->area_capacity) &&
           item_calendar_init(&places->wakes, places->arena.memory, places->kernels, places->team,
                              places->area_capacity);
}

bool places_grow_arrays(places *places, uint32_t capacity) {
    memory *memory = places->arena.memory;
    uint32_t kept = places->area_capacity;
    FOR_EACH(array, places->arrays)
        if (!memory_extend(memory, address_of(places, array), kept, capacity, array->item_size,
                           array->blank))
            return false;
    if (!extend_sets(places, kept, capacity) ||
        !item_calendar_grow(&places->wakes, memory, capacity))
        return false;
    places->area_capacity = capacity;
    return true;
}

void places_blank_area(const places *places, uint32_t area) {
    FOR_EACH(array, places->arrays)
        memset((char *)pointer_at(address_of(places, array)) + (size_t)area * array->item_size,
               array->blank, array->item_size);
}

void places_release_arrays(places *places) {
    memory *memory = places->arena.memory;
    FOR_EACH(array, places->arrays)
        memory_release(memory, pointer_at(address_of(places, array)));
    RELEASE_ALL(memory, places->arrays.items, places->changed.bits, places->changed.words,
                places->changed.listed, places->roomless, places->turning_out, places->unhindered,
                places->closing.bits, places->closing.items, places->searched_areas);
    item_calendar_release(&places->wakes, memory);
}
