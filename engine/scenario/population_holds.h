/* Whether the areas that a population's rows name exist, and can hold them. */
#ifndef SCENARIO_POPULATION_HOLDS_H
#define SCENARIO_POPULATION_HOLDS_H

#include "places/places.h"
#include "scenario/population.h"

/* The areas, and how many agents have each as a target. */
typedef struct area_ledger {
    const venue *venue;
    const places *places; /* Null for a scenario's own areas, whose ids are their numbers. */
    uint32_t *holders;    /* Null if `holds` is not to be checked. */
} area_ledger;

/* Only rows that come at once count against `holds`. They stay counted in a scenario's ledger, for
 * its next entry. A world's is left as it was. */
throng_status check_population_areas(const throng_scenario *scenario, const population *population,
                                     const area_ledger *ledger, throng_error *error);

#endif
