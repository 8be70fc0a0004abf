/* Tabled decomposition. Each task is worked out once for each state in which it is called, so left
 * recursion ends, and a search that runs out of chart items has proved that there is no plan. A
 * task in last position stays within its caller's call.
 *
 * The order is depth first, except that a task's recursive calls wait for one another and go in
 * order of promise. That keeps plans short where steps can be undone. */
#include "search/nodes.h"

/* The query's own steps are call 0, whose items number them by their position in the query. */
enum { OUTERMOST = 0 };
/* A search this short is over before deadlines could pay for themselves. */
enum { WORK_BEFORE_DEADLINES = 1 << 13 };
enum { HEAD_START_WORK = 1 << 18, ROUND_BITS = 20, MOST_UNMET = (1 << (32 - ROUND_BITS)) - 1 };

static uint32_t step_number(const searcher *s, uint32_t call, uint32_t step) {
    return call == OUTERMOST ? s->decomposition.query->steps[step] : step;
}

static const step *step_in(const searcher *s, uint32_t call, uint32_t step) {
    return &s->domain->steps.items[step_number(s, call, step)];
}

static bool is_empty_task(const domain *domain, const step *step) {
    if (step->kind != STEP_TASK || domain->goals[step->subject].methods.count != 1)
        return false;
    const method *only = &domain->methods.items[domain->goals[step->subject].methods.first];
    return only->needs.tests.count == 0 && domain->steps.items[only->first_step].kind == STEP_END;
}

static bool is_in_last_position(const searcher *s, const chart_item *at) {
    if (at->call == OUTERMOST)
        return false;
    const step *next = step_in(s, at->call, at->step + 1);
    while (is_empty_task(s->domain, next))
        next++;
    return next->kind == STEP_END;
}

static bool holds(searcher *s, condition condition, const uint64_t *state) {
    s->estimator.work++;
    return tests_pass(s->domain->tests.items, condition.tests, state);
}

static uint32_t count_unmet(searcher *s, condition condition, const uint64_t *state) {
    uint32_t unmet = 0;
    FOR_RANGE(i, condition.tests) {
        const test *test = &s->domain->tests.items[i];
        unmet += test->counts ? !test_passes(test, state[test->word])
                              : count_bits((state[test->word] & test->mask) ^ test->low);
    }
    s->estimator.work += condition.tests.count;
    return unmet;
}

/* How many facts are missing for an action, or for a task to be done with no steps at all. */
static uint32_t unmet_for_step(searcher *s, const step *step, const uint64_t *state) {
    const domain *domain = s->domain;
    if (step->kind != STEP_TASK)
        return step->kind == STEP_ACT ? count_unmet(s, domain->actions[step->subject].needs, state)
                                      : 0;
    uint32_t least = THRONG_NONE;
    FOR_RANGE(i, domain->goals[step->subject].methods) {
        const method *method = &domain->methods.items[i];
        if (domain->steps.items[method->first_step].kind != STEP_END)
            continue;
        uint32_t unmet = count_unmet(s, method->needs, state);
        least = MIN(least, unmet);
    }
    s->estimator.work += domain->goals[step->subject].methods.count / 4;
    return least == THRONG_NONE ? 0 : least;
}

/* A recursion aims to stop, to allow the step after it, and to pass the last test of all. */
static uint64_t rank_of_round(searcher *s, const chart_item *at, const step *step) {
    const decomposition *d = &s->decomposition;
    const uint64_t *state = numbering_key(&d->states, at->state);
    uint32_t unmet = unmet_for_step(s, step, state);
    unmet += unmet_for_step(s, &s->domain->steps.items[at->following], state);
    unmet += unmet_for_step(s, step_in(s, OUTERMOST, d->query->step_count - 2), state);
    return (uint64_t)MIN(unmet, MOST_UNMET) << ROUND_BITS | MIN(at->rounds, (1U << ROUND_BITS) - 1);
}

/* Where nothing tells the rounds apart, going deep may be the only way. After the head start, the
 * two orders take turns that double in length. */
static bool goes_deep(const searcher *s) {
    bool deep = false;
    for (uint64_t turns = s->estimator.work / HEAD_START_WORK; turns > 0; turns /= 2)
        deep = !deep;
    return deep;
}

static search_result enqueue(searcher *s, uint32_t number, uint32_t time, uint64_t rank) {
    if (!CAN_TAKE(s, &s->open, 1))
        return SEARCH_NEEDS_ROOM;
    heap_push(&s->open, (heap_entry){~time, rank << 32 | number});
    return spend(s, 2);
}

static search_result do_next(searcher *s, uint32_t number) {
    return enqueue(s, number, ++s->decomposition.time, 0);
}

/* Returns whether the step is a further round of the recursion that it lies in. */
static bool track_recursion(searcher *s, chart_item *at, const step *step) {
    const goal *goals = s->domain->goals;
    if (step->kind != STEP_TASK || !goals[step->subject].cyclic)
        return false;
    if (at->call != OUTERMOST && (step->owner == THRONG_NONE ||
                                  goals[step->owner].component == goals[step->subject].component)) {
        at->rounds += step->owner != THRONG_NONE;
        return step->owner != THRONG_NONE;
    }
    at->began = ++s->decomposition.time;
    at->rounds = 0;
    if (!is_in_last_position(s, at))
        at->following = step_number(s, at->call, at->step + 1);
    return false;
}

static search_result add_item(searcher *s, chart_item at) {
    decomposition *d = &s->decomposition;
    const step *step = step_in(s, at.call, at.step);
    bool is_round = track_recursion(s, &at, step);
    /* It makes no difference which method has ended, or has only this task left. */
    if (at.call != OUTERMOST && step->kind == STEP_END)
        at.step = NO_STEPS;
    else if (is_in_last_position(s, &at))
        at.step = s->domain->goals[step->subject].root_step;

    const uint64_t key[] = {(uint64_t)at.step << 32 | at.state, at.call};
    uint32_t number = numbering_add(s, &d->item_keys, key);
    if (number == THRONG_NONE || !CAN_TAKE(s, &d->chart, 1))
        return SEARCH_NEEDS_ROOM;
    if (number < d->chart.count)
        return spend(s, 2);
    d->chart.items[d->chart.count++] = at;
    return is_round && !goes_deep(s) ? enqueue(s, number, at.began, rank_of_round(s, &at, step))
                                     : do_next(s, number);
}

static void apply_changes(searcher *s, range changes, uint64_t *state) {
    FOR_RANGE(i, changes) {
        const change *change = &s->domain->changes.items[i];
        state[change->word] =
            changed_word(change, state[change->word]) & s->decomposition.query->reads[change->word];
    }
    s->estimator.work += changes.count;
}

/* `state` has room for a second one after it. */
static void apply_action(searcher *s, const action *action, uint64_t *state) {
    if (action->effects.count == 0) {
        apply_changes(s, action->changes, state);
        return;
    }
    uint32_t width = s->domain->state_words;
    const uint64_t *before = memcpy(state + width, state, width * sizeof *state);
    FOR_RANGE(i, action->effects)
        if (holds(s, s->domain->effects.items[i].when, before))
            apply_changes(s, s->domain->effects.items[i].changes, state);
}

/* Does the actions from `at` on, and adds the item after them unless one fails. */
static search_result go_on_from(searcher *s, chart_item at) {
    decomposition *d = &s->decomposition;
    const uint64_t *state = numbering_key(&d->states, at.state);
    at.actions = (range){at.step, 0};
    at.tried = 0;
    for (const step *step; (step = step_in(s, at.call, at.step))->kind == STEP_ACT; at.step++) {
        const action *action = &s->domain->actions[step->subject];
        if (!holds(s, action->needs, state))
            return spend(s, 1);
        if (is_barred_in(s->domain, &s->query->barred, step->subject, s->query->state)) {
            if (d->barred_step == THRONG_NONE)
                d->barred_step = step_number(s, at.call, at.step);
            return spend(s, 1);
        }
        if (at.actions.count++ == 0) {
            state = memcpy(d->scratch.items, state, d->states.width * sizeof *state);
            s->estimator.work += d->states.width / 2;
        }
        apply_action(s, action, d->scratch.items);
    }
    if (at.actions.count > 0 && (at.state = numbering_add(s, &d->states, state)) == THRONG_NONE)
        return SEARCH_NEEDS_ROOM;
    return add_item(s, at);
}

static search_result resume_caller(searcher *s, uint32_t caller, uint32_t end) {
    const chart_item *items = s->decomposition.chart.items;
    chart_item after = items[caller];
    after.step++;
    after.state = items[end].state;
    after.previous = caller;
    after.returned = end;
    return go_on_from(s, after);
}

static search_result end_call(searcher *s, uint32_t end) {
    decomposition *d = &s->decomposition;
    task_call *call = &d->calls.items[d->chart.items[end].call];
    d->chart.items[end].next = call->first_end;
    call->first_end = end;
    for (uint32_t caller = call->first_caller; caller != THRONG_NONE;
         caller = d->chart.items[caller].next)
        GO_ON(resume_caller(s, caller, end));
    return SEARCH_GOES_ON;
}

/* Returns THRONG_NONE if there is no room. */
static uint32_t add_call(searcher *s, uint32_t task, uint32_t state) {
    decomposition *d = &s->decomposition;
    uint32_t number =
        CAN_TAKE(s, &d->calls, 1)
            ? numbering_add(s, &d->call_keys, &(uint64_t){(uint64_t)task << 32 | state})
            : THRONG_NONE;
    if (number == d->calls.count)
        d->calls.items[d->calls.count++] = (task_call){THRONG_NONE, THRONG_NONE};
    return number;
}

static search_result call_task(searcher *s, uint32_t caller, uint32_t task) {
    decomposition *d = &s->decomposition;
    chart_item start = d->chart.items[caller];
    if ((start.call = add_call(s, task, start.state)) == THRONG_NONE)
        return SEARCH_NEEDS_ROOM;
    task_call *call = &d->calls.items[start.call];
    d->chart.items[caller].next = call->first_caller;
    call->first_caller = caller;
    for (uint32_t end = call->first_end; end != THRONG_NONE; end = d->chart.items[end].next)
        GO_ON(resume_caller(s, caller, end));
    start.step = s->domain->goals[task].root_step;
    start.previous = start.returned = THRONG_NONE;
    return go_on_from(s, start);
}

static search_result try_next_method(searcher *s, uint32_t number, range methods) {
    decomposition *d = &s->decomposition;
    chart_item *at = &d->chart.items[number];
    s->expanded += at->tried == 0;
    while (at->tried < methods.count) {
        const method *method = &s->domain->methods.items[methods.first + at->tried++];
        if (!holds(s, method->needs, numbering_key(&d->states, at->state)))
            continue;
        if (at->tried < methods.count)
            GO_ON(do_next(s, number));
        chart_item start = *at;
        start.step = method->first_step;
        start.previous = number;
        start.returned = THRONG_NONE;
        return go_on_from(s, start);
    }
    return spend(s, 1);
}

static search_result write_actions_backwards(searcher *s, const chart_item *at) {
    if (!CAN_TAKE(s, &s->plan, at->actions.count))
        return SEARCH_NEEDS_ROOM;
    for (uint32_t i = at->actions.count; i-- > 0;) {
        uint32_t action = step_in(s, at->call, at->actions.first + i)->subject;
        s->plan.items[s->plan.count++] = s->domain->actions[action].operations.first;
    }
    return spend(s, 1 + at->actions.count);
}

/* Walks back from the end, and keeps in `untried` the callers whose calls it is inside. */
static search_result write_plan(searcher *s, uint32_t end, size_t *first_task_count) {
    size_t later_count = s->untried.count = 0;
    for (uint32_t number = end; number != THRONG_NONE || s->untried.count > 0;) {
        if (number == THRONG_NONE)
            number = s->untried.items[--s->untried.count];
        const chart_item *at = &s->decomposition.chart.items[number];
        GO_ON(write_actions_backwards(s, at));
        if (at->previous == 0)
            later_count = s->plan.count;
        number = at->previous;
        if (at->returned == THRONG_NONE)
            continue;
        if (!CAN_TAKE(s, &s->untried, 1))
            return SEARCH_NEEDS_ROOM;
        s->untried.items[s->untried.count++] = number;
        number = at->returned;
    }
    for (size_t i = 0; i < s->plan.count / 2; i++)
        SWAP(s->plan.items[i], s->plan.items[s->plan.count - 1 - i]);
    *first_task_count = s->plan.count - later_count;
    return SEARCH_FOUND;
}

static search_result begin(searcher *s) {
    decomposition *d = &s->decomposition;
    uint32_t width = s->domain->state_words;
    numbering_restart(&d->states, width);
    numbering_restart(&d->item_keys, 2);
    numbering_restart(&d->call_keys, 1);
    s->open.count = d->chart.count = d->calls.count = d->deadlines.found.count = d->time = 0;
    d->has_deadlines = false;
    GO_ON(check_limits(s));
    if (!CAN_TAKE(s, &d->scratch, (size_t)2 * width + 1) ||
        numbering_add(s, &d->states, s->query->state) == THRONG_NONE ||
        add_call(s, THRONG_NONE, 0) == THRONG_NONE)
        return SEARCH_NEEDS_ROOM;
    return add_item(s, (chart_item){.previous = THRONG_NONE, .returned = THRONG_NONE});
}

/* Only the query's own steps before its end have deadlines. */
static bool is_too_late(searcher *s, const chart_item *at) {
    const decomposition *d = &s->decomposition;
    if (at->call != OUTERMOST || at->step + 1 == d->query->step_count)
        return false;
    s->estimator.work += d->deadlines.found.count / 4;
    return misses_a_deadline(&d->deadlines, at->step, numbering_key(&d->states, at->state));
}

static search_result run(searcher *s, size_t *first_task_count) {
    decomposition *d = &s->decomposition;
    GO_ON(begin(s));
    while (s->open.count > 0) {
        if (!d->has_deadlines && s->estimator.work > WORK_BEFORE_DEADLINES) {
            GO_ON(find_deadlines(s, &d->deadlines, d->query->steps, d->query->step_count - 1));
            d->has_deadlines = true;
        }
        uint32_t number = (uint32_t)heap_pop(&s->open).tie;
        const chart_item *at = &d->chart.items[number];
        const step *step = step_in(s, at->call, at->step);
        if (is_too_late(s, at))
            continue;
        if (step->kind == STEP_END && at->call == OUTERMOST)
            return write_plan(s, number, first_task_count);
        if (step->kind == STEP_END)
            GO_ON(end_call(s, number));
        else if (is_in_last_position(s, at))
            GO_ON(try_next_method(s, number, s->domain->goals[step->subject].methods));
        else
            GO_ON(call_task(s, number, step->subject));
    }
    return SEARCH_EXHAUSTED;
}

search_result searcher_decompose(searcher *s, const decomposition_query *query,
                                 decomposition_answer *answer) {
    s->query = &query->limits;
    s->decomposition.query = query;
    s->decomposition.barred_step = THRONG_NONE;
    s->estimator.work = s->expanded = s->plan.count = s->nodes.count = s->untried.count = 0;
    search_result result = run(s, &answer->first_task_count);
    answer->plan = (search_answer){s->plan.items, s->plan.count, s->estimator.work, s->expanded};
    answer->barred_step = s->decomposition.barred_step;
    return result;
}

void decomposition_release(decomposition *d, memory *memory) {
    deadlines_release(&d->deadlines, memory);
    numbering_release(&d->states, memory);
    numbering_release(&d->item_keys, memory);
    numbering_release(&d->call_keys, memory);
    RELEASE_ALL(memory, d->chart.items, d->calls.items, d->scratch.items);
}
