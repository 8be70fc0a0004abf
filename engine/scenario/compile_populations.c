/* The populations of entries: their order of arrival, and whether their areas can hold them. */
#include "crowd/durations.h"
#include "scenario/population_holds.h"

enum { DIGIT_BITS = 12, DIGIT_VALUES = 1 << DIGIT_BITS };

uint64_t arrival_tick(const population *population, size_t row) {
    double seconds = population->arrivals ? cell_at(&population->arrivals->given, row) : 0;
    return seconds > 0 ? tick_at(seconds, population->tick_seconds) : 0;
}

size_t turns_before(const population *population, uint64_t tick) {
    size_t before = 0, count = population ? population->given.rows : 0;
    while (before < count) {
        size_t middle = (before + count) / 2;
        if (arrival_tick(population, row_in_turn(population, middle)) < tick)
            before = middle + 1;
        else
            count = middle;
    }
    return before;
}

static void sort_by_digit_of_tick(population *population, uint32_t *sorted, unsigned shift) {
    uint32_t starts[DIGIT_VALUES + 1] = {0};
    for (size_t row = 0; row < population->given.rows; row++)
        starts[(arrival_tick(population, row) >> shift) % DIGIT_VALUES + 1]++;
    for (size_t digit = 1; digit < DIGIT_VALUES; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t turn = 0; turn < population->given.rows; turn++) {
        size_t row = row_in_turn(population, turn);
        sorted[starts[(arrival_tick(population, row) >> shift) % DIGIT_VALUES]++] = (uint32_t)row;
    }
    population->order = sorted;
}

/* A stable radix sort. It works out each tick afresh, and so needs 8 bytes a row where sort_keyed
 * would need 32. */
static bool sort_by_arrival(population *population, arena *arena) {
    size_t rows = population->arrivals ? population->given.rows : 0;
    uint64_t latest = 0;
    bool is_sorted = true;
    for (size_t row = 0; row < rows; row++) {
        uint64_t tick = arrival_tick(population, row);
        is_sorted &= tick >= latest;
        latest = MAX(latest, tick);
    }
    if (is_sorted)
        return true;
    unsigned passes = 1;
    while (passes * DIGIT_BITS < 64 && latest >> passes * DIGIT_BITS)
        passes++;
    uint32_t *kept = ARENA_NEW(arena, uint32_t, rows);
    uint32_t *spare =
        kept ? memory_allocate(arena->memory, passes > 1 ? rows : 0, sizeof *spare) : NULL;
    for (unsigned pass = 0; spare && pass < passes; pass++)
        sort_by_digit_of_tick(population, (passes - pass) % 2 ? kept : spare, pass * DIGIT_BITS);
    bool had_memory = spare;
    memory_release(arena->memory, spare);
    return had_memory;
}

throng_status compile_populations(const assembly *assembly) {
    throng_scenario *scenario = assembly->scenario;
    arena *arena = &assembly->domain->arena;
    area_ledger ledger = {.venue = &scenario->venue};
    FOR_ARRAY(entry, scenario->entries, scenario->entry_count) {
        if (!entry->table)
            continue;
        /* After an edit the starting rows have come already, so `holds` may have been lowered. */
        if (!ledger.holders && !scenario->edited)
            TRY_MEMORY(assembly->error,
                       ledger.holders = ARENA_NEW(arena, uint32_t, scenario->venue.area_count));
        population *bound = ARENA_NEW(arena, population, 1);
        TRY_MEMORY(assembly->error, bound);
        TRY(bind_population(scenario, entry, NULL, &entry->table->given, entry->table->location,
                            arena, bound, assembly->error));
        TRY(check_population_areas(scenario, bound, &ledger, assembly->error));
        TRY_MEMORY(assembly->error, sort_by_arrival(bound, arena));
        entry->population = bound;
    }
    return THRONG_OK;
}
