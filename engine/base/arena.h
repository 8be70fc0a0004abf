/* Many small allocations that never move and are released together. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/memory.h"

/* Set `memory` and leave the rest zero. */
typedef struct arena {
    memory *memory;
    struct arena_page *page;
    size_t used;
} arena;

/* Zeroed, and aligned for any type. Null means that memory ran out. */
void *arena_allocate(arena *arena, size_t count, size_t item_size);
void *arena_copy(arena *arena, const void *items, size_t count, size_t item_size);
/* A copy that ends in a zero byte. */
char *arena_text(arena *arena, const char *text, size_t length);
/* Gives an empty arena a first page of this size, in place of the usual one. */
bool arena_start(arena *arena, size_t bytes);
void arena_release(arena *arena);

#define ARENA_NEW(arena, type, count) ((type *)arena_allocate(arena, count, sizeof(type)))

/* An array whose length is known when it is made. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count;                                                                            \
    }

/* Allocates the list's items, zeroed; null if memory ran out. */
#define NEW_LIST(arena, list, length)                                                              \
    ((list)->count = (uint32_t)(length),                                                           \
     (list)->items = arena_allocate(arena, (list)->count, sizeof *(list)->items))

#endif
