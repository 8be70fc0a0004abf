#include "plan/moves.h"

static move rest(frames *frames, uint32_t parent, frame_mode mode, uint32_t index, uint16_t flags) {
    return (move){frames_intern(frames, parent, frame_code(mode, index, 0)), THRONG_NONE,
                  THRONG_NONE, flags};
}

/* An agent whose mind is to have a say waits for it, in a delay of no length. */
static move end_detour(frames *frames, const frame *bottom) {
    uint32_t below = frame_parent(bottom);
    if (below == 0)
        return rest(frames, 0, FRAME_IDLE, 0, THRONG_RESUMED);
    const frame *resumed = frame_get(frames, below);
    uint16_t waits = frame_flags(bottom) & GOAL_CHOSEN   ? DELAY_YIELDS | DELAY_TO_CYCLE
                     : frame_flags(bottom) & GOAL_YIELDS ? DELAY_YIELDS
                                                         : 0;
    uint32_t delay = THRONG_NONE;
    if (frame_mode_of(resumed) == FRAME_DELAYED) {
        below = frame_parent(resumed);
        delay = frame_index(resumed);
        waits |= frame_flags(resumed);
    } else if (waits == 0) {
        return rest(frames, below, FRAME_READY, 0, THRONG_RESUMED | MOVE_AGAIN);
    }
    return (move){frames_intern(frames, below, frame_code(FRAME_DELAYED, delay, waits)),
                  THRONG_NONE, THRONG_NONE, THRONG_RESUMED | MOVE_DELAYS};
}

move move_to(frames *frames, uint32_t number) {
    const frame *frame = frame_get(frames, number);
    if (frame_mode_of(frame) == FRAME_AT)
        return (move){number, THRONG_NONE, frame->action, THRONG_BEGAN};
    switch (frame_then(frame)) {
    case THRONG_LEAVE:
        return rest(frames, number, FRAME_LEFT, 0, THRONG_FINISHED | THRONG_LEFT);
    case THRONG_STAY:
        return rest(frames, number, FRAME_IDLE, 0, THRONG_FINISHED);
    default:
        return end_detour(frames, frame);
    }
}

/* For an agent with no next action. Only a change from how it was is news. */
static move pause(frames *frames, const frame *was, uint32_t remaining, outcome outcome,
                  bool may_ask) {
    frame_mode mode = frame_mode_of(was);
    uint32_t old_reason = mode == FRAME_STUCK ? frame_index(was) : 0;
    if (outcome == TOO_COSTLY && may_ask)
        return mode == FRAME_THINKING
                   ? rest(frames, remaining, FRAME_THINKING, 0, 0)
                   : rest(frames, remaining, FRAME_ASKING, old_reason, MOVE_ASKS | MOVE_AGAIN);
    uint32_t reason = outcome == UNSOLVABLE ? THRONG_NO_PLAN : THRONG_LIMIT;
    return rest(frames, remaining, FRAME_STUCK, reason, old_reason != 0 ? 0 : THRONG_STICKS);
}

/* Completes the action that is ending, unless its `while` fails. */
static bool complete(solver *solver, move *ending) {
    bool holds = solver_holds(solver, solver->domain->actions[ending->ended].during);
    ending->flags = holds ? THRONG_COMPLETED : THRONG_BROKEN;
    if (holds)
        solver_apply(solver, ending->ended);
    return holds;
}

/* Ends the action under way, and returns where the remaining tasks start. */
static position end_action(solver *solver, const frame *doing, move *ending) {
    position remaining = position_of(doing);
    ending->ended = doing->action;
    remaining.step += complete(solver, ending) && !doing->waits;
    return remaining;
}

uint32_t resume_earlier(frames *frames, uint32_t start, uint32_t action) {
    if (frame_mode_of(frame_get(frames, start)) != FRAME_READY)
        return start;
    const frame *root = frame_get(frames, frame_parent(frame_get(frames, start)));
    const frame *bottom = frame_get(frames, frame_parent(root));
    uint32_t resumed = frame_parent(bottom);
    if (resumed == 0 || frame_mode_of(bottom) != FRAME_GOAL ||
        frame_mode_of(frame_get(frames, resumed)) != FRAME_AT ||
        frame_index(root) != frames->domain->goals[frame_index(bottom)].root_step)
        return start;
    position after = position_of(frame_get(frames, resumed));
    const step *before = &frames->domain->steps.items[MAX(after.step, 1) - 1];
    if (before->kind != STEP_ACT || before->subject != action)
        return start;
    resumed = frames_intern(frames, after.parent, frame_code(FRAME_AT, after.step - 1, 0));
    uint32_t ready =
        resumed ? frames_start(frames, frame_goal(root), frame_flags(bottom), resumed) : 0;
    /* An agent that was held back still is. */
    return ready ? frames_intern(frames, frame_parent(frame_get(frames, ready)),
                                 frame_get(frames, start)->key.bits)
                 : 0;
}

static move ask_host(frames *frames, uint32_t remaining) {
    return (move){frames_intern(frames, remaining, frame_code(FRAME_READY, 0, READY_ASKS_HOST)),
                  THRONG_NONE, THRONG_NONE, THRONG_THINKS};
}

/* Where an agent that is between actions decides from. One that is due at a question has run out of
 * patience. */
static position remaining_under(const frames *frames, const frame *frame) {
    position remaining = position_of(frame_get(frames, frame_parent(frame)));
    const goal *asked = asked_task(frames, frame);
    return asked ? (position){answer_step(asked, 0), remaining.parent} : remaining;
}

/* A kept plan would pass by the decisions at which an agent is to switch methods, to ask, or to
 * wait for its scores. */
static bool decides_every_step(const domain *domain, const frame *frame) {
    const goal *goal = &domain->goals[frame_goal(frame)];
    return goal->may_react || goal->may_ask || goal->may_score;
}

/* Scores are worked out from the agent's columns, which change only after a move. So an action that
 * changes a score ends in one move, and the next is decided in another within the tick. */
static bool ends_before_deciding(const domain *domain, const frame *frame, const move *ending) {
    return ending->flags & THRONG_COMPLETED && domain->actions[ending->ended].changes_scores &&
           domain->goals[frame_goal(frame)].may_score;
}

static move decide_again(solver *solver, frames *frames, position remaining, move ending) {
    uint32_t target;
    if (!solver_intern(solver, frames, &remaining, 1, &target))
        return (move){0};
    move again = rest(frames, target, FRAME_READY, 0, (uint16_t)(ending.flags | MOVE_AGAIN));
    again.ended = ending.ended;
    return again;
}

move work_out_review(solver *solver, frames *frames, uint32_t review, const situation *situation,
                     horizon horizon, uint64_t work_limit) {
    uint32_t remaining = frame_parent(frame_get(frames, review));
    solver_load(solver, frames, situation);
    solver->situation.draws = false;
    solver->is_for_profile = horizon == HORIZON_NEXT;
    solver->only_switches = true;
    outcome outcome =
        solver_solve(solver, position_of(frame_get(frames, remaining)), horizon, work_limit);
    if (outcome != SOLVED)
        return (move){outcome == NEEDS_ROOM ? 0 : remaining, THRONG_NONE, THRONG_NONE, 0};
    bool acts = solver->plan.count > 0 && solver->host_choice.at.step == NO_STEPS;
    return (move){frames_interrupt(frames, remaining, THRONG_REDIRECTED), THRONG_NONE,
                  acts ? solver_step(solver, solver->plan.items->step)->subject : THRONG_NONE,
                  THRONG_REDIRECTED};
}

/* Where the solver's answer puts an agent whose frame was `was`. */
static move follow_outcome(solver *solver, frames *frames, const frame *was, position remaining,
                           outcome outcome, bool may_ask) {
    uint32_t target = solver->goal_frame;
    bool asks = outcome == SOLVED && solver->host_choice.at.step != NO_STEPS;
    const position *next = asks                ? &solver->host_choice.at
                           : outcome == SOLVED ? solver->plan.items
                                               : &remaining;
    bool is_at_goal = outcome == SOLVED && solver->plan.count == 0 && !asks;
    if (outcome == NEEDS_ROOM || (!is_at_goal && !solver_intern(solver, frames, next, 1, &target)))
        return (move){0};
    ASSERT(target != 0, "a plan with no steps has reached its goal");
    return asks                ? ask_host(frames, target)
           : outcome == SOLVED ? move_to(frames, target)
                               : pause(frames, was, target, outcome, may_ask);
}

move work_out_move(solver *solver, frames *frames, uint32_t cursor, const situation *situation,
                   horizon horizon, uint64_t work_limit, bool may_ask) {
    solver_load(solver, frames, situation);
    solver->is_for_profile = horizon == HORIZON_NEXT;
    solver->plan.count = 0;
    const frame *frame = frame_get(frames, cursor);
    move ending = {cursor, THRONG_NONE, THRONG_NONE, 0};
    if (frame_mode_of(frame) == FRAME_NEWS) {
        ending = (move){frame_parent(frame), frame_index(frame), THRONG_NONE, frame_flags(frame)};
        if (ending.flags & THRONG_COMPLETED && !complete(solver, &ending) &&
            (ending.next = resume_earlier(frames, ending.next, ending.ended)) == 0)
            return ending;
        frame = frame_get(frames, ending.next);
        bool thinks = is_held_back(frame) || asked_task(frames, frame);
        if (frame_mode_of(frame) != FRAME_READY || thinks) {
            ending.begun = frame->action;
            ending.flags |= thinks ? THRONG_THINKS : 0;
            ending.flags |= frame_mode_of(frame) == FRAME_DELAYED ? MOVE_DELAYS : 0;
            return ending;
        }
    }
    if (frame_mode_of(frame) >= FRAME_IDLE)
        return ending;

    position remaining = frame_mode_of(frame) == FRAME_AT ? end_action(solver, frame, &ending)
                                                          : remaining_under(frames, frame);
    if (ends_before_deciding(frames->domain, frame, &ending))
        return decide_again(solver, frames, remaining, ending);
    if (horizon == HORIZON_LONG && decides_every_step(frames->domain, frame))
        horizon = HORIZON_NEXT;
    outcome outcome = solver_solve(solver, remaining, horizon, work_limit);
    if (outcome == TOO_COSTLY && horizon == HORIZON_LONG) /* The next step may still be cheap. */
        return work_out_move(solver, frames, cursor, situation, HORIZON_NEXT, work_limit, may_ask);
    if (outcome != SOLVED)
        solver->plan.count = 0;

    move move = follow_outcome(solver, frames, frame, remaining, outcome, may_ask);
    if (move.next == 0)
        return move;
    move.ended = ending.ended;
    move.flags |= ending.flags;
    return move;
}
