/* Methods are ordered by estimates, and achieve needs one at a time, so they can miss a plan that
 * shares a step or makes good what another step undid. Search misses none. The methods still keep
 * a task if they do as well, since they leave later choices open and settle ties by file order. */
#include "plan/lookahead.h"

#include <math.h>

/* A decision's comparisons may add this fraction of the full work limit to its work. By default
 * that is under half of a cheap decision's, so that costs seldom make agents take turns to think.
 */
enum { COMPARING_DIVISOR = 512 };

/* Sums of the same costs in another order may differ by this share. */
static const double rounding = 1e-9;

static const strategy cheapest_first = {.method = THRONG_A_STAR};

static uint64_t most_comparing_work(const solver *solver) {
    return MAX(solver->work_limit, solver->full_work_limit) / COMPARING_DIVISOR;
}

static uint64_t comparing_work_left(const solver *solver) {
    uint64_t most = MIN(solver->work_limit, most_comparing_work(solver));
    return most - MIN(most, solver->comparing_work);
}

/* A quick try has to leave the question open, so that it never disagrees with a full one. */
static outcome give_up(solver *solver) {
    if (solver->work_limit < most_comparing_work(solver))
        return TOO_COSTLY;
    /* A later decision has a fresh allowance, and may find a cheaper way from here. */
    end_firm_steps(solver);
    return UNDER_WAY;
}

static double cost_of_answer(const domain *domain, const search_answer *answer) {
    double sum = 0;
    for (size_t i = 0; i < answer->count; i++)
        sum += domain->actions[domain->operations.items[answer->operations[i]].action].cost;
    return sum;
}

static double cost_of_plan(const solver *solver) {
    const action *actions = solver->domain->actions;
    double sum = 0;
    for (size_t i = 0; i < solver->plan.count; i++)
        sum += actions[solver_step(solver, solver->plan.items[i].step)->subject].cost;
    return sum;
}

/* Plans the task by itself in the trial solver, which makes no comparisons. Half of the work is
 * kept for the search. */
static outcome try_methods(solver *solver, uint32_t task) {
    struct solver *trial = solver->trial;
    situation imagined = {.state = solver->before,
                          .barred = solver->situation.barred,
                          .closed = solver->situation.closed,
                          .own_bars = solver->situation.own_bars};
    solver_query query = whole_plan_query(&imagined, task, comparing_work_left(solver) / 2);
    outcome tried = solver_answer(trial, NULL, &query);
    solver->comparing_work += trial->work;
    if (tried == NEEDS_ROOM)
        solver->shortage = trial->shortage;
    return tried;
}

/* Where the methods fail, a search that the scenario has chosen has the last word. */
static bool is_left_to_own_search(const solver *solver, uint32_t task, outcome tried) {
    const strategy *own = &solver->domain->strategies[solver->domain->goals[task].strategy];
    return (own->method || own->heuristic || own->depth_limit || own->order) &&
           (tried != SOLVED || solver->trial->expanded > 0);
}

static outcome search_below(solver *solver, uint32_t task, double cost, search_answer *cheaper) {
    if (cost == 0)
        return UNDER_WAY;
    search_query query = search_query_from(solver, comparing_work_left(solver));
    query.goal = task;
    query.strategy = &cheapest_first;
    query.cost_to_beat = cost;
    search_answer answer;
    search_result result = searcher_run(solver->searcher, &query, &answer);
    solver->comparing_work += answer.work;
    if (result == SEARCH_FOUND && cost_of_answer(solver->domain, &answer) < cost)
        *cheaper = answer;
    if (result == SEARCH_NEEDS_ROOM)
        return NEEDS_ROOM;
    return result == SEARCH_TOO_COSTLY ? give_up(solver) : UNDER_WAY;
}

outcome find_cheaper_plan(solver *solver, uint32_t task, search_answer *cheaper) {
    *cheaper = (search_answer){0};
    PROCEED(read_situation(solver, solver->domain->goals[task].reads));
    if (comparing_work_left(solver) == 0)
        return give_up(solver);
    outcome tried = try_methods(solver, task);
    if (tried == NEEDS_ROOM)
        return NEEDS_ROOM;
    if (tried == TOO_COSTLY)
        PROCEED(give_up(solver));
    if (is_left_to_own_search(solver, task, tried))
        return UNDER_WAY;
    bool has_rival = tried == SOLVED && !solver->searches_first;
    return search_below(
        solver, task, has_rival ? cost_of_plan(solver->trial) * (1 - rounding) : INFINITY, cheaper);
}
