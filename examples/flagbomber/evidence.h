/* A player's view, boiled down to the states of the diagrams' chance nodes. */
#ifndef FLAGBOMBER_EVIDENCE_H
#define FLAGBOMBER_EVIDENCE_H

#include "game.h"

typedef enum clue {
    HEALTH,
    FOE_HEALTH, /* As far as the player's own blows tell. */
    DISTANCE,
    HIDDEN,
    FOE_STILL,
    WAY,                 /* For each side, whether a step leads to the foe, or else to a search. */
    COVER = WAY + SIDES, /* For each side, whether a step puts a wall in the foe's way. */
    CLUES = COVER + SIDES
} clue;

enum { ADJACENT, NEAR, SEEN, FAR };
enum { CLOSER, FURTHER, BLOCKED };
enum { COVERED, EXPOSED };

extern const char *const clue_names[CLUES];

void gather_evidence(const view *view, uint32_t evidence[CLUES]);

#endif
