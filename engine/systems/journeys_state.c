/* The journeys' system: creating their records, and carrying them through edits and snapshots. */
#include "systems/news_blocks.h"
#include "systems/system.h"

#include <stdlib.h>

static bool times_journeys(const throng_world *world) {
    return world->def.times_journeys;
}

static bool times_delays(const throng_world *world) {
    return times_journeys(world) && has_areas(world);
}

static bool init_journeys(throng_world *world) {
    journeys *journeys = &world->journeys;
    if (!times_journeys(world))
        return true;
    journeys->may_have_stuck = world->crowd.tick > 0;
    journeys->workers =
        memory_zeroed(&world->memory, world->crowd.team.size, sizeof *journeys->workers);
    if (!journeys->workers)
        return false;
    journeys->worker_count = world->crowd.team.size;
    FOR_ARRAY(worker, journeys->workers, journeys->worker_count)
        if (!(worker->records =
                  ARENA_NEW(&world->arena, journey_record *, world->domain->goal_count)))
            return false;
    return true;
}

static bool reserve_journeys(throng_world *world, size_t peak) {
    return !times_journeys(world) ||
           VECTOR_RESERVE(&world->memory, &world->journeys.progress, news_block_count(peak));
}

static void release_journeys(throng_world *world) {
    journeys *journeys = &world->journeys;
    FOR_ARRAY(worker, journeys->workers, journeys->worker_count) {
        release_lines(&worker->supply, world->arena.memory);
        memory_release(world->arena.memory, worker->trips.items);
    }
    RELEASE_ALL(world->arena.memory, journeys->workers, journeys->progress.items);
}

/* Lists the totals, and the buckets too if their list has room. Returns how many buckets there are.
 */
static size_t list_journeys(const throng_world *world, saved_state *saved) {
    flat_histogram times = {0};
    saved->journeys.count = 0;
    size_t buckets = 0;
    for (uint32_t goal = 0; goal < world->domain->goal_count; goal++) {
        journey_totals sum = sum_journeys(&world->journeys, goal, &times);
        if (sum.count == 0)
            continue;
        saved->journeys.items[saved->journeys.count++] = (goal_journeys){goal, sum};
        for (uint32_t bucket = times.first; bucket < times.end; bucket++) {
            if (times.counts[bucket] > 0 && saved->journey_buckets.items)
                saved->journey_buckets.items[buckets] =
                    (journey_bucket){goal, bucket, times.counts[bucket]};
            buckets += times.counts[bucket] > 0;
        }
    }
    return buckets;
}

static int by_ends(const void *a, const void *b) {
    return memcmp(a, b, offsetof(trip, totals));
}

/* A snapshot has each trip once and in order, whichever workers recorded it. */
static bool save_trips(const throng_world *world, arena *arena, saved_state *saved) {
    size_t count;
    trip *all = saved->trips.items = list_trips(&world->journeys, arena, &count);
    if (!all || count > UINT32_MAX)
        return false;
    qsort(all, count, sizeof *all, by_ends);
    FOR_ARRAY(each, all, count)
        if (saved->trips.count > 0 && by_ends(each, &all[saved->trips.count - 1]) == 0)
            add_journey_totals(&all[saved->trips.count - 1].totals, &each->totals);
        else
            all[saved->trips.count++] = *each;
    return true;
}

static bool save_journeys(const throng_world *world, arena *arena, saved_state *saved) {
    if (!times_journeys(world))
        return true;
    if (!NEW_LIST(arena, &saved->journeys, world->domain->goal_count))
        return false;
    size_t buckets = list_journeys(world, saved);
    if (buckets > UINT32_MAX || !NEW_LIST(arena, &saved->journey_buckets, buckets))
        return false;
    list_journeys(world, saved);
    return save_trips(world, arena, saved);
}

static bool journeys_are_valid(const saved_state *saved) {
    uint32_t goals = saved->names.domain.goals.count;
    FOR_EACH(each, saved->journeys)
        if (each->goal >= goals)
            return false;
    FOR_EACH(filled, saved->journey_buckets)
        if (filled->goal >= goals || filled->bucket >= HISTOGRAM_BUCKETS)
            return false;
    FOR_EACH(each, saved->trips)
        if (each->totals.count == 0 || each->totals.count > UINT64_MAX / UINT32_MAX ||
            (each->area == THRONG_NONE ? each->goal >= goals
                                       : each->area >= saved->names.areas.count))
            return false;
    return true;
}

/* Takes and gives one more than a number, with 0 for none. */
static uint32_t renumber(uint32_t plus_one, hashes old, const uint32_t *numbers) {
    return plus_one - 1 < old.count ? numbers[plus_one - 1] + 1 : 0;
}

static origin migrate_origin(const migration *from, origin old) {
    return (origin){renumber(old.entry_plus_one, from->saved->names.entries, from->entries),
                    renumber(old.kind_plus_one, from->saved->names.kinds, from->kinds)};
}

/* A trip whose destination has gone is dropped. */
static bool migrate_trips(throng_world *world, const migration *from, trip_table *heir) {
    FOR_EACH(old, from->saved->trips) {
        bool has_area = old->area != THRONG_NONE;
        const trip own = {
            migrate_origin(from, old->origin), has_area ? from->areas[old->area] : THRONG_NONE,
            has_area ? THRONG_NONE : from->crowd.translation.goals[old->goal], old->totals};
        if (!make_room_for_trip(heir, &world->memory))
            return false;
        if (own.area < world->scenario->venue.written_count || own.goal != THRONG_NONE)
            add_trip(heir, &own);
    }
    return true;
}

static void migrate_origins(throng_world *world, const migration *from) {
    const columns *columns = &world->crowd.columns;
    origin *origins = columns->attached[SLOT_ORIGINS].items;
    for (uint32_t row = 0; origins && row < columns->used; row++) {
        origins[row] = migrate_origin(from, origins[row]);
        /* An older snapshot does not tell the first area from none. */
        if (!from->old_items[SLOT_ORIGINS] && visitor_at(&world->places, row)->stage == NO_VISIT)
            visitor_at(&world->places, row)->area = THRONG_NONE;
    }
}

/* The first worker takes over all that was recorded. */
static bool migrate_journeys(throng_world *world, migration *from) {
    journey_worker *heir = world->journeys.workers;
    const uint32_t *goals = from->crowd.translation.goals;
    if (!heir)
        return true;
    FOR_EACH(each, from->saved->journeys) {
        if (!journeys_make_room(heir, &world->memory))
            return false;
        if (goals[each->goal] != THRONG_NONE)
            add_journey_totals(&journey_record_for(heir, goals[each->goal])->totals, &each->totals);
    }
    FOR_EACH(filled, from->saved->journey_buckets) {
        if (!journeys_make_room(heir, &world->memory))
            return false;
        if (goals[filled->goal] != THRONG_NONE)
            histogram_add(&journey_record_for(heir, goals[filled->goal])->times, &heir->supply,
                          filled->bucket, filled->count);
    }
    return migrate_trips(world, from, &heir->trips);
}

const system_def journeys_system = {
    .columns = {{SLOT_JOURNEYS, {.item_size = sizeof(uint32_t)}, .is_used = times_journeys},
                {SLOT_DELAYS, {.item_size = sizeof(delay)}, .is_used = times_delays},
                {SLOT_ORIGINS, {.item_size = sizeof(origin)}, .is_used = times_delays}},
    .parts = {PART(88, journeys), PART(89, journey_buckets), PART(204, names.kinds),
              PART(205, trips)},
    .init = init_journeys,
    .reserve = reserve_journeys,
    .release = release_journeys,
    .save = save_journeys,
    .is_valid = journeys_are_valid,
    .prepare = migrate_journeys,
    .commit = migrate_origins};
