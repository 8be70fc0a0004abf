/* The public calls on queued goals. */
#include "systems/goal_queues.h"
#include "world/batch.h"
#include "world/indices.h"

throng_status throng_queue_goal(throng_world *world, const throng_agent *agents, size_t count,
                                uint32_t goal, throng_then then, uint8_t *statuses,
                                throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, agents || count == 0);
    TRY(check_index(world, THRONG_GOAL, goal, error));
    REQUIRE(error, then == THRONG_LEAVE || then == THRONG_STAY);
    TRY_MEMORY(error, prepare_to_queue(world, goal, count));
    redirection order = {.goal = goal, .then = then, .spares_endings = true};
    batch batch = {world, agents, .statuses = statuses};
    FOR_LIVE_ROWS(row, &batch, count)
        queue_goal(world, row, &order);
    return batch_status(&batch, count, error);
}

throng_status throng_clear_orders(throng_world *world, const throng_agent *agents, size_t count,
                                  uint8_t *statuses, throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, agents || count == 0);
    TRY_MEMORY(error, prepare_to_clear(world));
    batch batch = {world, agents, .statuses = statuses};
    FOR_LIVE_ROWS(row, &batch, count)
        clear_queued_goals(world, row);
    return batch_status(&batch, count, error);
}

size_t throng_get_orders(const throng_world *world, throng_agent agent, throng_order *orders,
                         size_t room) {
    if (!world)
        return 0;
    uint32_t row = row_of(&world->crowd.columns, agent);
    size_t count = 0;
    FOR_QUEUED_GOALS(item, &world->crowd.goal_queues, row) {
        if (orders && count < room)
            orders[count] = (throng_order){.goal = item->goal, .then = (throng_then)item->then};
        count++;
    }
    return count;
}

throng_status throng_count_orders(const throng_world *world, const throng_agent *agents,
                                  size_t count, uint32_t *lengths, throng_error *error) {
    REQUIRE(error, world && ((agents && lengths) || count == 0));
    for (size_t i = 0; i < count; i++)
        lengths[i] = (uint32_t)throng_get_orders(world, agents[i], NULL, 0);
    return THRONG_OK;
}
