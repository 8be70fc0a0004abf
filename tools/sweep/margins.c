#include "margins.h"

#include "baseline.h"
#include "columns.h"
#include "common/wording.h"
#include "stopping.h"

#include <math.h>
#include <stdlib.h>

static bool read_target(const char *text, margin_target *target) {
    char *end;
    target->width = strtod(text, &end);
    bool is_decimal = strspn(text, " 0123456789.eE+-") >= (size_t)(end - text);
    end += strspn(end, " ");
    target->is_relative = *end == '%';
    return is_decimal && end[target->is_relative] == '\0' && isfinite(target->width) &&
           target->width > 0;
}

static exit_status read_margin(study *asked, const char *text) {
    const char *equals = strrchr(text, '=');
    margin_target target;
    if (!equals || !read_target(equals + 1, &target))
        return fail(EXIT_BAD_INPUT,
                    "--margin takes a result and a number above 0, such as evacuation_seconds=5 "
                    "or evacuation_seconds=2%%, not \"%s\"",
                    text);
    char *pattern = strndup(text, (size_t)(equals - text));
    if (!pattern)
        return fail_for_memory();
    for (size_t i = 0; i < asked->column_count; i++)
        if (matches_pattern(pattern, asked->columns[i].name))
            asked->columns[i].target = target;
    exit_status status = check_pattern(asked->paths, "margin", pattern);
    free(pattern);
    return status;
}

exit_status read_margins(study *asked, char *const *texts) {
    exit_status status = EXIT_DONE;
    for (size_t i = 0; i < count_texts(texts) && status == EXIT_DONE; i++)
        status = read_margin(asked, texts[i]);
    return status;
}

/* A share is of the baseline's mean and not of the difference, which may well be 0. */
static void check_interval(const statistics *found, size_t point, size_t column,
                           margins_check *check) {
    const pairs *paired = found->pairs ? pairs_at(found, point, column) : NULL;
    const sample *values = paired ? &paired->differences : sample_at(found, point, column);
    margin_target target = found->study->columns[column].target;
    double whole = fabs(paired ? paired->baseline.mean : values->mean);
    double allowed = target.is_relative ? target.width / 100 * whole : target.width;
    double margin = estimate_of(values, &found->table).margin;
    double growth = values->count ? growth_needed(values->count, margin, allowed) : 0;
    /* At the limit there is no choice of whether to stop, so luck cannot sway it. */
    bool is_last = found->seed_count == found->study->grid.seeds.count;
    bool is_wide = growth > 1 && !(is_last && margin <= allowed);
    check->intervals++;
    check->wide += is_wide;
    check->missing += values->count == 0;
    if (is_wide ? growth > check->growth : values->count == 0 && !check->name) {
        check->name = found->study->columns[column].name;
        check->point = point;
        check->count = values->count;
        check->margin = margin;
        check->allowed = allowed;
        check->growth = growth;
    }
}

static void check_intervals(const statistics *found, bool of_unmade_trips, margins_check *check) {
    const study *asked = found->study;
    for (size_t column = 0; column < asked->column_count; column++) {
        if (!has_target(&asked->columns[column]) ||
            is_unmade_trip(found, column) != of_unmade_trips)
            continue;
        for (size_t point = 0; point < asked->grid.point_count; point++)
            if (!found->pairs || is_compared(&asked->grid, point))
                check_interval(found, point, column, check);
    }
}

margins_check check_margins(const statistics *found) {
    const study *asked = found->study;
    margins_check check = {0};
    check_intervals(found, false, &check);
    if (check.intervals == 0) /* Trips that nobody made count only if nothing else was asked. */
        check_intervals(found, true, &check);
    if (check.wide > 0 && found->seed_count < asked->grid.seeds.count)
        check.next_seed_count =
            seeds_after(found->seed_count, check.growth, asked->grid.seeds.count);
    return check;
}

void print_shortfall(FILE *stream, const statistics *found, const margins_check *check) {
    const grid *grid = &found->study->grid;
    fprintf(stream, "%s%s%s", found->pairs ? "the difference in " : "", check->name,
            grid->axis_count > 0 ? " at" : "");
    print_point(stream, grid, check->point);
    if (check->margin > check->allowed)
        fprintf(stream, " has ± %.4g, where ± %.4g is asked", check->margin, check->allowed);
    else
        fprintf(stream, " has a value for %s of %s", grouped(check->count).text,
                counted(found->seed_count, "seed").text);
}
