/* The public calls that work out what agents will do before they do it. */
#include "world/plan_preview.h"

#include "world/bar_reasons.h"

static bool list_reasons(plan_preview *preview, memory *memory, const solver *solver, position at) {
    size_t first = preview->reasons.count;
    bool listed = true;
    const frame *parent = solver_frame(solver, at.parent);
    for (; frame_mode_of(parent) == FRAME_AT &&
           preview->reasons.count - first < THRONG_MAX_REASONS - 1;
         at = position_of(parent), parent = solver_frame(solver, at.parent))
        if (solver_step(solver, at.step)->owner != THRONG_NONE)
            listed = listed &&
                     VECTOR_PUSH(memory, &preview->reasons, solver_step(solver, at.step)->owner);
    bool has_goal = preview->reasons.count > first &&
                    preview->reasons.items[preview->reasons.count - 1] == frame_goal(parent);
    return listed && (has_goal || VECTOR_PUSH(memory, &preview->reasons, frame_goal(parent)));
}

static bool show_step(throng_world *world, plan_preview *preview, const solver *solver,
                      position at) {
    const step *step = solver_step(solver, at.step);
    uint32_t first = (uint32_t)preview->reasons.count;
    if (!list_reasons(preview, &world->memory, solver, at))
        return false;
    const throng_reasoned_step shown = {.step = {step->subject, step->until},
                                        .first_reason = first,
                                        .reason_count = (uint32_t)preview->reasons.count - first};
    return VECTOR_PUSH(&world->memory, &preview->steps, shown);
}

/* Solves for what follows the action under way, as if that had completed. */
static outcome look_ahead(throng_world *world, uint32_t row, plan_point point, horizon horizon) {
    planner *planner = &world->crowd.planner;
    solver *solver = planner->workers[0].solver;
    situation situation = crowd_situation(&world->crowd, 0, row, 0);
    situation.draws = false;
    const step *step = solver_step(solver, point.at.step);
    if (point.is_acting && step->kind == STEP_WAIT) {
        change arrival = change_to(&world->domain->atoms[step->until]);
        uint64_t *word = &world->crowd.counts[0].state[arrival.word];
        *word = changed_word(&arrival, *word);
    }
    const solver_query query = {.frames = point.frames,
                                .situation = &situation,
                                .completed = point.completed,
                                .from = {point.at.step + point.is_acting, point.at.parent},
                                .horizon = horizon,
                                .work_limit = planner->work_limit};
    solver->explains = true;
    outcome outcome = solver_answer(solver, planner->memory, &query);
    solver->explains = false;
    return outcome;
}

bool find_plan_point(const throng_world *world, uint32_t row, plan_point *point) {
    const frames *frames = &world->crowd.planner.frames;
    const frame *cursor = frame_of_row(&world->crowd, row);
    uint32_t completed = cursor->action;
    if (frame_mode_of(cursor) == FRAME_NEWS) {
        completed = frame_flags(cursor) & THRONG_COMPLETED ? frame_index(cursor) : THRONG_NONE;
        cursor = frame_get(frames, frame_parent(cursor));
    }
    bool is_acting = frame_mode_of(cursor) == FRAME_AT;
    *point = (plan_point){frames,
                          position_of(is_acting ? cursor : frame_get(frames, frame_parent(cursor))),
                          is_acting, completed};
    return frame_mode_of(cursor) != FRAME_IDLE;
}

bool preview_plan(throng_world *world, uint32_t row, plan_point point, plan_preview *preview,
                  throng_agent_plan *plan) {
    const planner *planner = &world->crowd.planner;
    const solver *solver = planner->workers[0].solver;
    preview->steps.count = preview->reasons.count = 0;
    preview->obstacle.message[0] = '\0';
    outcome outcome = look_ahead(world, row, point, HORIZON_LONG);
    if (outcome == TOO_COSTLY)
        outcome = look_ahead(world, row, point, HORIZON_NEXT);
    bool shown =
        outcome != NEEDS_ROOM && (!point.is_acting || show_step(world, preview, solver, point.at));
    size_t count = outcome == SOLVED ? MIN(solver->plan.count, THRONG_MAX_SHOWN_STEPS - 1) : 0;
    for (size_t i = 0; i < count; i++)
        shown = shown && show_step(world, preview, solver, solver->plan.items[i]);
    if (!shown)
        return false;
    bar_explainer bars = bar_explainer_for(world, row);
    if (outcome != SOLVED)
        solver_explain(solver, outcome, planner->work_limit, &bars, &preview->obstacle);
    *plan = (throng_agent_plan){.steps = preview->steps.items,
                                .step_count = preview->steps.count,
                                .reasons = preview->reasons.items,
                                .reason_count = preview->reasons.count,
                                .is_whole = outcome == SOLVED && solver->goal_frame != 0 &&
                                            count == solver->plan.count,
                                .obstacle = preview->obstacle.message};
    return true;
}

throng_status throng_get_plan(throng_world *world, throng_agent agent, throng_agent_plan *plan,
                              throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, plan);
    *plan = (throng_agent_plan){.obstacle = ""};
    uint32_t row = row_of(&world->crowd.columns, agent);
    if (row == THRONG_NONE)
        return FAIL(error, THRONG_STALE, "that agent has gone");
    plan_point point;
    plan->is_whole = !find_plan_point(world, row, &point);
    return MEMORY_STATUS(error, plan->is_whole ||
                                    preview_plan(world, row, point, &world->plan_preview, plan));
}

/* Returns whether that took any planning, or -1 if memory ran out. */
static int warm_profile(crowd *crowd, uint32_t row) {
    planner *planner = &crowd->planner;
    plan_worker *worker = planner->workers;
    uint32_t cursor = crowd->columns.cursors[row];
    frame_mode mode = frame_mode_of(frame_of_row(crowd, row));
    if (cursor == 0 ||
        (mode != FRAME_AT && mode != FRAME_NEWS && mode != FRAME_READY && mode != FRAME_DELAYED) ||
        profiles_are_futile(&planner->profiles, cursor))
        return 0;
    situation situation = crowd_situation(crowd, 0, row, crowd->tick);
    uint64_t misses = worker->misses;
    for (bool moved = false; !moved;) {
        moved = planner_move(planner, worker, cursor, &situation, NULL).next != 0;
        if (worker->stall != RUNNING &&
            !planner_make_room(planner, crowd->columns.kept, crowd->columns.used))
            return -1;
    }
    bool planned = worker->misses != misses;
    worker->misses = misses; /* Misses count only the moves of ticks. */
    return planned;
}

throng_status throng_plan_ahead(throng_world *world, double seconds, bool *done,
                                throng_error *error) {
    enum { ROWS_A_CLOCK_READ = 1024 }; /* Reading the clock takes longer than a lookup. */
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, seconds >= 0);
    crowd *crowd = &world->crowd;
    size_t *row = &world->plan_preview.next_row,
           end = world->def.planner == THRONG_PROFILES ? crowd->columns.used : 0;
    TRY_MEMORY(error, planner_make_room(&crowd->planner, crowd->columns.kept, crowd->columns.used));
    for (double start = monotonic_seconds(); *row < end;) {
        int planned = warm_profile(crowd, (uint32_t)(*row)++);
        if (planned < 0)
            return OUT_OF_MEMORY(error);
        if ((planned || *row % ROWS_A_CLOCK_READ == 0) && monotonic_seconds() - start >= seconds)
            break;
    }
    if (done)
        *done = *row >= end;
    *row = *row >= end ? 0 : *row;
    return THRONG_OK;
}
