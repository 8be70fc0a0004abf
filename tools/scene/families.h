/* The groups into which the pages sort agents, each with a colour of its own. An action is a family
 * by itself, unless there are too many to tell apart by colour: then actions that differ only in
 * their numbers, such as Board1 and Board2, share one. */
#ifndef SCENE_FAMILIES_H
#define SCENE_FAMILIES_H

#include "common/json.h"
#include "throng/agents.h"

/* web/families.js has the same numbers. */
enum { FAMILY_IDLE, FAMILY_DECIDING, FAMILY_STUCK, FAMILY_OTHER, MOST_FAMILIES = 100 };

/* Starts as zeros. */
typedef struct families {
    json_t *numbers; /* Each family's number by name, in order. Edits do not change it. */
    uint8_t *of_action;
} families;

/* Call it again after an edit. Returns false if memory ran out. */
bool update_families(families *self, const throng_scenario *scenario);
void free_families(families *self);

static inline uint8_t family_of(const families *self, throng_activity activity, uint32_t action) {
    if (action != THRONG_NONE && activity != THRONG_STUCK)
        return self->of_action[action];
    return activity == THRONG_STUCK  ? FAMILY_STUCK
           : activity == THRONG_IDLE ? FAMILY_IDLE
                                     : FAMILY_DECIDING;
}

json_t *family_names_json(const families *self);

throng_status count_families(const families *self, throng_world *world,
                             uint32_t agents[MOST_FAMILIES], throng_error *error);
uint64_t population_of(const uint32_t agents[MOST_FAMILIES]);
json_t *family_counts_json(const families *self, const uint32_t agents[MOST_FAMILIES]);

#endif
