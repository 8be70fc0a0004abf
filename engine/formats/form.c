#include "formats/form.h"

#include "formats/syntax.h"
#include "formats/tags.h"

#include <stdio.h>
#include <string.h>

enum { KEY_LIST_BYTES = 256 };

static const field *find_field(const form *shape, const char *key) {
    for (const field *f = shape->fields; f->key; f++)
        if (same_word(key, f->key))
            return f;
    return NULL;
}

static void list_keys(const form *shape, char list[KEY_LIST_BYTES]) {
    size_t used = 0;
    for (const field *f = shape->fields; f->key && used < KEY_LIST_BYTES; f++)
        used +=
            (size_t)snprintf(list + used, KEY_LIST_BYTES - used, "%s%s", used ? ", " : "", f->key);
}

static bool refuse_unknown_key(reader *r, const node *map, const node *key, const form *shape) {
    const char *name = string_of(key);
    if (strstr(name, NO_BREAK_SPACE))
        return refuse_no_break_space(r, key->location);
    if (strchr(name, ':'))
        return REJECT(r, key->location, "'%.*s' is read as one word; put a space after the colon",
                      QUOTE_STRING(name));
    if (map->bracketed && value_of(key)->kind == NODE_NOTHING)
        return REJECT(r, key->location,
                      "inside { } a comma ends a value, so '%.*s' is read as a key; put the whole "
                      "list in quotes or in [ ]",
                      QUOTE_STRING(name));
    suggestion nearest = {.wanted = text_of(name)};
    for (const field *f = shape->fields; f->key; f++)
        suggestion_offer(&nearest, f->key);
    if (nearest.best)
        return REJECT(r, key->location, "%s has no key '%.*s'%s", shape->noun, QUOTE_STRING(name),
                      suggestion_phrase(&nearest));
    char keys[KEY_LIST_BYTES] = "";
    list_keys(shape, keys);
    return REJECT(r, key->location, "%s has no key '%.*s'; its keys are %s", shape->noun,
                  QUOTE_STRING(name), keys);
}

static bool check_key(reader *r, const node *map, const node *key, const form *shape) {
    const field *known = find_field(shape, string_of(key));
    if (!known)
        return refuse_unknown_key(r, map, key, shape);
    const node *first = find_key(map, known->key);
    if (first != key)
        return REJECT(r, key->location,
                      "'%s' is repeated from line %u; join the two, or start a new item with '- '",
                      known->key, (unsigned)first->location.line);
    if (value_of(key)->kind != NODE_NOTHING)
        return true;
    return check_no_hashed_name(r, value_of(key)) &&
           ((known->flags & FIELD_MAY_BE_BARE) ||
            REJECT(r, key->location, "'%s' has no value; give it one or remove it", known->key));
}

bool check_keys(reader *r, const node *map, const form *shape) {
    if (map->kind != NODE_MAP)
        return REJECT(r, map->location,
                      "%s is written as keys, such as '%s: ...' with a space after the colon",
                      shape->noun, shape->fields[0].key);
    for (const node *key = map->first; key; key = next_key(key))
        if (!check_key(r, map, key, shape))
            return false;
    for (const field *f = shape->fields; f->key; f++)
        if ((f->flags & FIELD_REQUIRED) && !find_key(map, f->key))
            return REJECT(r, map->location,
                          "%s needs the key '%s'%s; add it, or look for a stray '- '", shape->noun,
                          f->key, f->flags & FIELD_MAY_BE_BARE ? ", even if it is empty" : "");
    return true;
}

bool read_values(reader *r, const node *map, const form *shape, void *definition) {
    for (const node *key = map->first; key; key = next_key(key)) {
        const field *f = find_field(shape, string_of(key));
        if (f && f->read && value_of(key)->kind != NODE_NOTHING &&
            !f->read(r, value_of(key), (char *)definition + f->offset))
            return false;
    }
    return true;
}

bool read_form(reader *r, const node *map, const form *shape, void *definition) {
    return check_keys(r, map, shape) && read_values(r, map, shape, definition);
}
