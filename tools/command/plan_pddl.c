/* throng plan, on a PDDL or HDDL domain and its problem. */
#include "plan.h"

#include <stdio.h>

throng_status read_pddl(const char *domain, const char *problem, throng_pddl **pddl,
                        const char **blamed, throng_error *error) {
    throng_load_def domain_def = load_def_for(domain), problem_def = load_def_for(problem);
    const throng_load_def *blamed_def;
    throng_status status =
        throng_pddl_read(&domain_def, problem ? &problem_def : NULL, pddl, &blamed_def, error);
    *blamed = blamed_def->path;
    return status;
}

static json_t *plan_json(const throng_pddl_plan *plan) {
    json_t *steps = json_array();
    for (size_t i = 0; i < plan->count; i++)
        steps = with_item(steps, json_pack("{s:s}", "action", plan->steps[i]));
    json_t *result = json_pack("{s:b, s:f, s:o, s:s}", "solved", true, "cost", plan->cost, "steps",
                               steps, "text", plan->text);
    return with_count(result, "expanded", plan->expanded);
}

static exit_status solve(throng_pddl *pddl, const throng_pddl_solve_def *def, bool json, bool dot) {
    throng_pddl_plan plan;
    throng_error error;
    if (throng_pddl_solve(pddl, def, &plan, &error) != THRONG_OK)
        return dot ? fail_with(&error) : report_unsolved(&error, json, "");
    if (json)
        return print_json(plan_json(&plan), EXIT_DONE);
    if (dot)
        draw_pddl_plan(&plan);
    else
        fputs(plan.text, stdout);
    return EXIT_DONE;
}

exit_status plan_pddl(const char *domain, const char *problem, const throng_pddl_solve_def *def,
                      bool json, bool dot) {
    throng_pddl *pddl;
    throng_error error;
    const char *blamed;
    if (read_pddl(domain, problem, &pddl, &blamed, &error) != THRONG_OK)
        return fail_in_file(blamed, &error);
    exit_status status = solve(pddl, def, json, dot);
    throng_pddl_destroy(pddl);
    return status;
}
