#include "short_summary.h"

#include <stdlib.h>

enum { MOST_ROWS = 200 };

typedef struct ranked {
    double rank;
    const char *name;
} ranked;

static int highest_first(const void *a, const void *b) {
    const ranked *left = a, *right = b;
    if (left->rank != right->rank)
        return left->rank > right->rank ? -1 : 1;
    return strcmp(left->name, right->name);
}

/* The members of `results` that are highest in `key`, as pairs of a name and a value. Those that
 * lack the key are left out. With no key, they keep their order. */
static json_t *top_rows(json_t *results, const char *key) {
    size_t count = 0;
    ranked *rows = calloc(json_object_size(results) + 1, sizeof *rows);
    if (!rows)
        return NULL;
    const char *name;
    json_t *result;
    json_object_foreach(results, name, result) {
        const json_t *rank = key ? json_object_get(result, key) : NULL;
        if (rank || !key)
            rows[count++] = (ranked){json_number_value(rank), name};
    }
    if (key)
        qsort(rows, count, sizeof *rows, highest_first);
    json_t *top = json_array();
    for (size_t i = 0; i < count && i < MOST_ROWS; i++)
        top = with_item(top,
                        json_pack("[s, O]", rows[i].name, json_object_get(results, rows[i].name)));
    free(rows);
    return json_pack("{s:o, s:I}", "rows", top, "count", (json_int_t)count);
}

static json_t *first_rows(const json_t *list) {
    json_t *first = json_array();
    for (size_t i = 0; i < json_array_size(list) && i < MOST_ROWS; i++)
        first = with_item(first, json_incref(json_array_get(list, i)));
    return json_pack("{s:o, s:I}", "rows", first, "count", (json_int_t)json_array_size(list));
}

/* Adds one area's amount of a good to that good's totals. */
static json_t *with_amount(json_t *goods, const char *good, const char *area, json_int_t amount) {
    json_int_t total = 0, areas = 0, most = 0;
    const char *fullest = NULL;
    const json_t *before = json_object_get(goods, good);
    if (before) {
        total = json_integer_value(json_object_get(before, "total"));
        areas = json_integer_value(json_object_get(before, "areas"));
        most = json_integer_value(json_object_get(before, "most"));
        fullest = json_string_value(json_object_get(before, "fullest"));
    }
    if (before && amount == 0)
        return goods;
    return with_member(goods, good,
                       json_pack("{s:I, s:I, s:I, s:s?}", "total", total + amount, "areas",
                                 areas + (amount > 0), "most", amount > most ? amount : most,
                                 "fullest", amount > most ? area : fullest));
}

static json_t *stock_rows(json_t *areas) {
    json_t *goods = json_object(), *area, *amount;
    const char *name, *good;
    json_object_foreach(areas, name, area) {
        json_object_foreach(json_object_get(area, "stock"), good, amount) {
            goods = with_amount(goods, good, name, json_integer_value(amount));
        }
    }
    json_t *rows = goods ? top_rows(goods, "total") : NULL;
    json_decref(goods);
    return rows;
}

/* Each row has its `from` and its `to`, and a name that only orders the ties. */
static json_t *trip_rows(json_t *trips) {
    json_t *pairs = json_object(), *destinations, *trip;
    const char *from, *to;
    json_object_foreach(trips, from, destinations) {
        json_object_foreach(destinations, to, trip) {
            char number[24];
            snprintf(number, sizeof number, "%012zu", json_object_size(pairs));
            json_t *ends = json_pack("{s:s, s:s}", "from", from, "to", to);
            pairs = with_member(pairs, number, with_members(ends, json_incref(trip)));
        }
    }
    json_t *rows = pairs ? top_rows(pairs, "total_delay") : NULL;
    json_decref(pairs);
    return rows;
}

static json_t *action_rows(json_t *actions) {
    json_t *results = json_object(), *begun;
    const char *name;
    json_object_foreach(actions, name, begun) {
        results = with_member(results, name, json_pack("{s:O}", "begun", begun));
    }
    json_t *rows = results ? top_rows(results, "begun") : NULL;
    json_decref(results);
    return rows;
}

json_t *short_summary(const summary *outcome) {
    static const char *const kept[] = {
        "ticks",         "seconds", "spawned", "finished",       "active",
        "stuck",         "digest",  "threads", "warmup_seconds", "evacuation_seconds",
        "alarm_seconds", "tick_ms", "budget"};
    static const struct {
        const char *name, *member, *ranked_by;
    } tables[] = {
        {"areas", "areas", "mean_queue"},
        {"goals", "goals", "journeys"},
        {"events", "events", "agents"},
        {"gate_lines", "gate_lines", "served"},
        {"vehicles", "vehicles", "departures"},
        {"stairs", "stairs", "riders"},
        {"lines", "measures", "crossings"},
        {"shapes", "measures", "peak_density"},
        {"levels", "levels", NULL},
        {"kinds", "kinds", "total_delay"},
    };
    json_t *whole = summary_json(outcome);
    json_t *result =
        json_pack("{s:o, s:o, s:o, s:s}", "stock", stock_rows(json_object_get(whole, "areas")),
                  "unfinished", first_rows(json_object_get(whole, "unfinished")), "reasons",
                  first_rows(json_object_get(whole, "stuck_reasons")), "ending",
                  clause_for(outcome->done->ending).text);
    result = with_member(result, "actions", action_rows(json_object_get(whole, "actions")));
    result = with_member(result, "trips", trip_rows(json_object_get(whole, "trips")));
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        result =
            with_member(result, tables[i].name,
                        top_rows(json_object_get(whole, tables[i].member), tables[i].ranked_by));
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        result = with_member(result, kept[i], json_incref(json_object_get(whole, kept[i])));
    json_decref(whole);
    return result;
}
