/* An allocator that counts, and fails once on request, or at a cap. */
#ifndef SUPPORT_HEAP_H
#define SUPPORT_HEAP_H

#include <stdlib.h>

#include "support/check.h"

typedef struct heap {
    size_t allocations, failing_at; /* Counted from 1; failing at 0 is never. */
    size_t bytes_held, most_bytes;  /* 0 for no cap. */
} heap;

static inline void *heap_allocate(void *context, size_t size, size_t alignment) {
    heap *h = context;
    if (++h->allocations == h->failing_at ||
        (h->most_bytes && h->bytes_held + size > h->most_bytes))
        return NULL;
    h->bytes_held += size;
    return aligned_alloc(alignment, size);
}

static inline void heap_release(void *context, void *memory, size_t size) {
    heap *h = context;
    h->bytes_held -= size;
    free(memory);
}

static inline throng_allocator allocator_of(heap *h) {
    return (throng_allocator){heap_allocate, heap_release, h};
}

#define assert_ok_on_retry(call)                                                                   \
    do {                                                                                           \
        throng_status first_try = (call);                                                          \
        assert_ok(first_try == THRONG_NO_MEMORY ? (call) : first_try);                             \
    } while (0)

#endif
