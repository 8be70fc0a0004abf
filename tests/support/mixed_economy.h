/* A scenario file of targets, claims, goods and crews, mixed at random with queues, seats, events,
 * desires and a floor. Ore is only moved, or made into a Bar two at a time, so its total is known.
 */
#ifndef SUPPORT_MIXED_ECONOMY_H
#define SUPPORT_MIXED_ECONOMY_H

#include "support/dice.h"

enum { ECONOMY_ACTIONS = 8, ECONOMY_AREAS = 24, ECONOMY_AGENTS = 40 };

/* The seeds of the parts, which an edit changes one at a time. */
typedef struct mixed_economy {
    int actions[ECONOMY_ACTIONS], areas[ECONOMY_AREAS]; /* An area is left out if its seed is 0. */
    int targets, tasks, events;
    bool has_floor;
} mixed_economy;

mixed_economy draw_mixed_economy(dice *d);
void change_mixed_economy(mixed_economy *economy, dice *d);
/* The caller frees the text, which leaves out the format version. */
char *write_mixed_economy(const mixed_economy *economy);

int crew_in_economy(const mixed_economy *economy, int action);
/* Of the area named Z and this number; 0 for no limit. */
int holds_in_economy(int area);

#endif
