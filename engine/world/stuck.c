/* Why agents are stuck. A tick keeps no reasons, so each distinct question is asked again here. */
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

/* Together these keep a report on millions of unlike agents to about a second. */
enum { MOST_QUESTIONS = 1 << 14, MOST_REPORT_WORK = 200000000 };

typedef struct question {
    table_key key; /* Its label is the number of the reason. */
    uint64_t unused[2];
} question;

typedef struct inquiry {
    throng_world *world;
    table questions;
    names reasons;
    uint64_t work;
} inquiry;

static throng_status ask_again(inquiry *inquiry, uint32_t row, throng_error *why) {
    crowd *crowd = &inquiry->world->crowd;
    planner *planner = &crowd->planner;
    const frame *stuck = frame_of_row(crowd, row);
    if (frame_index(stuck) == THRONG_LIMIT)
        return FAIL(why, THRONG_LIMIT, "the limit on work or on recursion was reached");
    if (inquiry->work > MOST_REPORT_WORK)
        return FAIL(why, THRONG_NO_PLAN, "no plan exists, for too many different reasons to list");

    solver *solver = planner->workers[0].solver;
    situation situation = crowd_situation(crowd, 0, row, crowd->tick);
    position remaining = position_of(frame_get(&planner->frames, frame_parent(stuck)));
    outcome outcome;
    solver->explains = true;
    do {
        solver_load(solver, &planner->frames, &situation);
        outcome =
            solver_solve(solver, remaining,
                         planner->approach == THRONG_MIN_HORIZON ? HORIZON_GREEDY : HORIZON_NEXT,
                         planner->work_limit);
    } while (outcome == NEEDS_ROOM && solver_grow(solver, crowd->memory));
    solver->explains = false;
    inquiry->work += solver->work + 100;

    if (outcome == NEEDS_ROOM)
        return OUT_OF_MEMORY(why);
    if (outcome == SOLVED)
        return FAIL(why, THRONG_NO_PLAN, "there was no plan, but things have changed since");
    return solver_explain(solver, outcome, planner->work_limit, why);
}

/* THRONG_NONE if memory ran out. */
static uint32_t find_reason(inquiry *inquiry, uint32_t row) {
    throng_world *world = inquiry->world;
    question asked = {.key = {crowd_question(&world->crowd, row),
                              frame_index(frame_of_row(&world->crowd, row)), 0}};
    uint32_t number = table_find(&inquiry->questions, asked.key.owner, asked.key.bits);
    if (number != 0)
        return table_record(&inquiry->questions, number)->label;

    throng_error why;
    if (ask_again(inquiry, row, &why) == THRONG_NO_MEMORY)
        return THRONG_NONE;
    uint32_t reason = names_add(&inquiry->reasons, &world->stuck_arena, text_of(why.message));
    if (reason == THRONG_NONE ||
        (reason == world->stuck_reasons.count &&
         !VECTOR_PUSH(
             &world->memory, &world->stuck_reasons,
             (throng_stuck){0, why.status, inquiry->reasons.spellings.items[reason].start})))
        return THRONG_NONE;
    asked.key.label = reason;
    table_insert(&inquiry->questions, &asked);
    return reason;
}

static bool count_reasons(inquiry *inquiry) {
    throng_world *world = inquiry->world;
    for (uint32_t row = 0; row < world->crowd.columns.used; row++) {
        if (frame_mode_of(frame_of_row(&world->crowd, row)) != FRAME_STUCK)
            continue;
        if (!inquiry->questions.records &&
            !table_resize(&inquiry->questions, &world->memory, MOST_QUESTIONS))
            return false;
        uint32_t reason = find_reason(inquiry, row);
        if (reason == THRONG_NONE)
            return false;
        world->stuck_reasons.items[reason].agents++;
    }
    return true;
}

static int commonest_first(const void *a, const void *b) {
    const throng_stuck *left = a, *right = b;
    if (left->agents != right->agents)
        return left->agents > right->agents ? -1 : 1;
    return strcmp(left->reason, right->reason);
}

throng_status throng_why_stuck(throng_world *world, const throng_stuck **reasons, size_t *count,
                               throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, reasons && count);
    arena_release(&world->stuck_arena);
    world->stuck_reasons.count = 0;
    inquiry inquiry = {.world = world};
    bool counted = count_reasons(&inquiry);
    table_release(&inquiry.questions, &world->memory);
    names_release(&inquiry.reasons, &world->memory);
    if (!counted)
        return OUT_OF_MEMORY(error);

    *reasons = world->stuck_reasons.items;
    *count = world->stuck_reasons.count;
    if (*count > 1)
        qsort(world->stuck_reasons.items, *count, sizeof **reasons, commonest_first);
    return THRONG_OK;
}
