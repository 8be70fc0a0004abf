/* Agents keep their facts through an edit. So the new scenario is compiled with the old one's facts
 * in the same bits, and with its goals of several facts, whether it names them or not. */
#ifndef SCENARIO_PINNED_FACTS_H
#define SCENARIO_PINNED_FACTS_H

#include "scenario/scenario.h"

typedef struct pinned_facts {
    LIST(char) names;      /* Of the facts and then the goals, each ending in a zero byte. */
    LIST(uint32_t) ranges; /* Each fact's highest value. */
} pinned_facts;

/* False if memory ran out. */
bool list_pinned_facts(const domain *domain, arena *arena, pinned_facts *pinned);
bool pinned_facts_are_valid(const pinned_facts *pinned);
throng_status compile_with_pinned_facts(throng_builder *builder, const pinned_facts *pinned,
                                        bool edited, arena *scratch, throng_scenario **scenario,
                                        throng_error *error);

#endif
