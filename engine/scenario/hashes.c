#include "scenario/hashes.h"

static uint64_t hash_duration(const throng_duration *duration) {
    uint64_t hash = hash_number(
        hash_number(hash_number(duration->distribution, duration->a), duration->b), duration->c);
    for (size_t i = 0; i < duration->value_count; i++)
        hash = hash_number(hash, duration->values[i]);
    return hash;
}

static bool hash_names(const names *names, arena *arena, hashes *hashes) {
    if (!hashes_allocate(arena, names->spellings.count, hashes))
        return false;
    for (uint32_t i = 0; i < hashes->count; i++)
        hashes->items[i] = text_hash(names->spellings.items[i]);
    return true;
}

static bool hash_mind(const mind *mind, arena *arena, mind_hashes *names) {
    const struct names *attributes = mind_names(mind, THRONG_ATTRIBUTE);
    uint32_t count = mind->attribute_count;
    if (!hashes_allocate(arena, count + mind->hidden_names.count, &names->attributes) ||
        !hash_names(mind_names(mind, THRONG_FIELD), arena, &names->fields) ||
        !hash_names(mind_names(mind, THRONG_DECIDER), arena, &names->deciders) ||
        !hashes_allocate(arena, mind->choice_count, &names->choices))
        return false;
    for (uint32_t i = 0; i < names->attributes.count; i++)
        names->attributes.items[i] = i < count ? text_hash(attributes->spellings.items[i])
                                               : mind->hidden_names.items[i - count];
    for (uint32_t decider = 0; decider < mind->decider_count; decider++)
        FOR_RANGE(i, mind->deciders[decider].choices)
            names->choices.items[i] = draw(
                names->deciders.items[decider],
                text_hash(mind_names(mind, THRONG_CHOICE)->spellings.items[mind->choices[i].name]));
    return true;
}

bool hash_scenario(const throng_scenario *scenario, arena *arena, scenario_hashes *names) {
    if (!hash_domain(&scenario->domain, arena, &names->domain) ||
        !hash_names(&scenario->entry_names, arena, &names->entries) ||
        !hash_names(&scenario->area_names, arena, &names->areas) ||
        !hash_names(&scenario->kind_names, arena, &names->kinds) ||
        !hash_names(&scenario->domain.target_names, arena, &names->targets) ||
        !hash_names(&scenario->domain.good_names, arena, &names->goods) ||
        !hashes_allocate(arena, scenario->delays.count, &names->delays) ||
        !hashes_allocate(arena, scenario->events.count, &names->events))
        return false;
    for (uint32_t i = 0; i < names->delays.count; i++)
        names->delays.items[i] = hash_duration(&scenario->delays.items[i]);
    for (uint32_t i = 0; i < names->events.count; i++)
        names->events.items[i] = scenario->events.items[i].identity;
    names->mind = (mind_hashes){0};
    return !scenario->mind.is_used || hash_mind(&scenario->mind, arena, &names->mind);
}
