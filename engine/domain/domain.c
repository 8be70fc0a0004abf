#include "domain/compiler.h"

static throng_status warn_of_unread_facts(compiler *compiler) {
    domain *domain = compiler->domain;
    bool *settled = ARENA_NEW(&compiler->scratch, bool, domain->goal_count);
    TRY_MEMORY(compiler->error, settled);

    const tag *end = compiler->tags + compiler->draft->tags.count;
    for (const tag *tag = compiler->tags; tag < end; tag++)
        if ((tag->role == AS_NEED || tag->role == AS_STEP || tag->role == AS_GOAL ||
             (tag->role == AS_READ && names_find(&domain->names, tag->name) != THRONG_NONE)) &&
            goal_of(domain, tag) < domain->atom_count)
            settled[variable_of(domain, tag)] = true;

    for (const tag *tag = compiler->tags; tag < end; tag++) {
        if (tag->role != DEFINES_FACT && tag->role != AS_EFFECT && tag->role != AS_START)
            continue;
        uint32_t fact = variable_of(domain, tag);
        if (fact >= domain->fact_count || settled[fact] || domain->variables[fact].is_target ||
            tag_is_kind_fact(compiler->tags, tag))
            continue;
        settled[fact] = true;
        TRY(WARN_AT(domain, compiler->error, tag->location, "nothing reads the fact '%s'%s",
                    domain->variables[fact].name, wording_advice(domain, tag)));
    }
    return THRONG_OK;
}

static throng_status run_passes(compiler *compiler) {
    for (size_t i = 0; i < compiler->draft->warnings.count; i++)
        APPEND(compiler, warnings, compiler->draft->warnings.items[i]);
    TRY(resolve_names(compiler));
    TRY(translate(compiler));
    TRY(generate_tasks(compiler));
    TRY(analyse(compiler));
    TRY(prepare_draws(compiler));
    choose_routes(compiler->domain);
    return warn_of_unread_facts(compiler);
}

throng_status domain_compile(domain *domain, memory *memory, const draft *draft,
                             throng_error *error) {
    *domain = (struct domain){.arena.memory = memory, .normaliser = draft->normaliser};
    compiler compiler = {.domain = domain,
                         .draft = draft,
                         .tags = draft->tags.items,
                         .memory = memory,
                         .scratch.memory = memory,
                         .error = error};
    throng_status status = run_passes(&compiler);
    memory_release(memory, compiler.compound_goals.items);
    arena_release(&compiler.scratch);
    return status;
}

bool domain_keep_duration(domain *domain, throng_duration *duration) {
    if (duration->value_count == 0)
        return true;
    duration->values =
        arena_copy(&domain->arena, duration->values, duration->value_count, sizeof(double));
    return duration->values;
}

bool domain_warn(domain *domain, const throng_error *warning) {
    return domain->warnings.count == MOST_WARNINGS ||
           VECTOR_PUSH(domain->arena.memory, &domain->warnings, *warning);
}

void domain_release(domain *domain) {
    memory *memory = domain->arena.memory;
    RELEASE_ALL(memory, domain->meanings.items, domain->operations.items, domain->methods.items,
                domain->steps.items, domain->tests.items, domain->changes.items,
                domain->effects.items, domain->lists.items, domain->proof_tests.items,
                domain->warnings.items);
    names_release(&domain->names, memory);
    names_release(&domain->target_names, memory);
    names_release(&domain->good_names, memory);
    arena_release(&domain->arena);
}
