/* What each operation may change. A term of a change is an object, one of the operation's
 * parameters, or ANY_OF plus a range. */
#include "hddl/grammar.h"

#define ANY_OF UINT32_C(0x40000000)

static pddl_term widened(pddl_term term, const uint32_t *ranges) {
    return is_variable(term) ? ANY_OF | ranges[slot_of(term)] : term;
}

static void add_effects(grammar *g, operation *op) {
    for (const pddl_effect *effect = op->action->effects; effect; effect = effect->next) {
        uint32_t *terms = copy_literal(g, (lifted_literal){effect->atom, effect->deletes});
        for (uint32_t i = 0; i < effect->atom.arity; i++)
            if (slot_of(terms[i]) >= op->variables->parameter_count)
                terms[i] = widened(terms[i], op->ranges);
        intern_scratch(g, &op->changes);
    }
}

static pddl_term as_seen_by_task(const rule *r, pddl_term term) {
    uint32_t position = is_variable(term) ? position_of_term(&r->method.task, term) : THRONG_NONE;
    return position == THRONG_NONE ? widened(term, r->ranges) : PDDL_VARIABLE | position;
}

static void inherit_changes(grammar *g, operation *task, const rule *r, const pddl_atom *subtask) {
    const tuples *changes = &g->operations[subtask->symbol].changes;
    for (uint32_t number = 0; number < tuples_count(changes); number++) {
        lifted_literal change = literal_in(changes, number);
        uint32_t *terms = copy_literal(g, change);
        for (uint32_t i = 0; i < change.atom.arity; i++)
            if (is_variable(terms[i]))
                terms[i] = as_seen_by_task(r, subtask->terms[slot_of(terms[i])]);
        intern_scratch(g, &task->changes);
    }
}

static bool update_changes(grammar *g, operation *op) {
    if (op == &g->operations[g->root])
        return false;
    uint32_t before = tuples_count(&op->changes);
    if (op->action)
        add_effects(g, op);
    for (size_t i = 0; i < op->rules.count; i++) {
        const rule *r = &g->rules[op->rules.items[i]];
        for (uint32_t j = 0; j < r->method.subtask_count; j++)
            inherit_changes(g, op, r, &r->method.subtasks[j]);
    }
    return tuples_count(&op->changes) > before;
}

void find_changes(grammar *g) {
    repeat_until_settled(g, update_changes);
}

static bool may_be_equal(const grammar *g, pddl_term a, pddl_term b) {
    if (a == b)
        return true;
    if (a & b & ANY_OF)
        return ranges_meet(g, a & ~ANY_OF, b & ~ANY_OF);
    return (a | b) & ANY_OF && range_has(g, MAX(a, b) & ~ANY_OF, MIN(a, b));
}

static bool may_match(const grammar *g, const rule *r, const pddl_atom *subtask,
                      const pddl_atom *changed, const pddl_atom *wanted) {
    for (uint32_t i = 0; i < wanted->arity; i++) {
        pddl_term term = pddl_value_of(changed->terms[i], subtask->terms);
        if (!may_be_equal(g, widened(term, r->ranges), widened(wanted->terms[i], r->ranges)))
            return false;
    }
    return true;
}

bool may_bring_about(const grammar *g, const rule *r, const pddl_atom *subtask,
                     lifted_literal wanted) {
    if (is_constant(g, wanted))
        return false;
    const tuples *changes = &g->operations[subtask->symbol].changes;
    spend(g->space, 1 + tuples_count(changes) / 4);
    for (uint32_t number = 0; number < tuples_count(changes); number++) {
        lifted_literal change = literal_in(changes, number);
        if (change.atom.symbol == wanted.atom.symbol && change.negated == wanted.negated &&
            may_match(g, r, subtask, &change.atom, &wanted.atom))
            return true;
    }
    return false;
}
