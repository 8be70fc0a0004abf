/* Decomposition for as long as nothing has to be undone.
 *
 * Recording choices and writes costs several times as much as making them, so a descent records
 * none. It reads the same bits and charges the same work as decompose.c, which starts again from
 * the top if the descent fails. It serves long horizons, in which no task is passed over. Its local
 * frames have only their keys, which is all that interning reads. */
#include "plan/lookahead.h"

#define LIKELY(condition) __builtin_expect(condition, 1)
#define UNLIKELY(condition) __builtin_expect(condition, 0)

/* The part of a solver that changes at every step, as a copy that can stay in registers. */
typedef struct descent {
    const domain *domain;
    cell *cells;
    cell first_cell; /* Stands in for `cells[0]`, which holds all the facts of most scenarios. */
    frame *locals;
    uint64_t work;
    position at, *planned;
    const step *step; /* The step that `at` names. */
    size_t frame_count, frame_end;
} descent;

static void go_to(descent *d, position at) {
    d->at = at;
    d->step = &d->domain->steps.items[at.step];
}

static bool passes(cell *cell, const test *test) {
    cell->read |= test->mask & cell->unwritten;
    return test_passes(test, cell->value);
}

/* The first `skipped` tests are known to pass. */
static bool all_pass(descent *d, const range *tests, uint32_t skipped) {
    for (uint32_t i = skipped; i < tests->count; i++) {
        const test *test = &d->domain->tests.items[tests->first + i];
        d->work++;
        if (test->word == 0 ? !passes(&d->first_cell, test) : !passes(&d->cells[test->word], test))
            return false;
    }
    return true;
}

static void set_bits(cell *cell, const change *change) {
    cell->value = (cell->value & ~change->mask) | change->value;
    cell->unwritten &= ~change->mask;
}

/* This and the next two return false at a dead end. */
static bool act(descent *d) {
    const action *action = &d->domain->actions[d->step->subject];
    if (UNLIKELY(action->needs.tests.count > 0) && !all_pass(d, &action->needs.tests, 0))
        return false;
    *d->planned++ = d->at;
    d->at.step++;
    d->step++;
    d->work += 1 + (uint64_t)action->changes.count;
    set_bits(&d->first_cell, &action->first_change);
    if (UNLIKELY(action->has_other_changes)) /* It does no harm to write the stale `cells[0]`. */
        FOR_RANGE(i, action->changes)
            set_bits(&d->cells[d->domain->changes.items[i].word], &d->domain->changes.items[i]);
    return true;
}

static bool enter_task(descent *d) {
    const method *method = &d->domain->methods.items[d->step->first_method];
    for (;; method++) {
        d->work += method->reaching_work;
        if (passes(&d->first_cell, &method->first_test) &&
            (LIKELY(!method->has_other_tests) ||
             all_pass(d, &method->needs.tests, method->first_test.mask != 0)))
            break;
        if (UNLIKELY(method->is_last))
            return false;
    }
    ASSERT(d->frame_count < d->frame_end, "each frame takes the work that bounds the frames");
    table_key *key = &d->locals[d->frame_count].key;
    key->bits = frame_code(FRAME_AT, d->at.step + 1, 0);
    key->owner = d->at.parent;
    go_to(d, (position){method->first_step, LOCAL_FRAME | (uint32_t)d->frame_count++});
    return true;
}

static bool achieve(descent *d) {
    const goal *task = &d->domain->goals[d->step->subject];
    if (all_pass(d, &task->facts.tests, 0)) {
        d->work++;
        go_to(d, (position){d->at.step + 1, d->at.parent});
        return true;
    }
    if (task->methods.count == 1 && task->searches && !d->step->nested)
        d->work += opening_work(d->domain); /* Search is a second alternative. */
    return task->methods.count > 0 && enter_task(d);
}

/* Goes on up to a step that is not plain, the end of a frame below `first_frame`, or a lack of
 * room. The room for frames is counted in work, of which each takes at least 2. */
static __attribute__((flatten, noinline)) bool
take_plain_steps(solver *solver, position *at, uint32_t first_frame, size_t frame_end) {
    descent d = {.domain = solver->domain,
                 .cells = solver->cells,
                 .first_cell = solver->cells[0],
                 .locals = solver->locals.items,
                 .work = solver->work,
                 .planned = solver->plan.items + solver->plan.count,
                 .frame_count = solver->locals.count,
                 .frame_end = frame_end};
    const position *plan_end = solver->plan.items + solver->plan.capacity;
    uint64_t most_work = MIN(solver->settle_after, d.work + 2 * (frame_end - d.frame_count));
    for (go_to(&d, *at);;) {
        bool goes_on = true;
        if (d.step->route == ROUTE_PLAIN_ACTION && LIKELY(d.planned < plan_end))
            goes_on = act(&d);
        else if (d.step->route == ROUTE_PLAIN_TASK && LIKELY(d.work < most_work))
            goes_on = enter_task(&d);
        else if (LIKELY(d.step->route == ROUTE_END && d.at.parent >= first_frame))
            go_to(&d, position_of(&d.locals[d.at.parent & ~LOCAL_FRAME]));
        else if (d.step->route == ROUTE_PLAIN_GENERATED_TASK && d.work < most_work)
            goes_on = achieve(&d);
        else
            break;
        if (UNLIKELY(!goes_on))
            return false;
    }
    *at = d.at;
    solver->cells[0] = d.first_cell;
    solver->work = d.work;
    solver->plan.count = (size_t)(d.planned - solver->plan.items);
    solver->locals.count = d.frame_count;
    return true;
}

outcome descend(solver *solver, position at) {
    size_t most_frames = (size_t)MAX(MOST_FRAME_DEPTH - solver_frame(solver, at.parent)->depth, 0);
    uint32_t first_frame = LOCAL_FRAME | (uint32_t)solver->locals.count;
    while (solver->locals.count < most_frames) {
        if (!HAS_ROOM(solver, locals, 1) || !HAS_ROOM(solver, plan, 1))
            return NEEDS_ROOM;
        if (!take_plain_steps(solver, &at, first_frame,
                              MIN(solver->locals.capacity, most_frames)) ||
            solver->work >= solver->settle_after)
            break;
        const step *step = solver_step(solver, at.step);
        if (step->route == ROUTE_NONE)
            break;
        /* A plain task has stopped only for want of room, and is tried again. */
        outcome result = step->kind == STEP_TASK ? UNDER_WAY : decompose_step(solver, &at);
        if (result != UNDER_WAY)
            return result == DEAD_END ? NEEDS_TRAIL : result;
    }
    return NEEDS_TRAIL;
}
