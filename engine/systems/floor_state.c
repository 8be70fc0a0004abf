/* The floor as a system: its walk, its columns, and its part in edits and snapshots. */
#include "systems/floor_parts.h"
#include "systems/floor_sites.h"
#include "systems/system.h"
#include "walk/links/connectors.h"

static bool uses_floor(const throng_world *world) {
    return world->scenario->floor.is_walked && !world->def.host_moves;
}

static bool init_area_arrays(throng_world *world) {
    const floor_plan *plan = &world->scenario->floor;
    floor_state *floor = &world->floor;
    places *places = &world->places;
    if (plan->gate_areas.count > 0 &&
        !(floor->gate_crowds = ARENA_NEW(&world->arena, gate_crowd, plan->first_gate)))
        return false;
    if (!places_add_array(places, &floor->area_sites, sizeof(uint32_t), 0xFF) ||
        !places_add_array(places, &floor->has_written_line, sizeof(bool), 0) ||
        !places_add_array(places, &floor->lines_changed, sizeof(bool), 0) ||
        !places_add_array(places, &floor->has_latecomers, sizeof(bool), 0) ||
        !places_add_array(places, &floor->needs_density, sizeof(bool), 0) ||
        !places_add_array(places, &floor->densities, sizeof(double), 0))
        return false;
    for (uint32_t area = 0; area < places->venue->written_count; area++) {
        uint32_t site = floor->area_sites[area] = plan->area_sites[area];
        floor->has_written_line[area] =
            site != THRONG_NONE && plan->sites.items[site].line_count > 1;
    }
    return true;
}

static bool init_floor(throng_world *world) {
    const floor_plan *plan = &world->scenario->floor;
    if (!uses_floor(world))
        return true;
    floor_state *floor = &world->floor;
    *floor = (floor_state){.is_unsure = true, .row_end = SIZE_MAX, .epoch = 1};
    floor->walk = walk_create_on(plan->walk, &world->memory.allocator, &world->crowd.team,
                                 world->kernels->steering, world->def.seed);
    if (!floor->walk || (has_areas(world) && !init_area_arrays(world)))
        return false;
    for (uint32_t i = 0; i < plan->grounds.count; i++)
        walk_set_ground(floor->walk, i, plan->grounds.items[i].state);
    for (uint32_t i = 0; i < plan->stairs.count; i++)
        walk_set_connector(floor->walk, i, !plan->stairs.items[i].closed, false);
    world->places.visit_hook = (visit_hook){disturb_walker, world};
    if (has_areas(world))
        use_floor_distances(world);
    return walk_update_routes(floor->walk);
}

/* The starting crowd has room for its walkers from creation, as it has for its columns. */
static bool reserve_floor(throng_world *world, size_t peak) {
    (void)peak;
    throng_walk *walk = world->floor.walk;
    size_t starting = 0;
    FOR_ARRAY(entry, world->entries.states, world->scenario->entry_count)
        starting += entry->waiting;
    if (!walk || starting == 0 || world->crowd.tick > 0)
        return true;
    if (!walk_reserve(walk, starting, starting))
        return false;
    walkers_touch(&walk->walkers, walk->team);
    return true;
}

static void validate_floor(const throng_world *world) {
    if (world->floor.walk && has_areas(world))
        validate_dormant(world);
}

static void release_floor(throng_world *world) {
    throng_walk_destroy(world->floor.walk);
}

static bool save_floor(const throng_world *world, arena *arena, saved_state *state) {
    saved_floor *saved = &state->floor;
    const floor_plan *plan = &world->scenario->floor;
    if (!world->floor.walk)
        return true;
    saved->site_hashes = plan->site_hashes;
    saved->ground_hashes = plan->ground_hashes;
    saved->habits_hash.items = (uint64_t *)&world->scenario->habits_hash;
    saved->habits_hash.count = world->scenario->habits_hash != 0;
    if (!NEW_LIST(arena, &saved->grounds, plan->grounds.count))
        return false;
    for (uint32_t i = 0; i < saved->grounds.count; i++) {
        throng_ground_state ground = world->floor.walk->terrain.grounds.items[i].state;
        saved->grounds.items[i] =
            (saved_ground){.cost = ground.cost, .way = ground.way, .closed = ground.closed};
    }
    return walk_save(world->floor.walk, arena, &saved->walk);
}

static bool floor_is_valid(const saved_state *state) {
    const saved_floor *saved = &state->floor;
    return saved->grounds.count == saved->ground_hashes.count &&
           saved->walk.line_lengths.count >= saved->site_hashes.count &&
           saved->walk.line_lengths.count - saved->site_hashes.count <= state->places.areas.count &&
           walk_state_is_valid(&saved->walk, THRONG_MAX_AGENTS);
}

/* The plan's sites match by name. After those comes a number for each area, for a site of its own.
 */
static const uint32_t *match_sites(const throng_world *world, const migration *from) {
    const saved_floor *saved = &from->saved->floor;
    uint32_t planned = saved->site_hashes.count, count = saved->walk.line_lengths.count;
    const uint32_t *named =
        match_hashes(from->arena, saved->site_hashes, world->scenario->floor.site_hashes);
    uint32_t *sites = named ? ARENA_NEW(from->arena, uint32_t, count) : NULL;
    for (uint32_t site = 0; sites && site < count; site++) {
        uint32_t area = site < planned ? THRONG_NONE : from->areas[site - planned];
        uint32_t own = area == THRONG_NONE ? THRONG_NONE : world->floor.area_sites[area];
        sites[site] = site < planned                              ? named[site]
                      : own >= world->scenario->floor.sites.count ? own
                                                                  : THRONG_NONE;
    }
    return sites;
}

static bool prepare_floor(throng_world *world, migration *from) {
    const floor_plan *plan = &world->scenario->floor;
    const saved_floor *saved = &from->saved->floor;
    if (!world->floor.walk)
        return true;
    const uint32_t *grounds = match_hashes(from->arena, saved->ground_hashes, plan->ground_hashes);
    from->sites = restore_sites(world) ? match_sites(world, from) : NULL;
    if (!grounds || !from->sites)
        return false;
    FOR_MATCHED(old, now, saved->grounds, grounds) {
        saved_ground was = saved->grounds.items[old];
        throng_ground_state state = {was.cost, was.way, was.closed};
        /* Only a forged state is refused, and then the ground is as the scenario has it. */
        if (throng_walk_set_ground(world->floor.walk, now, &state, NULL) == THRONG_NO_MEMORY)
            return false;
    }
    return walk_restore(world->floor.walk, &saved->walk, from->sites);
}

/* When an edit takes the floor away, walkers go on by the clock, and the other way round. */
static void change_means_of_travel(throng_world *world) {
    places *places = &world->places;
    for (uint32_t row = 0; row < places->columns->used; row++) {
        const visitor *visitor = visitor_at(places, row);
        if (visitor->stage != TRAVELLING || *arrival_tick_at(places, row) == places_now(places))
            continue;
        set_arrival_tick(places, row, NEVER);
        places_redirect(places, row, visitor->at, visitor->speed);
    }
}

static void migrate_walkers(throng_world *world, const migration *from) {
    const saved_state *saved = from->saved;
    const columns *columns = &world->crowd.columns;
    world->floor.spawned = world->crowd.spawned;
    if (has_areas(world) && (saved->floor.walk.totals.count > 0) != (world->floor.walk != NULL))
        change_means_of_travel(world);
    for (uint32_t row = 0; world->floor.walk && row < columns->used; row++) {
        walker_state *walker = walker_of(world, row);
        uint32_t entry = walker->entry < saved->entries.count ? from->entries[walker->entry] : 0;
        walker->entry = entry == THRONG_NONE ? 0 : entry;
        walker->site = walker->site < saved->floor.walk.line_lengths.count
                           ? from->sites[walker->site]
                           : THRONG_NONE;
        walker->cached_at = 0;
    }
    uint64_t habits_hash = saved->floor.habits_hash.count ? *saved->floor.habits_hash.items : 0;
    if (world->floor.walk && habits_hash != world->scenario->habits_hash)
        renew_habits(world);
    progress *own = columns->attached[SLOT_PROGRESS].items;
    for (uint32_t row = 0; own && row < columns->used; row++)
        if (own[row].action < saved->crowd.actions.count)
            own[row].action = from->crowd.translation.actions[own[row].action];
}

static bool uses_progress(const throng_world *world) {
    return uses_floor(world) && uses_areas(world);
}

const system_def floor_system = {
    .columns = {{SLOT_WALKERS, {.item_size = sizeof(walker_state)}, .is_used = uses_floor},
                {SLOT_PROGRESS, {.item_size = sizeof(progress)}, .is_used = uses_progress}},
    .parts = {PART(195, floor.habits_hash),
              PART(196, floor.walk.car_turns),
              PART(70, floor.site_hashes),
              PART(71, floor.ground_hashes),
              PART(72, floor.grounds),
              PART(73, floor.walk.totals),
              PART(74, floor.walk.walkers),
              PART(75, floor.walk.line_lengths),
              PART(76, floor.walk.links),
              PART(77, floor.walk.lanes_due),
              PART(78, floor.walk.cars),
              PART(170, floor.walk.delays.totals),
              PART(171, floor.walk.delays.bottlenecks),
              PART(172, floor.walk.delays.spreads),
              PART(185, floor.walk.plots),
              PART(186, floor.walk.connectors.connectors),
              PART(187, floor.walk.connectors.landings),
              PART(188, floor.walk.connectors.links),
              PART(189, floor.walk.connectors.passengers),
              PART(79, floor.walk.connectors.cars)},
    .init = init_floor,
    .reserve = reserve_floor,
    .release = release_floor,
    .validate = validate_floor,
    .save = save_floor,
    .is_valid = floor_is_valid,
    .prepare = prepare_floor,
    .commit = migrate_walkers};
