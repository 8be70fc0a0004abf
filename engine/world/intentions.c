/* An agent's intention is its plan. A chosen goal is a detour, stacked on those it is to resume and
 * on the agent's own goal. A delay, or a detour that the host or an event gave, is left to finish.
 */
#include "world/minds.h"

enum { FRAMES_FOR_A_WORD = 64 * (FRAMES_TO_START + 2) };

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

static frame_mode mode_under_news(const frames *frames, const frame *top) {
    return frame_mode_of(frame_mode_of(top) == FRAME_NEWS ? frame_get(frames, frame_parent(top))
                                                          : top);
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

static bool needs_order(const mind *mind, const frames *frames, const frame *top, uint32_t wanted) {
    uint32_t pursued = goal_pursued(top);
    if (mode_under_news(frames, top) == FRAME_DELAYED)
        return false;
    if (wanted == pursued || pursued == THRONG_NONE)
        return wanted != pursued;
    const frame *bottom = goal_frame(frames, top);
    return is_detour(bottom) ? is_chosen_detour(mind, bottom) : wanted != THRONG_NONE;
}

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

void open_orders(order *orders, const mind *mind) {
    *orders = (order){{.spares_endings = true, .start = start_intention}, .mind = mind};
}

static inline void give_goal(throng_world *world, order *order, uint32_t row, uint32_t choice,
                             uint32_t goal) {
    redirection *redirection = &order->redirection;
    bool has_goal = goal != THRONG_NONE;
    order->resumes = bit_get(world->minds.resuming, row);
    redirection->goal = goal;
    redirection->then = has_goal ? order->mind->choices[choice].then : THRONG_RESUME;
    redirection->variant = has_goal ? 2 * (choice + 1) + order->resumes : 0;
    redirect(world, &row, 1, redirection);
}

/* Frames enough for every worker to give a word's worth of orders. */
static size_t room_for_orders(const crowd *crowd) {
    return (size_t)crowd->team.size * FRAMES_FOR_A_WORD;
}

bool prepare_orders(throng_world *world) {
    minds *minds = &world->minds;
    planner *planner = &world->crowd.planner;
    if (minds->compactions != planner->compactions)
        minds->actions.count = minds->intents.count = 0;
    minds->compactions = planner->compactions;
    size_t count = table_count(&planner->frames.table);
    if (!VECTOR_RESERVE(minds->memory, &minds->actions, count + LOOKUP_SLACK) ||
        !VECTOR_RESERVE(minds->memory, &minds->intents, count + LOOKUP_SLACK) ||
        !planner_reserve_frames(planner, 2 * room_for_orders(&world->crowd)))
        return false;
    for (size_t cursor = minds->intents.count; cursor < count; cursor++) {
        const frame *frame = frame_get(&planner->frames, (uint32_t)cursor);
        uint32_t goal = cursor == 0 ? THRONG_NONE : goal_pursued(frame);
        minds->actions.items[cursor] = (float)(int32_t)frame->action;
        minds->intents.items[cursor] = minds->mind->is_chosen[goal + 1] ? (float)(goal + 1) : 0;
    }
    minds->actions.count = minds->intents.count = count;
    return true;
}

/* Returns those whom it leaves to give_goals: thinkers, who share a queue, and all if room is
 * short.
 */
static uint64_t order_word(throng_world *world, order *order, size_t word, uint64_t suspects,
                           const float *verdicts) {
    const crowd *crowd = &world->crowd;
    const frames *frames = &crowd->planner.frames;
    bool has_room = table_count(&frames->table) + room_for_orders(crowd) <= frames->table.capacity;
    uint64_t left = 0;
    for (; suspects != 0; suspects &= suspects - 1) {
        unsigned bit = lowest_bit(suspects);
        uint32_t row = (uint32_t)word * 64 + bit, choice = (uint32_t)verdicts[bit] - 1;
        uint32_t goal = goal_wanted(order->mind, crowd, row, choice);
        const frame *top = frame_of_row(crowd, row);
        if (!needs_order(order->mind, frames, top, goal))
            continue;
        if (has_room && mode_under_news(frames, top) != FRAME_THINKING)
            give_goal(world, order, row, choice, goal);
        else
            left |= bit_mask(bit);
    }
    return left;
}

void give_goals_in_block(throng_world *world, order *order, const mind_block *block) {
    minds *minds = block->minds;
    const columns *columns = &world->crowd.columns;
    const float *verdicts = register_at(block, VERDICT_REGISTER);
    size_t first_word = block->first / 64;
    uint64_t suspects[MIND_WORDS];
    minds->kernels->compare_lookups(
        (lookup){minds->intents.items, (uint32_t)minds->intents.count},
        columns->cursors + block->first,
        (lookup){minds->mind->goals_by_pick, minds->mind->choice_count + 1}, verdicts, block->count,
        suspects);
    minds->kernels->to_bits((operand){register_at(block, RESUMES_REGISTER), 1}, block->count,
                            minds->resuming + first_word);
    for (size_t i = 0, word = first_word; i < block->count / 64; i++, word++) {
        uint64_t bits = suspects[i] & ~columns->vacant[word];
        if (bits != 0)
            minds->reordered[word] = order_word(world, order, word, bits, verdicts + i * 64);
    }
}

bool give_goals(throng_world *world) {
    minds *minds = &world->minds;
    crowd *crowd = &world->crowd;
    const crowd_view view = view_of(crowd);
    order order;
    open_orders(&order, minds->mind);
    for (size_t word = 0; word < crowd->columns.used / 64; word++) {
        uint64_t *bits = &minds->reordered[word];
        if (*bits != 0 && !planner_reserve_frames(&crowd->planner, FRAMES_FOR_A_WORD))
            return false;
        for (; *bits != 0; *bits &= *bits - 1) {
            uint32_t row = (uint32_t)(word * 64 + lowest_bit(*bits));
            uint32_t choice = minds_choice(minds, &view, row);
            give_goal(world, &order, row, choice, goal_wanted(minds->mind, crowd, row, choice));
        }
    }
    return true;
}
