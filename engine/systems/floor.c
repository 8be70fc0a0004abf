/* Making a world's walk, and what the rest of the world asks of it. */
#include "systems/world.h"
#include "walk/inside.h"

bool init_floor(throng_world *world) {
    const floor_plan *plan = &world->scenario->floor;
    if (!plan->is_walked || world->def.host_moves)
        return true;
    uint32_t areas = world->scenario->venue.area_count;
    floor_state *floor = &world->floor;
    *floor = (floor_state){.is_unsure = true,
                           .moment = 1,
                           .lines_changed = ARENA_NEW(&world->arena, bool, areas),
                           .has_latecomers = ARENA_NEW(&world->arena, bool, areas),
                           .needs_density = ARENA_NEW(&world->arena, bool, areas),
                           .densities = ARENA_NEW(&world->arena, double, areas)};
    throng_walk_def def = throng_default_walk();
    def.tick = world->scenario->tick_seconds;
    def.seed = world->def.seed;
    def.simd = world->kernels->name;
    def.allocator = world->memory.allocator;
    floor_fault fault;
    if (!floor->lines_changed || !floor->has_latecomers || !floor->needs_density ||
        !floor->densities || floor_plan_lay(plan, def, &floor->walk, &fault, NULL) != THRONG_OK)
        return false;
    walk_join_team(floor->walk, &world->crowd.team);
    for (uint32_t i = 0; i < plan->grounds.count; i++)
        (void)throng_walk_set_ground(floor->walk, i, &plan->grounds.items[i].state, NULL);
    for (uint32_t site = 0; site < plan->first_gate; site++)
        walk_want_route(floor->walk, site);
    if (areas > 0)
        use_floor_distances(world);
    return walk_update_routes(floor->walk);
}

throng_status check_starting_crowds(const throng_world *world, throng_error *error) {
    for (uint32_t entry = 0; world->floor.walk && entry < world->scenario->entry_count; entry++)
        if (world->entries.states[entry].waiting > world->scenario->entries[entry].agents)
            TRY(floor_plan_check_room(&world->scenario->floor, world->floor.walk, entry,
                                      world->entries.states[entry].waiting, (source_location){0},
                                      error));
    return THRONG_OK;
}

void set_ground_open(throng_world *world, uint32_t ground, bool open) {
    if (!world->floor.walk)
        return;
    throng_ground_state state = walk_ground_state(world->floor.walk, ground);
    state.closed = !open;
    (void)throng_walk_set_ground(world->floor.walk, ground, &state, NULL);
}

void reverse_ground(throng_world *world, uint32_t ground) {
    if (!world->floor.walk)
        return;
    throng_ground_state state = walk_ground_state(world->floor.walk, ground);
    state.way = (throng_point){-state.way.x, -state.way.y};
    (void)throng_walk_set_ground(world->floor.walk, ground, &state, NULL);
}

void add_floor_stats(const throng_world *world, throng_stats *stats) {
    if (!world->floor.walk)
        return;
    throng_walk_stats walking;
    throng_walk_get_stats(world->floor.walk, &walking);
    stats->digest = draw(stats->digest, walking.digest);
    stats->memory_bytes += walking.memory_bytes;
    for (uint32_t row = 0; row < world->crowd.columns.used; row++)
        stats->stuck += hindrance_of(world, row) != UNHINDERED;
}

throng_position position_on_floor(const throng_world *world, uint32_t row) {
    const columns *columns = &world->crowd.columns;
    throng_position at = {0, 0, THRONG_NONE};
    if (!bit_get(columns->vacant, row) && walker_state_at(columns, row)->is_placed)
        (void)throng_walk_positions(world->floor.walk, &row, 1, &at, NULL);
    return at;
}
