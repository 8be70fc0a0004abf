/* Counts, from positions and visits alone, who crosses a barrier and who is served at its gates. */
#ifndef SUPPORT_GATE_WATCH_H
#define SUPPORT_GATE_WATCH_H

#include "support/strollers.h"

/* The barrier runs through `at`, across the unit vector `way`. Gates' names start with "Gate". */
typedef struct gate_watch {
    throng_point at, way;
    int sides[MOST_STROLLERS]; /* By number: -1, 1, or 0 until it is seen. */
    int crossings[MOST_STROLLERS], services[MOST_STROLLERS];
    int crossed, unserved; /* In all. */
} gate_watch;

/* Runs one tick. */
void watch_gates(gate_watch *watch, stage *s);

#endif
