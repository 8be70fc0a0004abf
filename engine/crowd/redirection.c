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
    uint32_t remaining;      /* A FRAME_AT or a FRAME_DELAYED, or 0 if the agent is idle. */
    uint64_t news;           /* The code of what it has to report, or 0. */
    bool is_personal;        /* The interruption depends on more than the agent's cursor. */
    bool has_reached_choice; /* Any detour in `remaining` is still suspended. */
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
        is_due && !redirection->spares_endings && crowd->has_completions, false};
}

static interruption interrupt(crowd *crowd, const redirection *redirection, uint32_t row) {
    frames *frames = &crowd->planner.frames;
    const frame *top = frame_of_row(crowd, row), *state = frame_under_news(frames, top);
    if (frame_mode_of(top) == FRAME_AT)
        return interrupt_action(crowd, redirection, row);
    interruption found = {frame_mode_of(state) == FRAME_IDLE ? 0 : frame_parent(state),
                          state == top ? 0 : top->key.bits, false,
                          frame_mode_of(state) == FRAME_DELAYED &&
                              frame_flags(state) & DELAY_TO_CYCLE};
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

bool has_detour(const frames *frames, uint32_t cursor) {
    return is_detour(bottom_of(frames, cursor));
}

static uint32_t under_detours(const frames *frames, uint32_t number) {
    while (has_detour(frames, number))
        number = frame_parent(bottom_of(frames, number));
    return number;
}

static uint32_t own_goal(const frames *frames, uint32_t number) {
    number = under_detours(frames, number);
    return number == 0 ? THRONG_NONE : frame_goal(frame_get(frames, number));
}

bool crowd_has_goal(const crowd *crowd, uint32_t row, uint32_t goal) {
    return frames_find_goal(&crowd->planner.frames, crowd->columns.cursors[row], goal) != 0 ||
           find_suspended(&crowd->suspensions, row, goal).position != 0;
}

/* Puts a suspended detour onto the frame `below`, and returns the detour's top FRAME_AT. */
static uint32_t unstack(crowd *crowd, uint32_t position, uint32_t below) {
    const frames *suspended = &crowd->suspensions.frames;
    return frames_copy(suspended, &crowd->planner.frames,
                       frame_parent(frame_get(suspended, position)), 0, below);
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

/* The goal `held` takes the new `then`, and a detour that is ordered is no longer the mind's. Its
 * agent then waits for the mind at the end, if it has suspended detours to go back to. */
static uint32_t amend_goal(frames *frames, const redirection *redirection, uint32_t held,
                           bool has_suspended) {
    const frame *bottom = frame_get(frames, held);
    bool is_for_good = redirection->then != THRONG_RESUME;
    if (!is_for_good && (redirection->is_chosen || !(frame_flags(bottom) & GOAL_CHOSEN)))
        return held;
    uint16_t flags = goal_flags(redirection) | (!is_for_good && has_suspended ? GOAL_YIELDS : 0);
    return frames_intern(frames, is_for_good ? 0 : frame_parent(bottom),
                         frame_code(FRAME_GOAL, redirection->goal, flags));
}

/* An action that is reported as completed may yet prove to be broken. The move that finds that out
 * takes the detour back a step, so it must find the detour in the frames. */
static bool may_yet_break(const domain *domain, uint64_t news) {
    return (uint16_t)(news >> 32) & THRONG_COMPLETED &&
           domain->actions[(uint32_t)news].during.tests.count > 0;
}

/* Sets the result's `to` and `suspended`. */
static void start_goal(crowd *crowd, const redirection *redirection, interruption found,
                       redirected *result) {
    frames *frames = &crowd->planner.frames;
    uint32_t remaining = found.remaining;
    if (redirection->is_chosen && redirection->goal == THRONG_NONE) {
        while (is_chosen_detour(frames, remaining))
            remaining = frame_parent(bottom_of(frames, remaining));
        if (remaining != 0) {
            result->to = resume(frames, remaining);
            return;
        }
    }
    if (redirection->then != THRONG_RESUME) {
        remaining = 0;
    } else if (redirection->is_chosen && is_chosen_detour(frames, remaining)) {
        uint32_t below = frame_parent(bottom_of(frames, remaining));
        if (redirection->drops_choice && !found.has_reached_choice) {
            remaining = below;
        } else if (!has_detour(frames, below) && !may_yet_break(crowd->domain, found.news)) {
            result->suspended = position_of_detour(&crowd->suspensions, frames, remaining);
            if (result->suspended == 0)
                return;
            remaining = below;
        }
    }
    uint32_t start = frames_start(frames, redirection->goal, goal_flags(redirection), remaining);
    result->to =
        redirection->delay == 0 ? start : frames_delay(frames, start, redirection->delay - 1);
}

redirected work_out_redirected(crowd *crowd, const redirection *redirection, uint32_t row,
                               stack_search stacked) {
    frames *frames = &crowd->planner.frames;
    uint32_t cursor = crowd->columns.cursors[row], goal = redirection->goal;
    uint32_t holder = stacked.position == 0
                          ? cursor
                          : unstack(crowd, stacked.position, under_detours(frames, cursor));
    uint32_t held = frames_find_goal(frames, holder, goal);
    redirected result = {cursor * 2 + (crowd->columns.due[row] == crowd_now(crowd)),
                         redirection->variant, stack_key(redirection, stacked),
                         .has_new_goal = redirection->then != THRONG_RESUME &&
                                         (held == 0 || own_goal(frames, cursor) != goal)};
    if (frame_mode_of(frame_under_news(frames, frame_get(frames, cursor))) == FRAME_THINKING) {
        crowd->decisions.is_stale = true;
        result.from = redirection->is_chosen ? 0 : result.from; /* Minds remember across ticks. */
    }
    if (held != 0) {
        uint32_t kept = drop_detours(frames, redirection, holder, held);
        result.goes_on = kept == cursor;
        result.to = frames_rebase(frames, kept, held,
                                  amend_goal(frames, redirection, held, stacked.beneath > 0));
        result.ends_detours = !has_detour(frames, result.to);
        if (result.goes_on)
            return result;
    }
    interruption found = interrupt(crowd, redirection, row);
    if (held != 0)
        result.to = resume(frames, result.to);
    else
        start_goal(crowd, redirection, found, &result);
    if (result.to == 0)
        return result;
    result.ends_detours = !has_detour(frames, result.to);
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
    for (uint32_t row = 0; row < crowd->columns.used; row++) {
        if (frame_mode_of(frame_of_row(crowd, row)) != FRAME_DELAYED ||
            crowd_has_goal(crowd, row, redirection->goal))
            continue;
        if (!planner_reserve_frames(&crowd->planner, FRAMES_AN_ORDER))
            return false;
        work_out_redirected(crowd, redirection, row, (stack_search){0});
    }
    return true;
}

/* The frames that it takes for `count` agents to go back to the goal where it is suspended. */
static size_t frames_to_unstack(const crowd *crowd, uint32_t goal, size_t count) {
    const frames *suspended = &crowd->suspensions.frames;
    size_t positions = 0, deepest = 0;
    for (uint32_t number = 1; number < table_count(&suspended->table); number++) {
        const frame *frame = frame_get(suspended, number);
        if (frame_goal(frame) == goal && frame_mode_of(frame) == FRAME_READY) {
            positions++;
            deepest = MAX(deepest, frame->depth);
        }
    }
    /* The detour is copied as it was, and again as it is amended. */
    size_t known = table_count(&crowd->planner.frames.table);
    return MIN(count, 4 * known * positions) * (2 * deepest + FRAMES_AN_ORDER);
}

/* Each cursor leads to one of two others, and amending a goal copies a frame at most once, or twice
 * if only some of its agents have suspended detours. */
static size_t frames_to_amend(const crowd *crowd) {
    return (size_t)table_count(&crowd->planner.frames.table) *
           (crowd->suspensions.chunks.count > 0 ? 2 : 1);
}

size_t frames_to_redirect(const crowd *crowd, uint32_t goal, size_t count) {
    size_t known = frames_to_amend(crowd);
    return MIN(count, 2 * known) * FRAMES_AN_ORDER + known + frames_to_unstack(crowd, goal, count);
}

bool crowd_prepare_redirection(crowd *crowd, const redirection *redirection, size_t count) {
    size_t distinct = MIN(count, 2 * frames_to_amend(crowd)), personal = 0;
    if (redirection->then == THRONG_RESUME && distinct < count) {
        if (count < crowd->columns.used / 64)
            personal = count - distinct;
        else if (has_delays(&crowd->planner.frames) && !keep_delays(crowd, redirection))
            return false;
    }
    return planner_reserve_frames(&crowd->planner,
                                  personal * FRAMES_AN_ORDER +
                                      frames_to_redirect(crowd, redirection->goal, count));
}

/* The FRAME_GOAL that lies on the lowest detour, if both are chosen detours; otherwise 0. */
static uint32_t second_lowest_detour(const frames *frames, uint32_t cursor) {
    for (uint32_t upper = frames_bottom(frames, cursor); is_chosen_detour(frames, upper);) {
        uint32_t below = frame_parent(frame_get(frames, upper));
        if (!is_chosen_detour(frames, below) || frame_mode_of(frame_get(frames, below)) != FRAME_AT)
            break;
        if (!has_detour(frames, frame_parent(bottom_of(frames, below))))
            return upper;
        upper = frames_bottom(frames, below);
    }
    return 0;
}

bool crowd_stack_detours(crowd *crowd, uint32_t row) {
    frames *frames = &crowd->planner.frames;
    uint32_t *cursor = &crowd->columns.cursors[row];
    for (uint32_t upper; (upper = second_lowest_detour(frames, *cursor)) != 0;) {
        if (!can_suspend(&crowd->suspensions, row))
            return false;
        const frame *goal = frame_get(frames, upper);
        uint32_t position = position_of_detour(&crowd->suspensions, frames, frame_parent(goal));
        uint32_t below = frame_parent(bottom_of(frames, frame_parent(goal)));
        uint32_t shortened =
            frames_rebase(frames, *cursor, upper, frames_intern(frames, below, goal->key.bits));
        if (position == 0 || frames_are_full(frames))
            return false;
        push_suspended(&crowd->suspensions, row, position);
        *cursor = shortened;
        forget_kept_plan(&crowd->columns, row);
    }
    return true;
}

uint32_t cursor_on_resuming(crowd *crowd, uint32_t row, uint32_t cursor) {
    frames *frames = &crowd->planner.frames;
    const frame *top = frame_get(frames, cursor), *state = frame_under_news(frames, top);
    bool is_idle = frame_mode_of(state) == FRAME_IDLE;
    /* One with no goal of its own has reached a detour's, or lost it in an edit that left news. */
    uint64_t code = !is_idle ? state->key.bits
                    : state != top
                        ? frame_code(FRAME_READY, 0, 0)
                        : frame_code(FRAME_DELAYED, THRONG_NONE, DELAY_YIELDS | DELAY_TO_CYCLE);
    uint32_t detour =
        unstack(crowd, last_suspended(&crowd->suspensions, row), is_idle ? 0 : frame_parent(state));
    uint32_t resumed = frames_intern(frames, detour, code);
    if (state != top)
        resumed = frames_intern(frames, resumed, top->key.bits);
    return frames_are_full(frames) ? 0 : resumed;
}
