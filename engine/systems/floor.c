/* What the rest of a world asks of its walk. */
#include "systems/floor_parts.h"
#include "walk/links/connectors.h"

throng_status check_starting_crowds(const throng_world *world, throng_error *error) {
    for (uint32_t entry = 0; world->floor.walk && entry < world->scenario->entry_count; entry++)
        if (world->entries.states[entry].waiting > world->scenario->entries[entry].agents)
            TRY(check_entry_room(world->scenario, world->floor.walk, entry,
                                 world->entries.states[entry].waiting, (source_location){0},
                                 error));
    return THRONG_OK;
}

bool floor_is_at_rest(const throng_world *world) {
    const floor_state *floor = &world->floor;
    return !floor->walk ||
           (world->crowd.columns.population == 0 && floor->spawned == world->crowd.spawned &&
            !floor->is_unsure && walk_is_at_rest(floor->walk) &&
            (!has_areas(world) || floor->route_version == floor->walk->route_version));
}

void floor_skip_ticks(throng_world *world, uint64_t ticks) {
    floor_state *floor = &world->floor;
    ASSERT(floor_is_at_rest(world), "only a floor at rest skips ticks");
    if (!floor->walk || ticks == 0)
        return;
    walk_skip_steps(floor->walk, ticks);
    floor->epoch += (uint32_t)ticks * (has_areas(world) ? 2 : 1);
    if (has_areas(world))
        memset(floor->densities, 0, venue_of(world)->area_count * sizeof *floor->densities);
}

void add_floor_stats(const throng_world *world, throng_stats *stats) {
    if (!world->floor.walk)
        return;
    throng_walk_stats walking;
    throng_walk_get_stats(world->floor.walk, &walking);
    stats->digest = draw(stats->digest, walking.digest);
    stats->memory_bytes += walking.memory_bytes + world->floor.walk->base->memory.bytes;
    for (uint32_t row = 0; row < world->crowd.columns.used; row++)
        stats->stuck += hindrance_of(world, row) != UNHINDERED;
}

throng_position position_on_floor(const throng_world *world, uint32_t row) {
    bool is_placed = !bit_get(world->crowd.columns.vacant, row) && walker_of(world, row)->is_placed;
    return is_placed ? walk_position(world->floor.walk, row) : (throng_position){0, 0, THRONG_NONE};
}

bool describe_walker(const throng_world *world, uint32_t row, throng_walker *walker) {
    const throng_walk *walk = world->floor.walk;
    throng_position at = position_on_floor(world, row);
    if (at.level == THRONG_NONE)
        return false;
    uint32_t number = world->crowd.columns.numbers[row];
    *walker = (throng_walker){agent_id(row, number), number, at, .facing = walk_facing(walk, row),
                              .stairs = walk_is_riding(walk, row) ? link_of(walk, row)->connector
                                                                  : THRONG_NONE};
    return true;
}

void restart_floor_records(throng_world *world) {
    if (!world->floor.walk)
        return;
    walk_restart_link_records(world->floor.walk);
    walk_restart_readings(world->floor.walk);
}
