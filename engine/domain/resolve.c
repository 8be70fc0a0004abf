#include "domain/compiler.h"

/* The name's meaning, which is NO_MEANING if it is new; null if memory ran out. */
static meaning *intern(domain *domain, text name) {
    uint32_t number = names_add(&domain->names, &domain->arena, name);
    if (number == THRONG_NONE ||
        (number == domain->meanings.count &&
         !VECTOR_PUSH(domain->arena.memory, &domain->meanings, NO_MEANING)))
        return NULL;
    return &domain->meanings.items[number];
}

static bool is_definition(const tag *tag) {
    return tag->role <= DEFINES_TASK;
}

static bool implies_fact(const tag *tag) {
    return (tag->role == AS_EFFECT || tag->role == AS_START) && tag->relation == IS_TRUE &&
           !tag->marked_global;
}

static throng_status define_names(compiler *compiler) {
    domain *domain = compiler->domain;
    uint32_t counts[THRONG_TASK + 1] = {0};
    const tag *end = compiler->tags + compiler->draft->tags.count;
    for (const tag *tag = compiler->tags; tag < end; tag++) {
        meaning *meaning = intern(domain, tag->name);
        if (!meaning)
            return OUT_OF_MEMORY(compiler->error);
        if (!is_definition(tag))
            continue;
        if (meaning->index != THRONG_NONE)
            return REFUSE_AT(compiler->error, tag->place,
                             "'%.*s' is already the name of %s; a name means one thing",
                             QUOTE(tag->name), kind_phrase(meaning->kind));
        *meaning = (struct meaning){tag->role, counts[tag->role]++};
    }
    for (const tag *tag = compiler->tags; tag < end; tag++) {
        meaning *meaning = &domain->meanings.items[names_find(&domain->names, tag->name)];
        if (implies_fact(tag) && meaning->index == THRONG_NONE)
            *meaning = (struct meaning){THRONG_FACT, counts[THRONG_FACT]++};
    }
    domain->fact_count = counts[THRONG_FACT];
    domain->global_count = counts[THRONG_GLOBAL];
    domain->action_count = counts[THRONG_ACTION];
    domain->literal_count = 2 * (domain->fact_count + domain->global_count);
    return THRONG_OK;
}

_Static_assert((int)DEFINES_FACT == THRONG_FACT && (int)DEFINES_GLOBAL == THRONG_GLOBAL &&
                   (int)DEFINES_ACTION == THRONG_ACTION && (int)DEFINES_TASK == THRONG_TASK,
               "a definition's role is the kind that it defines");

static place first_mention(const compiler *compiler, const char *name) {
    const tag *tag = compiler->tags;
    while (!text_same(tag->name, text_of(name)))
        tag++;
    return tag->place;
}

/* Packs variables into the words from `*words` on. A counter never straddles two. */
static throng_status pack(compiler *compiler, range variables, const char *what, uint32_t *words) {
    uint32_t used = 0;
    FOR_RANGE(index, variables) {
        variable *variable = &compiler->domain->variables[index];
        uint32_t width = 32 - (uint32_t)__builtin_clz(variable->most);
        if (used % 64 + width > 64)
            used = (uint32_t)words_for(used) * 64;
        if (used + width > THRONG_MAX_FACT_BITS)
            return REFUSE_AT(compiler->error, first_mention(compiler, variable->name),
                             "a scenario's %s may take at most %d bits", what,
                             THRONG_MAX_FACT_BITS);
        variable->word = *words + used / 64;
        variable->mask = (((uint64_t)1 << width) - 1) << used % 64;
        used += width;
    }
    *words += (uint32_t)words_for(used);
    return THRONG_OK;
}

static throng_status lay_out_variables(compiler *compiler) {
    domain *domain = compiler->domain;
    domain->variables = ARENA_NEW(&domain->arena, variable, domain->literal_count / 2);
    if (!domain->variables)
        return OUT_OF_MEMORY(compiler->error);
    for (size_t number = 0; number < domain->meanings.count; number++) {
        tag named = {.name = domain->names.spellings.items[number]};
        if (domain->meanings.items[number].kind <= THRONG_GLOBAL)
            domain->variables[variable_of(domain, &named)] =
                (variable){.name = named.name.start, .most = 1};
    }
    for (size_t i = 0; i < compiler->draft->tags.count; i++)
        if (compiler->tags[i].role == DEFINES_FACT)
            domain->variables[variable_of(domain, &compiler->tags[i])].most =
                compiler->tags[i].amount;

    TRY(pack(compiler, (range){0, domain->fact_count}, "facts", &domain->fact_words));
    domain->state_words = domain->fact_words;
    return pack(compiler, (range){domain->fact_count, domain->global_count}, "globals",
                &domain->state_words);
}

static throng_status name_compound_goal(compiler *compiler, range tags) {
    domain *domain = compiler->domain;
    char *buffer = memory_allocate(compiler->memory, tags.count, TAG_SPELLING_BYTES);
    meaning *meaning =
        buffer ? intern(domain, spell_goal(domain, &compiler->tags[tags.first], tags.count, buffer))
               : NULL;
    memory_release(compiler->memory, buffer);
    if (!meaning)
        return OUT_OF_MEMORY(compiler->error);
    if (meaning->index != THRONG_NONE)
        return THRONG_OK;
    meaning->index = domain->literal_count + (uint32_t)compiler->compound_goals.count;
    return VECTOR_PUSH(compiler->memory, &compiler->compound_goals, tags)
               ? THRONG_OK
               : OUT_OF_MEMORY(compiler->error);
}

static throng_status number_goals(compiler *compiler) {
    domain *domain = compiler->domain;
    uint32_t tag_count = (uint32_t)compiler->draft->tags.count;
    for (uint32_t i = 0; i < tag_count; i++) {
        const tag *tag = &compiler->tags[i];
        if (is_definition(tag))
            continue;
        TRY(check_tag(domain, tag, tag->joined || (i + 1 < tag_count && tag[1].joined),
                      compiler->error));
        if (tag_has_amount(tag) &&
            (tag->role == AS_NEED || tag->role == AS_STEP || tag->role == AS_GOAL))
            TRY(name_compound_goal(compiler, (range){i, 1}));
    }
    domain->atom_count = domain->literal_count + (uint32_t)compiler->compound_goals.count;

    for (range goal = {0}; (goal.first += goal.count) < tag_count;) {
        goal.count = (uint32_t)goal_length(&compiler->tags[goal.first], tag_count - goal.first);
        if (goal.count > 1)
            TRY(name_compound_goal(compiler, goal));
    }
    domain->generated_count = domain->literal_count + (uint32_t)compiler->compound_goals.count;
    domain->task_count = domain->generated_count + (uint32_t)compiler->draft->tasks.count;
    domain->goal_count = domain->task_count + domain->action_count;
    return THRONG_OK;
}

static throng_status name_goals(compiler *compiler) {
    domain *domain = compiler->domain;
    domain->goals = ARENA_NEW(&domain->arena, goal, domain->goal_count);
    if (!domain->goals)
        return OUT_OF_MEMORY(compiler->error);
    for (size_t number = 0; number < domain->meanings.count; number++) {
        tag named = {.name = domain->names.spellings.items[number]};
        uint32_t goal = goal_of(domain, &named);
        domain->goals[goal].name = named.name.start;
        if (goal >= domain->literal_count)
            continue;
        char buffer[TAG_SPELLING_BYTES];
        named.relation = IS_FALSE;
        text negated = spell_goal(domain, &named, 1, buffer);
        domain->goals[goal + 1].name = arena_text(&domain->arena, negated.start, negated.length);
        if (!domain->goals[goal + 1].name)
            return OUT_OF_MEMORY(compiler->error);
    }
    return THRONG_OK;
}

throng_status resolve_names(compiler *compiler) {
    TRY(define_names(compiler));
    TRY(lay_out_variables(compiler));
    TRY(number_goals(compiler));
    return name_goals(compiler);
}
