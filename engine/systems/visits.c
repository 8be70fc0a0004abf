/* Joins the areas to the crowd. */
#include "crowd/durations.h"
#include "systems/system.h"

#include <math.h>

/* An entry's recipe has its kind's speed already. */
static const throng_speed *speed_for(const throng_world *world, const recipe *recipe,
                                     uint32_t row) {
    const walking_kind *kind =
        recipe->entry == THRONG_NONE
            ? walking_kind_of(world->scenario, world->crowd.columns.words, row)
            : NULL;
    return kind && is_given(&kind->speed) ? &kind->speed : &recipe->speed;
}

static void on_spawn(void *context, const recipe *recipe, const uint32_t *rows,
                     const uint64_t *keys, size_t count) {
    const throng_world *world = context;
    const crowd *crowd = &world->crowd;
    start_journeys(crowd, rows, count);
    for (size_t i = 0; world->floor.walk && i < count; i++) {
        walker_of(world, rows[i])->entry = recipe->entry == THRONG_NONE ? 0 : recipe->entry;
        disturb_walker(world, rows[i]);
    }
    if (!has_areas(world))
        return;
    vec at = recipe->entry == THRONG_NONE ? (vec){NAN, NAN}
                                          : world->scenario->entries[recipe->entry].centre;
    origin *origins = crowd->columns.attached[SLOT_ORIGINS].items;
    for (size_t i = 0; origins && i < count; i++)
        origins[rows[i]] = (origin){recipe->entry + 1, recipe->kind + 1};
    uint64_t salt = salt_for(crowd->seed, FOR_SPEED, crowd->tick);
    for (size_t i = 0; i < count; i++)
        *visitor_at(&world->places, rows[i]) =
            (visitor){at, .area = THRONG_NONE,
                      .speed = sensible_speed(
                          draw_value(speed_for(world, recipe, rows[i]), draw(salt, keys[i])))};
}

/* Whether any event needs to find who is at an area. */
static bool searches_areas(const throng_scenario *scenario) {
    FOR_EACH(event, scenario->events) {
        if (event->in.count > 0)
            return true;
        FOR_EACH(effect, event->effects)
            if (effect->kind == SET_AREA_OPEN && !effect->open)
                return true;
    }
    return false;
}

void require_area(throng_world *world, uint32_t action) {
    open_areas *open = &world->places.open_areas[action];
    open->needs_area = true;
    world->places.has_waits |= open->is_wait;
    bit_clear(world->crowd.always_closed, action);
    /* Most rounds of a wait follow another in the same place, and the crowd times those faster. */
    if (!open->is_wait)
        crowd_leave_untimed(&world->crowd, action);
}

static bool init_visits(throng_world *world) {
    crowd *crowd = &world->crowd;
    const venue *venue = &world->scenario->venue;
    if (uses_areas(world) || has_patience(world) || world->def.times_journeys ||
        world->scenario->floor.is_walked)
        crowd->spawn_hook = (spawn_hook){on_spawn, world};
    if (!uses_areas(world))
        return true;
    world->places =
        (places){.venue = venue,
                 .domain = world->domain,
                 .crowd = crowd,
                 .columns = &crowd->columns,
                 .kernels = crowd->kernels,
                 .team = &crowd->team,
                 .arena.memory = &world->memory,
                 .seed = crowd->seed,
                 .tick_seconds = crowd->tick_seconds,
                 .travel_is_reported = world->def.host_moves,
                 .is_walked = world->scenario->floor.is_walked && !world->def.host_moves,
                 .tracks_visitors = searches_areas(world->scenario),
                 .tick = crowd->tick};
    if (!places_init(&world->places))
        return false;
    for (uint32_t action = 0; action < world->domain->action_count; action++)
        if (venue->areas_of[action].count > 0 || is_reserved_for(&world->domain->actions[action]))
            require_area(world, action);
    return places_add_array(&world->places, &world->closing_areas, sizeof(uint32_t), 0);
}

static bool reserve_visits(throng_world *world, size_t peak) {
    return !has_areas(world) || ((peak == 0 || places_reserve_for_peak(&world->places, peak)) &&
                                 places_reserve(&world->places, world->crowd.columns.capacity));
}

/* A host that has read the events' areas may go on doing so after an edit has dropped them all. */
bool list_no_areas(throng_world *world) {
    size_t count = world->crowd.news.count + 1;
    if (!VECTOR_RESERVE(&world->memory, &world->no_areas, count))
        return false;
    while (world->no_areas.count < count)
        world->no_areas.items[world->no_areas.count++] = THRONG_NONE;
    return true;
}

throng_status find_area_by_id(const throng_world *world, uint32_t id, uint32_t *area,
                              throng_error *error) {
    uint32_t found = places_area_index(&world->places, id);
    if (found == THRONG_NONE)
        return REFUSE(error, "no area has the id %u; it has been destroyed, or never existed", id);
    *area = found;
    return THRONG_OK;
}

static void release_visits(throng_world *world) {
    memory_release(world->arena.memory, world->no_areas.items);
    if (has_areas(world))
        places_release(&world->places);
}

static void validate_visits(const throng_world *world) {
    if (has_areas(world))
        places_validate(&world->places);
}

static bool action_has_areas(const throng_world *world, uint32_t action) {
    return has_areas(world) && world->places.open_areas[action].needs_area;
}

static bool save_visits(const throng_world *world, arena *arena, saved_state *saved) {
    saved->totals.origin_x = world->scenario->venue.origin_x;
    saved->totals.origin_y = world->scenario->venue.origin_y;
    saved->totals.lost_areas = world->lost_areas;
    for (uint32_t action = 0; action < saved->crowd.actions.count; action++)
        saved->crowd.actions.items[action].needs_area |= action_has_areas(world, action);
    return !has_areas(world) || places_save(&world->places, arena, &saved->places);
}

static bool visits_are_valid(const saved_state *saved) {
    return saved_places_are_valid(&saved->places, &saved->crowd, saved->columns,
                                  saved->totals.crowd.tick);
}

/* An action that has lost its last area can be done nowhere, until it is given another. */
static bool prepare_visits(throng_world *world, migration *from) {
    const saved_state *saved = from->saved;
    world->lost_areas =
        !has_areas(world) && (saved->totals.lost_areas || saved->places.areas.count > 0);
    FOR_MATCHED(was, now, saved->crowd.actions, from->crowd.translation.actions) {
        const saved_action *action = &saved->crowd.actions.items[was];
        bool is_lost = action->needs_area && !action_has_areas(world, now);
        if (is_lost)
            bit_set(world->crowd.always_closed, now);
        crowd_set_closed(&world->crowd, now, action->closed && action_has_areas(world, now));
        from->crowd.must_replan |= is_lost && !action->closed;
    }
    /* The closures are as they were, and wake nobody. */
    world->crowd.closed_changed = world->crowd.wakes_the_stuck = false;
    return !has_areas(world) ||
           places_prepare_migration(&world->places, from->crowd.columns, from->crowd.fact_words);
}

/* An action that is due to complete does so, even if its area has gone. */
static void displace(crowd *crowd, uint32_t row) {
    if (frame_mode_of(frame_of_row(crowd, row)) == FRAME_AT &&
        crowd->columns.due[row] != crowd_now(crowd))
        crowd_interrupt(crowd, row, THRONG_DISPLACED);
}

static void migrate_visits(throng_world *world, const migration *from) {
    const saved_state *saved = from->saved;
    const visitor *old = from->old_items[SLOT_VISITORS];
    if (!has_areas(world)) {
        for (uint32_t row = 0; old && row < world->crowd.columns.used; row++)
            if (old[row].stage != NO_VISIT)
                displace(&world->crowd, row);
        return;
    }
    const places_migration migration = {
        .saved = &saved->places,
        .areas = from->areas,
        .actions = from->crowd.translation.actions,
        .claims = from->old_items[SLOT_CLAIMS],
        .origin = point_at(world->places.venue, saved->totals.origin_x, saved->totals.origin_y),
        .travel_was_reported = world->def.host_moves || saved->floor.walk.totals.count > 0,
        .displace = displace,
        .crowd = &world->crowd};
    places_migrate(&world->places, &migration);
}

/* The places add this column themselves, once some area is not free. */
static bool has_lines(const throng_world *world) {
    return world->places.has_lines;
}

static bool uses_claims(const throng_world *world) {
    return world->scenario->venue.has_claims || world->area_needs & NEEDS_CLAIMS;
}

const system_def visits_system = {
    .columns = {{SLOT_VISITORS, {.item_size = sizeof(visitor)}, .is_used = uses_areas},
                {SLOT_ARRIVAL_TICKS,
                 {.item_size = sizeof(uint32_t), .blank = 0xFF, .is_timed = true},
                 .is_used = uses_areas},
                {SLOT_VISITED_AREAS,
                 {.item_size = sizeof(uint32_t), .blank = 0xFF, .is_derived = true},
                 .is_used = uses_areas},
                {SLOT_QUEUE_NODES,
                 {.item_size = sizeof(queue_node), .blank = 0xFF, .is_derived = true},
                 .is_used = has_lines},
                {SLOT_CLAIMS, {.item_size = sizeof(claim)}, .is_used = uses_claims}},
    .parts = {PART(39, places.areas), PART(40, places.records)},
    .init = init_visits,
    .reserve = reserve_visits,
    .release = release_visits,
    .validate = validate_visits,
    .save = save_visits,
    .is_valid = visits_are_valid,
    .prepare = prepare_visits,
    .commit = migrate_visits};
