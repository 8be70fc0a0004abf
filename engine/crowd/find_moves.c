/* A step's first stage: each agent's move, from the profiles, from its own plan, or worked out. */
#include "crowd/block.h"

#include <string.h>

enum {
    SAMPLED_AGENTS = 12,
    MISSES_FORGIVEN = 2 * BLOCK_ROWS,
    RETRY_SHARE = 128,
    LEAST_RECALLED = 16,
    FEW_FACT_WORDS = 4
};

static uint32_t ending_action(const frame *top) {
    return frame_mode_of(top) == FRAME_NEWS ? frame_index(top) : top->action;
}

static inline method_order method_order_of(const crowd *crowd, uint32_t worker, uint32_t row,
                                           uint64_t salt) {
    return (method_order){.random_bits = draw(salt, key_at(&crowd->columns, row)),
                          .method_scorer = &crowd->method_scorer,
                          .columns = crowd->columns.words,
                          .globals = crowd->globals,
                          .closed = crowd->has_closed ? crowd->closed : NULL,
                          .agent = row,
                          .worker = worker,
                          .ending = ending_action(frame_of_row(crowd, row))};
}

method_order crowd_method_order(const crowd *crowd, uint32_t worker, uint32_t row, uint64_t tick) {
    return method_order_of(crowd, worker, row, salt_for(crowd->seed, FOR_METHOD, tick));
}

/* Loads the agent's own bars into its state, and returns them joined with everyone's. */
static const uint64_t *load_bars(const crowd *crowd, uint32_t row, uint64_t *state) {
    const columns *columns = &crowd->columns;
    uint64_t any = 0, *own = state + crowd->domain->state_words, *all = state + columns->word_count;
    FOR_EACH(bars, crowd->bar_words)
        any |= state[bars->word] = columns->words[bars->word][row];
    if (!any || !crowd->has_closed)
        return any ? own : crowd->has_closed ? crowd->closed : NULL;
    for (size_t word = 0; word < words_for(crowd->domain->action_count); word++)
        all[word] = own[word] | crowd->closed[word];
    return all;
}

/* The worker's state has the agent's facts already. */
static situation finish_situation(const crowd *crowd, uint32_t worker, uint32_t row,
                                  uint64_t tick) {
    const domain *domain = crowd->domain;
    uint64_t *state = crowd->counts[worker].state;
    for (uint32_t word = domain->fact_words; word < domain->state_words; word++)
        state[word] = crowd->globals[word];
    return (situation){state,
                       load_bars(crowd, row, state),
                       crowd->closed,
                       domain->draws,
                       domain->draws ? crowd_method_order(crowd, worker, row, tick)
                                     : (method_order){0},
                       state + domain->state_words};
}

situation crowd_situation(const crowd *crowd, uint32_t worker, uint32_t row, uint64_t tick) {
    for (uint32_t word = 0; word < crowd->domain->fact_words; word++)
        crowd->counts[worker].state[word] = crowd->columns.words[word][row];
    return finish_situation(crowd, worker, row, tick);
}

static void load_facts(const crowd *crowd, uint32_t row, sparse_bits wanted, uint64_t *state) {
    FOR_EACH(bits, wanted)
        state[bits->word] = crowd_word(crowd, bits->word, row);
}

/* Each word of facts is a cache miss. Of many, the agent's move is given only those that its goal
 * or its ending action can read or write, and zeros for the rest. */
static situation situation_for_move(const crowd *crowd, uint32_t worker, uint32_t row) {
    const domain *domain = crowd->domain;
    const frame *top = frame_of_row(crowd, row);
    uint32_t ending = ending_action(top);
    if (domain->fact_words <= FEW_FACT_WORDS || frame_goal(top) == THRONG_NONE)
        return crowd_situation(crowd, worker, row, crowd->tick);
    uint64_t *state = memset(crowd->counts[worker].state, 0, domain->fact_words * sizeof *state);
    uint32_t goals[] = {frame_goal(top), domain->task_count + ending};
    FOR_ARRAY(goal, goals, ending == THRONG_NONE ? 1 : 2) {
        load_facts(crowd, row, domain->goals[*goal].reads, state);
        load_facts(crowd, row, domain->goals[*goal].writes, state);
    }
    return finish_situation(crowd, worker, row, crowd->tick);
}

/* Agents with plans of their own follow those. Returns how many do not. */
static size_t follow_kept_plans(block *block, uint16_t *others) {
    crowd *crowd = block->crowd;
    planner *planner = &crowd->planner;
    kept_plan *kept = crowd->columns.kept;
    const uint64_t *globals = crowd->globals + crowd->domain->fact_words;
    for (size_t i = 0; i < block->count; i++)
        __builtin_prefetch(pool_words(&planner->pool, kept[block->rows[i]].next));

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
    situation situation = situation_for_move(crowd, block->worker, row);
    block->moves[i] = planner_move(&crowd->planner, &crowd->planner.workers[block->worker], cursor,
                                   &situation, columns->kept ? &columns->kept[row] : NULL);
    if (block->moves[i].next == 0) {
        block->moves[i] = (move){cursor, THRONG_NONE, THRONG_NONE, MOVE_AGAIN};
        crowd->counts[block->worker].moves--;
    }
}

/* For any node but a test of the agent's own facts. Returns THRONG_NONE once it has a move. */
static __attribute__((noinline)) uint32_t descend_otherwise(block *block, size_t i,
                                                            uint32_t number) {
    const crowd *crowd = block->crowd;
    const profiles *profiles = &crowd->planner.profiles;
    const node *node = profiles_node(profiles, number);
    if (node->key.label == NODE_GLOBALS)
        return table_find(&profiles->table, number,
                          crowd->globals[node->test.word] & node->test.mask);
    if (node->key.label != NODE_MISSING) {
        method_order order =
            method_order_of(crowd, block->worker, block->rows[i], block->method_salt);
        block->moves[i] = profiles_follow(profiles, number, NULL, &order);
    }
    if (node->key.label == NODE_MISSING || block->moves[i].next == 0)
        move_slowly(block, i);
    return THRONG_NONE;
}

/* Takes the listed agents one test further, and keeps those that have yet to reach a move. */
static size_t descend(block *block, uint16_t *agents, size_t count) {
    const table table = table_view(&block->crowd->planner.profiles.table);
    const node *nodes = table.records;
    uint64_t *const *words = block->crowd->columns.words;
    const uint32_t *rows = block->rows;
    size_t unresolved = 0;
    for (size_t at = 0; at < count; at++) {
        size_t i = agents[at];
        uint32_t number = block->nodes[i];
        const node *node = &nodes[number];
        if (__builtin_expect(node->key.label == NODE_AGENT, 1))
            number = table_find(&table, number, words[node->test.word][rows[i]] & node->test.mask);
        else if (node->key.label == NODE_INTERVAL)
            number =
                table_find(&table, number,
                           interval_side(&node->interval, words[node->interval.word][rows[i]]));
        else if ((number = descend_otherwise(block, i, number)) == THRONG_NONE)
            continue;
        block->moves[i] = nodes[number].move;
        block->nodes[i] = number;
        agents[unresolved] = (uint16_t)i;
        unresolved += nodes[number].key.label != NODE_MOVE;
    }
    return unresolved;
}

/* Takes agents through their cursors' entrances. They are those in `from`, or all if that is null.
 * Lists in `to` those that have yet to reach a move. With `tests`, it takes the first
 * test too, which means reading the facts of every agent. */
static inline __attribute__((always_inline)) size_t enter(block *block, const uint16_t *from,
                                                          size_t count, uint16_t *to, bool tests) {
    const profiles *profiles = &block->crowd->planner.profiles;
    const node *nodes = profiles->table.records;
    const _Atomic entrance *entrances = profiles->entrances;
    const _Atomic uint32_t *children = profiles->children;
    uint64_t *const *words = block->crowd->columns.words;
    const uint32_t *rows = block->rows;
    size_t unresolved = 0;
    for (size_t at = 0; at < count; at++) {
        size_t i = from ? from[at] : at;
        entrance entrance = entrance_of(entrances, block->cursors[i]);
        uint32_t number =
            tests ? node_past(children, entrance, words[entrance.word][rows[i]]) : entrance.node;
        block->moves[i] = nodes[number].move;
        bool goes_on = nodes[number].key.label != NODE_MOVE;
        if (tests || __builtin_expect(goes_on, 0)) {
            block->nodes[i] = number;
            to[unresolved] = (uint16_t)i;
            unresolved += goes_on;
        }
    }
    return unresolved;
}

static void descend_to_moves(block *block, uint16_t *unresolved, size_t count) {
    while (count > 0)
        count = descend(block, unresolved, count);
}

static void find_for(block *block, const uint16_t *agents, size_t count) {
    uint16_t unresolved[BLOCK_ROOM];
    descend_to_moves(block, unresolved, enter(block, agents, count, unresolved, false));
}

static recent_move *recent_slot(recent_move *recent, uint32_t cursor, uint64_t facts) {
    return &recent[(facts + cursor) * GOLDEN_RATIO >> (64 - RECENT_MOVE_BITS)];
}

/* Agents with one word of facts mostly repeat a few pairs of cursor and word.
 * Recalling those takes half the instructions of a test. */
static void recall_moves(block *block, recall *recall) {
    const uint64_t *column = block->crowd->columns.words[0];
    const uint32_t *rows = block->rows;
    recent_move *recent = recall->moves;
    uint16_t missed[BLOCK_ROOM];
    size_t misses = 0;
    for (size_t i = 0, count = block->count; i < count; i++) {
        const recent_move *slot = recent_slot(recent, block->cursors[i], column[rows[i]]);
        if (__builtin_expect(slot->cursor != block->cursors[i] || slot->facts != column[rows[i]],
                             0))
            missed[misses++] = (uint16_t)i;
        block->moves[i] = slot->move;
    }
    recall->credit =
        MIN(recall->credit + (int64_t)(block->count + 7) / 8 - (int64_t)misses, MISSES_FORGIVEN);
    if (misses == 0)
        return;
    find_for(block, missed, misses);
    FOR_ARRAY(i, missed, misses)
        if (!(block->moves[*i].flags & MOVE_AGAIN))
            *recent_slot(recent, block->cursors[*i], column[rows[*i]]) =
                (recent_move){block->moves[*i], column[rows[*i]], block->cursors[*i]};
}

/* Recalled moves last from tick to tick, so even a worker with one block gains by them. One
 * that misses too often stops, and tries again now and then. */
static bool recall_pays(const block *block, recall *recall) {
    const crowd *crowd = block->crowd;
    if (block->count < LEAST_RECALLED || crowd->domain->fact_words != 1 || crowd->domain->draws ||
        crowd->bar_words.count > 0)
        return false;
    if (recall->credit <= 0 && (recall->credit += (int64_t)block->count / RETRY_SHARE + 1) <= 0)
        return false;
    if (recall->epoch != crowd->planner.profiles.epoch) {
        memset(recall->moves, 0, sizeof recall->moves);
        recall->epoch = crowd->planner.profiles.epoch;
        recall->credit = MAX(recall->credit, MISSES_FORGIVEN / 2);
    }
    return true;
}

static size_t count_tested(const block *block, size_t sample) {
    const profiles *profiles = &block->crowd->planner.profiles;
    size_t tested = 0;
    for (size_t i = 0; i < sample; i++) {
        uint32_t first = entrance_of(profiles->entrances, block->cursors[i]).node;
        tested += profiles_node(profiles, first)->key.label > NODE_MOVE;
    }
    return tested;
}

/* All the ways give the same moves. A sample of the block tells which is fastest. */
void find_moves(block *block) {
    crowd *crowd = block->crowd;
    recall *recall = &crowd->recalls[block->worker];
    crowd->kernels->gather(crowd->columns.cursors, block->selection, block->cursors);
    if (crowd->domain->draws)
        block->method_salt = salt_for(crowd->seed, FOR_METHOD, crowd->tick);
    uint16_t list[BLOCK_ROOM];
    if (crowd->columns.kept) {
        find_for(block, list, follow_kept_plans(block, list));
        return;
    }
    size_t sample = MIN(block->count, SAMPLED_AGENTS), tested = count_tested(block, sample);
    if (tested > 0 && recall_pays(block, recall))
        recall_moves(block, recall);
    else if (tested > 0 && crowd->domain->fact_words > 0)
        descend_to_moves(block, list, enter(block, NULL, block->count, list, true));
    else
        descend_to_moves(block, list, enter(block, NULL, block->count, list, false));
}
