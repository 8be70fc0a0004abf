#include "world/arrivals.h"

static double draw_gap(door *door, const entry *entry, uint64_t seed) {
    return random_exponential(salt_for(seed ^ entry->salt, FOR_ARRIVAL, door->drawn++));
}

/* Rounds the running total, so that the shares add up exactly. Equal, if no entry has agents. */
static void share_out(arrivals *arrivals, uint64_t agents) {
    const throng_scenario *scenario = arrivals->scenario;
    uint64_t written = 0, counted = 0, shared = 0;
    for (uint32_t i = 0; i < scenario->entry_count; i++)
        written += scenario->entries[i].agents;
    uint64_t whole = written ? written : scenario->entry_count;
    agents = agents == THRONG_AS_WRITTEN ? written : agents;
    for (uint32_t i = 0; i < scenario->entry_count; i++) {
        counted += written ? scenario->entries[i].agents : 1;
        arrivals->doors[i].waiting = (agents * counted + whole / 2) / whole - shared;
        shared += arrivals->doors[i].waiting;
    }
}

bool arrivals_init(arrivals *arrivals, const throng_scenario *scenario, crowd *crowd,
                   uint64_t agents) {
    size_t goals = 0;
    for (uint32_t i = 0; i < scenario->entry_count; i++)
        goals += scenario->entries[i].recipe.goal_count;
    *arrivals = (struct arrivals){
        .scenario = scenario,
        .doors = memory_zeroed(crowd->memory, scenario->entry_count, sizeof *arrivals->doors),
        .cursors = memory_allocate(crowd->memory, goals, sizeof *arrivals->cursors)};
    if (!arrivals->doors || !arrivals->cursors)
        return false;
    uint32_t *cursors = arrivals->cursors;
    for (uint32_t i = 0; i < scenario->entry_count; i++) {
        door *door = &arrivals->doors[i];
        door->until_next = draw_gap(door, &scenario->entries[i], crowd->seed);
        door->cursors = cursors;
        door->cursors_as_of = THRONG_NONE;
        cursors += scenario->entries[i].recipe.goal_count;
    }
    share_out(arrivals, agents);
    return true;
}

void arrivals_release(arrivals *arrivals, memory *memory) {
    memory_release(memory, arrivals->doors);
    memory_release(memory, arrivals->cursors);
    memory_release(memory, arrivals->coming.items);
    memory_release(memory, arrivals->reported.items);
}

uint64_t arrivals_waiting(const arrivals *arrivals) {
    uint64_t waiting = 0;
    for (uint32_t i = 0; i < arrivals->scenario->entry_count; i++)
        waiting += arrivals->doors[i].waiting;
    return waiting;
}

bool arrivals_are_over(const arrivals *arrivals) {
    for (uint32_t i = 0; i < arrivals->scenario->entry_count; i++)
        if (arrivals->scenario->entries[i].rate > 0 || arrivals->doors[i].waiting > 0)
            return false;
    return true;
}

/* A tick takes in those who arrived since the last, so tick 0 has the starting crowd alone. */
void arrivals_draw(arrivals *arrivals, const crowd *crowd) {
    for (uint32_t i = 0; crowd->tick > 0 && i < arrivals->scenario->entry_count; i++) {
        const entry *entry = &arrivals->scenario->entries[i];
        door *door = &arrivals->doors[i];
        for (door->until_next -= entry->rate; door->until_next <= 0; door->waiting++)
            door->until_next += draw_gap(door, entry, crowd->seed);
    }
}

static bool prepare_door(arrivals *arrivals, crowd *crowd, uint32_t entry) {
    door *door = &arrivals->doors[entry];
    if (door->cursors_as_of != crowd->planner.compactions &&
        !crowd_prepare_recipe(crowd, &arrivals->scenario->entries[entry].recipe, door->cursors))
        return false;
    door->cursors_as_of = crowd->planner.compactions;
    return VECTOR_RESERVE(crowd->memory, &arrivals->coming, arrivals->coming.count + 1);
}

throng_status arrivals_spawn(arrivals *arrivals, crowd *crowd, const throng_spawn_def *def,
                             const recipe *recipe, throng_agent *agents, throng_error *error) {
    if (def->count > THRONG_MAX_AGENTS - crowd->columns.population)
        return FAIL(error, THRONG_LIMIT, "a world may have at most %d agents", THRONG_MAX_AGENTS);
    uint32_t own_cursor, *cursors = recipe ? &own_cursor : arrivals->doors[def->entry].cursors;
    if (!(recipe ? crowd_prepare_recipe(crowd, recipe, cursors)
                 : prepare_door(arrivals, crowd, def->entry)) ||
        !crowd_prepare_rows(crowd, def->count, def->keys))
        return OUT_OF_MEMORY(error);
    if (!recipe) {
        recipe = &arrivals->scenario->entries[def->entry].recipe;
        arrivals->coming.items[arrivals->coming.count] =
            (throng_arrival){def->entry, (uint32_t)crowd->spawned, (uint32_t)def->count};
        arrivals->coming.count += def->count > 0;
    }
    crowd_spawn(crowd, recipe, cursors, def->count, def->keys, agents);
    return THRONG_OK;
}

throng_status arrivals_admit(arrivals *arrivals, crowd *crowd, throng_error *error) {
    for (uint32_t i = 0; i < arrivals->scenario->entry_count; i++) {
        door *door = &arrivals->doors[i];
        if (door->waiting > 0)
            TRY(arrivals_spawn(arrivals, crowd,
                               &(throng_spawn_def){.count = door->waiting, .entry = i}, NULL, NULL,
                               error));
        door->waiting = 0;
    }
    return THRONG_OK;
}

void arrivals_report(arrivals *arrivals) {
    throng_arrival *spare = arrivals->reported.items;
    size_t spare_capacity = arrivals->reported.capacity;
    arrivals->reported.items = arrivals->coming.items;
    arrivals->reported.count = arrivals->coming.count;
    arrivals->reported.capacity = arrivals->coming.capacity;
    arrivals->coming.items = spare;
    arrivals->coming.count = 0;
    arrivals->coming.capacity = spare_capacity;
}
