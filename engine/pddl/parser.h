/* From s-expressions to the model: what the readers of sections share, HDDL's included. */
#ifndef PDDL_PARSER_H
#define PDDL_PARSER_H

#include "pddl/model.h"
#include "pddl/sexpr.h"

typedef struct parser {
    pddl_model *model;
    arena
        *arena; /* The model's arena. The s-expressions last only as long as their file is read. */
    throng_error *error;

    /* The variables of the schema being read. One that has gone out of scope has no name. */
    text variable_names[PDDL_MAX_VARIABLES];
    uint32_t variable_types[PDDL_MAX_VARIABLES];
    uint32_t parameter_count, variable_count;
} parser;

#define REFUSE_NODE(p, node, ...) REFUSE_AT((p)->error, (node)->location, __VA_ARGS__)

/* Each of these two returns from the calling function if memory runs out. */
#define PARSER_NEW(p, pointer, count)                                                              \
    TRY_MEMORY((p)->error, (pointer) = arena_allocate((p)->arena, count, sizeof *(pointer)))
#define PARSER_PUSH(p, vector, ...)                                                                \
    TRY_MEMORY((p)->error, VECTOR_PUSH((p)->arena->memory, vector, __VA_ARGS__))

/* sections.c: `file` is the list of all that is at the top level. */
throng_status parse_domain(parser *p, const sexpr *file);
throng_status parse_problem(parser *p, const sexpr *file);

/* parser.c. Messages call the thing a `noun`. */
throng_status parse_list(parser *p, const sexpr *node, const char *noun);
/* Requires `count` items after the head of the list. */
throng_status parse_arity(parser *p, const sexpr *list, uint32_t count);
throng_status parse_name(parser *p, const sexpr *word, const char *noun);
/* Gives the next number to a name that must be new. If `word` is null, `owner` is blamed. */
throng_status parse_new_name(parser *p, const sexpr *owner, const sexpr *word, names *names,
                             const char *noun);
throng_status parse_known_name(parser *p, const sexpr *word, const names *names, const char *noun,
                               uint32_t *number);
/* Reads ":key (value)" pairs from `first` on. A key that is absent leaves its value null. */
throng_status parse_keys(parser *p, const sexpr *first, const char *const *keys, size_t count,
                         const sexpr **values);
throng_status parse_cost(parser *p, const sexpr *word, double *number);
/* Fails if the word starts something of PDDL's that is left out here, and names that. */
throng_status refuse_unsupported(parser *p, const sexpr *word);

/* declarations.c */
throng_status parse_types(parser *p, const sexpr *section);
throng_status parse_objects(parser *p, const sexpr *section);
throng_status parse_predicates(parser *p, const sexpr *section);
throng_status parse_functions(parser *p, const sexpr *section);
/* Starts a schema with the typed variables in `list`, which may be null. */
throng_status parse_parameters(parser *p, const sexpr *list);
/* Adds the typed variables in a quantifier's list, until parser_leave_scope. */
throng_status parse_quantified(parser *p, const sexpr *list);
void parser_leave_scope(parser *p, uint32_t first_slot);
/* Ends a schema, once all its formulas are read. */
throng_status parser_keep_variables(parser *p, pddl_variables *variables);

/* types.c */
throng_status parser_add_type(parser *p, text name, source_location where, uint32_t *type);
void parser_add_parent(parser *p, uint32_t type, uint32_t parent);
/* A declared type or an "(either ...)". Null is "object". */
throng_status parse_type(parser *p, const sexpr *node, uint32_t *type);
/* Narrows `*type` to one that is also a subtype of `other`. */
throng_status parser_join_types(parser *p, source_location where, uint32_t other, uint32_t *type);
throng_status parser_list_members(parser *p);

/* formulas.c */
throng_status parse_term(parser *p, const sexpr *word, pddl_term *term);
/* The terms after the head of the list, which must suit these parameters. */
throng_status parse_arguments(parser *p, const sexpr *list, const pddl_variables *parameters,
                              const pddl_term **terms);
throng_status parse_atom(parser *p, const sexpr *list, pddl_atom *atom);
throng_status parse_function(parser *p, const sexpr *list, pddl_atom *function);
/* The result is an "and". A null `node`, like "()", is true. */
throng_status parse_condition(parser *p, const sexpr *node, const pddl_formula **condition);
/* Lets an "and" that nothing else holds run on into the parts of another, and returns it. */
const pddl_formula *conjoin(const pddl_formula *fresh, const pddl_formula *other);

/* An "and" or an "or" whose parts are being added. */
typedef struct junction {
    pddl_connective kind;
    const pddl_formula **end;
} junction;

throng_status junction_add(parser *p, junction *to, pddl_connective kind, pddl_formula **part);
/* Starts a part of `to` in `**opened`; or points `*opened` at `to`, if that is of this kind. */
throng_status junction_open(parser *p, pddl_connective kind, junction *to, junction **opened);

/* quantifiers.c. `body` and `to` are both an "and", for an "exists" over the slots from `first` on,
 * or both an "or", for a "forall". The body is taken apart. */
throng_status quantify(parser *p, pddl_formula *body, uint32_t first, uint32_t count, junction *to);
/* Puts the slots of an effect in the order that lets its condition fail soonest. */
throng_status order_effect_slots(parser *p, pddl_effect *effect);

/* effects.c */
throng_status parse_action(parser *p, const sexpr *section);

/* hddl_sections.c. Actions are read before these sections. */
throng_status parse_task(parser *p, const sexpr *section);
throng_status parse_method(parser *p, const sexpr *section);
throng_status parse_htn(parser *p, const sexpr *section);

/* hddl_subtasks.c */
throng_status parse_task_call(parser *p, const sexpr *list, pddl_atom *call);
/* Puts the subtasks in their one order. `list` and `ordering` may be null. */
throng_status parse_subtasks(parser *p, const sexpr *list, bool as_written, const sexpr *ordering,
                             hddl_method *method);

#endif
