#include "formats/schedules.h"

#include "formats/items.h"
#include "formats/pairs.h"
#include "formats/times.h"

#include <stdlib.h>

typedef struct located {
    double number;
    source_location location;
} located;

typedef struct stop {
    term time;
    located at, value;
} stop;

static bool locate(reader *r, const node *value, term_reader *convert, located *result) {
    term written;
    result->location = value->value.written.location;
    return single_term(r, value, &written) && convert(r, written, &result->number);
}

/* The time becomes a number once its series is known. */
static bool read_stop_time(reader *r, const node *value, void *target) {
    return single_term(r, value, target);
}

static bool read_stop_rate(reader *r, const node *value, void *target) {
    return locate(r, value, term_to_rate, target);
}

static bool read_stop_agents(reader *r, const node *value, void *target) {
    return locate(r, value, term_to_count, target);
}

static bool add_stop(reader *r, time_series series, stop added, pile *stops) {
    added.at.location = added.time.location;
    return term_to_moment_in(r, series, added.time, &added.at.number) &&
           pile_add(r, stops, &added, 1, sizeof added);
}

static bool collect_mapped(reader *r, const node *map, const pair_form *shape, pile *stops) {
    time_series series = {map->location, shape->convert == term_to_rate};
    pile pairs = {0};
    bool ok = collect_pairs(r, map, shape, &pairs);
    for (size_t i = 0; ok && i < pairs.count; i++) {
        const pair *given = (const pair *)pairs.items + i;
        stop added = {.time = given->key, .value = {given->number, given->number_location}};
        ok = add_stop(r, series, added, stops);
    }
    return ok;
}

static bool collect_listed(reader *r, const node *list, const char *key, value_reader *read_value,
                           pile *stops) {
    const field fields[] = {
        {"at", read_stop_time, offsetof(stop, time), FIELD_REQUIRED},
        {"for", NULL, 0, 0},
        {key, read_value, offsetof(stop, value), FIELD_REQUIRED},
        {NULL, NULL, 0, 0},
    };
    time_series series = {list->location, read_value == read_stop_rate};
    pile items = {0};
    bool ok = collect_items(r, list, &items);
    for (size_t i = 0; ok && i < items.count; i++) {
        const item *repeat = (const item *)items.items + i;
        stop added = {0};
        ok = read_item(r, repeat, &(form){"a time", fields}, &added) &&
             (add_stop(r, series, added, stops) || blame_row(r, repeat->scope));
    }
    return ok;
}

static int compare(double a, double b) {
    return (a > b) - (a < b);
}

/* Ties go by value, since qsort may leave them in any order. */
static int by_time(const void *a, const void *b) {
    const stop *left = a, *right = b;
    int order = compare(left->at.number, right->at.number);
    return order ? order : compare(left->value.number, right->value.number);
}

static bool store_stops(reader *r, const pile *stops, void *target) {
    throng_timed *timed = reader_allocate(r, stops->count, sizeof *timed);
    if (!timed)
        return false;
    if (stops->count > 0)
        qsort(stops->items, stops->count, sizeof(stop), by_time);
    for (size_t i = 0; i < stops->count; i++) {
        const stop *given = (const stop *)stops->items + i;
        timed[i] = (throng_timed){given->at.number, given->value.number};
        if (!reader_mark(r, &timed[i].at, given->at.location) ||
            !reader_mark(r, &timed[i].value, given->value.location))
            return false;
    }
    store_list(target, timed, stops->count);
    return true;
}

static bool check_times_differ(reader *r, const pile *sorted) {
    const stop *stops = sorted->items;
    for (size_t i = 1; i < sorted->count; i++)
        if (stops[i].at.number == stops[i - 1].at.number)
            return REJECT(r, stops[i].at.location, "there are two rates for this time; remove one");
    return true;
}

bool read_rates(reader *r, const node *value, void *target) {
    static const pair_form mapped = {"rate", "08:00: 30/min", term_to_rate};
    pile stops = {0};
    return (value->kind == NODE_LIST ? collect_listed(r, value, "rate", read_stop_rate, &stops)
                                     : collect_mapped(r, value, &mapped, &stops)) &&
           store_stops(r, &stops, target) && check_times_differ(r, &stops);
}

bool read_timetable(reader *r, const node *value, void *target) {
    static const pair_form mapped = {"number of agents", "08:00: 120", term_to_count};
    pile stops = {0};
    return (value->kind == NODE_LIST ? collect_listed(r, value, "agents", read_stop_agents, &stops)
                                     : collect_mapped(r, value, &mapped, &stops)) &&
           store_stops(r, &stops, target);
}
