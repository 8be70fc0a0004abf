#include "base/memory.h"

#include "base/fences.h"

#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

enum { PAGE = 4096, HUGE_PAGE = 2 << 20, STAGGERS = 32, STAGGER_LINES = 9 };

static void *library_allocate(void *context, size_t size, size_t alignment) {
    (void)context;
#ifdef _WIN32
    return _aligned_malloc(size, alignment);
#else
    return aligned_alloc(alignment, size);
#endif
}

static void library_release(void *context, void *block, size_t size) {
    (void)context;
    (void)size;
#ifdef _WIN32
    _aligned_free(block);
#else
    free(block);
#endif
}

memory memory_from(const throng_allocator *allocator) {
    if (allocator && allocator->allocate && allocator->release)
        return (memory){.allocator = *allocator};
    return (memory){.allocator = {library_allocate, library_release, NULL}};
}

/* The release hook is owed what was allocated, so that stands in a header just before each block,
 * unless the block is listed as bare. Given null, this finds a free item of that list. */
static allocation *find_bare_block(memory *memory, const void *block) {
    FOR_ARRAY(bare, memory->bare_blocks, LENGTH(memory->bare_blocks))
        if (bare->start == block)
            return bare;
    return NULL;
}

/* A sparse pass over a million agents spends most of its time walking page tables, unless the
 * columns lie in huge pages. It is only advice, so a refusal changes nothing. */
static void ask_for_huge_pages(void *start, size_t size) {
#ifdef MADV_HUGEPAGE
    (void)madvise(start, size, MADV_HUGEPAGE);
#else
    (void)start;
    (void)size;
#endif
}

size_t memory_fit_huge_pages(size_t least, size_t most, size_t item_size) {
    size_t offset = (size_t)CACHE_LINE * STAGGERS * STAGGER_LINES;
    size_t room = (most * item_size + offset) / HUGE_PAGE * HUGE_PAGE;
    return room > offset && (room - offset) / item_size >= least ? (room - offset) / item_size
                                                                 : most;
}

void *memory_allocate(memory *memory, size_t count, size_t item_size) {
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 2)
        return NULL;
    /* Large blocks are staggered, or the same row of every column would share a cache set. */
    bool large = size >= HUGE_PAGE;
    size_t alignment = large ? HUGE_PAGE : CACHE_LINE;
    size_t offset =
        CACHE_LINE * (1 + (large ? memory->large_blocks++ % STAGGERS * STAGGER_LINES : 0));
    allocation *bare = large && size % HUGE_PAGE == 0 ? find_bare_block(memory, NULL) : NULL;
    offset = bare ? 0 : offset;
    allocation header = {.size = (size + offset + alignment - 1) / alignment * alignment};
    header.start = memory->allocator.allocate(memory->allocator.context, header.size, alignment);
    if (!header.start)
        return NULL;
    if (large)
        ask_for_huge_pages(header.start, size / HUGE_PAGE * HUGE_PAGE);
    char *block = (char *)header.start + offset;
    memcpy(bare ? (char *)bare : block - sizeof header, &header, sizeof header);
    FORBID(block + size, header.size - offset - size);
    memory->bytes += header.size;
    return block;
}

void *memory_zeroed(memory *memory, size_t count, size_t item_size) {
    void *block = memory_allocate(memory, count, item_size);
    return block ? memset(block, 0, count * item_size) : NULL;
}

void *memory_copy(memory *memory, const void *items, size_t count, size_t item_size) {
    void *block = memory_allocate(memory, count, item_size);
    return block && count > 0 ? memcpy(block, items, count * item_size) : block;
}

void memory_release(memory *memory, void *block) {
    if (!block)
        return;
    allocation header;
    allocation *bare = (uintptr_t)block % HUGE_PAGE == 0 ? find_bare_block(memory, block) : NULL;
    memcpy(&header, bare ? (char *)bare : (char *)block - sizeof header, sizeof header);
    if (bare)
        bare->start = NULL;
    ALLOW(header.start, header.size);
    memory->bytes -= header.size;
    memory->allocator.release(memory->allocator.context, header.start, header.size);
}

void memory_release_all(memory *memory, void *const *blocks, size_t count) {
    for (size_t i = 0; i < count; i++)
        memory_release(memory, blocks[i]);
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

bool memory_extend(memory *memory, void *block_address, size_t kept, size_t count, size_t item_size,
                   int fill) {
    if (!memory_resize(memory, block_address, kept, count, item_size))
        return false;
    memset((char *)pointer_at(block_address) + kept * item_size, fill, (count - kept) * item_size);
    return true;
}

void memory_touch(void *block, size_t first, size_t end, size_t item_size) {

    for (size_t at = first * item_size; at < end * item_size; at += PAGE)
        ((volatile char *)block)[at] = 0;
}

void memory_swap(void *a, void *b, size_t size) {
    for (char *left = a, *right = b; size > 0; size--, left++, right++) {
        char moved = *left;
        *left = *right;
        *right = moved;
    }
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
