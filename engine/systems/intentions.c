/* An agent's intention is its plan. A chosen goal is a detour, stacked on those it is to resume and
 * on the agent's own goal. A delay, or a detour from the host or an event, is left to finish. */
#include "systems/minds.h"

#include <string.h>

/* An intent that is no choice's, so that the agent is looked at in every cycle. */
#define UNSETTLED (-1.0F)

/* After this many rounds of choosing in a cycle, an agent tries all a decider's desires. */
enum { PATIENT_ROUNDS = 3 };

/* What an agent's mind has settled on. */
typedef struct wanted_goal {
    uint32_t choice, goal;
    bool resumes; /* It is to come back to the choice that this interrupts. */
} wanted_goal;

/* Giving a goal that is met would interrupt the agent's own, to no end, in every cycle. */
static uint32_t goal_wanted(const mind *mind, const crowd *crowd, uint32_t row, uint32_t choice) {
    uint32_t goal = choice == THRONG_NONE ? THRONG_NONE : mind->choices[choice].goal;
    return goal < crowd->domain->generated_count && crowd_has_met(crowd, row, goal) ? THRONG_NONE
                                                                                    : goal;
}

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
    uint32_t pick = wanted.goal == THRONG_NONE ? 0 : wanted.choice + 1;
    redirection *redirection = &own->redirections[pick % LENGTH(own->redirections)];
    redirection->variant = 2 * pick + (pick != 0 && wanted.resumes);
    redirection->is_chosen = true;
    return redirection;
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
    redirected result = work_out_redirected(crowd, redirection, row, found), *recent;
    if (frames_are_full(frames))
        return SHORT_OF_FRAMES;
    if (result.to == 0 || (result.suspended != 0 && !can_suspend(&crowd->suspensions, row)))
        return SHORT_OF_STACK;
    recall_redirected(crowd, redirection, row, found, &recent);
    *recent = result;
    give_goal(crowd, row, found, &result);
    return NO_SHORTFALL;
}

static __attribute__((noinline)) bool pursue_uncached(throng_world *world, cycle_worker *own,
                                                      uint32_t row, wanted_goal wanted) {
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
        if (lack == NO_SHORTFALL)
            return true;
        if (!own->is_alone ||
            !(lack == SHORT_OF_FRAMES ? planner_reserve_frames(&crowd->planner, 1)
                                      : suspensions_make_room(&crowd->suspensions, row)))
            return false;
    }
}

/* Returns false if this needs a thread alone or, given that, if memory ran out. */
static inline bool pursue(throng_world *world, cycle_worker *own, uint32_t row,
                          wanted_goal wanted) {
    crowd *crowd = &world->crowd;
    stack_search found = find_suspended(&crowd->suspensions, row, wanted.goal);
    redirected *result;
    if (!recall_redirected(crowd, redirection_for(own, wanted), row, found, &result) ||
        (result->suspended != 0 && !can_suspend(&crowd->suspensions, row)))
        return pursue_uncached(world, own, row, wanted);
    give_goal(crowd, row, found, result);
    return true;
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
    wanted_goal wanted = {choice, goal_wanted(block->minds->mind, &world->crowd, row, choice),
                          register_at(block, RESUMES_REGISTER)[lane] != 0};
    if (round == 0 && (wanted.goal == THRONG_NONE || cannot_fail(&world->crowd, wanted.goal)))
        return pursue(world, own, row, wanted) ? SETTLED : UNDECIDED;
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
    return pursue(world, own, row, wanted) ? SETTLED : UNDECIDED;
}

static void review_choices(throng_world *world, cycle_worker *own, const mind_block *block,
                           uint64_t *lanes) {
    for (unsigned round = 0;; round++) {
        FOR_MARKED(lane, lanes, block->count / 64) {
            review result = review_choice(world, own, block, lane, round);
            if (result == UNDECIDED) {
                minds_take_back_choice(block, lane);
                bit_set(block->minds->undecided, block->first + lane);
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

void give_goals_in_block(throng_world *world, cycle_worker *own, const mind_block *block) {
    minds *minds = block->minds;
    const columns *columns = &world->crowd.columns;
    uint64_t suspects[MIND_WORDS];
    minds->kernels->compare_lookups(
        (lookup){minds->intents.items, (uint32_t)minds->intents.count},
        columns->cursors + block->first,
        (lookup){minds->mind->goals_by_pick, minds->mind->choice_count + 1},
        register_at(block, VERDICT_REGISTER), block->count, suspects);
    for (size_t word = 0; word < block->count / 64; word++)
        suspects[word] &= ~columns->vacant[block->first / 64 + word];
    if (stack_of(&world->crowd.suspensions, (uint32_t)block->first))
        FOR_MARKED(lane, suspects, block->count / 64)
            __builtin_prefetch(
                stack_of(&world->crowd.suspensions, (uint32_t)(block->first + lane)));
    review_choices(world, own, block, suspects);
}

void give_goals_to_undecided(throng_world *world, cycle_worker *own, const mind_block *block) {
    uint64_t lanes[MIND_WORDS] = {0};
    for (size_t word = 0; word < block->count / 64; word++)
        SWAP(lanes[word], block->minds->undecided[block->first / 64 + word]);
    minds_choose_again(block, lanes);
    review_choices(world, own, block, lanes);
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

bool prepare_orders(throng_world *world) {
    minds *minds = &world->minds;
    planner *planner = &world->crowd.planner;
    if (!suspensions_tidy(&world->crowd.suspensions))
        return false;
    uint32_t compactions = planner->compactions + world->crowd.suspensions.compactions;
    if (minds->compactions != compactions) {
        minds->actions.count = minds->intents.count = 0;
        FOR_ARRAY(own, minds->cycle_workers, minds->worker_count)
            memset(own->redirections, 0, sizeof own->redirections);
    }
    minds->compactions = compactions;
    size_t count = table_count(&planner->frames.table);
    if (!VECTOR_RESERVE(minds->memory, &minds->actions, count + LOOKUP_SLACK) ||
        !VECTOR_RESERVE(minds->memory, &minds->intents, count + LOOKUP_SLACK) ||
        !planner_reserve_frames(planner, (size_t)world->crowd.team.size * MIND_ROWS))
        return false;
    for (size_t cursor = minds->intents.count; cursor < count; cursor++) {
        const frame *frame = frame_get(&planner->frames, (uint32_t)cursor);
        minds->actions.items[cursor] = (float)(int32_t)frame->action;
        minds->intents.items[cursor] = cursor == 0 ? 0 : intent_at(minds, frame);
    }
    minds->actions.count = minds->intents.count = count;
    return true;
}

/* An agent that has reached a goal that it chose goes back to its own only if it desires nothing.
 * Otherwise it waits for the cycle, whose rules may yet find the desire fulfilled. */
static bool wait_or_go_back(throng_world *world, cycle_worker *own, uint32_t row, uint32_t choice) {
    crowd *crowd = &world->crowd;
    const mind *mind = world->minds.mind;
    if (goal_wanted(mind, crowd, row, choice) == THRONG_NONE)
        return pursue(world, own, row, (wanted_goal){choice, THRONG_NONE, false});
    uint64_t wait = mind->cycle_ticks - crowd->tick % mind->cycle_ticks;
    crowd->columns.due[row] =
        (crowd_now(crowd) + (uint32_t)MIN(wait, THRONG_MAX_DURATION_TICKS)) & CLOCK_MASK;
    return true;
}

void handle_returners(throng_world *world, cycle_worker *own, const mind_block *block) {
    uint64_t *undecided = block->minds->undecided + block->first / 64;
    minds_choose_again(block, undecided);
    FOR_MARKED(lane, undecided, block->count / 64) {
        minds_take_back_choice(block, lane);
        if (wait_or_go_back(world, own, (uint32_t)(block->first + lane),
                            (uint32_t)register_at(block, VERDICT_REGISTER)[lane] - 1))
            bit_clear(undecided, lane);
    }
}

static bool keep_to_choice(throng_world *world, cycle_worker *own, uint32_t row) {
    crowd *crowd = &world->crowd;
    const mind *mind = world->minds.mind;
    const frame *top = frame_of_row(crowd, row);
    if (frame_mode_of(top) == FRAME_DELAYED && frame_flags(top) & DELAY_TO_CYCLE) {
        bit_set(world->minds.undecided, row);
        return true;
    }
    frame_mode mode = frame_mode_of(frame_under_news(&crowd->planner.frames, top));
    if (mode != FRAME_READY && mode != FRAME_DELAYED)
        return true;
    const crowd_view view = view_of(crowd);
    uint32_t choice = minds_choice(&world->minds, &view, row);
    wanted_goal wanted = {choice, goal_wanted(mind, crowd, row, choice), false};
    plan_outlook found =
        wanted.goal == THRONG_NONE ? HAS_PLAN : find_plan_outlook(world, own, row, wanted.goal);
    if (found == HAS_NO_PLAN) /* What to do instead is for the next cycle to choose. */
        return true;
    return found == HAS_PLAN && pursue(world, own, row, wanted);
}

bool keep_to_choices(throng_world *world) {
    crowd *crowd = &world->crowd;
    columns *columns = &crowd->columns;
    if (crowd->kernels->find_equal(columns->due, columns->used / 64, crowd_now(crowd),
                                   columns->selected) == 0)
        return true;
    if (!reserve_minds(world))
        return false;
    if (!prepare_orders(world))
        return false;
    cycle_worker *own = take_worker(&world->minds, 0, true);
    FOR_MARKED(row, columns->selected, columns->used / 64)
        if (!keep_to_choice(world, own, (uint32_t)row))
            return false;
    return true;
}
