/* The solver's part in picking methods by weight, distance or crowding. */
#include "plan/lookahead.h"

/* Covers what the ending action has done to the bits that the goal can read. */
static uint64_t hash_effects(const solver *solver, uint64_t hash, sparse_bits reads) {
    FOR_EACH(bits, reads) {
        const cell *cell = &solver->cells[bits->word];
        uint64_t kept = bits->mask & cell->unwritten;
        uint64_t before = solver->situation.state[bits->word] & kept;
        hash = draw(draw(hash, kept), (cell->value & bits->mask) - before);
    }
    return hash;
}

static uint64_t hash_task(const solver *solver, uint64_t hash, uint32_t task, uint32_t parent) {
    return draw(draw(hash, (uint64_t)task << 32 | parent), solver_frame(solver, parent)->hash);
}

/* Covers all of the solve so far that the rest depends on, unless the choice is given up. Gives 0
 * if the solve has remembered more than that. */
static uint64_t hash_history(const solver *solver, const choice *choice) {
    if (solver->failures.count > 0 || solver->estimates.count > 0 || solver->open_goals.count > 0 ||
        solver->passed_over)
        return 0;
    const uint64_t counts[] = {
        solver->work,        solver->comparing_work,    solver->choices.count, solver->locals.count,
        solver->passes_over, solver->generated_retries, solver->tries_proofs};
    uint64_t hash = hash_task(solver, 0, choice->task, choice->parent);
    FOR_ARRAY(count, counts, LENGTH(counts))
        hash = draw(hash, *count);
    FOR_EACH(visit, solver->visits)
        hash = hash_task(solver, draw(hash, visit->choice_count), visit->task, visit->parent);
    uint32_t goal = frame_goal(solver_frame(solver, choice->parent));
    return hash_effects(solver, hash, solver->domain->goals[goal].reads);
}

static void note_first_draw(solver *solver, const choice *choice) {
    solver_collect_reads(solver, &solver->before_draw);
    solver->first_draw_depth = solver->choices.count;
    if (solver->domain->goals[choice->task].methods.count > FEW_METHODS)
        solver->draw_history = hash_history(solver, choice);
}

/* Only the first action's methods are drawn. Further on it matters only that some plan exists. */
outcome draw_method(solver *solver, choice *choice, uint32_t previous) {
    uint32_t count = solver->domain->goals[choice->task].methods.count;
    if (solver->plan.count > 0) {
        solver->work += MIN(count, FEW_METHODS);
        end_firm_steps(solver);
        return UNDER_WAY;
    }
    if (!HAS_ROOM(solver, picks, 1))
        return NEEDS_ROOM;
    if (solver->picks.count == 0 && solver->is_for_profile)
        note_first_draw(solver, choice);
    /* Once the draws are used up, each pick compares all the methods. */
    solver->work += choice->tried <= MOST_DRAWS / 2 ? MIN(count, FEW_METHODS) : count;
    method_turn asked = {choice->task, choice->tried - 1, previous};
    method_order order = solver->situation.method_order;
    order.is_greedy = solver->horizon == HORIZON_GREEDY;
    choice->method = pick_method(solver->domain, asked, &order);
    PUSH_RESERVED(solver, picks, (pick){asked, choice->method});
    return UNDER_WAY;
}
