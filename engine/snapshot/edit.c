/* Live edits. The world is furnished anew for the new scenario, and adopts its own past. */
#include "snapshot/memento.h"

#include <string.h>

static bool is_of_facts(const domain *domain, condition condition) {
    FOR_RANGE(i, condition.atoms)
        if (domain->atoms[domain->lists.items[i]].variable >= domain->fact_count)
            return false;
    return true;
}

bool heritage_of(const domain *domain, arena *arena, heritage *heritage) {
    *heritage = (struct heritage){
        domain->variables, domain->fact_count,
        ARENA_NEW(arena, const char *, domain->generated_count - domain->literal_count), 0};
    for (uint32_t goal = domain->literal_count; heritage->goals && goal < domain->generated_count;
         goal++)
        if (is_of_facts(domain, domain->goals[goal].facts))
            heritage->goals[heritage->goal_count++] = domain->goals[goal].name;
    return heritage->goals;
}

static throng_status append_heritage(draft *draft, const heritage *heritage, throng_error *error) {
    range tags;
    for (uint32_t i = 0; i < heritage->goal_count; i++)
        TRY(draft_tags(draft, heritage->goals[i], AS_GOAL, &tags, error));
    for (const variable *fact = heritage->facts; fact < heritage->facts + heritage->fact_count;
         fact++)
        if (!VECTOR_PUSH(draft->arena.memory, &draft->tags,
                         (tag){text_of(fact->name), .amount = fact->most, .role = KEEPS_FACT}))
            return OUT_OF_MEMORY(error);
    return THRONG_OK;
}

static bool find_former_facts(throng_scenario *scenario, const draft *draft) {
    domain *domain = &scenario->domain;
    bool *is_named = ARENA_NEW(&domain->arena, bool, domain->fact_count);
    if (!is_named)
        return false;
    for (size_t i = 0; i < draft->tags.count; i++) {
        const tag *tag = &draft->tags.items[i];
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

throng_status compile_with_heritage(throng_builder *builder, const heritage *heritage, bool edited,
                                    throng_scenario **scenario, throng_error *error) {
    size_t own_tags = builder->draft.tags.count;
    throng_status status = append_heritage(&builder->draft, heritage, error);
    if (status == THRONG_OK)
        status = scenario_compile(builder, edited, scenario, error);
    builder->draft.tags.count = own_tags;
    if (status != THRONG_OK || find_former_facts(*scenario, &builder->draft))
        return status;
    throng_scenario_release(*scenario);
    *scenario = NULL;
    return OUT_OF_MEMORY(error);
}

static bool refurnish(throng_world *world, throng_scenario *scenario, arena *arena) {
    memento past;
    if (!memento_of(world, arena, &past))
        return false;
    /* The parts point at one another, so the new ones are built in place and the old set aside. */
    const size_t kept = offsetof(throng_world, scenario);
    throng_world old;
    memcpy(&old, world, sizeof old);
    memset((char *)world + kept, 0, sizeof old - kept);
    bool adopted = world_furnish(world, scenario, past.totals.tick) &&
                   world_adopt(world, &past, &old.crowd.columns, &old.crowd.planner.frames, arena);
    world_unfurnish(adopted ? &old : world, &world->memory);
    if (!adopted)
        memcpy((char *)world + kept, (char *)&old + kept, sizeof old - kept);
    return adopted;
}

static throng_status edit(throng_world *world, throng_builder *builder, arena *arena,
                          throng_error *error) {
    heritage heritage;
    throng_scenario *scenario;
    if (!heritage_of(world->domain, arena, &heritage))
        return OUT_OF_MEMORY(error);
    TRY(compile_with_heritage(builder, &heritage, true, &scenario, error));
    bool done = refurnish(world, scenario, arena);
    throng_scenario_release(scenario);
    return done ? THRONG_OK : OUT_OF_MEMORY(error);
}

throng_status throng_edit(throng_world *world, throng_builder *builder, throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, builder);
    if (builder->tick_seconds != world->scenario->tick_seconds)
        return REFUSE(error, "the length of a tick cannot change while the world runs");
    arena arena = {.memory = &world->memory};
    throng_status status = edit(world, builder, &arena, error);
    arena_release(&arena);
    /* The edit stands even if the room cannot be had again; the ticks then allocate as they need.
     */
    if (status == THRONG_OK && world->reserved_agents > 0)
        (void)throng_reserve(world, world->reserved_agents, NULL);
    return status;
}

throng_scenario *throng_world_scenario(const throng_world *world) {
    return world ? world->scenario : NULL;
}
