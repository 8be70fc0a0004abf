/* Changes to the floor. Each only marks as stale what follows from it. */
#include "walk/walk.h"

#include "base/definition.h"

#define LEAST_COST 0.1
#define MOST_COST 1000.0
#define LEAST_SPEED_FACTOR 0.05
#define MOST_SPEED_FACTOR 4.0

throng_status throng_walk_add_site(throng_walk *walk, const throng_site_def *def,
                                   throng_error *error) {
    REQUIRE(error, walk);
    ACCEPT_DEF(error, def, throng_default_site());
    REQUIRE(error, def->level < walk->terrain.levels.count && (def->line || def->line_count == 0));
    size_t count = walk->sites.count;
    TRY_MEMORY(error, walk_update_terrain(walk) &&
                          VECTOR_RESERVE(&walk->memory, &walk->sites, count + 1) &&
                          VECTOR_RESERVE(&walk->memory, &walk->gateways, count + 1));
    site *added = &walk->sites.items[count];
    throng_status status = site_init(added, &walk->memory, &walk->terrain, def, error);
    if (status != THRONG_OK) {
        site_release(added, &walk->memory);
        return status;
    }
    walk->gateways.items[count] = (gateway){0};
    walk->most_seat_nodes = MAX(walk->most_seat_nodes, count_seat_nodes(added));
    walk->sites.count = walk->gateways.count = count + 1;
    walk->are_lines_stale = true;
    return THRONG_OK;
}

static throng_status check_state(const throng_ground_state *state, throng_error *error) {
    REQUIRE(error, state && isfinite(state->way.x) && isfinite(state->way.y));
    if (!(state->cost >= LEAST_COST && state->cost <= MOST_COST))
        return REFUSE(error, "the cost of ground must be from %g to %g, not %g", LEAST_COST,
                      MOST_COST, state->cost);
    return THRONG_OK;
}

static throng_status add_ground(ground *added, throng_walk *walk, const throng_ground_def *def,
                                throng_error *error) {
    label name = label_of(def->name, "the ground");
    *added = (ground){.level = def->level, .state = def->state, .use = def->use};
    double factor = def->speed_factor == 0 ? 1 : def->speed_factor;
    if (!(factor >= LEAST_SPEED_FACTOR && factor <= MOST_SPEED_FACTOR))
        return REFUSE(error, "the speed factor of ground must be from %g to %g, not %g",
                      LEAST_SPEED_FACTOR, MOST_SPEED_FACTOR, factor);
    added->speed_factor = (float)factor;
    added->is_built_closed = def->state.closed && !def->name && !def->waits_when_closed;
    added->waits_when_closed = def->waits_when_closed;
    TRY(region_init(&added->region, &walk->memory, &def->shape,
                    terrain_origin(&walk->terrain, def->level), name.text, error));
    added->region.bounds =
        box_overlap(added->region.bounds, terrain_level_bounds(&walk->terrain, def->level));
    box over = box_overlap(added->region.bounds, walk->terrain.levels.items[def->level].bounds);
    if (over.low.x >= over.high.x || over.low.y >= over.high.y)
        return REFUSE(error, "%s, at (%.10g %.10g), is off the floor", name.text,
                      def->shape.points[0].x, def->shape.points[0].y);
    return MEMORY_STATUS(error, VECTOR_PUSH(&walk->memory, &walk->terrain.grounds, *added));
}

throng_status throng_walk_add_ground(throng_walk *walk, const throng_ground_def *def,
                                     throng_error *error) {
    REQUIRE(error, walk);
    ACCEPT_DEF(error, def, throng_default_ground());
    REQUIRE(error,
            def->level < walk->terrain.levels.count && (unsigned)def->use <= THRONG_CROSSING);
    TRY(check_state(&def->state, error));
    ground added;
    throng_status status = add_ground(&added, walk, def, error);
    if (status != THRONG_OK)
        region_release(&added.region, &walk->memory);
    else
        walk->is_terrain_stale = walk->is_roadmap_stale = true;
    walk->terrain.changes_speed |= status == THRONG_OK && added.speed_factor != 1;
    return status;
}

throng_status throng_walk_set_ground(throng_walk *walk, uint32_t ground,
                                     const throng_ground_state *state, throng_error *error) {
    REQUIRE(error, walk && ground < walk->terrain.grounds.count);
    TRY(check_state(state, error));
    walk_set_ground(walk, ground, *state);
    return THRONG_OK;
}

throng_status throng_walk_add_lane(throng_walk *walk, const throng_lane_def *def,
                                   throng_error *error) {
    REQUIRE(error, walk);
    ACCEPT_DEF(error, def, throng_default_lane());
    REQUIRE(error, def->level < walk->terrain.levels.count);
    if (!(def->speed > 0 && def->speed <= FASTEST_CAR && def->every > 0 && isfinite(def->every)))
        return REFUSE(error,
                      "cars need a speed above 0 and up to %g m/s, and some time between them",
                      FASTEST_CAR);
    vec from = terrain_point(&walk->terrain, def->from, def->level);
    vec to = terrain_point(&walk->terrain, def->to, def->level);
    box level = terrain_level_bounds(&walk->terrain, def->level);
    if (!box_holds(level, from) || !box_holds(level, to) || vec_distance(from, to) < 1)
        return REFUSE(error,
                      "the lane from (%.10g %.10g) to (%.10g %.10g) is too short, or off the floor",
                      def->from.x, def->from.y, def->to.x, def->to.y);
    traffic_lane lane = {.start = from,
                         .way = vec_towards(from, to),
                         .length = vec_distance(from, to),
                         .speed = (float)def->speed,
                         .every = def->every};
    return MEMORY_STATUS(error, traffic_add_lane(&walk->traffic, &walk->memory,
                                                 terrain_bounds(&walk->terrain), lane));
}
