#include "search/nodes.h"

/* A task with several methods needs nothing for certain. */
static condition needs_of(const domain *domain, const step *step) {
    if (step->kind == STEP_ACT)
        return domain->actions[step->subject].needs;
    range methods = domain->goals[step->subject].methods;
    return methods.count == 1 ? domain->methods.items[methods.first].needs : (condition){0};
}

static search_result add_deadline(searcher *s, deadlines *all, fact_deadline *pending,
                                  uint64_t bits, uint32_t position) {
    if (bits == 0)
        return SEARCH_GOES_ON;
    if (!CAN_TAKE(s, &all->found, 1))
        return SEARCH_NEEDS_ROOM;
    all->found.items[all->found.count++] =
        (fact_deadline){bits, pending->value & bits, pending->word, position};
    pending->mask &= ~bits;
    return SEARCH_GOES_ON;
}

/* `step` may be done as part of the step before `position`. */
static search_result visit(searcher *s, deadlines *all, const step *step, uint32_t position) {
    const domain *domain = s->domain;
    if (step->kind == STEP_ACT) {
        FOR_RANGE(i, domain->actions[step->subject].changes) {
            const change *change = &domain->changes.items[i];
            fact_deadline *pending = &all->pending.items[change->word];
            GO_ON(add_deadline(s, all, pending,
                               pending->mask & change->mask & ~(pending->value ^ change->value),
                               position));
        }
    } else if (!all->visited.items[step->subject]) {
        if (!CAN_TAKE(s, &all->tasks, 1))
            return SEARCH_NEEDS_ROOM;
        all->visited.items[step->subject] = true;
        all->tasks.items[all->tasks.count++] = step->subject;
    }
    return spend(s, 1);
}

static search_result visit_all_within(searcher *s, deadlines *all, uint32_t number,
                                      uint32_t position) {
    const domain *domain = s->domain;
    GO_ON(visit(s, all, &domain->steps.items[number], position));
    while (all->tasks.count > 0) {
        range methods = domain->goals[all->tasks.items[--all->tasks.count]].methods;
        FOR_RANGE(i, methods)
            FOR_STEPS(step, domain, i)
                GO_ON(visit(s, all, step, position));
    }
    return SEARCH_GOES_ON;
}

search_result find_deadlines(searcher *s, deadlines *all, const uint32_t *steps, uint32_t count) {
    const domain *domain = s->domain;
    all->found.count = all->tasks.count = 0;
    if (!CAN_TAKE(s, &all->pending, domain->state_words) ||
        !CAN_TAKE(s, &all->visited, domain->task_count))
        return SEARCH_NEEDS_ROOM;
    memset(all->visited.items, false, domain->task_count);
    for (uint32_t word = 0; word < domain->state_words; word++)
        all->pending.items[word] = (fact_deadline){.word = word};
    range tests = needs_of(domain, &domain->steps.items[steps[count - 1]]).tests;
    FOR_RANGE(i, tests) {
        const test *test = &domain->tests.items[i];
        if (!test->counts)
            all->pending.items[test->word] = (fact_deadline){test->mask, test->low, test->word, 0};
    }
    for (uint32_t position = count - 1; position > 0; position--)
        GO_ON(visit_all_within(s, all, steps[position - 1], position));
    for (fact_deadline *pending = all->pending.items;
         pending < all->pending.items + domain->state_words; pending++)
        GO_ON(add_deadline(s, all, pending, pending->mask, 0));
    return SEARCH_GOES_ON;
}

bool misses_a_deadline(const deadlines *all, uint32_t position, const uint64_t *state) {
    for (size_t i = 0; i < all->found.count; i++) {
        const fact_deadline *each = &all->found.items[i];
        if (each->position <= position && (state[each->word] & each->mask) != each->value)
            return true;
    }
    return false;
}

void deadlines_release(deadlines *all, memory *memory) {
    RELEASE_ALL(memory, all->found.items, all->pending.items, all->visited.items, all->tasks.items);
}
