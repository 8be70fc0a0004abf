/* An agent's intention is its plan. A chosen goal is a detour, stacked on those it is to resume and
 * on the agent's own goal. A delay, or a detour from the host or an event, is left to finish. */
#include "systems/minds.h"

#include <string.h>

/* An intent that is no choice's, so that the agent is looked at in every cycle. */
#define UNSETTLED (-1.0F)

/* After this many rounds of choosing in a cycle, an agent tries all a decider's desires. */
enum { PATIENT_ROUNDS = 3 };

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
        if (!own->is_alone ||
            !(lack == SHORT_OF_FRAMES ? planner_reserve_frames(&crowd->planner, 1)
                                      : suspensions_make_room(&crowd->suspensions, row)))
            return false;
    }
}

/* Spares an agent with many desires that have no plan a round for each. */
static bool rule_out_siblings(throng_world *world, const cycle_worker *own, const mind_block *block,
                              size_t lane, uint32_t choice) {
    const mind *mind = block->minds->mind;
    const decider *decider = &mind->deciders[mind->choosers[choice]];
    FOR_RANGE(i, decider->choices) {
        if (decider->diagram || mind->choices[i].goal == THRONG_NONE ||
            minds_is_ruled_out(block, lane, i))
            continue;
        plan_outlook found =
            find_plan_outlook(world, own, (uint32_t)(block->first + lane), mind->choices[i].goal);
        if (found == NOT_KNOWN)
            return false;
        if (found == HAS_NO_PLAN)
            minds_rule_out(block, lane, i);
    }
    return true;
}

/* Whether the choice leads to a decider that has chosen nothing, having had desires ruled out. */
static bool leads_nowhere(const mind_block *block, size_t lane, uint32_t choice) {
    const mind *mind = block->minds->mind;
    if (choice == THRONG_NONE || mind->choices[choice].decider == THRONG_NONE)
        return false;
    FOR_RANGE(i, mind->deciders[mind->choices[choice].decider].choices)
        if (minds_is_ruled_out(block, lane, i))
            return true;
    return false;
}

typedef enum review { SETTLED, CHOOSES_AGAIN, UNDECIDED } review;

static review review_choice(throng_world *world, cycle_worker *own, const mind_block *block,
                            size_t lane, unsigned round) {
    uint32_t row = (uint32_t)(block->first + lane);
    uint32_t choice = (uint32_t)register_at(block, VERDICT_REGISTER)[lane] - 1;
    wanted_goal wanted = {choice, goal_wanted(world, row, choice),
                          register_at(block, RESUMES_REGISTER)[lane] != 0};
    plan_outlook found = wanted.goal != THRONG_NONE
                             ? find_plan_outlook(world, own, row, wanted.goal)
                         : round > 0 && leads_nowhere(block, lane, choice) ? HAS_NO_PLAN
                                                                           : HAS_PLAN;
    if (found == NOT_KNOWN)
        return UNDECIDED;
    if (found == HAS_NO_PLAN) {
        if (minds_rule_out(block, lane, choice))
            return round < PATIENT_ROUNDS || rule_out_siblings(world, own, block, lane, choice)
                       ? CHOOSES_AGAIN
                       : UNDECIDED;
        wanted.goal = THRONG_NONE;
    }
    return give_wanted_goal(world, own, row, wanted) ? SETTLED : UNDECIDED;
}

/* The agents of a block on their way through the hot path. Its stages are loops of their own, so
 * that one agent's cache misses and mispredicted branches do not hold up the next. */
typedef struct changers {
    size_t count;
    uint8_t lanes[MIND_ROWS];
    wanted_goal wanted[MIND_ROWS];
    uint32_t positions[MIND_ROWS], beneath[MIND_ROWS]; /* As in a stack_search. */
} changers;

/* Moves from `lanes` those whose goal, which may be none, is followed without looking for a plan.
 */
static void list_changers(const throng_world *world, const mind_block *block, uint64_t *lanes,
                          changers *changers) {
    const float *verdicts = register_at(block, VERDICT_REGISTER);
    const float *resumes = register_at(block, RESUMES_REGISTER);
    const bool *is_sure = block->minds->mind->is_sure_by_pick;
    bool has_bars = has_any_bars(&world->crowd);
    size_t count = 0;
    FOR_MARKED(lane, lanes, block->count / 64) {
        uint32_t choice = (uint32_t)verdicts[lane] - 1;
        uint32_t goal = goal_wanted(world, (uint32_t)(block->first + lane), choice);
        bool is_plain = (goal == THRONG_NONE) | (is_sure[choice + 1] & !has_bars);
        changers->lanes[count] = (uint8_t)lane;
        changers->wanted[count] = (wanted_goal){choice, goal, resumes[lane] != 0};
        count += is_plain;
        lanes[lane / 64] ^= (uint64_t)is_plain << lane % 64;
    }
    changers->count = count;
}

/* Only a change from one detour to another needs to read the stack, which is seldom cached.
 * Returns how many those are. */
static size_t search_stacks(const crowd *crowd, const mind_block *block, changers *changers) {
    const detour_stack first = stack_of(&crowd->suspensions, block->first);
    const float *intents = block->minds->intents.items;
    const uint32_t *cursors = crowd->columns.cursors + block->first;
    uint8_t searchers[MIND_ROWS];
    size_t count = 0;
    for (size_t i = 0; i < changers->count; i++) {
        changers->positions[i] = changers->beneath[i] = 0;
        searchers[count] = (uint8_t)i;
        count += (first.width != 0) & (changers->wanted[i].goal != THRONG_NONE) &
                 (intents[cursors[changers->lanes[i]]] != 0);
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

/* The hot path: most agents choose a goal that cannot fail, from a cursor at which another has
 * chosen it before. This gives those their goals, and leaves the rest in `lanes`. */
static void give_remembered_goals(throng_world *world, cycle_worker *own, const mind_block *block,
                                  uint64_t *lanes) {
    crowd *crowd = &world->crowd;
    const detour_stack first = stack_of(&crowd->suspensions, block->first);
    changers changers; /* The struct is too large to clear. */
    list_changers(world, block, lanes, &changers);
    own->changers = changers.count;
    own->searchers = search_stacks(crowd, block, &changers);
    uint64_t words = 0;
    for (size_t i = 0; i < changers.count; i++) {
        uint32_t lane = changers.lanes[i], row = (uint32_t)block->first + lane;
        stack_search found = {stack_after(first, lane), changers.positions[i], changers.beneath[i]};
        redirected *result;
        if (recall_redirected(crowd, redirection_for(own, changers.wanted[i]), row, found,
                              &result) &&
            has_room_for(found, result)) {
            give_goal(crowd, row, found, result);
            words |= bit_mask(row / 64);
        } else {
            bit_set(lanes, lane);
        }
    }
    if (words != 0)
        note_orders(world, own, block->first / CHUNK_ROWS, words);
}

void give_chosen_goals(throng_world *world, cycle_worker *own, const mind_block *block,
                       uint64_t *lanes) {
    own->changers = own->searchers = 0;
    if (!has_any_bit(lanes, block->count / 64))
        return;
    give_remembered_goals(world, own, block, lanes);
    for (unsigned round = 0;; round++) {
        FOR_MARKED(lane, lanes, block->count / 64) {
            review result = review_choice(world, own, block, lane, round);
            if (result == UNDECIDED) {
                minds_take_back_choice(block, lane);
                leave_undecided(block->minds, block->first + lane);
            }
            if (result != CHOOSES_AGAIN)
                bit_clear(lanes, lane);
        }
        if (!has_any_bit(lanes, block->count / 64))
            break;
        minds_choose_again(block, lanes);
    }
    minds_forget_ruled_out(block);
}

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
