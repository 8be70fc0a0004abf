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

static source_location first_mention(const compiler *compiler, const char *name) {
    const tag *tag = compiler->tags;
    while (!text_same(tag->name, text_of(name)))
        tag++;
    return tag->location;
}

static bool implies_fact(const domain *domain, const tag *tag) {
    if (tag->role == AS_COLUMN)
        return names_find(&domain->names, tag->name) != THRONG_NONE;
    return (tag->role == AS_EFFECT || tag->role == AS_START) && tag->relation == IS_TRUE &&
           !tag->marked_global;
}

static meaning *meaning_of_tag(const domain *domain, const tag *tag) {
    return &domain->meanings.items[names_find(&domain->names, tag->name)];
}

static throng_status refuse_twice(const compiler *compiler, const tag *tag, throng_kind kind) {
    return REFUSE_AT(compiler->error, tag->location,
                     "'%.*s' is already the name of %s; a name means one thing", QUOTE(tag->name),
                     kind_phrase(kind));
}

/* Finds names that are defined twice, in the order written. Their numbers come later. */
static throng_status intern_names(compiler *compiler) {
    const tag *end = compiler->tags + compiler->draft->tags.count;
    for (const tag *tag = compiler->tags; tag < end; tag++) {
        if (tag->role >= AS_LABEL)
            continue;
        meaning *meaning = intern(compiler->domain, tag->name);
        TRY_MEMORY(compiler->error, meaning);
        if (tag->role == KEEPS_FACT && meaning->kind != THRONG_FACT && meaning->kind != THRONG_GOAL)
            return REFUSE_AT(compiler->error, first_mention(compiler, tag->name.start),
                             "'%.*s' is a fact that agents still have, so it cannot become %s",
                             QUOTE(tag->name), kind_phrase(meaning->kind));
        if (tag->role > DEFINES_TASK)
            continue;
        if (meaning->kind != THRONG_GOAL)
            return refuse_twice(compiler, tag, meaning->kind);
        meaning->kind = tag->role;
    }
    return THRONG_OK;
}

_Static_assert((int)DEFINES_FACT == THRONG_FACT && (int)DEFINES_GLOBAL == THRONG_GLOBAL &&
                   (int)DEFINES_ACTION == THRONG_ACTION && (int)DEFINES_TASK == THRONG_TASK,
               "a definition's role is the kind that it defines");

/* Facts from before an edit go first, so that their bits never move. */
static void number_facts(compiler *compiler) {
    domain *domain = compiler->domain;
    const tag *end = compiler->tags + compiler->draft->tags.count;
    const role in_turn[] = {KEEPS_FACT, DEFINES_FACT, AS_EFFECT};
    for (size_t turn = 0; turn < LENGTH(in_turn); turn++) {
        for (const tag *tag = compiler->tags; tag < end; tag++) {
            if (in_turn[turn] == AS_EFFECT ? !implies_fact(domain, tag)
                                           : tag->role != in_turn[turn])
                continue;
            meaning *meaning = meaning_of_tag(domain, tag);
            if (meaning->index == THRONG_NONE)
                *meaning = (struct meaning){THRONG_FACT, domain->fact_count++};
        }
    }
}

static throng_status define_names(compiler *compiler) {
    domain *domain = compiler->domain;
    const draft *draft = compiler->draft;
    TRY(intern_names(compiler));
    domain->global_count = (uint32_t)draft->globals.count;
    domain->action_count = (uint32_t)draft->actions.count;
    for (uint32_t i = 0; i < domain->global_count; i++)
        meaning_of_tag(domain, draft_name(draft, draft->globals.items[i].own))->index = i;
    for (uint32_t i = 0; i < domain->action_count; i++)
        meaning_of_tag(domain, draft_name(draft, draft->actions.items[i].own))->index = i;
    for (uint32_t task = 0; task < draft->tasks.count; task++)
        meaning_of_tag(domain, draft_name(draft, draft->tasks.items[task].own))->index = task;
    number_facts(compiler);
    domain->literal_count = 2 * (domain->fact_count + domain->global_count);
    return THRONG_OK;
}

static uint32_t width_of(uint32_t most) {
    return 32 - (uint32_t)__builtin_clz(most);
}

/* Tags that keep facts come last, after any declaration. */
static throng_status set_range(compiler *compiler, const tag *tag) {
    if (tag->role != DEFINES_FACT && tag->role != KEEPS_FACT)
        return THRONG_OK;
    variable *fact = &compiler->domain->variables[variable_of(compiler->domain, tag)];
    if (tag->role == DEFINES_FACT || fact->most == 1)
        fact->most = tag->amount;
    if (fact->most < tag->amount || width_of(fact->most) != width_of(tag->amount))
        return REFUSE_AT(compiler->error, first_mention(compiler, fact->name),
                         "while agents have '%s', the top of its range must stay from %u to %u",
                         fact->name, tag->amount, (1U << width_of(tag->amount)) - 1);
    return THRONG_OK;
}

/* Packs variables into the words from `*words` on. A counter never straddles two. */
static throng_status pack(compiler *compiler, range variables, const char *what, uint32_t *words) {
    uint32_t used = 0;
    FOR_SLICE(variable, compiler->domain->variables, variables) {
        uint32_t width = width_of(variable->most);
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
    TRY_MEMORY(compiler->error, domain->variables);
    for (size_t number = 0; number < domain->meanings.count; number++) {
        tag named = {.name = domain->names.spellings.items[number]};
        if (domain->meanings.items[number].kind <= THRONG_GLOBAL)
            domain->variables[variable_of(domain, &named)] =
                (variable){.name = named.name.start, .most = 1};
    }
    for (size_t i = 0; i < compiler->draft->tags.count; i++)
        TRY(set_range(compiler, &compiler->tags[i]));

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
    TRY_MEMORY(compiler->error, meaning);
    if (meaning->index != THRONG_NONE)
        return THRONG_OK;
    meaning->index = domain->literal_count + (uint32_t)compiler->compound_goals.count;
    return VECTOR_PUSH(compiler->memory, &compiler->compound_goals, tags)
               ? THRONG_OK
               : OUT_OF_MEMORY(compiler->error);
}

/* Attributes and goods are not among the domain's names, so check_tag would call them unknown. */
static throng_status check_not_a_label(const compiler *compiler, const tag *used) {
    if (used->role == AS_ACTION || meaning_of_tag(compiler->domain, used)->index != THRONG_NONE)
        return THRONG_OK;
    FOR_ARRAY(label, compiler->tags, compiler->draft->tags.count) {
        if (label->role != AS_LABEL || !text_same(label->name, used->name))
            continue;
        if (label->names_good)
            return REFUSE_AT(compiler->error, used->location, "'%.*s' " GOOD_ADVICE,
                             QUOTE(used->name), QUOTE(used->name));
        if (label->names_attribute)
            return REFUSE_AT(
                compiler->error, used->location, "'%.*s' is an attribute, which %s",
                QUOTE(used->name),
                used->role == AS_EFFECT || used->role == AS_SETTING
                    ? "only a formula changes; put that under an action's `do`, or in a rule"
                : used->role == AS_START
                    ? "gets its first value from its own `starts`, or from a population"
                    : "plans cannot see; declare a fact, set it by a rule such as 'Hungry = Hunger "
                      "> 0.5', and use that fact here");
    }
    return THRONG_OK;
}

static throng_status number_goals(compiler *compiler) {
    domain *domain = compiler->domain;
    uint32_t tag_count = (uint32_t)compiler->draft->tags.count;
    for (uint32_t i = 0; i < tag_count; i++) {
        const tag *tag = &compiler->tags[i];
        if (!tag_is_mention(tag))
            continue;
        TRY(check_not_a_label(compiler, tag));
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
    TRY_MEMORY(compiler->error, domain->goals);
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
        TRY_MEMORY(compiler->error, domain->goals[goal + 1].name);
    }
    return THRONG_OK;
}

throng_status resolve_names(compiler *compiler) {
    TRY(define_names(compiler));
    TRY(lay_out_variables(compiler));
    TRY(number_targets(compiler));
    TRY(number_goals(compiler));
    return name_goals(compiler);
}
