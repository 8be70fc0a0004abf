#include "plan/lookahead.h"
#include "plan/method_trial.h"

#include <string.h>

/* Applies `DO` to each of a solver's vectors. */
// clang-format off
#define EACH_VECTOR(DO)                                                                            \
    DO(plan) DO(picks) DO(locals) DO(trail) DO(choices) DO(choice_conflicts) DO(failures)          \
    DO(terms) DO(visits) DO(visit_words) DO(estimates) DO(estimate_indices) DO(estimated_state)    \
    DO(open_goals) DO(reactive_tasks) DO(interned) DO(chain)
// clang-format on

enum { FIRST_CAPACITY = 256 };

static solver *create_alone(const domain *domain, memory *memory) {
    size_t words = MAX(domain->state_words, 1); /* An empty test or change names word 0. */
    size_t bytes = sizeof(solver) + words * (2 * sizeof(cell) + 4 * sizeof(uint64_t)) +
                   ((size_t)2 * SOLVER_BUCKETS + domain->task_count) * sizeof(uint32_t);
    solver *solver = memory_zeroed(memory, bytes, 1);
    if (!solver)
        return NULL;
    solver->domain = domain;
    solver->searcher = searcher_create(domain, memory);
    solver->cells = (cell *)(solver + 1);
    solver->start = solver->cells + words;
    solver->conflict = (uint64_t *)(solver->start + words);
    solver->before = solver->conflict + words;
    solver->before_draw.bits = solver->before + words;
    solver->after_draw.bits = solver->before_draw.bits + words;
    solver->failure_buckets = (uint32_t *)(solver->after_draw.bits + words);
    solver->visit_buckets = solver->failure_buckets + SOLVER_BUCKETS;
    solver->open_goal_indices = solver->visit_buckets + SOLVER_BUCKETS;

    bool reserved = solver->searcher != NULL;
#define RESERVE(vector)                                                                            \
    reserved = reserved && VECTOR_RESERVE(memory, &solver->vector, FIRST_CAPACITY);
    EACH_VECTOR(RESERVE)
    if (reserved)
        return solver;
    solver_destroy(solver, memory);
    return NULL;
}

solver *solver_create(const domain *domain, memory *memory) {
    solver *solver = create_alone(domain, memory);
    if (!solver || !domain->compares_costs || (solver->trial = create_alone(domain, memory)))
        return solver;
    solver_destroy(solver, memory);
    return NULL;
}

void solver_destroy(solver *solver, memory *memory) {
    if (!solver)
        return;
    solver_destroy(solver->trial, memory);
#define RELEASE(vector) memory_release(memory, solver->vector.items);
    EACH_VECTOR(RELEASE)
    searcher_destroy(solver->searcher, memory);
    memory_release(memory, solver);
}

bool solver_grow(solver *solver, memory *memory) {
    return shortage_meet(&solver->shortage, memory);
}

void solver_load(solver *solver, const frames *frames, const situation *situation) {
    solver->frame_arrays[0] = frames ? frames->table.records : NULL;
    solver->frame_arrays[1] = solver->locals.items;
    solver->situation = *situation;
    solver->completed = THRONG_NONE;
    solver->locals.count = solver->choices.count = solver->picks.count = 0;
    solver->interned.count = solver->open_goals.count = solver->intervals.count = 0;
    solver->is_for_profile = solver->only_switches = false;
    solver->first_draw_depth = solver->draw_history = 0;
    for (uint32_t word = 0; word < solver->domain->state_words; word++)
        solver->cells[word] = (cell){.value = situation->state[word], .unwritten = UINT64_MAX};
}

void solver_collect_reads(solver *solver, noted_reads *reads) {
    for (uint32_t word = 0; word < solver->domain->state_words; word++) {
        reads->bits[word] = solver->cells[word].read;
        solver->cells[word].read = 0;
    }
    reads->intervals.count = solver->intervals.count;
    memcpy(reads->intervals.items, solver->intervals.items,
           solver->intervals.count * sizeof(interval));
    solver->intervals.count = 0;
}

static uint64_t counters_in(const intervals *intervals, uint32_t word) {
    uint64_t bits = 0;
    FOR_EACH(interval, *intervals)
        bits |= interval->word == word ? interval->mask : 0;
    return bits;
}

uint64_t solver_bits_read(const solver *solver, uint32_t word) {
    const noted_reads *earlier = &solver->before_draw;
    uint64_t bits = solver->cells[word].read | counters_in(&solver->intervals, word);
    return solver->first_draw_depth == 0
               ? bits
               : bits | earlier->bits[word] | counters_in(&earlier->intervals, word);
}

bool solver_holds(solver *solver, condition condition) {
    return test_condition(solver, condition, &(word_bits){0}) == UNDER_WAY;
}

void solver_apply(solver *solver, uint32_t action) {
    solver->completed = action;
    outcome written = write_effects(solver, &solver->domain->actions[action]);
    ASSERT(written == UNDER_WAY, "no choice is open and no bit is unknown before a solve");
}

static position start_goal(solver *solver, uint32_t goal) {
    ASSERT(solver->locals.count == 0, "the solver has just been loaded");
    set_frame(&solver->locals.items[solver->locals.count++], solver->domain, &(frame){0}, 0,
              frame_code(FRAME_GOAL, goal, THRONG_LEAVE));
    return (position){solver->domain->goals[goal].root_step, LOCAL_FRAME};
}

static void rewind_to_start(solver *solver) {
    for (uint32_t word = 0; word < solver->domain->state_words; word++) {
        cell restored = solver->start[word];
        solver->start[word].read = restored.read = solver->cells[word].read;
        solver->cells[word] = restored;
    }
    solver->plan.count = solver->trail.count = 0;
    solver->choices.count = solver->choice_conflicts.count = 0;
    solver->visits.count = solver->visit_words.count = solver->estimates.count = 0;
    solver->goal_frame = 0;
    solver->repeat_from = THRONG_NONE;
    solver->host_choice = (host_choice){0};
    solver->blame.kind = solver->searches_first ? solver->blame.kind : BLAME_NOTHING;
}

static outcome attempt(solver *solver, position from, uint32_t restarted) {
    rewind_to_start(solver);
    if (solver->explains) /* A failure that is only recalled would leave no blame. */
        solver->failures.count = solver->terms.count = 0;
    return decompose(solver, from, restarted);
}

/* A descent serves long horizons. A loop or a search would soon stop it. */
static bool is_worth_descending(const solver *solver, position from) {
    const domain *domain = solver->domain;
    const goal *goal = &domain->goals[frame_goal(solver_frame(solver, from.parent))];
    return solver->horizon >= HORIZON_LONG && !solver->explains && !solver->searches_first &&
           !solver->situation.barred && !goal->may_loop &&
           (goal->methods.count == 0 ||
            first_step_of(domain, goal->methods.first)->route != ROUTE_NONE);
}

/* A descent that fails is not charged, since the attempt after it repeats all that it did. */
static outcome first_attempt(solver *solver, position from) {
    if (is_worth_descending(solver, from)) {
        size_t frame_count = solver->locals.count;
        rewind_to_start(solver);
        outcome result = descend(solver, from);
        if (result != NEEDS_TRAIL)
            return result;
        solver->work = 0;
        solver->locals.count = frame_count;
    }
    return attempt(solver, from, THRONG_NONE);
}

static bool has_tasks_below(const solver *solver, position at) {
    return frame_mode_of(solver_frame(solver, at.parent)) == FRAME_AT;
}

/* Tasks whose last action has ended are finished, and are not planned again. */
static position first_unfinished(const solver *solver, position from) {
    while (solver_step(solver, from.step)->kind == STEP_END && has_tasks_below(solver, from))
        from = position_of(solver_frame(solver, from.parent));
    return from;
}

/* Tries the earlier methods of each reactive task that the agent is inside, outermost first. */
static outcome switch_method(solver *solver, position from) {
    const domain *domain = solver->domain;
    if (!domain->goals[frame_goal(solver_frame(solver, from.parent))].may_react)
        return UNSOLVABLE;
    solver->reactive_tasks.count = 0;
    for (from = first_unfinished(solver, from); has_tasks_below(solver, from);
         from = position_of(solver_frame(solver, from.parent))) {
        if (!has_earlier_methods(domain, from.step))
            continue;
        if (!HAS_ROOM(solver, reactive_tasks, 1))
            return NEEDS_ROOM;
        PUSH_RESERVED(solver, reactive_tasks, from);
    }
    outcome result = UNSOLVABLE;
    while (solver->reactive_tasks.count > 0 && result == UNSOLVABLE) {
        rewind_to_start(solver);
        result =
            decompose_earlier(solver, solver->reactive_tasks.items[--solver->reactive_tasks.count]);
    }
    return result;
}

static outcome plan_or_repair(solver *solver, position from) {
    solver->work = solver->work_saved = solver->comparing_work = 0;
    solver->failures.count = solver->terms.count = 0;
    solver->firm_count = THRONG_NONE;
    solver->generated_retries = 0;
    solver->cut_short = solver->has_lacked_goods = false;
    solver->depth_reached = 0;
    solver->saves_again = true;
    solver->tries_proofs = may_use_proofs(solver, from);
    if (solver->method_trial) {
        rewind_to_start(solver);
        return decompose_trial(solver, from);
    }

    outcome result = solver->domain->reacts ? switch_method(solver, from) : UNSOLVABLE;
    if (result == UNSOLVABLE && !solver->only_switches)
        result = first_attempt(solver, from);
    if (result == UNSOLVABLE)
        from = first_unfinished(solver, from);
    while (result == UNSOLVABLE && !solver->only_switches && has_tasks_below(solver, from)) {
        uint32_t task = solver_step(solver, from.step)->owner;
        if (task != THRONG_NONE)
            result = attempt(solver, from, task);
        from = position_of(solver_frame(solver, from.parent));
    }
    return result == UNSOLVABLE && solver->cut_short ? TOO_DEEP : result;
}

outcome solver_solve(solver *solver, position from, horizon horizon, uint64_t work_limit) {
    for (uint32_t word = 0; word < solver->domain->state_words; word++)
        solver->start[word] = solver->cells[word];
    solver->horizon = horizon;
    solver->work_limit = work_limit;
    solver->settle_after = horizon == HORIZON_NEXT   ? 0
                           : horizon == HORIZON_LONG ? work_limit / 2
                                                     : work_limit;
    solver->searches_first = solver->forgets_cut_failures = false;
    solver->expanded = 0;

    /* Each way of going about it has the whole limit, so that what one solves cheaply is cheap. */
    outcome result;
    uint64_t spent = 0;
    solver->passes_over = horizon == HORIZON_NEXT && !solver->situation.barred && !solver->explains;
    for (solver->passed_over = false;; solver->passes_over = solver->passed_over = false) {
        result = plan_or_repair(solver, from);
        spent += solver->work + solver->comparing_work;
        /* Whether search takes over is for each single decision to find out. */
        if (result == NEEDS_SEARCH && horizon == HORIZON_LONG)
            result = TOO_COSTLY;
        if (result == NEEDS_SEARCH)
            solver->searches_first = true;
        /* Under other open tasks, a branch that was cut may close an endless plan. To allow for
         * that can take exponential time, so it is the last resort. */
        else if (result == TOO_DEEP && solver->failures.count > 0 && !solver->forgets_cut_failures)
            solver->forgets_cut_failures = true;
        else if (result != NEEDS_DETAIL && !(result == TOO_COSTLY && solver->passed_over))
            break;
    }
    solver->work = spent;
    return result;
}

outcome solver_answer(solver *solver, memory *memory, const solver_query *query) {
    outcome result;
    do {
        solver_load(solver, query->frames, query->situation);
        if (query->completed != THRONG_NONE)
            solver_apply(solver, query->completed);
        position from = query->frames ? query->from : start_goal(solver, query->goal);
        result = solver_solve(solver, from, query->horizon, query->work_limit);
    } while (result == NEEDS_ROOM && memory && solver_grow(solver, memory));
    return result;
}
