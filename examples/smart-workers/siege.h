/* Smart Workers bring food while an enemy razes one type of building after another, and the kingdom
 * then rebuilds. */
#ifndef SMART_WORKERS_SIEGE_H
#define SMART_WORKERS_SIEGE_H

#include "host.h"

enum { RANKS = 3, PHASES = 8 };

typedef struct phase {
    const char *type; /* Of the buildings that change as it starts, or null. */
    bool standing;
} phase;

typedef struct harvest {
    uint64_t food[RANKS];
    uint64_t stuck;     /* As the phase ends. */
    uint64_t decisions; /* Worked out, and not found in the profile table. */
} harvest;

extern const char *const rank_names[RANKS];
extern const phase phases[PHASES];

void play_siege(uint64_t workers, harvest harvests[PHASES]);

#endif
