/* Live edits. An edit builds the systems anew from the changed scenario, and moves the old state
 * into them by name. */
#include "scenario/pinned_facts.h"
#include "snapshot/snapshot.h"
#include "systems/area_objects.h"
#include "systems/system.h"

#include <string.h>

/* The old systems are moved to `former`, or released if that is null. */
static bool rebuild(throng_world *world, throng_scenario *scenario, arena *arena,
                    throng_world *former) {
    saved_state saved;
    scenario_hashes names;
    if (!systems_save(world, arena, &saved) || !hash_scenario(scenario, arena, &names))
        return false;
    /* The parts point at one another, so the new ones are built in place and the old set aside. */
    const size_t kept = offsetof(throng_world, scenario);
    throng_world old;
    memcpy(&old, world, sizeof old);
    memset((char *)world + kept, 0, sizeof old - kept);
    saved.columns = &old.crowd.columns;
    bool migrated = systems_init(world, scenario, saved.totals.crowd.tick) &&
                    systems_migrate(world, &names, &saved, &old.crowd.planner.frames, arena);
    if (migrated && former)
        memcpy(former, &old, sizeof old);
    else
        systems_release(migrated ? &old : world);
    if (!migrated)
        memcpy((char *)world + kept, (char *)&old + kept, sizeof old - kept);
    return migrated;
}

/* The change stands even if the room cannot be had again; ticks then allocate as they need. */
static void reserve_again(throng_world *world) {
    if (world->reserved_agents > 0 &&
        throng_reserve(world, world->reserved_agents, NULL) != THRONG_OK)
        world->reserved_agents = 0;
}

bool rebuild_in_place(throng_world *world) {
    throng_world *former = world->former ? NULL : memory_allocate(&world->memory, 1, sizeof *world);
    arena arena = {.memory = &world->memory};
    bool is_rebuilt = (former || world->former) && rebuild(world, world->scenario, &arena, former);
    arena_release(&arena);
    if (!is_rebuilt) {
        memory_release(&world->memory, former);
        return false;
    }
    if (former)
        world->former = former;
    reserve_again(world);
    return true;
}

/* A scenario's area that the host has destroyed stays so, and has given up its name. */
throng_status check_created_names(const throng_world *world, const throng_scenario *scenario,
                                  throng_error *error) {
    FOR_EACH(name, scenario->area_names.spellings) {
        if (places_find_created(&world->places, *name) == THRONG_NONE)
            continue;
        uint32_t written = names_find(&world->scenario->area_names, *name);
        if (written == THRONG_NONE || throng_has_area(world, written))
            return REFUSE(error,
                          "the scenario adds an area named '%.*s', but the host has created one of "
                          "that name; rename the new one, or destroy the other first",
                          QUOTE(*name));
    }
    return THRONG_OK;
}

throng_status throng_edit(throng_world *world, throng_builder *builder, throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, builder);
    if (builder->tick_seconds != world->scenario->tick_seconds)
        return REFUSE(error, "the length of a tick cannot change while the world runs");
    arena arena = {.memory = &world->memory};
    pinned_facts pinned;
    throng_scenario *scenario = NULL;
    throng_status status = MEMORY_STATUS(error, list_pinned_facts(world->domain, &arena, &pinned));
    if (status == THRONG_OK)
        status = compile_with_pinned_facts(builder, &pinned, true, &arena, &scenario, error);
    if (status == THRONG_OK)
        status = check_created_names(world, scenario, error);
    if (status == THRONG_OK)
        status = MEMORY_STATUS(error, rebuild(world, scenario, &arena, NULL));
    throng_scenario_release(scenario);
    arena_release(&arena);
    world->edits += status == THRONG_OK;
    if (status == THRONG_OK)
        reserve_again(world);
    return status;
}

throng_scenario *throng_world_scenario(const throng_world *world) {
    return world ? world->scenario : NULL;
}
