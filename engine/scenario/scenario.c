/* The public calls that look things up in a scenario. */
#include "scenario/scenario.h"

#include "domain/lookup.h"
#include "scenario/population.h"
#include "throng/numbers.h"
#include "throng/targets.h"
#include "walk/measures/measure_set.h"

throng_scenario *scenario_hold(throng_scenario *scenario) {
    scenario->holders++;
    return scenario;
}

void throng_scenario_release(throng_scenario *scenario) {
    if (!scenario || --scenario->holders > 0)
        return;
    FOR_ARRAY(entry, scenario->entries, scenario->entries ? scenario->entry_count : 0)
        population_table_release(entry->table);
    names_release(&scenario->stations.line_names, &scenario->memory);
    names_release(&scenario->stations.vehicle_names, &scenario->memory);
    names_release(&scenario->measures.names, &scenario->memory);
    measure_set_release(scenario->measures.set, &scenario->memory);
    names_release(&scenario->entry_names, &scenario->memory);
    names_release(&scenario->area_names, &scenario->memory);
    throng_walk_destroy(scenario->floor.walk);
    names_release(&scenario->floor.ground_names, &scenario->memory);
    names_release(&scenario->floor.stairs_names, &scenario->memory);
    names_release(&scenario->kind_names, &scenario->memory);
    RELEASE_ALL(&scenario->memory, scenario->events.items, scenario->delays.items);
    mind_release(&scenario->mind, &scenario->memory);
    domain_release(&scenario->domain);
    destroy_with_memory(scenario);
}

const char *throng_title(const throng_scenario *scenario) {
    return scenario ? scenario->title : "";
}

const char *throng_host(const throng_scenario *scenario) {
    return scenario ? scenario->host : "";
}

static bool has_any(dated_list list) {
    FOR_EACH(item, list)
        if (item->value > 0)
            return true;
    return false;
}

bool throng_brings_agents(const throng_scenario *scenario) {
    if (!scenario)
        return false;
    FOR_ARRAY(entry, scenario->entries, scenario->entry_count)
        if (entry->agents > 0 || entry->table || has_any(entry->rates) || has_any(entry->timetable))
            return true;
    const stations *stations = &scenario->stations;
    FOR_ARRAY(vehicle, stations->vehicles, stations->vehicle_names.spellings.count)
        if (vehicle->sets_down_before > 0)
            return true;
    return false;
}

double throng_tick_seconds(const throng_scenario *scenario) {
    return scenario ? scenario->tick_seconds : 0;
}

/* Null for a kind whose names are the domain's. */
static const names *own_names(const throng_scenario *scenario, throng_kind kind) {
    return kind == THRONG_ENTRY        ? &scenario->entry_names
           : kind == THRONG_AREA       ? &scenario->area_names
           : kind == THRONG_AGENT_KIND ? &scenario->kind_names
           : kind == THRONG_TARGET     ? &scenario->domain.target_names
           : kind == THRONG_GOOD       ? &scenario->domain.good_names
                                       : mind_names(&scenario->mind, kind);
}

uint32_t throng_count(const throng_scenario *scenario, throng_kind kind) {
    if (!scenario || !is_kind(kind))
        return 0;
    if (own_names(scenario, kind))
        return (uint32_t)own_names(scenario, kind)->spellings.count;
    const domain *domain = &scenario->domain;
    const uint32_t counts[] = {[THRONG_FACT] = domain->fact_count,
                               [THRONG_GLOBAL] = domain->global_count,
                               [THRONG_ACTION] = domain->action_count,
                               [THRONG_TASK] = domain->task_count - domain->generated_count,
                               [THRONG_GOAL] = domain->goal_count,
                               [THRONG_EVENT] = scenario->written_event_count};
    return counts[kind];
}

double throng_start_time(const throng_scenario *scenario) {
    return scenario ? scenario->start_time : -1;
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
    case THRONG_GOAL:
        return domain->goals[index].name;
    case THRONG_EVENT:
        return scenario->event_names[index];
    default:
        return own_names(scenario, kind)->spellings.items[index].start;
    }
}

throng_status throng_find(const throng_scenario *scenario, throng_kind kind, const char *name,
                          uint32_t *index, throng_error *error) {
    REQUIRE(error, scenario && name && index && is_kind(kind));
    name_buffer buffer;
    text wanted = normal_name(scenario->domain.normaliser, text_trim(text_of(name)), &buffer);
    if (kind == THRONG_GOAL)
        return lookup_goal(&scenario->domain, name, index, error);
    for (uint32_t event = 0; kind == THRONG_EVENT && event < scenario->written_event_count;
         event++) {
        if (wanted.length > 0 && text_same(wanted, text_of(scenario->event_names[event]))) {
            *index = event;
            return THRONG_OK;
        }
    }
    if (own_names(scenario, kind))
        return lookup_among(own_names(scenario, kind), kind, wanted, (source_location){0}, index,
                            error);
    return lookup_name(&scenario->domain, kind, wanted, index, error);
}

uint32_t throng_fact_most(const throng_scenario *scenario, uint32_t fact) {
    return fact < throng_count(scenario, THRONG_FACT) ? scenario->domain.variables[fact].most : 0;
}

bool throng_takes_host(const throng_scenario *scenario, uint32_t action) {
    return action < throng_count(scenario, THRONG_ACTION) &&
           scenario->domain.actions[action].takes.distribution == THRONG_HOST;
}

uint32_t throng_target_of(const throng_scenario *scenario, uint32_t action) {
    return action < throng_count(scenario, THRONG_ACTION) ? scenario->domain.actions[action].target
                                                          : THRONG_NONE;
}

bool throng_gives_goal(const throng_scenario *scenario, uint32_t goal) {
    if (goal >= throng_count(scenario, THRONG_GOAL))
        return false;
    bool given = false;
    FOR_ARRAY(entry, scenario->entries, scenario->entry_count)
        FOR_ARRAY(recipe, entry->recipes, entry->recipe_count)
            FOR_ARRAY(own, recipe->goals, recipe->goal_count)
                given |= *own == goal;
    FOR_ARRAY(entry, scenario->entries, scenario->entry_count)
        given |= entry->population && list_contains(entry->population->goals, goal);
    FOR_EACH(event, scenario->events)
        given |= any_goal_of(event) == goal;
    return given;
}

bool throng_warning(const throng_scenario *scenario, size_t index, throng_error *warning) {
    if (!scenario || !warning || index >= scenario->domain.warnings.count)
        return false;
    *warning = scenario->domain.warnings.items[index];
    return true;
}

throng_shape throng_shape_of(const throng_scenario *scenario, throng_kind kind, uint32_t index) {
    if ((kind != THRONG_AREA && kind != THRONG_ENTRY) || index >= throng_count(scenario, kind))
        return (throng_shape){0};
    return kind == THRONG_AREA ? scenario->venue.areas[index].shape
                               : scenario->entries[index].shape;
}

const throng_polygons *throng_level_of(const throng_scenario *scenario, uint32_t level) {
    return scenario && level < scenario->floor.levels.count ? &scenario->floor.levels.items[level]
                                                            : NULL;
}

const throng_ground_def *throng_ground_of(const throng_scenario *scenario, uint32_t ground) {
    return scenario && ground < scenario->floor.grounds.count
               ? &scenario->floor.grounds.items[ground]
               : NULL;
}

const throng_stairs_def *throng_stairs_of(const throng_scenario *scenario, uint32_t stairs) {
    return scenario && stairs < scenario->floor.stairs.count ? &scenario->floor.stairs.items[stairs]
                                                             : NULL;
}

uint32_t throng_level_of_place(const throng_scenario *scenario, throng_kind kind, uint32_t index) {
    if ((kind != THRONG_AREA && kind != THRONG_ENTRY) || index >= throng_count(scenario, kind) ||
        scenario->floor.levels.count == 0)
        return 0;
    const floor_plan *plan = &scenario->floor;
    uint32_t site = kind == THRONG_AREA ? plan->area_sites[index] : plan->first_gate + index;
    return site == THRONG_NONE ? 0 : plan->sites.items[site].level;
}
