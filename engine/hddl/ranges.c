/* A variable's range is its type, narrowed by the ranges of the parameters it is passed to. A
 * task's parameter ranges over what some method of it accepts. */
#include "hddl/grammar.h"

static size_t range_words(const grammar *g) {
    return g->model->object_types.count / 32 + 1;
}

static uint32_t *begin_empty_range(grammar *g) {
    g->scratch.count = 0;
    EXTEND(g->space, &g->scratch, range_words(g));
    return g->scratch.items;
}

static void include(uint32_t *words, uint32_t object) {
    words[object / 32] |= 1U << object % 32;
}

bool ranges_meet(const grammar *g, uint32_t one, uint32_t other) {
    const uint32_t *a = tuples_get(&g->ranges, one), *b = tuples_get(&g->ranges, other);
    for (size_t i = 0; i < range_words(g); i++)
        if (a[i] & b[i])
            return true;
    return false;
}

uint32_t range_next(const grammar *g, uint32_t range, uint32_t object) {
    const uint32_t *words = tuples_get(&g->ranges, range);
    for (; object / 32 < range_words(g); object = (object / 32 + 1) * 32)
        if (words[object / 32] >> object % 32)
            return object + lowest_bit(words[object / 32] >> object % 32);
    return THRONG_NONE;
}

static uint32_t range_of_type(grammar *g, const pddl_type *type) {
    uint32_t *words = begin_empty_range(g);
    for (uint32_t i = 0; i < type->member_count; i++)
        include(words, type->members[i]);
    return intern_scratch(g, &g->ranges);
}

static uint32_t *declared_ranges(grammar *g, const pddl_variables *variables,
                                 const uint32_t *of_type) {
    uint32_t *ranges = NEW(g->space, uint32_t, variables->count);
    for (uint32_t i = 0; i < variables->count; i++)
        ranges[i] = of_type[variables->types[i]];
    return ranges;
}

/* Narrows the range to `limit`, and returns whether that changed it. */
static bool narrow(grammar *g, uint32_t *range, uint32_t limit) {
    if (*range == limit)
        return false;
    uint32_t *words = begin_empty_range(g), before = *range;
    for (size_t i = 0; i < range_words(g); i++)
        words[i] = tuples_get(&g->ranges, before)[i] & tuples_get(&g->ranges, limit)[i];
    *range = intern_scratch(g, &g->ranges);
    return *range != before;
}

static void narrow_to_call(grammar *g, rule *r, const pddl_atom *call) {
    for (uint32_t i = 0; i < call->arity; i++)
        if (is_variable(call->terms[i]))
            narrow(g, &r->ranges[slot_of(call->terms[i])], g->operations[call->symbol].ranges[i]);
}

static void narrow_rule(grammar *g, rule *r) {
    narrow_to_call(g, r, &r->method.task);
    for (uint32_t i = 0; i < r->method.subtask_count; i++)
        narrow_to_call(g, r, &r->method.subtasks[i]);
    for (uint32_t i = 0; i < r->method.variables.parameter_count; i++)
        r->dead |= range_next(g, r->ranges[i], 0) == THRONG_NONE;
}

static uint32_t range_accepted(grammar *g, const operation *task, uint32_t parameter) {
    uint32_t *words = begin_empty_range(g);
    for (size_t i = 0; i < task->rules.count; i++) {
        const rule *r = &g->rules[task->rules.items[i]];
        pddl_term term = r->method.task.terms[parameter];
        if (!is_variable(term))
            include(words, term);
        for (size_t word = 0; is_variable(term) && word < range_words(g); word++)
            words[word] |= tuples_get(&g->ranges, r->ranges[slot_of(term)])[word];
    }
    return intern_scratch(g, &g->ranges);
}

static bool narrow_task(grammar *g, operation *task) {
    for (size_t i = 0; i < task->rules.count; i++)
        narrow_rule(g, &g->rules[task->rules.items[i]]);
    bool changed = false;
    for (uint32_t i = 0; !task->action && i < task->variables->parameter_count; i++)
        changed |= narrow(g, &task->ranges[i], range_accepted(g, task, i));
    return changed;
}

void narrow_ranges(grammar *g) {
    uint32_t *of_type = NEW(g->space, uint32_t, g->model->types.count);
    for (size_t i = 0; i < g->model->types.count; i++)
        of_type[i] = range_of_type(g, &g->model->types.items[i]);
    for (uint32_t i = 0; i <= g->root; i++)
        g->operations[i].ranges = declared_ranges(g, g->operations[i].variables, of_type);
    for (uint32_t i = 0; i < g->rule_count; i++)
        g->rules[i].ranges = declared_ranges(g, &g->rules[i].method.variables, of_type);
    repeat_until_settled(g, narrow_task);
}
