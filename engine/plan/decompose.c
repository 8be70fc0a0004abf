/* Depth-first decomposition: left to right, methods in order, backtracking into every choice.
 *
 * Each dead end names the bits it follows from. Backtracking carries them up to each choice, so a
 * task that has failed fails again at once in any state that agrees on just those bits. */
#include "plan/cheapest.h"
#include "plan/costs.h"
#include "plan/lookahead.h"
#include "plan/recursion.h"

#include <string.h>

/* Generated tasks that call one another try every simple path. Past this, search does better. */
enum { MOST_GENERATED_RETRIES = 20000 };

static const goal *task_of(const solver *solver, uint32_t task) {
    return &solver->domain->goals[task];
}

static bool is_generated(const solver *solver, uint32_t task) {
    return task < solver->domain->generated_count;
}

/* A cyclic literal needs no visits: it fails as soon as it meets itself. */
static bool keeps_visits(const solver *solver, uint32_t task) {
    const domain *domain = solver->domain;
    return task_of(solver, task)->cyclic &&
           (task >= domain->atom_count || domain->atoms[task].test.counts);
}

/* Sets `*holds`, for a test whose result steers the plan either way. */
static outcome branch_on(solver *solver, condition condition, bool *holds) {
    FOR_RANGE(i, condition.tests) {
        const test *test = &solver->domain->tests.items[i];
        if (!log_word(solver, test->word, 0, test->mask))
            return NEEDS_ROOM;
    }
    outcome tested = test_condition(solver, condition);
    *holds = tested == UNDER_WAY;
    return tested == DEAD_END ? UNDER_WAY : tested;
}

static outcome act(solver *solver, position *at, const step *step) {
    const domain *domain = solver->domain;
    const action *action = &domain->actions[step->subject];
    if (solver->situation.barred && bit_get(solver->situation.barred, step->subject)) {
        blame_step(solver, *at, BLAME_BAR);
        return dead_end(solver, THRONG_NONE, 0);
    }
    outcome tested = test_condition(solver, action->needs);
    if (tested == DEAD_END)
        blame_condition(solver, action->needs, *at, false);
    PROCEED(tested);

    if (!HAS_ROOM(solver, plan, 1))
        return NEEDS_ROOM;
    PUSH(solver, plan, *at);
    at->step++;
    PROCEED(write_effects(solver, action));
    return solver->horizon == HORIZON_GREEDY ? SOLVED : UNDER_WAY;
}

static outcome wait(solver *solver, position *at, const step *step) {
    bool holds;
    PROCEED(branch_on(solver, task_of(solver, step->until)->facts, &holds));
    if (holds) {
        at->step++;
        return UNDER_WAY;
    }
    PROCEED(act(solver, at, step));
    return assume(solver, step->until);
}

/* Only the first action's methods are drawn. Further on it matters only that some plan exists. */
static outcome next_method(solver *solver, choice *choice) {
    const goal *task = task_of(solver, choice->task);
    uint32_t previous = choice->method;
    choice->method = task->methods.first + choice->tried++;
    if (task->weighs_costs) {
        choice->method = previous;
        return next_cheapest_method(solver, choice->task, &choice->method);
    }
    if (task->choose == THRONG_BY_ORDER || !solver->situation.draws)
        return UNDER_WAY;
    solver->work += task->methods.count;
    if (solver->plan.count > 0) {
        solver->firm_count = MIN(solver->firm_count, (uint32_t)solver->plan.count);
        return UNDER_WAY;
    }
    if (!HAS_ROOM(solver, picks, 1))
        return NEEDS_ROOM;
    choice->method =
        method_after(solver->domain, choice->task, previous, &solver->situation.method_order);
    PUSH(solver, picks, (pick){choice->task, previous, choice->method});
    return UNDER_WAY;
}

static outcome enter_method(solver *solver, position *at, uint32_t number, uint32_t parent) {
    const method *method = &solver->domain->methods.items[number];
    position start = {method->first_step, parent};
    outcome tested = test_condition(solver, method->needs);
    if (tested == DEAD_END)
        blame_condition(solver, method->needs, start, true);
    *at = start;
    return tested;
}

static uint64_t *conflict_of_last_choice(const solver *solver) {
    return solver->choice_conflicts.items + solver->choice_conflicts.count -
           solver->domain->state_words;
}

static void add_to_last_choice(solver *solver, choice *choice) {
    uint64_t *gathered = conflict_of_last_choice(solver);
    for (uint32_t word = 0; word < solver->domain->state_words; word++)
        gathered[word] |= solver->conflict[word];
    choice->oldest_cause = MIN(choice->oldest_cause, solver->conflict_cause);
    solver->work += 1 + solver->domain->state_words / 4;
}

/* Every method has failed, for the reasons gathered, so the task has. */
static outcome close_choice(solver *solver, const choice *choice, bool searched) {
    uint32_t words = solver->domain->state_words;
    memcpy(solver->conflict, conflict_of_last_choice(solver), words * sizeof *solver->conflict);
    solver->conflict_cause = choice->oldest_cause;
    if (searched || keeps_visits(solver, choice->task)) {
        sparse_bits reads = task_of(solver, choice->task)->reads;
        for (uint32_t i = 0; i < reads.count; i++)
            solver->conflict[reads.items[i].word] |= reads.items[i].mask;
    }
    solver->choices.count--;
    solver->choice_conflicts.count -= words;
    if (choice->oldest_cause >= solver->choices.count)
        PROCEED(remember_failure(solver, choice));
    return DEAD_END;
}

/* Enters the last choice's next method whose needs hold. */
static outcome advance_choice(solver *solver, position *at) {
    choice *choice = &solver->choices.items[solver->choices.count - 1];
    const goal *task = task_of(solver, choice->task);
    while (choice->tried < task->methods.count) {
        PROCEED(next_method(solver, choice));
        outcome entered = enter_method(solver, at, choice->method, choice->parent);
        if (entered != DEAD_END)
            return entered;
        add_to_last_choice(solver, choice);
    }
    if (!choice->may_search || choice->tried++ > task->methods.count)
        return close_choice(solver, choice, choice->may_search || choice->compared);
    *at = (position){task->search_step, choice->parent};
    return UNDER_WAY;
}

/* A cheaper plan goes before the last choice's methods, as if the task's own search had found it.
 * Inlined, this would slow the loop of every scenario. */
static __attribute__((noinline)) outcome start_with_cheapest(solver *solver, position *at,
                                                             uint32_t task, uint32_t parent) {
    search_answer cheaper;
    PROCEED(find_cheaper_plan(solver, task, &cheaper));
    if (cheaper.count == 0)
        return advance_choice(solver, at);
    PROCEED(push_frame(solver, task_of(solver, task)->search_step + 1, &parent));
    PROCEED(adopt_plan(solver, &cheaper, &parent));
    *at = (position){NO_STEPS, parent};
    return UNDER_WAY;
}

static outcome open_choice(solver *solver, position *at, uint32_t task, uint32_t parent,
                           bool may_search, bool compares) {
    uint32_t words = solver->domain->state_words;
    PROCEED(recall_failure(solver, task, parent));
    if (!HAS_ROOM(solver, choices, 1) || !HAS_ROOM(solver, choice_conflicts, words))
        return NEEDS_ROOM;
    bool skips_methods = may_search && solver->searches_first;
    PUSH(solver, choices,
         (choice){.task = task,
                  .parent = parent,
                  .method = THRONG_NONE,
                  .tried = skips_methods ? task_of(solver, task)->methods.count : 0,
                  .trail_count = (uint32_t)solver->trail.count,
                  .plan_count = (uint32_t)solver->plan.count,
                  .visit_count = (uint32_t)solver->visits.count,
                  .oldest_cause = THRONG_NONE,
                  .cost_before = solver->work + solver->work_saved,
                  .may_search = may_search,
                  .compared = compares});
    for (uint32_t word = 0; word < words; word++)
        PUSH(solver, choice_conflicts, 0);
    solver->work += 2 + words / 4;
    return compares ? start_with_cheapest(solver, at, task, parent) : advance_choice(solver, at);
}

static outcome choose_greedily(solver *solver, position *at, uint32_t task, uint32_t parent) {
    choice choice = {.task = task, .method = THRONG_NONE};
    outcome entered = DEAD_END;
    while (entered == DEAD_END && choice.tried < task_of(solver, task)->methods.count) {
        PROCEED(next_method(solver, &choice));
        entered = enter_method(solver, at, choice.method, parent);
    }
    return entered;
}

/* Puts one of the task's methods before the remaining tasks in `parent`. A task is `within`
 * another if it is a step of a generated method, and so was priced with it. That includes a
 * counter's later rounds, which are not `nested`. */
static outcome expand(solver *solver, position *at, uint32_t task, uint32_t parent, bool nested,
                      bool within) {
    const goal *goal = task_of(solver, task);
    if (goal->cyclic && task < solver->domain->atom_count)
        PROCEED(pursue(solver, *at, task, parent));
    if (goal->methods.count == 0) {
        blame_condition(solver, goal->facts, *at, false);
        return dead_end(solver, THRONG_NONE, 0);
    }
    bool visited = keeps_visits(solver, task);
    if (visited && goal->by_search)
        return search_recursion(solver, at, task, parent);
    if (visited)
        PROCEED(visit_task(solver, *at, task, parent));

    bool may_search =
        !nested && (solver->searches_first ? goal->search_step != NO_STEPS : goal->searches);
    if (solver->horizon == HORIZON_GREEDY)
        return choose_greedily(solver, at, task, parent);
    bool compares = solver->trial && !within && compares_costs(goal);
    if (goal->methods.count == 1 && !may_search && !visited && !compares)
        return enter_method(solver, at, goal->methods.first, parent);
    return open_choice(solver, at, task, parent, may_search, compares);
}

/* Steps over a task that cannot fail, in the hope that nothing later asks what it did. */
static outcome pass_over(solver *solver, position *at, uint32_t task) {
    sparse_bits writes = task_of(solver, task)->writes;
    for (const word_bits *item = writes.items; item < writes.items + writes.count; item++) {
        if (!log_word(solver, item->word, 0, 0))
            return NEEDS_ROOM;
        solver->cells[item->word].unknown |= item->mask;
    }
    solver->work += writes.count;
    solver->passed_over = true;
    at->step++;
    return task < solver->domain->atom_count ? assume(solver, task) : UNDER_WAY;
}

/* A whole plan is never resumed, so a fixed list of actions can go into it without frames. */
static outcome follow_script(solver *solver, position *at, const goal *task) {
    const domain *domain = solver->domain;
    if (!HAS_ROOM(solver, plan, task->script.count))
        return NEEDS_ROOM;
    position *planned = solver->plan.items + solver->plan.count;
    const uint32_t *script = domain->lists.items + task->script.first;
    for (size_t i = 0, count = task->script.count; i < count; i++)
        planned[i] = (position){script[i], 0};
    solver->plan.count += task->script.count;
    solver->work += task->script.count;
    for (uint32_t i = 0; task->writes.count > 0 && i < task->script.count; i++)
        PROCEED(write_effects(solver, &domain->actions[solver_step(solver, script[i])->subject]));
    at->step++;
    return UNDER_WAY;
}

static outcome skip_if_met(solver *solver, uint32_t task, bool *met) {
    *met = false;
    return is_generated(solver, task) ? branch_on(solver, task_of(solver, task)->facts, met)
                                      : UNDER_WAY;
}

static outcome do_task(solver *solver, position *at, const step *step) {
    uint32_t task = step->subject, parent = at->parent;
    const goal *goal = task_of(solver, task);
    if (solver->passes_over && solver->plan.count > 0 && !step->nested && goal->sure &&
        !goal->may_loop)
        return pass_over(solver, at, task);
    if (goal->script.count > 0 && solver->horizon == HORIZON_WHOLE && !solver->explains)
        return follow_script(solver, at, goal);

    bool met, nested = step->nested;
    PROCEED(skip_if_met(solver, task, &met));
    if (met) {
        at->step++;
        return UNDER_WAY;
    }
    PROCEED(push_frame(solver, at->step + 1, &parent));
    if (goal->cyclic && step[1].kind == STEP_END) {
        parent = drop_earlier_round(solver, task, parent);
        nested = solver_step(solver, frame_index(solver_frame(solver, parent)))->nested;
    }
    return expand(solver, at, task, parent, nested, step->nested);
}

static outcome do_search(solver *solver, position *at, const step *step) {
    uint32_t parent = at->parent;
    PROCEED(push_frame(solver, at->step + 1, &parent));
    PROCEED(search(solver, step, &parent));
    *at = (position){NO_STEPS, parent};
    return UNDER_WAY;
}

static outcome check(solver *solver, position *at, const step *step) {
    condition facts = task_of(solver, step->subject)->facts;
    outcome tested = test_condition(solver, facts);
    if (tested == DEAD_END)
        blame_condition(solver, facts, *at, false);
    at->step++;
    return tested;
}

static outcome end_method(solver *solver, position *at) {
    const frame *parent = solver_frame(solver, at->parent);
    if (frame_mode_of(parent) == FRAME_GOAL) {
        solver->goal_frame = at->parent;
        return SOLVED;
    }
    *at = position_of(parent);
    return UNDER_WAY;
}

/* Undoing a write clears its bits from the conflict: their earlier values played no part. */
static outcome backtrack(solver *solver, position *at) {
    choice *choice = &solver->choices.items[solver->choices.count - 1];
    while (solver->trail.count > choice->trail_count) {
        const undo *undo = &solver->trail.items[--solver->trail.count];
        solver->cells[undo->word] = undo->before;
        solver->conflict[undo->word] &= ~undo->overwritten;
        solver->conflict[undo->word] |= undo->branched_on;
    }
    solver->plan.count = choice->plan_count;
    forget_visits(solver, choice->visit_count);
    add_to_last_choice(solver, choice);
    if (is_generated(solver, choice->task) && !solver->searches_first &&
        ++solver->generated_retries > MOST_GENERATED_RETRIES)
        return NEEDS_SEARCH;
    return advance_choice(solver, at);
}

static outcome take_step(solver *solver, position *at) {
    const step *step = solver_step(solver, at->step);
    if (++solver->work > solver->settle_after) {
        if (solver->work > solver->work_limit)
            return TOO_COSTLY;
        if (step->rest_is_sure && solver->plan.count > 0 && !solver->situation.barred &&
            solver_frame(solver, at->parent)->sure)
            return SOLVED;
    }
    if (step->kind == STEP_END)
        return end_method(solver, at);
    if (step->kind == STEP_TASK)
        return do_task(solver, at, step);
    if (step->kind == STEP_ACT)
        return act(solver, at, step);
    if (step->kind == STEP_WAIT)
        return wait(solver, at, step);
    return step->kind == STEP_CHECK ? check(solver, at, step) : do_search(solver, at, step);
}

static outcome restart_task(solver *solver, position *at, uint32_t task) {
    uint32_t parent = at->parent;
    bool met;
    PROCEED(skip_if_met(solver, task, &met));
    at->step = met ? NO_STEPS : task_of(solver, task)->root_step;
    if (met)
        return UNDER_WAY;
    bool nested = solver_step(solver, frame_index(solver_frame(solver, parent)))->nested;
    return expand(solver, at, task, parent, nested, nested);
}

__attribute__((flatten)) outcome decompose(solver *solver, position from, uint32_t restarted) {
    position *at = &from;
    outcome result = restarted == THRONG_NONE ? UNDER_WAY : restart_task(solver, at, restarted);
    for (;;) {
        while (result == UNDER_WAY)
            result = take_step(solver, at);
        if (result != DEAD_END)
            return result;
        if (solver->choices.count == 0)
            return UNSOLVABLE;
        result = backtrack(solver, at);
    }
}
