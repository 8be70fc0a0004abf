#include "support/reference_methods.h"

#include <stddef.h>

static void add_subtask(method *way, task subtask) {
    way->subtasks[way->count++] = subtask;
}

static bool effect_serves(tag effect, tag wanted) {
    if (effect.variable != wanted.variable)
        return false;
    if (effect.relation == PLUS)
        return wanted.relation != BELOW && wanted.relation != AT_MOST;
    if (effect.relation == MINUS)
        return wanted.relation != ABOVE && wanted.relation != AT_LEAST;
    situation after = {{0}};
    after.values[effect.variable] = effect.value;
    return holds(wanted, &after);
}

static const tag *effect_serving(const action *a, tag wanted) {
    const tags *effects = is_global(wanted.variable) ? &a->awaits : &a->gives;
    for (int i = 0; i < effects->count; i++)
        if (effect_serves(effects->at[i], wanted))
            return &effects->at[i];
    return NULL;
}

static bool some_action_serves(const model *m, tag wanted) {
    for (int i = 0; i < m->action_count; i++)
        if (effect_serving(&m->actions[i], wanted))
            return true;
    return false;
}

static void require(const model *m, method *way, tag need) {
    if (some_action_serves(m, need))
        add_subtask(way, task_about(NEED, 0, need));
    else
        add_tag(&way->conditions, need);
}

static void require_all(const model *m, method *way, const tags *needs, bool globals) {
    for (int i = 0; i < needs->count; i++)
        if (is_global(needs->at[i].variable) == globals)
            require(m, way, needs->at[i]);
}

static method method_using(const model *m, int index, tag effect, tag wanted) {
    const action *a = &m->actions[index];
    method way = {0};
    /* Which way is the right way towards an exact count depends on where the counter stands. */
    if (wanted.relation == IS && effect.relation != IS)
        add_tag(&way.conditions,
                (tag){wanted.variable, effect.relation == PLUS ? BELOW : ABOVE, wanted.value});

    require_all(m, &way, &a->needs, false);
    require_all(m, &way, &a->during, false);
    require_all(m, &way, &a->needs, true);
    require_all(m, &way, &a->during, true);
    if (is_global(wanted.variable))
        add_subtask(&way, task_about(WAIT, index, wanted));
    else
        add_subtask(&way, (task){.kind = PERFORM, .index = index});
    if (is_counter(wanted.variable))
        add_subtask(&way, task_about(NEED, 0, wanted));
    return way;
}

static method each_in_turn(const model *m, const tags *wanted) {
    method way = {0};
    require_all(m, &way, wanted, false);
    require_all(m, &way, wanted, true);
    if (wanted->count > 1)
        add_subtask(&way, (task){.kind = VERIFY, .tags = *wanted});
    return way;
}

methods methods_of(const model *m, const task *t) {
    if (t->kind == WRITTEN)
        return m->written[t->index];
    methods ways = {0};
    if (t->kind == WANT)
        ways.at[ways.count++] = each_in_turn(m, &t->tags);
    for (int i = 0; t->kind == NEED && i < m->action_count; i++) {
        const tag *effect = effect_serving(&m->actions[i], t->tags.at[0]);
        if (effect)
            ways.at[ways.count++] = method_using(m, i, *effect, t->tags.at[0]);
    }
    return ways;
}

typedef struct reading {
    bool variables[VARIABLES];
    int task_count;
    task tasks[128]; /* More than a model has. */
} reading;

static void read_tags(reading *r, const tags *list) {
    for (int i = 0; i < list->count; i++)
        r->variables[list->at[i].variable] = true;
}

static void read_task(const model *m, reading *r, const task *t) {
    for (int i = 0; i < r->task_count; i++)
        if (same_task(&r->tasks[i], t))
            return;
    r->tasks[r->task_count++] = *t;

    read_tags(r, &t->tags);
    if (t->kind == PERFORM || t->kind == WAIT) {
        read_tags(r, &m->actions[t->index].needs);
        read_tags(r, &m->actions[t->index].during);
    }
    methods ways = methods_of(m, t);
    for (const method *way = ways.at; way < ways.at + ways.count; way++) {
        read_tags(r, &way->conditions);
        for (int i = 0; i < way->count; i++)
            read_task(m, r, &way->subtasks[i]);
    }
}

bool look_alike_to(const model *m, const task *t, const situation *a, const situation *b) {
    reading r = {0};
    read_task(m, &r, t);
    for (int v = 0; v < VARIABLES; v++)
        if (r.variables[v] && a->values[v] != b->values[v])
            return false;
    return true;
}
