/* The journeys' system: creating their records, and carrying them through edits and snapshots. */
#include "systems/news_blocks.h"
#include "systems/system.h"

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
    FOR_ARRAY(worker, journeys->workers, journeys->worker_count)
        release_lines(&worker->supply, world->arena.memory);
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

static bool save_journeys(const throng_world *world, arena *arena, saved_state *saved) {
    if (!times_journeys(world))
        return true;
    if (!NEW_LIST(arena, &saved->journeys, world->domain->goal_count))
        return false;
    size_t buckets = list_journeys(world, saved);
    if (buckets > UINT32_MAX || !NEW_LIST(arena, &saved->journey_buckets, buckets))
        return false;
    list_journeys(world, saved);
    return true;
}

static bool journeys_are_valid(const saved_state *saved) {
    uint32_t goals = saved->names.domain.goals.count;
    FOR_EACH(each, saved->journeys)
        if (each->goal >= goals)
            return false;
    FOR_EACH(filled, saved->journey_buckets)
        if (filled->goal >= goals || filled->bucket >= HISTOGRAM_BUCKETS)
            return false;
    return true;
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
    return true;
}

const system_def journeys_system = {
    .columns = {{SLOT_JOURNEYS, {.item_size = sizeof(uint32_t)}, .is_used = times_journeys},
                {SLOT_DELAYS, {.item_size = sizeof(delay)}, .is_used = times_delays}},
    .parts = {PART(88, journeys), PART(89, journey_buckets)},
    .init = init_journeys,
    .reserve = reserve_journeys,
    .release = release_journeys,
    .save = save_journeys,
    .is_valid = journeys_are_valid,
    .prepare = migrate_journeys};
