#include "domain/regression.h"

static uint64_t top_of(const test *test) {
    return test->low + test->span;
}

static bool set_interval(test *test, uint64_t low, uint64_t top) {
    test->low = low;
    test->span = top - low;
    return low <= top;
}

/* The test that `like` would be merged into, or null. */
static test *find_alike(conjunction *all, const test *like) {
    FOR_ARRAY(test, all->tests, all->count)
        if (test->word == like->word && (like->counts ? test->mask == like->mask : !test->counts))
            return test;
    return NULL;
}

static void drop_test(conjunction *all, test *test) {
    *test = all->tests[--all->count];
}

bool require_also(conjunction *all, const test *added) {
    test *test = find_alike(all, added);
    if (!test) {
        if (all->count == MOST_CONJOINED_TESTS)
            return false;
        all->tests[all->count++] = *added;
        return true;
    }
    if (test->counts)
        return set_interval(test, MAX(test->low, added->low), MIN(top_of(test), top_of(added)));
    bool agrees = ((test->low ^ added->low) & test->mask & added->mask) == 0;
    test->mask |= added->mask;
    test->low |= added->low;
    return agrees;
}

bool require_each(conjunction *all, const test *tests, range some) {
    FOR_RANGE(i, some)
        if (!require_also(all, &tests[i]))
            return false;
    return true;
}

void drop_implied(conjunction *all, const test *known) {
    test *test = find_alike(all, known);
    if (!test)
        return;
    if (!test->counts) {
        test->mask &= ~known->mask | (test->low ^ known->low);
        test->low &= test->mask;
    }
    if (test->counts ? known->low >= test->low && top_of(known) <= top_of(test) : test->mask == 0)
        drop_test(all, test);
}

void drop_each_implied(conjunction *all, const test *tests, range known) {
    FOR_RANGE(i, known)
        drop_implied(all, &tests[i]);
}

bool conjunction_meets(const conjunction *all, word_bits bits) {
    FOR_ARRAY(test, all->tests, all->count)
        if (test->word == bits.word && test->mask & bits.mask)
            return true;
    return false;
}

/* The values from which the counter comes into the interval without stopping at an end. */
static bool regress_addition(test *test, const change *change) {
    unsigned shift = lowest_bit(test->mask);
    int64_t low = (int64_t)(test->low >> shift) - change->add;
    int64_t top = (int64_t)(top_of(test) >> shift) - change->add;
    int64_t most = (int64_t)(change->value >> shift);
    return top >= 0 && low <= most &&
           set_interval(test, (uint64_t)MAX(low, 0) << shift, (uint64_t)MIN(top, most) << shift);
}

bool regress_change(conjunction *all, const change *change) {
    for (test *test = all->tests + all->count; test-- > all->tests;) {
        uint64_t shared = test->word == change->word ? test->mask & change->mask : 0;
        if (shared == 0)
            continue;
        if (change->add != 0)
            return regress_addition(test, change);
        if (test->counts ? !test_passes(test, change->value) : (test->low ^ change->value) & shared)
            return false;
        test->mask &= ~shared;
        test->low &= ~shared;
        if (test->mask == 0)
            drop_test(all, test);
    }
    return true;
}
