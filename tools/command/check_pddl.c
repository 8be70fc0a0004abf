/* throng check, on PDDL and HDDL. A problem goes with the last domain named before it. */
#include "check.h"
#include "plan.h"

static void report_contents(check_result *file, throng_pddl_contents all, bool is_problem) {
    if (is_problem) {
        report_content(file, all.objects, "object", "objects");
        report_content(file, all.facts, "fact", "facts");
        return;
    }
    report_content(file, all.types, "type", "types");
    report_content(file, all.predicates, "predicate", "predicates");
    report_content(file, all.actions, "action", "actions");
    if (all.tasks > 0) {
        report_content(file, all.tasks, "task", "tasks");
        report_content(file, all.methods, "method", "methods");
    }
}

throng_status check_pddl(check_result *file) {
    static const throng_error unchecked = {
        .message = "only the parentheses were checked; name a sound domain before its problems"};
    throng_load_def load = load_def_for(file->path);
    bool is_problem;
    if (throng_pddl_identify(&load, &is_problem, &file->error) != THRONG_OK)
        return file->error.status;
    if (is_problem && !*file->last_domain) {
        report_warning(file, &unchecked);
        report_content(file, 1, "problem", "problems");
        return THRONG_OK;
    }
    throng_pddl *pddl;
    const char *blamed;
    throng_status status = read_pddl(is_problem ? *file->last_domain : file->path,
                                     is_problem ? file->path : NULL, &pddl, &blamed, &file->error);
    if (!is_problem)
        *file->last_domain = status == THRONG_OK ? file->path : NULL;
    if (status == THRONG_OK) {
        report_contents(file, throng_pddl_count(pddl), is_problem);
        throng_pddl_destroy(pddl);
    }
    return status;
}
