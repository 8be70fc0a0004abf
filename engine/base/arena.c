#include "base/arena.h"

#include "base/fences.h"

#include <stdalign.h>
#include <string.h>

enum { FIRST_PAGE_BYTES = 4096, LARGEST_PAGE_BYTES = 1 << 20 };

struct arena_page {
    struct arena_page *previous;
    size_t size;
    alignas(max_align_t) char bytes[];
};

static bool add_page(arena *arena, size_t size) {
    struct arena_page *page = memory_allocate(arena->memory, sizeof *page + size, 1);
    if (!page)
        return false;
    page->previous = arena->page;
    page->size = size;
    FORBID(page->bytes, size);
    arena->page = page;
    arena->used = 0;
    return true;
}

static size_t next_page_size(const arena *arena) {
    return arena->page ? MIN(arena->page->size * 2, LARGEST_PAGE_BYTES) : FIRST_PAGE_BYTES;
}

bool arena_start(arena *arena, size_t bytes) {
    return add_page(arena, bytes);
}

/* A large block gets a page of its own, behind the one in use. Otherwise the next small block would
 * start a page twice as large. */
static char *take_room(arena *arena, size_t room) {
    struct arena_page *in_use = arena->page;
    size_t used = arena->used;
    if (in_use && room <= in_use->size - used) {
        arena->used += room;
        return in_use->bytes + used;
    }
    size_t usual = next_page_size(arena);
    if (!add_page(arena, MAX(room, usual)))
        return NULL;
    struct arena_page *added = arena->page;
    arena->used = room;
    if (in_use && room > usual) {
        added->previous = in_use->previous;
        in_use->previous = added;
        arena->page = in_use;
        arena->used = used;
    }
    return added->bytes;
}

void *arena_allocate(arena *arena, size_t count, size_t item_size) {
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 4)
        return NULL;
    size_t room = (size + FENCE_BYTES + alignof(max_align_t) - 1) / alignof(max_align_t) *
                  alignof(max_align_t);
    char *block = take_room(arena, room);
    if (!block)
        return NULL;
    ALLOW(block, size);
    return memset(block, 0, size);
}

void *arena_copy(arena *arena, const void *items, size_t count, size_t item_size) {
    void *copy = arena_allocate(arena, count, item_size);
    return copy && count ? memcpy(copy, items, count * item_size) : copy;
}

char *arena_text(arena *arena, const char *text, size_t length) {
    char *copy = arena_allocate(arena, length + 1, 1);
    return copy && length ? memcpy(copy, text, length) : copy;
}

void arena_release(arena *arena) {
    while (arena->page) {
        struct arena_page *previous = arena->page->previous;
        memory_release(arena->memory, arena->page);
        arena->page = previous;
    }
}
