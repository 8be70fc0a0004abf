/* The steps that test and bind. */
#include "hddl/program.h"

static bool equate(const grammar *g, const rule *r, const pddl_atom *sides, uint32_t *binding) {
    uint32_t swapped[] = {pddl_value_of(sides->terms[1], binding),
                          pddl_value_of(sides->terms[0], binding)};
    return unify(g, r, sides, swapped, binding);
}

static uint32_t skip_false(situation *s, uint32_t link) {
    const atom_link *links = s->atoms.links.items;
    size_t skipped = 0;
    for (; link != 0 && !states_test(&s->states, links[link].atom); skipped++)
        link = links[link].next;
    spend(s->grammar->space, 1 + skipped / 4);
    return link;
}

static bool match(situation *s, const rule *r, const step *current, uint32_t *binding,
                  uint32_t *cursor) {
    pddl_atom pattern = literal_in(&s->grammar->literals, current->literal).atom;
    if (*cursor == 0)
        *cursor =
            skip_false(s, atoms_like(&s->atoms, current->index, ground(s, &pattern, binding)));
    while (*cursor != 0) {
        atom_link link = s->atoms.links.items[*cursor];
        *cursor = skip_false(s, link.next);
        if (unify(s->grammar, r, &pattern, tuples_get(&s->atoms.known, link.atom) + 1, binding))
            return true;
    }
    return false;
}

static bool choose(const grammar *g, uint32_t range, uint32_t *value, uint32_t *cursor) {
    *value = range_next(g, range, *cursor);
    uint32_t following = *value == THRONG_NONE ? THRONG_NONE : range_next(g, range, *value + 1);
    *cursor = following == THRONG_NONE ? 0 : following;
    return *value != THRONG_NONE;
}

bool satisfy(situation *s, const step *current, uint32_t *binding, uint32_t *cursor) {
    const grammar *g = s->grammar;
    const rule *r = &g->rules[current->rule];
    switch (current->kind) {
    case STEP_TEST:
        return literal_holds(s, literal_in(&g->literals, current->literal), binding);
    case STEP_EVALUATE:
        return formula_holds(s, current->formula, &r->method.variables, binding);
    case STEP_EQUATE: {
        pddl_atom sides = literal_in(&g->literals, current->literal).atom;
        return equate(g, r, &sides, binding);
    }
    case STEP_MATCH:
        return match(s, r, current, binding, cursor);
    default:
        ASSERT(current->kind == STEP_CHOOSE, "the search carries out the other steps itself");
        return choose(g, r->ranges[current->slot], &binding[current->slot], cursor);
    }
}
