/* Grounding by reachability. Each atom in turn is matched with every precondition it fits, and
 * joined with the atoms before it, so an action is found when the last of its needs comes up. */
#include "formats/pddl/grounding.h"

#include <string.h>

typedef struct trigger {
    const pddl_atom *need;
    uint32_t schema;
    const struct trigger *next;
} trigger;

/* The atoms so far of one predicate, or those of them with one object in one place. */
typedef struct shelf {
    uint32_t newest, count;
} shelf;

typedef struct shelved {
    uint32_t atom, older;
} shelved;

typedef struct reach {
    grounding *g;
    arena arena;
    const trigger **triggers; /* For each predicate. */
    tuples shelf_keys;
    VECTOR(shelf) shelves;
    VECTOR(shelved) shelved;
    uint32_t atom;                         /* Whose turn it is. */
    uint32_t schema;                       /* Being matched. */
    uint32_t bound_in[PDDL_MAX_VARIABLES]; /* For each bound slot, the round of the join. */
} reach;

static bool is_need(const pddl_formula *part) {
    return part->kind == PDDL_ATOM && !part->negated;
}

static bool is_bound(const grounding *g, const pddl_atom *atom) {
    for (uint32_t i = 0; i < atom->arity; i++)
        if (pddl_value_of(atom->terms[i], g->binding) == THRONG_NONE)
            return false;
    return true;
}

/* False only if the formula is sure to be false, whatever happens and is yet to be bound. */
static bool may_hold(const grounding *g, const pddl_formula *formula) {
    const pddl_atom *atom = &formula->atom;
    if (formula->kind == PDDL_AND || formula->kind == PDDL_OR) {
        bool any = formula->kind == PDDL_OR;
        FOR_PARTS(part, formula)
            if (may_hold(g, part) == any)
                return any;
        return !any;
    }
    if (formula->kind == PDDL_FORALL || formula->kind == PDDL_EXISTS || !is_bound(g, atom))
        return true;
    if (formula->kind == PDDL_EQUAL)
        return formula->negated != (pddl_value_of(atom->terms[0], g->binding) ==
                                    pddl_value_of(atom->terms[1], g->binding));
    if (formula->negated)
        return !is_always_true(g, find_atom(g, atom));
    return g->model->predicates.items[atom->symbol].added || find_atom(g, atom) != THRONG_NONE;
}

static throng_status add_atom(grounding *g, const void *atom) {
    uint32_t tuple[1 + PDDL_MAX_VARIABLES];
    return tuples_add(&g->atoms, g->memory, tuple, ground_tuple(g, atom, tuple)) == THRONG_NONE
               ? OUT_OF_MEMORY(g->error)
               : THRONG_OK;
}

static throng_status add_effect(grounding *g, const void *context) {
    const pddl_effect *effect = context;
    return !effect->condition || may_hold(g, effect->condition) ? add_atom(g, &effect->atom)
                                                                : THRONG_OK;
}

static throng_status add_action(reach *r, const pddl_action *schema) {
    grounding *g = r->g;
    uint32_t tuple[1 + PDDL_MAX_VARIABLES] = {r->schema}, known = tuples_count(&g->actions);
    uint32_t arity = schema->variables.parameter_count;
    memcpy(tuple + 1, g->binding, arity * sizeof *tuple);
    uint32_t action = tuples_add(&g->actions, g->memory, tuple, 1 + arity);
    if (action == THRONG_NONE)
        return OUT_OF_MEMORY(g->error);
    if (action == THRONG_MAX_DEFINITIONS)
        return FAIL(g->error, THRONG_LIMIT, "more actions are reachable than the limit of %d",
                    THRONG_MAX_DEFINITIONS);
    for (const pddl_effect *effect = schema->effects; effect && action == known;
         effect = effect->next)
        if (!effect->deletes)
            TRY(for_each_binding(g, schema->variables.types, effect->slots, effect->slot_count,
                                 add_effect, effect));
    return THRONG_OK;
}

static bool the_rest_may_hold(const grounding *g, const pddl_action *schema) {
    FOR_PARTS(part, schema->precondition)
        if (!is_need(part) && !may_hold(g, part))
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

static shelf find_shelf(const reach *r, uint32_t predicate, uint32_t place, uint32_t object) {
    uint32_t found = tuples_find(&r->shelf_keys, (uint32_t[]){predicate, place, object}, 3);
    return found == THRONG_NONE ? (shelf){THRONG_NONE, 0} : r->shelves.items[found];
}

static shelf smallest_shelf(const reach *r, const pddl_atom *need) {
    shelf best = {THRONG_NONE, THRONG_NONE};
    for (uint32_t place = 0; place < need->arity; place++) {
        uint32_t object = pddl_value_of(need->terms[place], r->g->binding);
        shelf shelf = object == THRONG_NONE ? best : find_shelf(r, need->symbol, place, object);
        best = shelf.count < best.count ? shelf : best;
    }
    return best.count == THRONG_NONE ? find_shelf(r, need->symbol, THRONG_NONE, 0) : best;
}

static uint32_t round_of(const reach *r, const pddl_atom *need) {
    uint32_t round = 0;
    for (uint32_t i = 0; i < need->arity; i++)
        if (need->terms[i] & PDDL_VARIABLE)
            round = MAX(round, r->bound_in[need->terms[i] & ~PDDL_VARIABLE]);
    return round;
}

static throng_status match(reach *r, const pddl_atom *need, uint32_t atom, uint32_t round);

/* Tests the needs that this round has bound, and goes on with the one that has fewest matches. */
static throng_status join(reach *r, const pddl_action *schema, uint32_t round) {
    const pddl_atom *next = NULL;
    shelf fewest = {THRONG_NONE, THRONG_NONE};
    FOR_PARTS(part, schema->precondition) {
        if (!is_need(part))
            continue;
        if (is_bound(r->g, &part->atom)) {
            if (round_of(r, &part->atom) == round && find_atom(r->g, &part->atom) > r->atom)
                return THRONG_OK;
            continue;
        }
        shelf shelf = smallest_shelf(r, &part->atom);
        if (shelf.count < fewest.count) {
            fewest = shelf;
            next = &part->atom;
        }
    }
    if (!next)
        return bind_the_rest(r, schema, 0);
    for (uint32_t at = the_rest_may_hold(r->g, schema) ? fewest.newest : THRONG_NONE;
         at != THRONG_NONE; at = r->shelved.items[at].older)
        TRY(match(r, next, r->shelved.items[at].atom, round + 1));
    return THRONG_OK;
}

static throng_status match(reach *r, const pddl_atom *need, uint32_t atom, uint32_t round) {
    grounding *g = r->g;
    const pddl_action *schema = &g->model->actions.items[r->schema];
    const uint32_t *objects = tuples_get(&g->atoms, atom) + 1;
    bool fits = true;
    for (uint32_t i = 0; i < need->arity && fits; i++) {
        uint32_t slot = need->terms[i] & ~PDDL_VARIABLE;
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
        if (need->terms[i] & PDDL_VARIABLE && r->bound_in[need->terms[i] & ~PDDL_VARIABLE] == round)
            g->binding[need->terms[i] & ~PDDL_VARIABLE] = THRONG_NONE;
    return THRONG_OK;
}

static throng_status shelve(reach *r, uint32_t predicate, uint32_t place, uint32_t object) {
    uint32_t number =
        tuples_add(&r->shelf_keys, r->g->memory, (uint32_t[]){predicate, place, object}, 3);
    if (number == THRONG_NONE)
        return OUT_OF_MEMORY(r->g->error);
    if (number == r->shelves.count)
        GROUND_PUSH(r->g, &r->shelves, (shelf){THRONG_NONE, 0});
    shelf *shelf = &r->shelves.items[number];
    GROUND_PUSH(r->g, &r->shelved, (shelved){r->atom, shelf->newest});
    *shelf = (struct shelf){(uint32_t)r->shelved.count - 1, shelf->count + 1};
    return THRONG_OK;
}

static throng_status take_turn(reach *r) {
    const uint32_t *tuple = tuples_get(&r->g->atoms, r->atom);
    TRY(shelve(r, tuple[0], THRONG_NONE, 0));
    for (uint32_t place = 0; place + 1 < tuples_length(&r->g->atoms, r->atom); place++)
        TRY(shelve(r, tuple[0], place, tuple[1 + place]));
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
        if (!added)
            return OUT_OF_MEMORY(r->g->error);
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
        if (g->openness[predicate] != CLOSED)
            TRY(for_each_binding(g, variables.types, slots, variables.count, add_atom,
                                 &(pddl_atom){predicate, variables.count, terms}));
    }
    return THRONG_OK;
}

static throng_status explore(reach *r) {
    const pddl_model *model = r->g->model;
    if (!(r->triggers = ARENA_NEW(&r->arena, const trigger *, model->predicates.count)))
        return OUT_OF_MEMORY(r->g->error);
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
    tuples_release(&r.shelf_keys, g->memory);
    memory_release(g->memory, r.shelves.items);
    memory_release(g->memory, r.shelved.items);
    return status;
}
