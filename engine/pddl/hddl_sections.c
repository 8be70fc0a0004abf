#include "pddl/parser.h"

/* An :htn has the keys before TASK. */
enum {
    PARAMETERS,
    CONSTRAINTS,
    ORDERING,
    ORDER,
    ORDERED_TASKS,
    ORDERED_SUBTASKS,
    TASKS,
    SUBTASKS,
    TASK,
    PRECONDITION,
    EFFECT,
    KEY_COUNT
};

static const char *const keys[KEY_COUNT] = {":parameters",   ":constraints",   ":ordering",
                                            ":order",        ":ordered-tasks", ":ordered-subtasks",
                                            ":tasks",        ":subtasks",      ":task",
                                            ":precondition", ":effect"};

static throng_status refuse_unless_empty(parser *p, const sexpr *value, const char *feature) {
    return value && value->first && first_joined("and", value)
               ? REFUSE_NODE(p, value, "%s are not supported", feature)
               : THRONG_OK;
}

throng_status parse_task(parser *p, const sexpr *section) {
    const char *const task_keys[] = {keys[PRECONDITION], keys[EFFECT], keys[PARAMETERS]};
    const sexpr *name = section->first->next, *values[LENGTH(task_keys)];
    TRY(parse_new_name(p, section, name, &p->model->task_names, "task"));
    if (names_find(&p->model->action_names, name->text) != THRONG_NONE)
        return REFUSE_NODE(p, name, "'%.*s' is both a task and an action", QUOTE(name->text));
    TRY(parse_keys(p, name->next, task_keys, LENGTH(task_keys), values));
    TRY(refuse_unless_empty(p, values[0], "preconditions of compound tasks"));
    TRY(refuse_unless_empty(p, values[1], "effects of compound tasks"));
    pddl_variables variables;
    TRY(parse_parameters(p, values[2]));
    TRY(parser_keep_variables(p, &variables));
    PARSER_PUSH(p, &p->model->tasks, variables);
    return THRONG_OK;
}

/* "(sortof ?x - type)" narrows the type of a parameter. */
static throng_status parse_sortof(parser *p, const sexpr *list) {
    const sexpr *variable = list->first->next;
    if (list->count != 4 || variable->text.start[0] != '?' || !sexpr_is(variable->next, "-"))
        return REFUSE_NODE(p, list, "expected '(sortof ?VARIABLE - TYPE)'");
    pddl_term term;
    uint32_t type;
    TRY(parse_term(p, variable, &term));
    TRY(parse_type(p, variable->next->next, &type));
    return parser_join_types(p, list->location, type, &p->variable_types[slot_of(term)]);
}

static throng_status add_constraint(parser *p, const sexpr *list, hddl_method *method) {
    if (sexpr_heads(list, "sortof"))
        return parse_sortof(p, list);
    const pddl_formula *constraint;
    TRY(parse_condition(p, list, &constraint));
    FOR_PARTS(part, constraint) {
        if (part->kind != PDDL_EQUAL)
            return REFUSE_NODE(p, list,
                               "state constraints are not supported; ':constraints' may hold "
                               "'=', its negation, and 'sortof'");
    }
    method->precondition = conjoin(constraint, method->precondition);
    return THRONG_OK;
}

/* Finds which of the keys from `first` to `last`, all for one thing, is given. */
static throng_status pick_synonym(parser *p, const sexpr *const *values, int first, int last,
                                  int *key) {
    *key = first;
    for (int other = first + 1; other <= last; other++) {
        if (values[other] && values[*key])
            return REFUSE_NODE(p, values[other], "give either '%s' or '%s', not both", keys[*key],
                               keys[other]);
        if (values[other])
            *key = other;
    }
    return THRONG_OK;
}

static throng_status parse_body(parser *p, const sexpr *const *values, hddl_method *method) {
    int ordering, subtasks;
    TRY(pick_synonym(p, values, ORDERING, ORDER, &ordering));
    TRY(pick_synonym(p, values, ORDERED_TASKS, SUBTASKS, &subtasks));
    TRY(parse_parameters(p, values[PARAMETERS]));
    if (values[TASK])
        TRY(parse_task_call(p, values[TASK], &method->task));
    TRY(parse_condition(p, values[PRECONDITION], &method->precondition));
    FOR_CONJUNCTS(constraint, values[CONSTRAINTS])
        TRY(add_constraint(p, constraint, method));
    TRY(parse_subtasks(p, values[subtasks], subtasks < TASKS, values[ordering], method));
    return parser_keep_variables(p, &method->variables);
}

throng_status parse_method(parser *p, const sexpr *section) {
    const sexpr *name = section->first->next, *values[KEY_COUNT];
    TRY(parse_new_name(p, section, name, &p->model->method_names, "method"));
    TRY(parse_keys(p, name->next, keys, KEY_COUNT, values));
    if (!values[TASK])
        return REFUSE_NODE(p, name, "the method '%.*s' has no ':task'", QUOTE(name->text));
    TRY(refuse_unless_empty(p, values[EFFECT], "effects of methods"));
    hddl_method method = {.location = name->location};
    TRY(parse_body(p, values, &method));
    if (method.task.symbol < p->model->actions.count)
        return REFUSE_NODE(p, values[TASK], "'%.*s' is an action, so it cannot have a method",
                           QUOTE(values[TASK]->first->text));
    PARSER_PUSH(p, &p->model->methods, method);
    return THRONG_OK;
}

throng_status parse_htn(parser *p, const sexpr *section) {
    if (p->model->network)
        return REFUSE_NODE(p, section, "a problem has one ':htn'");
    const sexpr *values[KEY_COUNT] = {0};
    hddl_method *network;
    PARSER_NEW(p, network, 1);
    network->location = section->location;
    p->model->network = network;
    TRY(parse_keys(p, section->first->next, keys, TASK, values));
    return parse_body(p, values, network);
}
