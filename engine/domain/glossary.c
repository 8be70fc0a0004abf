#include "domain/glossary.h"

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

static void hash_methods(const domain *domain, glossary *glossary) {
    const step *steps = domain->steps.items;
    for (uint32_t first = 0, end; first < domain->steps.count; first = end + 1) {
        uint32_t task = steps[first].owner;
        uint64_t owner = task == THRONG_NONE ? 0 : glossary->goals.items[task], method = owner;
        for (end = first; steps[end].kind != STEP_END; end++)
            method = draw(method, step_hash(domain, &glossary->goals, &steps[end]));
        for (uint32_t step = first; step <= end; step++) {
            glossary->steps.items[step] = draw(method, step - first + 1);
            glossary->owners.items[step] = owner;
        }
    }
}

bool glossary_of(const domain *domain, arena *arena, glossary *glossary) {
    if (!hashes_allocate(arena, domain->goal_count, &glossary->goals) ||
        !hashes_allocate(arena, domain->global_count, &glossary->globals) ||
        !hashes_allocate(arena, domain->steps.count, &glossary->steps) ||
        !hashes_allocate(arena, domain->steps.count, &glossary->owners))
        return false;
    for (uint32_t goal = 0; goal < domain->goal_count; goal++)
        glossary->goals.items[goal] = text_hash(text_of(domain->goals[goal].name));
    for (uint32_t global = 0; global < domain->global_count; global++)
        glossary->globals.items[global] =
            glossary->goals.items[literal_of(domain->fact_count + global, true)];
    glossary->actions = (hashes){glossary->goals.items + domain->task_count, domain->action_count};
    hash_methods(domain, glossary);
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
    if (!slots || !places)
        return NULL;
    memset(slots, 0xFF, size * sizeof *slots);
    for (uint32_t place = fresh.count; place-- > 0;)
        *slot_of(slots, size - 1, fresh, fresh.items[place]) = place;
    for (uint32_t i = 0; i < old.count; i++)
        places[i] = *slot_of(slots, size - 1, fresh, old.items[i]);
    return places;
}
