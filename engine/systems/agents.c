/* The crowd as a system: the agents' rows, frames and counts. */
#include "crowd/durations.h"
#include "systems/system.h"

static bool init_agents(throng_world *world) {
    const throng_scenario *scenario = world->scenario;
    crowd *crowd = &world->crowd;
    world->bar_ticks = tick_at(world->def.bar_seconds, scenario->tick_seconds);
    world->warmup_tick = tick_at(world->def.warmup_seconds, scenario->tick_seconds);
    if (!crowd_init(crowd, world->domain, &world->memory, &world->def, world->kernels,
                    scenario->tick_seconds))
        return false;
    crowd->tick = world->first_tick;
    crowd->delays = scenario->delays.items;
    describe_slots(&crowd->columns);
    return true;
}

static void release_agents(throng_world *world) {
    crowd_release(&world->crowd);
}

static void validate_agents(const throng_world *world) {
    planner_validate(&world->crowd.planner);
    crowd_validate(&world->crowd);
}

uint64_t world_digest_sum(const throng_world *world) {
    return crowd_total(&world->crowd).digest + places_digest(&world->places) + world->own_digest;
}

static bool save_agents(const throng_world *world, arena *arena, saved_state *saved) {
    saved_totals *totals = &saved->totals;
    if (!crowd_save(&world->crowd, arena, &saved->crowd, &totals->crowd))
        return false;
    totals->crowd.digest = world_digest_sum(world);
    totals->balance = world->crowd.decisions.balance;
    totals->logic = hash_logic(world->domain, &saved->names.domain);
    totals->fact_words = world->domain->fact_words;
    totals->tick_seconds = world->scenario->tick_seconds;
    totals->former_facts = world->scenario->former_facts;
    return true;
}

static bool agents_are_valid(const saved_state *saved) {
    return saved->totals.crowd.tick < (uint64_t)1 << 52 &&
           saved->totals.balance > -((int64_t)1 << 52) &&
           saved_crowd_is_valid(&saved->crowd, &saved->names.domain, saved->names.delays.count,
                                saved->columns);
}

static bool prepare_agents(throng_world *world, migration *from) {
    const throng_scenario *scenario = world->scenario;
    translation *translation = &from->crowd.translation;
    translation->is_chosen = scenario->mind.thens;
    translation->has_deciders = scenario->mind.decider_count > 0;
    /* A detour that the host gave after the fact had gone is meant, and lasts through a restore. */
    if (scenario->former_facts != from->saved->totals.former_facts)
        translation->is_former = scenario->is_former_goal;
    from->crowd.fact_words = (uint32_t)from->saved->totals.fact_words;
    from->crowd.must_replan = from->has_new_logic;
    return crowd_prepare_migration(&world->crowd, &from->saved->crowd, &from->crowd);
}

static void migrate_agents(throng_world *world, const migration *from) {
    const saved_totals *totals = &from->saved->totals;
    crowd_migrate(&world->crowd, &from->saved->crowd, &totals->crowd, &from->crowd);
    world->crowd.decisions.balance = totals->balance;
    world->own_digest = totals->crowd.digest;
}

const system_def agents_system = {.parts = {PART(5, crowd.frames), PART(31, crowd.actions),
                                            PART(36, crowd.bars), PART(37, crowd.decisions)},
                                  .init = init_agents,
                                  .release = release_agents,
                                  .validate = validate_agents,
                                  .save = save_agents,
                                  .is_valid = agents_are_valid,
                                  .prepare = prepare_agents,
                                  .commit = migrate_agents};
