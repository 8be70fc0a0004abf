#include "lists.h"

#include "common/failure.h"

#include <stdarg.h>
#include <stdio.h>

static LIST(void *) lasting;

void *allocated(void *memory) {
    if (!memory)
        exit(fail_for_memory());
    return memory;
}

void *with_room(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (items && count < *capacity)
        return items;
    *capacity = 2 * count + 4;
    return allocated(realloc(items, *capacity * item_size));
}

void *new_array(size_t count, size_t item_size) {
    return allocated(calloc(count + 1, item_size));
}

void *lasting_array(size_t count, size_t item_size) {
    void *memory = new_array(count, item_size);
    PUSH(&lasting, memory);
    return memory;
}

char *lasting_text(const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text;
    int length = vasprintf(&text, format, values);
    va_end(values);
    PUSH(&lasting, allocated(length < 0 ? NULL : text));
    return text;
}
