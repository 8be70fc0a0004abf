/* The agents' minds as a system. */
#include "systems/minds.h"
#include "systems/system.h"

static bool uses_minds(const throng_world *world) {
    return world->scenario->mind.is_used;
}

static bool init_minds(throng_world *world) {
    if (!uses_minds(world))
        return true;
    world->minds = (minds){.mind = &world->scenario->mind,
                           .domain = world->domain,
                           .memory = &world->memory,
                           .kernels = world->kernels->beliefs,
                           .seed = world->crowd.seed};
    return minds_init(&world->minds, world->crowd.team.size, world->def.cache_bytes);
}

static bool reserve_mind_columns(throng_world *world, size_t peak) {
    (void)peak;
    return reserve_minds(world);
}

static void release_minds(throng_world *world) {
    minds_release(&world->minds);
}

static bool save_minds(const throng_world *world, arena *arena, saved_state *saved) {
    const crowd_view view = view_of(&world->crowd);
    return !uses_minds(world) ||
           minds_save(&world->minds, &view, world->crowd.columns.used, arena, &saved->minds);
}

static bool minds_are_valid(const saved_state *saved) {
    return saved_minds_are_valid(&saved->minds, &saved->names.mind, saved->columns->used);
}

static bool migrate_minds(throng_world *world, migration *from) {
    minds *minds = &world->minds;
    const saved_minds *saved = &from->saved->minds;
    const columns *old = from->crowd.columns;
    if (!uses_minds(world))
        return true;
    for (uint32_t i = 0; !from->has_new_logic && i < saved->failures.count; i++)
        if (!add_failure(minds, saved->failures.items[i]))
            return false;
    return minds_reserve(minds, old->capacity) &&
           minds_migrate(minds, saved, &from->saved->names.mind, &from->names->mind,
                         &(crowd_view){.keys = old->keys, .numbers = old->numbers}, old->used,
                         from->arena);
}

const system_def minds_system = {
    .columns = {{SLOT_MINDS, {.item_size = sizeof(uint8_t)}, uses_minds}},
    .parts = {PART(54, minds.values), PART(55, minds.fields), PART(56, minds.hazards),
              PART(57, minds.stats), PART(58, minds.failures)},
    .init = init_minds,
    .reserve = reserve_mind_columns,
    .release = release_minds,
    .save = save_minds,
    .is_valid = minds_are_valid,
    .prepare = migrate_minds};
