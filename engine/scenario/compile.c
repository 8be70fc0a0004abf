/* From a builder to a scenario. */
#include "crowd/durations.h"
#include "domain/lookup.h"
#include "scenario/scenario.h"

#include <string.h>

throng_status assemble_name(const assembly *assembly, names *names, const tag *name,
                            const char *plural) {
    size_t next = names->spellings.count;
    uint32_t number = names_add(names, &assembly->domain->arena, name->name);
    TRY_MEMORY(assembly->error, number != THRONG_NONE);
    return number == next ? THRONG_OK
                          : REFUSE_AT(assembly->error, name->location, "two %s are named '%.*s'",
                                      plural, QUOTE(name->name));
}

throng_status assemble_delay(const assembly *assembly, throng_duration delay, uint32_t *number) {
    throng_scenario *scenario = assembly->scenario;
    *number = 0;
    if (delay.distribution == THRONG_FIXED && delay.a == 0)
        return THRONG_OK;
    TRY_MEMORY(assembly->error, domain_keep_duration(assembly->domain, &delay) &&
                                    VECTOR_PUSH(&scenario->memory, &scenario->delays, delay));
    *number = (uint32_t)scenario->delays.count;
    return THRONG_OK;
}

throng_status assemble_shape(const assembly *assembly, throng_shape written, throng_shape *shape,
                             vec *centre, double *square_metres) {
    *shape = written;
    shape->xy =
        arena_copy(&assembly->domain->arena, written.xy, written.corner_count, 2 * sizeof(double));
    *centre = centre_of(&assembly->scenario->venue, written, square_metres);
    return MEMORY_STATUS(assembly->error, shape->xy);
}

throng_status check_fact_or_global(const domain *domain, const tag *tag, bool wants_global,
                                   throng_error *error) {
    if ((variable_of(domain, tag) >= domain->fact_count) == wants_global)
        return THRONG_OK;
    return REFUSE_AT(error, tag->location, "'%.*s' is %s, but %s is wanted here", QUOTE(tag->name),
                     kind_phrase(wants_global ? THRONG_FACT : THRONG_GLOBAL),
                     kind_phrase(wants_global ? THRONG_GLOBAL : THRONG_FACT));
}

throng_status assemble_atoms(const assembly *assembly, range tags, bool globals, numbers *atoms) {
    domain *domain = assembly->domain;
    TRY_MEMORY(assembly->error, NEW_LIST(&domain->arena, atoms, tags.count));
    uint32_t *items = atoms->items;
    FOR_SLICE(tag, assembly->tags, tags) {
        TRY(check_fact_or_global(domain, tag, globals, assembly->error));
        *items++ = goal_of(domain, tag);
    }
    return THRONG_OK;
}

/* Only the floor knows an area's level, so this follows compile_floor. */
static void hash_locations(throng_scenario *scenario) {
    for (uint32_t area = 0; area < scenario->venue.written_count; area++) {
        area_def *def = &scenario->venue.areas[area];
        def->location = location_of(def->shape, throng_level_of_place(scenario, THRONG_AREA, area));
    }
}

static throng_status compile(throng_scenario *scenario, const throng_builder *builder, bool edited,
                             throng_error *error) {
    domain *domain = &scenario->domain;
    TRY(domain_compile(domain, &scenario->memory, &builder->draft, error));
    scenario->tick_seconds = builder->tick_seconds;
    scenario->start_time = builder->has_start_time ? builder->mind.start_seconds : -1;
    scenario->edited = edited;
    scenario->title = arena_text(&domain->arena, builder->title, strlen(builder->title));
    scenario->host = arena_text(&domain->arena, builder->host, strlen(builder->host));
    bool *reachable = edited ? ARENA_NEW(&domain->arena, bool, domain->goal_count) : NULL;
    TRY_MEMORY(error, scenario->title && scenario->host && (!edited || reachable));
    if (edited)
        find_reachable_goals(domain, &builder->draft, reachable);

    assembly assembly = {scenario, builder, domain, builder->draft.tags.items, reachable, error};
    TRY(check_times(domain, &builder->draft, scenario->tick_seconds, error));
    TRY(compile_areas(&assembly));
    TRY(compile_entries(&assembly));
    TRY(compile_kind_traits(&assembly));
    TRY(compile_stations(&assembly));
    TRY(compile_floor(&assembly));
    hash_locations(scenario);
    TRY(compile_events(&assembly));
    TRY(compile_measures(&assembly));
    scenario->mind =
        (mind){.cycle_ticks = MAX(1, tick_at(builder->mind.cycle_seconds, builder->tick_seconds)),
               .tick_seconds = builder->tick_seconds,
               .has_positions = scenario->venue.area_count > 0 || scenario->floor.is_walked};
    TRY(mind_compile(&scenario->mind, domain, &builder->mind, &builder->draft, error));
    TRY(compile_populations(&assembly));
    return warn_of_likely_mistakes(&assembly);
}

throng_status scenario_compile(const throng_builder *builder, bool edited,
                               throng_scenario **scenario, throng_error *error) {
    *scenario = create_with_memory(&builder->memory.allocator, sizeof **scenario);
    TRY_MEMORY(error, *scenario);
    throng_builder expanded = *builder;
    arena scratch = {.memory = &scenario_hold(*scenario)->memory};
    throng_status status = expand_comparisons(&expanded.draft, &scratch, error);
    if (status == THRONG_OK)
        status = shape_reachable_places(&expanded, &scratch, error);
    if (status == THRONG_OK)
        status = expand_fixture_names(&expanded, &scratch, error);
    if (status == THRONG_OK)
        status = compile(*scenario, &expanded, edited, error);
    arena_release(&scratch);
    if (status != THRONG_OK) {
        throng_scenario_release(*scenario);
        *scenario = NULL;
    }
    return status;
}

throng_status throng_compile(const throng_builder *builder, throng_scenario **scenario,
                             throng_error *error) {
    REQUIRE(error, builder && scenario);
    return scenario_compile(builder, false, scenario, error);
}
