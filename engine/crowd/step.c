/* The hot path: one move for each agent of a block, in stages. Each stage is a short loop without
 * unpredictable branches, so the processor overlaps many agents' cache misses. */
#include "crowd/crowd.h"
#include "crowd/durations.h"

enum { PREFETCHED_FACT_WORDS = 2, SAMPLED_AGENTS = 12 };

typedef struct block {
    crowd *crowd;
    uint32_t worker;
    const selection *selection, *next;
    const uint32_t *rows;
    size_t count;
    news news; /* From this block's first place. */

    alignas(CACHE_LINE) move moves[BLOCK_ROOM];
    uint32_t cursors[BLOCK_ROOM], nodes[BLOCK_ROOM], numbers[BLOCK_ROOM], due[BLOCK_ROOM];
    timing timings[BLOCK_ROOM];

} block;

static taste taste_of(const crowd *crowd, uint32_t row, uint64_t tick) {
    return (taste){draw(salt_for(crowd->seed, FOR_METHOD, tick), key_at(&crowd->columns, row)),
                   &crowd->judge, row};
}

/* Loads the agent's own bars into its state, and returns them joined with everyone's. */
static const uint64_t *load_bars(const crowd *crowd, uint32_t row, uint64_t *state) {
    const columns *columns = &crowd->columns;
    uint64_t any = 0, *own = state + crowd->domain->state_words, *all = state + columns->word_count;
    for (size_t i = 0; i < crowd->bar_words.count; i++) {
        uint32_t word = crowd->bar_words.items[i].word;
        any |= state[word] = columns->words[word][row];
    }
    if (!any || !crowd->has_closed)
        return any ? own : crowd->has_closed ? crowd->closed : NULL;
    for (size_t word = 0; word < words_for(crowd->domain->action_count); word++)
        all[word] = own[word] | crowd->closed[word];
    return all;
}

situation crowd_situation(const crowd *crowd, uint32_t worker, uint32_t row, uint64_t tick) {
    const domain *domain = crowd->domain;
    uint64_t *state = crowd->tallies[worker].state, *const *words = crowd->columns.words;
    for (uint32_t word = 0; word < domain->state_words; word++)
        state[word] = is_global_word(domain, word) ? crowd->globals[word] : words[word][row];
    return (situation){state, load_bars(crowd, row, state), crowd->closed, domain->draws,
                       domain->draws ? taste_of(crowd, row, tick) : (taste){0}};
}

/* Asks for what the next block will need of a column. Each stage does so for one or two, which
 * keeps memory busy during the arithmetic; the processor does not foresee reads that come in
 * bursts. */
static inline __attribute__((always_inline)) void
prefetch_column(const block *block, const void *column, size_t item_size) {
    const selection *next = block->next;
    if (next->count == 0)
        return;
    size_t first = next->rows[0], last = next->rows[next->count - 1];
    if (last - first < next->count * SPARSE_GAP) {
        for (size_t at = first * item_size; at <= last * item_size; at += CACHE_LINE)
            __builtin_prefetch((const char *)column + at);
    } else {
        for (size_t i = 0; i < next->count; i++)
            __builtin_prefetch((const char *)column + next->rows[i] * item_size);
    }
}

static inline __attribute__((always_inline)) void
prefetch_news(const block *block, const void *array, size_t item_size) {
    for (size_t at = 0; at < block->next->count * item_size; at += CACHE_LINE)
        __builtin_prefetch((const char *)array + block->count * item_size + at, 1);
}

#define PREFETCH_COLUMN(block, name)                                                               \
    prefetch_column(block, (block)->crowd->columns.name, sizeof *(block)->crowd->columns.name)
#define PREFETCH_NEWS(block, name)                                                                 \
    prefetch_news(block, (block)->news.name, sizeof *(block)->news.name)

/* Agents with plans of their own follow those. Returns how many do not. */
static size_t follow_kept_plans(block *block, uint16_t *others) {
    crowd *crowd = block->crowd;
    planner *planner = &crowd->planner;
    kept_plan *kept = crowd->columns.kept;
    const uint64_t *globals = crowd->globals + crowd->domain->fact_words;
    for (size_t i = 0; planner->pool.words && i < block->count; i++)
        __builtin_prefetch(planner->pool.words + kept[block->rows[i]].next);

    size_t count = 0;
    for (size_t i = 0; i < block->count; i++) {
        kept_plan *plan = &kept[block->rows[i]];
        if (plan->next == 0 || !follow_plan(&planner->pool, &planner->frames, block->cursors[i],
                                            globals, plan, &block->moves[i]))
            others[count++] = (uint16_t)i;
    }
    planner->workers[block->worker].misses += block->count - count;
    return count;
}

static void move_slowly(block *block, size_t i) {
    crowd *crowd = block->crowd;
    columns *columns = &crowd->columns;
    uint32_t row = block->rows[i], cursor = block->cursors[i];
    situation situation = crowd_situation(crowd, block->worker, row, crowd->tick);
    block->moves[i] = planner_move(&crowd->planner, &crowd->planner.workers[block->worker], cursor,
                                   &situation, columns->kept ? &columns->kept[row] : NULL);
    if (block->moves[i].next == 0) {
        block->moves[i] = (move){cursor, THRONG_NONE, THRONG_NONE, MOVE_AGAIN};
        crowd->tallies[block->worker].moves--;
    }
}

/* For an agent at any node but a test of its own facts. Returns THRONG_NONE once it has its move.
 */
static __attribute__((noinline)) uint32_t descend_otherwise(block *block, size_t i,
                                                            uint32_t number) {
    const crowd *crowd = block->crowd;
    const profiles *profiles = &crowd->planner.profiles;
    const node *node = profiles_node(profiles, number);
    if (node->key.label == NODE_MISSING) {
        move_slowly(block, i);
        return THRONG_NONE;
    }
    if (node->key.label == NODE_GLOBALS)
        return table_find(&profiles->table, number,
                          crowd->globals[node->test.word] & node->test.mask);
    taste taste = taste_of(crowd, block->rows[i], crowd->tick);
    return table_find(
        &profiles->table, number,
        method_after(crowd->domain, node->test.word, (uint32_t)node->test.mask, &taste));
}

/* Takes agents one test further, from their cursors' entrances if `enters`. They are those in
 * `from`, or all if that is null. Lists in `to` those that have yet to reach a move. */
static inline __attribute__((always_inline)) size_t
descend(block *block, const uint16_t *from, size_t count, uint16_t *to, bool enters) {
    const profiles *profiles = &block->crowd->planner.profiles;
    const table table = table_view(&profiles->table);
    const node *nodes = table.records;
    _Atomic uint32_t *entrances = profiles->entrances;
    uint64_t *const *words = block->crowd->columns.words;
    const uint32_t *rows = block->rows;
    size_t unresolved = 0;
    for (size_t at = 0; at < count; at++) {
        size_t i = from ? from[at] : at;
        uint32_t number =
            enters ? atomic_load_explicit(&entrances[block->cursors[i]], memory_order_acquire)
                   : block->nodes[i];
        const node *node = &nodes[number];
        if (enters && node->key.label == NODE_MOVE) {
            block->moves[i] = node->move;
            continue;
        }
        if (__builtin_expect(node->key.label == NODE_AGENT, 1))
            number = table_find(&table, number, words[node->test.word][rows[i]] & node->test.mask);
        else if ((number = descend_otherwise(block, i, number)) == THRONG_NONE)
            continue;
        block->moves[i] = nodes[number].move;
        /* A first test is mostly the last; after it, there is no telling. */
        bool goes_on = nodes[number].key.label != NODE_MOVE;
        if (!enters || __builtin_expect(goes_on, 0)) {
            block->nodes[i] = number;
            to[unresolved] = (uint16_t)i;
            unresolved += goes_on;
        }
    }
    return unresolved;
}

static uint32_t entrance_of(const block *block, size_t i) {
    return atomic_load_explicit(&block->crowd->planner.profiles.entrances[block->cursors[i]],
                                memory_order_acquire);
}

static bool is_move(const block *block, uint32_t number) {
    return profiles_node(&block->crowd->planner.profiles, number)->key.label == NODE_MOVE;
}

/* Where only some agents need a test, a branch on that is mispredicted. A sample tells. */
static bool only_some_are_tested(const block *block) {
    size_t untested = 0, sample = MIN(block->count, SAMPLED_AGENTS);
    for (size_t i = 0; i < sample; i++)
        untested += is_move(block, entrance_of(block, i));
    return untested > 0 && untested < sample;
}

/* Without a branch, gives their moves to the agents that need no test, and lists the others. */
static size_t sift(block *block, uint16_t *tested) {
    const node *nodes = block->crowd->planner.profiles.table.records;
    _Atomic uint32_t *entrances = block->crowd->planner.profiles.entrances;
    size_t count = 0;
    for (size_t i = 0, end = block->count; i < end; i++) {
        uint32_t number = atomic_load_explicit(&entrances[block->cursors[i]], memory_order_acquire);
        block->nodes[i] = number;
        block->moves[i] = nodes[number].move;
        tested[count] = (uint16_t)i;
        count += nodes[number].key.label != NODE_MOVE;
    }
    return count;
}

static __attribute__((noinline)) void find_moves(block *block) {
    uint16_t lists[2][BLOCK_ROOM];
    block->crowd->kernels->gather(block->crowd->columns.cursors, block->selection, block->cursors);
    size_t unresolved =
        block->crowd->columns.kept
            ? descend(block, lists[1], follow_kept_plans(block, lists[1]), lists[0], true)
        : only_some_are_tested(block) ? sift(block, lists[0])
                                      : descend(block, NULL, block->count, lists[0], true);
    for (int side = 0; unresolved > 0; side ^= 1)
        unresolved = descend(block, lists[side], unresolved, lists[!side], false);
}

/* Returns flags that are set if any move's are, with THRONG_BEGAN meaning that one did not. */
static __attribute__((noinline)) unsigned record_moves(block *block) {
    const crowd *crowd = block->crowd;
    const news news = block->news;
    unsigned any = crowd->kernels->split(block->moves, block->count, block->cursors, news.ended,
                                         news.begun, news.flags, THRONG_BEGAN);
    crowd->kernels->scatter(crowd->columns.cursors, block->selection, block->cursors);

    PREFETCH_NEWS(block, ended);
    PREFETCH_NEWS(block, begun);
    PREFETCH_NEWS(block, flags);

    const routine *routines = crowd->routines;
    uint64_t *times_begun = crowd->tallies[block->worker].times_begun;
#pragma GCC unroll 4
    for (size_t i = 0, count = block->count; i < count; i++) {
        size_t routine = (uint32_t)(block->moves[i].begun + 1);
        block->timings[i] = routines[routine].timing;
        times_begun[routine * BEGUN_BANKS + i % BEGUN_BANKS]++;
    }
    for (size_t i = 0; news.keys && i < block->count; i++)
        news.keys[i] = crowd->columns.keys[block->rows[i]];
    return any;
}

static void apply_changes(crowd *crowd, uint32_t row, range changes) {
    FOR_RANGE(i, changes) {
        const change *change = &crowd->domain->changes.items[i];
        uint64_t *word = &crowd->columns.words[change->word][row];
        *word = changed_word(change, *word);
    }
}

void crowd_apply_effects(crowd *crowd, uint32_t worker, uint32_t row, uint32_t action) {
    const domain *domain = crowd->domain;
    range effects = domain->actions[action].effects;
    if (effects.count == 0) {
        apply_changes(crowd, row, domain->actions[action].changes);
        return;
    }
    const uint64_t *before = crowd_situation(crowd, worker, row, crowd->tick).state;
    FOR_RANGE(i, effects)
        if (tests_pass(domain->tests.items, domain->effects.items[i].when.tests, before))
            apply_changes(crowd, row, domain->effects.items[i].changes);
}

static __attribute__((noinline)) void apply_effects(block *block) {
    crowd *crowd = block->crowd;
    uint64_t *const *words = crowd->columns.words;
    const routine *routines = crowd->routines;
    const news news = block->news;
    const uint32_t *rows = block->rows;
    for (size_t i = 0, count = block->count; i < count; i++) {
        uint32_t completed = -(uint32_t)((news.flags[i] & THRONG_COMPLETED) != 0);
        const routine *routine = &routines[(news.ended[i] + 1) & completed];
        uint64_t *word = &words[routine->word][rows[i]];
        *word = (*word & routine->keep) | routine->set;
        if (__builtin_expect(routine->has_more_effects, 0))
            crowd_apply_effects(crowd, block->worker, rows[i], news.ended[i]);
    }
}

static uint32_t due_after(const crowd *crowd, double seconds, uint64_t luck) {
    return (crowd_now(crowd) + round_ticks(seconds, crowd->tick_seconds, 1, luck)) & CLOCK_MASK;
}

static uint32_t due_singly(const crowd *crowd, uint32_t row, uint32_t action, uint64_t salt) {
    uint64_t luck = draw(salt, key_at(&crowd->columns, row));
    return due_after(crowd,
                     service_seconds(crowd->domain, &crowd->domain->actions[action],
                                     crowd->columns.words, row, luck),
                     luck);
}

static void start_delays(block *block) {
    crowd *crowd = block->crowd;
    uint64_t salt = salt_for(crowd->seed, FOR_DELAY, crowd->tick);
    for (size_t i = 0; i < block->count; i++) {
        if (!(block->news.flags[i] & MOVE_DELAYS))
            continue;
        uint32_t row = block->rows[i], delay = frame_index(frame_of_row(crowd, row));
        uint64_t luck = draw(salt, key_at(&crowd->columns, row));
        crowd->columns.due[row] = due_after(
            crowd, delay == THRONG_NONE ? 0 : draw_value(&crowd->delays[delay], luck), luck);
        block->news.flags[i] &= (uint16_t)~MOVE_DELAYS;
    }
}

static void schedule(block *block) {
    crowd *crowd = block->crowd;
    moved_agents moved = {.count = block->count,
                          .salt = salt_for(crowd->seed, FOR_STEP, crowd->tick),
                          .now = crowd_now(crowd),
                          .digested_flags = PUBLIC_FLAGS,
                          .rows = block->rows,
                          .numbers = block->numbers,
                          .ended = block->news.ended,
                          .begun = block->news.begun,
                          .flags = block->news.flags,
                          .keys = block->news.keys,
                          .timings = block->timings,
                          .due = block->due,
                          .ids = block->news.agents};
    crowd->kernels->gather(crowd->columns.numbers, block->selection, block->numbers);
    crowd->tallies[block->worker].digest += crowd->kernels->time_moves(&moved);

    for (size_t i = 0; crowd->has_odd_routines && i < moved.count; i++)
        if (crowd->routines[moved.begun[i] + 1].has_odd_timing)
            block->due[i] = due_singly(crowd, moved.rows[i], moved.begun[i], moved.salt);

    crowd->kernels->scatter(crowd->columns.due, block->selection, block->due);
    crowd->kernels->scatter(crowd->columns.serials, block->selection, crowd->serials);
}

/* Counts the moves that did more, or less, than begin an action, and frees leavers' rows. */
static void count_the_rest(block *block) {
    tally *tally = &block->crowd->tallies[block->worker];
    uint64_t *vacant = block->crowd->columns.vacant;
    size_t finished = 0, left = 0, again = 0, asking = 0, silent = 0;
    for (size_t i = 0; i < block->count; i++) {
        uint16_t flags = block->news.flags[i];
        finished += (flags & THRONG_FINISHED) != 0;
        left += (flags & THRONG_LEFT) != 0;
        again += (flags & (MOVE_AGAIN | MOVE_ASKS)) == MOVE_AGAIN;
        asking += (flags & MOVE_ASKS) != 0;
        silent += flags == 0;
    }
    for (size_t i = 0; left > 0 && i < block->count; i++)
        vacant[block->rows[i] / 64] |= (uint64_t)((block->news.flags[i] & THRONG_LEFT) != 0)
                                       << block->rows[i] % 64;
    tally->finished += finished;
    tally->left += left;
    tally->again += again;
    tally->asking += asking;
    tally->silent += silent;
}

void crowd_step(crowd *crowd, uint32_t worker, const selection *selection,
                const struct selection *next, const news *news, size_t first) {
    block block; /* Too large to clear. */
    block.crowd = crowd;
    block.worker = worker;
    block.selection = selection;
    block.next = next;
    block.rows = selection->rows;
    block.count = selection->count;
    block.news = (struct news){.agents = news->agents + first,
                               .flags = news->flags + first,
                               .ended = news->ended + first,
                               .begun = news->begun + first,
                               .keys = news->keys ? news->keys + first : NULL};
    crowd->tallies[worker].moves += block.count;

    PREFETCH_COLUMN(&block, cursors);
    for (uint32_t word = 0; word < MIN(crowd->domain->fact_words, PREFETCHED_FACT_WORDS); word++)
        PREFETCH_COLUMN(&block, words[word]);
    if (crowd->bar_words.count > 0)
        PREFETCH_COLUMN(&block, words[crowd->bar_words.items[0].word]);
    find_moves(&block);
    PREFETCH_COLUMN(&block, numbers);
    PREFETCH_NEWS(&block, agents);
    unsigned any = record_moves(&block);
    PREFETCH_COLUMN(&block, serials);
    PREFETCH_COLUMN(&block, due);
    if (crowd->has_effects && any & THRONG_COMPLETED)
        apply_effects(&block);
    schedule(&block);
    if (any & MOVE_DELAYS)
        start_delays(&block);
    if (any & THRONG_BEGAN)
        count_the_rest(&block);
}
