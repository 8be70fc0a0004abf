/* Warns of a gate line that would serve nobody, since no goal leads to its action. */
#include "scenario/population.h"

typedef struct goal_search {
    const domain *domain;
    bool *is_reached; /* By goal. */
    uint32_t *listed, count;
} goal_search;

static void reach(goal_search *s, uint32_t goal) {
    if (goal < s->domain->goal_count && !s->is_reached[goal]) {
        s->is_reached[goal] = true;
        s->listed[s->count++] = goal;
    }
}

static void reach_steps(goal_search *s, uint32_t goal) {
    const domain *domain = s->domain;
    FOR_SLICE(method, domain->methods.items, domain->goals[goal].methods)
        for (const step *step = &domain->steps.items[method->first_step]; step->kind != STEP_END;
             step++)
            if (step->kind == STEP_ACT || step->kind == STEP_WAIT)
                reach(s, domain->task_count + step->subject);
            else if (step->kind != STEP_CHECK)
                reach(s, step->subject);
}

/* Returns false if the scenario does not list the goals that agents may have. */
static bool reach_given_goals(goal_search *s, const throng_scenario *scenario) {
    FOR_ARRAY(entry, scenario->entries, scenario->entry_count) {
        if (entry->population)
            return false;
        FOR_ARRAY(recipe, entry->recipes, entry->recipe_count)
            FOR_ARRAY(goal, recipe->goals, recipe->goal_count)
                reach(s, *goal);
    }
    FOR_EACH(event, scenario->events)
        reach(s, any_goal_of(event));
    return s->count > 0 && scenario->mind.decider_count == 0;
}

static bool is_used(const goal_search *s, const area_def *gate) {
    FOR_EACH(action, gate->actions)
        if (s->is_reached[s->domain->task_count + *action])
            return true;
    return false;
}

throng_status warn_of_unused_gates(const assembly *assembly) {
    const throng_scenario *scenario = assembly->scenario;
    domain *domain = assembly->domain;
    if (scenario->stations.line_names.spellings.count == 0)
        return THRONG_OK;
    goal_search s = {domain, ARENA_NEW(&domain->arena, bool, domain->goal_count),
                     ARENA_NEW(&domain->arena, uint32_t, domain->goal_count), 0};
    TRY_MEMORY(assembly->error, s.is_reached && s.listed);
    if (!reach_given_goals(&s, scenario))
        return THRONG_OK;
    for (uint32_t i = 0; i < s.count; i++)
        if (s.listed[i] < domain->task_count)
            reach_steps(&s, s.listed[i]);
    const numbers *gates = scenario->stations.line_areas;
    FOR_EACH(line, assembly->builder->fixtures) {
        if (line->is_vehicle)
            continue;
        const area_def *gate = gates->count > 0 ? &scenario->venue.areas[*gates->items] : NULL;
        if (gate && gate->actions.count > 0 && !is_used(&s, gate))
            WARN(assembly, line->location,
                 "no goal of an entry or an event leads to '%s', so everyone passes the gate line "
                 "'%.*s' unserved; put that action in their plans",
                 throng_name(scenario, THRONG_ACTION, *gate->actions.items), QUOTE(line->name));
        gates++;
    }
    return THRONG_OK;
}
