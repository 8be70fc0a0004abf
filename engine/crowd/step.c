/* The hot path: one move for each agent of a block, in stages. Each stage is a short loop without
 * unpredictable branches, so the processor overlaps many agents' cache misses. */
#include "crowd/crowd.h"
#include "crowd/durations.h"
#include "plan/ranking.h"

typedef struct block {
    crowd *crowd;
    uint32_t worker;
    const uint32_t *rows;
    size_t count;
    news news; /* From this block's first place. */

    const move *moves[BLOCK_ROOM];
    move own_moves[BLOCK_ROOM];
    uint32_t nodes[BLOCK_ROOM];
    uint16_t unresolved[BLOCK_ROOM];
    timing timings[BLOCK_ROOM];
    uint32_t numbers[BLOCK_ROOM], due[BLOCK_ROOM];
    uint64_t keys[BLOCK_ROOM];
} block;

static uint64_t luck_of(const crowd *crowd, uint32_t row, uint64_t tick) {
    return draw(salt_for(crowd->seed, FOR_METHOD, tick), key_at(&crowd->columns, row));
}

situation crowd_situation(const crowd *crowd, uint32_t worker, uint32_t row, uint64_t tick) {
    const domain *domain = crowd->domain;
    uint64_t *state = crowd->tallies[worker].state, *const *words = crowd->columns.words;
    for (uint32_t word = 0; word < domain->state_words; word++)
        state[word] = is_global_word(domain, word) ? crowd->globals[word] : words[word][row];
    uint64_t any_bar = 0;
    for (size_t i = 0; i < crowd->bar_words.count; i++) {
        uint32_t word = crowd->bar_words.items[i].word;
        any_bar |= state[word] = words[word][row];
    }
    return (situation){state, any_bar ? state + domain->state_words : NULL, domain->draws,
                       domain->draws ? luck_of(crowd, row, tick) : 0};
}

/* Agents with plans of their own follow those. The others are listed as unresolved. */
static size_t follow_kept_plans(block *block) {
    crowd *crowd = block->crowd;
    planner *planner = &crowd->planner;
    const columns *columns = &crowd->columns;
    const uint64_t *globals = crowd->globals + crowd->domain->fact_words;
    for (size_t i = 0; i < block->count; i++)
        __builtin_prefetch(planner->pool.words + columns->kept[block->rows[i]].next);

    size_t others = 0;
    for (size_t i = 0; i < block->count; i++) {
        uint32_t row = block->rows[i];
        block->own_moves[i].next = 0;
        if (columns->kept[row].next != 0)
            block->own_moves[i] = follow_plan(&planner->pool, &planner->frames,
                                              columns->cursors[row], globals, &columns->kept[row]);
        block->moves[i] = &block->own_moves[i];
        block->unresolved[others] = (uint16_t)i;
        others += block->own_moves[i].next == 0;
    }
    planner->workers[block->worker].misses += block->count - others;
    return others;
}

/* Puts each of `count` agents at its cursor's first node, and lists those not yet at a move. */
static inline size_t enter_profiles(block *block, size_t count, bool listed) {
    const profiles *profiles = &block->crowd->planner.profiles;
    const node *nodes = profiles_node(profiles, 0);
    _Atomic uint32_t *entrances = profiles->entrances;
    const uint32_t *cursors = block->crowd->columns.cursors, *rows = block->rows;
    size_t unresolved = 0;
    for (size_t at = 0; at < count; at++) {
        size_t i = listed ? block->unresolved[at] : at;
        uint32_t number = atomic_load_explicit(&entrances[cursors[rows[i]]], memory_order_acquire);
        block->nodes[i] = number;
        block->moves[i] = &nodes[number].move;
        block->unresolved[unresolved] = (uint16_t)i;
        unresolved += nodes[number].key.label != NODE_MOVE;
    }
    return unresolved;
}

static __attribute__((noinline)) void move_slowly(block *block, size_t i) {
    crowd *crowd = block->crowd;
    columns *columns = &crowd->columns;
    uint32_t row = block->rows[i], cursor = columns->cursors[row];
    situation situation = crowd_situation(crowd, block->worker, row, crowd->tick);
    move move = planner_move(&crowd->planner, &crowd->planner.workers[block->worker], cursor,
                             &situation, columns->kept ? &columns->kept[row] : NULL);
    if (move.next == 0) {
        move = (struct move){cursor, THRONG_NONE, THRONG_NONE, MOVE_AGAIN};
        crowd->tallies[block->worker].moves--;
    }
    block->own_moves[i] = move;
    block->moves[i] = &block->own_moves[i];
}

/* Takes each unresolved agent one node further, and lists those that are still not at a move. */
static size_t descend_profiles(block *block, size_t count) {
    const table table = table_view(&block->crowd->planner.profiles.table);
    const node *nodes = table.records;
    uint64_t *const *words = block->crowd->columns.words;
    size_t unresolved = 0;
    for (size_t at = 0; at < count; at++) {
        size_t i = block->unresolved[at];
        const node *node = &nodes[block->nodes[i]];
        uint64_t tested;
        if (__builtin_expect(node->key.label == NODE_AGENT, 1)) {
            tested = words[node->test.word][block->rows[i]] & node->test.mask;
        } else if (node->key.label == NODE_GLOBALS) {
            tested = block->crowd->globals[node->test.word] & node->test.mask;
        } else if (node->key.label == NODE_DRAW) {
            tested = method_after(block->crowd->domain, node->test.word, (uint32_t)node->test.mask,
                                  luck_of(block->crowd, block->rows[i], block->crowd->tick));
        } else {
            move_slowly(block, i);
            continue;
        }
        uint32_t number = table_find(&table, block->nodes[i], tested);
        block->nodes[i] = number;
        block->moves[i] = &nodes[number].move;
        block->unresolved[unresolved] = (uint16_t)i;
        unresolved += nodes[number].key.label != NODE_MOVE;
    }
    return unresolved;
}

static void find_moves(block *block) {
    size_t unresolved = block->crowd->columns.kept
                            ? enter_profiles(block, follow_kept_plans(block), true)
                            : enter_profiles(block, block->count, false);
    while (unresolved > 0)
        unresolved = descend_profiles(block, unresolved);
}

/* Returns flags that are set if any move's are, with THRONG_BEGAN meaning that one did not. */
static unsigned record_moves(block *block) {
    const crowd *crowd = block->crowd;
    const columns columns = crowd->columns;
    const news news = block->news;
    const routine *routines = crowd->routines;
    const uint32_t *rows = block->rows;
    uint64_t *times_begun = crowd->tallies[block->worker].times_begun;
    unsigned any = 0;
    for (size_t i = 0, count = block->count; i < count; i++) {
        move move = *block->moves[i];
        uint32_t row = rows[i], routine = move.begun + 1;
        columns.cursors[row] = move.next;
        news.ended[i] = move.ended;
        news.begun[i] = move.begun;
        news.flags[i] = move.flags;
        any |= move.flags ^ THRONG_BEGAN;
        block->timings[i] = routines[routine].timing;
        block->keys[i] = block->numbers[i] = columns.numbers[row];
        times_begun[(size_t)routine * BEGUN_BANKS + i % BEGUN_BANKS]++;
    }
    if (columns.keys)
        for (size_t i = 0; i < block->count; i++)
            news.keys[i] = block->keys[i] = columns.keys[rows[i]];
    return any;
}

void crowd_apply_effects(crowd *crowd, uint32_t row, uint32_t action) {
    FOR_RANGE(i, crowd->domain->actions[action].changes) {
        const change *change = &crowd->domain->changes.items[i];
        uint64_t *word = &crowd->columns.words[change->word][row];
        *word = changed_word(change, *word);
    }
}

static void apply_effects(block *block) {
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
            crowd_apply_effects(crowd, rows[i], news.ended[i]);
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
                          .keys = block->keys,
                          .timings = block->timings,
                          .due = block->due,
                          .ids = block->news.agents};
    crowd->tallies[block->worker].digest += crowd->kernels->time_moves(&moved);

    for (size_t i = 0; crowd->has_odd_routines && i < moved.count; i++)
        if (crowd->routines[moved.begun[i] + 1].has_odd_timing)
            block->due[i] =
                (moved.now + draw_ticks(crowd->domain->actions[moved.begun[i]].takes,
                                        crowd->tick_seconds, draw(moved.salt, moved.keys[i]))) &
                CLOCK_MASK;

    uint32_t *due = crowd->columns.due, *serials = crowd->columns.serials;
    uint32_t serial = (uint32_t)crowd->tick;
    for (size_t i = 0; i < moved.count; i++) {
        due[moved.rows[i]] = block->due[i];
        serials[moved.rows[i]] = serial;
    }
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

void crowd_step(crowd *crowd, uint32_t worker, const uint32_t *rows, size_t count, const news *news,
                size_t first) {
    block block; /* Too large to clear. */
    block.crowd = crowd;
    block.worker = worker;
    block.rows = rows;
    block.count = count;
    block.news = (struct news){.agents = news->agents + first,
                               .flags = news->flags + first,
                               .ended = news->ended + first,
                               .begun = news->begun + first,
                               .keys = news->keys ? news->keys + first : NULL};
    crowd->tallies[worker].moves += count;

    find_moves(&block);
    unsigned any = record_moves(&block);
    if (crowd->has_effects && any & THRONG_COMPLETED)
        apply_effects(&block);
    schedule(&block);
    if (any & THRONG_BEGAN)
        count_the_rest(&block);
}
