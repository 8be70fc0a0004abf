#include "hddl/program.h"

typedef struct compiler {
    programs *all;
    const grammar *grammar;
    const rule *rule;
    check_list open; /* The checks at the current position that are not yet made. */
    bool bound[PDDL_MAX_VARIABLES];
    uint32_t last_read[PDDL_MAX_VARIABLES]; /* The last position that reads each variable. */
} compiler;

static void emit(compiler *c, step next) {
    next.rule = (uint32_t)(c->rule - c->grammar->rules);
    APPEND(c->grammar->space, &c->all->steps, next);
}

static bool is_known(const compiler *c, pddl_term term) {
    return !is_variable(term) || c->bound[slot_of(term)];
}

static uint32_t count_unknown(const compiler *c, const pddl_atom *atom) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < atom->arity; i++)
        count += !is_known(c, atom->terms[i]);
    return count;
}

static void note_bound(compiler *c, const pddl_atom *atom) {
    for (uint32_t i = 0; i < atom->arity; i++)
        if (is_variable(atom->terms[i]))
            c->bound[slot_of(atom->terms[i])] = true;
}

/* Returns whether there was a parameter left to choose. */
static bool choose_one(compiler *c, const pddl_atom *atom) {
    for (uint32_t i = 0; i < atom->arity; i++) {
        uint32_t slot = slot_of(atom->terms[i]);
        if (!is_known(c, atom->terms[i]) && slot < c->rule->method.variables.parameter_count) {
            emit(c, (step){STEP_CHOOSE, .slot = slot});
            return c->bound[slot] = true;
        }
    }
    return false;
}

static void choose_all(compiler *c, const pddl_atom *atom) {
    while (choose_one(c, atom))
        continue;
}

static lifted_literal literal_at(const compiler *c, const check *need) {
    return literal_in(&c->grammar->literals, need->literal);
}

static void test_what_is_bound(compiler *c) {
    size_t kept = 0;
    for (size_t i = 0; i < c->open.count; i++) {
        check need = c->open.items[i];
        pddl_atom atom = literal_at(c, &need).atom;
        bool *established = &c->all->established.items[need.literal];
        if (count_unknown(c, &atom) > 0) {
            c->open.items[kept++] = need;
        } else if (!*established) {
            emit(c, (step){STEP_TEST, .literal = need.literal});
            *established = true;
        }
    }
    c->open.count = kept;
}

/* A task that begins with itself is better left to bind its own arguments: its one table of answers
 * then grows outwards from the current state. */
static bool binds_argument(const compiler *c, const pddl_atom *atom, const pddl_atom *subtask) {
    if (subtask && subtask == c->rule->method.subtasks &&
        subtask->symbol == c->rule->method.task.symbol)
        return false;
    for (uint32_t i = 0; subtask && i < atom->arity; i++)
        if (!is_known(c, atom->terms[i]) &&
            position_of_term(subtask, atom->terms[i]) != THRONG_NONE)
            return true;
    return false;
}

/* Estimates the matches from the initial state, with a floor for predicates that start empty. */
static double expected_matches(const compiler *c, const pddl_atom *atom) {
    if (atom->symbol == EQUALITY)
        return 0;
    const pddl_model *model = c->grammar->model;
    const uint32_t *types = model->predicates.items[atom->symbol].variables.types;
    double matches = MAX(2, c->all->situation->initial_counts[atom->symbol]);
    for (uint32_t i = 0; i < atom->arity; i++)
        if (is_known(c, atom->terms[i]))
            matches /= MAX(1, model->types.items[types[i]].member_count);
    return matches;
}

static const check *best_to_match(const compiler *c, const pddl_atom *subtask) {
    const check *best = NULL;
    double fewest = 0;
    for (size_t i = 0; i < c->open.count; i++) {
        const check *need = &c->open.items[i];
        lifted_literal wanted = literal_at(c, need);
        if (wanted.negated ||
            (wanted.atom.symbol == EQUALITY && count_unknown(c, &wanted.atom) > 1) ||
            (need->reason == FOR_LATER && !binds_argument(c, &wanted.atom, subtask)))
            continue;
        double matches = expected_matches(c, &wanted.atom);
        if (!best || matches < fewest) {
            best = need;
            fewest = matches;
        }
    }
    return best;
}

static uint32_t index_for(compiler *c, const pddl_atom *atom) {
    uint32_t shape[1 + PDDL_MAX_VARIABLES] = {atom->symbol}, length = 1;
    for (uint32_t i = 0; i < atom->arity; i++)
        if (is_known(c, atom->terms[i]))
            shape[length++] = 1 + i;
    return atoms_index(&c->all->situation->atoms, shape, length);
}

/* Returns false if nothing more is worth binding here. */
static bool bind_more(compiler *c, const pddl_atom *subtask) {
    const check *need = best_to_match(c, subtask);
    if (need) {
        pddl_atom atom = literal_at(c, need).atom;
        if (atom.symbol == EQUALITY)
            emit(c, (step){STEP_EQUATE, .literal = need->literal});
        else
            emit(c, (step){STEP_MATCH, .literal = need->literal, .index = index_for(c, &atom)});
        note_bound(c, &atom);
        return c->all->established.items[need->literal] = true;
    }
    for (size_t i = 0; i < c->open.count; i++) {
        pddl_atom atom = literal_at(c, &c->open.items[i]).atom;
        if (c->open.items[i].reason == WRITTEN)
            return choose_one(c, &atom);
    }
    return subtask && c->grammar->operations[subtask->symbol].action && choose_one(c, subtask);
}

static void open_check(compiler *c, check need) {
    APPEND(c->grammar->space, &c->open, need);
    if (need.fresh)
        c->all->established.items[need.literal] = false;
}

static void close_checks(compiler *c, const pddl_atom *subtask) {
    do
        test_what_is_bound(c);
    while (bind_more(c, subtask));
    c->open.count = 0;
}

static void choose_free_variables(compiler *c, const pddl_formula *formula) {
    choose_all(c, &formula->atom);
    FOR_PARTS(part, formula)
        choose_free_variables(c, part);
}

static void evaluate_precondition(compiler *c) {
    FOR_PARTS(part, c->rule->method.precondition) {
        if (!is_literal(part)) {
            choose_free_variables(c, part);
            emit(c, (step){STEP_EVALUATE, .formula = part});
        }
    }
}

static uint32_t entry_for(compiler *c, const pddl_atom *subtask) {
    uint32_t entry[1 + PDDL_MAX_VARIABLES] = {subtask->symbol};
    for (uint32_t i = 0; i < subtask->arity; i++)
        entry[1 + i] = is_known(c, subtask->terms[i]);
    return intern(c->grammar->space, &c->all->entries, entry, 1 + subtask->arity);
}

static void compile_call(compiler *c, uint32_t position) {
    const hddl_method *method = &c->rule->method;
    const pddl_atom *subtask = &method->subtasks[position];
    call_site *site = NEW(c->grammar->space, call_site, 1);
    *site =
        (call_site){.subtask = subtask,
                    .entry = entry_for(c, subtask),
                    .live = NEW(c->grammar->space, uint32_t, method->variables.parameter_count)};
    for (uint32_t slot = 0; slot < method->variables.parameter_count; slot++)
        if (c->bound[slot] && c->last_read[slot] > position)
            site->live[site->live_count++] = slot;
    bool is_tail = position + 1 == method->subtask_count && count_unknown(c, subtask) == 0 &&
                   count_unknown(c, &method->task) == 0;
    emit(c, (step){is_tail ? STEP_TAIL_CALL : STEP_CALL, .site = site});
    note_bound(c, subtask);
}

static void compile_position(compiler *c, uint32_t position) {
    const hddl_method *method = &c->rule->method;
    const pddl_atom *subtask = method->subtask_count > 0 ? &method->subtasks[position] : NULL;
    const check_list *checks = &c->rule->checks[position];
    for (size_t i = 0; i < checks->count; i++)
        open_check(c, checks->items[i]);
    close_checks(c, subtask);
    if (position == 0)
        evaluate_precondition(c);
    if (subtask && c->grammar->operations[subtask->symbol].action)
        emit(c, (step){STEP_PERFORM, .action = subtask});
    else if (subtask)
        compile_call(c, position);
}

static void note_read(compiler *c, const pddl_atom *atom, uint32_t position) {
    for (uint32_t i = 0; i < atom->arity; i++)
        if (is_variable(atom->terms[i]))
            c->last_read[slot_of(atom->terms[i])] = position;
}

static compiler begin_rule(programs *all, uint32_t number) {
    const grammar *g = all->situation->grammar;
    EXTEND(g->space, &all->established, tuples_count(&g->literals));
    return (compiler){.all = all, .grammar = g, .rule = &g->rules[number]};
}

static void end_rule(compiler *c) {
    choose_all(c, &c->rule->method.task);
    emit(c, (step){.kind = STEP_RETURN});
    RELEASE(c->grammar->space, &c->open);
}

static uint32_t compile_rule(programs *all, uint32_t number, uint32_t entry) {
    compiler c = begin_rule(all, number);
    const hddl_method *method = &c.rule->method;
    for (uint32_t i = 0; i < method->task.arity; i++)
        if (tuples_get(&all->entries, entry)[1 + i])
            note_bound(&c, &(pddl_atom){.arity = 1, .terms = &method->task.terms[i]});
    for (uint32_t i = 0; i < method->subtask_count; i++)
        note_read(&c, &method->subtasks[i], i);
    note_read(&c, &method->task, method->subtask_count);
    uint32_t start = (uint32_t)all->steps.count;
    for (uint32_t i = 0; i < position_count(c.rule); i++)
        compile_position(&c, i);
    end_rule(&c);
    return start;
}

uint32_t root_entry(programs *all) {
    const grammar *g = all->situation->grammar;
    return intern(g->space, &all->entries, &g->root, 1);
}

const uint32_t *entry_starts(programs *all, uint32_t entry) {
    const grammar *g = all->situation->grammar;
    EXTEND(g->space, &all->starts, (size_t)entry + 1);
    if (!all->starts.items[entry]) {
        const id_list *rules = &g->operations[tuples_get(&all->entries, entry)[0]].rules;
        uint32_t *starts = all->starts.items[entry] = NEW(g->space, uint32_t, rules->count);
        for (size_t i = 0; i < rules->count; i++)
            starts[i] = compile_rule(all, rules->items[i], entry);
    }
    return all->starts.items[entry];
}
