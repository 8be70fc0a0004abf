/* throng plan, on a PDDL or HDDL domain and its problem. */
#ifndef COMMAND_PLAN_PDDL_H
#define COMMAND_PLAN_PDDL_H

#include "common/failure.h"
#include "throng/pddl.h"

/* `problem` may be null. On failure `*blamed` is the path that the error refers to. */
throng_status read_pddl(const char *domain, const char *problem, throng_pddl **pddl,
                        const char **blamed, throng_error *error);

exit_status plan_pddl(const char *domain, const char *problem, const throng_pddl_solve_def *def,
                      bool json, bool dot);

#endif
