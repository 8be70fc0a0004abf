/* Bringing agents into the crowd. */
#ifndef CROWD_SPAWN_H
#define CROWD_SPAWN_H

#include "crowd/crowd.h"

typedef struct chance {
    word_bits fact;
    uint64_t odds; /* Out of 2^63. */
    uint64_t salt;
} chance;

/* How new agents' goals and facts are drawn. There is at least one goal and one state. */
typedef struct recipe {
    const uint32_t *goals;       /* THRONG_NONE to idle. */
    const uint32_t *goal_starts; /* The least draw that picks each; null if all are as likely. */
    uint32_t goal_count;
    throng_then then;
    const uint64_t *states;       /* The facts of each, one after another. */
    const uint32_t *state_starts; /* The least draw that picks each. */
    uint32_t state_count;
    const chance *chances;
    uint32_t chance_count;
    uint32_t delay; /* One more than its number, or 0 for none. */
    uint32_t kind;  /* Or THRONG_NONE. */
    /* The next two are for the spawn hook. */
    uint32_t entry;
    throng_speed speed;
} recipe;

/* Agents to bring in at once. The three arrays have an item for each, and may be null. */
typedef struct intake {
    size_t count;
    const recipe *recipes;
    uint32_t *const *cursors; /* For each recipe, from crowd_prepare_recipe. */
    const uint16_t *kinds;    /* Which recipe; otherwise the first. */
    const uint64_t *keys;
    throng_agent *agents;
} intake;

/* Finds the cursor at which an agent starts on each goal. False if memory ran out, as below. */
bool crowd_prepare_recipe(crowd *crowd, const recipe *recipe, uint32_t *cursors);
bool crowd_prepare_rows(crowd *crowd, size_t count, bool with_keys);

/* Spawning cannot fail after both of the calls above. */
void crowd_spawn(crowd *crowd, const intake *intake);

#endif
