/* A fuzzed scenario may name any path, so the linker sends fopen here, and none is opened. */
#include "fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>

FILE *real_fopen(const char *path, const char *mode) __asm__("__real_fopen");
FILE *wrapped_fopen(const char *path, const char *mode) __asm__("__wrap_fopen");

static throng_load_def *unread;

FILE *wrapped_fopen(const char *path, const char *mode) {
    if (!unread || *mode != 'r') /* libFuzzer writes what it has found. */
        return real_fopen(path, mode);
    throng_load_def next = *unread;
    *unread = split_off_second_file(&next);
    return fmemopen((void *)next.text, next.text_bytes, mode);
}

throng_builder *read_scenario_text(throng_load_def files) {
    throng_builder *builder;
    throng_load_def named = split_off_second_file(&files);
    files.path = "scenario.yaml";
    unread = &named;
    bool is_read = succeeds(throng_read(&files, &builder, &last_error));
    unread = NULL;
    return is_read ? builder : NULL;
}

throng_builder *read_scenario_and_file(const char *yaml, const uint8_t *file, size_t size) {
    size_t length = strlen(yaml) + 1;
    char *files = memcpy(malloc(length + size), yaml, length);
    files[length - 1] = '\f';
    memcpy(files + length, file, size);
    throng_builder *builder = read_scenario_text(load_of(files, length + size));
    free(files);
    return builder;
}
