/* The objects worth trying for a quantified variable. Where the condition depends on an atom that
 * mentions the variable, they come from the reachable atoms and not from the whole type. */
#include "pddl/grounding.h"

#include <stdlib.h>

typedef struct source {
    bucket bucket;
    uint32_t position; /* Where the variable is in those atoms; THRONG_NONE to use its type. */
} source;

static throng_status consider_atom(grounding *g, const pddl_atom *atom, uint32_t slot,
                                   source *best) {
    if (!g->has_all_atoms && g->model->predicates.items[atom->symbol].added)
        return THRONG_OK;
    for (uint32_t position = 0; position < atom->arity; position++) {
        if (atom->terms[position] != (PDDL_VARIABLE | slot))
            continue;
        TRY_MEMORY(g->error, index_atoms(&g->index, g->memory, &g->atoms, tuples_count(&g->atoms)));
        bucket bucket = smallest_bucket(&g->index, atom, g->binding);
        if (bucket.count < best->bucket.count)
            *best = (source){bucket, position};
    }
    return THRONG_OK;
}

static throng_status find_source(grounding *g, const pddl_formula *body, uint32_t slot,
                                 source *best) {
    bool universal = body->kind == PDDL_OR;
    FOR_PARTS(part, body) {
        if (part->kind == PDDL_ATOM && part->negated == universal)
            TRY(consider_atom(g, &part->atom, slot, best));
        if (part->kind == (universal ? PDDL_FORALL : PDDL_EXISTS)) {
            g->binding[part->slot] = THRONG_NONE;
            TRY(find_source(g, part->parts, slot, best));
        }
    }
    return THRONG_OK;
}

int by_number(const void *a, const void *b) {
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

static void sort_without_repeats(numbers *list, size_t first) {
    if (list->count == first)
        return;
    qsort(list->items + first, list->count - first, sizeof *list->items, by_number);
    size_t kept = first + 1;
    for (size_t i = kept; i < list->count; i++)
        if (list->items[i] != list->items[kept - 1])
            list->items[kept++] = list->items[i];
    list->count = kept;
}

throng_status push_candidates(grounding *g, const pddl_formula *body, uint32_t slot,
                              uint32_t type) {
    const pddl_type *declared = &g->model->types.items[type];
    source best = {{THRONG_NONE, declared->member_count}, THRONG_NONE};
    g->binding[slot] = THRONG_NONE;
    if (body)
        TRY(find_source(g, body, slot, &best));
    size_t first = g->candidates.count;
    if (best.position == THRONG_NONE) {
        for (uint32_t i = 0; i < declared->member_count; i++)
            GROUND_PUSH(g, &g->candidates, declared->members[i]);
        return THRONG_OK;
    }
    for (uint32_t at = best.bucket.newest; at != THRONG_NONE;
         at = g->index.entries.items[at].older) {
        uint32_t object = tuples_get(&g->atoms, g->index.entries.items[at].atom)[1 + best.position];
        if (pddl_is_of_type(g->model, object, type))
            GROUND_PUSH(g, &g->candidates, object);
        TRY(ground_step(g));
    }
    sort_without_repeats(&g->candidates, first);
    return THRONG_OK;
}

static throng_status bind_from(grounding *g, const uint32_t *types, const pddl_effect *effect,
                               uint32_t bound, binding_visitor *visit, const void *context) {
    TRY(ground_step(g));
    if (bound == effect->slot_count)
        return visit(g, context);
    if (effect->condition && !formula_may_hold(g, effect->condition))
        return THRONG_OK;
    uint32_t slot = effect->slots[bound];
    size_t first = g->candidates.count;
    TRY(push_candidates(g, effect->condition, slot, types[slot]));
    for (size_t i = first, end = g->candidates.count; i < end; i++) {
        g->binding[slot] = g->candidates.items[i];
        TRY(bind_from(g, types, effect, bound + 1, visit, context));
    }
    g->candidates.count = first;
    g->binding[slot] = THRONG_NONE;
    return THRONG_OK;
}

throng_status for_each_binding(grounding *g, const uint32_t *types, const pddl_effect *effect,
                               binding_visitor *visit, const void *context) {
    return bind_from(g, types, effect, 0, visit, context);
}
