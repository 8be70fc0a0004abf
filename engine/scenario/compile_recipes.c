/* How the agents of one entry and kind are drawn. */
#include "domain/lookup.h"
#include "scenario/scenario.h"

enum { MOST_STATES = 1 << 20 };

/* Gives each goal its share of the draws. `weights` are those of the recipe's own goals. */
static void share_draws(const double *weights, uint32_t count, uint32_t *starts) {
    double total = 0, before = 0;
    for (uint32_t i = 0; i < count; i++)
        total += weights[i];
    for (uint32_t i = 0; i < count; before += weights[i++])
        starts[i] = (uint32_t)MIN(before / total * 0x1p32, UINT32_MAX);
}

static throng_status compile_goals(const assembly *assembly, const draft_traits *traits,
                                   recipe *recipe) {
    arena *arena = &assembly->domain->arena;
    range tags = traits->goals;
    uint32_t *goals = ARENA_NEW(arena, uint32_t, tags.count + 1);
    uint32_t *starts = ARENA_NEW(arena, uint32_t, traits->goal_weights.count);
    double *weights = ARENA_NEW(arena, double, traits->goal_weights.count);
    TRY_MEMORY(assembly->error, goals && starts && weights);
    bool is_weighted = traits->goal_weights.count > 0;
    goals[0] = THRONG_NONE;
    recipe->goals = goals;
    recipe->goal_count = tags.count == 0;
    for (size_t done = 0, index = 0, length; done < tags.count; done += length, index++) {
        const tag *first = &assembly->tags[tags.first + done];
        uint32_t goal;
        length = goal_length(first, tags.count - done);
        TRY(goal_of_joined(assembly->domain, first, length, &goal, assembly->error));
        if ((assembly->reachable && !assembly->reachable[goal]) ||
            (is_weighted && (weights[recipe->goal_count] = traits->goal_weights.items[index]) == 0))
            continue;
        goals[recipe->goal_count++] = goal;
    }
    if (is_weighted)
        share_draws(weights, recipe->goal_count, starts);
    recipe->goal_starts = is_weighted ? starts : NULL;
    return THRONG_OK;
}

static throng_status add_to_state(const assembly *assembly, range tags, uint64_t *facts) {
    FOR_RANGE(i, tags)
        apply_tag(assembly->domain, &assembly->tags[i], facts);
    FOR_RANGE(i, tags)
        TRY(check_still_applied(assembly->domain, &assembly->tags[i], facts, assembly->error));
    return THRONG_OK;
}

/* With no states, there is one that is empty. */
static draft_state state_at(const draft_traits *traits, size_t index) {
    return traits->states.count > 0 ? traits->states.items[index] : (draft_state){.weight = 1};
}

static double total_weight(const draft_traits *traits) {
    double total = 0;
    for (size_t i = 0; i < MAX(traits->states.count, 1); i++)
        total += state_at(traits, i).weight;
    return total;
}

/* Pairs each of the entry's states with each of the kind's. */
static throng_status compile_states(const assembly *assembly, const draft_entry *entry,
                                    const draft_kind *kind, range kind_fact, recipe *recipe) {
    domain *domain = assembly->domain;
    size_t own_count = MAX(kind->traits.states.count, 1),
           pairs = MAX(entry->traits.states.count, 1) * own_count;
    if (pairs > MOST_STATES)
        return REFUSE_AT(assembly->error, name_of(assembly, entry->own)->location,
                         "an entry's states times its kind's may come to at most %d", MOST_STATES);
    uint64_t *states =
        ARENA_NEW(&domain->arena, uint64_t, pairs * domain->fact_words + domain->state_words);
    uint32_t *starts = ARENA_NEW(&domain->arena, uint32_t, pairs);
    TRY_MEMORY(assembly->error, states && starts);
    recipe->states = states;
    recipe->state_starts = starts;

    double total = total_weight(&entry->traits) * total_weight(&kind->traits), before = 0;
    for (size_t pair = 0; pair < pairs; pair++) {
        draft_state shared = state_at(&entry->traits, pair / own_count),
                    own = state_at(&kind->traits, pair % own_count);
        if (shared.weight * own.weight == 0)
            continue;
        uint64_t *facts = states + (size_t)recipe->state_count * domain->fact_words;
        starting_state(domain, facts);
        TRY(add_to_state(assembly, shared.facts, facts));
        TRY(add_to_state(assembly, own.facts, facts));
        TRY(add_to_state(assembly, kind_fact, facts));
        starts[recipe->state_count++] = (uint32_t)MIN(before / total * 0x1p32, UINT32_MAX);
        before += shared.weight * own.weight;
    }
    return THRONG_OK;
}

static throng_status compile_chances(const assembly *assembly, const draft_traits *shared,
                                     const draft_traits *own, recipe *recipe) {
    domain *domain = assembly->domain;
    uint32_t count = shared->chances.count + own->chances.count;
    chance *chances = ARENA_NEW(&domain->arena, chance, count);
    uint64_t *seen = ARENA_NEW(&domain->arena, uint64_t, count ? domain->fact_words : 0);
    TRY_MEMORY(assembly->error, chances && seen);
    for (uint32_t i = 0; i < count; i++) {
        tagged written = i < shared->chances.count ? shared->chances.items[i]
                                                   : own->chances.items[i - shared->chances.count];
        const tag *tag = &assembly->tags[written.tag];
        change change = change_of(domain, tag);
        if (seen[change.word] & change.mask)
            return REFUSE_AT(assembly->error, tag->location, "'%.*s' has two chances",
                             QUOTE(tag->name));
        seen[change.word] |= change.mask;
        /* Salted by name, so that adding a chance moves no other. */
        chances[i] = (chance){
            {change.mask, change.word}, (uint64_t)(written.number * 0x1p63), text_hash(tag->name)};
    }
    recipe->chances = chances;
    recipe->chance_count = count;
    return THRONG_OK;
}

throng_status compile_recipe(const assembly *assembly, const draft_entry *entry,
                             const draft_kind *kind, recipe *recipe) {
    static const draft_kind no_kind;
    range kind_fact = {kind ? kind->fact : 0, kind != NULL};
    recipe->kind = kind ? (uint32_t)(kind - assembly->builder->kinds.items) : THRONG_NONE;
    kind = kind ? kind : &no_kind;
    recipe->then = entry->def.then;
    recipe->speed = is_given(&kind->traits.speed)    ? kind->traits.speed
                    : is_given(&entry->traits.speed) ? entry->traits.speed
                                                     : (throng_speed){.a = USUAL_SPEED};
    TRY_MEMORY(assembly->error, domain_keep_duration(assembly->domain, &recipe->speed));
    TRY(compile_goals(assembly, kind->traits.goals.count ? &kind->traits : &entry->traits, recipe));
    TRY(compile_states(assembly, entry, kind, kind_fact, recipe));
    return compile_chances(assembly, &entry->traits, &kind->traits, recipe);
}
