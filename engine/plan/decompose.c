/* Depth-first decomposition: left to right, methods in order, backtracking into every choice.
 *
 * Each dead end names the bits it follows from. Backtracking carries them up to each choice, so a
 * task that has failed fails again at once in any state that agrees on just those bits. */
#include "plan/lookahead.h"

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
    outcome tested = test_condition(solver, condition, &(word_bits){0});
    *holds = tested == UNDER_WAY;
    return tested == DEAD_END ? UNDER_WAY : tested;
}

/* A dead end unless the condition holds. `of_method` is as in `blame`. */
static outcome require(solver *solver, condition condition, position at, bool of_method) {
    word_bits wrong;
    outcome tested = test_condition(solver, condition, &wrong);
    if (tested != DEAD_END)
        return tested;
    if (solver->explains)
        offer_blame(solver, BLAME_NEED, condition, at, of_method);
    return dead_end(solver, wrong.word, wrong.mask);
}

static outcome pass_bar_by_target(solver *solver, position at, uint32_t action) {
    const domain *domain = solver->domain;
    barred_actions barred = bars_of(&solver->situation);
    if (!way_past_bar(domain, &barred, action))
        return blamed_dead_end(solver, at, BLAME_BAR);
    uint32_t has_target = literal_of(domain->target_facts[domain->actions[action].target], true);
    word_bits wrong;
    outcome tested = test_condition(solver, domain->goals[has_target].facts, &wrong);
    if (tested != DEAD_END)
        return tested;
    if (solver->explains)
        offer_blame(solver, BLAME_BAR, (condition){0}, at, false);
    return dead_end(solver, wrong.word, wrong.mask);
}

static __attribute__((noinline)) outcome meet_bar(solver *solver, position at, uint32_t action) {
    /* Only an agent's own target bars it alone for lack of goods. */
    const uint64_t *own = solver->situation.own_bars;
    bool has_failed =
        own && bit_get(own, action) && solver->domain->actions[action].target == THRONG_NONE;
    supply supply = has_failed ? CANNOT_BE_MADE : find_own_supply(solver, at, action);
    outcome result = supply == MADE ? UNDER_WAY : pass_bar_by_target(solver, at, action);
    if (result == DEAD_END && supply == NOT_YET_MADE) {
        solver->conflict_cause = 0;
        solver->has_lacked_goods = true;
    }
    return result;
}

static outcome act(solver *solver, position *at, const step *step) {
    const action *action = &solver->domain->actions[step->subject];
    if (solver->situation.barred && bit_get(solver->situation.barred, step->subject))
        PROCEED(meet_bar(solver, *at, step->subject));
    PROCEED(require(solver, action->needs, *at, false));
    if (!HAS_ROOM(solver, plan, 1))
        return NEEDS_ROOM;
    PUSH_RESERVED(solver, plan, *at);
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

/* An explanation has to see each method fail, so it goes by file order. */
static outcome next_method(solver *solver, choice *choice) {
    const goal *task = task_of(solver, choice->task);
    uint32_t previous = choice->method;
    uint32_t turn = choice->tried++, preferred = choice->span.preferred;
    choice->method = task->methods.first + (turn == 0 ? preferred : turn - (turn <= preferred));
    if (task->weighs_costs) {
        choice->method = previous;
        return next_cheapest_method(solver, choice->task, &choice->method);
    }
    bool draws = task->choose != THRONG_BY_ORDER && solver->situation.draws && !solver->explains;
    return draws ? draw_method(solver, choice, previous) : UNDER_WAY;
}

static outcome enter_method(solver *solver, position *at, uint32_t number, uint32_t parent) {
    const method *method = &solver->domain->methods.items[number];
    *at = (position){method->first_step, parent};
    return require(solver, method->needs, *at, true);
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
    solver->work += failing_work(solver->domain);
}

/* Every method has failed, for the reasons gathered, so the task has. If it `reads_all`, it has
 * also failed for reasons that were not gathered. */
static outcome close_choice(solver *solver, const choice *choice, bool reads_all) {
    uint32_t words = solver->domain->state_words;
    memcpy(solver->conflict, conflict_of_last_choice(solver), words * sizeof *solver->conflict);
    solver->conflict_cause = choice->oldest_cause;
    if (reads_all || keeps_visits(solver, choice->task)) {
        sparse_bits reads = task_of(solver, choice->task)->reads;
        for (uint32_t i = 0; i < reads.count; i++)
            solver->conflict[reads.items[i].word] |= reads.items[i].mask;
    }
    if (solver->choices.count == solver->first_draw_depth)
        solver->draw_history = 0;
    solver->choices.count--;
    solver->choice_conflicts.count -= words;
    if (choice->was_cut && solver->choices.count > 0)
        solver->choices.items[solver->choices.count - 1].was_cut = true;
    if (choice->oldest_cause >= solver->choices.count && choice->span.left_out == 0 &&
        !(choice->was_cut && solver->forgets_cut_failures) &&
        !(solver->choices.count == 0 && solver->has_lacked_goods))
        PROCEED(remember_failure(solver, choice));
    return DEAD_END;
}

/* Enters the last choice's next method whose needs hold. */
static outcome advance_choice(solver *solver, position *at) {
    choice *choice = &solver->choices.items[solver->choices.count - 1];
    const goal *task = task_of(solver, choice->task);
    while (choice->tried + choice->span.left_out < task->methods.count) {
        PROCEED(next_method(solver, choice));
        if (choice->method == THRONG_NONE)
            return close_choice(solver, choice, true);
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

static outcome open_choice(solver *solver, position *at, uint32_t task, uint32_t parent,
                           method_span span, bool may_search, bool compares) {
    uint32_t words = solver->domain->state_words;
    PROCEED(recall_failure(solver, task, parent));
    if (!HAS_ROOM(solver, choices, 1) || !HAS_ROOM(solver, choice_conflicts, words))
        return NEEDS_ROOM;
    bool skips_methods = may_search && solver->searches_first;
    PUSH_RESERVED(solver, choices,
                  (choice){.task = task,
                           .parent = parent,
                           .method = THRONG_NONE,
                           .span = span,
                           .tried = skips_methods ? task_of(solver, task)->methods.count : 0,
                           .trail_count = (uint32_t)solver->trail.count,
                           .plan_count = (uint32_t)solver->plan.count,
                           .visit_count = (uint32_t)solver->visits.count,
                           .oldest_cause = THRONG_NONE,
                           .cost_before = solver->work + solver->work_saved,
                           .may_search = may_search,
                           .compared = compares});
    for (uint32_t word = 0; word < words; word++)
        PUSH_RESERVED(solver, choice_conflicts, 0);
    solver->work += opening_work(solver->domain);
    search_answer cheaper = {0};
    if (compares)
        PROCEED(find_cheaper_plan(solver, task, &cheaper));
    if (cheaper.count == 0)
        return advance_choice(solver, at);

    /* A cheaper plan goes before the methods, as if the task's own search had found it. */
    PROCEED(push_frame(solver, task_of(solver, task)->search_step + 1, &parent));
    uint32_t top = parent;
    PROCEED(use_searched_plan(solver, &cheaper, &top));
    *at = (position){NO_STEPS, top};
    return UNDER_WAY;
}

static outcome choose_greedily(solver *solver, position *at, uint32_t task, uint32_t parent,
                               method_span span) {
    choice choice = {.task = task, .method = THRONG_NONE, .span = span};
    outcome entered = DEAD_END;
    while (entered == DEAD_END &&
           choice.tried + span.left_out < task_of(solver, task)->methods.count) {
        PROCEED(next_method(solver, &choice));
        if (choice.method == THRONG_NONE)
            break;
        entered = enter_method(solver, at, choice.method, parent);
    }
    return entered;
}

/* As expand, for a written task that goes by order. */
static __attribute__((noinline)) outcome expand_span(solver *solver, position *at, uint32_t task,
                                                     uint32_t parent, method_span span) {
    if (keeps_visits(solver, task))
        PROCEED(visit_task(solver, *at, task, parent));
    return solver->horizon == HORIZON_GREEDY
               ? choose_greedily(solver, at, task, parent, span)
               : open_choice(solver, at, task, parent, span, false, false);
}

/* Look-ahead goes on by file order, so an agent asks only where there is a plan. A task whose
 * `until` holds has nothing to ask. */
static __attribute__((noinline)) outcome note_host_choice(solver *solver, const goal *task,
                                                          uint32_t parent) {
    if (solver->plan.count > 0 || solver->host_choice.at.step != NO_STEPS)
        return UNDER_WAY;
    bool is_over = false;
    if (task->has_until)
        PROCEED(
            branch_on(solver, solver->domain->methods.items[task->methods.first].needs, &is_over));
    if (!is_over)
        solver->host_choice =
            (host_choice){{task->ask_step, parent}, (uint32_t)solver->choices.count};
    return UNDER_WAY;
}

/* Puts one of the task's methods before the remaining tasks in `parent`. A task is `within`
 * another if it is a step of a generated method, and so was priced with it. That includes a
 * counter's later rounds, which are not `nested`. */
static outcome expand(solver *solver, position *at, uint32_t task, uint32_t parent, bool nested,
                      bool within) {
    const goal *goal = task_of(solver, task);
    if (goal->cyclic && task < solver->domain->atom_count)
        PROCEED(check_open_goals(solver, *at, task, parent));
    if (goal->methods.count == 0) {
        if (solver->explains)
            offer_blame(solver, BLAME_NEED, goal->facts, *at, false);
        return dead_end(solver, THRONG_NONE, 0);
    }
    if (goal->ask_step != NO_STEPS)
        PROCEED(note_host_choice(solver, goal, parent));
    bool visited = keeps_visits(solver, task);
    if (visited && goal->by_search) {
        position rest = *at; /* A copy, so that `*at` can stay in registers. */
        outcome searched = search_recursion(solver, &rest, task, parent);
        *at = rest;
        return searched;
    }
    if (visited)
        PROCEED(visit_task(solver, *at, task, parent));

    bool may_search =
        !nested && (solver->searches_first ? goal->search_step != NO_STEPS : goal->searches);
    if (solver->horizon == HORIZON_GREEDY)
        return choose_greedily(solver, at, task, parent, (method_span){0});
    bool compares = solver->trial && !within && compares_costs(goal);
    if (goal->methods.count == 1 && !may_search && !visited && !compares)
        return enter_method(solver, at, goal->methods.first, parent);
    return open_choice(solver, at, task, parent, (method_span){0}, may_search, compares);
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

static outcome skip_if_met(solver *solver, uint32_t task, bool *met) {
    *met = false;
    return is_generated(solver, task) ? branch_on(solver, task_of(solver, task)->facts, met)
                                      : UNDER_WAY;
}

/* These steps stand for the task itself, and so leave no frame behind. */
static outcome do_asking_step(solver *solver, position *at, uint32_t task) {
    const goal *goal = task_of(solver, task);
    position rest = *at; /* A copy, so that `*at` can stay in registers. */
    method_span span = {0};
    if (rest.step == goal->ask_step)
        PROCEED(note_host_choice(solver, goal, rest.parent));
    else
        span.preferred = (rest.step - answer_step(goal, 0)) / 2 + goal->has_until;
    outcome expanded = expand_span(solver, &rest, task, rest.parent, span);
    *at = rest;
    return expanded;
}

static outcome do_task(solver *solver, position *at, const step *step) {
    uint32_t task = step->subject, parent = at->parent;
    const goal *goal = task_of(solver, task);
    if (step->owner == THRONG_NONE && goal->ask_step != NO_STEPS && at->step >= goal->ask_step)
        return do_asking_step(solver, at, task);
    if (solver->passes_over && solver->plan.count > 0 && !step->nested && goal->sure &&
        !goal->may_loop)
        return pass_over(solver, at, task);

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
    PROCEED(require(solver, task_of(solver, step->subject)->facts, *at, false));
    at->step++;
    return UNDER_WAY;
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
    ASSERT(solver->choice_conflicts.count == solver->choices.count * solver->domain->state_words,
           "each open choice has one conflict");
    choice *choice = &solver->choices.items[solver->choices.count - 1];
    while (solver->trail.count > choice->trail_count) {
        const undo *undo = &solver->trail.items[--solver->trail.count];
        cell *cell = &solver->cells[undo->word];
        *cell = (struct cell){undo->value, undo->unwritten, undo->unknown, cell->read};
        solver->conflict[undo->word] &= ~undo->overwritten;
        solver->conflict[undo->word] |= undo->branched_on;
    }
    solver->plan.count = choice->plan_count;
    if (solver->choices.count <= solver->host_choice.choice_count)
        solver->host_choice = (host_choice){0};
    forget_visits(solver, choice->visit_count);
    add_to_last_choice(solver, choice);
    if (is_generated(solver, choice->task) && !solver->searches_first &&
        ++solver->generated_retries > MOST_GENERATED_RETRIES)
        return NEEDS_SEARCH;
    return advance_choice(solver, at);
}

static bool cannot_fail(solver *solver, position at) {
    const step *step = solver_step(solver, at.step);
    sureness below = solver_frame(solver, at.parent)->sureness;
    return (step->rest_is_sure && below == SURE_ANYWAY && !solver->situation.barred) ||
           (solver->tries_proofs && step->has_precondition && below != UNSURE &&
            preconditions_hold(solver, at));
}

outcome decompose_step(solver *solver, position *at) {
    const step *step = solver_step(solver, at->step);
    if (++solver->work > solver->settle_after) {
        if (solver->work > solver->work_limit)
            return TOO_COSTLY;
        if (solver->plan.count > 0 && cannot_fail(solver, *at))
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

/* `result` is that of the step that led to `from`. */
static __attribute__((flatten, noinline)) outcome go_on(solver *solver, position from,
                                                        outcome result) {
    position *at = &from;
    for (;;) {
        while (result == UNDER_WAY)
            result = decompose_step(solver, at);
        if (result != DEAD_END)
            return result;
        if (solver->choices.count == 0)
            return UNSOLVABLE;
        result = backtrack(solver, at);
    }
}

outcome decompose(solver *solver, position from, uint32_t restarted) {
    outcome result = restarted == THRONG_NONE ? UNDER_WAY : restart_task(solver, &from, restarted);
    return go_on(solver, from, result);
}

outcome decompose_only(solver *solver, position from, uint32_t method) {
    uint32_t task = solver_step(solver, from.step)->owner;
    range methods = task_of(solver, task)->methods;
    method_span span = {.preferred = method - methods.first, .left_out = methods.count - 1};
    outcome result = expand_span(solver, &from, task, from.parent, span);
    return go_on(solver, from, result);
}

outcome decompose_earlier(solver *solver, position from) {
    uint32_t task = solver_step(solver, from.step)->owner;
    range methods = task_of(solver, task)->methods;
    const method *method = &solver->domain->methods.items[methods.first];
    uint32_t earlier = 1;
    while (earlier + 1 < methods.count && method[earlier + 1].first_step <= from.step)
        earlier++;
    outcome result = expand_span(solver, &from, task, from.parent,
                                 (method_span){.left_out = methods.count - earlier});
    return go_on(solver, from, result);
}
