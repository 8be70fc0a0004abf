#include "allocator.h"

#ifdef THRONG_JEMALLOC
#include <jemalloc/jemalloc.h>

static void *allocate(void *context, size_t size, size_t alignment) {
    (void)context;
    return mallocx(size, MALLOCX_LG_ALIGN(__builtin_ctzll(alignment)));
}

/* Not sdallocx, which would need the alignment as well as the size. */
static void release(void *context, void *memory, size_t size) {
    (void)context;
    (void)size;
    dallocx(memory, 0);
}

throng_allocator command_allocator(void) {
    return (throng_allocator){.allocate = allocate, .release = release};
}
#else
throng_allocator command_allocator(void) {
    return (throng_allocator){0};
}
#endif
