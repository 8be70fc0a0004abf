#include "crowd/durations.h"
#include "domain/lookup.h"
#include "scenario/scenario.h"

enum { DEEPEST_ACTION_SEARCH = 64 };

static throng_status list_actions(const assembly *assembly, range tags, numbers *actions) {
    TRY_MEMORY(assembly->error,
               actions->items = ARENA_NEW(&assembly->domain->arena, uint32_t, tags.count));
    FOR_SLICE(tag, assembly->tags, tags) {
        uint32_t action = goal_of(assembly->domain, tag) - assembly->domain->task_count;
        if (!list_contains(*actions, action))
            actions->items[actions->count++] = action;
    }
    return THRONG_OK;
}

static throng_status list_tests(const assembly *assembly, range tags, bool globals,
                                const test **tests) {
    numbers atoms;
    TRY(assemble_atoms(assembly, tags, globals, &atoms));
    test *items = ARENA_NEW(&assembly->domain->arena, test, atoms.count);
    TRY_MEMORY(assembly->error, items);
    for (uint32_t i = 0; i < atoms.count; i++)
        items[i] = assembly->domain->atoms[atoms.items[i]].test;
    *tests = atoms.count > 0 ? items : NULL;
    return THRONG_OK;
}

static uint32_t longest_queue_of(const throng_area_def *def) {
    return def->longest_queue == THRONG_NO_ROOM ? 0
           : def->longest_queue == 0            ? ANY_LENGTH
                                                : def->longest_queue;
}

static throng_status check_batch(const assembly *assembly, const area_def *area,
                                 source_location where) {
    if (area->entry_gap > 0)
        return REFUSE_AT(assembly->error, where,
                         "a batch boards all at once, so it cannot have a flow limit; give the "
                         "door an area of its own");
    if (area->longest_queue == 0)
        return REFUSE_AT(assembly->error, where,
                         "a batch boards from its line, so its longest queue cannot be 0");
    if (area->longest_queue >= batch_size(area, area->capacity))
        return THRONG_OK;
    return WARN_AT(assembly->domain, assembly->error, where,
                   "this batch waits for %u, but its line turns agents away at %u",
                   area->batch_least, area->longest_queue);
}

static throng_status compile_area(const assembly *assembly, const draft_area *written,
                                  area_def *area) {
    throng_scenario *scenario = assembly->scenario;
    const throng_area_def *def = &written->def;
    bool batches = def->batch_every > 0 || written->batch_when.count > 0;
    *area = (area_def){.weight = def->weight,
                       .capacity = def->capacity,
                       .longest_queue = longest_queue_of(def),
                       .entry_gap = def->flow > 0 ? 1 / (def->flow * scenario->tick_seconds) : 0,
                       .priority_count = written->priority.count,
                       .first_line = scenario->venue.line_count,
                       .batch_least = MAX(def->batch_least, batches),
                       .batch_every = def->batch_every,
                       .counts_groups = def->counts_groups,
                       .keeps = def->keeps || written->released_by.count > 0,
                       .waits_when_closed = def->when_closed == THRONG_WAIT_THERE,
                       .starts_closed = def->closed};
    if (area->batch_least > 0)
        TRY(check_batch(assembly, area, name_of(assembly, written->own)->location));
    scenario->venue.line_count += area->priority_count + 1;
    scenario->has_patience |= def->longest_queue > 0;
    scenario->venue.has_weights |= area->weight != scenario->venue.areas->weight;
    scenario->venue.has_claims |= area->keeps;
    TRY(assemble_name(assembly, &scenario->area_names, name_of(assembly, written->own), "areas"));
    TRY(assemble_shape(assembly, def->shape, &area->shape, &area->centre, &area->square_metres));
    TRY(list_actions(assembly, written->actions, &area->actions));
    TRY(list_actions(assembly, written->released_by, &area->releasers));
    TRY(list_tests(assembly, written->priority, false, &area->priorities));
    area->service_seconds = area->keeps ? INFINITY : scenario->tick_seconds;
    FOR_EACH(number, area->actions) {
        const action *action = &assembly->domain->actions[*number];
        bool is_timed = !is_wait(action) && action->takes.distribution != THRONG_HOST;
        double seconds = is_timed ? mean_value(&action->takes) : INFINITY;
        area->service_seconds = MAX(area->service_seconds, seconds);
        area->times_groups |= action->per_member > 0;
    }
    return list_tests(assembly, written->batch_when, true, &area->batch_when);
}

static void choose_origin(const throng_builder *builder, venue *venue) {
    FOR_EACH(area, builder->areas)
        if (area->def.shape.corner_count > 0) {
            venue->origin_x = area->def.shape.xy[0];
            venue->origin_y = area->def.shape.xy[1];
            return;
        }
}

typedef struct action_search {
    const domain *domain;
    const venue *venue;
    uint32_t *of_task; /* Two more than the action, so that 0 is "not yet looked for". */
} action_search;

static uint32_t area_action_of_task(action_search *search, uint32_t task, unsigned depth);

/* The first action with areas. A generated task is for its own action, whatever comes before. */
static uint32_t area_action_of_method(action_search *search, uint32_t method, unsigned depth) {
    uint32_t found = THRONG_NONE;
    FOR_STEPS(step, search->domain, method) {
        if (step->kind == STEP_TASK && found == THRONG_NONE)
            found = area_action_of_task(search, step->subject, depth + 1);
        else if (step_acts(step) && search->venue->areas_of[step->subject].count > 0 &&
                 (found == THRONG_NONE || step->nested))
            return step->subject;
    }
    return found;
}

static uint32_t area_action_of_task(action_search *search, uint32_t task, unsigned depth) {
    if (search->of_task[task] == 0 && depth < DEEPEST_ACTION_SEARCH) {
        search->of_task[task] = 1;
        FOR_RANGE(i, search->domain->goals[task].methods)
            if (search->of_task[task] == 1)
                search->of_task[task] = area_action_of_method(search, i, depth) + 2;
    }
    return search->of_task[task] == 0 ? THRONG_NONE : search->of_task[task] - 2;
}

static bool find_method_actions(throng_scenario *scenario) {
    domain *domain = &scenario->domain;
    uint32_t *actions = ARENA_NEW(&domain->arena, uint32_t, domain->methods.count);
    action_search search = {domain, &scenario->venue,
                            ARENA_NEW(&domain->arena, uint32_t, domain->task_count)};
    if (!actions || !search.of_task)
        return false;
    for (uint32_t task = domain->generated_count; task < domain->task_count; task++)
        if (domain->goals[task].choose >= THRONG_BY_DISTANCE)
            FOR_RANGE(i, domain->goals[task].methods)
                actions[i] = area_action_of_method(&search, i, 0);
    scenario->method_actions = actions;
    return true;
}

/* Among areas that weigh the same, an even draw is as good as a weighted one, and quicker. */
static void prefer_even_draws(domain *domain, const venue *venue) {
    for (uint32_t action = 0; action < domain->action_count; action++) {
        const uint32_t *areas = venue->area_lists + venue->areas_of[action].first;
        bool is_even = domain->actions[action].choose == THRONG_WEIGHTED;
        for (uint32_t i = 1; is_even && i < venue->areas_of[action].count; i++)
            is_even = venue->areas[areas[i]].weight == venue->areas[areas[0]].weight;
        if (is_even)
            domain->actions[action].choose = THRONG_RANDOM;
    }
}

throng_status compile_areas(const assembly *assembly) {
    throng_scenario *scenario = assembly->scenario;
    domain *domain = assembly->domain;
    venue *venue = &scenario->venue;
    for (uint32_t action = 0; action < domain->action_count; action++)
        scenario->has_patience |= domain->actions[action].patience > 0;
    venue->area_count = (uint32_t)assembly->builder->areas.count;
    if (venue->area_count == 0)
        return THRONG_OK;
    venue->areas = ARENA_NEW(&domain->arena, area_def, venue->area_count);
    TRY_MEMORY(assembly->error, venue->areas);
    choose_origin(assembly->builder, venue);
    for (uint32_t area = 0; area < venue->area_count; area++)
        TRY(compile_area(assembly, &assembly->builder->areas.items[area], &venue->areas[area]));
    TRY_MEMORY(assembly->error, index_areas(venue, &domain->arena, domain->action_count) &&
                                    find_method_actions(scenario));
    prefer_even_draws(domain, venue);
    return THRONG_OK;
}
