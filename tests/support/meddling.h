/* A host that leaves every kind of state behind it, for snapshots that are to be forged. It ignores
 * refusals, so it suits any world, even one that was restored from a forgery. */
#ifndef SUPPORT_MEDDLING_H
#define SUPPORT_MEDDLING_H

#include "throng/throng.h"

/* Leaves orders that have yet to be reported, and barred actions. */
void meddle_with_agents(throng_world *world);
/* For tests/fixtures/quarry.yaml. Each `turn` concerns other agents. */
void meddle_with_quarry(throng_world *world, uint32_t turn);

/* The caller frees the text. */
char *read_quarry(bool has_floor);

#endif
