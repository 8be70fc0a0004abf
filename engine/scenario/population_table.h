/* A population as the host gave it. One copy serves a builder and all its scenarios, so that
 * compiling, editing and restoring copy no cells. */
#ifndef SCENARIO_POPULATION_TABLE_H
#define SCENARIO_POPULATION_TABLE_H

#include "base/cells.h"
#include "domain/draft.h"

typedef struct population_table {
    memory memory;
    _Atomic size_t holders;
    arena arena;
    throng_population given;
    source_location location; /* Where the scenario names it. */
} population_table;

/* Checks all that needs no scenario. */
throng_status check_population_layout(const throng_population *given, throng_error *error);

/* Copies a population, and adds the tags that tell the domain of its columns and goals. `*table` is
 * null if there is no population; otherwise the caller releases it, even on failure. */
throng_status draft_population(draft *draft, const throng_population *given,
                               population_table **table, throng_error *error);

population_table *population_table_hold(population_table *table);
void population_table_release(population_table *table);

#endif
