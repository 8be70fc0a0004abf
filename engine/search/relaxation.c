#include "search/relaxation.h"

#include <string.h>

enum { MOST_WEIGHT = 1 << 20, FINEST_SCALE = 1000000 };

typedef struct relaxer {
    relaxation *relaxed;
    const domain *domain;
    const space *space;
    uint32_t *claim_at_bit, *next_at_bit; /* Claims, chained by the lowest bit that they test. */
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
    list(r->relaxed, FIRST_ATOM_CLAIM + r->space->place_of_atom[atom] - 1);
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

/* Any change to a counter may be a step towards any claim about it. */
static void list_given(relaxer *r, const change *change) {
    for (uint64_t rest = change->mask; rest; rest &= rest - 1)
        for (uint32_t claim = r->claim_at_bit[change->word * 64 + lowest_bit(rest)]; claim;
             claim = r->next_at_bit[claim]) {
            const test *test = &r->relaxed->tests[claim];
            if (test->counts || test_passes(test, change->value))
                list(r->relaxed, claim);
        }
}

static void add_link(relaxer *r, uint32_t transition, range needs, range when, range gives) {
    relaxation *relaxed = r->relaxed;
    uint32_t first = relaxed->list_count;
    list_atoms(r, needs, CHANGING_ATOMS);
    list_atoms(r, when, ALL_ATOMS);
    if (relaxed->list_count == first)
        list(relaxed, CLAIM_TRUE);
    relaxed->links[relaxed->link_count++] = (link){listed_since(relaxed, first), gives, transition};
    relaxed->links_of[transition].count++;
}

static void link_transition(relaxer *r, uint32_t number) {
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

    relaxed->links_of[number] = (range){relaxed->link_count, 0};
    FOR_RANGE(i, transition->rules) {
        first = relaxed->list_count;
        FOR_RANGE(j, space->rules[i].changes)
            list_given(r, &space->changes[j]);
        if (relaxed->list_count > first)
            add_link(r, number, needs, space->rules[i].atoms, listed_since(relaxed, first));
    }
}

static void link_all(relaxer *r) {
    relaxation *relaxed = r->relaxed;
    uint32_t last = r->space->transition_count;
    relaxed->list_count = relaxed->link_count = 0;
    for (uint32_t number = 0; number < last; number++)
        link_transition(r, number);
    list(relaxed, CLAIM_TARGET);
    relaxed->links_of[last] = (range){relaxed->link_count, 0};
    add_link(r, last, (range){0}, r->space->target.atoms, (range){relaxed->list_count - 1, 1});
    relaxed->wants[last] = relaxed->links[relaxed->link_count - 1].needs;
}

/* Lists under each claim the links that need it, or else those that give it. */
static void invert(relaxation *relaxed, range *by_claim, bool by_needs) {
    memset(by_claim, 0, relaxed->claim_count * sizeof *by_claim);
    for (const link *link = relaxed->links; link < relaxed->links + relaxed->link_count; link++)
        FOR_RANGE(i, (by_needs ? link->needs : link->gives))
            by_claim[relaxed->lists[i]].count++;
    for (range *links = by_claim; links < by_claim + relaxed->claim_count; links++) {
        links->first = relaxed->list_count;
        relaxed->list_count += links->count;
        links->count = 0;
    }
    for (uint32_t link = 0; link < relaxed->link_count; link++)
        FOR_RANGE(i, (by_needs ? relaxed->links[link].needs : relaxed->links[link].gives)) {
            range *links = &by_claim[relaxed->lists[i]];
            relaxed->lists[links->first + links->count++] = link;
        }
}

static void add_claims(relaxer *r) {
    test *tests = r->relaxed->tests;
    memset(r->claim_at_bit, 0, (size_t)r->space->bits.count * 64 * sizeof *r->claim_at_bit);
    tests[CLAIM_TRUE] = (test){0};
    tests[CLAIM_TARGET] = (test){.low = 1};
    for (uint32_t claim = FIRST_ATOM_CLAIM; claim < r->relaxed->claim_count; claim++) {
        tests[claim] = r->domain->atoms[r->space->wanted[claim - FIRST_ATOM_CLAIM]].test;
        tests[claim].word = r->space->word_of[tests[claim].word];
        uint32_t *head = &r->claim_at_bit[tests[claim].word * 64 + lowest_bit(tests[claim].mask)];
        r->next_at_bit[claim] = *head;
        *head = claim;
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

bool relaxation_build(relaxation *relaxed, carver *block, const domain *domain,
                      const space *space) {
    *relaxed = (relaxation){.claim_count = FIRST_ATOM_CLAIM + space->wanted_count};
    relaxer r = {.relaxed = relaxed, .domain = domain, .space = space};
    CARVE(block, r.claim_at_bit, (size_t)space->bits.count * 64);
    CARVE(block, r.next_at_bit, relaxed->claim_count);
    CARVE(block, relaxed->tests, relaxed->claim_count);
    CARVE(block, relaxed->users, relaxed->claim_count);
    CARVE(block, relaxed->givers, relaxed->claim_count);
    CARVE(block, relaxed->links, space->rule_count + 1);
    CARVE(block, relaxed->links_of, space->transition_count + 1);
    CARVE(block, relaxed->wants, space->transition_count + 1);
    CARVE(block, relaxed->weights, space->transition_count + 1);
    if (!carver_fits(block))
        return false;
    add_claims(&r);
    link_all(&r);
    if (!CARVE(block, relaxed->lists, (size_t)2 * relaxed->list_count))
        return false;
    link_all(&r);
    invert(relaxed, relaxed->users, true);
    invert(relaxed, relaxed->givers, false);
    weigh(relaxed, space);
    return true;
}
