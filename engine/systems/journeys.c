#include "systems/system.h"

#include <string.h>

static unsigned dropped_bits(uint32_t ticks) {
    return ticks < 2 * BUCKETS_A_DOUBLING ? 0 : 24 - (unsigned)__builtin_clz(ticks);
}

static double middle_of_bucket(uint32_t bucket) {
    unsigned dropped = MAX(bucket / BUCKETS_A_DOUBLING, 1) - 1;
    double width = (double)((uint64_t)1 << dropped);
    return (bucket - dropped * BUCKETS_A_DOUBLING) * width + (width - 1) / 2;
}

static journey_record *record_for(journeys *journeys, memory *memory, uint32_t goal) {
    if (journeys->record_of[goal] == THRONG_NONE) {
        size_t count = journeys->records.count;
        if (!VECTOR_RESERVE(memory, &journeys->records, count + 1))
            return NULL;
        journey_record *record = memset(&journeys->records.items[count], 0, sizeof *record);
        record->goal = goal;
        record->shortest = UINT32_MAX;
        journeys->record_of[goal] = (uint32_t)journeys->records.count++;
    }
    return &journeys->records.items[journeys->record_of[goal]];
}

/* One who has given up a line, or finds every area closed, loses the time until it moves again. */
static void time_the_stuck(journeys *journeys, const crowd *crowd, delay *delays, size_t index) {
    uint16_t flags = crowd->news.flags[index];
    if (!journeys->may_have_stuck && !(flags & THRONG_STICKS))
        return;
    delay *own = &delays[news_row(&crowd->news, index)];
    uint32_t now_plus_one = crowd_now(crowd) + 1, since = own->stuck_since_plus_one;
    if (since != 0)
        own->seconds += (float)(((now_plus_one - since) & CLOCK_MASK) * crowd->tick_seconds);
    bool is_held = flags & THRONG_STICKS && (flags & THRONG_GAVE_UP || crowd->has_closed);
    if (is_held || since != 0)
        own->stuck_since_plus_one = is_held ? now_plus_one : 0;
    journeys->may_have_stuck |= is_held;
}

bool journeys_record(journeys *journeys, const crowd *crowd, uint64_t first_tick) {
    const news *news = &crowd->news;
    const uint32_t *starts = crowd->columns.attached[SLOT_JOURNEYS].items;
    delay *delays = crowd->columns.attached[SLOT_DELAYS].items;
    for (size_t index = journeys->next_index; index < news->count; index++) {
        if (delays)
            time_the_stuck(journeys, crowd, delays, index);
        if (!(news->flags[index] & THRONG_FINISHED))
            continue;
        uint32_t row = news_row(news, index), ticks = (uint32_t)crowd->tick - starts[row];
        if (crowd->tick - ticks < first_tick)
            continue;
        journey_record *record =
            record_for(journeys, crowd->memory, frame_goal(frame_of_row(crowd, row)));
        if (!record) {
            journeys->next_index = index;
            return false;
        }
        record->count++;
        record->ticks += ticks;
        record->delay_seconds += delays ? delays[row].seconds : 0;
        record->delay_count++;
        record->shortest = MIN(record->shortest, ticks);
        record->longest = MAX(record->longest, ticks);
        unsigned dropped = dropped_bits(ticks);
        record->buckets[dropped * BUCKETS_A_DOUBLING + (ticks >> dropped)]++;
    }
    journeys->next_index = 0;
    return true;
}

/* A percentile, by nearest rank. */
static double percentile(const journey_record *record, uint64_t percent) {
    uint64_t rank = (record->count * percent + 99) / 100;
    uint32_t bucket = 0;
    for (uint64_t seen = record->buckets[0]; seen < rank && bucket + 1 < JOURNEY_BUCKETS;)
        seen += record->buckets[++bucket];
    return MIN(MAX(middle_of_bucket(bucket), record->shortest), record->longest);
}

throng_journey_stats journeys_stats(const journeys *journeys, uint32_t goal, double tick_seconds) {
    if (journeys->record_of[goal] == THRONG_NONE)
        return (throng_journey_stats){0};
    const journey_record *record = &journeys->records.items[journeys->record_of[goal]];
    return (throng_journey_stats){
        .count = record->count,
        .mean = (double)record->ticks / (double)record->count * tick_seconds,
        .shortest = record->shortest * tick_seconds,
        .p50 = percentile(record, 50) * tick_seconds,
        .p90 = percentile(record, 90) * tick_seconds,
        .p99 = percentile(record, 99) * tick_seconds,
        .longest = record->longest * tick_seconds,
        .mean_delay = MAX(record->delay_seconds, 0) / (double)MAX(record->delay_count, 1)};
}

static bool times_journeys(const throng_world *world) {
    return world->def.times_journeys;
}

static bool times_delays(const throng_world *world) {
    return times_journeys(world) && has_areas(world);
}

static bool init_journeys(throng_world *world) {
    journeys *journeys = &world->journeys;
    size_t goals = world->domain->goal_count;
    journeys->may_have_stuck = world->crowd.tick > 0;
    return !times_journeys(world) ||
           ((journeys->record_of = ARENA_NEW(&world->arena, uint32_t, goals)) &&
            memset(journeys->record_of, 0xFF, goals * sizeof *journeys->record_of));
}

static void release_journeys(throng_world *world) {
    memory_release(world->arena.memory, world->journeys.records.items);
}

static bool save_journeys(const throng_world *world, arena *arena, saved_state *saved) {
    (void)arena;
    saved->journeys.items = world->journeys.records.items;
    saved->journeys.count = (uint32_t)world->journeys.records.count;
    return true;
}

static bool journeys_are_valid(const saved_state *saved) {
    for (uint32_t i = 0; i < saved->journeys.count; i++)
        if (saved->journeys.items[i].goal >= saved->names.domain.goals.count)
            return false;
    return true;
}

static bool migrate_journeys(throng_world *world, migration *from) {
    for (uint32_t i = 0; times_journeys(world) && i < from->saved->journeys.count; i++) {
        const journey_record *saved = &from->saved->journeys.items[i];
        uint32_t goal = from->crowd.translation.goals[saved->goal];
        if (goal == THRONG_NONE)
            continue;
        journey_record *record = record_for(&world->journeys, &world->memory, goal);
        if (!record)
            return false;
        *record = *saved;
        record->goal = goal;
    }
    return true;
}

const system_def journeys_system = {
    .columns = {{SLOT_JOURNEYS, {.item_size = sizeof(uint32_t)}, times_journeys},
                {SLOT_DELAYS, {.item_size = sizeof(delay)}, times_delays}},
    .parts = {PART(35, journeys)},
    .init = init_journeys,
    .release = release_journeys,
    .save = save_journeys,
    .is_valid = journeys_are_valid,
    .prepare = migrate_journeys};
