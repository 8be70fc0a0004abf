/* The public calls that tell of agents what throng_agent_info has no room for. */
#include "systems/world.h"

static bool has_position(const throng_world *world, throng_agent agent,
                         const throng_agent_info *info) {
    uint32_t row = last_row_of(&world->crowd.columns, agent);
    return row != THRONG_NONE &&
           ((world->floor.walk && info->level != THRONG_NONE) ||
            (has_areas(world) && is_somewhere(places_position(&world->places, row))));
}

throng_status throng_get_positions(const throng_world *world, const throng_agent *agents,
                                   size_t count, double *xy, throng_error *error) {
    REQUIRE(error, world && ((agents && xy) || count == 0));
    for (size_t i = 0; i < count; i++) {
        throng_agent_info info;
        TRY(throng_get_agents(world, &agents[i], 1, &info, error));
        bool is_placed = has_position(world, agents[i], &info);
        xy[2 * i] = is_placed ? info.x : NAN;
        xy[2 * i + 1] = is_placed ? info.y : NAN;
    }
    return THRONG_OK;
}

/* An agent's own goal is the last frame of its cursor, below any detours. */
static bool will_leave(const crowd *crowd, uint32_t row) {
    const frame *frame = frame_of_row(crowd, row);
    while (frame_parent(frame) != 0)
        frame = frame_get(&crowd->planner.frames, frame_parent(frame));
    return frame_mode_of(frame) == FRAME_GOAL && frame_flags(frame) == THRONG_LEAVE;
}

throng_status throng_will_leave(const throng_world *world, const throng_agent *agents, size_t count,
                                bool *leave, throng_error *error) {
    REQUIRE(error, world && ((agents && leave) || count == 0));
    for (size_t i = 0; i < count; i++) {
        uint32_t row = row_of(&world->crowd.columns, agents[i]);
        leave[i] = row != THRONG_NONE && will_leave(&world->crowd, row);
    }
    return THRONG_OK;
}
