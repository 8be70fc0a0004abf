/* Following the choices that a block's deciders have made. An agent whose choice has no plan
 * chooses again without it. */
#include "systems/minds.h"

/* After this many rounds of choosing in a cycle, an agent tries all a decider's desires. */
enum { PATIENT_ROUNDS = 3 };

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
    uint32_t shared = THRONG_NONE;
    plan_outlook found = wanted.goal != THRONG_NONE
                             ? find_share_outlook(world, own, row, wanted.goal, &shared)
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
    if (!give_wanted_goal(world, own, row, wanted))
        return UNDECIDED;
    if (found == HAS_PLAN && shared != THRONG_NONE &&
        frame_goal(frame_of_row(&world->crowd, row)) == wanted.goal)
        take_share(world, shared);
    return SETTLED;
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
