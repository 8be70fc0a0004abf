/* The table of systems, and the loops that run their hooks. */
#include "systems/system.h"

/* Hooks run in this order, and `release` in reverse. The tick's order is in world/tick.c. */
const system_def *const systems[] = {
    &agents_system,        &globals_system,    &entries_system,
    &area_objects_system,  &visits_system,     &method_scores_system,
    &floor_system,         &patience_system,   &events_system,
    &event_times_system,   &minds_system,      &journeys_system,
    &evacuation_system,    &targets_system,    &reservations_system,
    &supplies_system,      &budget_system,     &replanning_system,
    &reports_system,       &questions_system,  &goal_queues_system,
    &kept_progress_system, &contenders_system, &waiting_lists_system,
    &vehicles_system,      &measures_system,   NULL};

#define FOR_COLUMNS(column, system)                                                                \
    for (const column_def *(column) = (system)->columns;                                           \
         (column) < (system)->columns + LENGTH((system)->columns) && (column)->is_used;            \
         (column)++)

void describe_slots(columns *columns) {
    FOR_SYSTEMS(each)
        FOR_COLUMNS(column, *each) {
            ASSERT(columns->attached[column->slot].item_size == 0, "a slot has one owner");
            for (uint32_t i = 0; i < MAX(column->most, 1); i++)
                columns->attached[column->slot + i] = column->layout;
        }
}

static uint32_t columns_in_use(const throng_world *world, const column_def *column) {
    return !column->is_used(world) ? 0 : column->count ? column->count(world) : 1;
}

bool systems_init(throng_world *world, throng_scenario *scenario, uint64_t tick) {
    world->scenario = scenario_hold(scenario);
    world->domain = &scenario->domain;
    world->arena.memory = &world->memory;
    world->first_tick = tick;
    FOR_SYSTEMS(each) {
        FOR_COLUMNS(column, *each)
            for (uint32_t i = 0; i < columns_in_use(world, column); i++)
                if (!columns_attach(&world->crowd.columns, column->slot + i))
                    return false;
        if ((*each)->init && !(*each)->init(world))
            return false;
    }
    return true;
}

bool systems_reserve(throng_world *world, size_t peak) {
    FOR_SYSTEMS(each)
        if ((*each)->reserve && !(*each)->reserve(world, peak))
            return false;
    return true;
}

void systems_release(throng_world *world) {
    const system_def *const *each = systems;
    while (*each)
        each++;
    while (each > systems)
        if ((*--each)->release)
            (*each)->release(world);
    arena_release(&world->arena);
    throng_scenario_release(world->scenario);
}

void release_former_systems(throng_world *world) {
    systems_release(world->former);
    memory_release(&world->memory, world->former);
    world->former = NULL;
}

void systems_validate(const throng_world *world) {
#ifndef NDEBUG
    /* A large world is checked in fewer ticks, so that a debug build stays usable. */
    enum { ITEMS_A_TICK = 4096 };
    const planner *planner = &world->crowd.planner;
    size_t items = world->crowd.columns.used + table_count(&planner->frames.table) +
                   table_count(&planner->profiles.table) + venue_of(world)->area_count;
    FOR_SYSTEMS(each)
        if ((*each)->validate &&
            (world->crowd.tick - world->first_tick) % (items / ITEMS_A_TICK + 1) == 0)
            (*each)->validate(world);
#endif
    (void)world;
}

bool systems_save(const throng_world *world, arena *arena, saved_state *saved) {
    *saved = (saved_state){0};
    if (!hash_scenario(world->scenario, arena, &saved->names))
        return false;
    FOR_SYSTEMS(each)
        if ((*each)->save && !(*each)->save(world, arena, saved))
            return false;
    return true;
}

bool systems_are_valid(const saved_state *saved) {
    FOR_SYSTEMS(each)
        if ((*each)->is_valid && !(*each)->is_valid(saved))
            return false;
    return true;
}

static bool match_names(migration *from) {
    const scenario_hashes *old = &from->saved->names, *fresh = from->names;
    translation *translation = &from->crowd.translation;
    const struct {
        const uint32_t **numbers;
        hashes old, fresh;
    } lists[] = {{&translation->steps, old->domain.steps, fresh->domain.steps},
                 {&translation->goals, old->domain.goals, fresh->domain.goals},
                 {&translation->actions, old->domain.actions, fresh->domain.actions},
                 {&translation->owners, old->domain.owners, fresh->domain.goals},
                 {&translation->delays, old->delays, fresh->delays},
                 {&from->globals, old->domain.globals, fresh->domain.globals},
                 {&from->entries, old->entries, fresh->entries},
                 {&from->areas, old->areas, fresh->areas},
                 {&from->targets, old->targets, fresh->targets},
                 {&from->goods, old->goods, fresh->goods},
                 {&from->kinds, old->kinds, fresh->kinds},
                 {&from->events, old->events, fresh->events}};
    for (size_t i = 0; i < LENGTH(lists); i++)
        if (!(*lists[i].numbers = match_hashes(from->arena, lists[i].old, lists[i].fresh)))
            return false;
    return true;
}

bool systems_migrate(throng_world *world, const scenario_hashes *names, const saved_state *saved,
                     const frames *frames, arena *arena) {
    migration from = {.saved = saved,
                      .names = names,
                      .arena = arena,
                      .crowd = {.columns = saved->columns, .frames = frames},
                      .has_new_logic =
                          hash_logic(world->domain, &names->domain) != saved->totals.logic};
    for (slot slot = 0; slot < SLOT_COUNT; slot++)
        from.old_items[slot] = saved->columns->attached[slot].items;
    bool is_prepared = match_names(&from);
    FOR_SYSTEMS(each)
        is_prepared = is_prepared && (!(*each)->prepare || (*each)->prepare(world, &from));
    FOR_SYSTEMS(each)
        if (is_prepared && (*each)->commit)
            (*each)->commit(world, &from);
    memory_release(&world->memory, from.crowd.cursors.numbers);
    if (is_prepared)
        systems_validate(world);
    return is_prepared;
}
