/* Numbers that go with times: a map such as "08:00: 120", or items that "for" can repeat. */
#include "formats/scenario/sections.h"

#include <stdlib.h>

typedef struct schedule {
    pair_form mapped; /* How the map is written. */
    const char *key;  /* What the number is called in an item. */
    value_reader *read_number;
} schedule;

/* A pair whose key is a time. */
typedef struct timed_pair {
    pair written;
    double seconds;
} timed_pair;

typedef VECTOR(timed_pair) timed_list;

/* The time becomes a number later, once its series is known. */
static bool read_time(reader *r, const node *value, void *target) {
    return single_term(r, value, target);
}

static bool read_into_pair(reader *r, const node *value, term_reader *convert, pair *target) {
    term written;
    target->number_location = value->value.written.location;
    return single_term(r, value, &written) && convert(r, written, &target->number);
}

static bool read_rate(reader *r, const node *value, void *target) {
    return read_into_pair(r, value, term_to_rate, target);
}

static bool read_agents(reader *r, const node *value, void *target) {
    return read_into_pair(r, value, term_to_count, target);
}

static bool add_time(reader *r, time_series series, pair written, timed_list *all) {
    double seconds;
    return term_to_moment_in(r, series, written.key, &seconds) &&
           READER_PUSH(r, all, {written, seconds});
}

static bool collect_times(reader *r, const node *value, const schedule *kind, timed_list *all) {
    const form_key keys[] = {
        {"at", read_time, INTO(pair, key), .required = true},
        {.name = "for"},
        {kind->key, kind->read_number, .required = true},
    };
    time_series series = {value->location, .of_rates = kind->read_number == read_rate};
    pair_list pairs = {0};
    item_list items = {0};
    bool ok = value->kind == NODE_LIST ? collect_items(r, value, &items)
                                       : collect_pairs(r, value, &kind->mapped, &pairs);
    for (size_t i = 0; ok && i < pairs.count; i++)
        ok = add_time(r, series, pairs.items[i], all);
    for (size_t i = 0; ok && i < items.count; i++) {
        pair written = {0};
        ok = read_item(r, &items.items[i], FORM("a time", keys), &written) &&
             (add_time(r, series, written, all) || blame_row(r, items.items[i].scope));
    }
    return ok;
}

/* Ties go by number, since qsort may leave them in any order. */
static int by_time(const void *a, const void *b) {
    const timed_pair *left = a, *right = b;
    int order = COMPARE(left->seconds, right->seconds);
    return order ? order : COMPARE(left->written.number, right->written.number);
}

static bool read_schedule(reader *r, const node *value, const schedule *kind, void *target) {
    timed_list all = {0};
    throng_timed *timed =
        collect_times(r, value, kind, &all) ? reader_allocate(r, all.count, sizeof *timed) : NULL;
    if (!timed)
        return false;
    if (all.count > 0)
        qsort(all.items, all.count, sizeof *all.items, by_time);
    for (size_t i = 0; i < all.count; i++) {
        const pair *written = &all.items[i].written;
        timed[i] = (throng_timed){all.items[i].seconds, written->number};
        if (kind->read_number == read_rate && i > 0 && timed[i].at == timed[i - 1].at)
            return REJECT(r, written->key.location,
                          "there are two rates for this time; remove one");
        if (!reader_mark(r, &timed[i].at, written->key.location) ||
            !reader_mark(r, &timed[i].value, written->number_location))
            return false;
    }
    store_list(target, timed, all.count);
    return true;
}

bool read_rates(reader *r, const node *value, void *target) {
    static const schedule rates = {
        {"rate", "08:00: 30/min", .convert = term_to_rate}, "rate", read_rate};
    return read_schedule(r, value, &rates, target);
}

bool read_timetable(reader *r, const node *value, void *target) {
    static const schedule timetable = {
        {"number of agents", "08:00: 120", .convert = term_to_count}, "agents", read_agents};
    return read_schedule(r, value, &timetable, target);
}
