/* The public calls on a scenario's floor, and on those who walk there. */
#include "base/rings.h"
#include "walk/walk.h"
#include "world/batch.h"

size_t throng_rings_of(throng_shape shape, throng_ring *rings, size_t room) {
    return shape.xy ? split_rings(shape, rings, rings ? room : 0) : 0;
}

bool throng_is_walking(const throng_world *world) {
    return world && world->floor.walk;
}

static throng_status check_ground(const throng_world *world, uint32_t ground, throng_error *error) {
    bool exists = world->floor.walk && ground < world->scenario->floor.grounds.count;
    return exists ? THRONG_OK : REFUSE(error, "this world has no ground %u", ground);
}

throng_status throng_get_ground(const throng_world *world, uint32_t ground,
                                throng_ground_state *state, throng_error *error) {
    REQUIRE(error, world && state);
    TRY(check_ground(world, ground, error));
    *state = world->floor.walk->terrain.grounds.items[ground].state;
    return THRONG_OK;
}

throng_status throng_set_ground(throng_world *world, uint32_t ground,
                                const throng_ground_state *state, throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    TRY(check_ground(world, ground, error));
    return throng_walk_set_ground(world->floor.walk, ground, state, error);
}

throng_status throng_follow(throng_world *world, const throng_agent *agents,
                            const throng_agent *leaders, size_t count, uint8_t *statuses,
                            throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, (agents && leaders) || count == 0);
    if (!world->floor.walk || !has_areas(world))
        return REFUSE(error, "agents can follow one another only on a floor that has areas");
    batch batch = {world, agents, .statuses = statuses};
    FOR_LIVE_ROWS(row, &batch, count) {
        walker_state *walker = walker_of(world, row);
        disturb_walker(world, row);
        walker->is_guided = true;
        walker->leader = row_of(&world->crowd.columns, leaders[item]);
        walker->leader_number = (uint32_t)(leaders[item] >> 32);
    }
    return batch_status(&batch, count, error);
}

size_t throng_list_walkers(const throng_world *world, throng_walker *walkers, size_t room) {
    size_t count = 0;
    for (uint32_t row = 0; throng_is_walking(world) && row < world->crowd.columns.used; row++) {
        throng_walker unlisted;
        count += describe_walker(world, row, walkers && count < room ? &walkers[count] : &unlisted);
    }
    return count;
}

size_t throng_list_cars(const throng_world *world, throng_position *cars, size_t room) {
    return world ? throng_walk_cars(world->floor.walk, cars, room) : 0;
}

size_t throng_describe_cars(const throng_world *world, throng_car *cars, size_t room) {
    return world ? throng_walk_describe_cars(world->floor.walk, cars, room) : 0;
}
