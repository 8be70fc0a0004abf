#include "scenario/pinned_facts.h"

#include <string.h>

static bool is_of_facts(const domain *domain, condition condition) {
    FOR_RANGE(i, condition.atoms)
        if (domain->atoms[domain->lists.items[i]].variable >= domain->fact_count)
            return false;
    return true;
}

static size_t write_name(char *to, size_t at, const char *name) {
    if (to)
        memcpy(to + at, name, strlen(name) + 1);
    return at + strlen(name) + 1;
}

/* Returns their length. With a null `to`, it only measures them. */
static size_t write_names(const domain *domain, char *to) {
    size_t length = 0;
    FOR_ARRAY(fact, domain->variables, domain->fact_count)
        length = write_name(to, length, fact->name);
    for (uint32_t goal = domain->literal_count; goal < domain->generated_count; goal++)
        if (is_of_facts(domain, domain->goals[goal].facts))
            length = write_name(to, length, domain->goals[goal].name);
    return length;
}

bool list_pinned_facts(const domain *domain, arena *arena, pinned_facts *pinned) {
    if (!NEW_LIST(arena, &pinned->names, write_names(domain, NULL)) ||
        !NEW_LIST(arena, &pinned->ranges, domain->fact_count))
        return false;
    write_names(domain, pinned->names.items);
    for (uint32_t fact = 0; fact < domain->fact_count; fact++)
        pinned->ranges.items[fact] = domain->variables[fact].most;
    return true;
}

bool pinned_facts_are_valid(const pinned_facts *pinned) {
    const char *names = pinned->names.items;
    if (pinned->names.count > 0 && names[pinned->names.count - 1] != '\0')
        return false;
    for (size_t fact = 0, at = 0; fact < pinned->ranges.count; fact++, at += strlen(names + at) + 1)
        if (at == pinned->names.count ||
            check_name(text_of(names + at), (source_location){0}, NULL) != THRONG_OK ||
            pinned->ranges.items[fact] - 1 >= THRONG_MAX_COUNTER)
            return false;
    return true;
}

static throng_status append_pinned(draft *draft, const pinned_facts *pinned, arena *scratch,
                                   throng_error *error) {
    const char *names = pinned->names.items;
    range tags;
    for (size_t i = 0, at = 0; at < pinned->names.count; i++, at += strlen(names + at) + 1)
        if (i >= pinned->ranges.count)
            TRY(draft_tags(draft, names + at, AS_GOAL, &tags, error));
    for (size_t i = 0, at = 0; i < pinned->ranges.count; i++, at += strlen(names + at) + 1) {
        name_buffer buffer;
        text normal = normal_name(draft->normaliser, text_of(names + at), &buffer);
        normal.start = arena_text(scratch, normal.start, normal.length);
        const tag fact = {normal, .amount = pinned->ranges.items[i], .role = KEEPS_FACT};
        TRY_MEMORY(error, normal.start && VECTOR_PUSH(draft->arena.memory, &draft->tags, fact));
    }
    return THRONG_OK;
}

static bool find_former_facts(throng_scenario *scenario, const draft *draft) {
    domain *domain = &scenario->domain;
    bool *is_named = ARENA_NEW(&domain->arena, bool, domain->fact_count);
    if (!is_named)
        return false;
    FOR_EACH(tag, draft->tags) {
        bool may_be_fact = tag->role < AS_LABEL || tag->role == AS_READ;
        uint32_t name = may_be_fact ? names_find(&domain->names, tag->name) : THRONG_NONE;
        if (name != THRONG_NONE && domain->meanings.items[name].kind == THRONG_FACT)
            is_named[domain->meanings.items[name].index] = true;
    }
    for (uint32_t fact = 0; fact < domain->fact_count; fact++)
        scenario->former_facts += is_named[fact] ? 0 : mix(fact + 1);
    if (scenario->former_facts == 0)
        return true;
    bool *is_former = ARENA_NEW(&domain->arena, bool, domain->goal_count);
    for (uint32_t goal = 0; is_former && goal < domain->generated_count; goal++)
        FOR_RANGE(i, domain->goals[goal].facts.atoms) {
            uint32_t variable = domain->atoms[domain->lists.items[i]].variable;
            is_former[goal] |= variable < domain->fact_count && !is_named[variable];
        }
    scenario->is_former_goal = is_former;
    return is_former;
}

throng_status compile_with_pinned_facts(throng_builder *builder, const pinned_facts *pinned,
                                        bool edited, arena *scratch, throng_scenario **scenario,
                                        throng_error *error) {
    size_t own_tags = builder->draft.tags.count;
    throng_status status = append_pinned(&builder->draft, pinned, scratch, error);
    if (status == THRONG_OK)
        status = scenario_compile(builder, edited, scenario, error);
    builder->draft.tags.count = own_tags;
    if (status != THRONG_OK || find_former_facts(*scenario, &builder->draft))
        return status;
    throng_scenario_release(*scenario);
    *scenario = NULL;
    return OUT_OF_MEMORY(error);
}
