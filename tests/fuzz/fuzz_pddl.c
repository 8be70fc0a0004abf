/* The input is a PDDL or HDDL domain and, after a form feed, a problem. */
#include "fuzz/fuzz.h"
#include "throng/pddl.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    throng_load_def domain = load_of(data, size), problem = split_off_second_file(&domain);
    throng_pddl *pddl;
    if (!succeeds(throng_pddl_read(&domain, problem.text_bytes ? &problem : NULL, &pddl, NULL,
                                   &last_error)))
        return 0;
    throng_pddl_solve_def def = throng_default_pddl_solve();
    def.time_limit = 0.2;
    def.memory_limit = 512 << 10;
    def.strategy.method = (throng_search_method)(size % 4);
    throng_pddl_plan plan;
    if (succeeds(throng_pddl_solve(pddl, &def, &plan, &last_error)))
        for (size_t i = 0; i < plan.count; i++)
            INSIST(strstr(plan.text, plan.steps[i]));
    throng_pddl_destroy(pddl);
    return 0;
}
