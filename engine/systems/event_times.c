#include "systems/news_blocks.h"
#include "systems/world.h"

bool reserve_pending_sets(throng_world *world, size_t words, size_t sets) {
    event_times *times = &world->event_times;
    if (times->sets.count + sets >= THRONG_NONE ||
        !VECTOR_RESERVE(&world->memory, &times->sets, times->sets.count + sets) ||
        !VECTOR_RESERVE(&world->memory, &times->first_sets, words))
        return false;
    while (times->first_sets.count < words)
        times->first_sets.items[times->first_sets.count++] = THRONG_NONE;
    return true;
}

bool prepare_event_timer(throng_world *world) {
    size_t words = world->crowd.columns.used / 64;
    return reserve_pending_sets(world, words, words);
}

bool is_pending(const throng_world *world, uint32_t event, uint32_t row) {
    const event_times *times = &world->event_times;
    for (pending_set *set = first_set(times, row / 64); set; set = next_set(times, set))
        if (set->event == event)
            return set->rows & bit_mask(row);
    return false;
}

static bool gives_detour(const throng_world *world, uint32_t event) {
    return world->scenario->events.items[event].then == THRONG_RESUME;
}

static pending_set *set_for(event_times *times, uint32_t event, size_t word) {
    pending_set *spare = NULL;
    for (pending_set *set = first_set(times, word); set; set = next_set(times, set)) {
        if (set->event == event)
            return set;
        spare = set->rows == 0 ? set : spare;
    }
    if (!spare) {
        ASSERT(times->sets.items && times->sets.count < times->sets.capacity, "room was reserved");
        spare = &times->sets.items[times->sets.count];
        *spare = (pending_set){.next = times->first_sets.items[word]};
        times->first_sets.items[word] = (uint32_t)times->sets.count++;
    }
    spare->event = event;
    return spare;
}

size_t add_pending(throng_world *world, uint32_t event, size_t word, uint64_t rows) {
    event_times *times = &world->event_times;
    pending_set *set = set_for(times, event, word);
    size_t added = count_bits(rows & ~set->rows);
    set->rows |= rows;
    if (added > 0 && atomic_fetch_add(&times->timers[event].unfinished, added) == 0) {
        times->running++;
        times->running_detours += gives_detour(world, event);
    }
    return added;
}

void start_event_timer(throng_world *world, uint32_t event, const uint32_t *rows, size_t count) {
    event_record *record = &world->event_times.timers[event].record;
    if (count == 0)
        return;
    ASSERT(rows[0] / 64 == rows[count - 1] / 64, "the rows share a word");
    uint64_t bits = count == 64 ? UINT64_MAX : 0;
    for (size_t i = 0; count < 64 && i < count; i++)
        bits |= bit_mask(rows[i]);
    if (record->agents == 0)
        record->start_tick = world->crowd.tick;
    record->agents += add_pending(world, event, rows[0] / 64, bits);
}

/* Agents that a worker has found to be done with an event, and has yet to take off its timer. A
 * worker keeps a few such tallies, so that it seldom writes to a timer, which all workers share. */
typedef struct timer_tally {
    uint32_t event, done;
} timer_tally;

enum { TALLIES = 16 };

static void hand_in(throng_world *world, timer_tally *counted) {
    event_times *times = &world->event_times;
    if (counted->done > 0 && atomic_fetch_sub(&times->timers[counted->event].unfinished,
                                              counted->done) == counted->done) {
        times->timers[counted->event].record.end_tick = world->crowd.tick;
        times->running--;
        times->running_detours -= gives_detour(world, counted->event);
    }
    counted->done = 0;
}

static bool is_done(const throng_world *world, uint32_t event, uint32_t row, uint16_t flags) {
    const crowd *crowd = &world->crowd;
    return flags & THRONG_FINISHED ||
           (gives_detour(world, event) &&
            frames_find_goal(&crowd->planner.frames, crowd->columns.cursors[row],
                             world->scenario->events.items[event].goal) == 0);
}

static void tally_if_done(throng_world *world, uint32_t row, uint16_t flags, timer_tally *tallies) {
    const event_times *times = &world->event_times;
    for (pending_set *set = first_set(times, row / 64); set; set = next_set(times, set)) {
        if (!(set->rows & bit_mask(row)) || !is_done(world, set->event, row, flags))
            continue;
        set->rows &= ~bit_mask(row);
        timer_tally *own = &tallies[set->event % TALLIES];
        if (own->event != set->event)
            hand_in(world, own);
        *own = (timer_tally){set->event, own->done + 1};
    }
}

void note_event_news(throng_world *world, uint32_t row, uint16_t flags) {
    if (world->event_times.running == 0)
        return;
    timer_tally tallies[TALLIES] = {0};
    tally_if_done(world, row, flags, tallies);
    FOR_ARRAY(each, tallies, TALLIES)
        hand_in(world, each);
}

typedef struct timing_pass {
    throng_world *world;
    uint16_t endings; /* The flags of news that may show an agent to be done. */
} timing_pass;

static void time_blocks(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const timing_pass *pass = context;
    const news *news = &pass->world->crowd.news;
    timer_tally tallies[TALLIES] = {0};
    for (size_t block = begin; block < end; block++) {
        uint32_t indices[NEWS_BLOCK_ROOM];
        size_t count = list_news_with(news, block, pass->endings, indices);
        FOR_ARRAY(index, indices, count)
            tally_if_done(pass->world, news_row(news, *index), news->flags[*index], tallies);
    }
    FOR_ARRAY(each, tallies, TALLIES)
        hand_in(pass->world, each);
}

bool time_events(throng_world *world) {
    size_t items = world->crowd.news.count;
    if (world->event_times.running == 0)
        return true;
    timing_pass pass = {world, THRONG_FINISHED};
    if (world->event_times.running_detours > 0)
        pass.endings |= THRONG_RESUMED | THRONG_REDIRECTED;
    if (news_may_have(&world->crowd.news, pass.endings))
        parallel_for(&world->crowd.team, news_block_count(items), items, time_blocks, &pass);
    return true;
}
