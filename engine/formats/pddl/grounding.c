#include "formats/pddl/grounding.h"

enum { STEPS_BETWEEN_CHECKS = 1 << 14 };

void grounding_release(grounding *g) {
    tuples_release(&g->atoms, g->memory);
    tuples_release(&g->actions, g->memory);
    tuples_release(&g->lemmas, g->memory);
    memory_release(g->memory, g->cases.items);
}

throng_status ground_step(grounding *g) {
    if (++g->steps % STEPS_BETWEEN_CHECKS != 0)
        return THRONG_OK;
    if (g->steps > g->most_steps)
        return FAIL(g->error, THRONG_LIMIT, "grounding takes more than the limit of %llu steps",
                    (unsigned long long)g->most_steps);
    return budget_check(g->budget, g->error);
}

uint32_t ground_tuple(const grounding *g, const pddl_atom *atom, uint32_t *tuple) {
    tuple[0] = atom->symbol;
    for (uint32_t i = 0; i < atom->arity; i++)
        tuple[1 + i] = pddl_value_of(atom->terms[i], g->binding);
    return 1 + atom->arity;
}

uint32_t find_atom(const grounding *g, const pddl_atom *atom) {
    uint32_t tuple[1 + PDDL_MAX_VARIABLES];
    return tuples_find(&g->atoms, tuple, ground_tuple(g, atom, tuple));
}

bool is_always_true(const grounding *g, uint32_t atom) {
    if (atom >= g->initial_count)
        return false;
    uint32_t predicate = tuples_get(&g->atoms, atom)[0];
    return !g->model->predicates.items[predicate].deleted && g->openness[predicate] == CLOSED;
}

const pddl_action *bind_action(grounding *g, uint32_t action) {
    const uint32_t *tuple = tuples_get(&g->actions, action);
    const pddl_action *schema = &g->model->actions.items[tuple[0]];
    for (uint32_t slot = 0; slot < schema->variables.count; slot++)
        g->binding[slot] = slot < schema->variables.parameter_count ? tuple[1 + slot] : THRONG_NONE;
    return schema;
}

throng_status for_each_binding(grounding *g, const uint32_t *types, const uint32_t *slots,
                               uint32_t count, binding_visitor *visit, const void *context) {
    TRY(ground_step(g));
    if (count == 0)
        return visit(g, context);
    const pddl_type *type = &g->model->types.items[types[*slots]];
    for (uint32_t i = 0; i < type->member_count; i++) {
        g->binding[*slots] = type->members[i];
        TRY(for_each_binding(g, types, slots + 1, count - 1, visit, context));
    }
    g->binding[*slots] = THRONG_NONE;
    return THRONG_OK;
}
