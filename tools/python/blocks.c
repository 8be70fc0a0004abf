#include "blocks.h"

#include <stdatomic.h>
#include <stdlib.h>

/* Lies just after the bytes that it describes. */
struct block {
    block *next, **link; /* `link` is whatever points to this one. */
    char *start;
    atomic_size_t holders;
};

static void put_first(blocks *list, block *b) {
    b->next = list->first;
    if (b->next)
        b->next->link = &b->next;
    b->link = &list->first;
    list->first = b;
}

static void take_out(block *b) {
    *b->link = b->next;
    if (b->next)
        b->next->link = b->link;
}

static void *allocate(void *list, size_t size, size_t alignment) {
    void *start;
    if (posix_memalign(&start, alignment, size + sizeof(block)) != 0)
        return NULL;
    block *b = (block *)((char *)start + size);
    b->start = start;
    atomic_init(&b->holders, 1);
    put_first(list, b);
    return start;
}

static void release(void *list, void *start, size_t size) {
    (void)list;
    block *b = (block *)((char *)start + size);
    take_out(b);
    block_let_go(b);
}

throng_allocator blocks_allocator(blocks *list) {
    return (throng_allocator){allocate, release, list};
}

block *blocks_hold(blocks *list, const void *start, size_t size) {
    for (block *b = list->first; b; b = b->next) {
        if ((uintptr_t)start < (uintptr_t)b->start || (uintptr_t)start + size > (uintptr_t)b)
            continue;
        /* The same few are asked for in every tick. */
        take_out(b);
        put_first(list, b);
        atomic_fetch_add(&b->holders, 1);
        return b;
    }
    return NULL;
}

void block_let_go(block *held) {
    if (atomic_fetch_sub(&held->holders, 1) == 1)
        free(held->start);
}
