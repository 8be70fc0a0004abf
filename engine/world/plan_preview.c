/* The public calls that work out what agents will do before they do it. */
#include "systems/world.h"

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

static bool show_step(throng_world *world, const solver *solver, position at) {
    plan_preview *preview = &world->plan_preview;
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
static outcome look_ahead(throng_world *world, uint32_t row, const frame *cursor,
                          uint32_t completed, horizon horizon) {
    planner *planner = &world->crowd.planner;
    solver *solver = planner->workers[0].solver;
    bool acting = frame_mode_of(cursor) == FRAME_AT;
    position remaining =
        position_of(acting ? cursor : frame_get(&planner->frames, frame_parent(cursor)));
    situation situation = crowd_situation(&world->crowd, 0, row, 0);
    situation.draws = false;
    remaining.step += acting;
    if (cursor->waits) {
        change arrival =
            change_to(&world->domain->atoms[solver_step(solver, frame_index(cursor))->until]);
        uint64_t *word = &world->crowd.counts[0].state[arrival.word];
        *word = changed_word(&arrival, *word);
    }
    solver->explains = true;
    outcome outcome = planner_solve_one(planner, &situation, completed, remaining, horizon);
    solver->explains = false;
    return outcome;
}

static bool preview_plan(throng_world *world, uint32_t row, bool *is_whole) {
    const planner *planner = &world->crowd.planner;
    const solver *solver = planner->workers[0].solver;
    const frame *cursor = frame_of_row(&world->crowd, row);
    uint32_t completed = cursor->action;
    if (frame_mode_of(cursor) == FRAME_NEWS) {
        completed = frame_flags(cursor) & THRONG_COMPLETED ? frame_index(cursor) : THRONG_NONE;
        cursor = frame_get(&planner->frames, frame_parent(cursor));
    }
    *is_whole = frame_mode_of(cursor) == FRAME_IDLE;
    if (*is_whole)
        return true;

    outcome outcome = look_ahead(world, row, cursor, completed, HORIZON_LONG);
    if (outcome == TOO_COSTLY)
        outcome = look_ahead(world, row, cursor, completed, HORIZON_NEXT);
    bool shown = outcome != NEEDS_ROOM &&
                 (cursor->action == THRONG_NONE || show_step(world, solver, position_of(cursor)));
    size_t count = outcome == SOLVED ? MIN(solver->plan.count, THRONG_MAX_SHOWN_STEPS - 1) : 0;
    for (size_t i = 0; i < count; i++)
        shown = shown && show_step(world, solver, solver->plan.items[i]);
    *is_whole = outcome == SOLVED && solver->goal_frame != 0 && count == solver->plan.count;
    if (shown && outcome != SOLVED)
        solver_explain(solver, outcome, planner->work_limit, &world->plan_preview.obstacle);
    return shown;
}

throng_status throng_get_plan(throng_world *world, throng_agent agent, throng_agent_plan *plan,
                              throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, plan);
    *plan = (throng_agent_plan){.obstacle = ""};
    uint32_t row = row_of(&world->crowd.columns, agent);
    if (row == THRONG_NONE)
        return FAIL(error, THRONG_STALE, "that agent has gone");
    plan_preview *preview = &world->plan_preview;
    preview->steps.count = preview->reasons.count = 0;
    preview->obstacle.message[0] = '\0';
    bool is_whole;
    TRY_MEMORY(error, preview_plan(world, row, &is_whole));
    *plan = (throng_agent_plan){.steps = preview->steps.items,
                                .step_count = preview->steps.count,
                                .reasons = preview->reasons.items,
                                .reason_count = preview->reasons.count,
                                .is_whole = is_whole,
                                .obstacle = preview->obstacle.message};
    return THRONG_OK;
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
