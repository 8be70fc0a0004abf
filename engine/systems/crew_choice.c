/* Keeps the crews of different actions from starving one another. An agent that is about to start a
 * crew first asks whether its plan could go on with one that is waiting for members instead. */
#include "places/assignment.h"
#include "systems/world.h"

enum { MOST_LOOK_AHEAD_WORK = 2000 };

static bool can_join(const places *places, uint32_t row, uint32_t action) {
    return places->crews.counts[action] != 0 &&
           places_find_crew(places, row, action) != THRONG_NONE;
}

/* Bars, for this question alone, each action for which the agent would have to start a crew.
 * Returns whether any crew is left for it to join. */
static bool bar_new_crews(throng_world *world, uint32_t row, situation *situation) {
    const domain *domain = world->domain;
    const goal *goal = &domain->goals[frame_goal(frame_of_row(&world->crowd, row))];
    size_t words = words_for(domain->action_count);
    uint64_t *all = world->reservations.imagined_bars, *own = all + words;
    for (size_t word = 0; word < words; word++) {
        all[word] = situation->barred ? situation->barred[word] : 0;
        own[word] = situation->own_bars[word];
    }
    bool is_any_waiting = false;
    FOR_EACH(action, world->reservations.crew_actions) {
        if (may_lead_to(goal, *action) && can_join(&world->places, row, *action)) {
            is_any_waiting = true;
            continue;
        }
        bit_set(all, *action);
        bit_set(own, *action);
    }
    situation->barred = all;
    situation->own_bars = own;
    return is_any_waiting;
}

static bool is_another_waiting(const throng_world *world, uint32_t action) {
    FOR_EACH(other, world->reservations.crew_actions)
        if (*other != action && world->places.crews.counts[*other] != 0)
            return true;
    return false;
}

/* Leaves the plan in the first worker's solver. */
static outcome plan_from(throng_world *world, const frame *at, const situation *situation) {
    planner *planner = &world->crowd.planner;
    solver_query query = {&planner->frames,         situation,
                          .completed = THRONG_NONE, .from = position_of(at),
                          .horizon = HORIZON_LONG,  .work_limit = MOST_LOOK_AHEAD_WORK};
    return solver_answer(planner->workers[0].solver, &world->memory, &query);
}

/* Whether the plan from this frame on has a crew that the agent could join now. */
static bool leads_to_crew(throng_world *world, uint32_t row, uint32_t cursor,
                          const situation *situation, bool *leads) {
    const solver *solver = world->crowd.planner.workers[0].solver;
    outcome result = plan_from(world, frame_get(&world->crowd.planner.frames, cursor), situation);
    *leads = false;
    FOR_ARRAY(next, solver->plan.items, result == SOLVED ? solver->plan.count : 0)
        *leads |= can_join(&world->places, row, solver_step(solver, next->step)->subject);
    return result != NEEDS_ROOM;
}

/* Goes on from `cursor` if that prepares for a waiting crew. A reactive task would switch back. */
static bool prepare_for_crew(throng_world *world, size_t index, uint32_t cursor,
                             const situation *situation) {
    crowd *crowd = &world->crowd;
    uint32_t row = news_row(&crowd->news, index);
    bool leads = false;
    if ((!world->domain->goals[frame_goal(frame_get(&crowd->planner.frames, cursor))].may_react &&
         !leads_to_crew(world, row, cursor, situation, &leads)) ||
        !planner_reserve_frames(&crowd->planner, 1))
        return false;
    if (leads) {
        crowd->columns.cursors[row] = cursor;
        crowd_decide_again(crowd, index);
    }
    return true;
}

bool join_waiting_crew(throng_world *world, size_t index) {
    crowd *crowd = &world->crowd;
    uint32_t row = news_row(&crowd->news, index), action = crowd->news.begun[index];
    if (world->domain->actions[action].crew == 1 || !is_another_waiting(world, action) ||
        can_join(&world->places, row, action))
        return true;
    situation situation = crowd_situation(crowd, 0, row, crowd->tick);
    if (!bar_new_crews(world, row, &situation))
        return true;
    uint32_t ready = frames_intern(&crowd->planner.frames, crowd->columns.cursors[row],
                                   frame_code(FRAME_READY, 0, 0));
    move other = planner_costly_move(&crowd->planner, ready, &situation);
    if (other.next == 0)
        return false;
    if (other.begun == THRONG_NONE)
        return true;
    if (world->domain->actions[other.begun].crew == 1)
        return prepare_for_crew(world, index, other.next, &situation);
    crowd_count_begun(crowd, action, -1);
    crowd_count_begun(crowd, other.begun, 1);
    crowd->news.begun[index] = other.begun;
    crowd->columns.cursors[row] = other.next;
    forget_kept_plan(&crowd->columns, row);
    return true;
}

/* Whether, without the target, the agent would have no plan or would go straight back to `action`.
 */
static bool relies_on_claim(throng_world *world, uint32_t row, uint32_t action, bool *relies) {
    crowd *crowd = &world->crowd;
    const solver *solver = crowd->planner.workers[0].solver;
    const frame *at = frame_of_row(crowd, row);
    if (frame_mode_of(at) >= FRAME_IDLE)
        return true;
    while (frame_mode_of(at) != FRAME_AT)
        at = frame_get(&crowd->planner.frames, frame_parent(at));
    situation situation = crowd_situation(crowd, 0, row, crowd->tick);
    const test *has_target = target_test(world->domain, world->domain->actions[action].target);
    crowd->counts[0].state[has_target->word] &= ~has_target->mask;
    outcome result = plan_from(world, at, &situation);
    *relies =
        result != SOLVED || (solver->plan.count > 0 &&
                             solver_step(solver, solver->plan.items->step)->subject == action);
    return result != NEEDS_ROOM;
}

/* Agents that each kept such a claim would wait for one another. But one that was called away to a
 * plan that needs the claim would come back for it, and be called away again, for ever. */
bool let_go_of_broken_crew(throng_world *world, size_t index) {
    places *places = &world->places;
    const news *news = &world->crowd.news;
    uint32_t row = news_row(news, index), action = news->ended[index];
    const visitor *visitor = visitor_at(places, row);
    if (visitor->stage == NO_VISIT || visitor->action != action ||
        aim_of(places, row, action) != referent_of(THRONG_AREA_TARGET, visitor->area))
        return true;
    bool relies = false;
    if (news->flags[index] & THRONG_REDIRECTED && !relies_on_claim(world, row, action, &relies))
        return false;
    if (!relies)
        places_write_target(places, row, world->domain->actions[action].target, 0);
    return true;
}
