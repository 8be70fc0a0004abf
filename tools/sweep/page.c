#include "page.h"

#include "common/page_file.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Made from web/ by the build. */
extern const unsigned char sweep_page[];
extern const size_t sweep_page_size;

/* These hold a page to about ten megabytes. A mean is one result at one point. */
enum { MOST_MEANS = 10000, MOST_DOTS = 300000, MOST_DOTS_A_MEAN = 200 };

exit_status check_page(const study *asked, const char *rows_path) {
    if (is_same_file(asked->report_path, rows_path))
        return fail(EXIT_BAD_INPUT, "--out and --report would both write %s", rows_path);
    if (asked->grid.point_count > MOST_PAGE_POINTS)
        return fail(EXIT_LIMIT, "--report can draw at most %d combinations of values, not %zu",
                    MOST_PAGE_POINTS, asked->grid.point_count);
    return EXIT_DONE;
}

/* Which of the results, and how many of their runs, the page has room for. */
typedef struct contents {
    bool *included; /* For each column. */
    size_t count, left_out;
    size_t drawn_seeds;
} contents;

static void include_results(contents *self, const statistics *found, bool are_shown) {
    const study *asked = found->study;
    for (size_t column = 0; column < asked->column_count; column++) {
        if (asked->columns[column].is_shown != are_shown ||
            !(is_printed(found, column) || has_values(found, column)))
            continue;
        self->included[column] = self->count < MOST_MEANS / asked->grid.point_count;
        ++*(self->included[column] ? &self->count : &self->left_out);
    }
}

static void choose_contents(contents *self, const statistics *found) {
    include_results(self, found, true);
    include_results(self, found, false);
    size_t room = MOST_DOTS / (self->count * found->study->grid.point_count + 1);
    room = room < MOST_DOTS_A_MEAN ? room : MOST_DOTS_A_MEAN;
    self->drawn_seeds = found->seed_count < room ? found->seed_count : room;
}

/* Adds a list for each drawn seed, with a value for each result in the page. */
static exit_status add_runs(json_t *point_json, size_t point, results_file *results,
                            const contents *drawn) {
    json_t *runs = json_array();
    for (size_t seed = 0; seed < drawn->drawn_seeds; seed++) {
        size_t run = run_at(&results->study->grid, point, seed);
        exit_status status = has_run(results, run) ? read_run(results, run) : EXIT_DONE;
        if (status != EXIT_DONE) {
            json_decref(runs);
            return status;
        }
        json_t *values = json_array();
        for (size_t i = 0; has_run(results, run) && i < results->study->column_count; i++)
            if (drawn->included[i])
                values =
                    with_item(values, isnan(results->values[i]) ? json_null()
                                                                : json_real(results->values[i]));
        runs = with_item(runs, values);
    }
    return json_object_set_new(point_json, "runs", runs) == 0 ? EXIT_DONE : fail_for_memory();
}

static json_t *results_json(const statistics *found, const contents *drawn) {
    json_t *list = json_array();
    const result_column *columns = found->study->columns;
    for (size_t i = 0; i < found->study->column_count; i++)
        if (drawn->included[i])
            list =
                with_item(list, json_pack("{s:s, s:b, s:i, s:s}", "name", columns[i].name, "shown",
                                          columns[i].is_shown, "better", columns[i].meaning.better,
                                          "unit", columns[i].meaning.unit));
    return list;
}

/* What the page says of how the sweep was made. */
typedef struct record {
    const findings *found;
    const command_line *given;
} record;

static json_t *printed_json(void (*print)(FILE *, const record *), const record *subject) {
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return NULL;
    print(stream, subject);
    json_t *result = fclose(stream) == 0 ? json_string(text) : NULL;
    free(text);
    return result;
}

static void print_scenarios(FILE *stream, const record *subject) {
    print_files(stream, subject->found->statistics.study);
}

static void print_command(FILE *stream, const record *subject) {
    print_command_line(stream, subject->given, subject->found->statistics.study);
}

/* As --seeds would take them. */
static void print_seeds(FILE *stream, const record *subject) {
    const statistics *found = &subject->found->statistics;
    const uint64_t *seeds = found->study->grid.seeds.items;
    for (size_t first = 0, last = 0; first < found->seed_count; first = ++last) {
        while (last + 1 < found->seed_count && seeds[last + 1] > seeds[last] &&
               seeds[last + 1] - seeds[last] == 1)
            last++;
        fprintf(stream, "%s%" PRIu64, first > 0 ? "," : "", seeds[first]);
        if (last > first)
            fprintf(stream, "..%" PRIu64, seeds[last]);
    }
}

static void print_ending(FILE *stream, const record *subject) {
    print_margins_ending(stream, subject->found);
}

static json_t *record_json(const findings *found, const contents *drawn,
                           const command_line *given) {
    const study *asked = found->statistics.study;
    json_t *axes = json_array(), *seeds = json_array();
    for (const axis *each = asked->grid.axes; each < asked->grid.axes + asked->grid.axis_count;
         each++)
        axes = with_item(axes, json_pack("{s:s, s:O}", "name", each->name, "values", each->values));
    for (size_t i = 0; i < drawn->drawn_seeds; i++)
        seeds = with_item(seeds, json_sprintf("%" PRIu64, asked->grid.seeds.items[i]));
    const record subject = {found, given};
    json_t *data = json_pack("{s:s, s:s, s:b}", "version", THRONG_VERSION, "title",
                             asked->title ? asked->title : "", "isWhole", found->is_whole);
    data = with_member(data, "files", printed_json(print_scenarios, &subject));
    data = with_member(data, "command", printed_json(print_command, &subject));
    data = with_member(data, "seedList", printed_json(print_seeds, &subject));
    data = with_member(data, "ending", printed_json(print_ending, &subject));
    data = with_member(data, "axes", axes);
    data = with_member(data, "drawnSeeds", seeds);
    data = with_count(data, "resultsLeftOut", drawn->left_out);
    return with_member(data, "results", results_json(&found->statistics, drawn));
}

exit_status put_findings_page(output_file *file, const findings *found, const command_line *given) {
    const study *asked = found->statistics.study;
    contents drawn = {.included = calloc(asked->column_count, sizeof *drawn.included)};
    if (!drawn.included)
        return fail_for_memory();
    choose_contents(&drawn, &found->statistics);
    json_t *data =
        with_members(findings_json(found, drawn.included), record_json(found, &drawn, given));
    /* The page is then the same however the sweep was resumed. */
    json_object_del(data, "resumed");
    json_t *points = json_object_get(data, "points");
    exit_status status = EXIT_DONE;
    for (size_t point = 0; point < json_array_size(points) && status == EXIT_DONE; point++)
        status = add_runs(json_array_get(points, point), point, found->results, &drawn);
    char *text = status == EXIT_DONE ? page_data_text(data) : NULL;
    if (text)
        put_page(file, sweep_page, sweep_page_size, text);
    else if (status == EXIT_DONE)
        status = fail_for_memory();
    free(text);
    json_decref(data);
    free(drawn.included);
    return status;
}
