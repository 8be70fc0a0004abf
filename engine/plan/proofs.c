/* Ends look-ahead early, where the domain has proved that the remaining tasks will succeed. Testing
 * a proof is charged no work, so a decision never costs more than it would without one. */
#include "plan/lookahead.h"

static bool all_hold(solver *solver, range tests) {
    FOR_SLICE(test, solver->domain->proof_tests.items, tests)
        if (is_unknown(solver, test->word, test->mask) || !read_test(solver, test))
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
