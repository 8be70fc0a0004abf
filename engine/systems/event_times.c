#include "systems/system.h"

static bool init_event_times(throng_world *world) {
    event_times *times = &world->event_times;
    size_t count = world->scenario->events.count;
    return (times->timers = ARENA_NEW(&world->arena, event_timer, count)) &&
           (times->running = ARENA_NEW(&world->arena, uint32_t, count));
}

static void release_event_times(throng_world *world) {
    if (world->event_times.timers)
        FOR_ARRAY(timer, world->event_times.timers, world->scenario->events.count)
            memory_release(world->arena.memory, timer->pending.items);
}

static bool cover_words(memory *memory, event_timer *timer, size_t count) {
    if (!VECTOR_RESERVE(memory, &timer->pending, count))
        return false;
    while (timer->pending.count < count)
        timer->pending.items[timer->pending.count++] = 0;
    return true;
}

bool prepare_event_timer(throng_world *world, uint32_t event) {
    return cover_words(&world->memory, &world->event_times.timers[event],
                       world->crowd.columns.used / 64);
}

bool is_pending(const throng_world *world, uint32_t event, uint32_t row) {
    const event_timer *timer = &world->event_times.timers[event];
    return row / 64 < timer->pending.count && bit_get(timer->pending.items, row);
}

static void add_unfinished(event_times *times, uint32_t event, size_t count) {
    if (times->timers[event].unfinished == 0 && count > 0)
        times->running[times->running_count++] = event;
    times->timers[event].unfinished += count;
}

void start_event_timer(throng_world *world, uint32_t event, const uint32_t *rows, size_t count) {
    event_timer *timer = &world->event_times.timers[event];
    if (count == 0)
        return;
    uint64_t *pending = &timer->pending.items[rows[0] / 64], bits = count == 64 ? UINT64_MAX : 0;
    for (size_t i = 0; count < 64 && i < count; i++)
        bits |= bit_mask(rows[i]);
    size_t added = count_bits(bits & ~*pending);
    *pending |= bits;
    if (timer->record.agents == 0)
        timer->record.start_tick = world->crowd.tick;
    timer->record.agents += added;
    add_unfinished(&world->event_times, event, added);
}

static bool is_done(const throng_world *world, const event *event, uint32_t row, uint16_t flags) {
    const crowd *crowd = &world->crowd;
    return flags & THRONG_FINISHED ||
           (event->then == THRONG_RESUME &&
            frames_find_goal(&crowd->planner.frames, crowd->columns.cursors[row], event->goal) ==
                0);
}

void note_event_news(throng_world *world, uint32_t row, uint16_t flags) {
    event_times *times = &world->event_times;
    for (uint32_t i = times->running_count; i-- > 0;) {
        uint32_t event = times->running[i];
        event_timer *timer = &times->timers[event];
        if (!is_pending(world, event, row) ||
            !is_done(world, &world->scenario->events.items[event], row, flags))
            continue;
        bit_clear(timer->pending.items, row);
        if (--timer->unfinished > 0)
            continue;
        timer->record.end_tick = world->crowd.tick;
        memory_release(&world->memory, timer->pending.items);
        *timer = (event_timer){.record = timer->record};
        times->running[i] = times->running[--times->running_count];
    }
}

/* Most news is of no concern, so it is looked through many items at a time. */
bool time_events(throng_world *world) {
    const news *news = &world->crowd.news;
    const event_times *times = &world->event_times;
    uint16_t endings = THRONG_FINISHED;
    for (uint32_t i = 0; i < times->running_count; i++)
        if (world->scenario->events.items[times->running[i]].then == THRONG_RESUME)
            endings |= THRONG_RESUMED | THRONG_REDIRECTED;
    for (size_t first = 0; times->running_count > 0 && first < news->count; first += 256) {
        size_t end = MIN(first + 256, news->count);
        uint16_t seen = 0;
        for (size_t index = first; index < end; index++)
            seen |= news->flags[index];
        for (size_t index = first; seen & endings && index < end; index++)
            if (news->flags[index] & endings)
                note_event_news(world, news_row(news, index), news->flags[index]);
    }
    return true;
}

/* Words past the last pending agent are left out, so that equal runs save equal bytes. */
static size_t words_in_use(const event_timer *timer) {
    size_t count = timer->pending.count;
    while (count > 0 && timer->pending.items[count - 1] == 0)
        count--;
    return count;
}

static bool save_event_times(const throng_world *world, arena *arena, saved_state *saved) {
    const event_timer *timers = world->event_times.timers;
    size_t total = 0;
    if (!NEW_LIST(arena, &saved->event_records, world->scenario->events.count))
        return false;
    for (uint32_t i = 0; i < saved->event_records.count; i++) {
        saved->event_records.items[i] = timers[i].record;
        total += saved->event_records.items[i].word_count = words_in_use(&timers[i]);
    }
    if (total > UINT32_MAX || !NEW_LIST(arena, &saved->pending_words, total))
        return false;
    uint64_t *word = saved->pending_words.items;
    for (uint32_t i = 0; i < saved->event_records.count; i++)
        for (size_t at = 0; at < saved->event_records.items[i].word_count; at++)
            *word++ = timers[i].pending.items[at];
    return true;
}

static bool event_times_are_valid(const saved_state *saved) {
    size_t first = 0;
    for (uint32_t i = 0; i < saved->event_records.count; i++) {
        uint64_t count = saved->event_records.items[i].word_count;
        if (count > saved->columns->used / 64 || count > saved->pending_words.count - first)
            return false;
        for (size_t at = 0; at < count; at++)
            if (saved->pending_words.items[first++] & saved->columns->vacant[at])
                return false;
    }
    return first == saved->pending_words.count &&
           saved->event_records.count <= saved->names.events.count;
}

static bool migrate_event_times(throng_world *world, migration *from) {
    const saved_state *saved = from->saved;
    size_t first = 0;
    for (uint32_t was = 0; was < saved->event_records.count;
         first += saved->event_records.items[was++].word_count) {
        uint32_t now = from->events[was];
        if (now == THRONG_NONE || world->scenario->events.items[now].goal == THRONG_NONE)
            continue;
        event_timer *timer = &world->event_times.timers[now];
        timer->record = saved->event_records.items[was];
        if (timer->record.word_count > 0 &&
            !cover_words(&world->memory, timer, timer->record.word_count))
            return false;
        for (size_t at = 0; at < timer->pending.count; at++) {
            timer->pending.items[at] = saved->pending_words.items[first + at];
            add_unfinished(&world->event_times, now, count_bits(timer->pending.items[at]));
        }
    }
    return true;
}

static void validate_event_times(const throng_world *world) {
    const event_times *times = &world->event_times;
    for (uint32_t i = 0; i < times->running_count; i++) {
        const event_timer *timer = &times->timers[times->running[i]];
        size_t pending = 0;
        for (size_t word = 0; word < words_in_use(timer); word++) {
            ASSERT(!(timer->pending.items[word] & world->crowd.columns.vacant[word]),
                   "an agent that has gone is done with every event");
            pending += count_bits(timer->pending.items[word]);
        }
        ASSERT(pending > 0 && pending == timer->unfinished, "a running event counts its agents");
    }
}

const system_def event_times_system = {.parts = {PART(60, event_records), PART(61, pending_words)},
                                       .init = init_event_times,
                                       .release = release_event_times,
                                       .validate = validate_event_times,
                                       .save = save_event_times,
                                       .is_valid = event_times_are_valid,
                                       .prepare = migrate_event_times};
