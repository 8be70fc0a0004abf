/* Giving an agent the area for an action that has a target, a crew or goods, and taking it back.
 * Each agent sees what those before it have taken, so this is done on one thread. */
#ifndef PLACES_ASSIGNMENT_H
#define PLACES_ASSIGNMENT_H

#include "places/crews.h"
#include "places/holders.h"
#include "places/stock.h"

/* For how many more agents an action that is open has goods and claims. The count may stop once it
 * has reached `enough`. */
uint64_t places_count_shares(const places *places, uint32_t action, uint64_t enough);
/* Whether the agent could set out for this area now. It need not be one of the action's own. */
bool places_can_take(const places *places, uint32_t row, uint32_t action, uint32_t area);
/* The area of the nearest partial crew that the agent could join, or THRONG_NONE. */
uint32_t places_find_crew(const places *places, uint32_t row, uint32_t action);
/* The agent's target, or else a crew that lacks members, or else an area by the action's rule; an
 * agent that is to ask the host gets the venue's `anywhere`. It is THRONG_NONE if none can take the
 * agent. */
uint32_t places_pick(places *places, uint32_t row, uint32_t action, bool may_ask);
/* Reserves the goods and the place in a crew. The caller sets the target. */
void places_take(places *places, uint32_t row, uint32_t action, uint32_t area);
/* Undoes that, for an agent that has a visit. If it was in a crew, the whole crew is disbanded. */
void places_give_back(places *places, uint32_t row);

/* Whether the agent waits for the host to choose its area. */
static inline bool awaits_host(const places *places, uint32_t row) {
    const visitor *visitor = visitor_at(places, row);
    return visitor->area == places->venue->anywhere && visitor->stage == TRAVELLING &&
           places->domain->actions[visitor->action].asks_host &&
           aim_of(places, row, visitor->action) == 0;
}

#endif
