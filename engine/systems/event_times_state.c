/* The system of events' times: creating it, and carrying it through edits and snapshots. */
#include "systems/system.h"

static bool init_event_times(throng_world *world) {
    world->event_times.timers =
        ARENA_NEW(&world->arena, event_timer, world->scenario->events.count);
    return world->event_times.timers;
}

static void release_event_times(throng_world *world) {
    event_times *times = &world->event_times;
    RELEASE_ALL(world->arena.memory, times->sets.items, times->first_sets.items);
}

/* Words are saved in order of event and then of row, so that equal runs save equal bytes. */
static bool save_event_times(const throng_world *world, arena *arena, saved_state *saved) {
    const event_times *times = &world->event_times;
    size_t events = world->scenario->events.count, total = 0;
    size_t *next_words = ARENA_NEW(arena, size_t, events);
    if (!next_words || !NEW_LIST(arena, &saved->event_records, events))
        return false;
    FOR_EACH(set, times->sets)
        next_words[set->event] += set->rows != 0;
    for (size_t event = 0; event < events; event++) {
        event_record *record = &saved->event_records.items[event];
        *record = times->timers[event].record;
        record->word_count = next_words[event];
        next_words[event] = total;
        total += record->word_count;
    }
    if (!NEW_LIST(arena, &saved->pending_words, total) ||
        !NEW_LIST(arena, &saved->pending_offsets, total))
        return false;
    for (uint32_t word = 0; word < times->first_sets.count; word++)
        for (pending_set *set = first_set(times, word); set; set = next_set(times, set)) {
            if (set->rows == 0)
                continue;
            saved->pending_offsets.items[next_words[set->event]] = word;
            saved->pending_words.items[next_words[set->event]++] = set->rows;
        }
    return true;
}

/* Where the `at`th saved word of an event lies, if that event's words start at `first`. */
static size_t offset_of_word(const saved_state *saved, size_t first, size_t at) {
    return saved->pending_offsets.count > 0 ? saved->pending_offsets.items[first + at] : at;
}

static bool event_times_are_valid(const saved_state *saved) {
    size_t first = 0, total = saved->pending_words.count;
    if (saved->pending_offsets.count > 0 && saved->pending_offsets.count != total)
        return false;
    FOR_EACH(record, saved->event_records) {
        if (record->word_count > total - first)
            return false;
        for (size_t at = 0; at < record->word_count; at++) {
            size_t word = offset_of_word(saved, first, at);
            if (word >= saved->columns->used / 64 ||
                saved->pending_words.items[first + at] & saved->columns->vacant[word])
                return false;
        }
        first += record->word_count;
    }
    return first == total && saved->event_records.count <= saved->names.events.count;
}

static bool migrate_event_times(throng_world *world, migration *from) {
    const saved_state *saved = from->saved;
    if (saved->pending_words.count > 0 &&
        !reserve_pending_sets(world, saved->columns->used / 64, saved->pending_words.count))
        return false;
    size_t first = 0;
    for (uint32_t was = 0; was < saved->event_records.count;
         first += saved->event_records.items[was++].word_count) {
        uint32_t now = from->events[was];
        if (now == THRONG_NONE || world->scenario->events.items[now].goal == THRONG_NONE)
            continue;
        const event_record *record = &saved->event_records.items[was];
        world->event_times.timers[now].record = *record;
        for (size_t at = 0; at < record->word_count; at++)
            add_pending(world, now, offset_of_word(saved, first, at),
                        saved->pending_words.items[first + at]);
    }
    return true;
}

static void validate_event_times(const throng_world *world) {
    const event_times *times = &world->event_times;
    size_t pending = 0, unfinished = 0, running = 0;
    for (size_t word = 0; word < times->first_sets.count; word++)
        for (pending_set *set = first_set(times, word); set; set = next_set(times, set)) {
            ASSERT(!(set->rows && set->rows & world->crowd.columns.vacant[word]),
                   "an agent that has gone is done with every event");
            pending += count_bits(set->rows);
        }
    FOR_ARRAY(timer, times->timers, world->scenario->events.count) {
        unfinished += timer->unfinished;
        running += timer->unfinished > 0;
    }
    ASSERT(pending == unfinished && running == times->running, "the timers count their agents");
}

const system_def event_times_system = {
    .parts = {PART(60, event_records), PART(61, pending_words), PART(87, pending_offsets)},
    .init = init_event_times,
    .release = release_event_times,
    .validate = validate_event_times,
    .save = save_event_times,
    .is_valid = event_times_are_valid,
    .prepare = migrate_event_times};
