#include "domain/lookup.h"
#include "world/scenario.h"

enum { MOST_ARRIVALS_A_TICK = 10000000 };

typedef struct entry_compiler {
    domain *domain;
    const tag *tags;
    const draft_entry *written;
    recipe *recipe;
    throng_error *error;
} entry_compiler;

static throng_status compile_goals(const entry_compiler *compiler) {
    range tags = compiler->written->goals;
    uint32_t *goals = ARENA_NEW(&compiler->domain->arena, uint32_t, tags.count + 1), count = 0;
    if (!goals)
        return OUT_OF_MEMORY(compiler->error);
    goals[0] = THRONG_NONE;
    for (size_t done = 0, length; done < tags.count; done += length) {
        const tag *first = &compiler->tags[tags.first + done];
        length = goal_length(first, tags.count - done);
        TRY(goal_of_joined(compiler->domain, first, length, &goals[count++], compiler->error));
    }
    compiler->recipe->goals = goals;
    compiler->recipe->goal_count = MAX(count, 1);
    return THRONG_OK;
}

static throng_status compile_state(const entry_compiler *compiler, range tags, uint64_t *facts) {
    FOR_RANGE(i, tags) {
        change change = change_of(compiler->domain, &compiler->tags[i]);
        facts[change.word] = changed_word(&change, facts[change.word]);
    }
    FOR_RANGE(i, tags) {
        const tag *tag = &compiler->tags[i];
        change change = change_of(compiler->domain, tag);
        if ((facts[change.word] & change.mask) != change.value)
            return REFUSE_AT(compiler->error, tag->place, "this state gives '%.*s' two values",
                             QUOTE(tag->name));
    }
    return THRONG_OK;
}

static throng_status compile_states(const entry_compiler *compiler) {
    const draft_entry *written = compiler->written;
    domain *domain = compiler->domain;
    size_t most = MAX(written->state_count, 1), count = 0;
    uint64_t *states = ARENA_NEW(&domain->arena, uint64_t, most * domain->fact_words);
    uint32_t *starts = ARENA_NEW(&domain->arena, uint32_t, most);
    if (!states || !starts)
        return OUT_OF_MEMORY(compiler->error);

    const draft_state *end = written->states + written->state_count;
    double total = 0, before = 0;
    for (const draft_state *state = written->states; state < end; state++)
        total += state->weight;
    for (const draft_state *state = written->states; state < end; state++) {
        if (state->weight == 0)
            continue;
        TRY(compile_state(compiler, state->facts, states + count * domain->fact_words));
        starts[count++] = (uint32_t)MIN(before / total * 0x1p32, UINT32_MAX);
        before += state->weight;
    }
    compiler->recipe->states = states;
    compiler->recipe->state_starts = starts;
    compiler->recipe->state_count = (uint32_t)MAX(count, 1);
    return THRONG_OK;
}

static throng_status compile_chances(const entry_compiler *compiler) {
    const draft_entry *written = compiler->written;
    domain *domain = compiler->domain;
    chance *chances = ARENA_NEW(&domain->arena, chance, written->chance_count);
    uint64_t *seen =
        ARENA_NEW(&domain->arena, uint64_t, written->chance_count ? domain->fact_words : 0);
    if (!chances || !seen)
        return OUT_OF_MEMORY(compiler->error);
    for (uint32_t i = 0; i < written->chance_count; i++) {
        const tag *tag = &compiler->tags[written->chances[i].fact];
        change change = change_of(domain, tag);
        if (seen[change.word] & change.mask)
            return REFUSE_AT(compiler->error, tag->place, "'%.*s' has two chances",
                             QUOTE(tag->name));
        seen[change.word] |= change.mask;
        /* Salted by name, so that adding a chance moves no other. */
        chances[i] = (chance){{change.mask, change.word},
                              (uint64_t)(written->chances[i].probability * 0x1p63),
                              text_hash(tag->name)};
    }
    compiler->recipe->chances = chances;
    compiler->recipe->chance_count = written->chance_count;
    return THRONG_OK;
}

static throng_status compile_entry(throng_scenario *scenario, const throng_builder *builder,
                                   uint32_t index, throng_error *error) {
    const draft_entry *written = &builder->entries.items[index];
    uint32_t number = names_add(&scenario->entry_names, &scenario->domain.arena, written->name);
    if (number == THRONG_NONE)
        return OUT_OF_MEMORY(error);
    if (number != index)
        return REFUSE_AT(error, written->place, "two entries are named '%s'", written->name.start);

    entry *entry = &scenario->entries[index];
    *entry = (struct entry){.recipe.then = written->then,
                            .agents = written->agents,
                            .rate = written->rate * scenario->tick_seconds,
                            .salt = text_hash(written->name)};
    if (entry->rate > MOST_ARRIVALS_A_TICK)
        return REFUSE_AT(error, written->rate_place, "at most %d agents may arrive in a tick",
                         MOST_ARRIVALS_A_TICK);
    entry_compiler compiler = {&scenario->domain, builder->draft.tags.items, written,
                               &entry->recipe, error};
    TRY(compile_goals(&compiler));
    TRY(compile_states(&compiler));
    return compile_chances(&compiler);
}

throng_status compile_entries(throng_scenario *scenario, const throng_builder *builder,
                              throng_error *error) {
    scenario->entry_count = (uint32_t)builder->entries.count;
    scenario->entries = ARENA_NEW(&scenario->domain.arena, entry, scenario->entry_count);
    if (!scenario->entries)
        return OUT_OF_MEMORY(error);
    uint64_t agents = 0;
    for (uint32_t index = 0; index < scenario->entry_count; index++) {
        TRY(compile_entry(scenario, builder, index, error));
        if ((agents += scenario->entries[index].agents) > THRONG_MAX_AGENTS)
            return REFUSE_AT(error, builder->entries.items[index].place,
                             "a world may have at most %d agents", THRONG_MAX_AGENTS);
    }
    return THRONG_OK;
}
