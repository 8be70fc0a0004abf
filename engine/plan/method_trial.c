#include "plan/method_trial.h"

#include "plan/lookahead.h"

/* A recursive task has to be entered as usual, so that its method can meet it again. */
outcome decompose_trial(solver *solver, position from) {
    const domain *domain = solver->domain;
    uint32_t task = solver_step(solver, from.step)->owner, method = solver->method_trial->method;
    bool recurs = method != THRONG_NONE && task >= domain->generated_count &&
                  domain->goals[task].cyclic && !domain->goals[task].by_search;
    outcome result =
        recurs ? decompose_only(solver, from, method) : decompose(solver, from, THRONG_NONE);
    return result == UNSOLVABLE && solver->cut_short ? TOO_DEEP : result;
}

static outcome load_and_solve(solver *solver, method_trial *trial) {
    solver_load(solver, trial->frames, trial->situation);
    solver->blame.kind = BLAME_NOTHING;
    solver->work = 0;
    trial->parent = trial->base;
    FOR_ARRAY(call, trial->calls, trial->call_count)
        PROCEED(push_frame(solver, *call, &trial->parent));
    return solver_solve(solver, (position){trial->step, trial->parent}, trial->horizon,
                        trial->work_limit);
}

outcome solver_try_method(solver *solver, memory *memory, method_trial *trial, throng_error *why) {
    outcome result;
    solver->explains = true;
    solver->method_trial = trial;
    do
        result = load_and_solve(solver, trial);
    while (result == NEEDS_ROOM && solver_grow(solver, memory));
    if (result != SOLVED && result != NEEDS_ROOM)
        solver_explain(solver, result, trial->work_limit, &trial->bars, why);
    solver->explains = false;
    solver->method_trial = NULL;
    return result;
}

void replay_plan(solver *solver, const situation *start, const position *plan, size_t count,
                 uint64_t *state) {
    solver_load(solver, NULL, start);
    FOR_ARRAY(at, plan, count) {
        const step *step = solver_step(solver, at->step);
        solver_apply(solver, step->subject);
        if (step->kind == STEP_WAIT)
            assume(solver, step->until);
    }
    for (uint32_t word = 0; word < solver->domain->state_words; word++)
        state[word] = solver->cells[word].value;
}
