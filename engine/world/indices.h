/* Checking the numbers by which a host names facts, goals, targets and the like. */
#ifndef WORLD_INDICES_H
#define WORLD_INDICES_H

#include "domain/lookup.h"
#include "systems/world.h"

static inline throng_status check_index(const throng_world *world, throng_kind kind, uint32_t index,
                                        throng_error *error) {
    uint32_t count = throng_count(world->scenario, kind);
    if (index < count)
        return THRONG_OK;
    if (count == 0)
        return REFUSE(error, "%u is not the number of %s; the scenario has none", index,
                      kind_phrase(kind));
    return REFUSE(error, "%u is not the number of %s; those run from 0 to %u", index,
                  kind_phrase(kind), count - 1);
}

#endif
