/* The public call that spawns agents. */
#include "base/definition.h"
#include "domain/lookup.h"
#include "scenario/population_holds.h"
#include "systems/populations.h"
#include "throng/areas.h"
#include "world/indices.h"

static throng_status spawn_checked(throng_world *world, const throng_spawn_def *def,
                                   const arriving_rows *rows, throng_agent *agents,
                                   throng_error *error) {
    if (def->entry != THRONG_NONE)
        return entries_spawn(world, def, NULL, rows, agents, error);
    if (def->goal != THRONG_NONE)
        TRY(check_index(world, THRONG_GOAL, def->goal, error));
    REQUIRE(error, def->then == THRONG_LEAVE || def->then == THRONG_STAY);
    starting_state(world->domain, world->scratch_state);
    TRY(apply_tag_list(world->domain, def->facts, AS_START, world->scratch_state, error));
    recipe recipe = {.goals = &def->goal,
                     .goal_count = 1,
                     .then = def->then,
                     .states = world->scratch_state,
                     .state_starts = &(uint32_t){0},
                     .state_count = 1,
                     .entry = THRONG_NONE,
                     .speed.a = USUAL_SPEED};
    return entries_spawn(world, def, &recipe, rows, agents, error);
}

static throng_status spawn_population(throng_world *world, const throng_spawn_def *def,
                                      arena *scratch, throng_agent *agents, throng_error *error) {
    TRY(check_population_layout(&def->population, error));
    if (def->population.rows != def->count)
        return REFUSE(error, "the count is %zu, but the population has %zu rows", def->count,
                      def->population.rows);
    population bound;
    TRY(bind_population(world->scenario,
                        def->entry == THRONG_NONE ? NULL : &world->scenario->entries[def->entry],
                        &(area_finder){world, throng_find_area}, &def->population,
                        (source_location){0}, scratch, &bound, error));
    if (bound.arrivals)
        return REFUSE_ROW(&bound, HEADER_ROW, error,
                          "'arrives' is only for an entry's rows; spawned agents come at once");
    const area_ledger ledger = {world->places.venue, &world->places, world->places.holders};
    TRY(check_population_areas(world->scenario, &bound, &ledger, error));
    arriving_rows rows = {&bound, .goal_cursors = ARENA_NEW(scratch, uint32_t, bound.goals.count)};
    TRY_MEMORY(error, rows.goal_cursors);
    return spawn_checked(world, def, &rows, agents, error);
}

throng_status throng_spawn(throng_world *world, const throng_spawn_def *def, throng_agent *agents,
                           throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    ACCEPT_DEF(error, def, throng_default_spawn());
    if (def->entry != THRONG_NONE)
        TRY(check_index(world, THRONG_ENTRY, def->entry, error));
    if (def->population.rows == 0 && def->population.column_count == 0)
        return spawn_checked(world, def, NULL, agents, error);
    arena scratch = {.memory = &world->memory};
    throng_status status = spawn_population(world, def, &scratch, agents, error);
    arena_release(&scratch);
    return status;
}
