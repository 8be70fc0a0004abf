/* The hot path: one move for each agent of a block, in stages. Each stage is a short loop without
 * unpredictable branches, so the processor overlaps many agents' cache misses. */
#include "crowd/block.h"
#include "crowd/durations.h"
#include "crowd/formulas.h"
#include "crowd/redirection.h"

/* With more than a few words of facts, a block needs only some of them. */
static bool has_many_words(const crowd *crowd) {
    return crowd->domain->fact_words > 2;
}

/* Asks for what the next block will need of a column. Each stage does so for one or two, which
 * keeps memory busy during the arithmetic; the processor does not foresee reads that come in
 * bursts. */
static inline __attribute__((always_inline)) void
prefetch_column(const selection *next, const void *column, size_t item_size) {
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
    prefetch_column((block)->next, (block)->crowd->columns.name,                                   \
                    sizeof *(block)->crowd->columns.name)
#define PREFETCH_NEWS(block, name)                                                                 \
    prefetch_news(block, (block)->news.name, sizeof *(block)->news.name)

void crowd_prefetch(const crowd *crowd, const selection *selection) {
    const columns *columns = &crowd->columns;
    if (columns->used <= CHUNK_ROWS) /* So few rows stay in the cache. */
        return;
    prefetch_column(selection, columns->cursors, sizeof *columns->cursors);
    prefetch_column(selection, columns->numbers, sizeof *columns->numbers);
    prefetch_column(selection, columns->serials, sizeof *columns->serials);
}

static inline void note_beginning(block *block, size_t i, const action_info *action_infos,
                                  uint64_t *bank) {
    ptrdiff_t info = (ptrdiff_t)(int32_t)block->moves[i].begun + 1;
    block->timings[i] = action_infos[info].timing;
    bank[info * BEGUN_BANKS]++;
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

    const action_info *action_infos = crowd->action_infos;
    uint64_t *times_begun = crowd->counts[block->worker].times_begun;
    size_t first = 0, count = block->count;
    for (; first + BEGUN_BANKS <= count; first += BEGUN_BANKS)
#pragma GCC unroll 8
        for (size_t bank = 0; bank < BEGUN_BANKS; bank++)
            note_beginning(block, first + bank, action_infos, times_begun + bank);
    for (; first < count; first++)
        note_beginning(block, first, action_infos, times_begun);
    for (size_t i = 0; news.keys && i < block->count; i++)
        news.keys[i] = crowd->columns.keys[block->rows[i]];
    return any;
}

static void apply_changes(crowd *crowd, uint32_t row, range changes) {
    FOR_SLICE(change, crowd->domain->changes.items, changes) {
        uint64_t *word = &crowd->columns.words[change->word][row];
        *word = changed_word(change, *word);
    }
}

static __attribute__((noinline)) void apply_all_effects(crowd *crowd, uint32_t worker, uint32_t row,
                                                        uint32_t action) {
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

/* `completed` has the offset of the action_info of what each agent has completed. */
static inline __attribute__((always_inline)) void
apply_first_changes(const block *block, const uint32_t *completed, bool has_one_word) {
    uint64_t *const *words = block->crowd->columns.words, *first_word = words[0];
    const char *infos = (const char *)block->crowd->action_infos;
    const uint32_t *rows = block->rows;
#pragma GCC unroll 4
    for (size_t i = 0, count = block->count; i < count; i++) {
        const action_info *info = (const action_info *)(infos + completed[i]);
        uint64_t *word = (has_one_word ? first_word : words[info->word]) + rows[i];
        *word = (*word & info->keep) | info->set;
    }
}

static __attribute__((noinline)) void apply_effects(block *block) {
    crowd *crowd = block->crowd;
    const news *news = &block->news;
    uint32_t completed[BLOCK_ROOM];
    crowd->kernels->offset_if_flagged(news->ended, news->flags, block->count, THRONG_COMPLETED,
                                      sizeof(action_info), completed);
    if (has_many_words(crowd)) /* Neighbours are often at the same point of a plan. */
        PREFETCH_COLUMN(block, words[crowd->action_infos[completed[0] / sizeof(action_info)].word]);
    if (crowd->domain->fact_words == 1)
        apply_first_changes(block, completed, true);
    else
        apply_first_changes(block, completed, false);
    for (size_t i = 0; crowd->has_more_effects && i < block->count; i++)
        if (crowd->action_infos[completed[i] / sizeof(action_info)].has_more_effects)
            apply_all_effects(crowd, block->worker, block->rows[i], news->ended[i]);
}

static uint32_t due_after(const crowd *crowd, double seconds, uint64_t random_bits) {
    return (crowd_now(crowd) + round_ticks(seconds, crowd->tick_seconds, 1, random_bits)) &
           CLOCK_MASK;
}

/* Each stage has a short loop, so that the logarithms and divisions of many agents overlap. */
static __attribute__((noinline)) void time_odd_actions(block *block, uint64_t salt) {
    const crowd *crowd = block->crowd;
    const uint32_t *begun = block->news.begun;
    uint16_t odd[BLOCK_ROOM];
    uint64_t draws[BLOCK_ROOM];
    double seconds[BLOCK_ROOM];
    size_t count = 0;
    for (size_t i = 0; i < block->count; i++) {
        odd[count] = (uint16_t)i;
        count += crowd->action_infos[begun[i] + 1].has_odd_timing;
    }
    for (size_t at = 0; at < count; at++)
        draws[at] = draw(salt, key_at(&crowd->columns, block->rows[odd[at]]));
    for (size_t at = 0; at < count; at++)
        seconds[at] = service_seconds(crowd->domain, &crowd->domain->actions[begun[odd[at]]],
                                      crowd->columns.words, block->rows[odd[at]], draws[at]);
    if (crowd->minds)
        add_formula_seconds(block, odd, count, seconds);
    for (size_t at = 0; at < count; at++)
        block->due[odd[at]] = due_after(crowd, seconds[at], draws[at]);
}

static void start_delays(block *block) {
    crowd *crowd = block->crowd;
    uint64_t salt = salt_for(crowd->seed, FOR_DELAY, crowd->tick);
    for (size_t i = 0; i < block->count; i++) {
        if (!(block->news.flags[i] & MOVE_DELAYS))
            continue;
        uint32_t row = block->rows[i], *due = &crowd->columns.due[row];
        const frame *delayed = frame_of_row(crowd, row);
        uint32_t index = frame_index(delayed);
        uint64_t random_bits = draw(salt, key_at(&crowd->columns, row));
        block->news.flags[i] &= (uint16_t)~MOVE_DELAYS;
        if (!(frame_flags(delayed) & DELAY_DRAWN))
            *due = due_after(
                crowd, index == THRONG_NONE ? 0 : draw_value(&crowd->delays[index], random_bits),
                random_bits);
        else if (is_ahead(crowd, index))
            *due = index;
        else if (frame_flags(delayed) & DELAY_YIELDS)
            *due = due_after(crowd, 0, random_bits);
        else
            block->news.flags[i] |= MOVE_AGAIN;
    }
}

static void time_actions(block *block) {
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
    crowd->counts[block->worker].digest += crowd->kernels->time_moves(&moved);

    if (crowd->has_odd_actions)
        time_odd_actions(block, moved.salt);
    crowd->kernels->scatter(crowd->columns.due, block->selection, block->due);
    crowd->kernels->fill(crowd->columns.serials, block->selection, (uint32_t)crowd->tick);
}

/* Counts the moves that did more, or less, than begin an action, and frees leavers' rows. */
static void count_the_rest(block *block) {
    worker_counts *own = &block->crowd->counts[block->worker];
    columns *columns = &block->crowd->columns;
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
        columns->vacant[block->rows[i] / 64] |=
            (uint64_t)((block->news.flags[i] & THRONG_LEFT) != 0) << block->rows[i] % 64;
    /* A chunk that is opened in vain is closed by the next spawn. */
    for (size_t i = 0, opened = SIZE_MAX; left > 0 && i < block->count; i++)
        if (block->rows[i] / CHUNK_ROWS != opened)
            set_bit_in_pass(columns->team, columns->open_chunks,
                            opened = block->rows[i] / CHUNK_ROWS);
    own->finished += finished;
    own->left += left;
    own->again += again;
    own->asking += asking;
    own->silent += silent;
}

void crowd_step(crowd *crowd, uint32_t worker, const selection *selection,
                const struct selection *next, const news *news, size_t first) {
    block block; /* The struct is too large to clear. */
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
    crowd->counts[worker].moves += block.count;

    PREFETCH_COLUMN(&block, cursors);
    for (uint32_t word = 0; !has_many_words(crowd) && word < crowd->domain->fact_words; word++)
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
    if (crowd->minds && any & THRONG_COMPLETED)
        change_attributes(&block);
    time_actions(&block);
    if (any & MOVE_DELAYS)
        start_delays(&block);
    if (any & THRONG_BEGAN)
        count_the_rest(&block);
}
