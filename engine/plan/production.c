/* A plan may count on goods that its own steps make. It sees no amounts and no areas, so the
 * action that consumes them is still refused as it starts if they are not there. */
#include "plan/lookahead.h"

static bool makes(const action *action, uint32_t good) {
    FOR_EACH(item, action->produces)
        if (item->good == good)
            return true;
    return false;
}

static bool may_make(const domain *domain, const goal *goal, uint32_t good) {
    for (uint32_t action = goal->first_action; action < goal->end_action; action++)
        if (makes(&domain->actions[action], good))
            return true;
    return false;
}

static bool has_made(const solver *solver, uint32_t good) {
    const action *actions = solver->domain->actions;
    FOR_EACH(done, solver->plan)
        if (makes(&actions[solver_step(solver, done->step)->subject], good))
            return true;
    return solver->completed != THRONG_NONE && makes(&actions[solver->completed], good);
}

supply find_own_supply(solver *solver, position at, uint32_t action) {
    const domain *domain = solver->domain;
    const goal *goal = &domain->goals[frame_goal(solver_frame(solver, at.parent))];
    supply found = CANNOT_BE_MADE;
    FOR_EACH(item, domain->actions[action].consumes) {
        if (!may_make(domain, goal, item->good))
            continue;
        /* This follows from the steps so far, which the next decision will not see. */
        solver->draw_history = 0;
        solver->firm_count = MIN(solver->firm_count, 1);
        if (has_made(solver, item->good))
            return MADE;
        found = NOT_YET_MADE;
    }
    return found;
}
