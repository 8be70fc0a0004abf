/* Many games at once, with nobody watching. */
#ifndef FLAGBOMBER_TOURNAMENT_H
#define FLAGBOMBER_TOURNAMENT_H

#include "players.h"

typedef struct score {
    uint64_t wins[2], moves;
    throng_decider_stats stats[2];
} score;

/* Every match of one seed is played in the same arenas. */
score play_match(throng_scenario *scenario, style first, style second, size_t games, uint64_t seed);

/* Prints how every style fares against every other. */
void hold_tournament(throng_scenario *scenario, size_t games, uint64_t seed);

#endif
