#include "plan/kept.h"

#include <string.h>

enum { SHARE_WORDS = 2048, SAMPLED_PLANS = 1024, LEAST_MOVED_ROWS = 1024 };

typedef struct expectation {
    uint64_t mask, value;
} expectation;

static size_t expectation_words(const domain *domain) {
    return (size_t)(domain->state_words - domain->fact_words) * sizeof(expectation) /
           sizeof(uint32_t);
}

/* The pool holds 32-bit words, so expectations go in and out by copy. */
static uint32_t *expectation_at(const plan_pool *pool, const kept_plan *plan, uint32_t word) {
    return pool_words(pool, plan->expected) + word * sizeof(expectation) / sizeof(uint32_t);
}

static bool reserve_words(plan_pool *pool, pool_share *share, size_t words) {
    if (share->end - share->next >= words)
        return true;
    size_t size = MAX(words, MIN(SHARE_WORDS, pool_capacity(pool) / 64));
    size_t start = atomic_fetch_add_explicit(&pool->reserved, size, memory_order_relaxed);
    if (start + size > pool_capacity(pool))
        return false;
    *share = (pool_share){start, start + size};
    return true;
}

/* The plan that would lie at the start of a share, after `header` words of expectations. */
static kept_plan plan_at(const plan_pool *pool, const pool_share *share, size_t header) {
    uint32_t offset = pool->current << POOL_SPACE_SHIFT | (uint32_t)share->next;
    return (kept_plan){offset + (uint32_t)header, header ? offset : 0};
}

static bool read_any_global(const solver *solver) {
    uint64_t any = 0;
    for (uint32_t word = solver->domain->fact_words; word < solver->domain->state_words; word++)
        any |= solver->cells[word].read;
    return any != 0;
}

keep_result keep_plan(plan_pool *pool, pool_share *share, solver *solver, frames *frames,
                      uint64_t cheap_work, kept_plan *plan) {
    const domain *domain = solver->domain;
    size_t count = MIN(solver->plan.count, solver->firm_count);
    bool ends = solver->goal_frame != 0 && solver->firm_count == THRONG_NONE;
    if (solver->horizon != HORIZON_LONG || count + ends < 2 ||
        solver->work + (solver->saves_again ? 0 : solver->work_saved) > cheap_work)
        return KEPT;

    size_t header = read_any_global(solver) ? expectation_words(domain) : 0;
    if (!reserve_words(pool, share, header + count))
        return POOL_IS_FULL;
    kept_plan kept = plan_at(pool, share, header);
    uint32_t *list = pool_words(pool, kept.next);
    if (!solver_intern(solver, frames, solver->plan.items + 1, count - 1, list))
        return FRAMES_ARE_FULL;
    list[count - 1] = ends ? solver->goal_frame : 0;

    for (uint32_t word = domain->fact_words; header && word < domain->state_words; word++) {
        expectation expected = {solver->cells[word].read, solver->situation.state[word]};
        memcpy(expectation_at(pool, &kept, word - domain->fact_words), &expected, sizeof expected);
    }
    share->next += header + count;
    *plan = kept;
    return KEPT;
}

/* Whether the globals are as the plan assumed, with `arrived` now holding if it is an atom. */
static bool as_expected(plan_pool *pool, const domain *domain, const kept_plan *plan,
                        const uint64_t *globals, uint32_t arrived) {
    for (uint32_t word = 0; word < domain->state_words - domain->fact_words; word++) {
        expectation expected;
        memcpy(&expected, expectation_at(pool, plan, word), sizeof expected);
        if (arrived != THRONG_NONE &&
            domain->atoms[arrived].test.word == domain->fact_words + word) {
            expected.value ^= domain->atoms[arrived].test.mask;
            memcpy(expectation_at(pool, plan, word), &expected, sizeof expected);
        }
        if ((globals[word] ^ expected.value) & expected.mask)
            return false;
    }
    return true;
}

/* The frame that follows `cursor`, or 0 if the plan no longer serves. */
static uint32_t next_frame(plan_pool *pool, const frames *frames, uint32_t cursor,
                           const uint64_t *globals, kept_plan *plan) {
    const domain *domain = frames->domain;
    const frame *doing = frame_get(frames, cursor);
    uint32_t arrived = THRONG_NONE;
    if (doing->waits) {
        const action *wait = &domain->actions[doing->action];
        uint32_t until = domain->steps.items[frame_index(doing)].until;
        const test *test = &domain->atoms[until].test;
        if (wait->during.tests.count > 0) /* The awaited global may be what breaks it. */
            return 0;
        if (!test_passes(test, globals[test->word - domain->fact_words]))
            return wait->changes.count == 0 && as_expected(pool, domain, plan, globals, THRONG_NONE)
                       ? cursor
                       : 0;
        arrived = until;
    }
    return plan->expected == 0 || as_expected(pool, domain, plan, globals, arrived)
               ? *pool_words(pool, plan->next++)
               : 0;
}

bool follow_plan(plan_pool *pool, frames *frames, uint32_t cursor, const uint64_t *globals,
                 kept_plan *plan, move *move) {
    uint32_t next = next_frame(pool, frames, cursor, globals, plan);
    uint32_t ended = frame_get(frames, cursor)->action, begun = frame_get(frames, next)->action;
    if (next != 0 && begun != THRONG_NONE) {
        *move = (struct move){next, ended, begun, THRONG_COMPLETED | THRONG_BEGAN};
        return true;
    }
    *plan = (kept_plan){0};
    if (next == 0)
        return false;
    *move = move_to(frames, next);
    move->ended = ended;
    move->flags |= THRONG_COMPLETED;
    return move->next != 0;
}

static size_t list_length(const plan_pool *pool, const frames *frames, const kept_plan *plan) {
    const uint32_t *first = pool_words(pool, plan->next), *last = first;
    while (*last != 0 && frame_mode_of(frame_get(frames, *last)) == FRAME_AT)
        last++;
    return (size_t)(last - first) + 1;
}

static size_t header_length(const frames *frames, const kept_plan *plan) {
    return plan->expected ? expectation_words(frames->domain) : 0;
}

size_t pool_live_words(const plan_pool *pool, const frames *frames, const kept_plan *plans,
                       size_t count) {
    size_t live = 0, stride = count / SAMPLED_PLANS | 1;
    for (size_t row = 0; row < count; row += stride)
        if (plans[row].next != 0)
            live += list_length(pool, frames, &plans[row]) + header_length(frames, &plans[row]);
    return live * stride;
}

static kept_plan move_plan(plan_pool *pool, const frames *frames, const kept_plan *plan) {
    size_t header = header_length(frames, plan), length = list_length(pool, frames, plan);
    if (header + length > pool->moved.end - pool->moved.next)
        return (kept_plan){0};
    kept_plan moved = plan_at(pool, &pool->moved, header);
    if (header > 0)
        memcpy(pool_words(pool, moved.expected), pool_words(pool, plan->expected),
               header * sizeof(uint32_t));
    memcpy(pool_words(pool, moved.next), pool_words(pool, plan->next), length * sizeof(uint32_t));
    pool->moved.next += header + length;
    return moved;
}

static void move_up_to(plan_pool *pool, memory *memory, const frames *frames, kept_plan *plans,
                       size_t count, size_t end) {
    uint32_t old = !pool->current;
    if (!pool->spaces[old])
        return;
    for (; pool->moved_rows < MIN(end, count); pool->moved_rows++) {
        kept_plan *plan = &plans[pool->moved_rows];
        if (plan->next != 0 && plan->next >> POOL_SPACE_SHIFT == old)
            *plan = move_plan(pool, frames, plan);
    }
    if (end < count)
        return;
    memory_release(memory, pool->spaces[old]);
    pool->spaces[old] = NULL;
    pool->capacities[old] = 0;
}

void pool_move_plans(plan_pool *pool, memory *memory, const frames *frames, kept_plan *plans,
                     size_t count) {
    if (!pool->spaces[!pool->current])
        return;
    double filled = (double)(pool->reserved - pool->moved.end) /
                    (double)(pool_capacity(pool) - pool->moved.end);
    size_t due = (size_t)(MIN(2 * filled, 1) * (double)count);
    move_up_to(pool, memory, frames, plans, count, MAX(due, pool->moved_rows + LEAST_MOVED_ROWS));
}

bool pool_renew(plan_pool *pool, memory *memory, const frames *frames, size_t capacity,
                size_t room_to_move, kept_plan *plans, size_t count) {
    ASSERT(room_to_move + 1 < capacity, "a fresh space has room for new plans");
    move_up_to(pool, memory, frames, plans, count, count);
    uint32_t *words = memory_allocate(memory, capacity, sizeof *words);
    if (!words)
        return false;
    pool->current = !pool->current;
    pool->spaces[pool->current] = words;
    pool->capacities[pool->current] = capacity;
    pool->moved = (pool_share){1, 1 + room_to_move}; /* Offset 0 means none. */
    pool->moved_rows = 0;
    pool->reserved = pool->moved.end;
    pool_move_plans(pool, memory, frames, plans, count);
    return true;
}

void pool_release(plan_pool *pool, memory *memory) {
    RELEASE_ALL(memory, pool->spaces[0], pool->spaces[1]);
}
