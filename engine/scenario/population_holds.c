#include "scenario/population_holds.h"

#include "throng/targets.h"

typedef struct target_columns {
    const bound_column *items[THRONG_MAX_TARGETS];
    size_t count;
} target_columns;

static uint32_t area_with_id(const area_ledger *ledger, uint32_t id) {
    return ledger->places                      ? places_area_index(ledger->places, id)
           : id < ledger->venue->written_count ? id
                                               : THRONG_NONE;
}

/* The id in a row's cell. An agent holds an area once, so one that an earlier column has is given
 * as THRONG_NONE, like an empty cell. */
static uint32_t new_id_at(const target_columns *targets, size_t column, size_t row) {
    uint32_t id = meaning_at(targets->items[column], row);
    for (size_t earlier = 0; earlier < column; earlier++)
        if (meaning_at(targets->items[earlier], row) == id)
            return THRONG_NONE;
    return id;
}

static throng_status refuse_full(const throng_scenario *scenario, const population *population,
                                 size_t row, uint32_t id, uint32_t holds, throng_error *error) {
    const char *name = throng_name(scenario, THRONG_AREA, id);
    return name ? REFUSE_ROW(population, row, error, "'%s' holds %u, and this row is one too many",
                             name, holds)
                : REFUSE_ROW(population, row, error,
                             "the area %u holds %u, and this row is one too many", id, holds);
}

/* Goes through the cells row by row, and leaves in `*passed` how many were sound. */
static throng_status count_holds(const throng_scenario *scenario, const population *population,
                                 const target_columns *targets, const area_ledger *ledger,
                                 size_t *passed, throng_error *error) {
    for (size_t row = 0; row < population->given.rows; row++) {
        bool counts = ledger->holders && arrival_tick(population, row) == 0;
        for (size_t column = 0; column < targets->count; column++, ++*passed) {
            uint32_t id = new_id_at(targets, column, row);
            if (id == THRONG_NONE)
                continue;
            uint32_t area = area_with_id(ledger, id);
            if (area == THRONG_NONE)
                return REFUSE_ROW(population, row, error,
                                  "under '%.*s', %u is the id of no area, or of one that is gone",
                                  QUOTE(text_of(targets->items[column]->given.name)), id);
            uint32_t holds = ledger->venue->areas[area].holds;
            if (counts && ledger->holders[area] >= holds)
                return refuse_full(scenario, population, row, id, holds, error);
            if (counts)
                ledger->holders[area]++;
        }
    }
    return THRONG_OK;
}

throng_status check_population_areas(const throng_scenario *scenario, const population *population,
                                     const area_ledger *ledger, throng_error *error) {
    target_columns targets = {.count = 0};
    FOR_EACH(column, population->columns)
        if (column->role == TARGET_COLUMN)
            targets.items[targets.count++] = column;
    if (targets.count == 0)
        return THRONG_OK;
    size_t passed = 0;
    throng_status status = count_holds(scenario, population, &targets, ledger, &passed, error);
    for (size_t row = 0; ledger->places && passed > 0; row++)
        for (size_t column = 0; column < targets.count && passed > 0; column++, passed--) {
            uint32_t id = new_id_at(&targets, column, row);
            if (id != THRONG_NONE)
                ledger->holders[area_with_id(ledger, id)]--;
        }
    return status;
}
