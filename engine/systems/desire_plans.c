/* Whether a goal that an agent desires has a plan. A cheap decision settles that afresh each time
 * that it is asked. A costly one is found out by taking the desire up, and its failure is
 * remembered, for that state and for that agent. */
#include "systems/minds.h"

enum { FEWEST_FAILURES = 1024, FAILURES_AN_AGENT = 4 };

typedef struct known_failure {
    table_key key;
    uint64_t unused[2];
} known_failure;

bool has_too_many_failures(const throng_world *world) {
    return table_count(&world->minds.failures) >
           FEWEST_FAILURES + FAILURES_AN_AGENT * world->crowd.columns.population;
}

static bool reserve_failures(minds *minds) {
    table *failures = &minds->failures;
    return table_count(failures) + 2 <= failures->capacity ||
           table_resize(failures, minds->memory, MAX(2 * failures->capacity, FEWEST_FAILURES));
}

bool add_failure(minds *minds, uint64_t hash) {
    return reserve_failures(minds) &&
           table_insert(&minds->failures, &(known_failure){.key = {hash, 1, 0}}) != 0;
}

static uint64_t hash_word(uint32_t word, uint64_t bits) {
    return bits == 0 ? 0 : draw(mix(word + 1), bits);
}

/* The hash is a sum, since a restored world may have its words of bars in another order. */
static uint64_t hash_state(const crowd *crowd, uint32_t goal, const situation *situation) {
    const domain *domain = crowd->domain;
    sparse_bits reads = domain->goals[goal].reads;
    uint64_t hash = 0;
    FOR_EACH(read, reads)
        hash += hash_word(read->word, situation->state[read->word] & read->mask);
    for (uint32_t word = 0; situation->barred && word < words_for(domain->action_count); word++)
        hash += hash_word(domain->state_words + word, situation->barred[word]);
    return draw(mix(goal + 1), hash);
}

static bool is_stuck_for_now(const throng_world *world, uint32_t row, uint32_t goal) {
    const crowd *crowd = &world->crowd;
    const frame *top = frame_of_row(crowd, row);
    return frame_mode_of(top) == FRAME_STUCK && frame_goal(top) == goal &&
           crowd->columns.due[row] != crowd_now(crowd) && !bit_get(world->minds.changed, row) &&
           !crowd->closed_changed && !will_be_woken(world, row) &&
           !sparse_meets(crowd->domain->goals[goal].reads, crowd->flipped);
}

/* An agent that has failed at the goal before does not drop its work to think about it again. It
 * asks only when the tick's budget for thinking has work to spare. */
static plan_outlook weigh_failures(throng_world *world, uint32_t row, uint32_t cursor,
                                   const situation *situation) {
    crowd *crowd = &world->crowd;
    minds *minds = &world->minds;
    planner *planner = &crowd->planner;
    uint32_t goal = frame_goal(frame_get(&planner->frames, cursor));
    uint64_t in_state = hash_state(crowd, goal, situation);
    uint64_t by_agent = draw(mix(~(uint64_t)goal), crowd->columns.numbers[row]);
    if (!reserve_failures(minds))
        return NOT_KNOWN;
    if (is_stuck_for_now(world, row, goal))
        return add_failure(minds, by_agent) && add_failure(minds, in_state) ? HAS_NO_PLAN
                                                                            : NOT_KNOWN;
    if (table_find(&minds->failures, 1, in_state) != 0)
        return HAS_NO_PLAN;
    if (table_find(&minds->failures, 1, by_agent) == 0)
        return HAS_PLAN;
    if (crowd->decisions.balance <= 0 || crowd->decisions.queue.count > 0)
        return HAS_NO_PLAN;
    move move = planner_costly_move(planner, cursor, situation);
    if (move.next == 0)
        return NOT_KNOWN;
    crowd->decisions.balance -= (int64_t)planner->workers[0].solver->work;
    if (!(move.flags & THRONG_STICKS))
        return HAS_PLAN;
    return add_failure(minds, in_state) ? HAS_NO_PLAN : NOT_KNOWN;
}

/* Where the agent would go on from, if it has the goal already, or else the goal's start. */
static uint32_t cursor_to_try(crowd *crowd, uint32_t row, uint32_t goal) {
    frames *frames = &crowd->planner.frames;
    uint32_t position = find_suspended(&crowd->suspensions, row, goal).position;
    if (position != 0) {
        uint32_t copy = frames_copy(&crowd->suspensions.frames, frames, position, 0, 0);
        return frames_are_full(frames) ? 0 : copy;
    }
    uint32_t cursor = crowd->columns.cursors[row], held = frames_find_goal(frames, cursor, goal);
    if (held == 0)
        return frames_start(frames, goal, THRONG_LEAVE, 0);
    while (frames_bottom(frames, cursor) != held)
        cursor = frame_parent(frame_get(frames, frames_bottom(frames, cursor)));
    while (frame_mode_of(frame_get(frames, cursor)) != FRAME_AT)
        cursor = frame_parent(frame_get(frames, cursor));
    return frames_intern(frames, cursor, frame_code(FRAME_READY, 0, 0));
}

/* Its `next` is 0 if this needs a thread alone or, given that, if memory ran out. */
static move try_goal(throng_world *world, const cycle_worker *own, uint32_t row, uint32_t goal,
                     situation *situation, uint32_t *cursor) {
    crowd *crowd = &world->crowd;
    planner *planner = &crowd->planner;
    for (;;) {
        *cursor = cursor_to_try(crowd, row, goal);
        move move = *cursor == 0
                        ? (struct move){0}
                        : planner_try(planner, &planner->workers[own->worker], *cursor, situation);
        if (move.next != 0 || !own->is_alone || !planner_reserve_frames(planner, FRAMES_TO_START) ||
            !planner_make_room(planner, crowd->columns.kept, crowd->columns.used))
            return move;
    }
}

plan_outlook find_plan_outlook(throng_world *world, const cycle_worker *own, uint32_t row,
                               uint32_t goal) {
    crowd *crowd = &world->crowd;
    planner *planner = &crowd->planner;
    const frame *top = frame_of_row(crowd, row);
    frame_mode mode = frame_mode_of(frame_under_news(&planner->frames, top));
    bool is_stuck = frame_goal(top) == goal && mode == FRAME_STUCK;
    if (frame_goal(top) == goal && (mode == FRAME_AT || mode == FRAME_THINKING))
        return HAS_PLAN;
    situation situation = crowd_situation(crowd, own->worker, row, crowd->tick);
    if (!is_stuck && crowd->domain->goals[goal].sure && !situation.barred)
        return HAS_PLAN;

    uint32_t cursor;
    move move = try_goal(world, own, row, goal, &situation, &cursor);
    if (move.next == 0)
        return NOT_KNOWN;
    /* Methods may be tried in another order in the next cycle, and so at another cost. */
    if (crowd->domain->draws)
        world->minds.workers[own->worker].findings |= MUST_DECIDE;
    if (move.flags & THRONG_STICKS)
        return HAS_NO_PLAN;
    /* An agent that does not look ahead may get stuck where there is a plan. */
    if (!(move.flags & MOVE_ASKS) && planner->approach != THRONG_MIN_HORIZON)
        return HAS_PLAN;
    return own->is_alone ? weigh_failures(world, row, cursor, &situation) : NOT_KNOWN;
}

/* An action that the agent's own target refuses is barred, as if it had tried, and so another
 * method may yet serve. */
plan_outlook find_share_outlook(throng_world *world, const cycle_worker *own, uint32_t row,
                                uint32_t goal, uint32_t *shared) {
    crowd *crowd = &world->crowd;
    for (;;) {
        plan_outlook found = find_plan_outlook(world, own, row, goal);
        const frame *top = frame_of_row(crowd, row);
        if (found != HAS_PLAN || !world->domain->goals[goal].may_run_out ||
            frame_mode_of(top) != FRAME_AT || frame_goal(top) == goal)
            return found;
        situation situation = crowd_situation(crowd, own->worker, row, crowd->tick);
        move move = try_goal(world, own, row, goal, &situation, &(uint32_t){0});
        if (move.next == 0)
            return NOT_KNOWN;
        bool is_refused = move.begun != THRONG_NONE && is_refused_by_target(world, row, move.begun);
        if (!is_refused && !needs_share(world, row, move.begun))
            return HAS_PLAN;
        if (!own->is_alone || (is_refused && !bar_for_a_while(world, row, move.begun)))
            return NOT_KNOWN;
        if (!is_refused)
            return is_share_left(world, *shared = move.begun) ? HAS_PLAN : HAS_NO_PLAN;
    }
}
