#include "means.h"

#include "columns.h"
#include "common/wording.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>

typedef struct means {
    const results_file *results;
    const means_settings *settings;
    sample *samples;                  /* For each point, one for each column. */
    double *critical_ts;              /* Student's t for each size of sample; 0 until needed. */
    size_t stopped[RUN_ENDING_COUNT]; /* Runs, by why they stopped. */
} means;

static bool matches(const char *pattern, const char *name) {
    return strcmp(pattern, name) == 0 || fnmatch(pattern, name, FNM_CASEFOLD) == 0;
}

exit_status check_shown(const study *asked, const means_settings *settings) {
    for (char **pattern = settings->shown; pattern && *pattern; pattern++) {
        void *each = json_object_iter(asked->columns);
        while (each && !matches(*pattern, json_object_iter_key(each)))
            each = json_object_iter_next(asked->columns, each);
        if (!each)
            return fail(EXIT_BAD_INPUT,
                        "--show \"%s\" matches no result; they are named like finished, "
                        "goals.NAME.p90, areas.NAME.mean_wait and actions.NAME",
                        *pattern);
    }
    return EXIT_DONE;
}

static bool is_shown(const means_settings *settings, const char *name) {
    static char *const headlines[] = {"finished",           "active",       "stuck",
                                      "evacuation_seconds", "goals.*.mean", NULL};
    for (char *const *pattern = settings->shown ? settings->shown : headlines; *pattern; pattern++)
        if (matches(*pattern, name))
            return true;
    return settings->json && !settings->shown;
}

static sample *sample_at(const means *self, size_t point, size_t column) {
    return &self->samples[point * self->results->study->column_count + column];
}

static double margin_of(const means *self, const sample *values) {
    double *t = &self->critical_ts[values->count];
    if (*t == 0)
        *t = critical_t(self->settings->percent / 100, values->count - 1);
    return *t * standard_deviation(values) / sqrt((double)values->count);
}

static json_t *sample_json(const means *self, const sample *values) {
    json_t *result = with_count(json_object(), "n", values->count);
    result = with_count(result, "cut_off", values->cut_off);
    result = with_member(result, "mean", values->count ? json_real(values->mean) : json_null());
    if (values->count < 2)
        return with_members(result, json_pack("{s:n, s:n, s:n}", "sd", "low", "high"));
    double margin = margin_of(self, values);
    return with_members(result,
                        json_pack("{s:f, s:f, s:f}", "sd", standard_deviation(values), "low",
                                  values->mean - margin, "high", values->mean + margin));
}

static json_t *point_json(const means *self, size_t point) {
    const study *asked = self->results->study;
    json_t *set = json_object(), *columns = json_object(), *path;
    for (const axis *each = asked->grid.axes; each < asked->grid.axes + asked->grid.axis_count;
         each++)
        set = with_member(set, each->name, json_string(value_at(each, point)));
    const char *name;
    const sample *values = sample_at(self, point, 0);
    json_object_foreach(asked->columns, name, path) {
        if (is_shown(self->settings, name))
            columns = with_member(columns, name, sample_json(self, values));
        values++;
    }
    return with_member(with_member(json_object(), "set", set), "measures", columns);
}

static json_t *means_json(const means *self) {
    const grid *grid = &self->results->study->grid;
    json_t *result = with_count(json_object(), "planned", grid->run_count), *points = json_array();
    result = with_count(result, "runs", self->results->done);
    result = with_count(result, "resumed", self->results->resumed);
    json_t *stopped = json_object();
    for (size_t i = 0; i < RUN_ENDING_COUNT; i++)
        if (self->stopped[i] > 0)
            stopped = with_count(stopped, endings[i].word, self->stopped[i]);
    result = with_member(result, "stopped", stopped);
    result = with_real(result, "confidence", self->settings->percent);
    for (size_t point = 0; point < grid->point_count; point++)
        points = with_item(points, point_json(self, point));
    return with_member(result, "points", points);
}

/* Prints to the second digit of the margin, since any more are noise. */
static void print_sample(const means *self, const sample *values) {
    double margin = values->count > 1 ? margin_of(self, values) : 0;
    int decimals = margin > 0 ? (int)fmin(fmax(1 - floor(log10(margin)), 0), 9) : 0;
    if (values->count == 0)
        printf("%14s%11s", "-", "");
    else if (values->count == 1)
        printf("%14.9g%11s", values->mean, "");
    else if (margin == 0)
        printf("%14.9g ± %-8d", values->mean, 0);
    else
        printf("%14.*f ± %-8.*f", decimals, values->mean, decimals, margin);
}

static void print_column(const means *self, const char *name, size_t column) {
    const grid *grid = &self->results->study->grid;
    size_t seen = 0;
    for (size_t point = 0; point < grid->point_count; point++)
        seen += sample_at(self, point, column)->count;
    if (seen == 0 && !self->settings->shown)
        return;
    if (grid->axis_count > 0)
        printf("%s\n", name);
    for (size_t point = 0; point < grid->point_count; point++) {
        const sample *values = sample_at(self, point, column);
        print_sample(self, values);
        print_point(stdout, grid, point);
        if (grid->axis_count == 0)
            printf(" %s", name);
        if (values->count < grid->seeds.count)
            printf(" (in %zu of %zu runs)", values->count, grid->seeds.count);
        if (values->cut_off > 0)
            printf(" (* cut off: leaves out the unfinished of %s)",
                   counted(values->cut_off, "run").text);
        putchar('\n');
    }
}

static void print_text(const means *self) {
    const results_file *results = self->results;
    printf("%s in %s", counted(results->done, "run").text, results->path);
    if (results->resumed > 0)
        printf(", %s from before", grouped(results->resumed).text);
    for (size_t i = 0; i < RUN_ENDING_COUNT; i++)
        if (self->stopped[i] > 0 && endings[i].cut_off_as)
            printf("; %s stopped, as %s", grouped(self->stopped[i]).text, endings[i].cut_off_as);
    printf(". Means over %s, with %g%% confidence intervals:\n\n",
           counted(results->study->grid.seeds.count, "seed").text, self->settings->percent);
    const char *name;
    json_t *path;
    size_t column = 0;
    json_object_foreach(results->study->columns, name, path) {
        if (is_shown(self->settings, name))
            print_column(self, name, column);
        column++;
    }
    if (!self->settings->shown)
        printf("\n--show '*' prints all %zu results.\n", column);
}

static void add_run(means *self, sample *samples, const double *values) {
    const char *name;
    json_t *path;
    json_object_foreach(self->results->study->columns, name, path) {
        if (!isnan(*values))
            add_to_sample(samples, *values);
        samples++->cut_off += is_cut_off(path, values, self->results->ending);
        values++;
    }
}

static exit_status gather(means *self, results_file *results) {
    const study *asked = results->study;
    for (size_t run = 0; run < asked->grid.run_count; run++) {
        if (!has_run(results, run))
            continue;
        exit_status status = read_run(results, run);
        if (status != EXIT_DONE)
            return status;
        self->stopped[results->ending]++;
        add_run(self, sample_at(self, point_of(&asked->grid, run), 0), results->values);
    }
    return EXIT_DONE;
}

exit_status print_means(results_file *results, const means_settings *settings) {
    const study *asked = results->study;
    means self = {.results = results,
                  .settings = settings,
                  .samples =
                      calloc(asked->grid.point_count * asked->column_count, sizeof *self.samples),
                  .critical_ts = calloc(asked->grid.seeds.count + 1, sizeof *self.critical_ts)};
    exit_status status =
        self.samples && self.critical_ts ? gather(&self, results) : fail_for_memory();
    if (status == EXIT_DONE && settings->json)
        status = print_json(means_json(&self), status);
    else if (status == EXIT_DONE)
        print_text(&self);
    free(self.samples);
    free(self.critical_ts);
    return status;
}
