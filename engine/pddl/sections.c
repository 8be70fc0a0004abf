/* The two kinds of file. Their sections may come in any order, and are read in that of a table. */
#include "pddl/parser.h"

typedef struct section_kind {
    const char *key;
    throng_status (*parse)(parser *p, const sexpr *section); /* Null if it is ignored. */
} section_kind;

static throng_status parse_value(parser *p, const sexpr *list) {
    TRY(parse_arity(p, list, 2));
    if (sexpr_heads(list->first->next, "total-cost"))
        return THRONG_OK;
    pddl_value given;
    TRY(parse_function(p, list->first->next, &given.function));
    TRY(parse_cost(p, list->first->next->next, &given.value));
    PARSER_PUSH(p, &p->model->values, given);
    return THRONG_OK;
}

static throng_status parse_init(parser *p, const sexpr *section) {
    FOR_SEXPRS(list, section->first->next) {
        pddl_atom atom;
        if (sexpr_heads(list, "=")) {
            TRY(parse_value(p, list));
        } else if (sexpr_heads(list, "and")) {
            TRY(parse_init(p, list));
        } else if (sexpr_heads(list, "not")) { /* What is not listed is false already. */
            TRY(parse_arity(p, list, 1));
            TRY(parse_atom(p, list->first->next, &atom));
        } else if (sexpr_heads(list, "at") && list->count == 3 &&
                   sexpr_is_list(list->first->next->next)) {
            return REFUSE_NODE(p, list, "timed initial literals are not supported");
        } else {
            TRY(parse_atom(p, list, &atom));
            PARSER_PUSH(p, &p->model->init, atom);
        }
    }
    return THRONG_OK;
}

static throng_status parse_goal(parser *p, const sexpr *section) {
    if (p->model->goal || section->count > 2)
        return REFUSE_NODE(p, section, "a problem has one goal; join its parts with 'and'");
    TRY(parse_condition(p, section->first->next, &p->model->goal));
    return parser_keep_variables(p, &p->model->goal_variables);
}

static throng_status parse_metric(parser *p, const sexpr *section) {
    const sexpr *direction = section->first->next;
    if (section->count != 3 || !sexpr_is(direction, "minimize") ||
        !sexpr_heads(direction->next, "total-cost"))
        return REFUSE_NODE(p, section, "only the metric 'minimize (total-cost)' is supported");
    p->model->has_metric = true;
    return THRONG_OK;
}

static const section_kind domain_sections[] = {
    {":requirements", NULL},         {":types", parse_types},
    {":constants", parse_objects},   {":predicates", parse_predicates},
    {":functions", parse_functions}, {":action", parse_action},
    {":task", parse_task},           {":method", parse_method},
};

static const section_kind problem_sections[] = {
    {":domain", NULL},           {":requirements", NULL}, {":length", NULL},
    {":objects", parse_objects}, {":init", parse_init},   {":goal", parse_goal},
    {":metric", parse_metric},   {":htn", parse_htn},
};

static throng_status check_key(parser *p, const sexpr *section, const section_kind *kinds,
                               size_t count) {
    TRY(parse_list(p, section, "next section"));
    if (!section->first || sexpr_is_list(section->first))
        return REFUSE_NODE(p, section, "expected a section here, which starts with a ':key'");
    suggestion nearest = {.wanted = section->first->text};
    for (size_t i = 0; i < count; i++) {
        if (sexpr_heads(section, kinds[i].key))
            return THRONG_OK;
        suggestion_offer(&nearest, kinds[i].key);
    }
    TRY(refuse_unsupported(p, section->first));
    return REFUSE_NODE(p, section->first, "unknown section '%.*s'%s", QUOTE(section->first->text),
                       suggestion_phrase(&nearest));
}

/* Finds the "(domain NAME)" or "(problem NAME)", which the sections follow. */
static throng_status find_title(parser *p, const sexpr *file, const char *kind,
                                const sexpr **title) {
    const sexpr *define = file->first;
    if (define && sexpr_heads(define, "in-package"))
        define = define->next;
    if (!define || !sexpr_heads(define, "define") || !define->first->next)
        return REFUSE_NODE(p, define ? define : file, "expected '(define (%s NAME) ...)'", kind);
    *title = define->first->next;
    if (!sexpr_heads(*title, kind))
        return REFUSE_NODE(p, *title,
                           "expected '(%s NAME)'; the domain's file comes first, and "
                           "then the problem's",
                           kind);
    if (define->next)
        return REFUSE_NODE(p, define->next,
                           "this comes after the end of the %s; is there a ')' "
                           "too many above?",
                           kind);
    return THRONG_OK;
}

static throng_status parse_sections(parser *p, const sexpr *title, const section_kind *kinds,
                                    size_t count) {
    FOR_SEXPRS(section, title->next)
        TRY(check_key(p, section, kinds, count));
    FOR_ARRAY(kind, kinds, count)
        FOR_SEXPRS(section, title->next) {
            if (kind->parse && sexpr_heads(section, kind->key))
                TRY(kind->parse(p, section));
        }
    return THRONG_OK;
}

throng_status parse_domain(parser *p, const sexpr *file) {
    const sexpr *title;
    uint32_t object_type;
    TRY(find_title(p, file, "domain", &title));
    TRY(parser_add_type(p, text_of("object"), title->location, &object_type));
    return parse_sections(p, title, domain_sections, LENGTH(domain_sections));
}

throng_status parse_problem(parser *p, const sexpr *file) {
    const sexpr *title;
    TRY(find_title(p, file, "problem", &title));
    TRY(parse_sections(p, title, problem_sections, LENGTH(problem_sections)));
    if (!p->model->goal && !p->model->network)
        return REFUSE_NODE(p, title, "this problem has no ':goal'");
    p->model->has_problem = true;
    return parser_list_members(p);
}
