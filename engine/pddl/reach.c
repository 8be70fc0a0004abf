/* Grounding by reachability. Each atom in turn is matched with every precondition it fits, and
 * joined with the atoms before it, so an action is found when the last of its needs comes up. */
#include "pddl/grounding.h"

#include <string.h>

typedef struct trigger {
    const pddl_atom *need;
    uint32_t schema;
    const struct trigger *next;
} trigger;

typedef struct reach {
    grounding *g;
    arena arena;
    const trigger **triggers;              /* For each predicate, the needs that use it. */
    atom_index index;                      /* Holds the atoms that have had their turn. */
    uint32_t atom;                         /* The atom whose turn it is. */
    uint32_t schema;                       /* The schema that is being matched. */
    uint32_t bound_in[PDDL_MAX_VARIABLES]; /* For each bound slot, the round of the join. */
} reach;

static bool is_need(const pddl_formula *part) {
    return part->kind == PDDL_ATOM && !part->negated;
}

static throng_status add_atom(grounding *g, const pddl_atom *atom) {
    return add_bound(g, &g->atoms, atom) == THRONG_NONE ? OUT_OF_MEMORY(g->error) : THRONG_OK;
}

static throng_status add_effect(grounding *g, const void *context) {
    const pddl_effect *effect = context;
    return !effect->condition || formula_may_hold(g, effect->condition) ? add_atom(g, &effect->atom)
                                                                        : THRONG_OK;
}

static throng_status add_action(reach *r, const pddl_action *schema) {
    grounding *g = r->g;
    uint32_t tuple[1 + PDDL_MAX_VARIABLES] = {r->schema}, known = tuples_count(&g->actions);
    uint32_t arity = schema->variables.parameter_count;
    memcpy(tuple + 1, g->binding, arity * sizeof *tuple);
    uint32_t action = tuples_add(&g->actions, g->memory, tuple, 1 + arity);
    TRY_MEMORY(g->error, action != THRONG_NONE);
    if (action == THRONG_MAX_DEFINITIONS)
        return FAIL(g->error, THRONG_LIMIT, "more actions are reachable than the limit of %d",
                    THRONG_MAX_DEFINITIONS);
    for (const pddl_effect *effect = schema->effects; effect && action == known;
         effect = effect->next)
        if (!effect->deletes)
            TRY(for_each_binding(g, schema->variables.types, effect, add_effect, effect));
    return THRONG_OK;
}

static bool the_rest_may_hold(const grounding *g, const pddl_action *schema) {
    FOR_PARTS(part, schema->precondition)
        if (!is_need(part) && !formula_may_hold(g, part))
            return false;
    return true;
}

/* Parameters that no need mentions range over their types. */
static throng_status bind_the_rest(reach *r, const pddl_action *schema, uint32_t slot) {
    grounding *g = r->g;
    TRY(ground_step(g));
    if (!the_rest_may_hold(g, schema))
        return THRONG_OK;
    while (slot < schema->variables.parameter_count && g->binding[slot] != THRONG_NONE)
        slot++;
    if (slot == schema->variables.parameter_count)
        return add_action(r, schema);
    const pddl_type *type = &g->model->types.items[schema->variables.types[slot]];
    for (uint32_t i = 0; i < type->member_count; i++) {
        g->binding[slot] = type->members[i];
        TRY(bind_the_rest(r, schema, slot + 1));
    }
    g->binding[slot] = THRONG_NONE;
    return THRONG_OK;
}

static uint32_t round_of(const reach *r, const pddl_atom *need) {
    uint32_t round = 0;
    for (uint32_t i = 0; i < need->arity; i++)
        if (is_variable(need->terms[i]))
            round = MAX(round, r->bound_in[slot_of(need->terms[i])]);
    return round;
}

static throng_status match(reach *r, const pddl_atom *need, uint32_t atom, uint32_t round);

/* Tests the needs that this round has bound, and goes on with the one that has fewest matches. */
static throng_status join(reach *r, const pddl_action *schema, uint32_t round) {
    const pddl_atom *next = NULL;
    bucket fewest = {THRONG_NONE, THRONG_NONE};
    FOR_PARTS(part, schema->precondition) {
        if (!is_need(part))
            continue;
        if (is_bound(r->g, &part->atom)) {
            if (round_of(r, &part->atom) == round &&
                find_bound(r->g, &r->g->atoms, &part->atom) > r->atom)
                return THRONG_OK;
            continue;
        }
        bucket bucket = smallest_bucket(&r->index, &part->atom, r->g->binding);
        if (bucket.count < fewest.count) {
            fewest = bucket;
            next = &part->atom;
        }
    }
    if (!next)
        return bind_the_rest(r, schema, 0);
    for (uint32_t at = the_rest_may_hold(r->g, schema) ? fewest.newest : THRONG_NONE;
         at != THRONG_NONE; at = r->index.entries.items[at].older)
        TRY(match(r, next, r->index.entries.items[at].atom, round + 1));
    return THRONG_OK;
}

static throng_status match(reach *r, const pddl_atom *need, uint32_t atom, uint32_t round) {
    grounding *g = r->g;
    const pddl_action *schema = &g->model->actions.items[r->schema];
    const uint32_t *objects = tuples_get(&g->atoms, atom) + 1;
    bool fits = true;
    for (uint32_t i = 0; i < need->arity && fits; i++) {
        uint32_t slot = slot_of(need->terms[i]);
        if (pddl_value_of(need->terms[i], g->binding) == THRONG_NONE &&
            pddl_is_of_type(g->model, objects[i], schema->variables.types[slot])) {
            g->binding[slot] = objects[i];
            r->bound_in[slot] = round;
        }
        fits = pddl_value_of(need->terms[i], g->binding) == objects[i];
    }
    TRY(ground_step(g));
    if (fits)
        TRY(join(r, schema, round));
    for (uint32_t i = 0; i < need->arity; i++)
        if (is_variable(need->terms[i]) && r->bound_in[slot_of(need->terms[i])] == round)
            g->binding[slot_of(need->terms[i])] = THRONG_NONE;
    return THRONG_OK;
}

static throng_status take_turn(reach *r) {
    TRY_MEMORY(r->g->error, index_atoms(&r->index, r->g->memory, &r->g->atoms, r->atom + 1));
    const uint32_t *tuple = tuples_get(&r->g->atoms, r->atom);
    for (const trigger *trigger = r->triggers[tuple[0]]; trigger; trigger = trigger->next) {
        r->schema = trigger->schema;
        TRY(match(r, trigger->need, r->atom, 0));
    }
    return THRONG_OK;
}

/* A schema with no needs has nothing to wait for. */
static throng_status set_triggers(reach *r, const pddl_action *schema) {
    bool waits = false;
    FOR_PARTS(part, schema->precondition) {
        if (!is_need(part))
            continue;
        trigger *added = ARENA_NEW(&r->arena, trigger, 1);
        TRY_MEMORY(r->g->error, added);
        *added = (trigger){&part->atom, r->schema, r->triggers[part->atom.symbol]};
        r->triggers[part->atom.symbol] = added;
        waits = true;
    }
    return waits ? THRONG_OK : bind_the_rest(r, schema, 0);
}

static throng_status add_first_atoms(grounding *g) {
    const pddl_model *model = g->model;
    uint32_t slots[PDDL_MAX_VARIABLES], terms[PDDL_MAX_VARIABLES];
    for (uint32_t slot = 0; slot < PDDL_MAX_VARIABLES; slot++) {
        slots[slot] = slot;
        terms[slot] = PDDL_VARIABLE | slot;
        g->binding[slot] = THRONG_NONE;
    }
    for (size_t i = 0; i < model->init.count; i++)
        TRY(add_atom(g, &model->init.items[i]));
    g->initial_count = tuples_count(&g->atoms);
    for (uint32_t predicate = 0; predicate < model->predicates.count; predicate++) {
        pddl_variables variables = model->predicates.items[predicate].variables;
        pddl_effect all = {slots, variables.count, .atom = {predicate, variables.count, terms}};
        if (g->openness[predicate] >= OPEN_FACT)
            TRY(for_each_binding(g, variables.types, &all, add_effect, &all));
    }
    for (uint32_t i = 0; i < tuples_count(&g->start_atoms); i++) {
        const uint32_t *tuple = tuples_get(&g->start_atoms, i);
        TRY(add_atom(g, &(pddl_atom){tuple[0], tuples_length(&g->start_atoms, i) - 1, tuple + 1}));
    }
    return THRONG_OK;
}

static throng_status explore(reach *r) {
    const pddl_model *model = r->g->model;
    TRY_MEMORY(r->g->error,
               r->triggers = ARENA_NEW(&r->arena, const trigger *, model->predicates.count));
    TRY(add_first_atoms(r->g));
    for (r->schema = 0; r->schema < model->actions.count; r->schema++)
        TRY(set_triggers(r, &model->actions.items[r->schema]));
    for (r->atom = 0; r->atom < tuples_count(&r->g->atoms); r->atom++)
        TRY(take_turn(r));
    return THRONG_OK;
}

throng_status ground_reachable(grounding *g) {
    reach r = {.g = g, .arena.memory = g->memory};
    throng_status status = explore(&r);
    arena_release(&r.arena);
    atom_index_release(&r.index, g->memory);
    g->has_all_atoms = true;
    return status;
}
