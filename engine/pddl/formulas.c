/* Terms, atoms and conditions. Negations are pushed inwards as they are read. */
#include "pddl/parser.h"

throng_status parse_term(parser *p, const sexpr *word, pddl_term *term) {
    if (word->text.start[0] != '?')
        return parse_known_name(p, word, &p->model->object_names, "object", term);
    for (uint32_t slot = p->variable_count; slot-- > 0;)
        if (text_same(p->variable_names[slot], word->text)) {
            *term = PDDL_VARIABLE | slot;
            return THRONG_OK;
        }
    return REFUSE_NODE(p, word, "the variable '%.*s' is not declared", QUOTE(word->text));
}

throng_status parse_arguments(parser *p, const sexpr *list, const pddl_variables *parameters,
                              const pddl_term **terms) {
    TRY(parse_arity(p, list, parameters->parameter_count));
    pddl_term *term;
    PARSER_NEW(p, term, parameters->parameter_count);
    *terms = term;
    const sexpr *word = list->first->next;
    for (uint32_t i = 0; word && i < parameters->parameter_count; i++, word = word->next, term++) {
        const uint32_t *type = &parameters->types[i];
        TRY(parse_term(p, word, term));
        if (!is_variable(*term) && !pddl_is_of_type(p->model, *term, *type))
            return REFUSE_NODE(p, word, "'%.*s' is not of the type '%s', which '%.*s' takes here",
                               QUOTE(word->text), name_of(&p->model->type_names, *type),
                               QUOTE(list->first->text));
    }
    return THRONG_OK;
}

static throng_status parse_applied(parser *p, const sexpr *list, const names *names,
                                   const pddl_symbol *symbols, const char *noun, pddl_atom *atom) {
    TRY(parse_list(p, list, noun));
    if (!list->first)
        return REFUSE_NODE(p, list, "expected a %s inside these parentheses", noun);
    TRY(parse_known_name(p, list->first, names, noun, &atom->symbol));
    atom->arity = symbols[atom->symbol].variables.parameter_count;
    return parse_arguments(p, list, &symbols[atom->symbol].variables, &atom->terms);
}

throng_status parse_atom(parser *p, const sexpr *list, pddl_atom *atom) {
    const pddl_model *model = p->model;
    return parse_applied(p, list, &model->predicate_names, model->predicates.items, "predicate",
                         atom);
}

throng_status parse_function(parser *p, const sexpr *list, pddl_atom *function) {
    const pddl_model *model = p->model;
    return parse_applied(p, list, &model->function_names, model->functions.items, "function",
                         function);
}

throng_status junction_add(parser *p, junction *to, pddl_connective kind, pddl_formula **part) {
    PARSER_NEW(p, *part, 1);
    (*part)->kind = kind;
    *to->end = *part;
    to->end = &(*part)->next;
    return THRONG_OK;
}

throng_status junction_open(parser *p, pddl_connective kind, junction *to, junction **opened) {
    if (kind == to->kind) {
        *opened = to;
        return THRONG_OK;
    }
    pddl_formula *formula;
    TRY(junction_add(p, to, kind, &formula));
    **opened = (junction){kind, &formula->parts};
    return THRONG_OK;
}

static throng_status add_formula(parser *p, const sexpr *node, bool negated, junction *to);

/* "imply" is an "or" whose first part is negated. */
static throng_status add_junction(parser *p, const sexpr *list, bool negated, junction *to) {
    bool implies = sexpr_heads(list, "imply"), any = implies || sexpr_heads(list, "or");
    if (implies)
        TRY(parse_arity(p, list, 2));
    junction own, *opened = &own;
    TRY(junction_open(p, any != negated ? PDDL_OR : PDDL_AND, to, &opened));
    FOR_SEXPRS(part, list->first ? list->first->next : NULL)
        TRY(add_formula(p, part, negated != (implies && part->next), opened));
    return THRONG_OK;
}

static throng_status add_quantifier(parser *p, const sexpr *list, bool negated, junction *to) {
    TRY(parse_arity(p, list, 2));
    uint32_t first = p->variable_count;
    TRY(parse_quantified(p, list->first->next));
    uint32_t count = p->variable_count - first;
    pddl_formula body = {.kind = sexpr_heads(list, "forall") != negated ? PDDL_OR : PDDL_AND};
    TRY(add_formula(p, list->first->next->next, negated, &(junction){body.kind, &body.parts}));
    parser_leave_scope(p, first);
    junction own, *opened = &own;
    TRY(junction_open(p, body.kind, to, &opened));
    return quantify(p, &body, first, count, opened);
}

static throng_status add_literal(parser *p, const sexpr *list, bool negated, junction *to) {
    static const uint32_t two_objects[] = {PDDL_OBJECT_TYPE, PDDL_OBJECT_TYPE};
    pddl_formula *literal;
    TRY(junction_add(p, to, sexpr_heads(list, "=") ? PDDL_EQUAL : PDDL_ATOM, &literal));
    literal->negated = negated;
    if (literal->kind == PDDL_ATOM)
        return parse_atom(p, list, &literal->atom);
    FOR_SEXPRS(side, list->first->next) {
        if (sexpr_is_list(side))
            return REFUSE_NODE(p, side, "numeric fluents ('=' on a function) are not supported");
    }
    literal->atom.arity = 2;
    return parse_arguments(p, list, &(pddl_variables){two_objects, 2, 2}, &literal->atom.terms);
}

static throng_status add_formula(parser *p, const sexpr *node, bool negated, junction *to) {
    TRY(parse_list(p, node, "condition"));
    if (sexpr_heads(node, "not")) {
        TRY(parse_arity(p, node, 1));
        return add_formula(p, node->first->next, !negated, to);
    }
    if (!node->first || sexpr_heads(node, "and") || sexpr_heads(node, "or") ||
        sexpr_heads(node, "imply"))
        return add_junction(p, node, negated, to);
    if (sexpr_heads(node, "forall") || sexpr_heads(node, "exists"))
        return add_quantifier(p, node, negated, to);
    return add_literal(p, node, negated, to);
}

throng_status parse_condition(parser *p, const sexpr *node, const pddl_formula **condition) {
    pddl_formula *all;
    PARSER_NEW(p, all, 1);
    *condition = all;
    return node ? add_formula(p, node, false, &(junction){PDDL_AND, &all->parts}) : THRONG_OK;
}

const pddl_formula *conjoin(const pddl_formula *fresh, const pddl_formula *other) {
    const pddl_formula *const *end = &fresh->parts;
    while (*end)
        end = &(*end)->next;
    *(const pddl_formula **)end = other->parts;
    return fresh;
}
