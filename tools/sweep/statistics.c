#include "statistics.h"

#include "baseline.h"

#include <math.h>
#include <stdlib.h>

/* One run's results. */
typedef struct reading {
    double value;
    bool is_cut_off;
} reading;

static exit_status take_run(results_file *results, size_t run, reading *readings) {
    exit_status status = read_run(results, run);
    if (status != EXIT_DONE)
        return status;
    const result_column *columns = results->study->columns;
    const double *values = results->values;
    bool has_unfinished = false;
    for (size_t i = 0; i < results->study->column_count; i++)
        has_unfinished |= columns[i].meaning.counts_unfinished && values[i] > 0;
    for (size_t i = 0; i < results->study->column_count; i++)
        readings[i] = (reading){values[i], is_cut_off(&columns[i].meaning, &values[i],
                                                      results->ending, has_unfinished)};
    return EXIT_DONE;
}

/* `own` has room for two runs' readings. */
static exit_status add_run(statistics *self, results_file *results, size_t point, size_t seed,
                           reading *own) {
    const grid *grid = &self->study->grid;
    size_t count = self->study->column_count;
    exit_status status = take_run(results, run_at(grid, point, seed), own);
    if (status != EXIT_DONE)
        return status;
    self->stopped[results->ending]++;
    for (size_t i = 0; i < count; i++) {
        if (!isnan(own[i].value))
            add_to_sample(sample_at(self, point, i), own[i].value);
        sample_at(self, point, i)->cut_off += own[i].is_cut_off;
    }
    size_t partner = run_at(grid, baseline_of(grid, point), seed);
    if (!is_compared(grid, point) || !has_run(results, partner))
        return EXIT_DONE;
    reading *base = own + count;
    status = take_run(results, partner, base);
    for (size_t i = 0; i < count && status == EXIT_DONE; i++) {
        add_pair(pairs_at(self, point, i), own[i].value, base[i].value);
        pairs_at(self, point, i)->differences.cut_off += own[i].is_cut_off || base[i].is_cut_off;
    }
    return status;
}

exit_status gather_statistics(statistics *self, results_file *results, size_t seed_count) {
    const study *asked = results->study;
    size_t cells = asked->grid.point_count * asked->column_count;
    size_t comparisons = count_comparisons(&asked->grid);
    release_statistics(self);
    *self = (statistics){.study = asked,
                         .seed_count = seed_count,
                         .comparisons = comparisons,
                         .table = {asked->percent / 100, calloc(seed_count + 1, sizeof(double))},
                         .samples = calloc(cells, sizeof *self->samples),
                         .pairs = comparisons ? calloc(cells, sizeof *self->pairs) : NULL};
    reading *readings = calloc(2 * asked->column_count, sizeof *readings);
    if (!readings || !self->table.by_count || !self->samples || (comparisons && !self->pairs)) {
        free(readings);
        return fail_for_memory();
    }
    exit_status status = EXIT_DONE;
    for (size_t point = 0; point < asked->grid.point_count; point++)
        for (size_t seed = 0; seed < seed_count && status == EXIT_DONE; seed++)
            if (has_run(results, run_at(&asked->grid, point, seed)))
                status = add_run(self, results, point, seed, readings);
    free(readings);
    return status;
}

void release_statistics(statistics *self) {
    free(self->table.by_count);
    free(self->samples);
    free(self->pairs);
}

bool is_unmade_trip(const statistics *self, size_t column) {
    if (!self->study->columns[column].meaning.is_of_trip)
        return false;
    for (size_t point = 0; point < self->study->grid.point_count; point++) {
        const sample *values = sample_at(self, point, column);
        if (self->study->columns[column].meaning.counts_journeys ? values->mean > 0
                                                                 : values->count > 0)
            return false;
    }
    return true;
}

bool has_values(const statistics *self, size_t column) {
    for (size_t point = 0; point < self->study->grid.point_count; point++)
        if (sample_at(self, point, column)->count > 0)
            return !is_unmade_trip(self, column);
    return false;
}

bool is_printed(const statistics *self, size_t column) {
    const result_column *result = &self->study->columns[column];
    bool is_named = self->study->has_patterns || has_target(result);
    return result->is_shown &&
           (is_named ? !is_unmade_trip(self, column) : has_values(self, column));
}

comparison comparison_at(const statistics *self, size_t point, size_t column) {
    static const char *const words[] = {[VERDICT_UNKNOWN] = "too few pairs",
                                        [VERDICT_SAME] = "the same",
                                        [VERDICT_UNCLEAR] = "no clear difference",
                                        [VERDICT_PERHAPS_LOWER] = "perhaps lower",
                                        [VERDICT_PERHAPS_HIGHER] = "perhaps higher",
                                        [VERDICT_LOWER] = "lower",
                                        [VERDICT_HIGHER] = "higher"};
    const pairs *paired = pairs_at(self, point, column);
    comparison result = {
        difference_of(paired, &self->table, self->comparisons),
        .is_partial =
            paired->differences.cut_off + paired->only_here + paired->only_in_baseline > 0};
    verdict found = result.difference.verdict;
    result.verdict = words[found];
    int gain = ((found == VERDICT_HIGHER) - (found == VERDICT_LOWER)) *
               self->study->columns[column].meaning.better;
    if (gain != 0 && !result.is_partial)
        result.judgement = gain > 0 ? "better" : "worse";
    return result;
}
