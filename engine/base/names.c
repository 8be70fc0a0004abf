#include "base/names.h"

#include <string.h>

/* The slot that holds the name, or the empty one where it belongs. */
static uint32_t *slot_of(const names *names, text name) {
    for (size_t at = text_hash(name);; at++) {
        uint32_t *slot = &names->slots[at & (names->slot_count - 1)];
        if (*slot == THRONG_NONE || text_same(names->spellings.items[*slot], name))
            return slot;
    }
}

static bool grow(names *names, memory *memory) {
    size_t count = MAX(names->slot_count * 4, 64);
    if (!memory_resize(memory, &names->slots, 0, count, sizeof *names->slots))
        return false;
    names->slot_count = count;
    memset(names->slots, 0xFF, count * sizeof *names->slots);
    for (uint32_t i = 0; i < names->spellings.count; i++)
        *slot_of(names, names->spellings.items[i]) = i;
    return true;
}

uint32_t names_find(const names *names, text name) {
    return names->slots ? *slot_of(names, name) : THRONG_NONE;
}

uint32_t names_add(names *names, arena *arena, text name) {
    if (names->spellings.count * 2 >= names->slot_count && !grow(names, arena->memory))
        return THRONG_NONE;
    uint32_t *slot = slot_of(names, name);
    if (*slot == THRONG_NONE) {
        text copy = {arena_text(arena, name.start, name.length), name.length};
        if (copy.start && VECTOR_PUSH(arena->memory, &names->spellings, copy))
            *slot = (uint32_t)names->spellings.count - 1;
    }
    return *slot;
}

void names_release(names *names, memory *memory) {
    memory_release(memory, names->spellings.items);
    memory_release(memory, names->slots);
}
