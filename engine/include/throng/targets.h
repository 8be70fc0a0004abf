/* Targets are things that each agent has one of: a home, a job, an enemy.
 *
 * A target's name is also a fact, which is true while the target is set and what it names exists.
 * Plans see only that fact, so agents with different homes still share one plan. The calls on
 * batches treat stale agents as those of agents.h do. */
#ifndef THRONG_TARGETS_H
#define THRONG_TARGETS_H

#include "throng/world.h"

enum { THRONG_MAX_TARGETS = 32, THRONG_MAX_OBJECT = (1 << 30) - 1 };

/* What a target names. */
typedef enum throng_target_kind {
    THRONG_NO_TARGET,
    THRONG_AREA_TARGET,  /* An area's id. */
    THRONG_AGENT_TARGET, /* A throng_agent. */
    THRONG_OBJECT_TARGET /* A number that the host has for an object, up to THRONG_MAX_OBJECT. */
} throng_target_kind;

THRONG_API throng_status throng_add_target(throng_builder *builder, const char *name,
                                           throng_error *error);

/* Gives each agent its own item of `ids`, as one THRONG_TARGET. With THRONG_NO_TARGET the agents
 * let go, and `ids` is not read. An action that is aimed at the old one is interrupted, unless the
 * host has completed it. If an id names nothing, or an area would pass its `holds`, the call fails.
 */
THRONG_API throng_status throng_set_targets(throng_world *world, const throng_agent *agents,
                                            size_t count, uint32_t target, throng_target_kind kind,
                                            const uint64_t *ids, uint8_t *statuses,
                                            throng_error *error);
/* `kinds` receives a throng_target_kind for each agent. An id is 0 where there is no target. */
THRONG_API throng_status throng_get_targets(const throng_world *world, const throng_agent *agents,
                                            size_t count, uint32_t target, uint8_t *kinds,
                                            uint64_t *ids, throng_error *error);

/* Says that these objects of the host's have gone. Every agent that has one as a target lets go, as
 * happens by itself when an area is destroyed or an agent leaves. */
THRONG_API throng_status throng_forget_objects(throng_world *world, const uint64_t *objects,
                                               size_t count, throng_error *error);

/* The THRONG_TARGET at which an action happens, or THRONG_NONE. */
THRONG_API uint32_t throng_target_of(const throng_scenario *scenario, uint32_t action);

#endif
