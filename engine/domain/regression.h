/* Small conjunctions of tests, and what must hold before a change for one to hold after it. Calls
 * that return a bool give false if there is no such conjunction, or none that is small enough. */
#ifndef DOMAIN_REGRESSION_H
#define DOMAIN_REGRESSION_H

#include "domain/domain.h"

enum { MOST_CONJOINED_TESTS = 8 };

/* It has at most one test for each counter, and one for the plain bits of each word. */
typedef struct conjunction {
    uint32_t count;
    test tests[MOST_CONJOINED_TESTS];
} conjunction;

bool require_also(conjunction *all, const test *added);
bool require_each(conjunction *all, const test *tests, range some);

/* These drop whatever is true wherever the known tests pass. */
void drop_implied(conjunction *all, const test *known);
void drop_each_implied(conjunction *all, const test *tests, range known);

bool conjunction_meets(const conjunction *all, word_bits bits);

bool regress_change(conjunction *all, const change *change);

#endif
