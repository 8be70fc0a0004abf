/* The summary's tables of lines, shapes, levels, kinds and trips. They are printed from the JSON,
 * and a name comes last in its row. */
#include "common/measures.h"
#include "common/wording.h"
#include "run_command.h"

#include <stdio.h>

enum { MOST_COLUMNS = 6, FIRST_WIDTH = 19 };

typedef struct column {
    const char *title, *key;
    int places; /* After the decimal point. */
    const char *unit;
} column;

typedef struct table {
    const char *title;
    size_t least_rows;     /* Fewer would only repeat what other tables say. */
    const char *ranked_by; /* Null keeps the scenario's order. */
    column columns[MOST_COLUMNS + 1];
} table;

static const table lines = {"Lines",
                            1,
                            NULL,
                            {{"crossings", "crossings", 0, ""},
                             {"forward", "forward", 0, ""},
                             {"backward", "backward", 0, ""},
                             {"mean flow", "mean_flow", 2, "/s"},
                             {"peak flow", "peak_flow", 2, "/s"},
                             {"last at", "last", 1, " s"}}};
static const table shapes = {"Shapes",
                             1,
                             NULL,
                             {{"m2", "square_metres", 1, ""},
                              {"mean density", "mean_density", 2, "/m2"},
                              {"peak density", "peak_density", 2, "/m2"},
                              {"mean speed", "mean_speed", 2, " m/s"},
                              {"time above", "seconds_above", 1, " s"},
                              {"density of", "above", 2, "/m2"}}};
static const table levels = {"Levels",
                             2,
                             NULL,
                             {{"at most", "most_people", 0, ""},
                              {"at the end", "people", 0, ""},
                              {"clear in", "clearance_seconds", 1, " s"}}};
#define JOURNEY_COLUMNS                                                                            \
    {                                                                                              \
        {"journeys", "journeys", 0, ""}, {"mean time", "mean", 1, " s"},                           \
            {"longest", "longest", 1, " s"}, {"mean delay", "mean_delay", 1, " s"},                \
    }
static const table kinds = {"Kinds", 2, "total_delay", JOURNEY_COLUMNS};
static const table trips = {"Trips", 2, "total_delay", JOURNEY_COLUMNS};

static int width_of(const table *own, const column *each) {
    int width = (int)strlen(each->title) + 1;
    return each == own->columns ? FIRST_WIDTH : width < 10 ? 10 : width;
}

static void print_header(const table *own) {
    printf("%-10s%9s", own->title, own->columns->title);
    for (const column *each = own->columns + 1; each->title; each++)
        printf("%*s", width_of(own, each), each->title);
    putchar('\n');
}

static void print_row(const table *own, const json_t *row) {
    const json_t *results = json_array_get(row, 1);
    for (const column *each = own->columns; each->title; each++) {
        const json_t *value = json_object_get(results, each->key);
        phrase cell = {"-"};
        if (json_is_integer(value))
            cell = grouped((uint64_t)json_integer_value(value));
        else if (json_is_real(value))
            snprintf(cell.text, sizeof cell.text, "%.*f%s", each->places, json_real_value(value),
                     each->unit);
        printf(" %*s", width_of(own, each) - 1, cell.text);
    }
    printf("  %s%s\n", json_string_value(json_array_get(row, 0)),
           json_is_true(json_object_get(results, "cut_off")) ? " (so far)" : "");
}

/* Takes over the rows, which are pairs of a name and its results. False if they are null. */
static bool print_table(const table *own, json_t *rows) {
    ranking best = {0};
    for (uint32_t i = 0; json_array_size(rows) >= own->least_rows && i < json_array_size(rows); i++)
        rank_row(&best, i,
                 json_number_value(
                     json_object_get(json_array_get(json_array_get(rows, i), 1), own->ranked_by)));
    if (best.listed > 0)
        print_header(own);
    for (uint32_t i = 0; i < best.listed; i++)
        print_row(own, json_array_get(rows, best.rows[i]));
    print_unlisted(&best);
    bool has_rows = rows;
    json_decref(rows);
    return has_rows;
}

/* Adds the members of a section that have the table's first column. */
static json_t *with_rows(json_t *rows, const table *own, const char *before, const char *between,
                         json_t *section) {
    const char *name;
    json_t *results;
    json_object_foreach(section, name, results) {
        if (json_object_get(results, own->columns->key))
            rows = with_item(
                rows, json_pack("[o, O]", json_sprintf("%s%s%s", before, between, name), results));
    }
    return rows;
}

static bool print_section(const table *own, const char *before, json_t *section) {
    return print_table(own, with_rows(json_array(), own, before, "", section));
}

bool print_measures(const run *done, json_t *results) {
    if (throng_measure_of(done->scenario, 0) && !throng_is_walking(done->world))
        printf("%-10snone, as nobody walks\n", "Measures");
    return print_section(&lines, "", json_object_get(results, "measures")) &&
           print_section(&shapes, "", json_object_get(results, "measures")) &&
           print_section(&levels, "level ", json_object_get(results, "levels"));
}

bool print_trips(json_t *results) {
    json_t *rows = json_array(), *from_there;
    const char *origin;
    json_object_foreach(json_object_get(results, "trips"), origin, from_there) {
        rows = with_rows(rows, &trips, origin, " to ", from_there);
    }
    bool has_kinds = print_section(&kinds, "", json_object_get(results, "kinds"));
    return print_table(&trips, rows) && has_kinds;
}
