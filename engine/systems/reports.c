/* The memory behind the answers of calls that inspect a world. No edit or snapshot keeps it. */
#include "systems/system.h"

static void release_reports(throng_world *world) {
    RELEASE_ALL(world->arena.memory, world->stuck_reasons.items, world->headcounts.items,
                world->journey_groups.items, world->plan_preview.steps.items,
                world->plan_preview.reasons.items);
    arena_release(&world->stuck_arena);
    arena_release(&world->explanation_arena);
}

const system_def reports_system = {.release = release_reports};
