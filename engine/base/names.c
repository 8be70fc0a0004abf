#include "base/names.h"

static bool is_spelt(const void *spellings, uint32_t number, const void *name) {
    return text_same(((const text *)spellings)[number], *(const text *)name);
}

static index_slot *slot_of(const names *names, uint32_t hash, text name) {
    return index_set_find(names->numbers, hash, is_spelt, names->spellings.items, &name);
}

uint32_t names_find(const names *names, text name) {
    return names->numbers.slots ? slot_of(names, (uint32_t)text_hash(name), name)->index
                                : THRONG_NONE;
}

uint32_t names_add(names *names, arena *arena, text name) {
    if (!index_set_reserve(&names->numbers, arena->memory, names->spellings.count))
        return THRONG_NONE;
    uint32_t hash = (uint32_t)text_hash(name);
    index_slot *slot = slot_of(names, hash, name);
    if (slot->index == THRONG_NONE) {
        text copy = {arena_text(arena, name.start, name.length), name.length};
        if (copy.start && VECTOR_PUSH(arena->memory, &names->spellings, copy))
            *slot = (index_slot){hash, (uint32_t)names->spellings.count - 1};
    }
    return slot->index;
}

void names_release(names *names, memory *memory) {
    RELEASE_ALL(memory, names->spellings.items, names->numbers.slots);
}
