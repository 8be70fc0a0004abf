#include "domain/hashes.h"

#include "base/index_set.h"
#include "base/random.h"

bool hashes_allocate(arena *arena, size_t count, hashes *hashes) {
    *hashes = (struct hashes){ARENA_NEW(arena, uint64_t, count), (uint32_t)count};
    return hashes->items;
}

/* Snapshots store these, so the kinds' values and this mixture must never change. */
static uint64_t step_hash(const domain *domain, const hashes *goals, const step *step) {
    uint64_t subject = goals->items[goal_of_step(domain, step)];
    return draw(subject, step->kind) + (step->kind == STEP_WAIT ? goals->items[step->until] : 0);
}

void hash_methods(const domain *domain, domain_hashes *named) {
    const step *steps = domain->steps.items;
    for (uint32_t first = 0, end; first < domain->steps.count; first = end + 1) {
        uint32_t task = steps[first].owner;
        uint64_t owner = task == THRONG_NONE ? 0 : named->goals.items[task], method = owner;
        for (end = first; steps[end].kind != STEP_END; end++)
            method = draw(method, step_hash(domain, &named->goals, &steps[end]));
        for (uint32_t step = first; step <= end; step++) {
            named->steps.items[step] = draw(method, step - first + 1);
            named->owners.items[step] = owner;
        }
    }
}

bool hash_domain(const domain *domain, arena *arena, domain_hashes *named) {
    if (!hashes_allocate(arena, domain->goal_count, &named->goals) ||
        !hashes_allocate(arena, domain->global_count, &named->globals) ||
        !hashes_allocate(arena, domain->steps.count, &named->steps) ||
        !hashes_allocate(arena, domain->steps.count, &named->owners))
        return false;
    for (uint32_t goal = 0; goal < domain->goal_count; goal++)
        named->goals.items[goal] = text_hash(text_of(domain->goals[goal].name));
    for (uint32_t global = 0; global < domain->global_count; global++)
        named->globals.items[global] =
            named->goals.items[literal_of(domain->fact_count + global, true)];
    named->actions = (hashes){named->goals.items + domain->task_count, domain->action_count};
    hash_methods(domain, named);
    return true;
}

static bool is_hash(const void *items, uint32_t index, const void *hash) {
    return ((const uint64_t *)items)[index] == *(const uint64_t *)hash;
}

uint32_t *match_hashes(arena *arena, hashes old, hashes fresh) {
    size_t slot_count = index_slots_for(fresh.count);
    index_slot *slots = ARENA_NEW(arena, index_slot, slot_count);
    uint32_t *matches = ARENA_NEW(arena, uint32_t, old.count);
    uint32_t *next_equal = ARENA_NEW(arena, uint32_t, fresh.count);
    if (!slots || !matches || !next_equal)
        return NULL;
    index_set set = index_set_in(slots, slot_count);
    for (uint32_t i = fresh.count; i-- > 0;) {
        uint32_t hash = (uint32_t)mix(fresh.items[i]);
        index_slot *slot = index_set_find(set, hash, is_hash, fresh.items, &fresh.items[i]);
        next_equal[i] = slot->index == THRONG_NONE ? i : slot->index;
        *slot = (index_slot){hash, i};
    }
    for (uint32_t i = 0; i < old.count; i++) {
        uint32_t hash = (uint32_t)mix(old.items[i]);
        index_slot *slot = index_set_find(set, hash, is_hash, fresh.items, &old.items[i]);
        if ((matches[i] = slot->index) != THRONG_NONE)
            slot->index = next_equal[slot->index];
    }
    return matches;
}

/* The atoms count as well as the tests, as generated tasks achieve them in the order written. */
static uint64_t hash_condition(uint64_t hash, const domain *domain, const domain_hashes *named,
                               condition condition) {
    FOR_SLICE(test, domain->tests.items, condition.tests)
        hash = draw(draw(draw(draw(hash, test->word), test->mask), test->low), test->span);
    FOR_RANGE(i, condition.atoms)
        hash = draw(hash, named->goals.items[domain->lists.items[i]]);
    return draw(hash, condition.tests.count);
}

static uint64_t hash_changes(uint64_t hash, const domain *domain, range changes) {
    FOR_SLICE(change, domain->changes.items, changes)
        hash = draw(draw(draw(draw(hash, change->word), change->mask), change->value),
                    (uint64_t)change->add);
    return draw(hash, changes.count);
}

static uint64_t hash_action(const domain *domain, const domain_hashes *named, uint32_t index) {
    const action *action = &domain->actions[index];
    uint64_t hash = hash_number(named->actions.items[index], action->cost);
    hash = draw(draw(hash, action->bookkeeping), action->takes.distribution == THRONG_HOST);
    if (action->target != THRONG_NONE)
        hash = draw(hash, domain->target_facts[action->target]);
    FOR_EACH(item, action->consumes)
        hash = draw(hash, 2 * (uint64_t)item->good);
    FOR_EACH(item, action->produces)
        hash = draw(hash, 2 * (uint64_t)item->good + 1);
    hash = hash_condition(hash, domain, named, action->needs);
    hash = hash_condition(hash, domain, named, action->during);
    hash = hash_changes(hash, domain, action->changes);
    FOR_SLICE(effect, domain->effects.items, action->effects)
        hash = hash_changes(hash_condition(hash, domain, named, effect->when), domain,
                            effect->changes);
    FOR_RANGE(i, action->operations)
        hash = draw(hash, named->steps.items[domain->operations.items[i].step]);
    return hash;
}

static uint64_t hash_strategy(const domain *domain, const domain_hashes *named,
                              const strategy *strategy) {
    uint64_t hash =
        draw(draw(draw(mix(strategy->method + 1), strategy->heuristic), strategy->depth_limit),
             strategy->unpruned);
    for (uint32_t i = 0; strategy->order && i < domain->action_count; i++)
        hash = draw(hash, named->actions.items[strategy->order[i]]);
    return hash;
}

static uint64_t hash_task(const domain *domain, const domain_hashes *named, uint32_t index) {
    const goal *task = &domain->goals[index];
    uint64_t hash =
        draw(draw(named->goals.items[index], task->choose), named->steps.items[task->search_step]);
    hash = draw(draw(hash, task->by_search), compares_costs(task) || task->weighs_costs);
    if (task->reactive || task->ask_step != NO_STEPS)
        hash = hash_number(draw(hash, 1 + task->reactive), task->patience);
    FOR_SLICE(method, domain->methods.items, task->methods) {
        hash = hash_number(draw(hash, named->steps.items[method->first_step]), method->weight);
        hash = hash_condition(hash, domain, named, method->needs);
    }
    return hash_condition(hash, domain, named, task->facts);
}

uint64_t hash_logic(const domain *domain, const domain_hashes *named) {
    uint64_t hash = 0;
    for (uint32_t action = 0; action < domain->action_count; action++)
        hash = draw(hash, hash_action(domain, named, action));
    for (uint32_t i = 0; i < domain->strategy_count; i++)
        hash = draw(hash, hash_strategy(domain, named, &domain->strategies[i]));
    /* The tasks are summed, as their order has no part in a plan. */
    for (uint32_t task = 0; task < domain->task_count; task++)
        hash += draw(hash_task(domain, named, task), domain->goals[task].strategy);
    return hash;
}
