#include "domain/hashes.h"

#include "base/random.h"

#include <string.h>

bool hashes_allocate(arena *arena, size_t count, hashes *hashes) {
    *hashes = (struct hashes){ARENA_NEW(arena, uint64_t, count), (uint32_t)count};
    return hashes->items;
}

/* Snapshots store these, so the kinds' values and this mixture must never change. */
static uint64_t step_hash(const domain *domain, const hashes *goals, const step *step) {
    bool is_action = step->kind == STEP_ACT || step->kind == STEP_WAIT;
    uint64_t subject = goals->items[is_action ? domain->task_count + step->subject : step->subject];
    return draw(subject, step->kind) + (step->kind == STEP_WAIT ? goals->items[step->until] : 0);
}

void hash_methods(const domain *domain, domain_hashes *domain_hashes) {
    const step *steps = domain->steps.items;
    for (uint32_t first = 0, end; first < domain->steps.count; first = end + 1) {
        uint32_t task = steps[first].owner;
        uint64_t owner = task == THRONG_NONE ? 0 : domain_hashes->goals.items[task], method = owner;
        for (end = first; steps[end].kind != STEP_END; end++)
            method = draw(method, step_hash(domain, &domain_hashes->goals, &steps[end]));
        for (uint32_t step = first; step <= end; step++) {
            domain_hashes->steps.items[step] = draw(method, step - first + 1);
            domain_hashes->owners.items[step] = owner;
        }
    }
}

bool hash_domain(const domain *domain, arena *arena, domain_hashes *domain_hashes) {
    if (!hashes_allocate(arena, domain->goal_count, &domain_hashes->goals) ||
        !hashes_allocate(arena, domain->global_count, &domain_hashes->globals) ||
        !hashes_allocate(arena, domain->steps.count, &domain_hashes->steps) ||
        !hashes_allocate(arena, domain->steps.count, &domain_hashes->owners))
        return false;
    for (uint32_t goal = 0; goal < domain->goal_count; goal++)
        domain_hashes->goals.items[goal] = text_hash(text_of(domain->goals[goal].name));
    for (uint32_t global = 0; global < domain->global_count; global++)
        domain_hashes->globals.items[global] =
            domain_hashes->goals.items[literal_of(domain->fact_count + global, true)];
    domain_hashes->actions =
        (hashes){domain_hashes->goals.items + domain->task_count, domain->action_count};
    hash_methods(domain, domain_hashes);
    return true;
}

/* The slot that holds the hash's place, or the empty one where that belongs. */
static uint32_t *slot_of(uint32_t *slots, size_t mask, hashes listed, uint64_t hash) {
    size_t at = mix(hash) & mask;
    while (slots[at] != THRONG_NONE && listed.items[slots[at]] != hash)
        at = (at + 1) & mask;
    return &slots[at];
}

uint32_t *match_hashes(arena *arena, hashes old, hashes fresh) {
    size_t size = 2;
    while (size < (size_t)fresh.count * 2)
        size *= 2;
    uint32_t *slots = ARENA_NEW(arena, uint32_t, size);
    uint32_t *places = ARENA_NEW(arena, uint32_t, old.count);
    uint32_t *next_equal = ARENA_NEW(arena, uint32_t, fresh.count);
    if (!slots || !places || !next_equal)
        return NULL;
    memset(slots, 0xFF, size * sizeof *slots);
    for (uint32_t place = fresh.count; place-- > 0;) {
        uint32_t *slot = slot_of(slots, size - 1, fresh, fresh.items[place]);
        next_equal[place] = *slot == THRONG_NONE ? place : *slot;
        *slot = place;
    }
    for (uint32_t i = 0; i < old.count; i++) {
        uint32_t *slot = slot_of(slots, size - 1, fresh, old.items[i]);
        if ((places[i] = *slot) != THRONG_NONE)
            *slot = next_equal[*slot];
    }
    return places;
}

/* The atoms count as well as the tests, as generated tasks achieve them in the order written. */
static uint64_t hash_condition(uint64_t hash, const domain *domain,
                               const domain_hashes *domain_hashes, condition condition) {
    FOR_RANGE(i, condition.tests) {
        const test *test = &domain->tests.items[i];
        hash = draw(draw(draw(draw(hash, test->word), test->mask), test->low), test->span);
    }
    FOR_RANGE(i, condition.atoms)
        hash = draw(hash, domain_hashes->goals.items[domain->lists.items[i]]);
    return draw(hash, condition.tests.count);
}

static uint64_t hash_changes(uint64_t hash, const domain *domain, range changes) {
    FOR_RANGE(i, changes) {
        const change *change = &domain->changes.items[i];
        hash = draw(draw(draw(draw(hash, change->word), change->mask), change->value),
                    (uint64_t)change->add);
    }
    return draw(hash, changes.count);
}

static uint64_t hash_action(const domain *domain, const domain_hashes *domain_hashes,
                            uint32_t index) {
    const action *action = &domain->actions[index];
    uint64_t hash = hash_number(domain_hashes->actions.items[index], action->cost);
    hash = draw(draw(hash, action->bookkeeping), action->takes.distribution == THRONG_HOST);
    hash = hash_condition(hash, domain, domain_hashes, action->needs);
    hash = hash_condition(hash, domain, domain_hashes, action->during);
    hash = hash_changes(hash, domain, action->changes);
    FOR_RANGE(i, action->effects) {
        const effect *effect = &domain->effects.items[i];
        hash = hash_changes(hash_condition(hash, domain, domain_hashes, effect->when), domain,
                            effect->changes);
    }
    FOR_RANGE(i, action->operations)
        hash = draw(hash, domain_hashes->steps.items[domain->operations.items[i].step]);
    return hash;
}

static uint64_t hash_strategy(const domain *domain, const domain_hashes *domain_hashes,
                              const strategy *strategy) {
    uint64_t hash =
        draw(draw(draw(mix(strategy->method + 1), strategy->heuristic), strategy->depth_limit),
             strategy->unpruned);
    for (uint32_t i = 0; strategy->order && i < domain->action_count; i++)
        hash = draw(hash, domain_hashes->actions.items[strategy->order[i]]);
    return hash;
}

static uint64_t hash_task(const domain *domain, const domain_hashes *domain_hashes,
                          uint32_t index) {
    const goal *task = &domain->goals[index];
    uint64_t hash = draw(draw(domain_hashes->goals.items[index], task->choose),
                         domain_hashes->steps.items[task->search_step]);
    hash = draw(draw(hash, task->by_search), compares_costs(task) || task->weighs_costs);
    FOR_RANGE(i, task->methods) {
        const method *method = &domain->methods.items[i];
        hash =
            hash_number(draw(hash, domain_hashes->steps.items[method->first_step]), method->weight);
        hash = hash_condition(hash, domain, domain_hashes, method->needs);
    }
    return hash_condition(hash, domain, domain_hashes, task->facts);
}

uint64_t hash_logic(const domain *domain, const domain_hashes *domain_hashes) {
    uint64_t hash = 0;
    for (uint32_t action = 0; action < domain->action_count; action++)
        hash = draw(hash, hash_action(domain, domain_hashes, action));
    for (uint32_t i = 0; i < domain->strategy_count; i++)
        hash = draw(hash, hash_strategy(domain, domain_hashes, &domain->strategies[i]));
    /* The tasks are summed, as their order has no part in a plan. */
    for (uint32_t task = 0; task < domain->task_count; task++)
        hash += draw(hash_task(domain, domain_hashes, task), domain->goals[task].strategy);
    return hash;
}
