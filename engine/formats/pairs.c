#include "formats/pairs.h"

#include "formats/tags.h"

static bool pair_tags(reader *r, const node *tags, double number, source_location where,
                      pile *pairs) {
    pile terms = {0};
    bool ok = collect_tags(r, tags, &terms);
    for (size_t i = 0; ok && i < terms.count; i++) {
        pair added = {((const term *)terms.items)[i], number, where};
        ok = pile_add(r, pairs, &added, 1, sizeof added);
    }
    return ok;
}

static bool add_pairs(reader *r, const node *key, const pair_form *shape, pile *pairs) {
    term written;
    double number = 0;
    if (value_of(key)->kind == NODE_NOTHING)
        return REJECT(r, key->location, "'%.*s' has no %s; write '%s'", QUOTE(key->value.text),
                      shape->noun, shape->example);
    return check_piece(r, key->value) && single_term(r, value_of(key), &written) &&
           shape->convert(r, written, &number) &&
           pair_tags(r, key, number, written.location, pairs);
}

bool collect_pairs(reader *r, const node *map, const pair_form *shape, pile *pairs) {
    if (map->kind != NODE_MAP)
        return REJECT(r, map->location, "write each %s as '%s', on a line of its own with no '- '",
                      shape->noun, shape->example);
    for (const node *key = map->first; key; key = next_key(key))
        if (!add_pairs(r, key, shape, pairs))
            return false;
    return true;
}

bool collect_weighted(reader *r, const node *value, const char *example, pile *pairs) {
    if (value->kind == NODE_MAP)
        return collect_pairs(r, value, &(pair_form){"weight", example, term_to_number}, pairs);
    return check_no_hashed_name(r, value) && pair_tags(r, value, 1, value->location, pairs);
}

bool store_pairs(reader *r, const pile *pairs, size_t item_size, pair_placer *fill, void *target) {
    char *items = reader_allocate(r, pairs->count, item_size);
    if (!items)
        return false;
    for (size_t i = 0; i < pairs->count; i++)
        if (!fill(r, (const pair *)pairs->items + i, items + i * item_size))
            return false;
    store_list(target, items, pairs->count);
    return true;
}

bool place_pair(reader *r, const pair *given, const char **name, double *number) {
    *name = given->key.text;
    *number = given->number;
    return reader_mark(r, *name, given->key.location) &&
           reader_mark(r, number, given->number_location);
}
