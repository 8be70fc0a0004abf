/* Solving HDDL that is given as text. Every plan goes through the tests' verifier. */
#ifndef HIERARCHY_SOLVING_H
#define HIERARCHY_SOLVING_H

#include "support/check.h"
#include "support/hddl_verifier.h"
#include "throng/pddl.h"

#include <stdio.h>
#include <string.h>

typedef struct outcome {
    throng_error error;
    size_t count;
    char steps[1024], text[1024]; /* Their beginnings. Steps are joined by commas. */
} outcome;

static inline throng_load_def text_def(const char *text) {
    throng_load_def def = throng_default_load();
    def.text = text;
    def.text_bytes = strlen(text);
    return def;
}

static inline void keep_plan(outcome *result, const throng_pddl_plan *plan) {
    result->count = plan->count;
    (void)snprintf(result->text, sizeof result->text, "%s", plan->text);
    for (size_t i = 0, used = 0; i < plan->count && used < sizeof result->steps; i++)
        used += (size_t)snprintf(result->steps + used, sizeof result->steps - used, "%s%s",
                                 i > 0 ? ", " : "", plan->steps[i]);
}

static inline outcome solve_with(const char *domain, const char *problem, throng_pddl_solve_def def,
                                 throng_allocator allocator) {
    throng_load_def files[] = {text_def(domain), text_def(problem)};
    files[0].allocator = allocator;
    outcome result = {0};
    throng_pddl *pddl = NULL;
    throng_pddl_plan plan;
    if (throng_pddl_read(&files[0], &files[1], &pddl, NULL, &result.error) == THRONG_OK &&
        throng_pddl_solve(pddl, &def, &plan, &result.error) == THRONG_OK) {
        const char *fault = hddl_fault(domain, problem, plan.text);
        if (fault)
            fail_msg("%s:\n%s\n%s\n%s", fault, domain, problem, plan.text);
        keep_plan(&result, &plan);
    }
    throng_pddl_destroy(pddl);
    return result;
}

static inline outcome solve(const char *domain, const char *problem) {
    return solve_with(domain, problem, throng_default_pddl_solve(), (throng_allocator){0});
}

#endif
