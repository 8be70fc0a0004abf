/* An agent's intention is its plan. A chosen goal is a detour, stacked on those it is to resume and
 * on the agent's own goal. A delay, or a detour from the host or an event, is left to finish. */
#include "systems/minds.h"

/* `bottom` is the FRAME_GOAL of what the agent is to do, or 0 if it is idle. */
static bool is_at_odds(const frames *frames, uint32_t bottom, uint32_t goal, throng_then then) {
    const frame *pursued = frame_get(frames, bottom);
    if (goal == THRONG_NONE)
        return frame_flags(pursued) & GOAL_CHOSEN;
    return bottom == 0 || frame_goal(pursued) != goal ||
           (then != THRONG_RESUME && then != frame_then(pursued));
}

static uint32_t under_orders(const frames *frames, uint32_t bottom) {
    while (frame_flags(frame_get(frames, bottom)) & GOAL_ORDERED)
        bottom = frames_bottom(frames, frame_parent(frame_get(frames, bottom)));
    return bottom;
}

/* Has the agent wait for its mind after the ordered detour `bottom`, before it goes on. */
static bool claim_next_turn(crowd *crowd, uint32_t row, uint32_t bottom) {
    frames *frames = &crowd->planner.frames;
    const frame *detour = frame_get(frames, bottom);
    uint32_t marked = frames_intern(
        frames, frame_parent(detour),
        frame_code(FRAME_GOAL, frame_goal(detour), frame_flags(detour) | GOAL_YIELDS));
    uint32_t cursor = frames_rebase(frames, crowd->columns.cursors[row], bottom, marked);
    if (frames_are_full(frames))
        return false;
    crowd->columns.cursors[row] = cursor;
    forget_kept_plan(&crowd->columns, row);
    return true;
}

static inline void give_goal(crowd *crowd, uint32_t row, stack_search found,
                             const redirected *result) {
    move_redirected(crowd, row, found, result);
    calendar_mark(due_calendar(&crowd->columns), row, crowd_now(crowd));
    if (result->has_new_goal)
        start_journeys(crowd, &row, 1);
}

/* The worker's redirection for this choice, with its `variant` set. */
static inline redirection *redirection_for(cycle_worker *own, wanted_goal wanted) {
    uint32_t pick = (wanted.choice + 1) * (wanted.goal != THRONG_NONE);
    redirection *redirection = &own->redirections[pick % LENGTH(own->redirections)];
    redirection->variant = 2 * pick + ((pick != 0) & wanted.resumes);
    redirection->is_chosen = true;
    return redirection;
}

/* Agents in these words of the chunk have been given goals. */
static void note_orders(throng_world *world, const cycle_worker *own, size_t chunk,
                        uint64_t words) {
    world->minds.workers[own->worker].findings |= MUST_DO_BOTH;
    if (world->minds.mind->cycle_ticks > 1)
        mark_words(&world->crowd.marks, chunk, words, MARK_WAITING);
}

typedef enum shortfall { NO_SHORTFALL, SHORT_OF_FRAMES, SHORT_OF_STACK } shortfall;

static shortfall give_choice(crowd *crowd, cycle_worker *own, uint32_t row, wanted_goal wanted,
                             throng_then then) {
    const frames *frames = &crowd->planner.frames;
    if (!crowd_stack_detours(crowd, row))
        return frames_are_full(frames) ? SHORT_OF_FRAMES : SHORT_OF_STACK;
    redirection *redirection = redirection_for(own, wanted);
    redirection->spares_endings = true;
    redirection->goal = wanted.goal;
    redirection->then = then;
    redirection->drops_choice = !wanted.resumes;
    stack_search found = find_suspended(&crowd->suspensions, row, wanted.goal);
    redirected *recent;
    bool is_known = recall_redirected(crowd, redirection, row, found, &recent);
    redirected result = is_known ? *recent : work_out_redirected(crowd, redirection, row, found);
    if (frames_are_full(frames))
        return SHORT_OF_FRAMES;
    if (result.to == 0 || !has_room_for(found, &result))
        return SHORT_OF_STACK;
    *recent = result;
    give_goal(crowd, row, found, &result);
    return NO_SHORTFALL;
}

bool give_wanted_goal(throng_world *world, cycle_worker *own, uint32_t row, wanted_goal wanted) {
    crowd *crowd = &world->crowd;
    const frames *frames = &crowd->planner.frames;
    frame_mode mode = frame_mode_of(frame_under_news(frames, frame_of_row(crowd, row)));
    throng_then then =
        wanted.goal == THRONG_NONE ? THRONG_RESUME : world->minds.mind->choices[wanted.choice].then;
    uint32_t bottom = mode == FRAME_IDLE ? 0 : frames_bottom(frames, crowd->columns.cursors[row]);
    uint16_t flags = frame_flags(frame_get(frames, bottom));
    if (flags & GOAL_YIELDS || (mode == FRAME_DELAYED && crowd_is_delayed(crowd, row)) ||
        !is_at_odds(frames, under_orders(frames, bottom), wanted.goal, then))
        return true;
    if (mode == FRAME_THINKING) { /* Thinking agents share a queue. */
        if (!own->is_alone)
            return false;
        crowd->decisions.is_stale = true;
    }
    for (;;) {
        shortfall lack = !(flags & GOAL_ORDERED) ? give_choice(crowd, own, row, wanted, then)
                         : claim_next_turn(crowd, row, bottom) ? NO_SHORTFALL
                                                               : SHORT_OF_FRAMES;
        if (lack == NO_SHORTFALL) {
            note_orders(world, own, row / CHUNK_ROWS, bit_mask(row / 64));
            return true;
        }
        if (!own->is_alone && lack == SHORT_OF_STACK)
            world->minds.agenda->chunks.items[row / CHUNK_ROWS].cramped_row_plus_one = row + 1;
        if (!own->is_alone ||
            !(lack == SHORT_OF_FRAMES ? planner_reserve_frames(&crowd->planner, 1)
                                      : suspensions_make_room(&crowd->suspensions, row)))
            return false;
    }
}

/* What the hot path reads of a block, kept apart so that stores to the columns do not reload it. */
typedef struct verdicts {
    const float *picks, *resumes;
    const bool *is_sure_by_pick;
    uint32_t first_row;
    bool has_bars;
} verdicts;

/* Returns whether the goal, or lack of one, is followed without looking for a plan. */
static inline bool read_verdict(const throng_world *world, verdicts verdicts, size_t lane,
                                wanted_goal *wanted) {
    uint32_t choice = (uint32_t)(int32_t)verdicts.picks[lane] - 1;
    *wanted = (wanted_goal){choice, goal_wanted(world, verdicts.first_row + (uint32_t)lane, choice),
                            verdicts.resumes[lane] > 0};
    return (wanted->goal == THRONG_NONE) |
           (verdicts.is_sure_by_pick[choice + 1] & !verdicts.has_bars);
}

static inline __attribute__((always_inline)) bool
give_if_remembered(crowd *crowd, cycle_worker *own, uint32_t row, wanted_goal wanted,
                   stack_search found) {
    redirected *result;
    if (!recall_redirected(crowd, redirection_for(own, wanted), row, found, &result) ||
        !has_room_for(found, result))
        return false;
    give_goal(crowd, row, found, result);
    return true;
}

static void give_without_stacks(throng_world *world, cycle_worker *own, verdicts verdicts,
                                uint64_t *lanes, size_t words) {
    for (size_t word = 0; word < words; word++) {
        uint64_t left = 0;
        FOR_BITS(lane, word * 64, lanes[word]) {
            wanted_goal wanted;
            if (!read_verdict(world, verdicts, lane, &wanted) ||
                !give_if_remembered(&world->crowd, own, verdicts.first_row + (uint32_t)lane, wanted,
                                    (stack_search){0}))
                left |= bit_mask(lane);
        }
        lanes[word] = left;
    }
}

/* Agents with stacks go through the hot path in stages. Each is a loop of its own, so that one
 * agent's cache misses and mispredicted branches do not hold up the next. */
typedef struct changers {
    size_t count;
    uint8_t lanes[MIND_ROWS];
    wanted_goal wanted[MIND_ROWS];
    uint32_t positions[MIND_ROWS], beneath[MIND_ROWS]; /* As in a stack_search. */
} changers;

/* Takes from `lanes` those who need not look for a plan. */
static void list_changers(const throng_world *world, verdicts verdicts, uint64_t *lanes,
                          size_t words, changers *changers) {
    size_t count = 0;
    for (size_t word = 0; word < words; word++) {
        uint64_t left = 0;
        FOR_BITS(lane, word * 64, lanes[word]) {
            bool is_plain = read_verdict(world, verdicts, lane, &changers->wanted[count]);
            changers->lanes[count] = (uint8_t)lane;
            count += is_plain;
            left |= (uint64_t)!is_plain << lane % 64;
        }
        lanes[word] = left;
    }
    changers->count = count;
}

/* Only a change from one detour to another needs to read the stack, which is seldom cached.
 * Returns how many those are. */
static size_t search_stacks(const crowd *crowd, const mind_block *block, changers *changers) {
    const detour_stack first = stack_of(&crowd->suspensions, block->first);
    const float *intents = block->minds->intents.items;
    const uint32_t *cursors = crowd->columns.cursors + block->first;
    uint8_t searchers[MIND_ROWS] = {0};
    size_t count = 0;
    for (size_t i = 0; i < changers->count; i++) {
        changers->positions[i] = changers->beneath[i] = 0;
        searchers[count] = (uint8_t)i;
        count +=
            (changers->wanted[i].goal != THRONG_NONE) & (intents[cursors[changers->lanes[i]]] != 0);
    }
    FOR_ARRAY(i, searchers, count) {
        stack_search found =
            search_stack(&crowd->suspensions, stack_after(first, changers->lanes[*i]),
                         changers->wanted[*i].goal);
        changers->positions[*i] = found.position;
        changers->beneath[*i] = found.beneath;
    }
    return count;
}

static void give_with_stacks(throng_world *world, cycle_worker *own, const mind_block *block,
                             verdicts verdicts, uint64_t *lanes) {
    crowd *crowd = &world->crowd;
    const detour_stack first = stack_of(&crowd->suspensions, block->first);
    changers changers; /* The struct is too large to clear. */
    list_changers(world, verdicts, lanes, block->count / 64, &changers);
    own->changers = changers.count;
    own->searchers = search_stacks(crowd, block, &changers);
    for (size_t i = 0; i < changers.count; i++) {
        uint32_t lane = changers.lanes[i];
        stack_search found = {stack_after(first, lane), changers.positions[i], changers.beneath[i]};
        if (!give_if_remembered(crowd, own, verdicts.first_row + lane, changers.wanted[i], found))
            bit_set(lanes, lane);
    }
}

void give_remembered_goals(throng_world *world, cycle_worker *own, const mind_block *block,
                           uint64_t *lanes) {
    const verdicts verdicts = {
        register_at(block, VERDICT_REGISTER), register_at(block, RESUMES_REGISTER),
        block->minds->mind->is_sure_by_pick, (uint32_t)block->first, has_any_bars(&world->crowd)};
    uint64_t before[MIND_WORDS], words = 0;
    for (size_t word = 0; word < block->count / 64; word++)
        before[word] = lanes[word];
    if (stack_of(&world->crowd.suspensions, block->first).width == 0)
        give_without_stacks(world, own, verdicts, lanes, block->count / 64);
    else
        give_with_stacks(world, own, block, verdicts, lanes);
    for (size_t word = 0; word < block->count / 64; word++)
        words |= lanes[word] != before[word] ? bit_mask(block->first / 64 + word) : 0;
    if (words != 0)
        note_orders(world, own, block->first / CHUNK_ROWS, words);
}
