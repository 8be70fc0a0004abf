/* What the rest of a world asks of its walk. */
#include "systems/floor_parts.h"

throng_status check_starting_crowds(const throng_world *world, throng_error *error) {
    for (uint32_t entry = 0; world->floor.walk && entry < world->scenario->entry_count; entry++)
        if (world->entries.states[entry].waiting > world->scenario->entries[entry].agents)
            TRY(floor_plan_check_room(&world->scenario->floor, world->floor.walk, entry,
                                      world->entries.states[entry].waiting, (source_location){0},
                                      error));
    return THRONG_OK;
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
