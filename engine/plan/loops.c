/* What happens when a task comes up again within itself. */
#include "plan/lookahead.h"

#include <string.h>

/* The step that a frame is to go on from; null at the goal. */
static const step *next_step(const solver *solver, const frame *frame) {
    return frame_mode_of(frame) == FRAME_AT ? solver_step(solver, frame_index(frame)) : NULL;
}

uint32_t drop_earlier_round(solver *solver, uint32_t task, uint32_t parent) {
    const frame *frame = solver_frame(solver, parent);
    for (const step *step; (step = next_step(solver, frame)) && step->kind == STEP_END;
         frame = solver_frame(solver, frame_parent(frame))) {
        solver->work++;
        if (step->owner == task)
            return frame_parent(frame);
    }
    return parent;
}

static bool is_nested(const solver *solver, uint32_t number) {
    const step *step = next_step(solver, solver_frame(solver, number));
    return step && step->nested;
}

static bool is_listed(const solver *solver, uint32_t number) {
    size_t index = (size_t)solver_frame(solver, number)->depth - solver->first_open_depth;
    return index < solver->open_goals.count && solver->open_goals.items[index].frame == number;
}

/* A sparse set: a stale index fails the check, so nothing is ever cleared. */
static bool is_among_first(const solver *solver, size_t count, uint32_t task) {
    uint32_t index = solver->open_goal_indices[task];
    return index < count && solver->open_goals.items[index].task == task;
}

/* Lists the nested frames from `top` down. Only those that differ from the last list cost time. */
static outcome list_open_goals(solver *solver, uint32_t top) {
    size_t fresh = 0;
    uint32_t number = top;
    for (; is_nested(solver, number) && !is_listed(solver, number); fresh++)
        number = frame_parent(solver_frame(solver, number));
    size_t above = (size_t)solver_frame(solver, number)->depth + 1;
    if (!is_nested(solver, number))
        solver->first_open_depth = above;
    size_t kept = solver->open_goals.count = above - solver->first_open_depth;
    if (!HAS_ROOM(solver, open_goals, fresh))
        return NEEDS_ROOM;
    solver->open_goals.count += fresh;
    solver->work += fresh / 2;

    open_goal *open_goals = solver->open_goals.items;
    for (size_t index = kept + fresh; index-- > kept; top = frame_parent(solver_frame(solver, top)))
        open_goals[index] = (open_goal){top, next_step(solver, solver_frame(solver, top))->owner};
    for (size_t index = kept; index < kept + fresh; index++)
        if (open_goals[index].task != THRONG_NONE &&
            !is_among_first(solver, index, open_goals[index].task))
            solver->open_goal_indices[open_goals[index].task] = (uint32_t)index;
    return UNDER_WAY;
}

outcome check_open_goals(solver *solver, position at, uint32_t atom, uint32_t parent) {
    PROCEED(list_open_goals(solver, parent));
    if (!is_among_first(solver, solver->open_goals.count, atom))
        return UNDER_WAY;
    return blamed_dead_end(solver, at, BLAME_CIRCLE);
}

static bool is_below(solver *solver, uint32_t lower, uint32_t number) {
    uint16_t depth = solver_frame(solver, lower)->depth;
    for (; solver_frame(solver, number)->depth > depth; solver->work++)
        number = frame_parent(solver_frame(solver, number));
    return number == lower;
}

static uint32_t *bucket_of(solver *solver, uint64_t hash) {
    return &solver->visit_buckets[(hash >> 32) * SOLVER_BUCKETS >> 32];
}

/* The task has been entered before, with the same values of all that it can read. */
static outcome meet_again(solver *solver, position at, const visit *earlier, uint32_t parent) {
    bool acted = solver->plan.count > earlier->plan_count;
    bool written = earlier->task >= solver->domain->generated_count;
    /* By number, not by content: a task that has ended leaves its frame behind for good. */
    bool same_tasks = earlier->parent == parent;
    if (!same_tasks && !is_below(solver, earlier->parent, parent))
        return UNDER_WAY;

    if (!acted && solver->passed_over) /* The actions may be in what was passed over. */
        return NEEDS_DETAIL;
    /* Each later decision would break the circle elsewhere; a searched plan is committed. */
    if (acted && !written && !solver->searches_first)
        return NEEDS_SEARCH;
    /* A later decision starts without this visit, so it may not stop here. */
    if (acted)
        solver->firm_count = 1;
    if (acted && written && same_tasks) {
        solver->repeat_from = earlier->plan_count;
        return SOLVED;
    }
    if (acted && written)
        solver->cut_short = solver->choices.items[solver->choices.count - 1].was_cut = true;
    blamed_dead_end(solver, at, BLAME_CIRCLE);
    solver->conflict_cause = earlier->choice_count;
    return DEAD_END;
}

/* Skips the frames that have only their end left, since a new round may replace those. */
static uint32_t first_frame_with_work(solver *solver, uint32_t number) {
    for (const step *step;
         (step = next_step(solver, solver_frame(solver, number))) && step->kind == STEP_END;
         solver->work++)
        number = frame_parent(solver_frame(solver, number));
    return number;
}

/* Two states are equal if they have changed alike since the start. That depends only on the bits
 * that have been overwritten, so a loop does not make a profile depend on all that it could read.
 */
static uint64_t read_change_since_start(solver *solver, word_bits bits) {
    cell *now = &solver->cells[bits.word];
    const cell *start = &solver->start[bits.word];
    now->read |= bits.mask & start->unwritten & ~now->unwritten;
    return (now->value & bits.mask) - (start->value & bits.mask);
}

outcome visit_task(solver *solver, position at, uint32_t task, uint32_t parent) {
    parent = first_frame_with_work(solver, parent);
    sparse_bits reads = solver->domain->goals[task].reads;
    if (!HAS_ROOM(solver, visits, 1) || !HAS_ROOM(solver, visit_words, reads.count))
        return NEEDS_ROOM;
    if (solver->visits.count == 0)
        memset(solver->visit_buckets, 0, SOLVER_BUCKETS * sizeof *solver->visit_buckets);

    uint64_t *words = solver->visit_words.items + solver->visit_words.count,
             hash = task * GOLDEN_RATIO;
    for (uint32_t i = 0; i < reads.count; i++) {
        if (is_unknown(solver, reads.items[i].word, reads.items[i].mask))
            return NEEDS_DETAIL;
        words[i] = read_change_since_start(solver, reads.items[i]);
        hash = (hash + (hash >> 29) + words[i]) * GOLDEN_RATIO;
    }
    solver->work += 2 + reads.count;

    uint32_t *bucket = bucket_of(solver, hash);
    for (uint32_t number = *bucket; number != 0; number = solver->visits.items[number - 1].older) {
        const visit *earlier = &solver->visits.items[number - 1];
        solver->work++;
        if (earlier->hash == hash && earlier->task == task &&
            memcmp(solver->visit_words.items + earlier->first_word, words,
                   reads.count * sizeof *words) == 0)
            PROCEED(meet_again(solver, at, earlier, parent));
    }
    PUSH_RESERVED(solver, visits,
                  (visit){.hash = hash,
                          .task = task,
                          .parent = parent,
                          .first_word = (uint32_t)solver->visit_words.count,
                          .plan_count = (uint32_t)solver->plan.count,
                          .choice_count = (uint32_t)solver->choices.count,
                          .older = *bucket});
    *bucket = (uint32_t)solver->visits.count;
    solver->visit_words.count += reads.count;
    return UNDER_WAY;
}

void forget_visits(solver *solver, uint32_t kept) {
    while (solver->visits.count > kept) {
        const visit *last = &solver->visits.items[--solver->visits.count];
        *bucket_of(solver, last->hash) = last->older;
        solver->visit_words.count = last->first_word;
    }
}
