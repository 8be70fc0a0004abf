/* Computer players, many at once. Each is told only its own view. */
#ifndef FLAGBOMBER_PLAYERS_H
#define FLAGBOMBER_PLAYERS_H

#include "evidence.h"

/* The first three are the hierarchy, by each traversal. */
typedef enum style { FULL, EVENTS, SLOTS, FLAT, MACHINE, RANDOM, STYLES } style;

extern const char *const style_names[STYLES];

typedef struct squad {
    style style;
    size_t count;
    uint64_t luck;
    uint8_t *moods; /* For the state machine. */
    /* For those that consult diagrams. */
    const throng_scenario *scenario;
    throng_world *world;
    throng_agent *agents;
    uint32_t facts[CLUES], choices[MOVES];
} squad;

throng_scenario *load_deciders(void);

squad open_squad(throng_scenario *scenario, style style, size_t count, uint64_t seed);
void close_squad(squad *squad);

/* A null view retires that player for good. */
void choose_moves(squad *squad, const view *const *views, move *moves);
/* Summed over its deciders. */
throng_decider_stats squad_stats(const squad *squad);

#endif
