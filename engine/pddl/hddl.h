/* What HDDL adds to a model: compound tasks, their methods, and the problem's network. */
#ifndef PDDL_HDDL_H
#define PDDL_HDDL_H

#include "pddl/model.h"

/* Where a task is applied, its symbol is an action's number, or a compound task's number plus the
 * count of actions. */
typedef struct hddl_method {
    pddl_variables variables;
    pddl_atom task;
    const pddl_formula *precondition; /* An "and", with the :constraints. */
    const pddl_atom *subtasks;        /* In the order in which they are done. */
    uint32_t subtask_count;
    source_location location;
} hddl_method;

typedef struct hddl_model {
    names task_names, method_names;
    VECTOR(pddl_variables) tasks;
    VECTOR(hddl_method) methods;
    const hddl_method *network; /* The :htn, which has no `task`; or null. */
} hddl_model;

void hddl_model_release(hddl_model *hierarchy, memory *memory);

static inline bool hddl_has_network(const pddl_model *model) {
    return model->hierarchy && model->hierarchy->network;
}

static inline const char *hddl_symbol_name(const pddl_model *model, uint32_t symbol) {
    uint32_t actions = (uint32_t)model->actions.count;
    return symbol < actions ? name_of(&model->action_names, symbol)
                            : name_of(&model->hierarchy->task_names, symbol - actions);
}

#endif
