/* The grounder of actions does the work, on a model made for it. There a method is an action that
 * needs its task to be wanted and its actions to be possible, and makes its other subtasks wanted.
 * "Wanted" and "possible" are predicates, numbered by symbol after the model's own. */
#include "hddl/instances.h"

typedef struct method_model {
    const grammar *grammar;
    pddl_model model;
    uint32_t first_symbol;
} method_model;

static pddl_atom as_predicate(const method_model *s, pddl_atom call) {
    call.symbol += s->first_symbol;
    return call;
}

static void add_need(const method_model *s, pddl_formula *all, pddl_atom call) {
    pddl_formula *need = NEW(s->grammar->space, pddl_formula, 1);
    *need = (pddl_formula){PDDL_ATOM, .atom = as_predicate(s, call), .next = all->parts};
    all->parts = need;
}

static pddl_action as_action(const method_model *s, const rule *r) {
    const grammar *g = s->grammar;
    pddl_formula *needs = NEW(g->space, pddl_formula, 1);
    pddl_action action = {r->method.variables, .precondition = needs};
    needs->parts = r->method.precondition->parts;
    add_need(s, needs, r->method.task);
    for (uint32_t i = 0; i < r->method.subtask_count; i++) {
        pddl_atom subtask = r->method.subtasks[i];
        if (g->operations[subtask.symbol].action) {
            add_need(s, needs, subtask);
            continue;
        }
        pddl_effect *wanted = NEW(g->space, pddl_effect, 1);
        *wanted = (pddl_effect){.atom = as_predicate(s, subtask), .next = action.effects};
        action.effects = wanted;
    }
    return action;
}

static void add_to_start(method_model *s, const tuples *set, uint32_t first_symbol) {
    for (uint32_t i = 0; i < tuples_count(set); i++) {
        const uint32_t *tuple = tuples_get(set, i);
        APPEND(s->grammar->space, &s->model.init,
               (pddl_atom){first_symbol + tuple[0], tuples_length(set, i) - 1, tuple + 1});
    }
}

static method_model make_method_model(const grammar *g, const grounding *known) {
    const pddl_model *real = g->model;
    method_model s = {g,
                      {.types = real->types, .object_types = real->object_types},
                      (uint32_t)real->predicates.count};
    for (uint32_t i = 0; i <= s.first_symbol + g->root; i++) {
        bool fixed = i < s.first_symbol && pddl_is_static(real, i) && known->openness[i] == CLOSED;
        APPEND(g->space, &s.model.predicates, (pddl_symbol){.added = !fixed, .deleted = !fixed});
    }
    for (uint32_t i = 0; i < g->rule_count; i++)
        APPEND(g->space, &s.model.actions, as_action(&s, &g->rules[i]));
    add_to_start(&s, &known->atoms, 0);
    add_to_start(&s, &known->actions, s.first_symbol);
    APPEND(g->space, &s.model.init, (pddl_atom){.symbol = s.first_symbol + g->goal});
    APPEND(g->space, &s.model.init, (pddl_atom){.symbol = s.first_symbol + g->root});
    return s;
}

static tuples ground_methods(const grammar *g, const grounding *known) {
    workspace *space = g->space;
    method_model s = make_method_model(g, known);
    grounding found = {.model = &s.model,
                       .openness = NEW(space, uint8_t, s.model.predicates.count),
                       .budget = known->budget,
                       .memory = &space->memory,
                       .error = &space->error,
                       .most_steps = known->most_steps};
    throng_status status = ground_reachable(&found);
    if (tuples_count(&found.actions) > THRONG_MAX_DEFINITIONS)
        ABANDON(space, THRONG_LIMIT, "more methods are reachable than the limit of %d",
                THRONG_MAX_DEFINITIONS);
    must(space, status);
    return found.actions;
}

const rule *bind_method(const grammar *g, const instances *all, uint32_t method, grounding *known) {
    const uint32_t *tuple = tuples_get(&all->methods, method);
    const rule *r = &g->rules[tuple[0]];
    memcpy(known->binding, tuple + 1, r->method.variables.parameter_count * sizeof *tuple);
    return r;
}

static bool fits_task(const grammar *g, const rule *r, const uint32_t *binding) {
    for (uint32_t i = 0; i < r->method.variables.parameter_count; i++)
        if (!range_has(g, r->ranges[i], binding[i]))
            return false;
    return true;
}

static bool can_finish(const grammar *g, const instances *all, const rule *r,
                       const grounding *known, const bool *finishes) {
    for (uint32_t i = 0; i < r->method.subtask_count; i++) {
        const pddl_atom *subtask = &r->method.subtasks[i];
        if (g->operations[subtask->symbol].action)
            continue;
        uint32_t task = find_bound(known, &all->tasks, subtask);
        if (task == THRONG_NONE || !finishes[task])
            return false;
    }
    return fits_task(g, r, known->binding);
}

/* Methods were found from the top down, so going backwards settles most in one pass. */
static const bool *find_usable(const grammar *g, instances *all, grounding *known) {
    uint32_t count = tuples_count(&all->methods), tuple[1 + PDDL_MAX_VARIABLES];
    bool *usable = NEW(g->space, bool, count), *finishes = NEW(g->space, bool, count);
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t method = count; method-- > 0;) {
            const rule *r = bind_method(g, all, method, known);
            if (usable[method] || !can_finish(g, all, r, known, finishes))
                continue;
            uint32_t length = pddl_ground(&r->method.task, known->binding, tuple);
            finishes[intern(g->space, &all->tasks, tuple, length)] = usable[method] = changed =
                true;
        }
    }
    return usable;
}

instances find_instances(const grammar *g, grounding *known) {
    instances all = {.methods = ground_methods(g, known)};
    const bool *usable = find_usable(g, &all, known);
    id_list *by_rule = NEW(g->space, id_list, g->rule_count);
    for (uint32_t method = 0; method < tuples_count(&all.methods); method++)
        if (usable[method])
            APPEND(g->space, &by_rule[tuples_get(&all.methods, method)[0]], method);
    all.methods_of = NEW(g->space, id_list, tuples_count(&all.tasks));
    for (const operation *op = g->operations; op <= g->operations + g->root; op++)
        for (size_t i = 0; i < op->rules.count; i++) {
            const id_list *methods = &by_rule[op->rules.items[i]];
            for (size_t j = 0; j < methods->count; j++) {
                const rule *r = bind_method(g, &all, methods->items[j], known);
                uint32_t task = find_bound(known, &all.tasks, &r->method.task);
                APPEND(g->space, &all.methods_of[task], methods->items[j]);
            }
        }
    return all;
}
