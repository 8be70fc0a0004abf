/* Reading a map by a form, which is a table of the keys that it may have. */
#ifndef FORMATS_VALUES_FORM_H
#define FORMATS_VALUES_FORM_H

#include "formats/values/expand.h"
#include "formats/yaml/tree.h"

/* One repeat of a list's item. */
typedef struct item {
    const node *written;
    binding *scope;
} item;

typedef bool value_reader(reader *r, const node *value, void *target);
typedef bool term_reader(reader *r, term written, double *number);
/* Reads one item and hands it to the builder. */
typedef bool definer(reader *r, const item *repeat);

typedef enum number_type { NOT_A_NUMBER, AS_DOUBLE, AS_UINT32, AS_UINT64 } number_type;

/* One of `read`, `convert`, `words` and `define` says how the key's value is read. A key with none
 * of them, such as "for", is read before the others. */
typedef struct form_key {
    const char *name;
    value_reader *read;
    term_reader *convert; /* The value is one number. */
    const char *const
        *words;       /* The value is one of these, and the target an enum. Null ends them. */
    definer *define;  /* The value is a list of definitions, and there is no target. */
    size_t offset;    /* Where the target is within the definition. */
    number_type type; /* What the target is, for `convert`. */
    bool required;
    bool may_be_empty; /* "key:" with nothing after it keeps the default. */
} form_key;

/* clang-format off */
#define NUMBER_TYPE(pointer) _Generic(pointer, \
    double *: AS_DOUBLE, uint32_t *: AS_UINT32, uint64_t *: AS_UINT64, default: NOT_A_NUMBER)
/* clang-format on */

/* Sets a key's `offset` and `type`. */
#define INTO(definition, member)                                                                   \
    .offset = offsetof(definition, member), .type = NUMBER_TYPE(&((definition *)0)->member)

typedef struct form {
    const char *noun; /* For messages: "an action". */
    const form_key *keys;
    size_t key_count;
} form;

#define FORM(noun, keys) (&(const struct form){noun, keys, LENGTH(keys)})

/* Checks every key, then reads the values into `definition` in the order they were written. */
bool read_form(reader *r, const node *map, const form *form, void *definition);

/* The two halves of read_form. read_values passes over keys that the form lacks. */
bool check_keys(reader *r, const node *map, const form *form);
bool read_values(reader *r, const node *map, const form *form, void *definition);

#endif
