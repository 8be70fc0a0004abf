/* The public calls on a world as a whole. */
#include "systems/world.h"

#include "base/cores.h"
#include "base/definition.h"
#include "crowd/durations.h"
#include "domain/lookup.h"
#include "systems/minds.h"

const char *throng_simd_name(size_t index) {
    const kernels *kernels = kernels_available(index);
    return kernels ? kernels->name : NULL;
}

uint32_t throng_usable_cores(void) {
    return usable_cores();
}

throng_status check_world_def(const throng_scenario *scenario, const throng_world_def *def,
                              throng_error *error) {
    REQUIRE(error, (unsigned)def->planner <= THRONG_MIN_HORIZON);
    if (def->agents != THRONG_AS_WRITTEN && def->agents > THRONG_MAX_AGENTS)
        return REFUSE(error, "a world may have at most %d agents", THRONG_MAX_AGENTS);
    if (def->agents != THRONG_AS_WRITTEN && def->agents > 0 && scenario->entry_count == 0)
        return REFUSE(error, "the scenario has no entry for agents to come in by");
    if (MIN(def->work_limit, def->work_budget) < 1 ||
        MAX(def->work_limit, def->work_budget) > THRONG_MAX_WORK_LIMIT)
        return REFUSE(error, "the work limit and budget must be from 1 to %d",
                      THRONG_MAX_WORK_LIMIT);
    if (!(def->bar_seconds >= 0 && def->bar_seconds <= LARGEST_NUMBER))
        return REFUSE(error, "bar_seconds must be from 0 to %g", LARGEST_NUMBER);
    if (!(def->warmup_seconds >= 0 && def->warmup_seconds <= LARGEST_NUMBER))
        return REFUSE(error, "the warm-up must be from 0 to %g s", LARGEST_NUMBER);
    return THRONG_OK;
}

bool world_furnish(throng_world *world, throng_scenario *scenario, uint64_t tick) {
    const throng_world_def *def = &world->def;
    const domain *domain = world->domain = &scenario->domain;
    memory *memory = world->arena.memory = world->stuck_arena.memory = &world->memory;
    crowd *crowd = &world->crowd;
    world->scenario = scenario_hold(scenario);
    world->bar_ticks = tick_at(def->bar_seconds, scenario->tick_seconds);
    world->warmup_tick = tick_at(def->warmup_seconds, scenario->tick_seconds);
    world->globals = ARENA_NEW(&world->arena, uint64_t, (size_t)2 * domain->state_words);
    world->flips = ARENA_NEW(&world->arena, throng_flip, domain->global_count);
    if (!crowd_init(crowd, domain, memory, def, world->kernels, scenario->tick_seconds) ||
        !world->globals || !world->flips)
        return false;
    crowd->tick = tick;
    crowd->delays = scenario->delays.items;
    world->scratch_state = world->globals + domain->state_words;
    starting_state(domain, world->globals);
    return timers_init(&world->timers, memory, domain, scenario->tick_seconds, tick,
                       world->globals) &&
           arrivals_init(&world->arrivals, scenario, crowd, tick == 0 ? def->agents : 0) &&
           init_visits(world) && init_floor(world) && init_patience(world) && init_events(world) &&
           init_minds(world) && (!def->times_journeys || journeys_init(&world->journeys, crowd));
}

void world_unfurnish(throng_world *world, memory *memory) {
    memory_release(memory, world->timers.all.items);
    memory_release(memory, world->stuck_reasons.items);
    memory_release(memory, world->no_areas.items);
    memory_release(memory, world->headcounts.items);
    memory_release(memory, world->foresight.steps.items);
    memory_release(memory, world->foresight.reasons.items);
    throng_walk_destroy(world->floor.walk);
    journeys_release(&world->journeys, memory);
    release_event_times(world, memory);
    arrivals_release(&world->arrivals, memory);
    if (has_areas(world))
        places_release(&world->places);
    minds_release(&world->minds);
    crowd_release(&world->crowd);
    arena_release(&world->stuck_arena);
    arena_release(&world->arena);
    throng_scenario_release(world->scenario);
}

uint64_t world_digest_sum(const throng_world *world) {
    return crowd_total(&world->crowd).digest + places_digest(&world->places) + world->own_digest;
}

throng_status world_open(const throng_world_def *def, throng_world **world, throng_error *error) {
    const throng_world_def defaults = throng_default_world();
    const kernels *kernels;
    def = def ? def : &defaults;
    ACCEPT_DEF(error, def, throng_default_world());
    if (def->threads > THRONG_MAX_THREADS)
        return REFUSE(error, "a world may have at most %d threads", THRONG_MAX_THREADS);
    TRY(kernels_named(def->simd, &kernels, error));
    throng_world *opened = *world = create_with_memory(&def->allocator, sizeof *opened);
    if (!opened)
        return OUT_OF_MEMORY(error);
    opened->def = *def;
    opened->def.threads = def->threads ? def->threads : usable_cores();
    opened->def.simd = kernels->name;
    opened->kernels = kernels;
    return THRONG_OK;
}

throng_status throng_world_create(throng_scenario *scenario, const throng_world_def *def,
                                  throng_world **world, throng_error *error) {
    REQUIRE(error, scenario && world);
    *world = NULL;
    throng_world *created;
    TRY(world_open(def, &created, error));
    throng_status status = check_world_def(scenario, &created->def, error);
    if (status == THRONG_OK &&
        (!world_furnish(created, scenario, 0) ||
         !crowd_reserve(&created->crowd, arrivals_waiting(&created->arrivals)) ||
         !reserve_minds(created) || !reserve_visits(created)))
        status = OUT_OF_MEMORY(error);
    if (status == THRONG_OK)
        status = check_starting_crowds(created, error);
    if (status == THRONG_OK)
        *world = created;
    else
        throng_world_destroy(created);
    return status;
}

void throng_world_destroy(throng_world *world) {
    if (!world)
        return;
    if (world->scenario)
        world_unfurnish(world, &world->memory);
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
    bool reserved = crowd_reserve_for_host(&world->crowd, agents) &&
                    (!has_areas(world) || places_reserve_for_peak(&world->places, agents)) &&
                    reserve_minds(world) && reserve_visits(world);
    if (reserved)
        world->reserved_agents = MAX(world->reserved_agents, agents);
    return reserved ? THRONG_OK : OUT_OF_MEMORY(error);
}

bool throng_is_over(const throng_world *world) {
    return !world || (world->crowd.columns.population == 0 &&
                      arrivals_are_over(&world->arrivals, world->crowd.tick));
}

throng_status throng_set_global(throng_world *world, uint32_t global, bool value,
                                throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, global < world->domain->global_count);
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
                            .steps = world->earlier_steps,
                            .digest = mix(world_digest_sum(world) + minds_digest(world)),
                            .profile_hits = counters.profile_hits,
                            .profile_misses = counters.profile_misses,
                            .profile_evictions = counters.profile_evictions,
                            .memory_bytes = world->memory.bytes,
                            .cache_bytes = planner_cache_bytes(planner),
                            .threads = crowd->team.size,
                            .simd = crowd->kernels->name};
    add_floor_stats(world, stats);
    for (uint32_t action = 0; action < world->domain->action_count; action++)
        stats->steps += crowd_times_begun(crowd, action);
    for (uint32_t row = 0; row < crowd->columns.used; row++) {
        frame_mode mode = frame_mode_of(frame_of_row(crowd, row));
        stats->stuck += mode == FRAME_STUCK;
        stats->thinking += mode == FRAME_THINKING;
        stats->idle += mode == FRAME_IDLE;
    }
}
