/* Counting lines and shapes, as described and as compiled. */
#ifndef SCENARIO_MEASURES_H
#define SCENARIO_MEASURES_H

#include "domain/draft.h"
#include "throng/measures.h"

typedef struct draft_measure {
    definition own;
    throng_measure_def def;
} draft_measure;

typedef struct measures {
    names names;
    LIST(throng_measure_def) defs;
    struct measure_set *set; /* Null unless the floor is walked. */
} measures;

/* Replaces the definition's points by copies. False if memory ran out. */
bool keep_measure_points(arena *arena, throng_measure_def *def);

#endif
