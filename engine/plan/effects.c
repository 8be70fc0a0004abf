/* An action with conditional effects, in look-ahead. */
#include "plan/lookahead.h"

/* Every condition is read, and in the state before any effect. */
static outcome read_conditions(solver *solver, const action *action) {
    const domain *domain = solver->domain;
    FOR_RANGE(i, action->effects)
        FOR_RANGE(j, domain->effects.items[i].when.tests) {
            const test *test = &domain->tests.items[j];
            if (is_unknown(solver, test->word, test->mask))
                return NEEDS_DETAIL;
            if (!log_word(solver, test->word, 0, test->mask))
                return NEEDS_ROOM;
            read_bits(solver, test->word, test->mask);
            solver->before[test->word] = solver->cells[test->word].value;
            solver->work++;
        }
    return UNDER_WAY;
}

outcome write_conditional_effects(solver *solver, const action *action) {
    const domain *domain = solver->domain;
    PROCEED(read_conditions(solver, action));
    FOR_RANGE(i, action->effects)
        if (tests_pass(domain->tests.items, domain->effects.items[i].when.tests, solver->before))
            PROCEED(write_changes(solver, domain->effects.items[i].changes));
    return UNDER_WAY;
}
