#include "baseline.h"
#include "findings.h"

#include <math.h>

static json_t *with_figure(json_t *object, const char *key, double value) {
    return with_member(object, key, isfinite(value) ? json_real(value) : json_null());
}

static json_t *estimate_json(const sample *values, estimate found) {
    json_t *result = with_count(json_object(), "n", values->count);
    result = with_count(result, "cut_off", values->cut_off);
    result = with_figure(result, "mean", found.mean);
    result = with_figure(result, "sd", found.sd);
    result = with_figure(result, "low", found.mean - found.margin);
    return with_figure(result, "high", found.mean + found.margin);
}

static json_t *mean_json(const statistics *found, size_t point, size_t column) {
    const sample *values = sample_at(found, point, column);
    return estimate_json(values, estimate_of(values, &found->table));
}

static json_t *difference_json(const statistics *found, size_t point, size_t column) {
    const pairs *paired = pairs_at(found, point, column);
    comparison compared = comparison_at(found, point, column);
    const difference *gap = &compared.difference;
    json_t *result = estimate_json(&paired->differences, gap->absolute);
    result = with_figure(result, "percent", gap->percent);
    result = with_figure(result, "percent_low", gap->percent_low);
    result = with_figure(result, "percent_high", gap->percent_high);
    result = with_figure(result, "p", gap->p);
    result = with_count(result, "only_here", paired->only_here);
    result = with_count(result, "only_in_baseline", paired->only_in_baseline);
    return with_members(result, json_pack("{s:s, s:s?}", "verdict", compared.verdict, "judgement",
                                          compared.judgement));
}

static json_t *set_json(const grid *grid, size_t point) {
    json_t *set = json_object();
    for (const axis *each = grid->axes; each < grid->axes + grid->axis_count; each++)
        set = with_member(set, each->name, json_string(value_at(each, point)));
    return set;
}

static json_t *point_json(const statistics *found, size_t point, const bool *included) {
    const grid *grid = &found->study->grid;
    bool has_baseline = is_compared(grid, point);
    json_t *means = json_object(), *differences = has_baseline ? json_object() : NULL;
    for (size_t column = 0; column < found->study->column_count; column++) {
        const result_column *result = &found->study->columns[column];
        if (!(included ? included[column] : result->is_shown || !found->study->has_patterns))
            continue;
        means = with_member(means, result->name, mean_json(found, point, column));
        if (has_baseline)
            differences =
                with_member(differences, result->name, difference_json(found, point, column));
    }
    json_t *result = with_member(json_object(), "set", set_json(grid, point));
    result = with_member(result, "measures", means);
    if (!has_baseline)
        return result;
    result = with_count(result, "baseline", baseline_of(grid, point));
    return with_member(result, "differences", differences);
}

static json_t *with_baseline(json_t *result, const statistics *found) {
    const grid *grid = &found->study->grid;
    json_t *chosen = json_object();
    for (const axis *each = grid->axes; each < grid->axes + grid->axis_count; each++)
        if (each->has_baseline)
            chosen =
                with_member(chosen, each->name, json_string(value_at(each, baseline_of(grid, 0))));
    return with_count(with_member(result, "baseline", chosen), "comparisons", found->comparisons);
}

static json_t *margins_json(const findings *self) {
    const margins_check *check = &self->margins;
    json_t *result = json_pack("{s:b}", "met", self->is_whole && are_margins_met(check));
    result = with_count(result, "intervals", check->intervals);
    result = with_count(result, "wide", check->wide);
    result = with_count(result, "missing", check->missing);
    return with_count(result, "max_seeds", self->statistics.study->grid.seeds.count);
}

json_t *findings_json(const findings *self, const bool *included) {
    const statistics *found = &self->statistics;
    const grid *grid = &found->study->grid;
    json_t *result = with_count(json_object(), "planned", grid->point_count * found->seed_count);
    result = with_count(result, "runs", self->results->done);
    result = with_count(result, "resumed", self->results->resumed);
    result = with_count(result, "seeds", found->seed_count);
    json_t *stopped = json_object(), *points = json_array();
    for (size_t i = 0; i < RUN_ENDING_COUNT; i++)
        if (found->stopped[i] > 0)
            stopped = with_count(stopped, endings[i].word, found->stopped[i]);
    result = with_member(result, "stopped", stopped);
    result = with_real(result, "confidence", found->study->percent);
    if (found->pairs)
        result = with_baseline(result, found);
    if (self->margins.intervals > 0)
        result = with_member(result, "margins", margins_json(self));
    for (size_t point = 0; point < grid->point_count; point++)
        points = with_item(points, point_json(found, point, included));
    return with_member(result, "points", points);
}
