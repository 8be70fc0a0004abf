/* An agent commits to the actions of the recursive task alone. Fresh decisions within it could undo
 * one another for ever, while the choices after it can safely stay open. */
#include "plan/lookahead.h"
#include "search/decomposition.h"

#include <string.h>

/* The steps go into `chain`, which is free until the answer is interned. Their reads go into
 * `conflict`, since a failure of the search follows from just those. */
static outcome list_step(solver *solver, uint32_t number) {
    const domain *domain = solver->domain;
    const step *step = solver_step(solver, number);
    if (!HAS_ROOM(solver, chain, 2))
        return NEEDS_ROOM;
    PUSH_RESERVED(solver, chain, number);
    sparse_bits reads = domain->goals[goal_of_step(domain, step)].reads;
    for (uint32_t i = 0; i < reads.count; i++)
        solver->conflict[reads.items[i].word] |= reads.items[i].mask;
    solver->work += 1 + reads.count / 4;
    return UNDER_WAY;
}

/* Moves `*rest` past the steps that it lists. */
static outcome list_steps(solver *solver, uint32_t task, position *rest) {
    const domain *domain = solver->domain;
    solver->chain.count = 0;
    memset(solver->conflict, 0, domain->state_words * sizeof *solver->conflict);
    PROCEED(list_step(solver, domain->goals[task].root_step));
    for (;;) {
        const step *step = solver_step(solver, rest->step);
        const frame *below = solver_frame(solver, rest->parent);
        if (step->kind == STEP_END && frame_mode_of(below) == FRAME_AT)
            *rest = position_of(below);
        else if (step->kind == STEP_ACT ||
                 (step->kind == STEP_TASK && domain->goals[step->subject].by_search))
            PROCEED(list_step(solver, rest->step++));
        else
            break;
    }
    PUSH_RESERVED(solver, chain, NO_STEPS);
    return UNDER_WAY;
}

static outcome read_listed_bits(solver *solver) {
    for (uint32_t word = 0; word < solver->domain->state_words; word++) {
        uint64_t mask = solver->conflict[word];
        if (is_unknown(solver, word, mask))
            return NEEDS_DETAIL;
        if (mask != 0 && !log_word(solver, word, 0, mask))
            return NEEDS_ROOM;
        solver->before[word] = read_bits(solver, word, mask);
    }
    return UNDER_WAY;
}

/* The actions lie above the end of one of the task's methods, so a repair restarts the task. */
static outcome stack_actions(solver *solver, uint32_t task, const decomposition_answer *answer,
                             size_t first, uint32_t *parent) {
    const domain *domain = solver->domain;
    uint32_t end = domain->methods.items[domain->goals[task].methods.first].first_step;
    while (solver_step(solver, end)->kind != STEP_END)
        end++;
    PROCEED(push_frame(solver, end, parent));
    size_t count = answer->first_task_count - MIN(first, answer->first_task_count);
    return stack_operations(solver, count ? answer->plan.operations + first : NULL, count, parent);
}

/* Only the first action of a plan needs its frames, as a later decision finds its own. */
static outcome follow_answer(solver *solver, uint32_t task, const decomposition_answer *answer,
                             uint32_t parent) {
    if (solver->plan.count == 0 && solver->horizon != HORIZON_WHOLE)
        PROCEED(stack_actions(solver, task, answer, 1, &parent));
    end_firm_steps(solver);
    PROCEED(append_operations(solver, &answer->plan, parent));
    return solver->horizon == HORIZON_GREEDY ? SOLVED : UNDER_WAY;
}

static outcome fail(solver *solver, const decomposition_answer *answer, uint32_t parent) {
    /* A method that did not apply is no reason, once another has been searched to its end. */
    if (solver->blame.of_method)
        solver->blame.kind = BLAME_NOTHING;
    if (answer->barred_step != THRONG_NONE)
        blame_step(solver, (position){answer->barred_step, parent}, BLAME_BAR);
    solver->conflict_cause = THRONG_NONE;
    return DEAD_END;
}

outcome search_recursion(solver *solver, position *at, uint32_t task, uint32_t parent) {
    position rest = {NO_STEPS, parent};
    PROCEED(list_steps(solver, task, &rest));
    PROCEED(read_listed_bits(solver));
    decomposition_query query = {.limits = search_query_from(solver, work_left(solver)),
                                 .steps = solver->chain.items,
                                 .step_count = (uint32_t)solver->chain.count,
                                 .reads = solver->conflict};
    decomposition_answer answer;
    search_result result = searcher_decompose(solver->searcher, &query, &answer);
    solver->work += answer.plan.work;
    solver->expanded += answer.plan.expanded;
    if (result == SEARCH_EXHAUSTED)
        return fail(solver, &answer, parent);
    if (result != SEARCH_FOUND)
        return result == SEARCH_NEEDS_ROOM ? NEEDS_ROOM : TOO_COSTLY;

    /* What follows has to be entered method by method if it holds the first action, or is shown. */
    if (solver->explains || (solver->plan.count == 0 && answer.first_task_count == 0)) {
        *at = (position){NO_STEPS, parent};
        return stack_actions(solver, task, &answer, 0, &at->parent);
    }
    *at = rest;
    return follow_answer(solver, task, &answer, parent);
}
