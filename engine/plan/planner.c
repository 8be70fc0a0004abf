#include "plan/planner.h"

#include <string.h>

enum {
    CHEAP_WORK = 16384,
    FIRST_FRAMES = 256,
    FIRST_PROFILES = 1024,
    FIRST_POOL_WORDS = 1 << 14,
    BYTES_PER_FRAME = TABLE_BYTES_PER_RECORD + BYTES_PER_CURSOR,
    /* Where sharing seems futile, store a few moves anyway, in case it only needs more time. */
    FUTILE_SAMPLE = 64,
    WORK_WORTH_STORING = 4096
};

/* Frames and profiles have a quarter of the budget each, and kept plans the other half. */
static size_t most_profiles(const planner *planner) {
    size_t fitting = planner->cache_bytes / 4 / TABLE_BYTES_PER_RECORD;
    return planner->approach == THRONG_PROFILES ? MIN(fitting, TABLE_MOST_RECORDS) : 0;
}

static size_t most_pool_words(const planner *planner) {
    size_t fitting = planner->cache_bytes / 2 / sizeof(uint32_t);
    return planner->approach == THRONG_PROFILES ? MIN(fitting, MOST_POOL_WORDS) : MOST_POOL_WORDS;
}

static bool profiles_can_grow(const planner *planner) {
    return (size_t)planner->profiles.table.capacity * 2 <= most_profiles(planner);
}

bool planner_init(planner *planner, const domain *domain, memory *memory,
                  const throng_world_def *def, uint32_t worker_count) {
    *planner = (struct planner){.domain = domain,
                                .memory = memory,
                                .approach = def->planner,
                                .cheap_work = MIN(CHEAP_WORK, def->work_limit),
                                .work_limit = def->work_limit,
                                .cache_bytes = def->cache_bytes,
                                .frames.domain = domain,
                                .profiles.domain = domain};
    planner->workers = memory_zeroed(memory, worker_count, sizeof *planner->workers);
    if (!planner->workers)
        return false;
    for (; planner->worker_count < worker_count; planner->worker_count++) {
        solver *solver = solver_create(domain, memory);
        if (!solver)
            return false;
        solver->full_work_limit = def->work_limit;
        planner->workers[planner->worker_count].solver = solver;
    }

    uint32_t profiles = FIRST_PROFILES;
    while (profiles > 1 && profiles > most_profiles(planner))
        profiles /= 2;
    return profiles_init(&planner->profiles, memory, profiles, most_profiles(planner)) &&
           table_resize(&planner->frames.table, memory, FIRST_FRAMES) &&
           profiles_cover(&planner->profiles, memory, FIRST_FRAMES);
}

void planner_release(planner *planner) {
    for (uint32_t i = 0; i < planner->worker_count; i++)
        solver_destroy(planner->workers[i].solver, planner->memory);
    memory_release(planner->memory, planner->workers);
    pool_release(&planner->pool, planner->memory);
    compaction_release(&planner->compaction, planner->memory);
    profiles_release(&planner->profiles, planner->memory);
    table_release(&planner->frames.table, planner->memory);
}

static move stalled(plan_worker *worker, stall stall) {
    worker->stall = stall;
    return (move){0};
}

static move short_of_room(plan_worker *worker) {
    return stalled(worker,
                   worker->solver->shortage.items_address ? WANTS_SOLVER_ROOM : WANTS_FRAMES);
}

static bool store(planner *planner, plan_worker *worker, uint32_t cursor, const move *move) {
    if (profiles_learn(&planner->profiles, cursor, worker->solver, planner->bar_words, move))
        return true;
    worker->unstored++;
    return !profiles_can_grow(planner);
}

static move solve(planner *planner, plan_worker *worker, uint32_t cursor,
                  const situation *situation, kept_plan *kept) {
    bool sharing = planner->approach == THRONG_PROFILES;
    bool futile = sharing && profiles_are_futile(&planner->profiles, cursor);
    bool keeps = planner->approach == THRONG_MAX_HORIZON || (futile && !planner->pool_is_closed);
    if (keeps && !kept)
        return stalled(worker, WANTS_POOL);

    horizon horizon = planner->approach == THRONG_MIN_HORIZON ? HORIZON_GREEDY
                      : keeps                                 ? HORIZON_LONG
                                                              : HORIZON_NEXT;
    solver *solver = worker->solver;
    move move = work_out_move(solver, &planner->frames, cursor, situation, horizon,
                              planner->cheap_work, true);
    keep_result result = move.next == 0 ? FRAMES_ARE_FULL
                         : keeps        ? keep_plan(&planner->pool, &worker->share, solver,
                                                    &planner->frames, planner->cheap_work, kept)
                                        : KEPT;
    if (result != KEPT)
        return result == POOL_IS_FULL ? stalled(worker, WANTS_POOL) : short_of_room(worker);

    bool stores = sharing && (!futile || worker->misses % FUTILE_SAMPLE == 0 ||
                              (solver->work > WORK_WORTH_STORING && !(keeps && kept->next)));
    if (stores && !store(planner, worker, cursor, &move))
        worker->stall = WANTS_PROFILES; /* This move stands; the next ones wait for the room. */
    worker->misses++;
    return move;
}

move planner_move(planner *planner, plan_worker *worker, uint32_t cursor,
                  const situation *situation, kept_plan *kept) {
    bool sharing = planner->approach == THRONG_PROFILES;
    move shared = sharing ? profiles_find(&planner->profiles, cursor, situation) : (move){0};
    if (shared.next != 0 || worker->stall != RUNNING)
        return shared;
    return solve(planner, worker, cursor, situation, kept);
}

static horizon shortest_horizon(const planner *planner) {
    return planner->approach == THRONG_MIN_HORIZON ? HORIZON_GREEDY : HORIZON_NEXT;
}

move planner_try(planner *planner, plan_worker *worker, uint32_t cursor,
                 const situation *situation) {
    bool sharing = planner->approach == THRONG_PROFILES;
    move shared = sharing ? profiles_find(&planner->profiles, cursor, situation) : (move){0};
    if (shared.next != 0 || worker->stall != RUNNING)
        return shared;
    frames *frames = &planner->frames;
    move move = frame_get(frames, cursor)->key.bits == frame_code(FRAME_READY, 0, READY_REVIEWS)
                    ? work_out_review(worker->solver, frames, cursor, situation,
                                      shortest_horizon(planner), planner->cheap_work)
                    : work_out_move(worker->solver, frames, cursor, situation, HORIZON_NEXT,
                                    planner->cheap_work, true);
    if (move.next == 0)
        return short_of_room(worker);
    if (sharing && !profiles_are_futile(&planner->profiles, cursor) &&
        !store(planner, worker, cursor, &move))
        worker->stall = WANTS_PROFILES;
    return move;
}

outcome planner_solve_one(planner *planner, const situation *situation, uint32_t completed,
                          position from, horizon horizon) {
    solver_query query = {.frames = &planner->frames,
                          .situation = situation,
                          .completed = completed,
                          .from = from,
                          .horizon = horizon,
                          .work_limit = planner->work_limit};
    return solver_answer(planner->workers[0].solver, planner->memory, &query);
}

bool planner_reserve_frames(planner *planner, size_t more) {
    table *frames = &planner->frames.table;
    size_t capacity = frames->capacity;
    while (capacity < table_count(frames) + more)
        capacity *= 2;
    return capacity <= TABLE_MOST_RECORDS &&
           (capacity == frames->capacity ||
            table_resize(frames, planner->memory, (uint32_t)capacity)) &&
           profiles_cover(&planner->profiles, planner->memory, frames->capacity);
}

move planner_try_costly(planner *planner, solver *solver, uint32_t cursor,
                        const situation *situation) {
    return work_out_move(solver, &planner->frames, cursor, situation, shortest_horizon(planner),
                         planner->work_limit, false);
}

bool planner_meet_shortage(planner *planner, solver *solver) {
    return solver_grow(solver, planner->memory) &&
           (!frames_are_full(&planner->frames) ||
            planner_reserve_frames(planner, planner->frames.table.capacity));
}

move planner_costly_move(planner *planner, uint32_t cursor, const situation *situation) {
    solver *solver = planner->workers[0].solver;
    move move;
    do
        move = planner_try_costly(planner, solver, cursor, situation);
    while (move.next == 0 && planner_meet_shortage(planner, solver));
    return move;
}

static bool any_stall(const planner *planner, stall stall) {
    for (uint32_t i = 0; i < planner->worker_count; i++)
        if (planner->workers[i].stall == stall)
            return true;
    return false;
}

bool planner_wants_kept_plans(const planner *planner) {
    return any_stall(planner, WANTS_POOL);
}

static bool make_room_in_pool(planner *planner, kept_plan *kept, size_t count) {
    size_t live = pool_live_words(&planner->pool, &planner->frames, kept, count);
    size_t most = most_pool_words(planner);
    size_t room_to_move = live + live / 8; /* The sample may have been low. */
    size_t capacity =
        MIN(3 * live + count + (size_t)FIRST_POOL_WORDS * planner->worker_count, most);
    /* The room left must take any cheap plan, and be enough to pay for moving. */
    if (capacity < room_to_move + live / 4 + CHEAP_WORK / 2) {
        planner->pool_is_closed = true;
        planner->pool_reopens = planner_misses(planner) + 4 * count + FIRST_POOL_WORDS;
        return planner->approach == THRONG_PROFILES;
    }
    if (!pool_renew(&planner->pool, planner->memory, &planner->frames, capacity, room_to_move, kept,
                    count))
        return false;
    for (uint32_t i = 0; i < planner->worker_count; i++)
        planner->workers[i].share = (pool_share){0};
    return true;
}

/* A table that has filled within a tick, with no time to grow ahead, is likely to fill again. */
static bool grow_profiles(planner *planner) {
    table *table = &planner->profiles.table;
    size_t capacity = (size_t)table->capacity * 4;
    bool doubles = table->growth.capacity > 0 || capacity > most_profiles(planner);
    return table_resize(table, planner->memory, (uint32_t)(doubles ? capacity / 2 : capacity));
}

static void resume(planner *planner, stall stall) {
    for (uint32_t i = 0; i < planner->worker_count; i++)
        if (planner->workers[i].stall == stall)
            planner->workers[i].stall = RUNNING;
}

static bool end_stalls(planner *planner, kept_plan *kept, size_t count) {
    for (uint32_t i = 0; i < planner->worker_count; i++)
        if (!solver_grow(planner->workers[i].solver, planner->memory))
            return false;
    resume(planner, WANTS_SOLVER_ROOM);
    size_t more_frames = any_stall(planner, WANTS_FRAMES) ? planner->frames.table.capacity : 0;
    if (!planner_reserve_frames(planner, more_frames))
        return false;
    resume(planner, WANTS_FRAMES);
    if (any_stall(planner, WANTS_PROFILES) && !grow_profiles(planner))
        return false;
    resume(planner, WANTS_PROFILES);
    if (any_stall(planner, WANTS_POOL) && !make_room_in_pool(planner, kept, count))
        return false;
    resume(planner, WANTS_POOL);
    return true;
}

/* The tick that fills a table or the pool does its share of making the next. */
bool planner_make_room(planner *planner, kept_plan *kept, size_t count) {
    if (planner_is_stalled(planner) && !end_stalls(planner, kept, count))
        return false;
    pool_move_plans(&planner->pool, planner->memory, &planner->frames, kept, count);
    return (!profiles_can_grow(planner) ||
            table_grow_ahead(&planner->profiles.table, planner->memory)) &&
           table_grow_ahead(&planner->frames.table, planner->memory) &&
           planner_reserve_frames(planner, 0);
}

static void count_eviction(planner *planner, uint32_t node_count) {
    planner->evictions += node_count - 1;
    for (uint32_t i = 0; i < planner->worker_count; i++)
        planner->workers[i].unstored = 0;
}

/* Profiles that have no room left are evicted once enough new ones have been turned away. */
static void evict_profiles_in_time(planner *planner) {
    const table *table = &planner->profiles.table;
    if (table_count(table) < table->capacity || profiles_can_grow(planner))
        return;
    uint64_t unstored = 0;
    FOR_ARRAY(worker, planner->workers, planner->worker_count)
        unstored += worker->unstored;
    if (unstored > table->capacity / 4 && profiles_evict(&planner->profiles))
        count_eviction(planner, table->capacity);
}

static bool compact(planner *planner, uint32_t *cursors, kept_plan *kept, size_t count) {
    compaction_state state =
        compaction_step(&planner->compaction, &planner->frames, planner->memory, cursors, count);
    if (state != COMPACTED)
        return state == COMPACTING;
    planner->live_frames = table_count(&planner->frames.table);
    planner->compactions++;
    count_eviction(planner, table_count(&planner->profiles.table));
    profiles_clear(&planner->profiles);
    if (kept)
        memset(kept, 0, count * sizeof *kept);
    return planner_reserve_frames(planner, 0);
}

bool planner_tidy(planner *planner, uint32_t *cursors, kept_plan *kept, size_t count) {
    evict_profiles_in_time(planner);
    if (planner->pool_is_closed && planner_misses(planner) >= planner->pool_reopens)
        planner->pool_is_closed = false;

    /* The table's size may be twice its count. The last two terms pay for the compaction. */
    size_t allowed = MAX(planner->cache_bytes / 4 / BYTES_PER_FRAME / 4, FIRST_FRAMES) +
                     (size_t)2 * planner->live_frames + count / 256;
    return (table_count(&planner->frames.table) <= allowed &&
            !is_compacting(&planner->compaction)) ||
           compact(planner, cursors, kept, count);
}

uint64_t planner_misses(const planner *planner) {
    uint64_t misses = 0;
    for (uint32_t i = 0; i < planner->worker_count; i++)
        misses += planner->workers[i].misses;
    return misses;
}

size_t planner_cache_bytes(const planner *planner) {
    return table_bytes(&planner->frames.table) + profiles_bytes(&planner->profiles) +
           table_bytes(&planner->compaction.fresh.table) +
           (planner->pool.capacities[0] + planner->pool.capacities[1]) * sizeof(uint32_t);
}
