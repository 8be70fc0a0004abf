/* The public calls on a world's stairs, ramps, escalators and lifts. */
#include "walk/links/connectors.h"
#include "world/batch.h"

throng_status throng_set_stairs(throng_world *world, uint32_t stairs, bool open, bool reversed,
                                throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    const throng_stairs_def *def = throng_stairs_of(world->scenario, stairs);
    if (!world->floor.walk || !def)
        return REFUSE(error, "this world has no stairs, ramp, escalator or lift %u", stairs);
    if (!def->name)
        return REFUSE(error, "the stairs, ramp, escalator or lift %u needs a name, to be changed",
                      stairs);
    if (reversed && !def->one_way)
        return REFUSE(error, "'%s' cannot be reversed, since it is not one-way", def->name);
    walk_set_connector(world->floor.walk, stairs, open, reversed);
    return THRONG_OK;
}

size_t throng_list_stairs(const throng_world *world, throng_link_stats *stats, size_t room) {
    size_t count = world ? throng_walk_list_links(world->floor.walk, stats, room) : 0;
    for (size_t i = 0; stats && i < MIN(count, room) && world->crowd.tick <= world->warmup_tick;
         i++) {
        stats[i].riders = stats[i].most_aboard = 0;
        stats[i].use = stats[i].mean_wait = stats[i].longest_wait = stats[i].mean_ride = 0;
    }
    return count;
}

typedef struct rider_list {
    const throng_world *world;
    throng_walker *walkers;
    size_t room, count;
} rider_list;

static void list_rider(void *context, uint32_t row) {
    rider_list *list = context;
    throng_walker listed;
    if (!describe_walker(list->world, row, &listed))
        return;
    if (list->count < list->room)
        list->walkers[list->count] = listed;
    list->count++;
}

size_t throng_list_riders(const throng_world *world, throng_walker *walkers, size_t room) {
    rider_list list = {world, walkers, walkers ? room : 0, 0};
    if (throng_is_walking(world))
        walk_visit_riders(world->floor.walk, list_rider, &list);
    return list.count;
}
