#include "formats/values/pairs.h"

static bool pair_tags(reader *r, const node *tags, double number, source_location where,
                      pair_list *pairs) {
    term_list terms = {0};
    bool ok = collect_tags(r, tags, &terms);
    for (size_t i = 0; ok && i < terms.count; i++)
        ok = READER_PUSH(r, pairs, {terms.items[i], number, where});
    return ok;
}

static bool add_pairs(reader *r, const node *key, const pair_form *form, pair_list *pairs) {
    term written;
    double number = 0;
    if (value_of(key)->kind == NODE_NOTHING)
        return REJECT(r, key->location, "'%.*s' has no %s; write '%s'", QUOTE(key->value.text),
                      form->noun, form->example);
    return check_piece(r, key->value) && single_term(r, value_of(key), &written) &&
           form->convert(r, written, &number) && pair_tags(r, key, number, written.location, pairs);
}

bool collect_pairs(reader *r, const node *map, const pair_form *form, pair_list *pairs) {
    if (map->kind != NODE_MAP && form->may_be_tags)
        return check_no_hashed_name(r, map) && pair_tags(r, map, 1, map->location, pairs);
    if (map->kind != NODE_MAP)
        return REJECT(r, map->location, "write each %s as '%s', on a line of its own with no '- '",
                      form->noun, form->example);
    for (const node *key = map->first; key; key = next_key(key))
        if (!add_pairs(r, key, form, pairs))
            return false;
    return true;
}

bool read_pairs(reader *r, const node *map, const pair_form *form, void *target) {
    pair_list pairs = {0};
    char *items = collect_pairs(r, map, form, &pairs)
                      ? reader_allocate(r, pairs.count, form->item_size)
                      : NULL;
    bool ok = items;
    for (size_t i = 0; ok && i < pairs.count; i++) {
        const pair *given = &pairs.items[i];
        char *stored = items + i * form->item_size, *number = stored + form->number_offset;
        memcpy(stored + form->name_offset, &given->key.text, sizeof given->key.text);
        memcpy(number, &given->number, sizeof given->number);
        ok = reader_mark(r, given->key.text, given->key.location) &&
             reader_mark(r, number, given->number_location);
    }
    store_list(target, items, pairs.count);
    return ok;
}
