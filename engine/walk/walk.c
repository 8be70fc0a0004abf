/* Making a walk, and asking it questions. */
#include "walk/walk.h"

#include "base/definition.h"
#include "simd/simd.h"
#include "throng/world.h"

#define LONGEST_PACE 0.1
#define SHORTEST_TICK 0.001
#define LONGEST_TICK 3600.0
#define SURROUNDINGS 2.0F

static throng_status init_walk(throng_walk *walk, const throng_walk_def *def, throng_error *error) {
    const kernels *kernels = NULL;
    TRY(kernels_named(def->simd, &kernels, error));
    walk->kernels = kernels->steering;
    walk->own_team = team_from(def->threads, &def->jobs);
    walk->team = &walk->own_team;
    walk->seed = def->seed;
    walk->paces_a_tick = (uint32_t)ceil(def->tick / LONGEST_PACE - 1e-6);
    walk->pace_seconds = (float)(def->tick / walk->paces_a_tick);
    walk->is_terrain_stale = true;
    TRY(terrain_init(&walk->terrain, &walk->memory, def->levels, def->level_count, error));
    return walkers_init(&walk->walkers, &walk->memory, terrain_bounds(&walk->terrain))
               ? THRONG_OK
               : OUT_OF_MEMORY(error);
}

throng_status throng_walk_create(const throng_walk_def *def, throng_walk **walk,
                                 throng_error *error) {
    REQUIRE(error, walk);
    ACCEPT_DEF(error, def, throng_default_walk());
    REQUIRE(error, def->levels && def->level_count > 0 && def->threads <= THRONG_MAX_THREADS);
    if (!(def->tick >= SHORTEST_TICK && def->tick <= LONGEST_TICK))
        return REFUSE(error, "walking needs a tick from %g to %g s", SHORTEST_TICK, LONGEST_TICK);
    throng_walk *made = create_with_memory(&def->allocator, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    throng_status status = init_walk(made, def, error);
    if (status == THRONG_OK)
        *walk = made;
    else
        throng_walk_destroy(made);
    return status;
}

void throng_walk_destroy(throng_walk *walk) {
    if (!walk)
        return;
    memory *own = &walk->memory;
    for (size_t i = 0; i < walk->sites.count; i++)
        site_release(&walk->sites.items[i], own);
    terrain_release(&walk->terrain, own);
    traffic_release(&walk->traffic, own);
    roadmap_release(&walk->roadmap, own);
    walkers_release(&walk->walkers, own);
    void *blocks[] = {walk->sites.items, walk->links.items, walk->outside.items,
                      walk->gateways.items, walk->arrivals.items};
    for (size_t i = 0; i < LENGTH(blocks); i++)
        memory_release(own, blocks[i]);
    destroy_with_memory(walk);
}

throng_status throng_walk_positions(const throng_walk *walk, const uint32_t *walkers, size_t count,
                                    throng_position *positions, throng_error *error) {
    REQUIRE(error, walk && ((walkers && positions) || count == 0));
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slot_of(&walk->walkers, walkers[i]);
        positions[i] = slot < OUTSIDE
                           ? terrain_position(&walk->terrain, slot_position(&walk->walkers, slot))
                           : (throng_position){0, 0, THRONG_NONE};
    }
    return THRONG_OK;
}

size_t throng_walk_cars(const throng_walk *walk, throng_position *cars, size_t room) {
    size_t count = 0;
    for (size_t i = 0; walk && i < walk->traffic.lanes.count; i++) {
        const traffic_lane *lane = &walk->traffic.lanes.items[i];
        uint32_t level = terrain_position(&walk->terrain, lane->start).level;
        throng_point origin = terrain_origin(&walk->terrain, level);
        for (size_t c = 0; c < lane->cars.count; c++, count++) {
            vec at = car_middle(lane, &lane->cars.items[c]);
            if (cars && count < room)
                cars[count] = (throng_position){origin.x + at.x, origin.y + at.y, level};
        }
    }
    return count;
}

throng_status throng_walk_distance(throng_walk *walk, throng_position from, uint32_t site,
                                   double *distance, throng_error *error) {
    REQUIRE(error, walk && distance && site < walk->sites.count);
    REQUIRE(error, from.level < walk->terrain.levels.count);
    walk_want_route(walk, site);
    if (!walk_update_routes(walk))
        return OUT_OF_MEMORY(error);
    vec at = terrain_point(&walk->terrain, (throng_point){from.x, from.y}, from.level);
    const struct site *goal = &walk->sites.items[site];
    if (!region_holds(&walk->terrain.levels.items[from.level], at))
        *distance = INFINITY;
    else if (region_holds(&goal->region, at))
        *distance = 0;
    else
        *distance = route_cost(&walk->roadmap, goal->route, at,
                               roadmap_nearest(&walk->roadmap, &walk->terrain, at, goal->route));
    return THRONG_OK;
}

static void count_one(void *context, uint32_t slot, vec at) {
    (void)slot;
    (void)at;
    ++*(size_t *)context;
}

throng_status throng_walk_density(const throng_walk *walk, uint32_t site, double *density,
                                  throng_error *error) {
    REQUIRE(error, walk && density && site < walk->sites.count);
    box around = box_grown(walk->sites.items[site].bounds, SURROUNDINGS);
    size_t count = 0;
    walkers_visit(&walk->walkers, around, count_one, &count);
    vec size = box_size(around);
    *density = (double)count / (size.x * size.y);
    return THRONG_OK;
}

void throng_walk_get_stats(const throng_walk *walk, throng_walk_stats *stats) {
    if (!walk || !stats)
        return;
    *stats = (throng_walk_stats){
        .steps = walk->steps, .digest = walk->arrival_digest, .memory_bytes = walk->memory.bytes};
    const walkers *w = &walk->walkers;
    for (uint32_t slot = 0; slot < w->count; slot++) {
        vec at = slot_position(w, slot);
        stats->on_floor += at.y != VACATED;
        stats->digest += at.y != VACATED ? draw(mix(vec_bits(at)), w->gait.rows[slot]) : 0;
    }
    for (size_t i = 0; i < walk->outside.count; i++)
        stats->off_floor += w->slots[walk->outside.items[i]] == OUTSIDE;
    for (size_t level = 0; level < walk->terrain.levels.count; level++) {
        stats->wall_count += walk->terrain.levels.items[level].outline.count;
        stats->square_metres += walk->terrain.levels.items[level].square_metres;
    }
}
