/* Zones are the sets of waypoints that see one another, at any remove, with no portal between. */
#include "walk/routes/roadmap.h"

#include "base/disjoint_sets.h"

static void join_neighbours(const roadmap *map, const terrain *terrain, uint32_t *sets) {
    for (uint32_t i = 0; i < map->waypoints.count; i++) {
        vec at = waypoint_at(map, i);
        FOR_WAYPOINTS_AROUND(other, &map->grid, at)
        if (other->tag < i && set_of(sets, other->tag) != set_of(sets, i) &&
            terrain_sees(terrain, at, other->a) && !roadmap_crosses_portal(map, at, other->a))
            join_sets(sets, i, other->tag);
    }
}

/* Numbers the zones, and counts their waypoints and hops. */
static bool count_zones(roadmap *map, memory *memory, uint32_t *sets) {
    map->zones.count = 0;
    for (uint32_t i = 0; i < map->waypoints.count; i++) {
        waypoint *own = &map->waypoints.items[i];
        uint32_t first = set_of(sets, i);
        own->zone = first == i ? (uint32_t)map->zones.count : zone_of(map, first);
        if (first == i && !VECTOR_PUSH(memory, &map->zones, (zone){.bounds = EMPTY_BOX}))
            return false;
        zone *zone = &map->zones.items[own->zone];
        zone->waypoints.count++;
        zone->bounds = box_with(zone->bounds, own->at);
    }
    FOR_EACH(hop, map->hops) {
        map->zones.items[zone_of(map, hop->from)].exits.count++;
        map->zones.items[zone_of(map, hop->to)].entrances.count++;
    }
    return true;
}

/* Places a counted range at `*end`, and empties it for filling. */
static void lay_out(range *items, uint32_t *end) {
    *end += items->count;
    *items = (range){*end - items->count, 0};
}

static uint32_t next_in(range *items) {
    return items->first + items->count++;
}

/* Moves the waypoints and hops, which the last two arguments are copies of, into their zones.
 */
static void sort_into_zones(roadmap *map, uint32_t *numbers, const waypoint *waypoints,
                            const hop *hops) {
    zone *zones = map->zones.items;
    uint32_t ends[3] = {0};
    map->largest_zone = 0;
    FOR_EACH(zone, map->zones) {
        map->largest_zone = MAX(map->largest_zone, zone->waypoints.count);
        lay_out(&zone->waypoints, &ends[0]);
        lay_out(&zone->exits, &ends[1]);
        lay_out(&zone->entrances, &ends[2]);
    }
    for (uint32_t i = 0; i < map->waypoints.count; i++) {
        numbers[i] = next_in(&zones[waypoints[i].zone].waypoints);
        map->waypoints.items[numbers[i]] = waypoints[i];
    }
    FOR_ARRAY(old, hops, map->hops.count) {
        uint32_t index = next_in(&zones[waypoints[old->from].zone].exits);
        zone *end = &zones[waypoints[old->to].zone];
        map->hops.items[index] = (hop){numbers[old->from], numbers[old->to], old->bottleneck};
        map->entrances[next_in(&end->entrances)] =
            (zone_entrance){index, numbers[old->to] - end->waypoints.first};
    }
}

bool roadmap_find_zones(roadmap *map, memory *memory, const terrain *terrain) {
    uint32_t *sets = separate_sets(memory, map->waypoints.count);
    bool done = sets && waypoints_file(&map->waypoints, &map->grid, memory);
    if (done)
        join_neighbours(map, terrain, sets);
    done = done && count_zones(map, memory, sets) &&
           memory_resize(memory, &map->entrances, 0, map->hops.count, sizeof(zone_entrance));
    waypoint *waypoints =
        memory_copy(memory, map->waypoints.items, map->waypoints.count, sizeof *waypoints);
    hop *hops = memory_copy(memory, map->hops.items, map->hops.count, sizeof *hops);
    done = done && waypoints && hops;
    if (done)
        sort_into_zones(map, sets, waypoints, hops);
    RELEASE_ALL(memory, sets, waypoints, hops);
    return done && waypoints_file(&map->waypoints, &map->grid, memory);
}
