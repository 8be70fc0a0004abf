/* A hash of the name of each numbered thing in a scenario, by which edits and snapshots match the
 * things of two scenarios. */
#ifndef SCENARIO_HASHES_H
#define SCENARIO_HASHES_H

#include "decide/state.h"
#include "scenario/scenario.h"

typedef struct scenario_hashes {
    domain_hashes domain;
    hashes delays, entries, areas, events, targets, goods, kinds;
    mind_hashes mind;
} scenario_hashes;

/* False if memory ran out. */
bool hash_scenario(const throng_scenario *scenario, arena *arena, scenario_hashes *names);

#endif
