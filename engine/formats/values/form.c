#include "formats/values/form.h"

#include "formats/values/items.h"
#include "formats/values/values.h"
#include "formats/yaml/source.h"

#include <stdio.h>

static const form_key *find_form_key(const form *form, const char *key) {
    FOR_ARRAY(known, form->keys, form->key_count)
        if (same_word(key, known->name))
            return known;
    return NULL;
}

/* Another word for a key, whose spelling may be nearer to some other key's. */
static const char *key_for_synonym(const form *form, const char *word) {
    static const char *const synonyms[][2] = {{"elevators", "lifts"},
                                              {"elevator", "lifts"},
                                              {"staircases", "stairs"},
                                              {"steps", "stairs"}};
    for (size_t i = 0; i < sizeof synonyms / sizeof *synonyms; i++)
        if (strcmp(word, synonyms[i][0]) == 0 && find_form_key(form, synonyms[i][1]))
            return synonyms[i][1];
    return word;
}

static bool refuse_unknown_key(reader *r, const node *map, const node *key, const form *form) {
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
    suggestion nearest = {.wanted = text_of(key_for_synonym(form, name))};
    char keys[sizeof r->error.message] = "";
    for (size_t i = 0, used = 0; i < form->key_count; i++, used = strlen(keys)) {
        suggestion_offer(&nearest, form->keys[i].name);
        snprintf(keys + used, sizeof keys - used, "%s%s", used ? ", " : "", form->keys[i].name);
    }
    if (nearest.best)
        return REJECT(r, key->location, "%s has no key '%.*s'%s", form->noun, QUOTE_STRING(name),
                      suggestion_phrase(&nearest));
    return REJECT(r, key->location, "%s has no key '%.*s'; its keys are %s", form->noun,
                  QUOTE_STRING(name), keys);
}

static bool check_key(reader *r, const node *map, const node *key, const form *form) {
    const form_key *known = find_form_key(form, string_of(key));
    if (!known)
        return refuse_unknown_key(r, map, key, form);
    const node *first = find_key(map, known->name);
    if (first != key)
        return REJECT(r, key->location,
                      "'%s' is repeated from line %u; join the two, or start a new item with '- '",
                      known->name, (unsigned)first->location.line);
    if (value_of(key)->kind != NODE_NOTHING)
        return true;
    return check_no_hashed_name(r, value_of(key)) &&
           (known->may_be_empty ||
            REJECT(r, key->location, "'%s' has no value; give it one or remove it", known->name));
}

bool check_keys(reader *r, const node *map, const form *form) {
    if (map->kind != NODE_MAP)
        return REJECT(r, map->location,
                      "%s is written as keys, such as '%s: ...' with a space after the colon",
                      form->noun, form->keys[0].name);
    for (const node *key = map->first; key; key = next_key(key))
        if (!check_key(r, map, key, form))
            return false;
    FOR_ARRAY(known, form->keys, form->key_count)
        if (known->required && !find_key(map, known->name))
            return REJECT(r, map->location,
                          "%s needs the key '%s'%s; add it, or look for a stray '- '", form->noun,
                          known->name, known->may_be_empty ? ", even if it is empty" : "");
    return true;
}

static bool read_value(reader *r, const form_key *key, const node *value, void *target) {
    if (key->convert)
        return read_number(r, value, key->convert, key->type, target);
    if (key->words)
        return read_choice(r, value, key->words, target);
    if (key->define)
        return define_items(r, value, key->define);
    return !key->read || key->read(r, value, target);
}

bool read_values(reader *r, const node *map, const form *form, void *definition) {
    for (const node *key = map->first; key; key = next_key(key)) {
        const form_key *known = find_form_key(form, string_of(key));
        if (known && value_of(key)->kind != NODE_NOTHING &&
            !read_value(r, known, value_of(key), (char *)definition + known->offset))
            return false;
    }
    return true;
}

bool read_form(reader *r, const node *map, const form *form, void *definition) {
    return check_keys(r, map, form) && read_values(r, map, form, definition);
}
