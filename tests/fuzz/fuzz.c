#include "fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_BYTES = 12 << 20 };

throng_error last_error;
static size_t bytes_held;

void report_broken(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: expected %s. The last error was: %s\n", file, line, condition,
            last_error.message);
    abort();
}

static void *allocate(void *context, size_t size, size_t alignment) {
    (void)context;
    if (size > MOST_BYTES - bytes_held)
        return NULL;
    bytes_held += size;
    return aligned_alloc(alignment, size);
}

static void release(void *context, void *memory, size_t size) {
    (void)context;
    bytes_held -= size;
    free(memory);
}

throng_allocator capped_allocator(void) {
    return (throng_allocator){allocate, release, NULL};
}

bool succeeds(throng_status status) {
    INSIST(status == THRONG_OK || (last_error.status == status && last_error.message[0]));
    last_error.status = THRONG_OK;
    return status == THRONG_OK;
}

throng_load_def load_of(const void *data, size_t size) {
    throng_load_def def = throng_default_load();
    def.text = data;
    def.text_bytes = size;
    def.allocator = capped_allocator();
    return def;
}

throng_load_def split_off_second_file(throng_load_def *first) {
    const char *end = first->text + first->text_bytes;
    const char *feed = memchr(first->text, '\f', first->text_bytes);
    if (!feed)
        return load_of("", 0);
    first->text_bytes = (size_t)(feed - first->text);
    return load_of(feed + 1, (size_t)(end - feed - 1));
}
