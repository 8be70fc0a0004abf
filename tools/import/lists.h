/* Memory for a program that reads one file and exits. Running out of it ends the program. */
#ifndef IMPORT_LISTS_H
#define IMPORT_LISTS_H

#include "common/basics.h"

#include <stdlib.h>

#define NO_INDEX SIZE_MAX

/* All zeros is an empty list. Its owner frees `items`. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

#define PUSH(list, ...)                                                                            \
    do {                                                                                           \
        (list)->items = with_room((list)->items, (list)->count, &(list)->capacity,                 \
                                  sizeof(__typeof__(*(list)->items)));                             \
        (list)->items[(list)->count] = __VA_ARGS__;                                                \
        (list)->count++;                                                                           \
    } while (0)

/* The list must not grow during the loop. */
#define FOR_EACH(item, list)                                                                       \
    for (__auto_type item = (list)->items; /* NOLINT(bugprone-macro-parentheses) */                \
         (item) && (item) < (list)->items + (list)->count; (item)++)

typedef LIST(size_t) index_list;

__attribute__((returns_nonnull)) void *with_room(void *items, size_t count, size_t *capacity,
                                                 size_t item_size);
/* Returns `memory`, unless it is null. */
__attribute__((returns_nonnull)) void *allocated(void *memory);
/* Zeroed memory, which the caller frees. */
__attribute__((returns_nonnull)) void *new_array(size_t count, size_t item_size);
/* Zeroed memory that lasts until the program ends. */
__attribute__((returns_nonnull)) void *lasting_array(size_t count, size_t item_size);
char *lasting_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
