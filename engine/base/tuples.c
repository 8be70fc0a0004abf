#include "base/tuples.h"

#include "base/assert.h"
#include "base/random.h"

typedef struct tuple_key {
    const uint32_t *values;
    size_t length;
} tuple_key;

static uint32_t hash_tuple(const uint32_t *tuple, size_t length) {
    uint64_t hash = length;
    for (size_t i = 0; i < length; i++)
        hash = ((hash << 23 | hash >> 41) ^ tuple[i]) * GOLDEN_RATIO;
    return (uint32_t)mix(hash);
}

static bool is_tuple(const void *set, uint32_t number, const void *key) {
    const tuple_key *tuple = key;
    return tuples_length(set, number) == tuple->length &&
           memcmp(tuples_get(set, number), tuple->values, tuple->length * sizeof(uint32_t)) == 0;
}

uint32_t tuples_find(const tuples *set, const uint32_t *tuple, size_t length) {
    if (!set->numbers.slots)
        return THRONG_NONE;
    tuple_key key = {tuple, length};
    return index_set_find(set->numbers, hash_tuple(tuple, length), is_tuple, set, &key)->index;
}

uint32_t tuples_add(tuples *set, memory *memory, const uint32_t *tuple, size_t length) {
    ASSERT(length > 0, "a tuple is not empty");
    if (!index_set_reserve(&set->numbers, memory, set->ends.count))
        return THRONG_NONE;
    uint32_t hash = hash_tuple(tuple, length);
    index_slot *slot =
        index_set_find(set->numbers, hash, is_tuple, set, &(tuple_key){tuple, length});
    if (slot->index != THRONG_NONE)
        return slot->index;
    size_t end = set->values.count + length;
    if (end >= THRONG_NONE || !VECTOR_RESERVE(memory, &set->values, end) ||
        !VECTOR_PUSH(memory, &set->ends, (uint32_t)end))
        return THRONG_NONE;
    memcpy(set->values.items + set->values.count, tuple, length * sizeof *tuple);
    set->values.count = end;
    *slot = (index_slot){hash, tuples_count(set) - 1};
    return slot->index;
}

void tuples_release(tuples *set, memory *memory) {
    RELEASE_ALL(memory, set->values.items, set->ends.items, set->numbers.slots);
    *set = (tuples){0};
}
