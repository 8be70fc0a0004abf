/* Interrupting the agents for whom an earlier method of a reactive task has become possible.
 *
 * An agent that is due sees that in its own decision. For the others the question is put to the
 * planner as a move at a frame of its own, so alike agents share the answer through a profile. An
 * agent is touched only if it is to switch. */
#include "crowd/orders.h"

enum { REMEMBERED_CURSORS = 256 };

/* The FRAME_AT of an agent that acts or has asked the host. */
static const frame *step_frame(const frames *frames, const frame *cursor) {
    return frame_mode_of(cursor) == FRAME_AT ? cursor : frame_get(frames, frame_parent(cursor));
}

bool crowd_has_earlier_methods(const crowd *crowd, const frame *cursor) {
    const frames *frames = &crowd->planner.frames;
    if (!crowd_may_react(crowd, cursor))
        return false;
    for (const frame *frame = step_frame(frames, cursor); frame_mode_of(frame) == FRAME_AT;
         frame = frame_get(frames, frame_parent(frame)))
        if (has_earlier_methods(crowd->domain, frame_index(frame)))
            return true;
    return false;
}

/* What a worker has found out about one cursor. All zeros is right for a vacant row. */
typedef struct reviewed_cursor {
    uint32_t cursor;
    uint32_t review;   /* Its frame with READY_REVIEWS, or 0 if there is no earlier method. */
    bool concerns_all; /* A flip or a reopened action calls for all its agents to be reviewed. */
} reviewed_cursor;

/* Returns false if the frames are full. */
static bool look_at_cursor(crowd *crowd, uint32_t cursor, reviewed_cursor *found) {
    frames *frames = &crowd->planner.frames;
    const frame *top = frame_get(frames, cursor);
    *found = (reviewed_cursor){.cursor = cursor};
    if (!crowd_has_earlier_methods(crowd, top))
        return true;
    found->concerns_all = crowd->has_reopened ||
                          sparse_meets(crowd->domain->goals[frame_goal(top)].reads, crowd->flipped);
    found->review =
        frames_intern(frames, (uint32_t)(step_frame(frames, top) - frame_get(frames, 0)),
                      frame_code(FRAME_READY, 0, READY_REVIEWS));
    return found->review != 0;
}

static move review_move(crowd *crowd, uint32_t worker, uint32_t row, uint32_t review) {
    planner *planner = &crowd->planner;
    uint32_t node = entrance_of(planner->profiles.entrances, review).node;
    method_order facts = {.columns = crowd->columns.words, .globals = crowd->globals, .agent = row};
    move shared = profiles_follow(&planner->profiles, node, NULL, &facts);
    if (shared.next != 0)
        return shared;
    situation situation = crowd_situation(crowd, worker, row, crowd->tick);
    return planner_try(planner, &planner->workers[worker], review, &situation);
}

bool crowd_is_contested(const crowd *crowd, uint32_t row, uint32_t index) {
    if (index == THRONG_NONE)
        return false;
    const action *action = &crowd->domain->actions[index];
    const test *has_target =
        action->target == THRONG_NONE ? NULL : target_test(crowd->domain, action->target);
    return action->consumes.count > 0 ||
           (has_target && !test_passes(has_target, crowd_word(crowd, has_target->word, row)));
}

/* Sets the agent's bit in `contenders` if it may not switch yet. Returns false if the worker has
 * stalled. */
static bool review_agent(crowd *crowd, uint32_t worker, uint32_t row, reviewed_cursor *recent,
                         uint64_t *contenders) {
    const columns *columns = &crowd->columns;
    uint32_t cursor = columns->cursors[row];
    reviewed_cursor *known = &recent[cursor % REMEMBERED_CURSORS];
    if (known->cursor != cursor && !look_at_cursor(crowd, cursor, known)) {
        crowd->planner.workers[worker].stall = WANTS_FRAMES;
        return false;
    }
    if (known->review == 0 || !(known->concerns_all || bit_get(columns->rechecks, row)) ||
        columns->due[row] == crowd_now(crowd))
        return true;
    move move = review_move(crowd, worker, row, known->review);
    if (!(move.flags & THRONG_REDIRECTED) || move.next == 0)
        return move.next != 0;
    if (crowd_is_contested(crowd, row, move.begun))
        *contenders |= bit_mask(row);
    else
        crowd_restart_at(crowd, row, move.next);
    return true;
}

/* `selected` has the rows that are yet to be reviewed, so a pass that stalls can go on. */
static void review_chunks(void *context, size_t begin, size_t end, uint32_t worker) {
    crowd *crowd = context;
    columns *columns = &crowd->columns;
    reviewed_cursor recent[REMEMBERED_CURSORS] = {{0}};
    if (crowd->planner.workers[worker].stall != RUNNING)
        return;
    for (size_t word = begin * CHUNK_WORDS; word < MIN(end * CHUNK_WORDS, columns->used / 64);
         word++) {
        uint64_t contenders = 0;
        if (columns->selected[word] == 0)
            continue;
        FOR_BITS(row, word * 64, columns->selected[word])
            if (!review_agent(crowd, worker, (uint32_t)row, recent, &contenders))
                return;
        columns->selected[word] = 0;
        columns->rechecks[word] = contenders;
    }
}

move crowd_review(crowd *crowd, uint32_t row) {
    planner *planner = &crowd->planner;
    for (;;) {
        reviewed_cursor found;
        if (!look_at_cursor(crowd, crowd->columns.cursors[row], &found)) {
            planner->workers[0].stall = WANTS_FRAMES;
        } else {
            ASSERT(found.review != 0, "a contender has an earlier method");
            move move = review_move(crowd, 0, row, found.review);
            if (move.next != 0)
                return move;
        }
        if (!planner_make_room(planner, crowd->columns.kept, crowd->columns.used))
            return (move){0};
    }
}

static bool may_concern_all(const crowd *crowd) {
    const domain *domain = crowd->domain;
    bool may = crowd->has_reopened;
    for (uint32_t task = domain->generated_count;
         crowd->has_flips && !may && task < domain->task_count; task++)
        may = domain->goals[task].may_react &&
              sparse_meets(domain->goals[task].reads, crowd->flipped);
    return may;
}

/* An agent's review gives the same answer if it is run again after a lack of memory. */
bool crowd_switch_methods(crowd *crowd) {
    columns *columns = &crowd->columns;
    bool concerns_all = may_concern_all(crowd);
    if (!concerns_all && !crowd->has_rechecks)
        return true;
    size_t words = columns->used / 64, count = 0;
    for (size_t word = 0; word < words; word++) {
        columns->selected[word] =
            (concerns_all ? ~columns->vacant[word] : 0) | columns->rechecks[word];
        count += columns->selected[word] ? count_bits(columns->selected[word]) : 0;
    }
    do {
        if (!planner_make_room(&crowd->planner, columns->kept, columns->used))
            return false;
        parallel_for(&crowd->team, chunk_count(columns), count, review_chunks, crowd);
    } while (planner_is_stalled(&crowd->planner));
    crowd->has_rechecks = has_any_bit(columns->rechecks, words);
    return true;
}
