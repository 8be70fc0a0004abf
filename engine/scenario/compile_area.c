#include "scenario/compile_area.h"

#include "crowd/durations.h"
#include "domain/lookup.h"

static throng_status list_actions(const area_compiler *compiler, range tags, numbers *actions) {
    const domain *domain = &compiler->scenario->domain;
    if (tags.count > 0)
        TRY_MEMORY(compiler->error,
                   actions->items = ARENA_NEW(compiler->arena, uint32_t, tags.count));
    FOR_SLICE(tag, compiler->tags, tags) {
        if (tag->role == DROPPED)
            continue;
        uint32_t action = goal_of(domain, tag) - domain->task_count;
        if (!list_contains(*actions, action))
            actions->items[actions->count++] = action;
    }
    return THRONG_OK;
}

/* Leaves `*tests` null if there are none. */
static throng_status list_tests(const area_compiler *compiler, range tags, bool globals,
                                const test **tests, uint32_t *count) {
    const domain *domain = &compiler->scenario->domain;
    test *items = NULL;
    FOR_SLICE(tag, compiler->tags, tags) {
        if (tag->role == DROPPED)
            continue;
        TRY(check_fact_or_global(domain, tag, globals, compiler->error));
        if (!items)
            TRY_MEMORY(compiler->error, items = ARENA_NEW(compiler->arena, test, tags.count));
        items[(*count)++] =
            atom_of(domain, variable_of(domain, tag), tag->relation, tag->amount).test;
    }
    *tests = items;
    return THRONG_OK;
}

static uint32_t longest_queue_of(const throng_area_def *def) {
    return def->longest_queue == THRONG_NO_ROOM ? 0
           : def->longest_queue == 0            ? ANY_LENGTH
                                                : def->longest_queue;
}

static uint32_t holds_of(const throng_area_def *def) {
    return def->holds == THRONG_NO_ROOM ? 0
           : def->holds == 0            ? UINT32_MAX
                                        : (uint32_t)MIN(def->holds, UINT32_MAX);
}

static throng_status check_batch(const area_def *area, source_location where, throng_error *error) {
    if (area->entry_gap > 0)
        return REFUSE_AT(error, where,
                         "a batch boards all at once, so it cannot have a flow limit; give the "
                         "door an area of its own");
    if (area->longest_queue == 0)
        return REFUSE_AT(error, where,
                         "a batch boards from its line, so its longest queue cannot be 0");
    return THRONG_OK;
}

static void time_service(const throng_scenario *scenario, area_def *area) {
    area->service_seconds = area->keeps ? INFINITY : scenario->tick_seconds;
    area->times_groups = scenario->venue.targets_time_groups;
    FOR_EACH(number, area->actions) {
        const action *action = &scenario->domain.actions[*number];
        bool is_timed = !is_wait(action) && action->takes.distribution != THRONG_HOST &&
                        !(action->takes_formula && mean_value(&action->takes) == 0);
        double seconds = is_timed ? mean_value(&action->takes) : INFINITY;
        area->service_seconds = MAX(area->service_seconds, seconds);
        area->times_groups |= action->per_member > 0;
    }
}

throng_status compile_area(const area_compiler *compiler, const draft_area *written,
                           area_def *area) {
    const throng_scenario *scenario = compiler->scenario;
    const throng_area_def *def = &written->def;
    bool batches = def->batch_every > 0 || written->batch_when.count > 0;
    *area = (area_def){.weight = def->weight,
                       .capacity = def->capacity,
                       .longest_queue = longest_queue_of(def),
                       .entry_gap = def->flow > 0 ? 1 / (def->flow * scenario->tick_seconds) : 0,
                       .batch_least = MAX(def->batch_least, batches),
                       .batch_every = def->batch_every,
                       .counts_groups = def->counts_groups,
                       .keeps = def->keeps || written->released_by.count > 0,
                       .waits_when_closed = def->when_closed == THRONG_WAIT_THERE,
                       .starts_closed = def->closed,
                       .holds = holds_of(def),
                       .shape = def->shape};
    if (area->batch_least > 0)
        TRY(check_batch(area, compiler->tags[written->own.tags.first].location, compiler->error));
    TRY_MEMORY(compiler->error,
               area->shape.xy = arena_copy(compiler->arena, def->shape.xy, def->shape.corner_count,
                                           2 * sizeof(double)));
    area->centre = centre_of(&scenario->venue, def->shape, &area->square_metres);
    TRY(list_actions(compiler, written->actions, &area->actions));
    TRY(list_actions(compiler, written->released_by, &area->releasers));
    TRY(list_tests(compiler, written->priority, false, &area->priorities, &area->priority_count));
    TRY(compile_amounts(&scenario->domain, compiler->arena, compiler->tags, written->stock,
                        &area->stock, compiler->error));
    time_service(scenario, area);
    return list_tests(compiler, written->batch_when, true, &area->batch_when, &(uint32_t){0});
}
