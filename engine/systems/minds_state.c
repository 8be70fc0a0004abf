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
                           .seed = world->crowd.seed,
                           .global_numbers = world->global_numbers};
    world->crowd.minds = world->scenario->mind.routines ? &world->minds : NULL;
    uint32_t workers = world->crowd.team.size;
    return (world->minds.cycle_workers =
                memory_zeroed(&world->memory, workers, sizeof(cycle_worker))) &&
           minds_init(&world->minds, workers, world->def.cache_bytes) && minds_agenda_init(world) &&
           refresh_routines(world);
}

static bool reserve_mind_columns(throng_world *world, size_t peak) {
    (void)peak;
    return reserve_minds(world);
}

static void release_minds(throng_world *world) {
    memory_release(&world->memory, world->minds.cycle_workers);
    minds_agenda_release(world);
    minds_release(&world->minds);
}

static bool save_minds(const throng_world *world, arena *arena, saved_state *saved) {
    const crowd_view view = view_of(&world->crowd);
    return !uses_minds(world) ||
           (minds_save(&world->minds, &view, world->crowd.columns.used, arena, &saved->minds) &&
            suspensions_save(&world->crowd.suspensions, arena, &saved->suspensions));
}

static bool minds_are_valid(const saved_state *saved) {
    return saved_minds_are_valid(&saved->minds, &saved->names.mind, saved->columns->used) &&
           saved_suspensions_are_valid(&saved->suspensions, &saved->names.domain, saved->columns);
}

/* An edit that takes away an agent's detour leaves it with news, and on its own goal. */
static bool has_lost_its_detour(const crowd *crowd, uint32_t row, uint32_t cursor) {
    const frames *frames = &crowd->planner.frames;
    return suspended_count(&crowd->suspensions, row) > 0 && !has_detour(frames, cursor) &&
           frame_mode_of(frame_under_news(frames, frame_get(frames, cursor))) != FRAME_AT;
}

/* Makes the frames that resume_after_edit will need. */
static bool migrate_suspensions(crowd *crowd, const migration *from) {
    const saved_suspensions *saved = &from->saved->suspensions;
    const columns *old = from->crowd.columns;
    if (!suspensions_migrate(&crowd->suspensions, saved, &from->crowd.translation, from->arena))
        return false;
    FOR_EACH(row, saved->rows) {
        uint32_t cursor = from->crowd.cursors.numbers[old->cursors[*row]];
        while (has_lost_its_detour(crowd, *row, cursor) &&
               cursor_on_resuming(crowd, *row, cursor) == 0)
            if (!planner_reserve_frames(&crowd->planner, 1))
                return false;
    }
    return crowd_prepare_orders(crowd, old->population);
}

static void resume_after_edit(throng_world *world, const migration *from) {
    crowd *crowd = &world->crowd;
    columns *columns = &crowd->columns;
    FOR_EACH(row, from->saved->suspensions.rows) {
        if (!has_lost_its_detour(crowd, *row, columns->cursors[*row]))
            continue;
        columns->cursors[*row] = cursor_on_resuming(crowd, *row, columns->cursors[*row]);
        crowd_wake(crowd, *row);
        pop_suspended(&crowd->suspensions, *row);
    }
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
    return migrate_suspensions(&world->crowd, from) && minds_reserve(minds, old->capacity) &&
           minds_agenda_reserve(world) &&
           minds_migrate(
               minds, saved, &from->saved->names.mind, &from->names->mind,
               &(crowd_view){world->crowd.tick, .keys = old->keys, .numbers = old->numbers},
               old->used, from->arena);
}

const system_def minds_system = {
    .columns = {{SLOT_MINDS, {.item_size = sizeof(uint8_t)}, .is_used = uses_minds}},
    .parts = {PART(54, minds.values), PART(55, minds.fields), PART(56, minds.hazards),
              PART(57, minds.stats), PART(58, minds.failures), PART(59, minds.first_cycle_tick),
              PART(110, suspensions.frames), PART(111, suspensions.rows),
              PART(112, suspensions.positions)},
    .init = init_minds,
    .reserve = reserve_mind_columns,
    .release = release_minds,
    .save = save_minds,
    .is_valid = minds_are_valid,
    .prepare = migrate_minds,
    .commit = resume_after_edit};
