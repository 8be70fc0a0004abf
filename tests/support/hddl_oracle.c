/* For every ground task and every state, the set of states in which it can end: the least fixed
 * point of all ground methods. */
#include "support/hddl_sample.h"

enum { STATES = 64, MOST_OBJECTS = 3 };

typedef uint64_t state_set;

typedef struct oracle {
    const hddl_sample *model;
    int values[HDDL_VARIABLES + MOST_OBJECTS]; /* Of each term. */
    state_set ends[HDDL_TASKS][MOST_OBJECTS][MOST_OBJECTS][STATES];
} oracle;

/* Gives the variables their `index`th values, and says whether those are of their types. */
static bool assign(oracle *o, const hddl_rule *rule, int variables, int index) {
    bool fits = true;
    for (int i = 0; i < variables; i++, index /= MOST_OBJECTS) {
        o->values[i] = index % MOST_OBJECTS;
        fits &= o->values[i] < (rule->narrow[i] ? 1 : o->model->objects);
    }
    return fits;
}

static bool atom_holds(const hddl_sample *m, int name, int first, int second, int state) {
    if (name == HDDL_EQUALS)
        return first == second;
    return (name == HDDL_FIXED ? m->fixed : state) & hddl_atom_bit(m, name, first, second);
}

static bool all_hold(const oracle *o, const hddl_calls *needs, int state) {
    for (const hddl_call *need = needs->items; need < needs->items + needs->count; need++)
        for (int first = 0; first < o->model->objects; first++)
            if ((need->for_all || first == o->values[need->terms[0]]) &&
                atom_holds(o->model, need->name, first, o->values[need->terms[1]], state) ==
                    need->negated)
                return false;
    return true;
}

static state_set *ends_of(oracle *o, const hddl_call *call) {
    int arity = o->model->task_arity[call->name];
    return o->ends[call->name][arity > 0 ? o->values[call->terms[0]] : 0]
                  [arity > 1 ? o->values[call->terms[1]] : 0];
}

static void add_action(oracle *o, int name) {
    const hddl_rule *action = &o->model->actions[name];
    int changes[2] = {0};
    for (int i = 0; i < action->body.count; i++) {
        const hddl_call *effect = &action->body.items[i];
        changes[effect->negated] |= hddl_atom_bit(
            o->model, effect->name, o->values[effect->terms[0]], o->values[effect->terms[1]]);
    }
    state_set *ends = ends_of(o, &(hddl_call){.name = name, .terms = {0, 1}});
    for (int state = 0; state < STATES; state++)
        if (all_hold(o, &action->needs, state))
            ends[state] = (state_set)1 << ((state & ~changes[true]) | changes[false]);
}

static state_set after_subtasks(oracle *o, const hddl_calls *subtasks, int start) {
    state_set now = (state_set)1 << start;
    for (int i = 0; i < subtasks->count; i++) {
        const state_set *ends = ends_of(o, &subtasks->items[i]);
        state_set before = now;
        for (now = 0; before; before &= before - 1)
            now |= ends[__builtin_ctzll(before)];
    }
    return now;
}

static bool add_method(oracle *o, const hddl_rule *method) {
    bool grew = false;
    state_set *ends = ends_of(o, &method->task);
    for (int state = 0; state < STATES; state++)
        if (all_hold(o, &method->needs, state)) {
            state_set found = after_subtasks(o, &method->body, state);
            grew |= (found & ~ends[state]) != 0;
            ends[state] |= found;
        }
    return grew;
}

uint64_t hddl_sample_ends(const hddl_sample *model) {
    enum { ASSIGNMENTS = MOST_OBJECTS * MOST_OBJECTS * MOST_OBJECTS };
    oracle o = {.model = model, .values = {0, 0, 0, 0, 1, 2}};
    for (int name = 0; name < HDDL_ACTIONS; name++)
        for (int i = 0; i < ASSIGNMENTS; i++)
            if (assign(&o, &model->actions[name], model->task_arity[name], i))
                add_action(&o, name);
    const hddl_rule *root = &model->methods[HDDL_METHODS - 1];
    for (bool grew = true; grew;) {
        grew = false;
        for (const hddl_rule *method = model->methods; method < root; method++)
            for (int i = 0; i < ASSIGNMENTS; i++)
                grew |= assign(&o, method, HDDL_VARIABLES, i) && add_method(&o, method);
    }
    state_set met = 0;
    for (int i = 0; i < ASSIGNMENTS; i++)
        if (assign(&o, root, HDDL_VARIABLES, i))
            for (state_set ends = after_subtasks(&o, &root->body, model->start); ends;
                 ends &= ends - 1)
                if (all_hold(&o, &root->needs, __builtin_ctzll(ends)))
                    met |= ends & -ends;
    return met;
}

bool hddl_sample_has_plan(const hddl_sample *model) {
    return hddl_sample_ends(model) != 0;
}
