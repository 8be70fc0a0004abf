/* What area choice sees of the floor. */
#include "crowd/durations.h"
#include "walk/inside.h"
#include "world/world.h"

#include <math.h>

/* Through each metre of a door, as in docs/validation.md. */
#define PEOPLE_A_SECOND 1.2
/* Times the density squared, this is near what Weidmann's curve adds to the last four metres. */
#define SECONDS_IN_A_CROWD 1.2

/* A group measures from its leader, so that it chooses as one. */
static double distance_to(const void *context, uint32_t row, uint32_t area) {
    const throng_world *world = context;
    const floor_state *floor = &world->floor;
    escort *escort = escort_at(&world->crowd.columns, row);
    uint32_t site = world->scenario->floor.area_sites[area];
    if (site == THRONG_NONE || !escort->is_put)
        return 0;
    uint32_t from = has_group_leader(&world->crowd.columns, escort) ? escort->leader : row;
    if (escort->located != floor->moment)
        escort->waypoint = walk_locate(floor->walk, from);
    escort->located = floor->moment;
    return walk_distance_from(floor->walk, from, escort->waypoint, site);
}

static double hold_up_at(const void *context, uint32_t area) {
    const throng_world *world = context;
    uint32_t site = world->scenario->floor.area_sites[area];
    if (site == THRONG_NONE)
        return 0;
    double flow = PEOPLE_A_SECOND * walk_frontage(world->floor.walk, site);
    double density = world->floor.densities[area];
    return MAX(world->places.counts[area].travelling / flow,
               SECONDS_IN_A_CROWD * density * density);
}

static void find_who_needs_density(throng_world *world) {
    const domain *domain = world->domain;
    bool methods_do = false;
    for (uint32_t task = domain->generated_count; task < domain->task_count; task++)
        methods_do |= domain->goals[task].choose == THRONG_BY_CROWDING;
    for (uint32_t area = 0; area < world->scenario->venue.site_count; area++) {
        const site *site = &world->scenario->venue.sites[area];
        bool needs = methods_do;
        for (uint32_t i = 0; i < site->action_count; i++)
            needs |= domain->actions[site->actions[i]].choose >= THRONG_LEAST_CROWDED;
        world->floor.needs_density[area] =
            needs && world->scenario->floor.area_sites[area] != THRONG_NONE;
    }
}

void hire_surveyor(throng_world *world) {
    find_who_needs_density(world);
    world->places.travel_is_reported = true;
    world->places.surveyor =
        (surveyor){distance_to, hold_up_at, world, world->floor.densities, false};
}

static bool has_better_way(const throng_world *world, uint32_t row) {
    const places *places = &world->places;
    const visitor *visitor = visitor_at(places, row);
    return visitor->stage == TRAVELLING &&
           frame_of_row(&world->crowd, row)->action != THRONG_NONE &&
           walk_is_lost(world->floor.walk, row) && places->offers[visitor->action].count > 0 &&
           places_is_cut_off(places, row, visitor->area) &&
           places_distance(places, row,
                           places_choose(places, row, visitor->action, THRONG_NONE, 0)) < INFINITY;
}

/* Once a second, those whom a door has cut off from their area look for another. */
static bool turn_back(throng_world *world) {
    crowd *crowd = &world->crowd;
    if (!world->places.surveyor.is_divided || crowd->tick % tick_at(1, crowd->tick_seconds) != 0)
        return true;
    size_t count = 0;
    select_rows(world, &crowd->columns, 0, crowd->columns.used / 64, has_better_way);
    for (size_t word = 0; word < crowd->columns.used / 64; word++)
        count += count_bits(crowd->columns.selected[word]);
    if (!crowd_prepare_orders(crowd, count))
        return false;
    for (uint32_t row = 0; count > 0 && row < crowd->columns.used; row++)
        if (bit_get(crowd->columns.selected, row))
            crowd_interrupt(crowd, row, THRONG_DISPLACED);
    return true;
}

bool survey_floor(throng_world *world) {
    floor_state *floor = &world->floor;
    const floor_plan *plan = &world->scenario->floor;
    if (!floor->walk || !has_areas(world))
        return true;
    floor->moment++;
    if (floor->routings != walk_routings(floor->walk))
        world->places.surveyor.is_divided = !walk_routes_agree(floor->walk, plan->first_gate);
    floor->routings = walk_routings(floor->walk);
    for (uint32_t area = 0; area < world->scenario->venue.site_count; area++)
        if (floor->needs_density[area])
            (void)throng_walk_density(floor->walk, plan->area_sites[area], &floor->densities[area],
                                      NULL);
    return turn_back(world);
}
