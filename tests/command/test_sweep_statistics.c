/* A sweep's statistics, against SciPy's figures and by simulation. */
#include "support/check.h"
#include "tools/sweep/pairs.h"
#include "tools/sweep/stopping.h"

#include "base/random.h"

#include <math.h>

enum { MOST_SEEDS = 600, TRIALS = 10000 };

static double ts[MOST_SEEDS + 1];
static const t_table table = {0.95, ts};

static difference compare(const double *values, const double *baseline, size_t count,
                          size_t comparisons) {
    pairs paired = {0};
    for (size_t i = 0; i < count; i++)
        add_pair(&paired, values[i], baseline[i]);
    return difference_of(&paired, &table, comparisons);
}

static const double before[] = {101.2, 98.4, 110.9, 95.1, 104.6, 99.8, NAN, 97},
                    after[] = {97.5, 97.9, 104.2, 95.8, 99.1, 96.3, 90, NAN};

/* The figures are from scipy.stats.ttest_rel. The percentage's ends are the ratios at which
 * ttest_rel(after, ratio * before) gives p = 0.05, found by scipy.optimize.brentq. */
TEST(a_difference_agrees_with_scipy) {
    difference found = compare(after, before, 8, 1);
    assert_true(fabs(found.absolute.mean - found.absolute.margin + 6.182318100171) < 1e-9);
    assert_true(fabs(found.p - 0.039919300812) < 1e-9);
    assert_true(fabs(found.percent_low + 5.778552908955) < 1e-9);
    assert_true(fabs(found.percent_high + 0.226047868963) < 1e-9);
    assert_int_equal(found.verdict, VERDICT_LOWER);
    assert_int_equal(compare(after, before, 8, 2).verdict, VERDICT_PERHAPS_LOWER);
    assert_int_equal(compare(before, after, 4, 1).verdict, VERDICT_UNCLEAR);
}

TEST(a_percentage_needs_a_baseline_that_is_clearly_not_zero) {
    const double ones[] = {1, 2, 1}, rare[] = {0, 0, 1}, none[] = {0, 0, 0};
    assert_true(isnan(compare(ones, none, 3, 1).percent));
    assert_float_equal(compare(ones, rare, 3, 1).percent, 300, 1e-4);
    assert_true(isnan(compare(ones, rare, 3, 1).percent_low));
}

TEST(rounding_is_no_difference_and_no_spread) {
    const double sums[] = {0.1 + 0.2, 0.1 + 0.7, 1.1 + 2.2}, plain[] = {0.3, 0.8, 3.3},
                 more[] = {0.4, 0.9, 3.4};
    assert_int_equal(compare(sums, plain, 3, 1).verdict, VERDICT_SAME);
    assert_int_equal(compare(more, plain, 3, 1).verdict, VERDICT_PERHAPS_HIGHER);
}

static double uniform(void) {
    static uint64_t count;
    return ((double)(draw(17, count++) >> 11) + 0.5) * 0x1p-53;
}

static double normal(void) {
    double radius = sqrt(-2 * log(uniform()));
    return radius * cos(2 * acos(-1) * uniform());
}

/* Whether the interval that a sweep ends with holds the true mean, which is 0. */
static bool holds_mean_after_adding_seeds(double allowed) {
    sample values = {0};
    for (size_t seeds = LEAST_VALUES;;) {
        while (values.count < seeds)
            add_to_sample(&values, normal());
        estimate found = estimate_of(&values, &table);
        double growth = growth_needed(seeds, found.margin, allowed);
        if (growth <= 1 || seeds == MOST_SEEDS)
            return fabs(found.mean) <= found.margin;
        seeds = seeds_after(seeds, growth, MOST_SEEDS);
    }
}

/* Stopping at the first narrow interval from three seeds on holds the mean only 90% of the time. */
TEST(intervals_keep_their_confidence_when_seeds_are_added) {
    static const double seeds_needed[] = {5, 12, 20, 30, 60, 150};
    for (size_t i = 0; i < COUNT_OF(seeds_needed); i++) {
        size_t held = 0;
        for (size_t trial = 0; trial < TRIALS; trial++)
            held += holds_mean_after_adding_seeds(1.96 / sqrt(seeds_needed[i]));
        assert_in_range(held, TRIALS * 0.932, TRIALS * 0.958);
    }
}

TEST(among_ten_designs_that_are_alike_one_is_seldom_said_to_differ) {
    enum { DESIGNS = 10, SEEDS = 8 };
    size_t false_alarms = 0;
    for (size_t trial = 0; trial < TRIALS; trial++) {
        double values[DESIGNS][SEEDS];
        bool differs = false;
        for (size_t design = 0; design < DESIGNS; design++) {
            for (size_t seed = 0; seed < SEEDS; seed++)
                values[design][seed] = normal();
            differs |=
                compare(values[design], values[0], SEEDS, DESIGNS - 1).verdict >= VERDICT_LOWER;
        }
        false_alarms += differs;
    }
    assert_in_range(false_alarms, TRIALS * 0.02, TRIALS * 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_difference_agrees_with_scipy),
        cmocka_unit_test(a_percentage_needs_a_baseline_that_is_clearly_not_zero),
        cmocka_unit_test(rounding_is_no_difference_and_no_spread),
        cmocka_unit_test(intervals_keep_their_confidence_when_seeds_are_added),
        cmocka_unit_test(among_ten_designs_that_are_alike_one_is_seldom_said_to_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
