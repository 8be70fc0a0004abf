/* The public call that groups journeys by kind, or by origin and destination. */
#include "systems/world.h"

#include <stdlib.h>

typedef struct group_totals {
    throng_journey_group group; /* Only the numbers that say which it is. */
    journey_totals totals;
} group_totals;

/* The vehicle that each entry and each area is a door of, plus one; or 0. */
typedef struct door_owners {
    uint32_t *of_entry, *of_area;
} door_owners;

static bool find_door_owners(const throng_scenario *scenario, arena *arena, door_owners *owners) {
    owners->of_entry = ARENA_NEW(arena, uint32_t, scenario->entry_count);
    owners->of_area = ARENA_NEW(arena, uint32_t, scenario->venue.written_count);
    if (!owners->of_entry || !owners->of_area)
        return false;
    for (uint32_t vehicle = 0; vehicle < vehicle_count(&scenario->stations); vehicle++)
        FOR_EACH(door, scenario->stations.vehicles[vehicle].doors) {
            if (door->entry != THRONG_NONE)
                owners->of_entry[door->entry] = vehicle + 1;
            if (door->area != THRONG_NONE)
                owners->of_area[door->area] = vehicle + 1;
        }
    return true;
}

static throng_journey_group group_of(const trip *trip, throng_grouping by,
                                     const door_owners *owners) {
    throng_journey_group group = {THRONG_NONE, THRONG_NONE, THRONG_NONE,
                                  THRONG_NONE, THRONG_NONE, .to_goal = THRONG_NONE};
    if (by == THRONG_BY_KIND) {
        group.kind = trip->origin.kind_plus_one - 1;
        return group;
    }
    uint32_t entry = trip->origin.entry_plus_one - 1;
    group.from_vehicle = entry == THRONG_NONE ? THRONG_NONE : owners->of_entry[entry] - 1;
    group.from_entry = group.from_vehicle == THRONG_NONE ? entry : THRONG_NONE;
    group.to_vehicle = trip->area == THRONG_NONE ? THRONG_NONE : owners->of_area[trip->area] - 1;
    group.to_area = group.to_vehicle == THRONG_NONE ? trip->area : THRONG_NONE;
    group.to_goal = trip->goal;
    return group;
}

static int by_numbers(const void *a, const void *b) {
    const throng_journey_group *left = a, *right = b;
    const uint32_t pairs[][2] = {{left->kind, right->kind},
                                 {left->from_entry, right->from_entry},
                                 {left->from_vehicle, right->from_vehicle},
                                 {left->to_area, right->to_area},
                                 {left->to_vehicle, right->to_vehicle},
                                 {left->to_goal, right->to_goal}};
    for (size_t i = 0; i < LENGTH(pairs); i++)
        if (pairs[i][0] != pairs[i][1])
            return pairs[i][0] < pairs[i][1] ? -1 : 1;
    return 0;
}

static bool list_groups(throng_world *world, throng_grouping by, arena *arena) {
    size_t count;
    const trip *trips = list_trips(&world->journeys, arena, &count);
    group_totals *all = ARENA_NEW(arena, group_totals, count);
    door_owners owners;
    world->journey_groups.count = 0;
    if (!trips || !all || !find_door_owners(world->scenario, arena, &owners) ||
        !VECTOR_RESERVE(&world->memory, &world->journey_groups, count))
        return false;
    for (size_t i = 0; i < count; i++)
        all[i] = (group_totals){group_of(&trips[i], by, &owners), trips[i].totals};
    qsort(all, count, sizeof *all, by_numbers);
    for (size_t i = 0; i < count;) {
        group_totals sum = all[i];
        while (++i < count && by_numbers(&all[i], &sum) == 0)
            add_journey_totals(&sum.totals, &all[i].totals);
        sum.group.count = sum.totals.count;
        sum.group.mean = mean_ticks(&sum.totals) * world->crowd.tick_seconds;
        sum.group.longest = sum.totals.longest * world->crowd.tick_seconds;
        sum.group.mean_delay = mean_delay(&sum.totals);
        world->journey_groups.items[world->journey_groups.count++] = sum.group;
    }
    return true;
}

throng_status throng_group_journeys(throng_world *world, throng_grouping by,
                                    const throng_journey_group **groups, size_t *count,
                                    throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, groups && count && (unsigned)by <= THRONG_BY_TRIP);
    arena arena = {.memory = &world->memory};
    bool is_listed = list_groups(world, by, &arena);
    arena_release(&arena);
    TRY_MEMORY(error, is_listed);
    *groups = world->journey_groups.items;
    *count = world->journey_groups.count;
    return THRONG_OK;
}
