/* Runs a state-space search from the imagined state, and makes its plan the next tasks. */
#include "plan/lookahead.h"

/* Whatever comes of the search follows from all that it could read. */
outcome read_situation(solver *solver, sparse_bits reads) {
    PROCEED(read_all(solver, reads));
    for (const word_bits *item = reads.items; item < reads.items + reads.count; item++) {
        if (!log_word(solver, item->word, 0, item->mask))
            return NEEDS_ROOM;
        solver->before[item->word] = solver->cells[item->word].value;
    }
    return UNDER_WAY;
}

/* Where memory is at hand, this saves searching again for want of room for the plan. */
static void reserve_steps(solver *solver, size_t steps) {
    memory *memory = solver->host.memory;
    if (memory && VECTOR_RESERVE(memory, &solver->plan, solver->plan.count + steps) &&
        VECTOR_RESERVE(memory, &solver->locals, solver->locals.count + steps))
        solver->frame_arrays[1] = solver->locals.items;
}

outcome stack_operations(solver *solver, const uint32_t *operations, size_t count,
                         uint32_t *parent) {
    for (size_t i = count; i-- > 0;)
        PROCEED(push_frame(solver, solver->domain->operations.items[operations[i]].step, parent));
    return UNDER_WAY;
}

outcome append_operations(solver *solver, const search_answer *answer, uint32_t parent) {
    const domain *domain = solver->domain;
    if (!HAS_ROOM(solver, plan, answer->count))
        return NEEDS_ROOM;
    for (size_t i = 0; i < answer->count; i++) {
        const operation *operation = &domain->operations.items[answer->operations[i]];
        PUSH_RESERVED(solver, plan, (position){operation->step, parent});
        PROCEED(write_effects(solver, &domain->actions[operation->action]));
        if (operation->until != THRONG_NONE)
            PROCEED(assume(solver, operation->until));
    }
    return UNDER_WAY;
}

/* A whole plan is never resumed, and search has tested these steps, so they go straight into it. */
outcome use_searched_plan(solver *solver, const search_answer *answer, uint32_t *parent) {
    reserve_steps(solver, answer->count);
    return solver->horizon == HORIZON_WHOLE && !solver->explains
               ? append_operations(solver, answer, 0)
               : stack_operations(solver, answer->operations, answer->count, parent);
}

__attribute__((flatten)) outcome search(solver *solver, const step *step, uint32_t *parent) {
    const domain *domain = solver->domain;
    PROCEED(read_situation(solver, domain->goals[step->subject].reads));
    bool supervised = solver->host.go_on;
    search_query query = search_query_from(solver, supervised ? UINT64_MAX : work_left(solver));
    query.goal = step->subject;
    query.strategy = &domain->strategies[domain->goals[step->owner].strategy];
    search_answer answer;
    search_result result = searcher_run(solver->searcher, &query, &answer);
    solver->work += supervised ? 0 : answer.work;
    solver->expanded += answer.expanded;
    if (result == SEARCH_FOUND)
        return use_searched_plan(solver, &answer, parent);
    if (result == SEARCH_NEEDS_ROOM || result == SEARCH_TOO_COSTLY)
        return result == SEARCH_NEEDS_ROOM ? NEEDS_ROOM : TOO_COSTLY;
    if (result == SEARCH_CUT_OFF) {
        solver->cut_short = true;
        solver->depth_reached = query.strategy->depth_limit;
    }
    return dead_end(solver, THRONG_NONE, 0);
}
