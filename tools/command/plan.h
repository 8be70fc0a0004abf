/* What the files of throng plan share. */
#ifndef COMMAND_PLAN_H
#define COMMAND_PLAN_H

#include "common/json.h"
#include "common/scenario_file.h"
#include "throng/pddl.h"
#include "throng/solver.h"

/* `problem` may be null. On failure `*blamed` is the path that the error refers to. */
throng_status read_pddl(const char *domain, const char *problem, throng_pddl **pddl,
                        const char **blamed, throng_error *error);

exit_status plan_pddl(const char *domain, const char *problem, const throng_pddl_solve_def *def,
                      bool json, bool dot);

void draw_plan(const throng_scenario *scenario, const throng_plan *plan,
               const throng_plan_node *nodes, size_t count);
void draw_pddl_plan(const throng_pddl_plan *plan);

/* `advice` follows the words that a plan may yet exist. */
exit_status report_unsolved(const throng_error *why, bool json, const char *advice);

#endif
