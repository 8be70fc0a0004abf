#include "crowd/redirection.h"

/* Beside a goal's start, an order may add a frame for news, for its own delay, and for where the
 * agent is to resume. */
enum { FRAMES_AN_ORDER = FRAMES_TO_START + 3 };

bool crowd_is_delayed(const crowd *crowd, uint32_t row) {
    const frame *top = frame_of_row(crowd, row);
    const frame *delayed = frame_under_news(&crowd->planner.frames, top);
    if (frame_mode_of(delayed) != FRAME_DELAYED || frame_flags(delayed) & DELAY_TO_CYCLE)
        return false;
    if (delayed == top)
        return crowd->columns.due[row] != crowd_now(crowd);
    return !(frame_flags(delayed) & DELAY_DRAWN) || is_ahead(crowd, frame_index(delayed));
}

/* An agent as an order finds it. */
typedef struct interruption {
    uint32_t remaining; /* A FRAME_AT or a FRAME_DELAYED, or 0 if the agent is idle. */
    uint64_t news;      /* The code of what it has to report, or 0. */
    bool is_personal;   /* The interruption depends on more than the agent's cursor. */
} interruption;

static interruption interrupt_action(crowd *crowd, const redirection *redirection, uint32_t row) {
    const frame *doing = frame_of_row(crowd, row);
    bool is_due = crowd->columns.due[row] == crowd_now(crowd);
    bool completes =
        is_due && (redirection->spares_endings || bit_get(crowd->columns.completed, row));
    uint32_t remaining = crowd->columns.cursors[row];
    if (completes && !doing->waits && redirection->then == THRONG_RESUME)
        remaining = frames_intern(&crowd->planner.frames, frame_parent(doing),
                                  frame_code(FRAME_AT, frame_index(doing) + 1, 0));
    return (interruption){
        remaining,
        frame_code(FRAME_NEWS, doing->action, completes ? THRONG_COMPLETED : THRONG_REDIRECTED),
        is_due && !redirection->spares_endings && crowd->has_completions};
}

static interruption interrupt(crowd *crowd, const redirection *redirection, uint32_t row) {
    frames *frames = &crowd->planner.frames;
    const frame *top = frame_of_row(crowd, row), *state = frame_under_news(frames, top);
    if (frame_mode_of(top) == FRAME_AT)
        return interrupt_action(crowd, redirection, row);
    interruption found = {frame_mode_of(state) == FRAME_IDLE ? 0 : frame_parent(state),
                          state == top ? 0 : top->key.bits, false};
    if (redirection->then != THRONG_RESUME || !crowd_is_delayed(crowd, row))
        return found;
    found.is_personal = state == top;
    found.remaining =
        state == top
            ? frames_intern(frames, found.remaining,
                            frame_code(FRAME_DELAYED, crowd->columns.due[row], DELAY_DRAWN))
            : frame_parent(top);
    return found;
}

static const frame *bottom_of(const frames *frames, uint32_t number) {
    return frame_get(frames, frames_bottom(frames, number));
}

static bool is_chosen_detour(const frames *frames, uint32_t number) {
    return frame_flags(bottom_of(frames, number)) & GOAL_CHOSEN;
}

static uint32_t own_goal(const frames *frames, uint32_t number) {
    while (number != 0 && is_detour(bottom_of(frames, number)))
        number = frame_parent(bottom_of(frames, number));
    return number == 0 ? THRONG_NONE : frame_goal(frame_get(frames, number));
}

static uint16_t goal_flags(const redirection *redirection) {
    if (redirection->then != THRONG_RESUME)
        return (uint16_t)redirection->then;
    return THRONG_RESUME | (redirection->is_chosen ? GOAL_CHOSEN : GOAL_ORDERED);
}

static uint32_t resume(frames *frames, uint32_t remaining) {
    return frame_mode_of(frame_get(frames, remaining)) == FRAME_DELAYED
               ? remaining
               : frames_intern(frames, remaining, frame_code(FRAME_READY, 0, 0));
}

/* Drops the detours above the goal `held`. An order leaves the mind its detours from the agent's
 * own goal, since the mind would at once start them over. */
static uint32_t drop_detours(const frames *frames, const redirection *redirection, uint32_t number,
                             uint32_t held) {
    bool spares_choices = !redirection->is_chosen && !is_detour(frame_get(frames, held));
    while (frames_bottom(frames, number) != held &&
           !(spares_choices && is_chosen_detour(frames, number)))
        number = frame_parent(bottom_of(frames, number));
    return number;
}

/* The goal `held` takes the new `then`, and a detour that is ordered is no longer the mind's. */
static uint32_t amend_goal(frames *frames, const redirection *redirection, uint32_t held) {
    const frame *bottom = frame_get(frames, held);
    bool is_for_good = redirection->then != THRONG_RESUME;
    if (!is_for_good && (redirection->is_chosen || !(frame_flags(bottom) & GOAL_CHOSEN)))
        return held;
    return frames_intern(frames, is_for_good ? 0 : frame_parent(bottom),
                         frame_code(FRAME_GOAL, redirection->goal, goal_flags(redirection)));
}

static uint32_t start_goal(frames *frames, const redirection *redirection, uint32_t remaining) {
    if (redirection->is_chosen && redirection->goal == THRONG_NONE) {
        while (is_chosen_detour(frames, remaining))
            remaining = frame_parent(bottom_of(frames, remaining));
        if (remaining != 0)
            return resume(frames, remaining);
    }
    if (redirection->drops_choice && is_chosen_detour(frames, remaining))
        remaining = frame_parent(bottom_of(frames, remaining));
    uint32_t start = frames_start(frames, redirection->goal, goal_flags(redirection),
                                  redirection->then == THRONG_RESUME ? remaining : 0);
    return redirection->delay == 0 ? start : frames_delay(frames, start, redirection->delay - 1);
}

redirected work_out_redirected(crowd *crowd, const redirection *redirection, uint32_t row) {
    frames *frames = &crowd->planner.frames;
    uint32_t cursor = crowd->columns.cursors[row], goal = redirection->goal;
    uint32_t held = frames_find_goal(frames, cursor, goal);
    redirected result = {cursor * 2 + (crowd->columns.due[row] == crowd_now(crowd)),
                         redirection->variant,
                         .has_new_goal = redirection->then != THRONG_RESUME &&
                                         (held == 0 || own_goal(frames, cursor) != goal)};
    if (frame_mode_of(frame_under_news(frames, frame_get(frames, cursor))) == FRAME_THINKING)
        crowd->decisions.is_stale = true;
    if (held != 0) {
        uint32_t kept = drop_detours(frames, redirection, cursor, held);
        result.goes_on = kept == cursor;
        result.to = frames_rebase(frames, kept, held, amend_goal(frames, redirection, held));
        if (result.goes_on)
            return result;
    }
    interruption found = interrupt(crowd, redirection, row);
    result.to =
        held != 0 ? resume(frames, result.to) : start_goal(frames, redirection, found.remaining);
    /* It takes a move to start a delay. */
    if (found.news == 0 && frame_mode_of(frame_get(frames, result.to)) == FRAME_DELAYED)
        found.news = frame_code(FRAME_NEWS, THRONG_NONE, 0);
    if (found.news != 0)
        result.to = frames_intern(frames, result.to, found.news);
    result.from = found.is_personal ? 0 : result.from;
    return result;
}

static bool has_delays(const frames *frames) {
    for (uint32_t number = 1; number < table_count(&frames->table); number++)
        if (frame_mode_of(frame_get(frames, number)) == FRAME_DELAYED)
            return true;
    return false;
}

/* A detour keeps each delay's end in a frame. Those frames are made here, since many agents share
 * an end, and room for one each could be far too much. */
static bool keep_delays(crowd *crowd, const redirection *redirection) {
    const frames *frames = &crowd->planner.frames;
    for (uint32_t row = 0; row < crowd->columns.used; row++) {
        if (frame_mode_of(frame_of_row(crowd, row)) != FRAME_DELAYED ||
            frames_find_goal(frames, crowd->columns.cursors[row], redirection->goal) != 0)
            continue;
        if (!planner_reserve_frames(&crowd->planner, FRAMES_AN_ORDER))
            return false;
        work_out_redirected(crowd, redirection, row);
    }
    return true;
}

bool crowd_prepare_redirection(crowd *crowd, const redirection *redirection, size_t count) {
    const frames *frames = &crowd->planner.frames;
    /* Each cursor leads to one of two others, and amending a goal copies a frame at most once. */
    size_t known = table_count(&frames->table), distinct = MIN(count, 2 * known);
    if (redirection->then == THRONG_RESUME && distinct < count) {
        if (count < crowd->columns.used / 64)
            distinct = count;
        else if (has_delays(frames) && !keep_delays(crowd, redirection))
            return false;
    }
    return planner_reserve_frames(&crowd->planner, distinct * FRAMES_AN_ORDER + known);
}
