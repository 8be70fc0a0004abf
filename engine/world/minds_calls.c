/* The public calls on agents' attributes and choices, and on the fields that they sense. */
#include "systems/minds.h"
#include "world/batch.h"
#include "world/indices.h"

#include <math.h>

throng_status throng_set_attribute(throng_world *world, const throng_agent *agents, size_t count,
                                   uint32_t attribute, const float *values, uint8_t *statuses,
                                   throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, (agents && values) || count == 0);
    TRY(check_index(world, THRONG_ATTRIBUTE, attribute, error));
    for (size_t i = 0; i < count; i++)
        if (isnan(values[i]))
            return REFUSE(error, "value %zu of %zu is not a number", i + 1, count);
    minds *minds = &world->minds;
    TRY_MEMORY(error, reserve_minds(world));
    const struct attribute *range = &minds->mind->attributes[attribute];
    const crowd_view view = view_of(&world->crowd);
    batch batch = {world, agents, .statuses = statuses};
    FOR_LIVE_ROWS(row, &batch, count) {
        if (!minds_has_started(&view, row))
            minds_start(minds, &view, row / 64, bit_mask(row));
        minds->columns[attribute][row] = within_range(range, values[item]);
        mark_row(&world->crowd.marks, row, MARK_WAITING);
    }
    return batch_status(&batch, count, error);
}

throng_status throng_get_attribute(const throng_world *world, const throng_agent *agents,
                                   size_t count, uint32_t attribute, float *values,
                                   throng_error *error) {
    REQUIRE(error, world && ((agents && values) || count == 0));
    TRY(check_index(world, THRONG_ATTRIBUTE, attribute, error));
    const crowd_view view = view_of(&world->crowd);
    for (size_t i = 0; i < count; i++) {
        uint32_t row = last_row_of(&world->crowd.columns, agents[i]);
        values[i] = row == THRONG_NONE ? 0 : minds_attribute(&world->minds, &view, row, attribute);
    }
    return THRONG_OK;
}

static throng_status fill(throng_world *world, uint32_t field, const throng_field_def *content,
                          throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    TRY(check_index(world, THRONG_FIELD, field, error));
    TRY(check_field(content, (source_location){0}, error));
    minds_agenda_start_over(world);
    return MEMORY_STATUS(error, field_fill(&world->minds.fields[field], &world->memory, content));
}

throng_status throng_set_hazards(throng_world *world, uint32_t field, const throng_hazard *hazards,
                                 size_t count, throng_error *error) {
    return fill(world, field, &(throng_field_def){.hazards = hazards, .hazard_count = count},
                error);
}

throng_status throng_set_grid(throng_world *world, uint32_t field, const throng_grid *grid,
                              throng_error *error) {
    REQUIRE(error, grid && grid->cells);
    return fill(world, field, &(throng_field_def){.grid = *grid}, error);
}

throng_status throng_get_choices(const throng_world *world, const throng_agent *agents,
                                 size_t count, uint32_t *choices, throng_error *error) {
    REQUIRE(error, world && ((agents && choices) || count == 0));
    const mind *mind = world->minds.mind;
    const crowd_view view = view_of(&world->crowd);
    for (size_t i = 0; i < count; i++) {
        uint32_t row = last_row_of(&world->crowd.columns, agents[i]);
        uint32_t last = row == THRONG_NONE ? THRONG_NONE : minds_choice(&world->minds, &view, row);
        bool is_leaf = last != THRONG_NONE && mind->choices[last].decider == THRONG_NONE;
        choices[i] = is_leaf ? mind->choices[last].name : THRONG_NONE;
    }
    return THRONG_OK;
}

throng_status throng_get_decider_stats(const throng_world *world, uint32_t decider,
                                       throng_decider_stats *stats, throng_error *error) {
    REQUIRE(error, world && stats);
    TRY(check_index(world, THRONG_DECIDER, decider, error));
    decider_counts all = minds_stats(&world->minds, decider, world->crowd.tick);
    *stats = (throng_decider_stats){
        .evaluations = all.evaluations, .impossible = all.impossible, .solved = all.solved};
    return THRONG_OK;
}
