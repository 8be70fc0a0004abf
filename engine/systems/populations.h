/* Spawning the rows of a population. Each agent is drawn as any other is, and its cells then
 * replace what it drew. */
#ifndef SYSTEMS_POPULATIONS_H
#define SYSTEMS_POPULATIONS_H

#include "scenario/population.h"
#include "systems/world.h"

/* Some rows that come in together. */
typedef struct arriving_rows {
    const population *population;
    size_t first_turn;
    const entry *entry;     /* Draws the kinds that the rows leave open; may be null. */
    uint32_t *goal_cursors; /* Room for one for each of the population's goals. */
    intake intake;          /* Its `kinds` is null. */
} arriving_rows;

/* The recipes' cursors and the crowd's rows must be prepared. The first gives false if memory ran
 * out, and the second cannot fail after it. */
bool prepare_arriving_rows(throng_world *world, const arriving_rows *arriving);
void spawn_arriving_rows(throng_world *world, const arriving_rows *arriving);

#endif
