/* What the minds know of each cursor, in tables that the kernels can look whole blocks up in. */
#include "systems/minds.h"

#include <string.h>

/* An intent that is no choice's, so that the agent is looked at in every cycle. */
#define UNSETTLED (-1.0F)

void find_at_odds(const throng_world *world, const mind_block *block, uint64_t *lanes) {
    const minds *minds = block->minds;
    const columns *columns = &world->crowd.columns;
    minds->kernels->compare_lookups(
        (lookup){minds->intents.items, (uint32_t)minds->intents.count},
        columns->cursors + block->first,
        (lookup){minds->mind->goals_by_pick, minds->mind->choice_count + 1},
        register_at(block, VERDICT_REGISTER), block->count, lanes);
    for (size_t word = 0; word < block->count / 64; word++)
        lanes[word] &= ~columns->vacant[block->first / 64 + word];
}

/* The choice, as in goals_by_pick, that needs nothing done about an agent at this frame. */
static float intent_at(const minds *minds, const frame *frame) {
    float below = minds->intents.items[frame_parent(frame)];
    frame_mode mode = frame_mode_of(frame);
    if (mode >= FRAME_IDLE)
        return 0;
    if (mode != FRAME_GOAL || frame_flags(frame) & GOAL_ORDERED)
        return mode == FRAME_STUCK && below != 0 ? UNSETTLED : below;
    unsigned thens = minds->mind->thens[frame_goal(frame) + 1];
    if (thens == 0) /* An edit may have taken away the desire for a detour. */
        return is_detour(frame) ? UNSETTLED : 0;
    return thens & ~(1U << THRONG_RESUME | 1U << frame_then(frame))
               ? UNSETTLED
               : (float)(frame_goal(frame) + 1);
}

static void describe_cursor(minds *minds, const frames *frames, uint32_t cursor) {
    const frame *frame = frame_get(frames, cursor);
    bool is_named = cursor != 0 && frame->action != THRONG_NONE &&
                    bit_get(minds->mind->named_actions, frame->action);
    minds->actions.items[cursor] = is_named ? (float)frame->action : -1;
    minds->intents.items[cursor] = cursor == 0 ? 0 : intent_at(minds, frame);
    minds->waits.items[cursor] = is_waiting(minds->mind, frames, frame) ? 1 : 0;
}

bool prepare_orders(throng_world *world) {
    minds *minds = &world->minds;
    planner *planner = &world->crowd.planner;
    if (!suspensions_tidy(&world->crowd.suspensions))
        return false;
    uint32_t compactions = planner->compactions + world->crowd.suspensions.compactions;
    if (minds->compactions != compactions) {
        minds->actions.count = minds->intents.count = minds->waits.count = 0;
        FOR_ARRAY(own, minds->cycle_workers, minds->worker_count)
            memset(own->redirections, 0, sizeof own->redirections);
    }
    minds->compactions = compactions;
    size_t count = table_count(&planner->frames.table);
    if (!VECTOR_RESERVE(minds->memory, &minds->actions, count + LOOKUP_SLACK) ||
        !VECTOR_RESERVE(minds->memory, &minds->intents, count + LOOKUP_SLACK) ||
        !VECTOR_RESERVE(minds->memory, &minds->waits, count + LOOKUP_SLACK) ||
        !planner_reserve_frames(planner, (size_t)world->crowd.team.size * MIND_ROWS))
        return false;
    for (uint32_t cursor = (uint32_t)minds->intents.count; cursor < count; cursor++)
        describe_cursor(minds, &planner->frames, cursor);
    minds->actions.count = minds->intents.count = minds->waits.count = count;
    return true;
}
