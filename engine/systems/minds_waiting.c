/* Agents that are about to start on something, or are in a delay. Between its turns in the cycle,
 * such an agent keeps to its last choice, unless it has met that desire since. */
#include "systems/minds.h"

static uint64_t find_waiting(const mind_block *word) {
    const minds *minds = word->minds;
    float waits[64];
    uint64_t waiting;
    minds->kernels->gather((lookup){minds->waits.items, (uint32_t)minds->waits.count},
                           word->crowd->cursors + word->first, LENGTH(waits), waits);
    minds->kernels->to_bits((operand){waits, 1}, LENGTH(waits), &waiting);
    return waiting;
}

/* One that is due is looked at again in the next tick, since its move may make no news. */
static void note_wake_ticks(throng_world *world, size_t word, uint64_t waiting) {
    const crowd *crowd = &world->crowd;
    uint32_t least = UINT32_MAX;
    FOR_BITS(row, word * 64, waiting) {
        uint32_t due = crowd->columns.due[row];
        least = MIN(least, is_ahead(crowd, due) ? (due - crowd_now(crowd)) & CLOCK_MASK : 1);
    }
    if (waiting != 0)
        minds_agenda_wake_at(world->minds.agenda, word, crowd->tick + least);
}

/* Like the next, this returns false if it needs a thread alone or, given that, if memory ran out.
 */
static bool keep_to_choice(throng_world *world, cycle_worker *own, const crowd_view *view,
                           uint32_t row) {
    uint32_t choice = minds_choice(&world->minds, view, row);
    if (choice == THRONG_NONE && world->minds.intents.items[view->cursors[row]] == 0)
        return true;
    wanted_goal wanted = {choice, goal_wanted(world, row, choice), false};
    plan_outlook found =
        wanted.goal == THRONG_NONE ? HAS_PLAN : find_plan_outlook(world, own, row, wanted.goal);
    if (found == HAS_NO_PLAN) /* What to do instead is for its next turn to choose. */
        return true;
    return found == HAS_PLAN && give_wanted_goal(world, own, row, wanted);
}

/* An agent that has reached a goal that it chose goes back to its own only if it desires nothing.
 * Otherwise it waits for its turn, whose rules may yet find the desire fulfilled. */
static bool wait_or_go_back(throng_world *world, cycle_worker *own, uint32_t row, uint32_t choice) {
    crowd *crowd = &world->crowd;
    if (goal_wanted(world, row, choice) == THRONG_NONE)
        return give_wanted_goal(world, own, row, (wanted_goal){choice, THRONG_NONE, false});
    uint64_t wait = turn_of_row(&world->minds, row, crowd->tick) - crowd->tick;
    uint32_t now = crowd_now(crowd);
    set_due(&crowd->columns, row,
            (now + (uint32_t)MIN(wait, THRONG_MAX_DURATION_TICKS)) & CLOCK_MASK, now);
    return true;
}

static void see_to_returners(throng_world *world, cycle_worker *own, const mind_block *word,
                             uint64_t returners) {
    load_surroundings(world, word);
    minds_note_paths(word);
    minds_choose_again(word, &returners);
    FOR_BITS(lane, 0, returners) {
        minds_take_back_choice(word, lane);
        if (!wait_or_go_back(world, own, (uint32_t)(word->first + lane),
                             (uint32_t)register_at(word, VERDICT_REGISTER)[lane] - 1))
            leave_undecided(word->minds, word->first + lane);
    }
}

static bool would_start_on_choice(const throng_world *world, const crowd_view *view, uint32_t row) {
    uint32_t goal = goal_wanted(world, row, minds_choice(&world->minds, view, row));
    return goal != THRONG_NONE && !crowd_has_goal(&world->crowd, row, goal);
}

/* Which of these agents would not make their last choice now, even with no stronger desire. */
static uint64_t find_lapsed_choices(const throng_world *world, const mind_block *word,
                                    uint64_t lanes) {
    uint64_t lapsed = 0;
    load_surroundings(world, word);
    minds_note_paths(word);
    while (lanes != 0) {
        minds_choose_again(word, &lanes);
        FOR_BITS(lane, 0, lanes) {
            uint32_t choice = (uint32_t)register_at(word, VERDICT_REGISTER)[lane] - 1;
            bool tries_again = choice != THRONG_NONE && minds_rule_out(word, lane, choice);
            minds_take_back_choice(word, lane);
            if (choice == minds_choice(word->minds, word->crowd, (uint32_t)(word->first + lane)))
                lanes &= ~bit_mask(lane);
            else if (!tries_again)
                lapsed |= bit_mask(lane);
        }
        lanes &= ~lapsed;
    }
    minds_forget_ruled_out(word);
    return lapsed;
}

static void see_to_due(throng_world *world, cycle_worker *own, const mind_block *word,
                       uint64_t waiting) {
    const crowd *crowd = &world->crowd;
    uint64_t returners = 0, keepers = 0, starters = 0;
    FOR_BITS(row, word->first, waiting) {
        if (crowd->columns.due[row] != crowd_now(crowd))
            continue;
        const frame *top = frame_of_row(crowd, (uint32_t)row);
        if (frame_mode_of(top) == FRAME_DELAYED && frame_flags(top) & DELAY_TO_CYCLE)
            returners |= bit_mask(row);
        else
            keepers |= bit_mask(row);
    }
    FOR_BITS(row, word->first, keepers)
        starters |= would_start_on_choice(world, word->crowd, (uint32_t)row) ? bit_mask(row) : 0;
    if (starters != 0)
        keepers &= ~find_lapsed_choices(world, word, starters);
    FOR_BITS(row, word->first, keepers)
        if (!keep_to_choice(world, own, word->crowd, (uint32_t)row))
            leave_undecided(word->minds, row);
    if (returners != 0)
        see_to_returners(world, own, word, returners);
}

void see_to_waiting(throng_world *world, cycle_worker *own, const mind_block *word, bool has_turn) {
    uint64_t waiting = find_waiting(word);
    if (!has_turn)
        see_to_due(world, own, word, waiting);
    note_wake_ticks(world, word->first / 64, waiting);
}

void finish_waiting(throng_world *world, cycle_worker *own, const mind_block *word) {
    uint64_t undecided = 0;
    take_undecided(word, &undecided);
    see_to_due(world, own, word, undecided);
}
