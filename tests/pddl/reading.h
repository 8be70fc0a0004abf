/* PDDL from strings. */
#ifndef TESTS_PDDL_READING_H
#define TESTS_PDDL_READING_H

#include "support/check.h"
#include "throng/pddl.h"

#include <string.h>

static inline throng_load_def load_of(const char *text) {
    throng_load_def def = throng_default_load();
    def.text = text;
    def.text_bytes = strlen(text);
    return def;
}

static inline throng_pddl *read_pddl(const char *domain, const char *problem) {
    throng_load_def domain_def = load_of(domain), problem_def = load_of(problem);
    throng_pddl *pddl = NULL;
    throng_error error;
    if (throng_pddl_read(&domain_def, &problem_def, &pddl, NULL, &error) != THRONG_OK)
        fail_msg("%u:%u: %s", error.line, error.column, error.message);
    return pddl;
}

static inline throng_status solve_by(throng_pddl *pddl, throng_strategy strategy,
                                     throng_pddl_plan *plan) {
    throng_pddl_solve_def def = throng_default_pddl_solve();
    def.strategy = strategy;
    return throng_pddl_solve(pddl, &def, plan, NULL);
}

#endif
