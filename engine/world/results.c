/* The public calls that measure a world. */
#include "systems/world.h"
#include "world/indices.h"

#include <stdlib.h>

static double mean(uint64_t sum, uint64_t count) {
    return count > 0 ? (double)sum / (double)count : 0;
}

throng_status throng_get_area_stats(const throng_world *world, uint32_t area,
                                    throng_area_stats *stats, throng_error *error) {
    REQUIRE(error, world && stats);
    TRY(find_area_by_id(world, area, &area, error));
    const struct area_state *now = &world->places.areas[area];
    bool is_warm = world->crowd.tick > world->warmup_tick;
    area_record record = is_warm ? places_record(&world->places, area) : (area_record){0};
    uint32_t longest_wait = is_warm ? places_longest_wait(&world->places, area) : 0;
    double tick_seconds = world->crowd.tick_seconds;
    *stats = (throng_area_stats){
        .open = now->open,
        .capacity = now->capacity,
        .travelling = world->places.counts[area].travelling,
        .queue = now->queue,
        .in_use = world->places.counts[area].in_use,
        .served = record.served,
        .abandoned = record.abandoned,
        .mean_queue = mean(record.queue_ticks, record.ticks),
        .mean_in_use = mean(record.in_use_ticks, record.ticks),
        .longest_queue = record.longest_queue,
        .most_in_use = record.most_in_use,
        .use = mean(record.limited_use_ticks, record.capacity_ticks),
        .mean_wait = mean(record.waited, record.served) * tick_seconds,
        .longest_wait = longest_wait * tick_seconds,
        .turned_away = record.turned_away,
        .unserved = now->queue + (world->floor.walk ? world->places.counts[area].travelling : 0)};
    uint32_t holds = world->places.venue->areas[area].holds;
    stats->holds = holds == UINT32_MAX ? 0 : holds == 0 ? THRONG_NO_ROOM : holds;
    stats->holders = target_count(world->domain) > 0 ? world->places.holders[area] : 0;
    stats->mean_delay =
        stats->mean_wait + MAX(record.held_up_seconds, 0) / (double)MAX(record.served, 1);
    return THRONG_OK;
}

throng_status throng_get_journey_stats(const throng_world *world, uint32_t goal,
                                       throng_journey_stats *stats, throng_error *error) {
    REQUIRE(error, world && stats && world->def.times_journeys);
    TRY(check_index(world, THRONG_GOAL, goal, error));
    *stats = journeys_stats(&world->journeys, goal, world->crowd.tick_seconds);
    return THRONG_OK;
}

/* Null if the agent idles, or will after its detours. */
static const frame *find_own_goal(const crowd *crowd, const frame *cursor) {
    const frames *frames = &crowd->planner.frames;
    uint32_t own = frames_own_goal(frames, (uint32_t)(cursor - frame_get(frames, 0)));
    return own == 0 ? NULL : frame_get(frames, own);
}

throng_status throng_will_leave(const throng_world *world, const throng_agent *agents, size_t count,
                                bool *leave, throng_error *error) {
    REQUIRE(error, world && ((agents && leave) || count == 0));
    const crowd *crowd = &world->crowd;
    for (size_t i = 0; i < count; i++) {
        uint32_t row = row_of(&crowd->columns, agents[i]);
        const frame *goal =
            row == THRONG_NONE ? NULL : find_own_goal(crowd, frame_of_row(crowd, row));
        leave[i] = has_queued_goals(&crowd->goal_queues, row)
                       ? last_queued(&crowd->goal_queues, row)->then == THRONG_LEAVE
                       : goal && frame_flags(goal) == THRONG_LEAVE;
    }
    return THRONG_OK;
}

/* A chain of frames may be thousands deep, and many agents share each. */
typedef struct known_goals {
    struct known_goal {
        uint32_t cursor;
        const frame *goal;
    } by_cursor[1024];
} known_goals;

static const frame *own_goal_frame(const crowd *crowd, known_goals *known, uint32_t row) {
    uint32_t cursor = crowd->columns.cursors[row];
    struct known_goal *last = &known->by_cursor[cursor % LENGTH(known->by_cursor)];
    if (last->cursor != cursor)
        *last = (struct known_goal){cursor, find_own_goal(crowd, frame_of_row(crowd, row))};
    return last->goal;
}

size_t throng_count_unfinished(const throng_world *world, uint64_t *journeys, size_t room) {
    if (!world)
        return 0;
    const crowd *crowd = &world->crowd;
    size_t count = journeys ? MIN(room, world->domain->goal_count) : 0;
    for (size_t goal = 0; goal < count; goal++)
        journeys[goal] = 0;
    known_goals known = {0};
    for (uint32_t row = 0; count > 0 && row < crowd->columns.used; row++) {
        const frame *goal =
            bit_get(crowd->columns.vacant, row) ? NULL : own_goal_frame(crowd, &known, row);
        if (goal && frame_goal(goal) < count)
            journeys[frame_goal(goal)]++;
    }
    return world->domain->goal_count;
}

enum { STAGES = THRONG_IN_QUEUE + 1, COUNTS_AN_ACTION = 2 * STAGES, ACTIVITIES = THRONG_STUCK + 1 };

static throng_headcount headcount_at(size_t index, uint64_t agents) {
    if (index < ACTIVITIES)
        return (throng_headcount){agents, (throng_activity)index, .action = THRONG_NONE};
    index -= ACTIVITIES;
    return (throng_headcount){agents, THRONG_ACTING, (uint32_t)(index / COUNTS_AN_ACTION),
                              (throng_stage)(index % STAGES),
                              .waits = index % COUNTS_AN_ACTION >= STAGES};
}

static void count_rows(const throng_world *world, uint64_t *restrict counts) {
    const columns *columns = &world->crowd.columns;
    for (uint32_t word = 0; word < columns->used / 64; word++)
        FOR_BITS(row, word * 64, ~columns->vacant[word]) {
            const frame *frame = frame_of_row(&world->crowd, row);
            throng_activity activity = activity_of(world, row);
            if (activity == THRONG_ACTING && frame->action != THRONG_NONE)
                counts[ACTIVITIES + (size_t)frame->action * COUNTS_AN_ACTION +
                       (size_t)frame->waits * STAGES + stage_at(world, row)]++;
            else
                counts[activity]++;
        }
}

static int largest_first(const void *a, const void *b) {
    const throng_headcount *left = a, *right = b;
    if (left->agents != right->agents)
        return left->agents > right->agents ? -1 : 1;
    uint64_t orders[2];
    for (int i = 0; i < 2; i++, left = right)
        orders[i] =
            (uint64_t)left->action << 8 | left->activity << 4 | left->stage << 1 | left->waits;
    return (orders[0] > orders[1]) - (orders[0] < orders[1]);
}

throng_status throng_count_heads(throng_world *world, const throng_headcount **counts,
                                 size_t *count, throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, counts && count);
    size_t size = ACTIVITIES + (size_t)world->domain->action_count * COUNTS_AN_ACTION;
    uint64_t *totals = memory_zeroed(&world->memory, size, sizeof *totals);
    TRY_MEMORY(error, totals);
    count_rows(world, totals);
    bool listed = true;
    world->headcounts.count = 0;
    for (size_t i = 0; i < size && listed; i++)
        listed = totals[i] == 0 ||
                 VECTOR_PUSH(&world->memory, &world->headcounts, headcount_at(i, totals[i]));
    memory_release(&world->memory, totals);
    TRY_MEMORY(error, listed);
    *counts = world->headcounts.items;
    *count = world->headcounts.count;
    if (*count > 1)
        qsort(world->headcounts.items, *count, sizeof **counts, largest_first);
    return THRONG_OK;
}

void throng_get_counters(const throng_world *world, throng_counters *counters) {
    if (!world || !counters)
        return;
    const crowd *crowd = &world->crowd;
    const stopwatch *watch = &world->stopwatch;
    uint64_t misses = planner_misses(&crowd->planner), active = crowd->columns.population;
    *counters = (throng_counters){
        .profile_hits = crowd_total(crowd).moves - misses,
        .profile_misses = misses,
        .profile_evictions = crowd->planner.evictions,
        .contended_inserts = world->contended_inserts,
        .ticks = crowd->tick,
        .finished = crowd_total(crowd).finished,
        .edits = world->edits,
        .active = active,
        .memory_bytes = world->memory.bytes,
        .bytes_per_agent = active ? (double)world->memory.bytes / (double)active : 0,
        .load_imbalance = watch->held ? 1 - (double)watch->worked / (double)watch->held : 0};
}

throng_status throng_time_phases(throng_world *world, bool on, throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    if (on)
        world->stopwatch.memory = &world->memory;
    else
        stopwatch_close(&world->stopwatch);
    return THRONG_OK;
}

throng_status throng_get_spans(const throng_world *world, const throng_span **spans, size_t *count,
                               throng_error *error) {
    REQUIRE(error, world && spans && count);
    if (!world->stopwatch.memory)
        return REFUSE(error, "phases are not being timed; call throng_time_phases first");
    *spans = world->stopwatch.spans.items;
    *count = world->stopwatch.spans.count;
    return THRONG_OK;
}
