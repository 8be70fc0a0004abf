/* What the parts of the solver share: reading and writing the imagined state, and dead ends. */
#ifndef PLAN_LOOKAHEAD_H
#define PLAN_LOOKAHEAD_H

#include "base/assert.h"
#include "plan/solver.h"

/* Whether one of the solver's vectors can take `more` items. If not, the shortage is noted. */
#define HAS_ROOM(solver, vector, more)                                                             \
    (__builtin_expect((solver)->vector.count + (more) <= (solver)->vector.capacity, 1) ||          \
     ((solver)->shortage = SHORTAGE_OF(&(solver)->vector, more), false))
#define PUSH_RESERVED(solver, vector, ...) VECTOR_PUSH_RESERVED(&(solver)->vector, __VA_ARGS__)

/* Returns from the calling function unless look-ahead is to go on. */
#define PROCEED(call)                                                                              \
    do {                                                                                           \
        outcome proceeded = (call);                                                                \
        if (proceeded != UNDER_WAY)                                                                \
            return proceeded;                                                                      \
    } while (0)

/* decompose.c: runs until there is a plan or none can be. With a task to restart,
 * that task replaces the method under way. */
outcome decompose(solver *solver, position from, uint32_t restarted);
/* The same, but one of the methods that come before the one under way replaces it. */
outcome decompose_earlier(solver *solver, position from);
/* The same, but this method of a written task replaces it, and no other is tried. */
outcome decompose_only(solver *solver, position from, uint32_t method);
/* Takes one step of a decomposition. */
outcome decompose_step(solver *solver, position *at);

/* descent.c: gives what decompose would, or else NEEDS_TRAIL. */
outcome descend(solver *solver, position at);

/* cheapest.c: finds a plan that costs less than the one that the task's methods lead to.
 * `cheaper` has no steps if there is none, or if finding it would take too much work. */
outcome find_cheaper_plan(solver *solver, uint32_t task, search_answer *cheaper);

/* costs.c: replaces `*method` by the next dearer one, or by the cheapest if it is THRONG_NONE.
 * Methods that cost the same go in file order. */
outcome next_cheapest_method(solver *solver, uint32_t task, uint32_t *method);

/* recursion.c: searches for a way through a cyclic task that is `by_search`, and through as much of
 * what follows it in `parent` as that search can take. Look-ahead goes on from `*at`. */
outcome search_recursion(solver *solver, position *at, uint32_t task, uint32_t parent);

/* search.c: finds actions for a STEP_SEARCH, and stacks them on `*parent`. */
outcome search(solver *solver, const step *step, uint32_t *parent);
/* Copies the bits that a search may read to `before`. */
outcome read_situation(solver *solver, sparse_bits reads);
/* These make searched operations the next tasks, put them straight into the plan, or do either. */
outcome stack_operations(solver *solver, const uint32_t *operations, size_t count,
                         uint32_t *parent);
outcome append_operations(solver *solver, const search_answer *answer, uint32_t parent);
outcome use_searched_plan(solver *solver, const search_answer *answer, uint32_t *parent);

/* draws.c: replaces the choice's method by the agent's own next pick, where that matters. The pick
 * is THRONG_NONE if no other method could work. */
outcome draw_method(solver *solver, choice *choice, uint32_t previous);

/* proofs.c: proofs take no account of bars, so none may be on an action that the goal can reach. */
bool may_use_proofs(const solver *solver, position from);
/* Whether the proofs of the step at `at`, and of the frames below it, all apply. */
bool preconditions_hold(solver *solver, position at);

/* production.c: whether the plan so far makes any of the goods that the action consumes. */
typedef enum supply { MADE, NOT_YET_MADE, CANNOT_BE_MADE } supply;
supply find_own_supply(solver *solver, position at, uint32_t action);

/* effects.c */
outcome write_conditional_effects(solver *solver, const action *action);

/* failures.c */
outcome remember_failure(solver *solver, const choice *choice);
outcome recall_failure(solver *solver, uint32_t task, uint32_t parent);

/* loops.c */
uint32_t drop_earlier_round(solver *solver, uint32_t task, uint32_t parent);
/* Gives a dead end if an enclosing generated task is after the same thing. */
outcome check_open_goals(solver *solver, position at, uint32_t atom, uint32_t parent);
outcome visit_task(solver *solver, position at, uint32_t task, uint32_t parent);
void forget_visits(solver *solver, uint32_t kept);

/* explain.c: offers the present dead end as the one to blame. */
void offer_blame(solver *solver, blame_kind kind, condition unmet, position at, bool of_method);

static inline void blame_step(solver *solver, position at, blame_kind kind) {
    if (solver->explains)
        offer_blame(solver, kind, (condition){0}, at, false);
}

static inline uint64_t work_left(const solver *solver) {
    return solver->work_limit - MIN(solver->work, solver->work_limit);
}

/* The start and the limits of a search from the state in `before`. */
static inline search_query search_query_from(solver *solver, uint64_t work_limit) {
    return (search_query){.state = solver->before,
                          .barred = bars_of(&solver->situation),
                          .work_limit = work_limit,
                          .host = &solver->host,
                          .shortage = &solver->shortage};
}

/* Notes that a later decision may depart from the plan after the steps that it has so far. */
static inline void end_firm_steps(solver *solver) {
    solver->firm_count = MIN(solver->firm_count, MAX((uint32_t)solver->plan.count, 1));
}

static inline uint64_t read_bits(solver *solver, uint32_t word, uint64_t mask) {
    solver->cells[word].read |= mask & solver->cells[word].unwritten;
    return solver->cells[word].value & mask;
}

/* Whether an interval can spare the answer from depending on all of a counter's bits. */
static inline bool can_use_interval(const solver *solver, uint32_t word, uint64_t mask) {
    const cell *cell = &solver->cells[word];
    return solver->is_for_profile && mask & cell->unwritten & ~cell->read &&
           !is_global_word(solver->domain, word);
}

static inline bool read_test(solver *solver, const test *test) {
    uint64_t bits = solver->cells[test->word].value & test->mask;
    if (!test->counts || !can_use_interval(solver, test->word, test->mask) ||
        !narrow_interval(&solver->intervals, interval_of_test(test, bits)))
        read_bits(solver, test->word, test->mask);
    return test_passes(test, bits);
}

static inline void read_addition(solver *solver, const change *change) {
    uint64_t bits = solver->cells[change->word].value & change->mask;
    if (!can_use_interval(solver, change->word, change->mask) ||
        !narrow_interval(&solver->intervals, interval_of_addition(change, bits)))
        read_bits(solver, change->word, change->mask);
}

static inline bool is_unknown(const solver *solver, uint32_t word, uint64_t mask) {
    return solver->cells[word].unknown & mask;
}

/* Reads everything that a task could. */
static inline outcome read_all(solver *solver, sparse_bits bits) {
    for (const word_bits *item = bits.items; item < bits.items + bits.count; item++) {
        if (is_unknown(solver, item->word, item->mask))
            return NEEDS_DETAIL;
        read_bits(solver, item->word, item->mask);
    }
    return UNDER_WAY;
}

/* With no choice open nothing will be undone, so nothing need be logged. */
static inline bool log_word(solver *solver, uint32_t word, uint64_t overwritten,
                            uint64_t branched_on) {
    if (solver->choices.count == 0)
        return true;
    if (!HAS_ROOM(solver, trail, 1))
        return false;
    const cell *cell = &solver->cells[word];
    PUSH_RESERVED(solver, trail,
                  (undo){.value = cell->value,
                         .overwritten = overwritten,
                         .unwritten = cell->unwritten,
                         .branched_on = branched_on,
                         .unknown = cell->unknown,
                         .word = word});
    return true;
}

static inline outcome write_change(solver *solver, const change *change) {
    if (change->add != 0) {
        if (is_unknown(solver, change->word, change->mask))
            return NEEDS_DETAIL;
        read_addition(solver, change);
    }
    uint64_t overwritten = change->add != 0 ? 0 : change->mask;
    if (!log_word(solver, change->word, overwritten, 0))
        return NEEDS_ROOM;
    cell *cell = &solver->cells[change->word];
    cell->value = changed_word(change, cell->value);
    cell->unwritten &= ~overwritten;
    cell->unknown &= ~change->mask;
    return UNDER_WAY;
}

static inline outcome assume(solver *solver, uint32_t literal) {
    change change = change_to(&solver->domain->atoms[literal]);
    return write_change(solver, &change);
}

static inline outcome write_changes(solver *solver, range changes) {
    solver->work += changes.count;
    FOR_RANGE(i, changes)
        PROCEED(write_change(solver, &solver->domain->changes.items[i]));
    return UNDER_WAY;
}

static inline outcome write_effects(solver *solver, const action *action) {
    return action->effects.count == 0 ? write_changes(solver, action->changes)
                                      : write_conditional_effects(solver, action);
}

static inline outcome push_frame(solver *solver, uint32_t step, uint32_t *parent) {
    const frame *below = solver_frame(solver, *parent);
    if (below->depth >= MOST_FRAME_DEPTH)
        return TOO_DEEP;
    if (!HAS_ROOM(solver, locals, 1))
        return NEEDS_ROOM;
    size_t index = solver->locals.count++;
    set_frame(&solver->locals.items[index], solver->domain, below, *parent,
              frame_code(FRAME_AT, step, 0));
    *parent = LOCAL_FRAME | (uint32_t)index;
    return UNDER_WAY;
}

/* A dead end that follows from these bits alone; the caller may add more to the conflict. */
static inline outcome dead_end(solver *solver, uint32_t word, uint64_t mask) {
    for (uint32_t i = 0; i < solver->domain->state_words; i++)
        solver->conflict[i] = i == word ? mask : 0;
    solver->conflict_cause = THRONG_NONE;
    return DEAD_END;
}

static inline outcome blamed_dead_end(solver *solver, position at, blame_kind kind) {
    blame_step(solver, at, kind);
    return dead_end(solver, THRONG_NONE, 0);
}

/* On a dead end, `*wrong` gets the bits that fail. One is enough, and rules out the most. */
static inline outcome test_condition(solver *solver, condition condition, word_bits *wrong) {
    const test *test = solver->domain->tests.items + condition.tests.first;
    for (uint32_t left = condition.tests.count; left > 0; left--, test++) {
        solver->work++;
        if (is_unknown(solver, test->word, test->mask))
            return NEEDS_DETAIL;
        if (!read_test(solver, test)) {
            uint64_t differing = (solver->cells[test->word].value & test->mask) ^ test->low;
            *wrong = (word_bits){test->counts ? test->mask : differing & -differing, test->word};
            return DEAD_END;
        }
    }
    return UNDER_WAY;
}

#endif
