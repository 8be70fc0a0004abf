#include "baseline.h"
#include "common/wording.h"
#include "findings.h"

#include <math.h>

/* Prints to the second digit of the margin, since any more are noise. */
static int decimals_for(double margin) {
    return (int)fmin(fmax(1 - floor(log10(margin)), 0), 9);
}

static void print_estimate(estimate found, bool has_sign) {
    has_sign &= found.mean != 0;
    if (isnan(found.mean))
        printf("%14s", "-");
    else if (found.margin > 0)
        printf(has_sign ? "%+14.*f" : "%14.*f", decimals_for(found.margin), found.mean);
    else
        printf(has_sign ? "%+14.9g" : "%14.9g", found.mean);
    if (isnan(found.margin))
        printf("%11s", "");
    else
        printf(" ± %-8.*f", found.margin > 0 ? decimals_for(found.margin) : 0, found.margin);
}

static void print_gaps(const sample *values, size_t seed_count, const char *noun) {
    if (values->count < seed_count)
        printf(" (in %zu of %zu %ss)", values->count, seed_count, noun);
    if (values->cut_off > 0)
        printf(" (* cut off: leaves out the unfinished of %s)",
               counted(values->cut_off, noun).text);
}

static void print_means(const statistics *found, const char *name, size_t column) {
    const grid *grid = &found->study->grid;
    if (grid->axis_count > 0)
        printf("%s\n", name);
    for (size_t point = 0; point < grid->point_count; point++) {
        const sample *values = sample_at(found, point, column);
        print_estimate(estimate_of(values, &found->table), false);
        print_point(stdout, grid, point);
        if (grid->axis_count == 0)
            printf(" %s", name);
        print_gaps(values, found->seed_count, "run");
        putchar('\n');
    }
}

static void print_percent(const difference *gap) {
    char text[96] = "";
    double margin = (gap->percent_high - gap->percent_low) / 2;
    int decimals = gap->absolute.margin > 0 && margin > 0 ? decimals_for(margin) : 1;
    if (gap->verdict != VERDICT_SAME && !isnan(margin))
        snprintf(text, sizeof text, "%+.*f%% (%+.*f to %+.*f)", decimals, gap->percent, decimals,
                 gap->percent_low, decimals, gap->percent_high);
    else if (gap->verdict != VERDICT_SAME && !isnan(gap->percent))
        snprintf(text, sizeof text, "%+.1f%%", gap->percent);
    printf(" %-26s", text);
}

/* Which of the notes under the differences are called for. */
typedef struct notes {
    bool has_perhaps, has_unclear, has_partial;
    size_t varying; /* The results in which there is any difference. */
} notes;

static void print_difference(const statistics *found, size_t point, size_t column, notes *needed) {
    const pairs *paired = pairs_at(found, point, column);
    comparison compared = comparison_at(found, point, column);
    verdict said = compared.difference.verdict;
    print_estimate(compared.difference.absolute, true);
    print_percent(&compared.difference);
    print_point(stdout, &found->study->grid, point);
    printf(": %s", compared.verdict);
    if (compared.judgement)
        printf(", which is %s", compared.judgement);
    print_gaps(&paired->differences, found->seed_count, "pair");
    if (paired->only_in_baseline > 0)
        printf(" (* only the baseline has it in %s)",
               counted(paired->only_in_baseline, "pair").text);
    if (paired->only_here > 0)
        printf(" (* the baseline lacks it in %s)", counted(paired->only_here, "pair").text);
    putchar('\n');
    needed->has_perhaps |= said == VERDICT_PERHAPS_LOWER || said == VERDICT_PERHAPS_HIGHER;
    needed->has_unclear |= said == VERDICT_UNCLEAR;
    needed->has_partial |= compared.is_partial;
}

static bool is_always_same(const statistics *found, size_t column) {
    for (size_t point = 0; point < found->study->grid.point_count; point++) {
        if (!is_compared(&found->study->grid, point))
            continue;
        comparison compared = comparison_at(found, point, column);
        if (compared.difference.verdict != VERDICT_SAME || compared.is_partial)
            return false;
    }
    return true;
}

static void print_differences(const statistics *found, const char *name, size_t column,
                              notes *needed) {
    if (is_always_same(found, column)) {
        printf("%s: the same in every pair\n", name);
        return;
    }
    printf("%s\n", name);
    needed->varying++;
    for (size_t point = 0; point < found->study->grid.point_count; point++)
        if (is_compared(&found->study->grid, point))
            print_difference(found, point, column, needed);
}

static void print_notes(const statistics *found, const notes *needed) {
    enum { MANY_RESULTS = 5 };
    bool has_many = needed->varying >= MANY_RESULTS;
    if (needed->has_unclear || needed->has_perhaps || needed->has_partial || has_many)
        putchar('\n');
    if (needed->has_unclear)
        puts("No clear difference: the interval holds 0. More seeds, or --margin, narrow it.");
    if (needed->has_perhaps)
        printf("Perhaps: the interval leaves out 0, but with %s of %s that may be chance.\n",
               counted(found->comparisons, "comparison").text,
               counted(found->seed_count, "seed").text);
    if (needed->has_partial)
        puts("*: what is left out may be the worst, so neither side is called better.");
    if (has_many)
        printf("Each result is judged alone: of those that do not truly differ, up to %g%% will "
               "seem to.\n",
               100 - found->study->percent);
}

static void print_comparison(const statistics *found) {
    const grid *grid = &found->study->grid;
    bool has_others = false;
    printf("\nDifferences from");
    for (const axis *each = grid->axes; each < grid->axes + grid->axis_count; each++)
        if (each->has_baseline)
            printf(" %s=%s", each->name, value_at(each, baseline_of(grid, 0)));
        else
            has_others |= json_array_size(each->values) > 1;
    printf("%s, paired by seed, with %g%% confidence intervals:\n\n",
           has_others ? " with the other values alike" : "", found->study->percent);
    notes needed = {0};
    for (size_t column = 0; column < found->study->column_count; column++)
        if (is_printed(found, column))
            print_differences(found, found->study->columns[column].name, column, &needed);
    print_notes(found, &needed);
}

static void print_heading(const findings *self) {
    const statistics *found = &self->statistics;
    printf("%s in %s", counted(self->results->done, "run").text, self->results->path);
    if (self->results->resumed > 0)
        printf(", %s from before", grouped(self->results->resumed).text);
    for (size_t i = 0; i < RUN_ENDING_COUNT; i++)
        if (found->stopped[i] > 0 && endings[i].cut_off_as)
            printf("; %s stopped, as %s", grouped(found->stopped[i]).text, endings[i].cut_off_as);
    printf(". Means over %s, with %g%% confidence intervals:\n\n",
           counted(found->seed_count, "seed").text, found->study->percent);
}

void print_margins_ending(FILE *stream, const findings *self) {
    const margins_check *check = &self->margins;
    phrase seeds = counted(self->statistics.seed_count, "seed");
    if (check->intervals == 0 || !self->is_whole)
        return;
    if (are_margins_met(check)) {
        fprintf(stream, "The margin was met with %s.", seeds.text);
        return;
    }
    fprintf(stream, "The margin was not met %s %s, in %s of %s: ",
            check->wide > 0 ? "at the limit of" : "with", seeds.text,
            grouped(check->wide + check->missing).text, counted(check->intervals, "interval").text);
    print_shortfall(stream, &self->statistics, check);
    fputc('.', stream);
}

void print_findings(const findings *self) {
    const statistics *found = &self->statistics;
    const study *asked = found->study;
    print_heading(self);
    size_t unmade = 0;
    for (size_t column = 0; column < asked->column_count; column++) {
        if (is_printed(found, column))
            print_means(found, asked->columns[column].name, column);
        unmade += asked->columns[column].is_shown && is_unmade_trip(found, column);
    }
    if (unmade > 0)
        printf("Left out: %s of trips that nobody made.\n", counted(unmade, "result").text);
    if (found->pairs)
        print_comparison(found);
    if (self->margins.intervals > 0 && self->is_whole) {
        putchar('\n');
        print_margins_ending(stdout, self);
        putchar('\n');
    }
    if (!asked->has_patterns)
        printf("\n--show '*' prints all %zu results.%s\n", asked->column_count,
               asked->grid.point_count > 1 && !found->pairs
                   ? " --baseline NAME=VALUE tells which differences are real."
                   : "");
}
