/* A person against the computer. */
#ifndef FLAGBOMBER_TERMINAL_H
#define FLAGBOMBER_TERMINAL_H

#include "players.h"

/* A slot passes with each key, or after `slot_ms` if that is positive. */
void play_in_terminal(throng_scenario *scenario, style foe, uint64_t seed, int slot_ms);

#endif
