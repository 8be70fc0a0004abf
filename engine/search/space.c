#include "search/space.h"

#include "base/index_set.h"
#include "base/random.h"

typedef struct space_builder {
    space *space;
    const domain *domain;
    bool *useful;                             /* For each operation. */
    size_t operations, rules, tests, changes; /* Upper bounds, for the useful operations. */
    index_set alike;                          /* Transitions, by hash. */
    uint32_t *last_candidate;
} space_builder;

static void want_atom(space *space, uint32_t atom) {
    if (space->index_of_atom[atom] == 0) {
        space->wanted[space->wanted_count++] = atom;
        space->index_of_atom[atom] = space->wanted_count;
    }
}

static void want(space_builder *b, condition condition, bool either_way) {
    b->tests += condition.tests.count;
    FOR_RANGE(i, condition.atoms) {
        uint32_t atom = b->domain->lists.items[i];
        want_atom(b->space, atom);
        if (either_way && atom < b->domain->literal_count)
            want_atom(b->space, atom ^ 1);
    }
}

static void use(space_builder *b, uint32_t operation) {
    const action *action = &b->domain->actions[b->domain->operations.items[operation].action];
    if (b->useful[operation])
        return;
    b->useful[operation] = true;
    b->operations++;
    b->rules += action->effects.count + 2;
    b->tests += action->needs.tests.count + 1; /* A test may have a fixed and a changing half. */
    b->changes += action->changes.count + 1;
    want(b, action->needs, false);
    FOR_RANGE(i, action->effects) /* A plan may have to avoid an effect as well as to cause it. */
        want(b, b->domain->effects.items[i].when, true);
}

static void find_what_matters(space_builder *b, condition target, bool everything) {
    const domain *domain = b->domain;
    want(b, target, false);
    for (uint32_t operation = 0; everything && operation < domain->operations.count; operation++)
        use(b, operation);
    for (uint32_t next = 0; next < b->space->wanted_count; next++)
        FOR_RANGE(i, domain->atoms[b->space->wanted[next]].providers)
            use(b, domain->lists.items[i]);
}

static void add_test(space *space, test test, uint64_t kept, uint32_t word) {
    test.mask &= kept;
    test.low &= kept;
    test.word = word;
    if (test.mask)
        space->tests[space->test_count++] = test;
}

typedef enum test_part { WHOLE_TESTS, CHANGING_PART, FIXED_PART } test_part;

static range add_tests(space_builder *b, condition condition, test_part part) {
    space *space = b->space;
    uint32_t first = space->test_count;
    FOR_RANGE(i, condition.tests) {
        test test = b->domain->tests.items[i];
        uint64_t changing = space->changing[test.word];
        if (part == FIXED_PART)
            add_test(space, test, ~changing, test.word);
        else
            add_test(space, test, part == WHOLE_TESTS ? UINT64_MAX : changing,
                     space->word_of[test.word]);
    }
    return (range){first, space->test_count - first};
}

/* Leaves out the bits that do not matter, and the whole rule if none does. */
static void add_rule(space_builder *b, condition when, const change *changes, range some) {
    space *space = b->space;
    uint32_t first = space->change_count;
    FOR_RANGE(i, some) {
        change change = changes[i];
        change.mask &= space->changing[change.word];
        change.value &= change.mask;
        change.word = space->word_of[change.word];
        if (change.mask)
            space->changes[space->change_count++] = change;
    }
    if (space->change_count > first)
        space->rules[space->rule_count++] = (rule){
            add_tests(b, when, WHOLE_TESTS), {first, space->change_count - first}, when.atoms};
}

static transition write_transition(space_builder *b, const operation *operation) {
    space *space = b->space;
    const domain *domain = b->domain;
    const action *action = &domain->actions[operation->action];
    transition written = {add_tests(b, action->needs, CHANGING_PART),
                          {space->rule_count, 0},
                          action->cost,
                          space->candidate_count,
                          !action->bookkeeping};
    if (operation->until != THRONG_NONE) { /* A wait for what already holds is skipped. */
        test pending = domain->atoms[operation->until ^ 1].test;
        change arrival = change_to(&domain->atoms[operation->until]);
        add_test(space, pending, UINT64_MAX, space->word_of[pending.word]);
        written.tests.count++;
        add_rule(b, (condition){0}, &arrival, (range){0, 1});
    }
    if (action->effects.count == 0)
        add_rule(b, (condition){0}, domain->changes.items, action->changes);
    FOR_RANGE(i, action->effects)
        add_rule(b, domain->effects.items[i].when, domain->changes.items,
                 domain->effects.items[i].changes);
    written.rules.count = space->rule_count - written.rules.first;
    return written;
}

/* Only transitions of one unconditional rule are compared. */
static bool is_plain(const space *space, const transition *transition) {
    return transition->rules.count == 1 && space->rules[transition->rules.first].tests.count == 0;
}

static uint64_t hash_of(const space *space, const transition *transition) {
    uint64_t hash = 0;
    FOR_RANGE(i, transition->tests)
        hash = mix(hash + space->tests[i].mask + 3 * space->tests[i].low) + space->tests[i].word;
    FOR_RANGE(i, space->rules[transition->rules.first].changes)
        hash = mix(hash + space->changes[i].mask + 3 * space->changes[i].value) +
               space->changes[i].word;
    return hash_number(hash, transition->cost);
}

static bool is_alike(const void *items, uint32_t number, const void *key) {
    const space *space = items;
    const transition *a = &space->transitions[number], *b = key;
    range mine = space->rules[a->rules.first].changes, yours = space->rules[b->rules.first].changes;
    bool same = a->cost == b->cost && a->counts == b->counts && a->tests.count == b->tests.count &&
                mine.count == yours.count;
    for (uint32_t i = 0; same && i < a->tests.count; i++) {
        const test *x = &space->tests[a->tests.first + i], *y = &space->tests[b->tests.first + i];
        same = x->mask == y->mask && x->low == y->low && x->span == y->span && x->word == y->word;
    }
    for (uint32_t i = 0; same && i < mine.count; i++) {
        const change *x = &space->changes[mine.first + i], *y = &space->changes[yours.first + i];
        same = x->mask == y->mask && x->value == y->value && x->word == y->word && x->add == y->add;
    }
    return same;
}

/* The number of the first transition like this one, which is about to take the next number. */
static uint32_t find_alike(space_builder *b, const transition *fresh) {
    uint32_t hash = (uint32_t)hash_of(b->space, fresh);
    index_slot *slot = index_set_find(b->alike, hash, is_alike, b->space, fresh);
    if (slot->index == THRONG_NONE)
        *slot = (index_slot){hash, b->space->transition_count};
    return slot->index;
}

static void add_operation(space_builder *b, uint32_t number, bool merges) {
    space *space = b->space;
    const operation *operation = &b->domain->operations.items[number];
    range fixed = add_tests(b, b->domain->actions[operation->action].needs, FIXED_PART);
    transition fresh = write_transition(b, operation);
    uint32_t owner =
        merges && is_plain(space, &fresh) ? find_alike(b, &fresh) : space->transition_count;
    if (owner == space->transition_count)
        space->transitions[space->transition_count++] = fresh;
    else
        space->candidates[b->last_candidate[owner]].next = space->candidate_count;
    b->last_candidate[owner] = space->candidate_count;
    space->candidates[space->candidate_count++] =
        (candidate){number, operation->action, fixed, THRONG_NONE};
}

static void lay_out_words(space *space, const goal *goal) {
    space->bits = goal->reads;
    for (uint32_t i = 0; i < goal->reads.count; i++)
        space->word_of[goal->reads.items[i].word] = i;
    for (const word_bits *item = goal->writes.items; item < goal->writes.items + goal->writes.count;
         item++) {
        word_bits read = goal->reads.items[space->word_of[item->word]];
        space->changing[item->word] = read.word == item->word ? item->mask & read.mask : 0;
    }
}

static bool allocate_maps(space_builder *b, bump_allocator *block) {
    size_t start = block->used;
    BUMP_ALLOCATE(block, b->space->changing, b->domain->state_words);
    BUMP_ALLOCATE(block, b->space->word_of, b->domain->state_words);
    BUMP_ALLOCATE(block, b->space->index_of_atom, b->domain->atom_count);
    BUMP_ALLOCATE(block, b->useful, b->domain->operations.count);
    size_t zeroed = block->used - start;
    BUMP_ALLOCATE(block, b->space->wanted, b->domain->atom_count);
    return bump_fits(block) && memset(block->start + start, 0, zeroed);
}

static bool allocate_transitions(space_builder *b, bump_allocator *block) {
    size_t slot_count = index_slots_for(b->operations);
    BUMP_ALLOCATE(block, b->space->transitions, b->operations);
    BUMP_ALLOCATE(block, b->space->candidates, b->operations);
    BUMP_ALLOCATE(block, b->space->rules, b->rules);
    BUMP_ALLOCATE(block, b->space->tests, b->tests);
    BUMP_ALLOCATE(block, b->space->changes, b->changes);
    BUMP_ALLOCATE(block, b->last_candidate, b->operations);
    if (BUMP_ALLOCATE(block, b->alike.slots, slot_count))
        b->alike = index_set_in(b->alike.slots, slot_count);
    return bump_fits(block);
}

bool space_build(space *space, bump_allocator *block, const domain *domain, uint32_t goal,
                 const strategy *strategy) {
    *space = (struct space){0};
    space_builder b = {.space = space, .domain = domain};
    condition target = domain->goals[goal].facts;
    if (!allocate_maps(&b, block))
        return false;
    lay_out_words(space, &domain->goals[goal]);
    find_what_matters(&b, target, strategy->unpruned);
    if (!allocate_transitions(&b, block))
        return false;
    space->target = (rule){.tests = add_tests(&b, target, WHOLE_TESTS), .atoms = target.atoms};
    for (uint32_t turn = 0; turn < domain->action_count; turn++)
        FOR_RANGE(i, domain->actions[strategy->order ? strategy->order[turn] : turn].operations)
            if (b.useful[i])
                add_operation(&b, i, !strategy->unpruned);
    return true;
}
