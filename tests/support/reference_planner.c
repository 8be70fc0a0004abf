#include "support/reference_planner.h"

#include <stdlib.h>

#include "support/reference_methods.h"
#include "support/reference_search.h"

enum { PATIENCE = 5000, MOST_DEPTH = 200 };

/* A task that this look-ahead has entered and not yet come out of. */
typedef struct visit {
    task task;
    situation then;
    int steps_before, tasks_after;
    const struct visit *outer;
} visit;

/* Passed by value, so that backtracking is just returning. */
typedef struct position {
    agenda todo;
    situation now;
    int steps, depth;
    const visit *visits;
    const agenda *asking; /* What remained at the first task that is to ask the host; or null. */
} position;

typedef struct look_ahead {
    const question *question;
    answer answer;
    int tries, cuts;
    int earlier_methods; /* If not 0, the first task may take only so many of its methods. */
} look_ahead;

/* Like all below, returns true once the verdict is in, and false to backtrack. */
static bool plan_from(look_ahead *l, position at);

static bool conclude(look_ahead *l, verdict reached, int count, int repeat_from) {
    l->answer.verdict = reached;
    l->answer.count = count;
    l->answer.repeat_from = repeat_from;
    return true;
}

static void note_question(look_ahead *l, const position *at) {
    l->answer.asks = at->asking;
    if (at->asking)
        l->answer.committed = *at->asking;
}

static bool take_step(look_ahead *l, position at, const task *step) {
    if (!imagine_step(l->question->model, step, l->question->barred, &at.now))
        return false;
    if (at.steps == 0) {
        l->answer.committed = at.todo;
        agenda_push(&l->answer.committed, step);
        note_question(l, &at);
    }
    l->answer.steps[at.steps++] = *step;
    return l->question->greedy ? conclude(l, PLANNED, 1, 1) : plan_from(l, at);
}

static bool try_methods(look_ahead *l, const position *at, const task *t) {
    methods ways = methods_of(l->question->model, t);
    int count = l->earlier_methods > 0 ? l->earlier_methods : ways.count;
    l->earlier_methods = 0;
    for (int turn = t->answer > 0 ? -1 : 0; turn < count; turn++) {
        int taken = turn < 0 ? t->answer - 1 : turn;
        if ((turn >= 0 && turn == t->answer - 1) || !all_hold(&ways.at[taken].conditions, &at->now))
            continue;
        position inside = *at;
        agenda_enter(&inside.todo, t, &ways, taken);
        if (plan_from(l, inside))
            return true;
        if (l->question->greedy)
            break;
    }
    return false;
}

static const visit *same_visit(const look_ahead *l, const position *at, const task *t) {
    for (const visit *v = at->visits; v; v = v->outer)
        if (same_task(&v->task, t) && look_alike_to(l->question->model, t, &v->then, &at->now))
            return v;
    return NULL;
}

static bool meet_again(look_ahead *l, const position *at, const visit *earlier) {
    if (earlier->steps_before == at->steps)
        return false;
    if (earlier->task.kind != WRITTEN) /* A counter that goes in circles is left to search. */
        return conclude(l, UNKNOWN, 0, 0);
    if (earlier->tasks_after == agenda_waiting(&at->todo))
        return conclude(l, PLANNED, at->steps, earlier->steps_before);
    l->cuts++;
    return false;
}

/* Search may end anywhere that the tags hold, so only failing from all such places is sure. */
static bool search_for(look_ahead *l, position at, const tags *wanted) {
    if (l->question->greedy)
        return false;
    situations *ends = search_all(l->question->model, &at.now, l->question->barred, wanted);
    int cuts_before = l->cuts;
    bool might_succeed = false;
    at.steps++;
    for (int i = 0; i < ends->count && !might_succeed; i++) {
        at.now = ends->at[i];
        might_succeed = plan_from(l, at) || l->cuts > cuts_before;
    }
    free(ends);
    return might_succeed && conclude(l, agenda_waiting(&at.todo) ? UNKNOWN : SEARCHED, 0, 0);
}

static bool decompose(look_ahead *l, position at, const task *t) {
    if (l->earlier_methods == 0)
        agenda_close_round_of(&at.todo, t);
    if (t->kind == NEED && agenda_is_inside(&at.todo, t))
        return false;
    const visit *earlier = same_visit(l, &at, t);
    if (earlier)
        return meet_again(l, &at, earlier);

    visit this_one = {*t, at.now, at.steps, agenda_waiting(&at.todo), at.visits};
    at.visits = &this_one;
    agenda asking = at.todo;
    if (t->kind == WRITTEN && l->question->model->asks_host[t->index] && t->answer == 0 &&
        at.steps == 0 && !at.asking) {
        agenda_push(&asking, t);
        at.asking = &asking;
    }
    /* Every round of a wanted counter is that same wanted task, with search as its last method. */
    bool wanted =
        t->kind == NEED && agenda_is_inside(&at.todo, &(task){.kind = WANT, .tags = t->tags});
    return try_methods(l, &at, t) || (wanted && search_for(l, at, &t->tags));
}

static bool is_too_much(look_ahead *l, const position *at) {
    return ++l->tries > PATIENCE || at->depth > MOST_DEPTH || at->steps >= MOST_PLAN_STEPS ||
           at->todo.count + MOST_SUBTASKS >= MOST_AGENDA_ITEMS;
}

static bool plan_from(look_ahead *l, position at) {
    at.depth++;
    if (is_too_much(l, &at))
        return conclude(l, UNKNOWN, 0, 0);
    agenda_close_finished(&at.todo);
    if (at.todo.count == 0 && at.steps == 0)
        note_question(l, &at);
    if (at.todo.count == 0)
        return conclude(l, PLANNED, at.steps, at.steps);

    task t = at.todo.items[--at.todo.count].task;
    while (at.visits && at.visits->tasks_after > agenda_waiting(&at.todo))
        at.visits = at.visits->outer;
    if (t.tags.count > 0 && all_hold(&t.tags, &at.now))
        return plan_from(l, at);

    switch (t.kind) {
    case PERFORM:
    case WAIT:
        return take_step(l, at, &t);
    case WRITTEN:
    case NEED:
        return decompose(l, at, &t);
    case WANT:
        return try_methods(l, &at, &t) || search_for(l, at, &t.tags);
    default:
        return false;
    }
}

answer reference_plan(const question *q, const agenda *todo) {
    look_ahead l = {.question = q};
    if (!plan_from(&l, (position){.todo = *todo, .now = q->now}))
        conclude(&l, l.cuts ? CUT_SHORT : IMPOSSIBLE, 0, 0);
    return l.answer;
}

answer reference_switch(const question *q, const agenda *todo) {
    for (int i = 0; i < todo->count; i++) {
        const agenda_item *item = &todo->items[i];
        if (!item->entered || item->task.kind != WRITTEN || item->method == 0 ||
            !q->model->is_reactive[item->task.index])
            continue;
        look_ahead l = {.question = q, .earlier_methods = item->method};
        position at = {.todo = *todo, .now = q->now};
        at.todo.count = i;
        if (decompose(&l, at, &item->task))
            return l.answer;
    }
    return (answer){.verdict = IMPOSSIBLE};
}
