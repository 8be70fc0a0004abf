/* The public calls that show a world's columns without copying them. */
#include "systems/world.h"
#include "walk/walk.h"
#include "world/indices.h"

#define COLUMN_OF(items, rows) ((throng_column){(items), sizeof *(items), (items) ? (rows) : 0})

throng_status throng_get_views(const throng_world *world, throng_views *views,
                               throng_error *error) {
    REQUIRE(error, world && views);
    const columns *columns = &world->crowd.columns;
    const frame *frames = frame_get(&world->crowd.planner.frames, 0);
    size_t rows = columns->used, cursors = table_count(&world->crowd.planner.frames.table);
    *views = (throng_views){.rows = rows,
                            .vacant = columns->vacant,
                            .numbers = COLUMN_OF(columns->numbers, rows),
                            .keys = COLUMN_OF(columns->keys, rows),
                            .cursors = COLUMN_OF(columns->cursors, rows),
                            .actions = {&frames->action, sizeof *frames, cursors},
                            .goals = {&frames->key.label, sizeof *frames, cursors},
                            .origin_x = world->scenario->venue.origin_x,
                            .origin_y = world->scenario->venue.origin_y};
    if (has_areas(world))
        views->positions =
            (throng_column){&visitor_at(&world->places, 0)->at, sizeof(visitor), rows};
    return THRONG_OK;
}

throng_status throng_view_fact(const throng_world *world, uint32_t fact, throng_fact_view *view,
                               throng_error *error) {
    REQUIRE(error, world && view);
    TRY(check_index(world, THRONG_FACT, fact, error));
    const variable *variable = &world->domain->variables[fact];
    const columns *columns = &world->crowd.columns;
    uint32_t shift = lowest_bit(variable->mask);
    *view = (throng_fact_view){COLUMN_OF(columns->words[variable->word], columns->used),
                               .shift = shift, .mask = (uint32_t)(variable->mask >> shift)};
    return THRONG_OK;
}

throng_agent throng_agent_at(const throng_world *world, size_t row) {
    if (!world || row >= world->crowd.columns.used || bit_get(world->crowd.columns.vacant, row))
        return 0;
    return agent_id((uint32_t)row, world->crowd.columns.numbers[row]);
}

throng_status throng_view_walkers(const throng_world *world, throng_walker_view *view,
                                  throng_error *error) {
    REQUIRE(error, world && view);
    *view = world->floor.walk ? walk_view(world->floor.walk) : (throng_walker_view){0};
    return THRONG_OK;
}

throng_status throng_positions_in_view(const throng_world *world, const double *xy, size_t count,
                                       throng_position *positions, throng_error *error) {
    REQUIRE(error, world && ((xy && positions) || count == 0));
    const throng_walk *walk = world->floor.walk;
    for (size_t i = 0; i < count; i++) {
        vec at = {(float)xy[2 * i], (float)xy[2 * i + 1]};
        positions[i] = walk && at.y >= 0 ? terrain_position(&walk->terrain, at)
                                         : (throng_position){0, 0, THRONG_NONE};
    }
    return THRONG_OK;
}
