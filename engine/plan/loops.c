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

bool is_pursued(solver *solver, uint32_t atom, uint32_t parent) {
    const frame *frame = solver_frame(solver, parent);
    for (const step *step; (step = next_step(solver, frame)) && step->nested;
         frame = solver_frame(solver, frame_parent(frame))) {
        solver->work += frame->depth % 4 == 0;
        if (step->owner == atom)
            return true;
    }
    return false;
}

static bool is_below(solver *solver, uint32_t lower, uint32_t number) {
    uint16_t depth = solver_frame(solver, lower)->depth;
    for (; solver_frame(solver, number)->depth > depth; solver->work++)
        number = frame_parent(solver_frame(solver, number));
    return number == lower;
}

static uint32_t *bucket_of(solver *solver, uint64_t hash) {
    return &solver->visit_buckets[hash % SOLVER_BUCKETS];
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
    solver->cut_short |= acted && written;
    blame_step(solver, at, BLAME_CIRCLE);
    dead_end(solver, THRONG_NONE, 0);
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

outcome visit_task(solver *solver, position at, uint32_t task, uint32_t parent) {
    parent = first_frame_with_work(solver, parent);
    sparse_bits reads = solver->domain->goals[task].reads;
    PROCEED(read_all(solver, reads));
    if (!HAS_ROOM(solver, visits, 1) || !HAS_ROOM(solver, visit_words, reads.count))
        return NEEDS_ROOM;
    if (solver->visits.count == 0)
        memset(solver->visit_buckets, 0, SOLVER_BUCKETS * sizeof *solver->visit_buckets);

    uint64_t *words = solver->visit_words.items + solver->visit_words.count, hash = mix(task);
    for (uint32_t i = 0; i < reads.count; i++) {
        words[i] = solver->cells[reads.items[i].word].value & reads.items[i].mask;
        hash = mix(hash + words[i]);
    }
    solver->work += 2 + reads.count;

    uint32_t *bucket = bucket_of(solver, hash);
    for (uint32_t link = *bucket; link != 0; link = solver->visits.items[link - 1].older) {
        const visit *earlier = &solver->visits.items[link - 1];
        solver->work++;
        if (earlier->hash == hash && earlier->task == task &&
            memcmp(solver->visit_words.items + earlier->first_word, words,
                   reads.count * sizeof *words) == 0)
            PROCEED(meet_again(solver, at, earlier, parent));
    }
    PUSH(solver, visits,
         (visit){hash, task, parent, (uint32_t)solver->visit_words.count,
                 (uint32_t)solver->plan.count, (uint32_t)solver->choices.count, *bucket});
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
