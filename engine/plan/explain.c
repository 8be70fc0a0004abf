/* Why there is no plan: the need that stopped the attempt that got furthest. */
#include "plan/lookahead.h"
#include "plan/method_trial.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_TASKS_NAMED = 6 };

static uint32_t first_unmet(const solver *solver, condition condition) {
    FOR_RANGE(i, condition.atoms) {
        uint32_t atom = solver->domain->lists.items[i];
        const test *test = &solver->domain->atoms[atom].test;
        if (!test_passes(test, solver->cells[test->word].value))
            return atom;
    }
    return THRONG_NONE;
}

static uint32_t last_writer(const solver *solver, uint32_t atom) {
    const domain *domain = solver->domain;
    const test *test = &domain->atoms[atom].test;
    for (size_t at = solver->plan.count; at-- > 0;) {
        uint32_t action = solver_step(solver, solver->plan.items[at].step)->subject;
        if (change_under(domain, &domain->actions[action], test))
            return action;
    }
    return THRONG_NONE;
}

void offer_blame(solver *solver, blame_kind kind, condition unmet, position at, bool of_method) {
    blame *best = &solver->blame;
    bool concrete = kind > BLAME_CIRCLE, best_concrete = best->kind > BLAME_CIRCLE;
    bool further = solver->plan.count > best->plan_count;
    /* A method that does not apply says less than whatever fails within one that does. */
    bool sharper = best->kind != BLAME_NOTHING && solver->plan.count == best->plan_count &&
                   best->of_method &&
                   (!of_method || solver_frame(solver, at.parent)->depth >
                                      solver_frame(solver, best->at.parent)->depth);
    if (best->kind != BLAME_NOTHING &&
        (concrete == best_concrete ? !further && !sharper : best_concrete))
        return;
    uint32_t atom = first_unmet(solver, unmet);
    if (kind == BLAME_NEED && atom == THRONG_NONE) /* A counter is on the wrong side of its aim. */
        return;
    *best = (blame){.kind = kind,
                    .at = at,
                    .atom = atom,
                    .undone_by = kind == BLAME_NEED ? last_writer(solver, atom) : THRONG_NONE,
                    .plan_count = (uint32_t)solver->plan.count,
                    .of_method = of_method};
    if (solver->method_trial && solver->plan.count <= MOST_BLAMED_STEPS)
        memcpy(solver->method_trial->blamed_plan, solver->plan.items,
               solver->plan.count * sizeof(position));
}

/* The action or task that has the need. */
static const char *needer(const solver *solver) {
    const domain *domain = solver->domain;
    const step *step = solver_step(solver, solver->blame.at.step);
    if (step->nested && step->owner < domain->atom_count)
        while (step->kind == STEP_TASK && step[1].kind != STEP_END)
            step++;
    bool own = solver->blame.of_method && !step->nested;
    if (!own && step_acts(step))
        return action_name(domain, step->subject);
    return step->owner == THRONG_NONE ? "the goal" : domain->goals[step->owner].name;
}

/* ", on the way to A for B for C", from the innermost task outwards. */
static void write_purpose(const solver *solver, const char *named, char *buffer, size_t size) {
    size_t length = 0, count = 0;
    buffer[0] = '\0';
    for (position at = solver->blame.at; length < size;) {
        const frame *parent = solver_frame(solver, at.parent);
        if (frame_mode_of(parent) != FRAME_AT ||
            (solver->method_trial && !is_new_frame(solver->method_trial, at.parent)))
            break;
        uint32_t task = solver_step(solver, at.step)->owner;
        at = position_of(parent);
        if (task == THRONG_NONE || solver->domain->goals[task].name == named)
            continue;
        bool outermost = frame_mode_of(solver_frame(solver, at.parent)) != FRAME_AT;
        if (++count <= MOST_TASKS_NAMED || outermost)
            length += (size_t)snprintf(buffer + length, size - length, "%s%s",
                                       count == 1 ? " (on the way to " : ", for ",
                                       solver->domain->goals[task].name);
    }
    if (count > 0 && length < size)
        snprintf(buffer + length, size - length, ")");
}

static throng_status explain_need(const solver *solver, const char *who, const char *purpose,
                                  throng_error *error) {
    const domain *domain = solver->domain;
    const blame *blame = &solver->blame;
    const goal *need = &domain->goals[blame->atom];
    if (blame->undone_by != THRONG_NONE)
        return FAIL(error, THRONG_NO_PLAN, "%s needs %s, which does not hold after %s%s", who,
                    need->name, action_name(domain, blame->undone_by), purpose);
    const char *why = "which does not hold by then";
    if (need->methods.count == 0)
        why = is_global_word(domain, domain->atoms[blame->atom].test.word)
                  ? "which does not hold and which no action waits for"
                  : "which does not hold and which no action gives";
    return FAIL(error, THRONG_NO_PLAN, "%s needs %s, %s%s", who, need->name, why, purpose);
}

throng_status solver_explain(const solver *solver, outcome outcome, uint64_t work_limit,
                             bar_explainer *bars, throng_error *error) {
    if (outcome == TOO_COSTLY)
        return FAIL(error, THRONG_LIMIT, "the work limit of %" PRIu64 " was reached", work_limit);
    if (outcome == TOO_DEEP && solver->depth_reached > 0)
        return FAIL(error, THRONG_LIMIT, "there is no plan of at most %u action%s, the depth limit",
                    solver->depth_reached, solver->depth_reached == 1 ? "" : "s");
    if (outcome == TOO_DEEP)
        return FAIL(error, THRONG_LIMIT,
                    "a task keeps recurring before its last step, or tasks nest over %d deep",
                    MOST_FRAME_DEPTH);
    if (solver->blame.kind == BLAME_NOTHING)
        return FAIL(error, THRONG_NO_PLAN, "no order of the actions reaches the goal");

    char purpose[sizeof error->message];
    const char *who = needer(solver);
    const step *step = solver_step(solver, solver->blame.at.step);
    write_purpose(solver, who, purpose, sizeof purpose);
    if (solver->blame.kind == BLAME_BAR) {
        char cause[sizeof error->message] = "is barred";
        if (bars)
            bars->explain(bars, step->subject, cause, sizeof cause);
        return FAIL(error, THRONG_NO_PLAN, "%s %s%s", who, cause, purpose);
    }
    if (solver->blame.kind == BLAME_CIRCLE)
        return FAIL(error, THRONG_NO_PLAN, "%s needs %s, which only leads back to itself%s", who,
                    solver->domain->goals[step->subject].name, purpose);
    return explain_need(solver, who, purpose, error);
}
