#include "pddl/export.h"

#include <stdlib.h>

exporter exporter_of(const pddl_model *model, budget *budget, throng_builder *builder,
                     throng_error *error) {
    return (exporter){.ground = {.model = model,
                                 .budget = budget,
                                 .memory = &budget->memory,
                                 .error = error,
                                 .most_steps = UINT64_MAX},
                      .text = {model, .memory = &budget->memory},
                      .builder = builder,
                      .arena.memory = &budget->memory};
}

void exporter_release(exporter *x) {
    memory *memory = x->ground.memory;
    RELEASE_ALL(memory, x->origins.items, x->text.items, x->given.items, x->effects.items,
                x->effect_defs.items);
    tuples_release(&x->valued_functions, memory);
    arena_release(&x->arena);
    grounding_release(&x->ground);
}

throng_status begin_definition(exporter *x) {
    TRY_MEMORY(x->ground.error, !x->text.out_of_memory);
    source_location at = x->location;
    return at.line ? throng_mark(x->builder, NULL, at.line, at.column, x->ground.error) : THRONG_OK;
}

static throng_status index_values(exporter *x) {
    grounding *g = &x->ground;
    EXPORT_NEW(x, x->values, g->model->values.count);
    FOR_EACH(given, g->model->values) {
        uint32_t number = add_bound(g, &x->valued_functions, &given->function);
        TRY_MEMORY(g->error, number != THRONG_NONE);
        x->values[number] = given->value;
    }
    return THRONG_OK;
}

bool cost_of_action(exporter *x, uint32_t action, double *cost) {
    const pddl_action *schema = bind_action(&x->ground, action);
    double sum = schema->cost;
    for (const pddl_cost *part = schema->costs; part; part = part->next) {
        uint32_t number = find_bound(&x->ground, &x->valued_functions, &part->function);
        if (number == THRONG_NONE)
            return false;
        sum += x->values[number];
    }
    *cost = x->ground.model->has_metric ? sum : 1;
    return true;
}

/* A search is for one case, of at least one fact. */
static throng_status push_goal(grounding *g) {
    size_t first = g->cases.count;
    if (!g->model->goal)
        return THRONG_OK;
    TRY(push_cases(g, g->model->goal, g->model->goal_variables.types, true));
    size_t size = g->cases.count - first;
    return size > 1 && case_length(g->cases.items + first) + 1 == size ? THRONG_OK
                                                                       : replace_by_lemma(g, first);
}

/* All lemmas must be known before any effect is written. A method has no steps that would prove
 * one. */
static throng_status push_conditions(exporter *x) {
    grounding *g = &x->ground;
    uint32_t count = tuples_count(&g->actions);
    EXPORT_NEW(x, x->first_case, count + 1);
    for (uint32_t action = 0; action < count; action++) {
        const pddl_action *schema = bind_action(g, action);
        TRY(push_cases(g, schema->precondition, schema->variables.types, !g->model->network));
        x->first_case[action + 1] = g->cases.count;
    }
    return push_goal(g);
}

static throng_status watch_lemmas(exporter *x) {
    const tuples *lemmas = &x->ground.lemmas;
    for (uint32_t lemma = 0; lemma < tuples_count(lemmas); lemma++)
        for (uint32_t i = 0; i < tuples_length(lemmas, lemma); i++) {
            literal watched = tuples_get(lemmas, lemma)[i];
            if (watched == END_OF_CASE)
                continue;
            watcher *added;
            EXPORT_NEW(x, added, 1);
            *added = (watcher){lemma, x->watchers[watched]};
            x->watchers[watched] = added;
        }
    return THRONG_OK;
}

static throng_status export_atom(exporter *x, uint32_t atom) {
    const grounding *g = &x->ground;
    x->text.count = 0;
    spell_atom(x, atom);
    end_string(&x->text);
    TRY(begin_definition(x));
    if (is_global_atom(g, atom)) {
        throng_global_def global = throng_default_global();
        global.name = x->text.items;
        global.host = true;
        global.starts = atom < g->initial_count;
        return throng_add_global(x->builder, &global, g->error);
    }
    throng_fact_def fact = throng_default_fact();
    fact.name = x->text.items;
    fact.starts = atom < g->initial_count;
    return throng_add_fact(x->builder, &fact, g->error);
}

typedef struct listed_action {
    const uint32_t *tuple;
    uint32_t length, number;
} listed_action;

static int by_schema_and_objects(const void *a, const void *b) {
    const listed_action *first = a, *second = b;
    for (uint32_t i = 0; i < first->length; i++)
        if (first->tuple[i] != second->tuple[i])
            return first->tuple[i] < second->tuple[i] ? -1 : 1;
    return 0;
}

/* Schemas and objects keep the order of the files, since a search tries actions in order. */
static throng_status export_in_order(exporter *x) {
    const tuples *actions = &x->ground.actions;
    uint32_t count = tuples_count(actions);
    listed_action *listed;
    EXPORT_NEW(x, listed, count);
    for (uint32_t i = 0; i < count; i++)
        listed[i] = (listed_action){tuples_get(actions, i), tuples_length(actions, i), i};
    qsort(listed, count, sizeof *listed, by_schema_and_objects);
    for (uint32_t i = 0; i < count; i++)
        TRY(export_action(x, listed[i].number));
    return THRONG_OK;
}

throng_status export_actions(exporter *x) {
    grounding *g = &x->ground;
    if (!g->openness)
        EXPORT_NEW(x, g->openness, g->model->predicates.count);
    TRY(ground_reachable(g));
    TRY(index_values(x));
    TRY(push_conditions(x));
    uint32_t atom_count = tuples_count(&g->atoms) + tuples_count(&g->lemmas);
    TRY_MEMORY(g->error, x->watchers = ARENA_NEW(&x->arena, watcher *, (size_t)2 * atom_count));
    EXPORT_NEW(x, x->marks, (size_t)2 * atom_count);
    TRY(watch_lemmas(x));
    for (uint32_t atom = 0; atom < atom_count; atom++)
        if (!is_always_true(g, atom))
            TRY(export_atom(x, atom));
    TRY(export_in_order(x));
    for (uint32_t lemma = 0; lemma < tuples_count(&g->lemmas); lemma++)
        TRY(export_proofs(x, lemma));
    return THRONG_OK;
}

throng_status export_goal(exporter *x, const char *name, const throng_strategy *strategy) {
    const grounding *g = &x->ground;
    x->text.count = 0;
    spell_case(x, g->cases.items + x->first_case[tuples_count(&g->actions)], "&");
    TRY(begin_definition(x));
    throng_search_def search = throng_default_search();
    search.name = name;
    search.goal = x->text.items;
    search.strategy = *strategy;
    return throng_add_search(x->builder, &search, g->error);
}
