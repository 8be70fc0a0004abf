/* How each of one agent's desires stands now, found by running the deciders' part of the program
 * without its effects. */
#ifndef DECIDE_APPRAISAL_H
#define DECIDE_APPRAISAL_H

#include "decide/minds.h"

typedef struct appraisal {
    double score, margin;
    bool holds, is_over, stands;
} appraisal;

/* What the program's fixed registers hold for the agent. */
typedef struct appraised_agent {
    uint32_t row;
    float action, x, y;
} appraised_agent;

/* These two run between ticks, fill the items of their choices in `appraisals`, and return false if
 * memory ran out. The first takes every desire, and the second the options of one diagram. */
bool appraise_desires(const minds *minds, const crowd_view *crowd, appraised_agent agent,
                      arena *arena, appraisal *appraisals);
bool appraise_options(const minds *minds, const crowd_view *crowd, uint32_t row, uint32_t index,
                      arena *arena, appraisal *appraisals);

#endif
