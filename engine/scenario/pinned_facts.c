#include "scenario/pinned_facts.h"

static bool is_of_facts(const domain *domain, condition condition) {
    FOR_RANGE(i, condition.atoms)
        if (domain->atoms[domain->lists.items[i]].variable >= domain->fact_count)
            return false;
    return true;
}

bool list_pinned_facts(const domain *domain, arena *arena, pinned_facts *pinned) {
    *pinned = (pinned_facts){
        domain->variables, domain->fact_count,
        ARENA_NEW(arena, const char *, domain->generated_count - domain->literal_count), 0};
    for (uint32_t goal = domain->literal_count; pinned->goals && goal < domain->generated_count;
         goal++)
        if (is_of_facts(domain, domain->goals[goal].facts))
            pinned->goals[pinned->goal_count++] = domain->goals[goal].name;
    return pinned->goals;
}

static throng_status append_pinned(draft *draft, const pinned_facts *pinned, throng_error *error) {
    range tags;
    for (uint32_t i = 0; i < pinned->goal_count; i++)
        TRY(draft_tags(draft, pinned->goals[i], AS_GOAL, &tags, error));
    FOR_ARRAY(fact, pinned->facts, pinned->fact_count)
        TRY_MEMORY(error, VECTOR_PUSH(draft->arena.memory, &draft->tags,
                                      (tag){text_of(fact->name), .amount = fact->most,
                                            .role = KEEPS_FACT}));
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
                                        bool edited, throng_scenario **scenario,
                                        throng_error *error) {
    size_t own_tags = builder->draft.tags.count;
    throng_status status = append_pinned(&builder->draft, pinned, error);
    if (status == THRONG_OK)
        status = scenario_compile(builder, edited, scenario, error);
    builder->draft.tags.count = own_tags;
    if (status != THRONG_OK || find_former_facts(*scenario, &builder->draft))
        return status;
    throng_scenario_release(*scenario);
    *scenario = NULL;
    return OUT_OF_MEMORY(error);
}
