/* Runs the formulas of actions and methods on the crowd's agents. */
#ifndef CROWD_FORMULAS_H
#define CROWD_FORMULAS_H

#include "crowd/block.h"
#include "decide/routines.h"

static inline crowd_view view_of(const crowd *crowd) {
    const columns *columns = &crowd->columns;
    return (crowd_view){
        crowd->tick,   columns->words,   crowd->globals,   columns->vacant,
        columns->keys, columns->numbers, columns->cursors, columns->attached[SLOT_MINDS].items};
}

/* Makes the changes of the actions that the block's agents have completed. */
void change_attributes(const block *block);
/* `listed` has indexes into the block. Adds to `seconds`, for each of them whose new action takes a
 * formula. */
void add_formula_seconds(const block *block, const uint16_t *listed, size_t count, double *seconds);
/* The same for one agent. What is negative or not a number counts as 0. */
double formula_seconds(const crowd *crowd, uint32_t action, uint32_t row);

/* What a method of a task that chooses by score is worth to the agent now. It may be a NaN. */
float score_of_method(const crowd *crowd, uint32_t row, uint32_t method);

#endif
