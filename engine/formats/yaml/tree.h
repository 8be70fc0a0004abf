/* YAML as a tree that knows where each part was written. Aliases and merges are resolved. */
#ifndef FORMATS_YAML_TREE_H
#define FORMATS_YAML_TREE_H

#include "formats/reader.h"

typedef enum node_kind { NODE_NOTHING, NODE_TEXT, NODE_LIST, NODE_MAP } node_kind;

typedef struct node {
    node_kind kind;
    bool bracketed; /* Written inside [ ] or { }. */
    source_location location;
    source_location hashed_name; /* Where a comment beside it looks like "#Name". */
    span value;                  /* The text of a NODE_TEXT, trimmed and null-terminated. */
    /* A map's children are a key, which is always text, then its value, and so on. */
    const struct node *first;
    const struct node *next;
} node;

bool tree_read(reader *r, text bytes, const node **root);

static inline const node *value_of(const node *key) {
    return key->next;
}

static inline const node *next_key(const node *key) {
    return key->next->next;
}

static inline const char *string_of(const node *scalar) {
    return scalar->value.text.start;
}

size_t count_keys(const node *map);

/* The first such key in `map`, in any letter case, or null. */
const node *find_key(const node *map, const char *name);
/* The value of the first key of that name, or null. */
const node *find_value(const node *map, const char *name);

#endif
