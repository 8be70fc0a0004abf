/* Reading a map by a table of the keys it may have. */
#ifndef FORMATS_FORM_H
#define FORMATS_FORM_H

#include "formats/tree.h"

typedef bool value_reader(reader *r, const node *value, void *target);

enum {
    FIELD_REQUIRED = 1,
    FIELD_MAY_BE_BARE = 2 /* "key:" with nothing after it keeps the default. */
};

typedef struct field {
    const char *key;
    value_reader *read; /* Null for a key that is read before the others, such as "for". */
    size_t offset;      /* Of the target within the definition. */
    unsigned flags;
} field;

typedef struct form {
    const char *noun;    /* For messages: "an action". */
    const field *fields; /* Ends with a null key. */
} form;

/* Checks every key, then reads the values into `definition` in the order they were written. */
bool read_form(reader *r, const node *map, const form *shape, void *definition);

/* Its two halves. */
bool check_keys(reader *r, const node *map, const form *shape);
bool read_values(reader *r, const node *map, const form *shape, void *definition);

#endif
