/* The public calls on a world as a whole. */
#include "base/cores.h"
#include "systems/minds.h"
#include "world/indices.h"

const char *throng_simd_name(size_t index) {
    const kernels *kernels = kernels_available(index);
    return kernels ? kernels->name : NULL;
}

uint32_t throng_usable_cores(void) {
    return usable_cores();
}

static throng_status start_world(throng_world *world, throng_scenario *scenario,
                                 throng_error *error) {
    TRY(check_world_def(scenario, &world->def, error));
    TRY_MEMORY(error, systems_init(world, scenario, 0));
    uint64_t starting = 0;
    FOR_ARRAY(entry, world->entries.states, scenario->entry_count)
        starting += entry->waiting;
    TRY_MEMORY(error, crowd_reserve(&world->crowd, starting) && systems_reserve(world, 0));
    return check_starting_crowds(world, error);
}

throng_status throng_world_create(throng_scenario *scenario, const throng_world_def *def,
                                  throng_world **world, throng_error *error) {
    REQUIRE(error, scenario && world);
    *world = NULL;
    throng_world *created;
    TRY(world_allocate(def, &created, error));
    throng_status status = start_world(created, scenario, error);
    if (status == THRONG_OK)
        *world = created;
    else
        throng_world_destroy(created);
    return status;
}

void throng_world_destroy(throng_world *world) {
    if (!world)
        return;
    if (world->former)
        release_former_systems(world);
    if (world->scenario)
        systems_release(world);
    memory_release(&world->memory, world->note);
    stopwatch_close(&world->stopwatch);
    destroy_with_memory(world);
}

throng_status throng_get_def(const throng_world *world, throng_world_def *def,
                             throng_error *error) {
    REQUIRE(error, world && def);
    TRY(check_definition_size(def->size, sizeof *def, __func__, error));
    copy_definition(def, &world->def, def->size);
    return THRONG_OK;
}

throng_status throng_reserve(throng_world *world, size_t agents, throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, agents <= THRONG_MAX_AGENTS);
    TRY_MEMORY(error,
               crowd_reserve_for_host(&world->crowd, agents) && systems_reserve(world, agents));
    world->reserved_agents = MAX(world->reserved_agents, agents);
    return THRONG_OK;
}

bool throng_is_over(const throng_world *world) {
    return !world || (world->crowd.columns.population == 0 &&
                      entries_are_done(&world->entries, world->crowd.tick) &&
                      !vehicles_bring_more(world, false));
}

throng_status throng_set_global(throng_world *world, uint32_t global, bool value,
                                throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    TRY(check_index(world, THRONG_GLOBAL, global, error));
    if (world->domain->globals[global].numeric.sort != GLOBAL_FLAG)
        return REFUSE(error, "'%s' follows a number, which throng_set_number sets",
                      throng_name(world->scenario, THRONG_GLOBAL, global));
    (value ? bit_set : bit_clear)(world->globals + world->domain->fact_words, global);
    return THRONG_OK;
}

bool throng_get_global(const throng_world *world, uint32_t global) {
    return world && global < world->domain->global_count &&
           bit_get(world->globals + world->domain->fact_words, global);
}

uint64_t throng_times_begun(const throng_world *world, uint32_t action) {
    return world && action < world->domain->action_count ? crowd_times_begun(&world->crowd, action)
                                                         : 0;
}

void throng_get_stats(const throng_world *world, throng_stats *stats) {
    if (!world || !stats)
        return;
    const crowd *crowd = &world->crowd;
    const planner *planner = &crowd->planner;
    worker_counts total = crowd_total(crowd);
    throng_counters counters;
    throng_get_counters(world, &counters);
    *stats = (throng_stats){.ticks = crowd->tick,
                            .spawned = crowd->spawned,
                            .left = total.left,
                            .removed = crowd->removed,
                            .finished = total.finished,
                            .active = crowd->columns.population,
                            .steps = crowd_steps(crowd),
                            .digest = mix(world_digest_sum(world) + minds_digest(world)),
                            .profile_hits = counters.profile_hits,
                            .profile_misses = counters.profile_misses,
                            .profile_evictions = counters.profile_evictions,
                            .memory_bytes = world->memory.bytes,
                            .cache_bytes = planner_cache_bytes(planner),
                            .threads = crowd->team.size,
                            .simd = crowd->kernels->name};
    add_floor_stats(world, stats);
    for (uint32_t row = 0; row < crowd->columns.used; row++) {
        frame_mode mode = frame_mode_of(frame_of_row(crowd, row));
        stats->stuck += mode == FRAME_STUCK;
        stats->thinking += activity_at(frame_of_row(crowd, row)) == THRONG_THINKING;
        stats->idle += mode == FRAME_IDLE;
    }
}
