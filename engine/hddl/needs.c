/* Moves each test to the earliest point at which its outcome is settled: back over the subtasks
 * that cannot bring it about, and from the start of all a task's methods into its callers. A wrong
 * choice then fails where it is made, and the goal is watched from the task that last affects it.
 */
#include "hddl/grammar.h"

/* In a long network a need looks back less far, which keeps the work linear. */
enum { LOOK_BACK_BUDGET = 1 << 21, LEAST_LOOK_BACK = 4 };

static uint32_t add_literal(grammar *g, const pddl_formula *part) {
    copy_literal(g, literal_of(part));
    return intern_scratch(g, &g->literals);
}

static uint32_t passed_arguments(grammar *g, uint32_t need, const pddl_atom *subtask) {
    lifted_literal original = literal_in(&g->literals, need);
    uint32_t *terms = copy_literal(g, original);
    for (uint32_t i = 0; i < original.atom.arity; i++)
        terms[i] = pddl_value_of(terms[i], subtask->terms);
    return intern_scratch(g, &g->literals);
}

/* THRONG_NONE if the literal has a variable that the rule's task lacks. */
static uint32_t over_parameters(grammar *g, uint32_t need, const rule *r) {
    lifted_literal original = literal_in(&g->literals, need);
    uint32_t *terms = copy_literal(g, original);
    for (uint32_t i = 0; i < original.atom.arity; i++) {
        if (is_variable(terms[i]))
            terms[i] = PDDL_VARIABLE | position_of_term(&r->method.task, terms[i]);
        if (terms[i] == THRONG_NONE)
            return THRONG_NONE;
    }
    return intern_scratch(g, &g->literals);
}

/* A need with variables is offered at every point, since it may serve to bind them there. */
static void move_check_earlier(grammar *g, rule *r, uint32_t position, check need) {
    lifted_literal wanted = literal_in(&g->literals, need.literal),
                   undone = {wanted.atom, !wanted.negated};
    uint32_t reach = MAX(LEAST_LOOK_BACK, LOOK_BACK_BUDGET / r->method.subtask_count);
    bool has_variables = false;
    for (uint32_t i = 0; i < wanted.atom.arity; i++)
        has_variables |= is_variable(wanted.atom.terms[i]);
    for (; position > 0 && reach > 0; position--, reach--, need.reason = FOR_LATER) {
        const pddl_atom *earlier = &r->method.subtasks[position - 1];
        if (may_bring_about(g, r, earlier, wanted))
            break;
        need.fresh = may_bring_about(g, r, earlier, undone);
        if (need.fresh || has_variables)
            APPEND(g->space, &r->checks[position], need);
    }
    need.fresh = true;
    APPEND(g->space, &r->checks[position], need);
}

static void assign_rule_checks(grammar *g, rule *r) {
    for (uint32_t i = 0; i < position_count(r); i++)
        r->checks[i].count = 0;
    FOR_PARTS(part, r->method.precondition) {
        if (is_literal(part))
            APPEND(g->space, &r->checks[0], (check){add_literal(g, part), true, WRITTEN});
    }
    for (uint32_t i = 0; i < r->method.subtask_count; i++) {
        const pddl_atom *subtask = &r->method.subtasks[i];
        const operation *op = &g->operations[subtask->symbol];
        for (size_t j = 0; j < op->needs.count; j++)
            move_check_earlier(g, r, i,
                               (check){.literal = passed_arguments(g, op->needs.items[j], subtask),
                                       .reason = op->action ? WRITTEN : FOR_SUBTASK});
    }
}

/* Counts in `votes`, by literal, how many of the task's rules in a row start with it. */
static bool update_needs(grammar *g, operation *task) {
    size_t before = task->needs.count;
    id_list votes = {0};
    tuples seen = {0};
    if (task->action || task == &g->operations[g->root])
        return false;
    task->needs.count = 0;
    for (uint32_t i = 0; i < task->rules.count; i++) {
        rule *r = &g->rules[task->rules.items[i]];
        assign_rule_checks(g, r);
        for (size_t j = 0; j < r->checks[0].count; j++) {
            uint32_t need = over_parameters(g, r->checks[0].items[j].literal, r);
            uint32_t number = intern(g->space, &seen, &need, 1);
            EXTEND(g->space, &votes, (size_t)number + 1);
            if (need != THRONG_NONE && votes.items[number] == i &&
                ++votes.items[number] == task->rules.count)
                APPEND(g->space, &task->needs, need);
        }
    }
    RELEASE(g->space, &votes);
    tuples_release(&seen, &g->space->memory);
    return task->needs.count > before;
}

void assign_checks(grammar *g) {
    for (rule *r = g->rules; r < g->rules + g->rule_count; r++)
        r->checks = NEW(g->space, check_list, position_count(r));
    for (operation *op = g->operations; op < g->operations + g->root; op++)
        for (const pddl_formula *part = op->action ? op->action->precondition->parts : NULL; part;
             part = part->next)
            if (is_literal(part))
                APPEND(g->space, &op->needs, add_literal(g, part));
    repeat_until_settled(g, update_needs);
    assign_rule_checks(g, &g->rules[g->rule_count - 1]);
}
