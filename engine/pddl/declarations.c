/* Typed lists, "a b - type c", of types, objects and variables; and predicates and functions. */
#include "pddl/parser.h"

/* `type` is null if none is given. */
typedef throng_status declare(parser *p, const sexpr *name, const sexpr *type);

static throng_status parse_typed_list(parser *p, const sexpr *item, declare *declare) {
    while (item) {
        const sexpr *dash = item;
        while (dash && !sexpr_is(dash, "-"))
            dash = dash->next;
        if (dash && !dash->next)
            return REFUSE_NODE(p, dash, "a type must follow this '-'");
        for (; item != dash; item = item->next)
            TRY(declare(p, item, dash ? dash->next : NULL));
        item = dash ? dash->next->next : NULL;
    }
    return THRONG_OK;
}

/* A parent needs no declaration of its own. Under an "either", a type is under each member. */
static throng_status declare_type(parser *p, const sexpr *name, const sexpr *parents) {
    uint32_t type, parent;
    TRY(parse_name(p, name, "type"));
    TRY(parser_add_type(p, name->text, name->location, &type));
    FOR_JOINED(word, "either", parents) {
        TRY(parse_name(p, word, "type"));
        TRY(parser_add_type(p, word->text, word->location, &parent));
        parser_add_parent(p, type, parent);
    }
    return THRONG_OK;
}

throng_status parse_types(parser *p, const sexpr *section) {
    return parse_typed_list(p, section->first->next, declare_type);
}

/* An object has every type that it is declared with: again, as problems do with constants, or in an
 * "either". */
static throng_status declare_object(parser *p, const sexpr *name, const sexpr *types) {
    pddl_model *model = p->model;
    TRY(parse_name(p, name, "object"));
    uint32_t object = names_add(&model->object_names, p->arena, name->text);
    TRY_MEMORY(p->error, object != THRONG_NONE);
    if (object == model->object_types.count)
        PARSER_PUSH(p, &model->object_types, PDDL_OBJECT_TYPE);
    FOR_JOINED(word, "either", types) {
        uint32_t type;
        TRY(parse_type(p, word, &type));
        TRY(parser_join_types(p, name->location, type, &model->object_types.items[object]));
    }
    return THRONG_OK;
}

throng_status parse_objects(parser *p, const sexpr *section) {
    return parse_typed_list(p, section->first->next, declare_object);
}

static throng_status declare_variable(parser *p, const sexpr *name, const sexpr *type) {
    if (name->text.start[0] != '?')
        return REFUSE_NODE(p, name, "expected a variable here, which starts with '?'");
    if (p->variable_count == PDDL_MAX_VARIABLES)
        return REFUSE_NODE(p, name, "there are more variables here than the limit of %d",
                           PDDL_MAX_VARIABLES);
    p->variable_names[p->variable_count] = name->text;
    return parse_type(p, type, &p->variable_types[p->variable_count++]);
}

/* Published domains repeat a predicate's variables, as in "(in ?obj ?obj)", which does no harm. */
static throng_status parse_signature(parser *p, const sexpr *first) {
    p->variable_count = 0;
    TRY(parse_typed_list(p, first, declare_variable));
    p->parameter_count = p->variable_count;
    return THRONG_OK;
}

throng_status parse_parameters(parser *p, const sexpr *list) {
    const sexpr *first = list ? list->first : NULL;
    TRY(parse_signature(p, first));
    FOR_SEXPRS(earlier, first) {
        FOR_SEXPRS(later, earlier->text.start[0] == '?' ? earlier->next : NULL) {
            if (text_same(earlier->text, later->text))
                return REFUSE_NODE(p, later, "the parameter '%.*s' is declared twice",
                                   QUOTE(later->text));
        }
    }
    return THRONG_OK;
}

throng_status parse_quantified(parser *p, const sexpr *list) {
    TRY(parse_list(p, list, "quantified variables"));
    return parse_typed_list(p, list->first, declare_variable);
}

void parser_leave_scope(parser *p, uint32_t first_slot) {
    for (uint32_t slot = first_slot; slot < p->variable_count; slot++)
        p->variable_names[slot] = text_of("");
}

throng_status parser_keep_variables(parser *p, pddl_variables *variables) {
    const uint32_t *types =
        arena_copy(p->arena, p->variable_types, p->variable_count, sizeof *types);
    *variables = (pddl_variables){types, p->parameter_count, p->variable_count};
    p->parameter_count = p->variable_count = 0;
    return types ? THRONG_OK : OUT_OF_MEMORY(p->error);
}

static throng_status parse_symbol(parser *p, const sexpr *list, names *names, const char *noun,
                                  pddl_symbols *symbols) {
    TRY(parse_list(p, list, noun));
    TRY(parse_new_name(p, list, list->first, names, noun));
    TRY(parse_signature(p, list->first->next));
    PARSER_PUSH(p, symbols, (pddl_symbol){0});
    return parser_keep_variables(p, &symbols->items[symbols->count - 1].variables);
}

throng_status parse_predicates(parser *p, const sexpr *section) {
    FOR_SEXPRS(list, section->first->next)
        TRY(parse_symbol(p, list, &p->model->predicate_names, "predicate", &p->model->predicates));
    return THRONG_OK;
}

static throng_status declare_function(parser *p, const sexpr *list, const sexpr *type) {
    if (type && !sexpr_is(type, "number"))
        return REFUSE_NODE(p, type, "object fluents are not supported; a function gives a number");
    return parse_symbol(p, list, &p->model->function_names, "function", &p->model->functions);
}

throng_status parse_functions(parser *p, const sexpr *section) {
    return parse_typed_list(p, section->first->next, declare_function);
}
