/* The public calls that compile a scenario and look things up in it. */
#include "world/scenario.h"

#include "domain/lookup.h"
#include "world/timers.h"

#include <string.h>

static throng_status compile(throng_scenario *scenario, const throng_builder *builder,
                             throng_error *error) {
    TRY(domain_compile(&scenario->domain, &scenario->memory, &builder->draft, error));
    scenario->tick_seconds = builder->tick_seconds;
    scenario->title = arena_text(&scenario->domain.arena, builder->title, strlen(builder->title));
    if (!scenario->title)
        return OUT_OF_MEMORY(error);
    TRY(check_times(&scenario->domain, &builder->draft, scenario->tick_seconds, error));
    return compile_entries(scenario, builder, error);
}

throng_status throng_compile(const throng_builder *builder, throng_scenario **scenario,
                             throng_error *error) {
    REQUIRE(error, builder && scenario);
    *scenario = create_with_memory(&builder->memory.allocator, sizeof **scenario);
    if (!*scenario)
        return OUT_OF_MEMORY(error);
    throng_status status = compile(scenario_hold(*scenario), builder, error);
    if (status != THRONG_OK) {
        throng_scenario_release(*scenario);
        *scenario = NULL;
    }
    return status;
}

throng_scenario *scenario_hold(throng_scenario *scenario) {
    scenario->holders++;
    return scenario;
}

void throng_scenario_release(throng_scenario *scenario) {
    if (!scenario || --scenario->holders > 0)
        return;
    names_release(&scenario->entry_names, &scenario->memory);
    domain_release(&scenario->domain);
    destroy_with_memory(scenario);
}

const char *throng_title(const throng_scenario *scenario) {
    return scenario ? scenario->title : "";
}

double throng_tick_seconds(const throng_scenario *scenario) {
    return scenario ? scenario->tick_seconds : 0;
}

uint32_t throng_count(const throng_scenario *scenario, throng_kind kind) {
    if (!scenario || (unsigned)kind > THRONG_GOAL)
        return 0;
    const domain *domain = &scenario->domain;
    const uint32_t counts[] = {[THRONG_FACT] = domain->fact_count,
                               [THRONG_GLOBAL] = domain->global_count,
                               [THRONG_ACTION] = domain->action_count,
                               [THRONG_TASK] = domain->task_count - domain->generated_count,
                               [THRONG_ENTRY] = scenario->entry_count,
                               [THRONG_GOAL] = domain->goal_count};
    return counts[kind];
}

const char *throng_name(const throng_scenario *scenario, throng_kind kind, uint32_t index) {
    if (index >= throng_count(scenario, kind))
        return NULL;
    const domain *domain = &scenario->domain;
    switch (kind) {
    case THRONG_FACT:
        return domain->variables[index].name;
    case THRONG_GLOBAL:
        return domain->variables[domain->fact_count + index].name;
    case THRONG_ACTION:
        return action_name(domain, index);
    case THRONG_TASK:
        return domain->goals[domain->generated_count + index].name;
    case THRONG_ENTRY:
        return scenario->entry_names.spellings.items[index].start;
    default:
        return domain->goals[index].name;
    }
}

throng_status throng_find(const throng_scenario *scenario, throng_kind kind, const char *name,
                          uint32_t *index, throng_error *error) {
    REQUIRE(error, scenario && name && index && (unsigned)kind <= THRONG_GOAL);
    text wanted = text_trim(text_of(name));
    if (kind == THRONG_GOAL)
        return lookup_goal(&scenario->domain, name, index, error);
    if (kind == THRONG_ENTRY)
        return lookup_among(&scenario->entry_names, kind, wanted, (place){0}, index, error);
    return lookup_name(&scenario->domain, kind, wanted, index, error);
}

uint32_t throng_fact_most(const throng_scenario *scenario, uint32_t fact) {
    return fact < throng_count(scenario, THRONG_FACT) ? scenario->domain.variables[fact].most : 0;
}

bool throng_takes_host(const throng_scenario *scenario, uint32_t action) {
    return action < throng_count(scenario, THRONG_ACTION) &&
           scenario->domain.actions[action].takes.distribution == THRONG_HOST;
}

bool throng_warning(const throng_scenario *scenario, size_t index, throng_error *warning) {
    if (!scenario || !warning || index >= scenario->domain.warnings.count)
        return false;
    *warning = scenario->domain.warnings.items[index];
    return true;
}
