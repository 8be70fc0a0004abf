/* A population whose columns and labels are tied to a scenario, and whose cells are checked. */
#ifndef SCENARIO_POPULATION_H
#define SCENARIO_POPULATION_H

#include "scenario/scenario.h"

typedef enum column_role {
    KIND_COLUMN,
    GOAL_COLUMN,
    SPEED_COLUMN,
    ARRIVES_COLUMN,
    FACT_COLUMN,
    ATTRIBUTE_COLUMN,
    TARGET_COLUMN
} column_role;

typedef struct bound_column {
    throng_population_column given;
    column_role role;
    uint32_t subject; /* The fact, the attribute or the target. */
    /* By cell: the entry's recipe for a kind, the index in `goals`, or an area's id. Null where the
     * cells stand for themselves. */
    uint32_t *meanings;
} bound_column;

typedef struct population {
    throng_population given;
    source_location location;
    LIST(bound_column) columns;
    const bound_column *kinds, *arrivals; /* Null if there is no such column. */
    numbers goals;                        /* Each goal that some row has. */
    /* The rows in order of their ticks of arrival, or null if that is their own order. */
    const uint32_t *order;
    double tick_seconds;
} population;

/* Finds areas by name in a world, which has areas of its own. */
typedef struct area_finder {
    const throng_world *world;
    throng_status (*find)(const throng_world *, const char *name, uint32_t *id, throng_error *);
} area_finder;

/* `entry` is null for agents that come in by none. With null `areas`, names are the scenario's. The
 * result refers to the cells of `given`. Ids of areas are only known to be whole numbers. */
throng_status bind_population(const throng_scenario *scenario, const entry *entry,
                              const area_finder *areas, const throng_population *given,
                              source_location location, arena *arena, population *bound,
                              throng_error *error);

/* Stands for the header, in the call below. */
#define HEADER_ROW SIZE_MAX

/* Describes bad input in a row, by its file and line if it has them. */
__attribute__((format(printf, 4, 5))) void describe_bad_row(const population *population,
                                                            size_t row, throng_error *error,
                                                            const char *format, ...);
#define REFUSE_ROW(...) (describe_bad_row(__VA_ARGS__), THRONG_BAD_INPUT)

/* What a cell of kinds, goals or areas stands for, or THRONG_NONE if it is empty. */
static inline uint32_t meaning_at(const bound_column *column, size_t row) {
    double cell = cell_at(&column->given, row);
    return isnan(cell)        ? THRONG_NONE
           : column->meanings ? column->meanings[(uint32_t)cell]
                              : (uint32_t)cell;
}

/* A row's turn is its place in the order of arrival. */
static inline size_t row_in_turn(const population *population, size_t turn) {
    return population->order ? population->order[turn] : turn;
}

/* compile_populations.c. The second counts the rows that arrive before a tick. */
uint64_t arrival_tick(const population *population, size_t row);
size_t turns_before(const population *population, uint64_t tick);

#endif
