#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static void *library_allocate(void *context, size_t size, size_t alignment) {
    (void)context;
    return aligned_alloc(alignment, size);
}

static void library_release(void *context, void *block, size_t size) {
    (void)context;
    (void)size;
    free(block);
}

memory memory_from(const throng_allocator *allocator) {
    if (allocator && allocator->allocate && allocator->release)
        return (memory){.allocator = *allocator};
    return (memory){.allocator = {library_allocate, library_release, NULL}};
}

/* The line before each block holds its size, which the release hook is owed. */
void *memory_allocate(memory *memory, size_t count, size_t item_size) {
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 2)
        return NULL;
    size = (size + (size_t)2 * CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    char *start = memory->allocator.allocate(memory->allocator.context, size, CACHE_LINE);
    if (!start)
        return NULL;
    memcpy(start, &size, sizeof size);
    memory->bytes += size;
    return start + CACHE_LINE;
}

void *memory_zeroed(memory *memory, size_t count, size_t item_size) {
    void *block = memory_allocate(memory, count, item_size);
    return block ? memset(block, 0, count * item_size) : NULL;
}

void memory_release(memory *memory, void *block) {
    if (!block)
        return;
    char *start = (char *)block - CACHE_LINE;
    size_t size;
    memcpy(&size, start, sizeof size);
    memory->bytes -= size;
    memory->allocator.release(memory->allocator.context, start, size);
}

bool memory_resize(memory *memory, void *block_address, size_t kept, size_t count,
                   size_t item_size) {
    void *old, *fresh = memory_allocate(memory, count, item_size);
    if (!fresh)
        return false;
    memcpy(&old, block_address, sizeof old);
    if (old)
        memcpy(fresh, old, kept * item_size);
    memory_release(memory, old);
    memcpy(block_address, &fresh, sizeof fresh);
    return true;
}

void memory_touch(void *block, size_t first, size_t end, size_t item_size) {
    enum { PAGE_BYTES = 4096 };
    for (size_t at = first * item_size; at < end * item_size; at += PAGE_BYTES)
        ((volatile char *)block)[at] = 0;
}

bool vector_grow(memory *memory, void *items_address, size_t count, size_t *capacity, size_t wanted,
                 size_t item_size) {
    size_t larger = MAX(wanted, *capacity * 2 + 8);
    if (!memory_resize(memory, items_address, count, larger, item_size))
        return false;
    *capacity = larger;
    return true;
}

void *create_with_memory(const throng_allocator *allocator, size_t size) {
    memory memory = memory_from(allocator);
    void *object = memory_zeroed(&memory, size, 1);
    return object ? memcpy(object, &memory, sizeof memory) : NULL;
}

void destroy_with_memory(void *object) {
    memory memory;
    memcpy(&memory, object, sizeof memory);
    memory_release(&memory, object);
}
