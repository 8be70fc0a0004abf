/* An agent's intention is its plan. A chosen goal is a detour, stacked on those it is to resume and
 * on the agent's own goal. A delay, or a detour that the host or an event gave, is left to finish.
 */
#include "world/minds.h"

static const frame *goal_frame(const frames *frames, const frame *frame) {
    while (frame_mode_of(frame) != FRAME_GOAL)
        frame = frame_get(frames, frame_parent(frame));
    return frame;
}

static bool is_detour(const frame *bottom) {
    return frame_flags(bottom) == THRONG_RESUME;
}

static bool is_chosen_detour(const mind *mind, const frame *bottom) {
    return is_detour(bottom) && mind->is_chosen[frame_index(bottom) + 1];
}

/* An idle agent's frame names the goal that it last reached. */
static uint32_t goal_pursued(const frame *frame) {
    return frame_mode_of(frame) == FRAME_IDLE ? THRONG_NONE : frame_goal(frame);
}

static bool is_delayed(const frames *frames, const frame *top) {
    return frame_mode_of(frame_mode_of(top) == FRAME_NEWS ? frame_get(frames, frame_parent(top))
                                                          : top) == FRAME_DELAYED;
}

static bool is_met(const crowd *crowd, uint32_t row, uint32_t goal) {
    const domain *domain = crowd->domain;
    if (goal >= domain->generated_count)
        return false;
    FOR_RANGE(i, domain->goals[goal].facts.tests) {
        const test *test = &domain->tests.items[i];
        if (!test_passes(test, is_global_word(domain, test->word)
                                   ? crowd->globals[test->word]
                                   : crowd->columns.words[test->word][row]))
            return false;
    }
    return true;
}

/* Giving a goal that is met would interrupt the agent's own, to no end, in every cycle. */
static uint32_t goal_wanted(const mind *mind, const crowd *crowd, uint32_t row, uint32_t choice) {
    uint32_t goal = choice == THRONG_NONE ? THRONG_NONE : mind->choices[choice].goal;
    return is_met(crowd, row, goal) ? THRONG_NONE : goal;
}

static bool needs_order(const mind *mind, const crowd *crowd, uint32_t row, uint32_t choice) {
    const frame *top = frame_of_row(crowd, row);
    uint32_t wanted = goal_wanted(mind, crowd, row, choice), pursued = goal_pursued(top);
    if (is_delayed(&crowd->planner.frames, top))
        return false;
    if (wanted == pursued || pursued == THRONG_NONE)
        return wanted != pursued;
    const frame *bottom = goal_frame(&crowd->planner.frames, top);
    return is_detour(bottom) ? is_chosen_detour(mind, bottom) : wanted != THRONG_NONE;
}

/* Rules out nearly everyone without a branch. */
static uint64_t find_suspects(const mind *mind, const frames *frames, const uint32_t *cursors,
                              const float *verdicts) {
    const frame *all = frame_get(frames, 0);
    const uint32_t *goals = mind->goals_by_pick;
    const bool *is_chosen = mind->is_chosen;
    uint64_t suspects = 0;
    for (int i = 63; i >= 0; i--) {
        uint32_t wanted = goals[(int32_t)verdicts[i]], pursued = goal_pursued(&all[cursors[i]]);
        suspects = suspects * 2 +
                   ((wanted != pursued) & ((wanted != THRONG_NONE) | is_chosen[pursued + 1]));
    }
    return suspects;
}

void find_reordered(const mind_block *block, const crowd *crowd) {
    minds *minds = block->minds;
    const float *verdicts = register_at(block, VERDICT_REGISTER);
    for (size_t first = 0; first < block->count; first += 64) {
        size_t word = (block->first + first) / 64;
        uint64_t reordered = 0,
                 suspects = find_suspects(minds->mind, &crowd->planner.frames,
                                          crowd->columns.cursors + word * 64, verdicts + first);
        for (suspects &= ~crowd->columns.vacant[word]; suspects != 0; suspects &= suspects - 1) {
            unsigned bit = lowest_bit(suspects);
            reordered |= (uint64_t)needs_order(minds->mind, crowd, (uint32_t)word * 64 + bit,
                                               (uint32_t)verdicts[first + bit] - 1)
                         << bit;
        }
        minds->reordered[word] = reordered;
    }
    minds->kernels->to_bits((operand){register_at(block, RESUMES_REGISTER), 1}, block->count,
                            minds->resuming + block->first / 64);
}

typedef struct order {
    redirection redirection;
    const mind *mind;
    bool resumes;
} order;

/* What is left once the innermost goal is dropped; or the same, if it is not the mind's to drop. */
static uint32_t without_detour(const mind *mind, const frames *frames, uint32_t remaining) {
    if (remaining == 0)
        return 0;
    const frame *bottom = goal_frame(frames, frame_get(frames, remaining));
    return is_chosen_detour(mind, bottom) ? frame_parent(bottom) : remaining;
}

static uint32_t start_intention(frames *frames, const redirection *given, uint32_t remaining) {
    const order *order = (const struct order *)given;
    uint32_t below = remaining;
    for (uint32_t above = 0; below != above; below = without_detour(order->mind, frames, below)) {
        above = below;
        if (below != 0 && frame_goal(frame_get(frames, below)) == given->goal)
            return frames_intern(frames, below, frame_code(FRAME_READY, 0, 0));
    }
    if (given->goal == THRONG_NONE && below != 0)
        return frames_intern(frames, below, frame_code(FRAME_READY, 0, 0));
    uint32_t kept = order->resumes ? remaining : without_detour(order->mind, frames, remaining);
    return frames_start(frames, given->goal, given->then, given->then == THRONG_RESUME ? kept : 0);
}

bool give_goals(throng_world *world) {
    minds *minds = &world->minds;
    crowd *crowd = &world->crowd;
    const mind *mind = minds->mind;
    const crowd_view view = view_of(crowd);
    order order = {{.spares_endings = true, .start = start_intention}, .mind = mind};
    for (size_t word = 0; word < crowd->columns.used / 64; word++) {
        uint64_t *bits = &minds->reordered[word];
        if (*bits != 0 && !planner_reserve_frames(&crowd->planner, 64 * (FRAMES_TO_START + 2)))
            return false;
        for (; *bits != 0; *bits &= *bits - 1) {
            uint32_t row = (uint32_t)(word * 64 + lowest_bit(*bits));
            uint32_t choice = minds_choice(minds, &view, row);
            redirection *redirection = &order.redirection;
            redirection->goal = goal_wanted(mind, crowd, row, choice);
            bool has_goal = redirection->goal != THRONG_NONE;
            order.resumes = bit_get(minds->resuming, row);
            redirection->then = has_goal ? mind->choices[choice].then : THRONG_RESUME;
            redirection->variant = has_goal ? 2 * (choice + 1) + order.resumes : 0;
            redirect(world, row, redirection);
        }
    }
    return true;
}
