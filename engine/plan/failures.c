/* Remembers which tasks have failed, and why, for the rest of one solve. */
#include "plan/lookahead.h"

#include <string.h>

/* The newest failures are the likeliest to recur, and a bound keeps each lookup cheap. */
enum { MOST_FAILURES_COMPARED = 32 };

static uint32_t *bucket_of(solver *solver, uint32_t task, uint32_t parent) {
    uint64_t hash = (solver_frame(solver, parent)->hash + task) * GOLDEN_RATIO;
    return &solver->failure_buckets[(hash >> 32) % SOLVER_BUCKETS];
}

static uint64_t state_hash(const solver *solver) {
    uint64_t hash = 0;
    for (uint32_t word = 0; word < solver->domain->state_words; word++)
        hash = mix(hash + solver->cells[word].value);
    return hash;
}

outcome remember_failure(solver *solver, const choice *choice) {
    uint32_t words = solver->domain->state_words;
    if (!HAS_ROOM(solver, failures, 1) || !HAS_ROOM(solver, terms, words))
        return NEEDS_ROOM;
    if (solver->failures.count == 0)
        memset(solver->failure_buckets, 0, SOLVER_BUCKETS * sizeof *solver->failure_buckets);

    range terms = {(uint32_t)solver->terms.count, 0};
    for (uint32_t word = 0; word < words; word++) {
        uint64_t mask = solver->conflict[word];
        if (mask == 0)
            continue;
        if (is_unknown(solver, word, mask))
            return UNDER_WAY;
        PUSH_RESERVED(solver, terms, (term){mask, read_bits(solver, word, mask), word});
        terms.count++;
    }
    uint32_t *bucket = bucket_of(solver, choice->task, choice->parent);
    uint64_t cost = solver->work + solver->work_saved - choice->cost_before;
    uint32_t older_count = *bucket ? solver->failures.items[*bucket - 1].older_count + 1 : 0;
    solver->saves_again &= older_count < MOST_FAILURES_COMPARED;
    PUSH_RESERVED(solver, failures,
                  (failure){.task = choice->task,
                            .parent = choice->parent,
                            .terms = terms,
                            .older = *bucket,
                            .older_count = older_count,
                            .cost = cost,
                            .state_hash = state_hash(solver)});
    *bucket = (uint32_t)solver->failures.count;
    solver->work += terms.count;
    return UNDER_WAY;
}

static bool same_frames(const solver *solver, uint32_t a, uint32_t b) {
    while (a != b) {
        const frame *left = solver_frame(solver, a), *right = solver_frame(solver, b);
        if (left->hash != right->hash || left->key.bits != right->key.bits)
            return false;
        a = frame_parent(left);
        b = frame_parent(right);
    }
    return true;
}

static bool terms_hold(solver *solver, range terms) {
    FOR_RANGE(i, terms) {
        const term *term = &solver->terms.items[i];
        if (is_unknown(solver, term->word, term->mask) ||
            read_bits(solver, term->word, term->mask) != term->value)
            return false;
    }
    return true;
}

outcome recall_failure(solver *solver, uint32_t task, uint32_t parent) {
    uint32_t number = solver->failures.count > 0 ? *bucket_of(solver, task, parent) : 0;
    for (int compared = 0; number != 0 && compared < MOST_FAILURES_COMPARED; compared++) {
        const failure *failure = &solver->failures.items[number - 1];
        number = failure->older;
        if (failure->task != task || !same_frames(solver, failure->parent, parent) ||
            !terms_hold(solver, failure->terms))
            continue;
        solver->saves_again &= failure->state_hash == state_hash(solver);
        /* Savings compound exponentially, so cap them well short of overflow. */
        solver->work_saved = MIN(solver->work_saved + failure->cost, UINT32_MAX);
        dead_end(solver, THRONG_NONE, 0);
        FOR_RANGE(i, failure->terms)
            solver->conflict[solver->terms.items[i].word] = solver->terms.items[i].mask;
        return DEAD_END;
    }
    return UNDER_WAY;
}
