/* All memory comes through here, from the host's allocator, and is counted. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include "throng/base.h"

enum { CACHE_LINE = 64 };

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

typedef struct allocation {
    void *start;
    size_t size;
} allocation;

typedef struct memory {
    throng_allocator allocator;
    size_t bytes;
    size_t large_blocks; /* Ever allocated. */
    /* Blocks of whole huge pages, such as tables. A header would cost each one more huge page. */
    allocation bare_blocks[8];
} memory;

/* `allocator` may be null. */
memory memory_from(const throng_allocator *allocator);

/* Blocks start on a cache line, even empty ones. Null means that memory ran out. */
void *memory_allocate(memory *memory, size_t count, size_t item_size);
void *memory_zeroed(memory *memory, size_t count, size_t item_size);
void *memory_copy(memory *memory, const void *items, size_t count, size_t item_size);
void memory_release(memory *memory, void *block);
void memory_release_all(memory *memory, void *const *blocks, size_t count);
#define RELEASE_ALL(memory, ...)                                                                   \
    memory_release_all(memory, (void *[]){__VA_ARGS__}, LENGTH(((void *[]){__VA_ARGS__})))

/* A large block takes whole huge pages. This gives a count from `least` to `most` that does not
 * spill into one more of them, if there is one, and otherwise `most`. */
size_t memory_fit_huge_pages(size_t least, size_t most, size_t item_size);

/* Replaces the block at `*block_address` by one of `count` items that starts with its first `kept`
 * items. On failure the old block stays. */
bool memory_resize(memory *memory, void *block_address, size_t kept, size_t count,
                   size_t item_size);

/* Grows a block from `kept` items to `count`, and sets each byte of the new ones to `fill`. */
bool memory_extend(memory *memory, void *block_address, size_t kept, size_t count, size_t item_size,
                   int fill);

/* Reads a pointer of any type. */
static inline void *pointer_at(const void *address) {
    void *pointer;
    __builtin_memcpy(&pointer, address, sizeof pointer);
    return pointer;
}

/* Writes to each page under items `first` to `end` - 1, so that the system backs it now, and near
 * this thread. Their values are lost. */
void memory_touch(void *block, size_t first, size_t end, size_t item_size);

/* Allocates an object, zeroed, whose first member is the `memory` that it lives in. */
void *create_with_memory(const throng_allocator *allocator, size_t size);
void destroy_with_memory(void *object);

void memory_swap(void *a, void *b, size_t size);
#define SWAP(a, b) memory_swap(&(a), &(b), sizeof(__typeof__(a)))

/* A growing array; all zeros is an empty one. */
#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* These loop with `item` pointing to each item of an array, or of a VECTOR or a LIST. */
#define FOR_ARRAY(item, array, count)                                                              \
    for (__typeof__ (&*(array))(item) = (array); (count) > 0 && (item) < (array) + (count);        \
         (item)++)
#define FOR_EACH(item, list) FOR_ARRAY(item, (list).items, (list).count)
/* The same for the part of an array that a `range` covers. */
#define FOR_SLICE(item, array, range)                                                              \
    FOR_ARRAY(item, (range).count ? (array) + (range).first : NULL, (range).count)

bool vector_grow(memory *memory, void *items_address, size_t count, size_t *capacity, size_t wanted,
                 size_t item_size);

/* These two return false if memory ran out. */
#define VECTOR_RESERVE(memory, vector, wanted)                                                     \
    ((wanted) <= (vector)->capacity ||                                                             \
     vector_grow(memory, &(vector)->items, (vector)->count, &(vector)->capacity, wanted,           \
                 sizeof *(vector)->items))
#define VECTOR_PUSH(memory, vector, ...)                                                           \
    (VECTOR_RESERVE(memory, vector, (vector)->count + 1) &&                                        \
     ((vector)->items[(vector)->count] = (__VA_ARGS__), ++(vector)->count))

#endif
