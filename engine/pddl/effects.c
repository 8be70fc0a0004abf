/* Actions, whose nested effects become a flat list. */
#include "pddl/parser.h"

typedef struct effect_reader {
    parser *parser;
    pddl_action *action;
    const pddl_effect **end;
} effect_reader;

/* `around` has the slots and the condition of the "forall" and "when" that enclose the node. */
static throng_status add_effect(effect_reader *r, const sexpr *node, pddl_effect around);

static throng_status add_literal(effect_reader *r, const sexpr *list, pddl_effect around) {
    parser *p = r->parser;
    pddl_effect *effect;
    PARSER_NEW(p, effect, 1);
    *effect = around;
    effect->deletes = sexpr_heads(list, "not");
    if (effect->deletes)
        TRY(parse_arity(p, list, 1));
    TRY(parse_atom(p, effect->deletes ? list->first->next : list, &effect->atom));
    pddl_symbol *predicate = &p->model->predicates.items[effect->atom.symbol];
    predicate->deleted |= effect->deletes;
    predicate->added |= !effect->deletes;
    *r->end = effect;
    r->end = &effect->next;
    return THRONG_OK;
}

static throng_status add_forall(effect_reader *r, const sexpr *list, pddl_effect around) {
    parser *p = r->parser;
    uint32_t first = p->variable_count, *slots;
    TRY(parse_arity(p, list, 2));
    TRY(parse_quantified(p, list->first->next));
    uint32_t count = around.slot_count + p->variable_count - first;
    PARSER_NEW(p, slots, count);
    for (uint32_t i = 0; i < count; i++)
        slots[i] = i < around.slot_count ? around.slots[i] : first + i - around.slot_count;
    around.slots = slots;
    around.slot_count = count;
    TRY(add_effect(r, list->first->next->next, around));
    parser_leave_scope(p, first);
    return THRONG_OK;
}

static throng_status add_when(effect_reader *r, const sexpr *list, pddl_effect around) {
    parser *p = r->parser;
    const pddl_formula *outer = around.condition;
    TRY(parse_arity(p, list, 2));
    TRY(parse_condition(p, list->first->next, &around.condition));
    if (outer)
        conjoin(around.condition, outer);
    TRY(order_effect_slots(p, &around));
    return add_effect(r, list->first->next->next, around);
}

static throng_status add_cost(effect_reader *r, const sexpr *list, pddl_effect around) {
    parser *p = r->parser;
    TRY(parse_arity(p, list, 2));
    if (around.condition || around.slot_count > 0)
        return REFUSE_NODE(p, list, "costs under 'when' or 'forall' are not supported");
    const sexpr *amount = list->first->next->next;
    if (!sexpr_is_list(amount)) {
        double number;
        TRY(parse_cost(p, amount, &number));
        r->action->cost += number;
        return THRONG_OK;
    }
    if (sexpr_heads(amount, "total-cost"))
        return refuse_unsupported(p, list->first);
    pddl_cost *cost;
    PARSER_NEW(p, cost, 1);
    cost->next = r->action->costs;
    r->action->costs = cost;
    return parse_function(p, amount, &cost->function);
}

static throng_status add_effect(effect_reader *r, const sexpr *node, pddl_effect around) {
    TRY(parse_list(r->parser, node, "effect"));
    if (!node->first)
        return THRONG_OK;
    if (sexpr_heads(node, "forall"))
        return add_forall(r, node, around);
    if (sexpr_heads(node, "when"))
        return add_when(r, node, around);
    if (sexpr_heads(node, "increase") && node->first->next &&
        sexpr_heads(node->first->next, "total-cost"))
        return add_cost(r, node, around);
    if (!sexpr_heads(node, "and"))
        return add_literal(r, node, around);
    FOR_SEXPRS(part, node->first->next)
        TRY(add_effect(r, part, around));
    return THRONG_OK;
}

throng_status parse_action(parser *p, const sexpr *section) {
    static const char *const keys[] = {":parameters", ":precondition", ":effect"};
    const sexpr *name = section->first->next, *values[LENGTH(keys)];
    TRY(parse_new_name(p, section, name, &p->model->action_names, "action"));
    TRY(parse_keys(p, name->next, keys, LENGTH(keys), values));
    pddl_action action = {.location = name->location};
    TRY(parse_parameters(p, values[0]));
    TRY(parse_condition(p, values[1], &action.precondition));
    if (values[2])
        TRY(add_effect(&(effect_reader){p, &action, &action.effects}, values[2], (pddl_effect){0}));
    TRY(parser_keep_variables(p, &action.variables));
    PARSER_PUSH(p, &p->model->actions, action);
    return THRONG_OK;
}
