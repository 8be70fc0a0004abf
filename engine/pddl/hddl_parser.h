/* Reading the sections that HDDL adds. Actions are read before them. */
#ifndef PDDL_HDDL_PARSER_H
#define PDDL_HDDL_PARSER_H

#include "pddl/hddl.h"
#include "pddl/parser.h"

/* hddl_sections.c */
throng_status parse_task(parser *p, const sexpr *section);
throng_status parse_method(parser *p, const sexpr *section);
throng_status parse_htn(parser *p, const sexpr *section);

/* hddl_subtasks.c */
throng_status parse_task_call(parser *p, const sexpr *list, pddl_atom *call);
/* Puts the subtasks in their one order. `list` and `ordering` may be null. */
throng_status parse_subtasks(parser *p, const sexpr *list, bool as_written, const sexpr *ordering,
                             hddl_method *method);

/* The items of "(and a b)", of "()", or of "a" alone. `list` may be null. */
#define FOR_CONJUNCTS(item, list)                                                                  \
    for (const sexpr *(item) = first_conjunct(list); (item);                                       \
         (item) = (item) == (list) ? NULL : (item)->next)

static inline const sexpr *first_conjunct(const sexpr *list) {
    if (!list || !list->first)
        return NULL;
    return sexpr_heads(list, "and") ? list->first->next : list;
}

#endif
