/* What area choice sees of the floor, and walkers who choose again on their way. */
#include "crowd/durations.h"
#include "places/area_scores.h"
#include "places/choice.h"
#include "systems/floor_parts.h"

/* This many times a distance squared is how many fit nearer than that to a door in a wall. */
#define PEOPLE_NEAR_A_DOOR 6.0
#define CHOOSE_AGAIN_SECONDS 2.0
/* Another area must score under this share of the present one. Anything nearer to 1 would make
 * people dither. */
#define CLEARLY_NEARER 0.7
#define CLEARLY_SOONER 0.88
#define MOST_TURNING 0.6

/* A group measures from its leader, so that it chooses as one. */
static double distance_to(const void *context, uint32_t row, uint32_t area) {
    const throng_world *world = context;
    const floor_state *floor = &world->floor;
    walker_state *walker = walker_of(world, row);
    uint32_t site = world->floor.area_sites[area];
    /* A site that is new has no route until the next tick. */
    if (site == THRONG_NONE || !walker->is_placed || !walk_has_route(floor->walk, site))
        return 0;
    uint32_t from = has_group_leader(world, walker) ? walker->leader : row;
    if (walker->cached_at != floor->epoch)
        walker->nearest_waypoint = walk_locate(floor->walk, from);
    walker->cached_at = floor->epoch;
    return walk_distance_from(floor->walk, from, walker->nearest_waypoint, site);
}

/* The longer of the waits on the way, and the wait for those ahead to pass the area's width. */
static double hold_up_at(const void *context, uint32_t row, uint32_t area) {
    const throng_world *world = context;
    const throng_walk *walk = world->floor.walk;
    const walker_state *walker = walker_of(world, row);
    uint32_t site = world->floor.area_sites[area];
    double distance = distance_to(world, row, area);
    if (distance == 0 || walk->walkers.rows[row].habits & IGNORES_CROWDS)
        return 0;
    uint32_t crowding_in = has_line(world, area) ? 0 : world->places.areas[area].queue;
    double ahead = MIN(world->places.counts[area].travelling + crowding_in,
                       PEOPLE_NEAR_A_DOOR * distance * distance);
    vec size = box_size(walk->sites.items[site].bounds);
    double at_area =
        ahead / (walk->calibration.door_flow * MAX(size.x, size.y)) - distance / METRES_A_SECOND;
    double on_way = walk_delay_from(walk, has_group_leader(world, walker) ? walker->leader : row,
                                    walker->nearest_waypoint, site);
    return MAX(at_area, on_way);
}

static bool has_way(const void *context, uint32_t row) {
    const throng_world *world = context;
    uint32_t site = site_of(world, row);
    return site == THRONG_NONE || !walk_has_no_way(world->floor.walk, row, site);
}

void find_if_needs_density(throng_world *world, uint32_t area) {
    bool needs = world->floor.methods_need_density;
    FOR_EACH(action, venue_of(world)->areas[area].actions)
        needs |= world->domain->actions[*action].choose == THRONG_LEAST_CROWDED ||
                 score_reads(&world->domain->actions[*action], AREA_CROWDING);
    world->floor.needs_density[area] = needs && world->floor.area_sites[area] != THRONG_NONE;
}

void use_floor_distances(throng_world *world) {
    const domain *domain = world->domain;
    for (uint32_t task = domain->generated_count; task < domain->task_count; task++)
        world->floor.methods_need_density |= domain->goals[task].choose == THRONG_BY_CROWDING;
    for (uint32_t area = 0; area < venue_of(world)->area_count; area++)
        find_if_needs_density(world, area);
    world->places.travel_is_reported = true;
    world->places.distances = (distance_source){
        .distance = distance_to,
        .hold_up = hold_up_at,
        .free_passes = world->scenario->floor.gate_areas.count > 0 ? count_free_passes : NULL,
        .has_reached = can_be_served,
        .has_way = has_way,
        .context = world,
        .densities = world->floor.densities};
}

static bool can_turn_back(const throng_world *world, uint32_t row) {
    stage stage = visitor_at(&world->places, row)->stage;
    bool is_on_way = stage == IN_SERVICE ? walker_of(world, row)->is_on_way
                     : stage == IN_QUEUE ? !can_be_served(world, row)
                                         : stage == TRAVELLING;
    return is_on_way && frame_of_row(&world->crowd, row)->action != THRONG_NONE &&
           !bit_get(world->crowd.columns.completed, row);
}

static bool follows_leader(const throng_world *world, uint32_t row) {
    const walker_state *walker = walker_of(world, row);
    const visitor *own = visitor_at(&world->places, row);
    if (own->stage != IN_QUEUE || !has_group_leader(world, walker))
        return walker->order == TO_FOLLOW;
    const visitor *theirs = visitor_at(&world->places, walker->leader);
    return theirs->stage == IN_QUEUE && theirs->area == own->area;
}

/* The share of its own area's score that another must beat for a walker to turn now; or 0. */
static double share_to_beat(const throng_world *world, uint32_t row) {
    const throng_walk *walk = world->floor.walk;
    if (walker_of(world, row)->order == TO_QUEUE || walk->walkers.rows[row].habits & IGNORES_CROWDS)
        return 0;
    if (world->places.open_areas[visitor_at(&world->places, row)->action].rule != THRONG_LEAST_TIME)
        return walk_is_held_up(walk, row) ? CLEARLY_NEARER : 0;
    if (!walk_is_held_up(walk, row) && !walk_expects_delay(walk, row))
        return 0;
    /* The chance of turning grows with the share of its time that it would save, so that a crowd
     * does not swing as one. */
    double chance = random_unit(draw(walk_salt(walk, FOR_TURNING, walk->steps), row));
    return chance < MOST_TURNING ? CLEARLY_SOONER - chance * chance : 0;
}

/* An agent that stands in a line keeps its turn there, unless it is cut off. */
static bool has_better_way(const throng_world *world, uint32_t row) {
    stage stage = visitor_at(&world->places, row)->stage;
    order_kind order = walker_of(world, row)->order;
    if (stage == TRAVELLING ? order != TO_GO : stage != IN_QUEUE || follows_leader(world, row))
        return false;
    bool is_cut_off = world->places.distances.is_divided && !has_way(world, row);
    double share = is_cut_off ? 0 : share_to_beat(world, row);
    return (is_cut_off || share > 0) && can_turn_back(world, row) &&
           places_has_better_area(&world->places, row, share);
}

/* Whether a door has shut between the agent and the group or batch that it was going with. */
static bool is_left_behind(const throng_world *world, uint32_t row) {
    const walker_state *walker = walker_of(world, row);
    stage stage = visitor_at(&world->places, row)->stage;
    if (stage == IN_SERVICE ? !walker->is_on_way : stage == NO_VISIT || !follows_leader(world, row))
        return false;
    return !has_way(world, row) && can_turn_back(world, row) &&
           (stage == IN_SERVICE || has_way(world, walker->leader));
}

bool will_turn_back(const throng_world *world, uint32_t row) {
    return is_left_behind(world, row) || places_has_better_area(&world->places, row, 0);
}

/* An agent that is kept out of its batch tries again, or it would hold up all later ones. */
static bool should_turn_back(throng_world *world, uint32_t row) {
    return has_better_way(world, row) || is_left_behind(world, row) ||
           (is_kept_out(world, row) && !is_at_edge_of_batch(world, row) &&
            can_turn_back(world, row));
}

static void select_turning_back(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    throng_world *world = context;
    select_rows(world, begin, end, tick_at(CHOOSE_AGAIN_SECONDS, world->crowd.tick_seconds),
                should_turn_back);
}

static void turn_back(throng_world *world, uint32_t leader) {
    walker_state *walker = walker_of(world, leader);
    /* A member that leaves its group stays in the list, so that those after it can be found. */
    if (has_group_leader(world, walker) && is_left_behind(world, leader))
        walker->leader_number = ~walker->leader_number;
    for (uint32_t row = leader; row != THRONG_NONE; row = next_member(world, leader, row)) {
        if (!can_turn_back(world, row) || (row != leader && !follows_leader(world, row)))
            continue;
        const visitor *visitor = visitor_at(&world->places, row);
        uint64_t *served = &world->places.histories[visitor->area].record.served;
        *served -= visitor->stage == IN_SERVICE && *served > 0; /* It never got there. */
        crowd_interrupt(&world->crowd, row, THRONG_DISPLACED);
    }
}

bool update_floor_distances(throng_world *world) {
    floor_state *floor = &world->floor;
    if (!floor->walk)
        return true;
    if (!walk_update_routes(floor->walk))
        return false;
    floor->epoch++;
    if (floor->route_version != floor->walk->route_version)
        world->places.distances.is_divided =
            !walk_routes_agree(floor->walk, world->scenario->floor.first_gate);
    floor->route_version = floor->walk->route_version;
    return true;
}

/* Those who are cut off or held up take turns to look for a better area. Followers go with them. */
bool reconsider_areas(throng_world *world) {
    floor_state *floor = &world->floor;
    if (!floor->walk || !has_areas(world))
        return true;
    if (!update_floor_distances(world))
        return false;
    for (uint32_t area = 0; area < venue_of(world)->area_count; area++)
        if (floor->needs_density[area])
            floor->densities[area] = walk_density(floor->walk, floor->area_sites[area]);
    const columns *columns = &world->crowd.columns;
    size_t words = columns->used / 64;
    parallel_for(&world->crowd.team, words, columns->used, select_turning_back, world);
    size_t count = count_selected(columns);
    if (count > 0 &&
        !crowd_prepare_orders(&world->crowd, MIN(count * THRONG_MAX_GROUP, columns->population)))
        return false;
    for_selected(world, turn_back);
    return true;
}
