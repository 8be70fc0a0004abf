/* Starts each agent's queued goals in turn, and takes the queues through edits and snapshots. */
#include "systems/goal_queues.h"

#include "systems/system.h"

/* A detour that the agent's mind chose is no order, so a queued goal does not wait for it. */
static bool has_no_order(const crowd *crowd, uint32_t row) {
    const frames *frames = &crowd->planner.frames;
    for (uint32_t number = crowd->columns.cursors[row]; number != 0;) {
        const frame *frame = frame_get(frames, number);
        if (frame_mode_of(frame) >= FRAME_IDLE)
            break;
        if (frame_mode_of(frame) == FRAME_GOAL && !(frame_flags(frame) & GOAL_CHOSEN))
            return false;
        number = frame_parent(frame);
    }
    return true;
}

/* Changes what follows the agent's own goal, and nothing else about it. Returns what did. */
static throng_then replace_then(crowd *crowd, uint32_t row, throng_then then) {
    frames *frames = &crowd->planner.frames;
    uint32_t *cursor = &crowd->columns.cursors[row], own = frames_own_goal(frames, *cursor);
    throng_then old = own == 0 ? THRONG_STAY : frame_then(frame_get(frames, own));
    if (own == 0 || old == then)
        return old;
    uint64_t code = frame_code(FRAME_GOAL, frame_index(frame_get(frames, own)), (uint16_t)then);
    *cursor = frames_rebase(frames, *cursor, own, frames_intern(frames, 0, code));
    ASSERT(*cursor != 0, "room was made for the frames");
    crowd->decisions.is_stale |= frame_mode_of(frame_of_row(crowd, row)) == FRAME_THINKING;
    forget_kept_plan(&crowd->columns, row);
    mark_row(&crowd->marks, row, MARK_CHANGED);
    return old;
}

/* A new `then` copies each frame at most once, including those of a goal that has just started. */
bool prepare_to_queue(throng_world *world, uint32_t goal, size_t count) {
    crowd *crowd = &world->crowd;
    return goal_queues_reserve(&crowd->goal_queues, &world->memory, crowd->columns.used, count) &&
           planner_reserve_frames(&crowd->planner, 2 * frames_to_redirect(crowd, goal, count) +
                                                       table_count(&crowd->planner.frames.table));
}

void queue_goal(throng_world *world, uint32_t row, redirection *order) {
    crowd *crowd = &world->crowd;
    goal_queues *queues = &crowd->goal_queues;
    bool is_first = !has_queued_goals(queues, row);
    if (is_first && has_no_order(crowd, row)) {
        redirect(world, &row, 1, order);
        return;
    }
    throng_then before =
        is_first ? replace_then(crowd, row, THRONG_STAY) : last_queued(queues, row)->then;
    push_queued_goal(queues, row,
                     (queued_goal){.goal = order->goal,
                                   .then = (uint16_t)order->then,
                                   .then_before = (uint16_t)before});
}

bool prepare_to_clear(throng_world *world) {
    planner *planner = &world->crowd.planner;
    return planner_reserve_frames(planner, table_count(&planner->frames.table));
}

void clear_queued_goals(throng_world *world, uint32_t row) {
    goal_queues *queues = &world->crowd.goal_queues;
    if (has_queued_goals(queues, row) && first_queued(queues, row)->then_before == THRONG_LEAVE)
        replace_then(&world->crowd, row, THRONG_LEAVE);
    forget_queued_goals(queues, row);
}

/* The calendar has all who have moved, whereas the news leaves out one that a mind or an edit has
 * quietly made idle. An agent that its mind sends away takes its queue with it. */
bool find_finished_orders(throng_world *world) {
    crowd *crowd = &world->crowd;
    goal_queues *queues = &crowd->goal_queues;
    const calendar *moved = due_calendar(&crowd->columns);
    queues->finished.count = 0;
    FOR_FOUND(found, moved) {
        uint32_t row = (uint32_t)found;
        if (!has_queued_goals(queues, row))
            continue;
        if (bit_get(crowd->columns.vacant, row))
            forget_queued_goals(queues, row);
        else if (has_no_order(crowd, row) && !VECTOR_PUSH(&world->memory, &queues->finished, row))
            return false;
    }
    return true;
}

bool start_queued_orders(throng_world *world) {
    crowd *crowd = &world->crowd;
    goal_queues *queues = &crowd->goal_queues;
    if (queues->finished.count == 0)
        return true;
    redirection order = {.spares_endings = true, .is_queued = true};
    for (; queues->finished.count > 0; queues->finished.count--) {
        uint32_t row = queues->finished.items[queues->finished.count - 1];
        const queued_goal *next = first_queued(queues, row);
        order.goal = next->goal;
        order.then = next == last_queued(queues, row) ? next->then : THRONG_STAY;
        order.variant = 2 * order.goal + order.then;
        bool is_idle = frame_mode_of(frame_of_row(crowd, row)) == FRAME_IDLE;
        if (!planner_reserve_frames(&crowd->planner,
                                    is_idle ? FRAMES_TO_START
                                            : frames_to_redirect(crowd, order.goal, 1)))
            return false;
        pop_queued_goal(queues, row);
        redirect(world, &row, 1, &order);
    }
    return true;
}

static bool save_goal_queues(const throng_world *world, arena *arena, saved_state *saved) {
    const goal_queues *queues = &world->crowd.goal_queues;
    saved_order *next = NEW_LIST(arena, &saved->queued_goals, queues->count);
    for (uint32_t row = 0; next && queues->count > 0 && row < queues->lasts.count; row++)
        FOR_QUEUED_GOALS(item, queues, row)
    *next++ = (saved_order){row, item->goal, item->then, item->then_before};
    return next;
}

static bool goal_queues_are_valid(const saved_state *saved) {
    FOR_EACH(order, saved->queued_goals)
        if (order->row >= saved->columns->used || bit_get(saved->columns->vacant, order->row) ||
            order->goal >= saved->names.domain.goals.count || order->then > THRONG_STAY ||
            order->then_before > THRONG_STAY)
            return false;
    return true;
}

/* A goal that an edit has taken away drops out of the queues. */
static bool migrate_goal_queues(throng_world *world, migration *from) {
    goal_queues *queues = &world->crowd.goal_queues;
    size_t count = from->saved->queued_goals.count;
    if (count > 0 && !goal_queues_reserve(queues, &world->memory, from->crowd.columns->used, count))
        return false;
    uint32_t row = THRONG_NONE;
    uint16_t before = THRONG_STAY;
    FOR_EACH(order, from->saved->queued_goals) {
        uint32_t goal = from->crowd.translation.goals[order->goal];
        before = order->row == row ? before : order->then_before;
        row = order->row;
        if (goal == THRONG_NONE)
            continue;
        push_queued_goal(queues, row,
                         (queued_goal){.goal = goal, .then = order->then, .then_before = before});
        before = order->then;
    }
    return true;
}

/* An agent whose present goal has gone must move, so as to be found. */
static void wake_those_without_orders(throng_world *world, const migration *from) {
    crowd *crowd = &world->crowd;
    FOR_EACH(order, from->saved->queued_goals)
        if (frame_mode_of(frame_of_row(crowd, order->row)) == FRAME_IDLE)
            crowd_wake(crowd, order->row);
}

static void validate_goal_queues(const throng_world *world) {
    const goal_queues *queues = &world->crowd.goal_queues;
    size_t count = 0;
    for (uint32_t row = 0; row < queues->lasts.count; row++)
        FOR_QUEUED_GOALS(item, queues, row) {
            ASSERT(row < world->crowd.columns.used && !bit_get(world->crowd.columns.vacant, row),
                   "a queue has an agent");
            count++;
        }
    ASSERT(count == queues->count, "every queued goal is in a queue");
}

const system_def goal_queues_system = {.parts = {PART(150, queued_goals)},
                                       .validate = validate_goal_queues,
                                       .save = save_goal_queues,
                                       .is_valid = goal_queues_are_valid,
                                       .prepare = migrate_goal_queues,
                                       .commit = wake_those_without_orders};
