#include "pddl/grounding.h"

enum { STEPS_BETWEEN_CHECKS = 1 << 14 };

void grounding_release(grounding *g) {
    tuples_release(&g->atoms, g->memory);
    tuples_release(&g->actions, g->memory);
    tuples_release(&g->lemmas, g->memory);
    tuples_release(&g->start_atoms, g->memory);
    tuples_release(&g->expanded, g->memory);
    tuples_release(&g->results, g->memory);
    atom_index_release(&g->index, g->memory);
    RELEASE_ALL(g->memory, g->cases.items, g->candidates.items, g->result_of.items);
}

throng_status ground_step(grounding *g) {
    if (++g->steps % STEPS_BETWEEN_CHECKS != 0)
        return THRONG_OK;
    if (g->steps > g->most_steps)
        return FAIL(g->error, THRONG_LIMIT, "grounding takes more than the limit of %llu steps",
                    (unsigned long long)g->most_steps);
    return budget_check(g->budget, g->error);
}

uint32_t find_bound(const grounding *g, const tuples *set, const pddl_atom *atom) {
    uint32_t tuple[1 + PDDL_MAX_VARIABLES];
    return tuples_find(set, tuple, pddl_ground(atom, g->binding, tuple));
}

uint32_t add_bound(const grounding *g, tuples *set, const pddl_atom *atom) {
    uint32_t tuple[1 + PDDL_MAX_VARIABLES];
    return tuples_add(set, g->memory, tuple, pddl_ground(atom, g->binding, tuple));
}

bool is_always_true(const grounding *g, uint32_t atom) {
    if (atom >= g->initial_count)
        return false;
    uint32_t predicate = tuples_get(&g->atoms, atom)[0];
    return !g->model->predicates.items[predicate].deleted && g->openness[predicate] == CLOSED;
}

const pddl_action *bind_action(grounding *g, uint32_t action) {
    ASSERT(action < tuples_count(&g->actions), "the action has been reached");
    const uint32_t *tuple = tuples_get(&g->actions, action);
    const pddl_action *schema = &g->model->actions.items[tuple[0]];
    for (uint32_t slot = 0; slot < schema->variables.count; slot++)
        g->binding[slot] = slot < schema->variables.parameter_count ? tuple[1 + slot] : THRONG_NONE;
    return schema;
}

bool is_bound(const grounding *g, const pddl_atom *atom) {
    for (uint32_t i = 0; i < atom->arity; i++)
        if (pddl_value_of(atom->terms[i], g->binding) == THRONG_NONE)
            return false;
    return true;
}

bool formula_may_hold(const grounding *g, const pddl_formula *formula) {
    const pddl_atom *atom = &formula->atom;
    if (formula->kind == PDDL_AND || formula->kind == PDDL_OR) {
        bool any = formula->kind == PDDL_OR;
        FOR_PARTS(part, formula)
            if (formula_may_hold(g, part) == any)
                return any;
        return !any;
    }
    if (formula->kind == PDDL_FORALL || formula->kind == PDDL_EXISTS || !is_bound(g, atom))
        return true;
    if (formula->kind == PDDL_EQUAL)
        return formula->negated != pddl_sides_are_equal(atom, g->binding);
    if (formula->negated)
        return !is_always_true(g, find_bound(g, &g->atoms, atom));
    return (!g->has_all_atoms && g->model->predicates.items[atom->symbol].added) ||
           find_bound(g, &g->atoms, atom) != THRONG_NONE;
}
