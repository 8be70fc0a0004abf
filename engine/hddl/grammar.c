#include "hddl/grammar.h"

#include "base/graph.h"

void repeat_until_settled(grammar *g, bool update(grammar *g, operation *op)) {
    for (uint32_t first = 0, next = 0; first <= g->root;) {
        bool changed = false;
        for (next = first; next <= g->root && g->operations[g->bottom_up[next]].component == first;
             next++)
            changed |= update(g, &g->operations[g->bottom_up[next]]);
        if (!changed)
            first = next;
    }
}

uint32_t *copy_literal(grammar *g, lifted_literal original) {
    g->scratch.count = 0;
    APPEND(g->space, &g->scratch, original.negated);
    APPEND(g->space, &g->scratch, original.atom.symbol);
    for (uint32_t i = 0; i < original.atom.arity; i++)
        APPEND(g->space, &g->scratch, original.atom.terms[i]);
    return g->scratch.items + LITERAL_TERMS;
}

uint32_t intern_scratch(grammar *g, tuples *set) {
    return intern(g->space, set, g->scratch.items, g->scratch.count);
}

uint32_t position_of_term(const pddl_atom *atom, pddl_term variable) {
    for (uint32_t i = 0; i < atom->arity; i++)
        if (atom->terms[i] == variable)
            return i;
    return THRONG_NONE;
}

static const pddl_action *goal_as_action(grammar *g) {
    static const pddl_formula truth = {0};
    pddl_action *action = NEW(g->space, pddl_action, 1);
    action->variables = g->model->goal_variables;
    action->precondition = g->model->goal ? g->model->goal : &truth;
    return action;
}

static void list_operations(grammar *g) {
    static const pddl_variables none = {0};
    const pddl_model *model = g->model;
    g->goal = (uint32_t)(model->actions.count + model->tasks.count);
    g->root = g->goal + 1;
    operation *next = g->operations = NEW(g->space, operation, g->root + 1);
    for (size_t i = 0; i < model->actions.count; i++)
        *next++ =
            (operation){&model->actions.items[i], .variables = &model->actions.items[i].variables};
    for (size_t i = 0; i < model->tasks.count; i++)
        *next++ = (operation){.variables = &model->tasks.items[i]};
    *next++ = (operation){goal_as_action(g), .variables = &model->goal_variables};
    *next = (operation){.variables = &none};
}

static hddl_method root_method(grammar *g) {
    hddl_method method = *g->model->network;
    pddl_atom *subtasks = NEW(g->space, pddl_atom, method.subtask_count + 1);
    memcpy(subtasks, method.subtasks, method.subtask_count * sizeof *subtasks);
    subtasks[method.subtask_count++].symbol = g->goal;
    method.subtasks = subtasks;
    method.task.symbol = g->root;
    return method;
}

static void list_rules(grammar *g) {
    g->rule_count = (uint32_t)g->model->methods.count + 1;
    g->rules = NEW(g->space, rule, g->rule_count);
    for (uint32_t i = 0; i < g->rule_count; i++) {
        rule *r = &g->rules[i];
        r->method = i < g->model->methods.count ? g->model->methods.items[i] : root_method(g);
        APPEND(g->space, &g->operations[r->method.task.symbol].rules, i);
    }
}

static void find_recursions(grammar *g) {
    uint32_t count = g->root + 1, *first_edge = NEW(g->space, uint32_t, count + 1);
    id_list targets = {0};
    for (uint32_t symbol = 0; symbol < count; symbol++) {
        const id_list *rules = &g->operations[symbol].rules;
        for (size_t i = 0; i < rules->count; i++) {
            const hddl_method *method = &g->rules[rules->items[i]].method;
            for (uint32_t j = 0; j < method->subtask_count; j++)
                APPEND(g->space, &targets, method->subtasks[j].symbol);
        }
        first_edge[symbol + 1] = (uint32_t)targets.count;
    }
    components found;
    must_allocate(
        find_components(&(graph){count, first_edge, targets.items}, &g->space->arena, &found));
    g->bottom_up = found.nodes;
    for (uint32_t symbol = 0; symbol < count; symbol++)
        g->operations[symbol].component = found.of[symbol];
}

/* Trying the ways out of a recursion first keeps plans short. */
static void order_rules(grammar *g) {
    for (rule *r = g->rules; r < g->rules + g->rule_count; r++) {
        operation *task = &g->operations[r->method.task.symbol];
        task->rules.count = 0;
        for (uint32_t i = 0; i < r->method.subtask_count; i++)
            r->recurs |= g->operations[r->method.subtasks[i].symbol].component == task->component;
    }
    for (int recurs = 0; recurs < 2; recurs++)
        for (uint32_t i = 0; i < g->rule_count; i++)
            if (g->rules[i].recurs == recurs && !g->rules[i].dead)
                APPEND(g->space, &g->operations[g->rules[i].method.task.symbol].rules, i);
}

void grammar_build(grammar *g, workspace *space, const pddl_model *model) {
    *g = (grammar){.space = space, .model = model};
    list_operations(g);
    list_rules(g);
    find_recursions(g);
    narrow_ranges(g);
    order_rules(g);
    find_changes(g);
    assign_checks(g);
}
