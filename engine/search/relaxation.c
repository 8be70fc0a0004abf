#include "search/relaxation.h"

#include <string.h>

enum { MOST_WEIGHT = 1 << 20, FINEST_SCALE = 1000000 };

typedef struct relaxer {
    relaxation *relaxed;
    const domain *domain;
    const space *space;
    uint32_t *proposition_at_bit,
        *next_at_bit; /* Propositions, chained by the lowest bit that they test. */
} relaxer;

/* Without `lists` this only counts. */
static void list(relaxation *relaxed, uint32_t item) {
    if (relaxed->lists)
        relaxed->lists[relaxed->list_count] = item;
    relaxed->list_count++;
}

static range listed_since(const relaxation *relaxed, uint32_t first) {
    return (range){first, relaxed->list_count - first};
}

typedef enum listing { ALL_ATOMS, CHANGING_ATOMS, ATOMS_EITHER_WAY } listing;

static void list_atom(relaxer *r, uint32_t atom) {
    list(r->relaxed, FIRST_ATOM_PROPOSITION + r->space->index_of_atom[atom] - 1);
}

static void list_atoms(relaxer *r, range atoms, listing listing) {
    FOR_RANGE(i, atoms) {
        uint32_t atom = r->domain->lists.items[i];
        const test *test = &r->domain->atoms[atom].test;
        if (listing != CHANGING_ATOMS || test->mask & r->space->changing[test->word])
            list_atom(r, atom);
        if (listing == ATOMS_EITHER_WAY && atom < r->domain->literal_count)
            list_atom(r, atom ^ 1);
    }
}

/* Any change to a counter may be a step towards any proposition about it. */
static void list_given(relaxer *r, const change *change) {
    FOR_BITS(bit, change->word * 64, change->mask)
        for (uint32_t proposition = r->proposition_at_bit[bit]; proposition;
             proposition = r->next_at_bit[proposition]) {
            const test *test = &r->relaxed->tests[proposition];
            if (test->counts || test_passes(test, change->value))
                list(r->relaxed, proposition);
        }
}

static void add_edge(relaxer *r, uint32_t transition, range needs, range when, range gives) {
    relaxation *relaxed = r->relaxed;
    uint32_t first = relaxed->list_count;
    list_atoms(r, needs, CHANGING_ATOMS);
    list_atoms(r, when, ALL_ATOMS);
    if (relaxed->list_count == first)
        list(relaxed, PROPOSITION_TRUE);
    relaxed->edges[relaxed->edge_count++] =
        (relaxed_edge){listed_since(relaxed, first), gives, transition};
    relaxed->edges_of[transition].count++;
}

static void add_transition_edges(relaxer *r, uint32_t number) {
    relaxation *relaxed = r->relaxed;
    const space *space = r->space;
    const transition *transition = &space->transitions[number];
    range needs =
        r->domain->actions[space->candidates[transition->first_candidate].action].needs.atoms;
    uint32_t first = relaxed->list_count;
    list_atoms(r, needs, CHANGING_ATOMS);
    FOR_RANGE(i, transition->rules)
        list_atoms(r, space->rules[i].atoms, ATOMS_EITHER_WAY);
    relaxed->wants[number] = listed_since(relaxed, first);

    relaxed->edges_of[number] = (range){relaxed->edge_count, 0};
    FOR_RANGE(i, transition->rules) {
        first = relaxed->list_count;
        FOR_RANGE(j, space->rules[i].changes)
            list_given(r, &space->changes[j]);
        if (relaxed->list_count > first)
            add_edge(r, number, needs, space->rules[i].atoms, listed_since(relaxed, first));
    }
}

static void add_edges(relaxer *r) {
    relaxation *relaxed = r->relaxed;
    uint32_t last = r->space->transition_count;
    relaxed->list_count = relaxed->edge_count = 0;
    for (uint32_t number = 0; number < last; number++)
        add_transition_edges(r, number);
    list(relaxed, PROPOSITION_TARGET);
    relaxed->edges_of[last] = (range){relaxed->edge_count, 0};
    add_edge(r, last, (range){0}, r->space->target.atoms, (range){relaxed->list_count - 1, 1});
    relaxed->wants[last] = relaxed->edges[relaxed->edge_count - 1].needs;
}

/* Lists under each proposition the edges that need it, or else those that give it. */
static void invert(relaxation *relaxed, range *by_proposition, bool by_needs) {
    memset(by_proposition, 0, relaxed->proposition_count * sizeof *by_proposition);
    for (const relaxed_edge *edge = relaxed->edges; edge < relaxed->edges + relaxed->edge_count;
         edge++)
        FOR_RANGE(i, (by_needs ? edge->needs : edge->gives))
            by_proposition[relaxed->lists[i]].count++;
    for (range *edges = by_proposition; edges < by_proposition + relaxed->proposition_count;
         edges++) {
        edges->first = relaxed->list_count;
        relaxed->list_count += edges->count;
        edges->count = 0;
    }
    for (uint32_t edge = 0; edge < relaxed->edge_count; edge++)
        FOR_RANGE(i, (by_needs ? relaxed->edges[edge].needs : relaxed->edges[edge].gives)) {
            range *edges = &by_proposition[relaxed->lists[i]];
            relaxed->lists[edges->first + edges->count++] = edge;
        }
}

static void add_propositions(relaxer *r) {
    test *tests = r->relaxed->tests;
    memset(r->proposition_at_bit, 0,
           (size_t)r->space->bits.count * 64 * sizeof *r->proposition_at_bit);
    tests[PROPOSITION_TRUE] = (test){0};
    tests[PROPOSITION_TARGET] = (test){.low = 1};
    for (uint32_t proposition = FIRST_ATOM_PROPOSITION; proposition < r->relaxed->proposition_count;
         proposition++) {
        tests[proposition] =
            r->domain->atoms[r->space->wanted[proposition - FIRST_ATOM_PROPOSITION]].test;
        tests[proposition].word = r->space->word_of[tests[proposition].word];
        uint32_t *head = &r->proposition_at_bit[tests[proposition].word * 64 +
                                                lowest_bit(tests[proposition].mask)];
        r->next_at_bit[proposition] = *head;
        *head = proposition;
    }
}

/* The slack forgives costs such as 0.29, which a double holds a hair too low. */
static uint64_t whole_part(double amount) {
    return (uint64_t)(amount + 1e-9);
}

static void weigh(relaxation *relaxed, const space *space) {
    double scale = 1, least = LARGEST_NUMBER, most = 0;
    for (uint32_t i = 0; i < space->transition_count; i++) {
        double cost = space->transitions[i].cost;
        least = MIN(least, cost);
        most = MAX(most, cost);
        while (scale < FINEST_SCALE && cost * scale - (double)whole_part(cost * scale) > 1e-9)
            scale *= 10;
    }
    while (most * scale > MOST_WEIGHT)
        scale /= 10;
    for (uint32_t i = 0; i < space->transition_count; i++)
        relaxed->weights[i] = (uint32_t)whole_part(space->transitions[i].cost * scale);
    relaxed->weights[space->transition_count] = 0;
    relaxed->unit = 1 / scale;
    relaxed->least_cost = least;
    relaxed->uniform = least == most;
}

bool relaxation_build(relaxation *relaxed, bump_allocator *block, const domain *domain,
                      const space *space) {
    *relaxed = (relaxation){.proposition_count = FIRST_ATOM_PROPOSITION + space->wanted_count};
    relaxer r = {.relaxed = relaxed, .domain = domain, .space = space};
    BUMP_ALLOCATE(block, r.proposition_at_bit, (size_t)space->bits.count * 64);
    BUMP_ALLOCATE(block, r.next_at_bit, relaxed->proposition_count);
    BUMP_ALLOCATE(block, relaxed->tests, relaxed->proposition_count);
    BUMP_ALLOCATE(block, relaxed->users, relaxed->proposition_count);
    BUMP_ALLOCATE(block, relaxed->givers, relaxed->proposition_count);
    BUMP_ALLOCATE(block, relaxed->edges, space->rule_count + 1);
    BUMP_ALLOCATE(block, relaxed->edges_of, space->transition_count + 1);
    BUMP_ALLOCATE(block, relaxed->wants, space->transition_count + 1);
    BUMP_ALLOCATE(block, relaxed->weights, space->transition_count + 1);
    if (!bump_fits(block))
        return false;
    add_propositions(&r);
    add_edges(&r);
    if (!BUMP_ALLOCATE(block, relaxed->lists, (size_t)2 * relaxed->list_count))
        return false;
    add_edges(&r);
    invert(relaxed, relaxed->users, true);
    invert(relaxed, relaxed->givers, false);
    weigh(relaxed, space);
    return true;
}
