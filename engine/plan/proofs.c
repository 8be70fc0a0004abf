/* Ends look-ahead early, where the domain has proved that the remaining tasks will succeed. Testing
 * a proof is charged no work, so a decision never costs more than it would without one. */
#include "plan/lookahead.h"

static bool all_hold(solver *solver, range tests) {
    FOR_SLICE(test, solver->domain->proof_tests.items, tests)
        if (is_unknown(solver, test->word, test->mask) || !read_test(solver, test))
            return false;
    return true;
}

/* A long horizon must do all the work of the later decisions that it stands in for. */
bool may_use_proofs(const solver *solver, position from) {
    if (solver->horizon != HORIZON_NEXT || solver->searches_first)
        return false;
    const uint64_t *barred = solver->situation.barred;
    const goal *goal = &solver->domain->goals[frame_goal(solver_frame(solver, from.parent))];
    for (uint32_t word = goal->first_action / 64; barred && word * 64 < goal->end_action; word++)
        FOR_BITS(action, (uint64_t)word * 64, barred[word])
            if (may_lead_to(goal, action))
                return false;
    return true;
}

bool preconditions_hold(solver *solver, position at) {
    const step_proof *proofs = solver->domain->step_proofs;
    if (!all_hold(solver, proofs[at.step].precondition))
        return false;
    const frame *frame = solver_frame(solver, at.parent);
    while (frame->sureness == SURE_IF_CARRIED &&
           all_hold(solver, proofs[frame_index(frame)].carried))
        frame = solver_frame(solver, frame_parent(frame));
    /* Going down the frames again at every step would take quadratic time. */
    return solver->tries_proofs = frame->sureness != SURE_IF_CARRIED;
}
