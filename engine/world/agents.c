/* The public calls on batches of agents. */
#include "systems/targets.h"
#include "world/batch.h"
#include "world/indices.h"

throng_status throng_remove(throng_world *world, const throng_agent *agents, size_t count,
                            uint8_t *statuses, throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, agents || count == 0);
    size_t dependants = 0;
    batch first_pass = {world, agents, .serials = NULL};
    FOR_LIVE_ROWS(row, &first_pass, world->reservations.is_used ? count : 0)
        dependants += count_dependants(world, row);
    TRY_MEMORY(error, dependants == 0 || crowd_prepare_orders(&world->crowd, dependants));
    batch batch = {world, agents, .statuses = statuses};
    FOR_LIVE_ROWS(row, &batch, count) {
        if (world->reservations.is_used)
            forget_agent(world, row);
        if (has_areas(world))
            places_remove(&world->places, row);
        note_event_news(world, row, THRONG_FINISHED);
        crowd_remove(&world->crowd, row);
        world->evacuation.last_exit_tick = world->crowd.tick;
    }
    return batch_status(&batch, count, error);
}

throng_status throng_complete(throng_world *world, const throng_agent *agents,
                              const uint32_t *serials, size_t count, uint8_t *statuses,
                              throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, (agents && serials) || count == 0);
    batch batch = {world, agents, serials, .statuses = statuses};
    FOR_LIVE_ROWS(row, &batch, count) {
        if (!world->reservations.is_used)
            crowd_complete(&world->crowd, row);
        else if (may_host_complete(world, row))
            complete_with_crew(world, row);
        else
            mark_stale(&batch, item);
    }
    return batch_status(&batch, count, error);
}

throng_status throng_fail(throng_world *world, const throng_agent *agents, const uint32_t *serials,
                          size_t count, uint8_t *statuses, throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, (agents && serials) || count == 0);
    crowd *crowd = &world->crowd;
    batch first_pass = {world, agents, .serials = serials};
    bool prepared = crowd_prepare_orders(crowd, count) && crowd_prepare_bars(crowd, count);
    FOR_LIVE_ROWS(row, &first_pass, count)
        prepared = prepared && crowd_prepare_bar(crowd, frame_of_row(crowd, row)->action);
    TRY_MEMORY(error, prepared);

    batch batch = {world, agents, serials, .statuses = statuses};
    FOR_LIVE_ROWS(row, &batch, count)
        crowd_fail(crowd, row, THRONG_FAILED, world->bar_ticks);
    return batch_status(&batch, count, error);
}

static throng_status refuse_target(const variable *target, throng_error *error) {
    return REFUSE(error, "'%s' is a target, so it is set with throng_set_targets", target->name);
}

throng_status throng_set_fact(throng_world *world, const throng_agent *agents, size_t count,
                              uint32_t fact, uint32_t value, uint8_t *statuses,
                              throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, agents || count == 0);
    TRY(check_index(world, THRONG_FACT, fact, error));
    const variable *variable = &world->domain->variables[fact];
    if (value > variable->most)
        return REFUSE(error, "'%s' runs from 0 to %u, not %u", variable->name, variable->most,
                      value);
    if (variable->is_target && value > 0)
        return refuse_target(variable, error);
    if (variable->is_target)
        return throng_set_targets(world, agents, count,
                                  names_find(&world->domain->target_names, text_of(variable->name)),
                                  THRONG_NO_TARGET, NULL, statuses, error);
    change change = change_variable(variable, value);
    batch batch = {world, agents, .statuses = statuses,
                   .word = world->crowd.columns.words[change.word]};
    FOR_LIVE_ROWS(row, &batch, count)
        crowd_set_fact(&world->crowd, row, &change);
    return batch_status(&batch, count, error);
}

throng_status throng_set_facts(throng_world *world, const throng_agent *agents, size_t count,
                               uint32_t fact, const uint32_t *values, uint8_t *statuses,
                               throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, (agents && values) || count == 0);
    TRY(check_index(world, THRONG_FACT, fact, error));
    const variable *variable = &world->domain->variables[fact];
    if (variable->is_target)
        return refuse_target(variable, error);
    for (size_t i = 0; i < count; i++)
        if (values[i] > variable->most)
            return REFUSE(error, "'%s' runs from 0 to %u, but item %zu has %u", variable->name,
                          variable->most, i, values[i]);
    batch batch = {world, agents, .statuses = statuses,
                   .word = world->crowd.columns.words[variable->word]};
    FOR_LIVE_ROWS(row, &batch, count) {
        change change = change_variable(variable, values[item]);
        crowd_set_fact(&world->crowd, row, &change);
    }
    return batch_status(&batch, count, error);
}

throng_status throng_set_goal(throng_world *world, const throng_agent *agents, size_t count,
                              uint32_t goal, throng_then then, uint8_t *statuses,
                              throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, (agents || count == 0) && (unsigned)then <= THRONG_RESUME);
    if (goal != THRONG_NONE)
        TRY(check_index(world, THRONG_GOAL, goal, error));
    redirection redirection = {.goal = goal, .then = then, .spares_endings = true};
    TRY_MEMORY(error, crowd_prepare_redirection(&world->crowd, &redirection, count));
    batch batch = {world, agents, .statuses = statuses};
    uint32_t rows[BLOCK_ROWS];
    size_t waiting = 0;
    FOR_LIVE_ROWS(row, &batch, count) {
        rows[waiting++] = row;
        if (waiting == BLOCK_ROWS) {
            redirect(world, rows, waiting, &redirection);
            waiting = 0;
        }
    }
    redirect(world, rows, waiting, &redirection);
    return batch_status(&batch, count, error);
}

static void describe_whereabouts(const throng_world *world, uint32_t row, throng_agent_info *info) {
    const places *places = &world->places;
    throng_position at = locate_agent(world, row);
    info->x = isnan(at.x) ? 0 : at.x;
    info->y = isnan(at.x) ? 0 : at.y;
    if (world->floor.walk) {
        info->activity = activity_of(world, row);
        info->level = at.level;
    }
    if (!has_areas(world))
        return;
    if (info->step.action != THRONG_NONE && visitor_at(places, row)->stage != NO_VISIT) {
        info->area = places_area_id(places, visitor_at(places, row)->area);
        info->stage = stage_at(world, row);
    }
    info->held_area = places_area_id(places, claimed_area(places, row));
}

static inline throng_agent_info describe_agent(const crowd *crowd, uint32_t row) {
    throng_agent_info info = {THRONG_GONE, .goal = THRONG_NONE, .step = {THRONG_NONE, THRONG_NONE},
                              .area = THRONG_NONE, .held_area = THRONG_NONE};
    if (row == THRONG_NONE)
        return info;
    const frame *frame = frame_of_row(crowd, row);
    info.activity = activity_at(frame);
    info.number = crowd->columns.numbers[row];
    info.goal = frame_goal(frame);
    info.key = key_at(&crowd->columns, row);
    if (frame_mode_of(frame) == FRAME_AT) {
        info.step =
            (throng_step){frame->action, crowd->domain->steps.items[frame_index(frame)].until};
        info.serial = crowd->columns.serials[row];
    }
    return info;
}

throng_status throng_get_agents(const throng_world *world, const throng_agent *agents, size_t count,
                                throng_agent_info *restrict infos, throng_error *error) {
    REQUIRE(error, world && ((agents && infos) || count == 0));
    const crowd *crowd = &world->crowd;
    size_t i = 0;
    /* With no areas and no floor the loop makes no calls, and keeps the columns in registers. */
    for (; !has_areas(world) && !world->floor.walk && i < count; i++)
        infos[i] = describe_agent(crowd, last_row_of(&crowd->columns, agents[i]));
    for (; i < count; i++) {
        uint32_t row = last_row_of(&crowd->columns, agents[i]);
        infos[i] = describe_agent(crowd, row);
        if (row != THRONG_NONE)
            describe_whereabouts(world, row, &infos[i]);
    }
    return THRONG_OK;
}

throng_status throng_get_positions(const throng_world *world, const throng_agent *agents,
                                   size_t count, double *xy, throng_error *error) {
    REQUIRE(error, world && ((agents && xy) || count == 0));
    for (size_t i = 0; i < count; i++) {
        uint32_t row = last_row_of(&world->crowd.columns, agents[i]);
        throng_position at =
            row == THRONG_NONE ? (throng_position){NAN, NAN, 0} : locate_agent(world, row);
        xy[2 * i] = at.x;
        xy[2 * i + 1] = at.y;
    }
    return THRONG_OK;
}

throng_status throng_get_fact(const throng_world *world, const throng_agent *agents, size_t count,
                              uint32_t fact, uint32_t *values, throng_error *error) {
    REQUIRE(error, world && ((agents && values) || count == 0));
    TRY(check_index(world, THRONG_FACT, fact, error));
    const columns *columns = &world->crowd.columns;
    const variable *variable = &world->domain->variables[fact];
    for (size_t i = 0; i < count; i++) {
        uint32_t row = last_row_of(columns, agents[i]);
        values[i] =
            row == THRONG_NONE ? 0 : variable_value(variable, columns->words[variable->word][row]);
    }
    return THRONG_OK;
}
