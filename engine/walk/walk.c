/* Making and destroying a walk. */
#include "walk/links/connectors.h"

#include "base/definition.h"
#include "simd/simd.h"

/* A stuck walker keeps to one direction of fidgeting, and to one side, for so long. */
#define FIDGET_SECONDS 0.8
#define SIDE_SECONDS 6.4
/* The right of way changes so often. That is long enough to back out of a long aisle. */
#define YIELDING_SECONDS 64.0
#define SHORTEST_TICK 0.001
#define LONGEST_TICK 3600.0

static throng_status init_walk(throng_walk *walk, const throng_walk_def *def, throng_error *error) {
    const kernels *kernels = NULL;
    TRY(kernels_named(def->simd, &kernels, error));
    walk->kernels = kernels->steering;
    walk->own_team = team_from(def->threads, &def->jobs);
    walk->team = &walk->own_team;
    walk->seed = def->seed;
    TRY(check_calibration(def->calibration, (source_location){0}, error));
    if (def->time_gap != 0)
        TRY(check_time_gap(def->time_gap, (source_location){0}, error));
    walk->calibration = calibration_of(def->calibration, def->time_gap);
    walk->paces_a_tick = (uint32_t)ceil(def->tick / LONGEST_PACE - 1e-6);
    walk->pace_seconds = (float)(def->tick / walk->paces_a_tick);
    walk->is_terrain_stale = walk->is_roadmap_stale = true;
    TRY(terrain_init(&walk->terrain, &walk->memory, def->levels, def->level_count, error));
    return MEMORY_STATUS(error, walkers_init(&walk->walkers, &walk->memory, &walk->terrain.layout));
}

throng_status throng_walk_create(const throng_walk_def *def, throng_walk **walk,
                                 throng_error *error) {
    REQUIRE(error, walk);
    ACCEPT_DEF(error, def, throng_default_walk());
    REQUIRE(error, def->levels && def->level_count > 0 && def->threads <= THRONG_MAX_THREADS);
    if (!(def->tick >= SHORTEST_TICK && def->tick <= LONGEST_TICK))
        return REFUSE(error, "walking needs a tick from %g to %g s", SHORTEST_TICK, LONGEST_TICK);
    throng_walk *made = create_with_memory(&def->allocator, sizeof *made);
    TRY_MEMORY(error, made);
    throng_status status = init_walk(made, def, error);
    if (status == THRONG_OK)
        *walk = made;
    else
        throng_walk_destroy(made);
    return status;
}

/* Copies what may change, and leaves the shapes and lines in the base. */
static bool copy_floor(throng_walk *walk, const throng_walk *base) {
    memory *own = &walk->memory;
    box bounds = terrain_bounds(&base->terrain);
    memset(&walk->terrain.grounds, 0, sizeof walk->terrain.grounds);
    bool done = walkers_init(&walk->walkers, own, &base->terrain.layout);
    for (size_t i = 0; done && i < base->terrain.grounds.count; i++)
        done = VECTOR_PUSH(own, &walk->terrain.grounds, base->terrain.grounds.items[i]);
    for (size_t i = 0; done && i < base->sites.count; i++)
        done = VECTOR_PUSH(own, &walk->sites, base->sites.items[i]) &&
               VECTOR_PUSH(own, &walk->gateways, (gateway){0});
    done = done && connectors_copy(walk, base);
    for (size_t i = 0; done && i < base->traffic.lanes.count; i++)
        done = traffic_add_lane(&walk->traffic, own, bounds, base->traffic.lanes.items[i]);
    return done;
}

throng_walk *walk_create_on(const throng_walk *base, const throng_allocator *allocator, team *team,
                            const steering_kernels *kernels, uint64_t seed) {
    ASSERT(walk_is_up_to_date(base), "a base has its routes, and never changes");
    throng_walk *walk = create_with_memory(allocator, sizeof *walk);
    if (!walk)
        return NULL;
    *walk = (throng_walk){.memory = walk->memory,
                          .base = base,
                          .team = team,
                          .kernels = kernels,
                          .seed = seed,
                          .calibration = base->calibration,
                          .paces_a_tick = base->paces_a_tick,
                          .pace_seconds = base->pace_seconds,
                          .terrain = base->terrain,
                          .is_roadmap_stale = true,
                          .route_version = 1};
    if (copy_floor(walk, base))
        return walk;
    throng_walk_destroy(walk);
    return NULL;
}

void walk_describe_pace(const throng_walk *walk, steering_job *job) {
    double now = ((double)walk->paces + 0.5) * walk->pace_seconds;
    job->seconds = walk->pace_seconds;
    job->salt = (uint32_t)walk_salt(walk, FOR_FIDGET, (uint64_t)(now / FIDGET_SECONDS));
    job->slow_salt = (uint32_t)(walk_salt(walk, FOR_FIDGET, (uint64_t)(now / SIDE_SECONDS)) >> 32);
    uint64_t bits = walk_salt(walk, FOR_FIDGET, (uint64_t)(now / YIELDING_SECONDS)) >> 24;
    vec slant = bits & 1 ? (vec){0.92F, 0.39F} : (vec){0.39F, 0.92F};
    job->yielding = (vec){bits & 2 ? slant.x : -slant.x, bits & 4 ? slant.y : -slant.y};
    job->calibration = walk->calibration.steering;
}

void throng_walk_destroy(throng_walk *walk) {
    if (!walk)
        return;
    memory *own = &walk->memory;
    walk_release_routing(walk);
    FOR_EACH(site, walk->sites)
        if (!walk->base || site->is_own)
            site_release(site, own);
    if (!walk->base) {
        for (size_t i = 0; i < walk->terrain.levels.count; i++)
            region_release(&walk->terrain.levels.items[i], own);
        for (size_t i = 0; i < walk->terrain.grounds.count; i++)
            region_release(&walk->terrain.grounds.items[i].region, own);
        RELEASE_ALL(own, walk->terrain.levels.items, walk->terrain.layout.plots);
    }
    site_tree_release(&walk->site_tree, own);
    walk_release_readings(walk);
    connectors_release(walk);
    traffic_release(&walk->traffic, own);
    walkers_release(&walk->walkers, own);
    RELEASE_ALL(own, walk->terrain.grounds.items, walk->sites.items, walk->outside.items,
                walk->gateways.items, walk->spots, walk->arrivals.items);
    RELEASE_ALL(own, walk->seat_states.items, walk->seat_users.items);
    destroy_with_memory(walk);
}
