#include "hddl/situation.h"

const uint32_t *ground(situation *s, const pddl_atom *atom, const uint32_t *binding) {
    pddl_ground(atom, binding, s->tuple);
    return s->tuple;
}

static uint32_t add_atom(situation *s, const pddl_atom *atom, const uint32_t *binding) {
    return atoms_add(&s->atoms, ground(s, atom, binding), 1 + atom->arity);
}

uint32_t add_ground_atom(situation *s, const pddl_atom *atom) {
    return add_atom(s, atom, s->tuple);
}

static uint32_t find_atom(situation *s, const pddl_atom *atom, const uint32_t *binding) {
    spend(s->grammar->space, 2);
    return tuples_find(&s->atoms.known, ground(s, atom, binding), 1 + atom->arity);
}

/* Atoms that change are numbered side by side, so that an action touches few leaves of a state. */
void situation_open(situation *s, const grammar *g) {
    const pddl_model *model = g->model;
    *s = (situation){.grammar = g};
    atoms_open(&s->atoms, g->space, (uint32_t)model->predicates.count);
    states_open(&s->states, g->space);
    for (int fixed = 1; fixed >= 0; fixed--)
        for (size_t i = 0; i < model->init.count; i++)
            if (pddl_is_static(model, model->init.items[i].symbol) == fixed)
                states_set(&s->states, add_ground_atom(s, &model->init.items[i]), true);
    s->start = states_commit(&s->states);
    s->initial_counts = NEW(g->space, uint32_t, model->predicates.count);
    for (size_t i = 0; i < model->init.count; i++)
        s->initial_counts[model->init.items[i].symbol]++;
}

bool unify(const grammar *g, const rule *r, const pddl_atom *atom, const uint32_t *objects,
           uint32_t *binding) {
    uint32_t newly_bound[PDDL_MAX_VARIABLES], count = 0;
    for (uint32_t i = 0; i < atom->arity; i++) {
        uint32_t value = pddl_value_of(atom->terms[i], binding), slot = slot_of(atom->terms[i]);
        if (value == objects[i] || objects[i] == UNBOUND)
            continue;
        if (value != UNBOUND || !range_has(g, r->ranges[slot], objects[i])) {
            while (count > 0)
                binding[newly_bound[--count]] = UNBOUND;
            return false;
        }
        binding[slot] = objects[i];
        newly_bound[count++] = slot;
    }
    return true;
}

bool literal_holds(situation *s, lifted_literal tested, const uint32_t *binding) {
    bool holds = tested.atom.symbol == EQUALITY
                     ? pddl_sides_are_equal(&tested.atom, binding)
                     : states_test(&s->states, find_atom(s, &tested.atom, binding));
    return holds != tested.negated;
}

bool formula_holds(situation *s, const pddl_formula *formula, const pddl_variables *variables,
                   uint32_t *binding) {
    if (is_literal(formula))
        return literal_holds(s, literal_of(formula), binding);
    bool all = formula->kind == PDDL_AND || formula->kind == PDDL_FORALL;
    if (formula->kind == PDDL_AND || formula->kind == PDDL_OR) {
        FOR_PARTS(part, formula) {
            if (formula_holds(s, part, variables, binding) != all)
                return !all;
        }
        return all;
    }
    const pddl_type *type = &s->grammar->model->types.items[variables->types[formula->slot]];
    spend(s->grammar->space, 1);
    for (uint32_t i = 0; i < type->member_count; i++) {
        binding[formula->slot] = type->members[i];
        if (formula_holds(s, formula->parts, variables, binding) != all)
            return !all;
    }
    return all;
}

/* Tests the literals of the condition whose variables are all bound. */
static bool may_apply(situation *s, const pddl_effect *effect, uint32_t slots_bound,
                      const uint32_t *binding) {
    FOR_PARTS(part, effect->condition) {
        bool is_ground = is_literal(part);
        for (uint32_t i = slots_bound; is_ground && i < effect->slot_count; i++)
            is_ground =
                position_of_term(&part->atom, PDDL_VARIABLE | effect->slots[i]) == THRONG_NONE;
        if (is_ground && !literal_holds(s, literal_of(part), binding))
            return false;
    }
    return true;
}

static void list_effect(situation *s, const pddl_action *action, const pddl_effect *effect,
                        uint32_t slots_bound, uint32_t *binding) {
    workspace *space = s->grammar->space;
    if (slots_bound < effect->slot_count) {
        if (effect->condition && !may_apply(s, effect, slots_bound, binding))
            return;
        uint32_t slot = effect->slots[slots_bound];
        const pddl_type *type = &s->grammar->model->types.items[action->variables.types[slot]];
        spend(space, 1);
        for (uint32_t i = 0; i < type->member_count; i++) {
            binding[slot] = type->members[i];
            list_effect(s, action, effect, slots_bound + 1, binding);
        }
    } else if (!effect->condition ||
               formula_holds(s, effect->condition, &action->variables, binding)) {
        if (effect->deletes)
            APPEND(space, &s->deleted, find_atom(s, &effect->atom, binding));
        else
            APPEND(space, &s->added, add_atom(s, &effect->atom, binding));
    }
}

bool perform(situation *s, const pddl_action *action, const uint32_t *arguments) {
    uint32_t binding[PDDL_MAX_VARIABLES];
    memcpy(binding, arguments, action->variables.parameter_count * sizeof *binding);
    FOR_PARTS(part, action->precondition) {
        if (!is_literal(part) && !formula_holds(s, part, &action->variables, binding))
            return false;
    }
    s->added.count = s->deleted.count = 0;
    for (const pddl_effect *effect = action->effects; effect; effect = effect->next)
        list_effect(s, action, effect, 0, binding);
    for (size_t i = 0; i < s->deleted.count; i++)
        states_set(&s->states, s->deleted.items[i], false);
    for (size_t i = 0; i < s->added.count; i++)
        states_set(&s->states, s->added.items[i], true);
    states_commit(&s->states);
    return true;
}
