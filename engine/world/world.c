/* The public calls on a world as a whole. */
#include "world/world.h"

#include "crowd/durations.h"
#include "domain/lookup.h"

const char *throng_simd_name(size_t index) {
    const kernels *kernels = kernels_available(index);
    return kernels ? kernels->name : NULL;
}

static throng_status find_kernels(const char *name, const kernels **kernels, throng_error *error) {
    bool automatic = !name || text_same(text_of(name), text_of("auto"));
    for (size_t i = 0; (*kernels = kernels_available(i)); i++)
        if (automatic || text_same(text_of(name), text_of((*kernels)->name)))
            return THRONG_OK;
    return REFUSE(error, "this machine does not run '%.*s'; it runs from 'scalar' up to '%s'",
                  QUOTE(text_of(name)), throng_simd_name(0));
}

static throng_status check_def(const throng_scenario *scenario, const throng_world_def *def,
                               throng_error *error) {
    REQUIRE(error, def->size == sizeof *def && (unsigned)def->planner <= THRONG_MIN_HORIZON);
    if (def->threads > THRONG_MAX_THREADS)
        return REFUSE(error, "a world may have at most %d threads", THRONG_MAX_THREADS);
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
    return THRONG_OK;
}

static bool init_world(throng_world *world, const throng_world_def *def, const kernels *kernels) {
    const domain *domain = world->domain = &world->scenario->domain;
    memory *memory = world->stuck_arena.memory = &world->memory;
    double tick_seconds = world->scenario->tick_seconds;
    world->bar_ticks = tick_at(def->bar_seconds, tick_seconds);
    world->globals = memory_allocate(memory, (size_t)2 * domain->state_words, sizeof(uint64_t));
    world->flips = memory_allocate(memory, domain->global_count, sizeof *world->flips);
    if (!crowd_init(&world->crowd, domain, memory, def, kernels, tick_seconds) || !world->globals ||
        !world->flips)
        return false;
    world->scratch_state = world->globals + domain->state_words;
    starting_state(domain, world->globals);
    return timers_init(&world->timers, memory, domain, tick_seconds) &&
           arrivals_init(&world->arrivals, world->scenario, &world->crowd, def->agents) &&
           crowd_reserve(&world->crowd, arrivals_waiting(&world->arrivals));
}

throng_status throng_world_create(throng_scenario *scenario, const throng_world_def *def,
                                  throng_world **world, throng_error *error) {
    REQUIRE(error, scenario && world);
    *world = NULL;
    const throng_world_def defaults = throng_default_world();
    const kernels *kernels;
    def = def ? def : &defaults;
    TRY(check_def(scenario, def, error));
    TRY(find_kernels(def->simd, &kernels, error));

    throng_world *created = create_with_memory(&def->allocator, sizeof *created);
    if (!created)
        return OUT_OF_MEMORY(error);
    created->scenario = scenario_hold(scenario);
    if (!init_world(created, def, kernels)) {
        throng_world_destroy(created);
        return OUT_OF_MEMORY(error);
    }
    *world = created;
    return THRONG_OK;
}

void throng_world_destroy(throng_world *world) {
    if (!world)
        return;
    void *blocks[] = {world->globals, world->flips, world->timers.all.items,
                      world->stuck_reasons.items};
    for (size_t i = 0; i < LENGTH(blocks); i++)
        memory_release(&world->memory, blocks[i]);
    arena_release(&world->stuck_arena);
    arrivals_release(&world->arrivals, &world->memory);
    crowd_release(&world->crowd);
    throng_scenario_release(world->scenario);
    destroy_with_memory(world);
}

throng_status throng_reserve(throng_world *world, size_t agents, throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, agents <= THRONG_MAX_AGENTS);
    return crowd_reserve(&world->crowd, agents) ? THRONG_OK : OUT_OF_MEMORY(error);
}

bool throng_is_over(const throng_world *world) {
    return !world || (world->crowd.columns.population == 0 && arrivals_are_over(&world->arrivals));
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
    tally total = crowd_total(crowd);
    *stats = (throng_stats){.ticks = crowd->tick,
                            .spawned = crowd->spawned,
                            .left = total.left,
                            .removed = crowd->removed,
                            .finished = total.finished,
                            .active = crowd->columns.population,
                            .digest = mix(total.digest + world->flip_digest),
                            .profile_hits = total.moves - planner_misses(planner),
                            .profile_misses = planner_misses(planner),
                            .profile_evictions = planner->evictions,
                            .memory_bytes = world->memory.bytes,
                            .cache_bytes = planner_cache_bytes(planner),
                            .threads = crowd->team.size,
                            .simd = crowd->kernels->name};
    for (uint32_t action = 0; action < world->domain->action_count; action++)
        stats->steps += crowd_times_begun(crowd, action);
    for (uint32_t row = 0; row < crowd->columns.used; row++) {
        frame_mode mode = frame_mode_of(frame_of_row(crowd, row));
        stats->stuck += mode == FRAME_STUCK;
        stats->thinking += mode == FRAME_THINKING;
        stats->idle += mode == FRAME_IDLE;
    }
}
