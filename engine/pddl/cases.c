/* Ground conditions in disjunctive normal form. Each is built at the top of one stack, where no
 * case at all is false and one empty case is true. */
#include "pddl/grounding.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CASES_BEFORE_LEMMA = 16, MOST_CASES = 1 << 14 };

typedef struct expansion {
    grounding *g;
    const uint32_t *types;
    bool may_use_lemmas;
    bool is_quantified; /* The current formula lies within a quantifier. */
} expansion;

/* The cases from `first` to the top of the stack. */
typedef struct run {
    size_t first, count;
} run;

static bool is_true(const grounding *g, run cases) {
    return cases.count == 1 && g->cases.items[cases.first] == END_OF_CASE;
}

static throng_status push_literal(grounding *g, const pddl_formula *formula, run *pushed) {
    uint32_t atom =
        formula->kind == PDDL_ATOM ? find_bound(g, &g->atoms, &formula->atom) : THRONG_NONE;
    bool holds = formula->kind == PDDL_ATOM ? is_always_true(g, atom)
                                            : pddl_sides_are_equal(&formula->atom, g->binding);
    bool varies = atom != THRONG_NONE && !holds;
    if (varies)
        GROUND_PUSH(g, &g->cases, 2 * atom + formula->negated);
    pushed->count = varies || holds != formula->negated;
    if (pushed->count > 0)
        GROUND_PUSH(g, &g->cases, END_OF_CASE);
    return THRONG_OK;
}

static void move_down(grounding *g, size_t to, size_t from) {
    ASSERT(to <= from && from <= g->cases.count, "cases only move down the stack");
    memmove(g->cases.items + to, g->cases.items + from, (g->cases.count - from) * sizeof(literal));
    g->cases.count -= from - to;
}

static throng_status copy_case(grounding *g, size_t at) {
    for (; g->cases.items[at] != END_OF_CASE; at++)
        GROUND_PUSH(g, &g->cases, g->cases.items[at]);
    return ground_step(g);
}

static throng_status multiply(grounding *g, size_t first, size_t second) {
    size_t end = g->cases.count;
    for (size_t a = first; a < second; a += case_length(g->cases.items + a) + 1)
        for (size_t b = second; b < end; b += case_length(g->cases.items + b) + 1) {
            TRY(copy_case(g, a));
            TRY(copy_case(g, b));
            GROUND_PUSH(g, &g->cases, END_OF_CASE);
        }
    move_down(g, first, end);
    return THRONG_OK;
}

/* Sorts each case, which brings repeats and contradictions together. */
static void simplify_cases(grounding *g, size_t first) {
    literal *items = g->cases.items;
    size_t kept = first;
    for (size_t at = first, length; at < g->cases.count; at += length + 1) {
        size_t start = kept;
        bool possible = true;
        length = case_length(items + at);
        qsort(items + at, length, sizeof *items, by_number);
        for (size_t i = at; i < at + length; i++) {
            possible &= kept == start || items[kept - 1] != (items[i] ^ 1);
            if (kept == start || items[kept - 1] != items[i])
                items[kept++] = items[i];
        }
        items[kept++] = END_OF_CASE;
        kept = possible ? kept : start;
    }
    g->cases.count = kept;
}

throng_status replace_by_lemma(grounding *g, size_t first) {
    simplify_cases(g, first);
    GROUND_PUSH(g, &g->cases, END_OF_CASE); /* A tuple may not be empty, though a lemma may. */
    uint32_t lemma =
        tuples_add(&g->lemmas, g->memory, g->cases.items + first, g->cases.count - first);
    TRY_MEMORY(g->error, lemma != THRONG_NONE);
    g->cases.count = first;
    GROUND_PUSH(g, &g->cases, 2 * (tuples_count(&g->atoms) + lemma));
    GROUND_PUSH(g, &g->cases, END_OF_CASE);
    return THRONG_OK;
}

static throng_status conjoin(const expansion *e, run *all, run part) {
    grounding *g = e->g;
    if (e->may_use_lemmas && all->count > 1 && part.count > 1 &&
        all->count * part.count > MOST_CASES_BEFORE_LEMMA) {
        TRY(replace_by_lemma(g, part.first));
        part.count = 1;
    }
    if (all->count > 1 && part.count > 1 && all->count * part.count > MOST_CASES)
        return FAIL(g->error, THRONG_LIMIT,
                    "the condition of an effect, or of an imported hierarchy, has more than the "
                    "limit of %d cases",
                    MOST_CASES);
    if (all->count == 1 && part.count == 1)
        move_down(g, part.first - 1, part.first);
    else if (is_true(g, part))
        g->cases.count = part.first;
    else
        TRY(multiply(g, all->first, part.first));
    all->count *= part.count;
    return THRONG_OK;
}

static throng_status expand(const expansion *e, const pddl_formula *formula, run *pushed);

/* Sets `*settled` once no further part could change the result. */
static throng_status add_part(const expansion *e, const pddl_formula *formula, bool any, run *all,
                              bool *settled) {
    run part;
    TRY(expand(e, formula, &part));
    *settled = any ? is_true(e->g, part) : part.count == 0;
    if (*settled) {
        move_down(e->g, all->first, part.first);
        all->count = part.count;
    } else if (any) {
        all->count += part.count;
    } else {
        TRY(conjoin(e, all, part));
    }
    return THRONG_OK;
}

/* On entry, `pushed` holds the value of the quantifier over no objects. */
static throng_status expand_quantifier(const expansion *e, const pddl_formula *formula,
                                       run *pushed) {
    grounding *g = e->g;
    const expansion inner = {g, e->types, e->may_use_lemmas, true};
    size_t first = g->candidates.count;
    TRY(push_candidates(g, formula->parts, formula->slot, e->types[formula->slot]));
    bool settled = false;
    for (size_t i = first, end = g->candidates.count; i < end && !settled; i++) {
        g->binding[formula->slot] = g->candidates.items[i];
        TRY(add_part(&inner, formula->parts, formula->kind == PDDL_EXISTS, pushed, &settled));
    }
    g->candidates.count = first;
    return THRONG_OK;
}

static throng_status remember(grounding *g, const uint32_t *key, uint32_t length, run cases) {
    uint32_t result = THRONG_NONE;
    if (cases.count > 0 &&
        (result = tuples_add(&g->results, g->memory, g->cases.items + cases.first,
                             g->cases.count - cases.first)) == THRONG_NONE)
        return OUT_OF_MEMORY(g->error);
    GROUND_PUSH(g, &g->result_of, result);
    return tuples_add(&g->expanded, g->memory, key, length) == THRONG_NONE ? OUT_OF_MEMORY(g->error)
                                                                           : THRONG_OK;
}

static throng_status recall(grounding *g, uint32_t result, run *pushed) {
    g->cases.count = pushed->first;
    pushed->count = result != THRONG_NONE;
    for (uint32_t i = 0; pushed->count > 0 && i < tuples_length(&g->results, result); i++)
        GROUND_PUSH(g, &g->cases, tuples_get(&g->results, result)[i]);
    return THRONG_OK;
}

/* Many bindings of the outer variables lead to the same inner quantifier. With lemmas and a memory
 * of results, a chain of quantifiers grows with its length and not with its number of paths. */
static throng_status expand_inner_quantifier(const expansion *e, const pddl_formula *formula,
                                             run *pushed) {
    grounding *g = e->g;
    uint32_t key[2 + PDDL_MAX_VARIABLES];
    uint32_t length = 1 + pddl_ground(&formula->atom, g->binding, key + 1);
    memcpy(key, &(uint64_t){(uintptr_t)formula}, sizeof(uint64_t));
    uint32_t known = tuples_find(&g->expanded, key, length);
    if (known != THRONG_NONE)
        return recall(g, g->result_of.items[known], pushed);
    TRY(expand_quantifier(e, formula, pushed));
    if (e->may_use_lemmas && pushed->count > MOST_CASES_BEFORE_LEMMA) {
        TRY(replace_by_lemma(g, pushed->first));
        pushed->count = 1;
    }
    return pushed->count <= 1 ? remember(g, key, length, *pushed) : THRONG_OK;
}

static throng_status expand(const expansion *e, const pddl_formula *formula, run *pushed) {
    grounding *g = e->g;
    *pushed = (run){g->cases.count, 0};
    TRY(ground_step(g));
    if (formula->kind == PDDL_ATOM || formula->kind == PDDL_EQUAL)
        return push_literal(g, formula, pushed);
    bool any = formula->kind == PDDL_OR || formula->kind == PDDL_EXISTS, settled = false;
    pushed->count = !any;
    if (!any)
        GROUND_PUSH(g, &g->cases, END_OF_CASE);
    if (formula->kind == PDDL_FORALL || formula->kind == PDDL_EXISTS)
        return e->is_quantified ? expand_inner_quantifier(e, formula, pushed)
                                : expand_quantifier(e, formula, pushed);
    for (const pddl_formula *part = formula->parts; part && !settled; part = part->next)
        TRY(add_part(e, part, any, pushed, &settled));
    return THRONG_OK;
}

throng_status push_cases(grounding *g, const pddl_formula *formula, const uint32_t *types,
                         bool may_use_lemmas) {
    run pushed;
    TRY(expand(&(expansion){g, types, may_use_lemmas, false}, formula, &pushed));
    simplify_cases(g, pushed.first);
    return THRONG_OK;
}
