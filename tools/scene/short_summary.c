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

/* The members of `results` that are highest in `key`, as pairs of a name and a value. */
static json_t *top_rows(json_t *results, const char *key) {
    size_t count = 0;
    ranked *rows = calloc(json_object_size(results) + 1, sizeof *rows);
    if (!rows)
        return NULL;
    const char *name;
    json_t *result;
    json_object_foreach(results, name, result) {
        rows[count++] = (ranked){json_number_value(json_object_get(result, key)), name};
    }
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

json_t *short_summary(const summary *outcome) {
    static const char *const kept[] = {
        "ticks",  "seconds", "spawned",        "finished",           "active",  "stuck",
        "digest", "threads", "warmup_seconds", "evacuation_seconds", "tick_ms", "budget"};
    json_t *whole = summary_json(outcome);
    json_t *result = json_pack("{s:o, s:o, s:o}", "areas",
                               top_rows(json_object_get(whole, "areas"), "mean_queue"), "goals",
                               top_rows(json_object_get(whole, "goals"), "journeys"), "reasons",
                               first_rows(json_object_get(whole, "stuck_reasons")));
    result = with_member(result, "events", top_rows(json_object_get(whole, "events"), "agents"));
    result = with_member(result, "ending", json_string(clause_for(outcome->done->ending).text));
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        result = with_member(result, kept[i], json_incref(json_object_get(whole, kept[i])));
    json_decref(whole);
    return result;
}
