#include "base/tuples.h"

#include "base/random.h"

#include <string.h>

/* The hash is kept so that neither a miss nor growing has to read a tuple. */
typedef struct tuple_slot {
    uint32_t hash, number;
} tuple_slot;

static uint32_t hash_tuple(const uint32_t *tuple, size_t length) {
    uint64_t hash = length;
    for (size_t i = 0; i < length; i++)
        hash = ((hash << 23 | hash >> 41) ^ tuple[i]) * GOLDEN_RATIO;
    return (uint32_t)mix(hash);
}

/* The slot that holds the tuple, or the empty one where it belongs. */
static tuple_slot *slot_of(const tuples *set, uint32_t hash, const uint32_t *tuple, size_t length) {
    for (size_t at = hash;; at++) {
        tuple_slot *slot = &set->slots[at & (set->slot_count - 1)];
        if (slot->number == THRONG_NONE ||
            (slot->hash == hash && tuples_length(set, slot->number) == length &&
             memcmp(tuples_get(set, slot->number), tuple, length * sizeof *tuple) == 0))
            return slot;
    }
}

static bool grow(tuples *set, memory *memory) {
    size_t count = MAX(set->slot_count * 2, 64);
    tuple_slot *slots = memory_allocate(memory, count, sizeof *slots);
    if (!slots)
        return false;
    memset(slots, 0xFF, count * sizeof *slots);
    for (size_t old = 0; old < set->slot_count; old++) {
        if (set->slots[old].number == THRONG_NONE)
            continue;
        size_t at = set->slots[old].hash;
        while (slots[at & (count - 1)].number != THRONG_NONE)
            at++;
        slots[at & (count - 1)] = set->slots[old];
    }
    memory_release(memory, set->slots);
    set->slots = slots;
    set->slot_count = count;
    return true;
}

uint32_t tuples_find(const tuples *set, const uint32_t *tuple, size_t length) {
    return set->slots ? slot_of(set, hash_tuple(tuple, length), tuple, length)->number
                      : THRONG_NONE;
}

uint32_t tuples_add(tuples *set, memory *memory, const uint32_t *tuple, size_t length) {
    if (set->ends.count * 8 >= set->slot_count * 5 && !grow(set, memory))
        return THRONG_NONE;
    uint32_t hash = hash_tuple(tuple, length);
    tuple_slot *slot = slot_of(set, hash, tuple, length);
    if (slot->number != THRONG_NONE)
        return slot->number;
    size_t end = set->values.count + length;
    if (end >= THRONG_NONE || !VECTOR_RESERVE(memory, &set->values, end) ||
        !VECTOR_PUSH(memory, &set->ends, (uint32_t)end))
        return THRONG_NONE;
    memcpy(set->values.items + set->values.count, tuple, length * sizeof *tuple);
    set->values.count = end;
    *slot = (tuple_slot){hash, tuples_count(set) - 1};
    return slot->number;
}

void tuples_release(tuples *set, memory *memory) {
    memory_release(memory, set->values.items);
    memory_release(memory, set->ends.items);
    memory_release(memory, set->slots);
    *set = (tuples){0};
}
