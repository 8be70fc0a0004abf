#include "hddl/search.h"

/* Callers and answers are listed newest first. */
typedef struct call {
    uint32_t callers, answers;
} call;

/* A caller's key is its step, then the live variables, then its path but for the trace. */
typedef struct caller {
    path path;
    uint32_t next;
} caller;

typedef struct answer {
    uint32_t task, state, trace, rank;
    uint32_t next;
} answer;

enum { ROOT_CALL = 0 };

static uint32_t ground_task(search *s, const pddl_atom *task) {
    const uint32_t *tuple = ground(s->situation, task, s->binding);
    return intern(s->grammar->space, &s->traces->tasks, tuple, 1 + task->arity);
}

static void record(search *s, path *t, int32_t what, uint32_t value) {
    APPEND(s->grammar->space, &s->traces->events, (trace_event){t->trace, what, value});
    t->trace = (uint32_t)s->traces->events.count - 1;
}

static void record_method(search *s, path *t, uint32_t rule) {
    uint32_t task = ground_task(s, &s->grammar->rules[rule].method.task);
    record(s, t, (int32_t)rule, task);
    if (t->result == THRONG_NONE)
        t->result = task;
}

static uint32_t find_call(search *s, uint32_t task, uint32_t entry, const path *from) {
    uint32_t number = intern(s->grammar->space, &s->call_keys, (uint32_t[]){task, from->state}, 2);
    if (number < s->calls.count)
        return number;
    APPEND(s->grammar->space, &s->calls, (call){THRONG_NONE, THRONG_NONE});
    path first = {.call = number, .result = THRONG_NONE, .state = from->state, .rank = from->rank};
    agenda_begin_call(&s->agenda, first, s->breadth);
    agenda_push(&s->agenda, (job){JOB_ENTER, .task = task, .entry = entry, .path = first});
    return number;
}

static void deliver(search *s, uint32_t callee, uint32_t caller, uint32_t answer) {
    job resume = {JOB_RESUME, .caller = caller, .answer = answer,
                  .path = s->callers.items[caller].path};
    resume.path.state = s->answers.items[answer].state;
    resume.path.rank = s->answers.items[answer].rank;
    if (resume.path.call == callee)
        agenda_push_round(&s->agenda, resume);
    else
        agenda_push(&s->agenda, resume);
}

static void make_call(search *s, path *t, uint32_t at, const call_site *site) {
    uint32_t key[PDDL_MAX_VARIABLES + 5] = {at}, length = 1, task = ground_task(s, site->subtask);
    for (uint32_t i = 0; i < site->live_count; i++)
        key[length++] = s->binding[site->live[i]];
    key[length++] = task;
    key[length++] = t->call;
    key[length++] = t->result;
    key[length++] = t->state;
    if (!intern_new(s->grammar->space, &s->caller_keys, key, length))
        return;
    if (t->call == ROOT_CALL)
        t->rank = guide_rank_at(&s->guide, site->subtask, t->rank);
    uint32_t callee = find_call(s, task, site->entry, t);
    call *called = &s->calls.items[callee];
    APPEND(s->grammar->space, &s->callers, (caller){*t, called->callers});
    called->callers = (uint32_t)s->callers.count - 1;
    for (uint32_t i = called->answers; i != THRONG_NONE; i = s->answers.items[i].next)
        deliver(s, callee, called->callers, i);
}

/* The subtask answers the path's own call, so a loop through N states has N answers, not N². */
static void make_tail_call(search *s, path *t, const step *current) {
    record_method(s, t, current->rule);
    uint32_t task = ground_task(s, current->site->subtask);
    if (!intern_new(s->grammar->space, &s->tail_calls,
                    (uint32_t[]){task, t->call, t->result, t->state}, 4))
        return;
    job enter = {JOB_ENTER, .task = task, .entry = current->site->entry, .path = *t};
    if (s->grammar->rules[current->rule].recurs)
        agenda_push_round(&s->agenda, enter);
    else
        agenda_push(&s->agenda, enter);
}

static void give_answer(search *s, path *t, uint32_t rule) {
    record_method(s, t, rule);
    if (t->call == ROOT_CALL)
        s->solution = t->trace;
    if (!intern_new(s->grammar->space, &s->answer_keys, (uint32_t[]){t->call, t->result, t->state},
                    3))
        return;
    call *called = &s->calls.items[t->call];
    APPEND(s->grammar->space, &s->answers,
           (answer){.task = t->result,
                    .state = t->state,
                    .trace = t->trace,
                    .rank = t->rank,
                    .next = called->answers});
    called->answers = (uint32_t)s->answers.count - 1;
    for (uint32_t i = called->callers; i != THRONG_NONE; i = s->callers.items[i].next)
        deliver(s, t->call, i, called->answers);
}

static bool perform_step(search *s, path *t, const pddl_atom *subtask) {
    uint32_t task = ground_task(s, subtask);
    const pddl_action *action = s->grammar->operations[subtask->symbol].action;
    uint32_t unmet = guide_unmet(&s->guide);
    if (!perform(s->situation, action, tuples_get(&s->traces->tasks, task) + 1))
        return false;
    t->state = s->situation->states.current;
    t->rank = t->rank + guide_unmet(&s->guide) - MIN(unmet, t->rank);
    record(s, t, TRACE_ACTION, task);
    return true;
}

static bool satisfy_step(search *s, const path *t, uint32_t at, uint32_t cursor) {
    const step *current = &s->programs->steps.items[at];
    if (current->kind != STEP_MATCH && current->kind != STEP_CHOOSE)
        return satisfy(s->situation, current, s->binding, &cursor);
    uint32_t before[PDDL_MAX_VARIABLES];
    uint32_t variables = s->grammar->rules[current->rule].method.variables.parameter_count;
    memcpy(before, s->binding, variables * sizeof *before);
    bool found = satisfy(s->situation, current, s->binding, &cursor);
    job retry = {JOB_RETRY, .step = at + 1, .variables = variables, .path = *t};
    if (found && cursor != 0 && guide_defers(&s->guide)) {
        agenda_push_retry(&s->agenda, retry, s->binding);
        found = false;
    }
    retry.step = at;
    retry.cursor = cursor;
    if (cursor != 0)
        agenda_push_retry(&s->agenda, retry, before);
    return found;
}

/* Goes on until the path fails, calls or returns. */
static void run(search *s, path t, uint32_t at, uint32_t cursor) {
    for (bool going = true; going; at++, cursor = 0) {
        const step *current = &s->programs->steps.items[at];
        switch (current->kind) {
        case STEP_CALL:
            make_call(s, &t, at, current->site);
            return;
        case STEP_TAIL_CALL:
            make_tail_call(s, &t, current);
            return;
        case STEP_RETURN:
            give_answer(s, &t, current->rule);
            return;
        case STEP_PERFORM:
            going = perform_step(s, &t, current->action);
            break;
        default:
            going = satisfy_step(s, &t, at, cursor);
        }
    }
}

static const rule *unbind(search *s, uint32_t at) {
    const rule *r = &s->grammar->rules[s->programs->steps.items[at].rule];
    memset(s->binding, 0xFF, r->method.variables.parameter_count * sizeof *s->binding);
    return r;
}

static void enter(search *s, job current) {
    const uint32_t *arguments = tuples_get(&s->traces->tasks, current.task);
    const operation *task = &s->grammar->operations[*arguments++];
    if (task->rules.count == 0)
        return;
    job later = current;
    if (++later.option < task->rules.count) {
        later.path.rank += guide_rank_increase(&s->guide, task, later.option);
        agenda_push(&s->agenda, later);
    }
    uint32_t start =
        entry_starts(s->programs, current.entry)[guide_rule(&s->guide, task, current.option)];
    const rule *r = unbind(s, start);
    if (unify(s->grammar, r, &r->method.task, arguments, s->binding))
        run(s, current.path, start, 0);
}

static void resume(search *s, job current) {
    const uint32_t *key = tuples_get(&s->caller_keys, current.caller);
    const call_site *site = s->programs->steps.items[key[0]].site;
    const rule *r = unbind(s, key[0]);
    for (uint32_t i = 0; i < site->live_count; i++)
        s->binding[site->live[i]] = key[1 + i];
    const answer *given = &s->answers.items[current.answer];
    const uint32_t *task = tuples_get(&s->traces->tasks, given->task);
    if (!unify(s->grammar, r, site->subtask, task + 1, s->binding))
        return;
    record(s, &current.path, TRACE_CALL, given->trace);
    run(s, current.path, key[0] + 1, 0);
}

void search_open(search *s, programs *programs, traces *traces, guide guide) {
    const grammar *g = programs->situation->grammar;
    *s = (search){.programs = programs,
                  .situation = programs->situation,
                  .grammar = g,
                  .traces = traces,
                  .guide = guide,
                  .agenda.space = g->space};
    EXTEND(g->space, &traces->events, 1);
    uint32_t root = ground_task(s, &(pddl_atom){.symbol = g->root});
    find_call(s, root, root_entry(programs), &(path){.state = s->situation->start});
}

void search_close(search *s) {
    workspace *space = s->grammar->space;
    tuples_release(&s->call_keys, &space->memory);
    tuples_release(&s->caller_keys, &space->memory);
    tuples_release(&s->answer_keys, &space->memory);
    tuples_release(&s->tail_calls, &space->memory);
    RELEASE(space, &s->calls);
    RELEASE(space, &s->callers);
    RELEASE(space, &s->answers);
    agenda_close(&s->agenda);
}

bool search_advance(search *s, uint64_t work, uint64_t *tried) {
    workspace *space = s->grammar->space;
    for (uint64_t end = space->work + work; space->work < end;) {
        job next;
        if (s->solution != 0 || !agenda_pop(&s->agenda, &next, s->binding))
            return false;
        spend(space, 2);
        *tried += next.kind == JOB_ENTER;
        states_visit(&s->situation->states, next.path.state);
        if (next.kind == JOB_ENTER)
            enter(s, next);
        else if (next.kind == JOB_RESUME)
            resume(s, next);
        else
            run(s, next.path, next.step, next.cursor);
    }
    return true;
}
