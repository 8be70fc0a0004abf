/* Checking a world's definition, for a new world and for a restored one. */
#include "systems/world.h"

#include "base/cores.h"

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

throng_status world_allocate(const throng_world_def *def, throng_world **world,
                             throng_error *error) {
    const throng_world_def defaults = throng_default_world();
    const kernels *kernels;
    def = def ? def : &defaults;
    ACCEPT_DEF(error, def, throng_default_world());
    if (def->threads > THRONG_MAX_THREADS)
        return REFUSE(error, "a world may have at most %d threads", THRONG_MAX_THREADS);
    TRY(kernels_named(def->simd, &kernels, error));
    throng_world *opened = *world = create_with_memory(&def->allocator, sizeof *opened);
    TRY_MEMORY(error, opened);
    opened->def = *def;
    opened->def.threads = def->threads ? def->threads : usable_cores();
    opened->def.simd = kernels->name;
    opened->kernels = kernels;
    return THRONG_OK;
}
