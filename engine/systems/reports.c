/* The memory behind the answers of calls that inspect a world. Edits and snapshots keep none of it.
 */
#include "systems/system.h"

static bool init_reports(throng_world *world) {
    world->stuck_arena.memory = &world->memory;
    return true;
}

static void release_reports(throng_world *world) {
    RELEASE_ALL(world->arena.memory, world->stuck_reasons.items, world->headcounts.items,
                world->plan_preview.steps.items, world->plan_preview.reasons.items);
    arena_release(&world->stuck_arena);
}

const system_def reports_system = {.init = init_reports, .release = release_reports};
