#include "systems/journeys.h"

#include "systems/news_blocks.h"

enum { MOST_LINES_A_JOURNEY = 1 + MOST_LINES_A_COUNT, BLOCK_IS_DONE = UINT16_MAX };

_Static_assert(sizeof(journey_record) <= sizeof(tree_line), "a record takes one line");

static const journey_totals no_journeys = {.shortest = UINT32_MAX};

static bool has_room(const journey_worker *worker) {
    return spare_lines(&worker->supply) >= MOST_LINES_A_JOURNEY &&
           has_room_for_trip(&worker->trips);
}

bool journeys_make_room(journey_worker *worker, memory *memory) {
    return make_room_for_trip(&worker->trips, memory) &&
           (has_room(worker) || refill_lines(&worker->supply, memory));
}

journey_record *journey_record_for(journey_worker *worker, uint32_t goal) {
    if (!worker->records[goal]) {
        worker->records[goal] = take_lines(&worker->supply, 1);
        worker->records[goal]->totals = no_journeys;
    }
    return worker->records[goal];
}

typedef struct recording {
    journeys *journeys;
    const crowd *crowd;
    const places *places;
    uint64_t first_tick;
    const uint32_t *starts;
    delay *delays; /* This and the next are null without areas. */
    const origin *origins;
    /* Whether any agent may have been stuck before this pass, and so any news may end a delay. */
    bool had_stuck;
    atomic_bool is_short_of_room;
} recording;

/* One who has given up a line, or finds every area closed, loses the time until it moves again.
 * Doing this again in the same tick changes nothing. Returns whether the agent is now held. */
static bool time_if_stuck(const crowd *crowd, delay *own, uint16_t flags) {
    uint32_t now_plus_one = crowd_now(crowd) + 1, since = own->stuck_since_plus_one;
    if (since != 0)
        own->seconds += (float)(((now_plus_one - since) & CLOCK_MASK) * crowd->tick_seconds);
    bool is_held = flags & THRONG_STICKS && (flags & THRONG_GAVE_UP || crowd->has_closed);
    if (is_held || since != 0)
        own->stuck_since_plus_one = is_held ? now_plus_one : 0;
    return is_held;
}

static uint16_t flags_of_delays(bool had_stuck) {
    return had_stuck ? UINT16_MAX : THRONG_STICKS;
}

static void time_the_stuck(const recording *pass, size_t block) {
    const news *news = &pass->crowd->news;
    uint32_t indices[NEWS_BLOCK_ROOM];
    size_t count = list_news_with(news, block, flags_of_delays(pass->had_stuck), indices);
    bool has_held = false;
    FOR_ARRAY(index, indices, count)
        has_held |=
            time_if_stuck(pass->crowd, &pass->delays[news_row(news, *index)], news->flags[*index]);
    if (has_held && !pass->had_stuck)
        atomic_store_explicit(&pass->journeys->may_have_stuck, true, memory_order_relaxed);
}

static void record_journey(const recording *pass, journey_worker *worker, uint32_t row) {
    const crowd *crowd = pass->crowd;
    uint32_t ticks = (uint32_t)crowd->tick - pass->starts[row];
    if (crowd->tick - ticks < pass->first_tick)
        return;
    uint32_t goal = frame_goal(frame_of_row(crowd, row));
    const journey_totals own = {.shortest = ticks,
                                .longest = ticks,
                                .count = 1,
                                .ticks = ticks,
                                .delay =
                                    exact_seconds_of(pass->delays ? pass->delays[row].seconds : 0),
                                .delay_count = 1};
    journey_record *record = journey_record_for(worker, goal);
    add_journey_totals(&record->totals, &own);
    histogram_add(&record->times, &worker->supply, bucket_of(ticks), 1);
    if (!pass->origins)
        return;
    uint32_t area = visitor_at(pass->places, row)->area;
    bool is_written = area < pass->places->venue->written_count;
    add_trip(&worker->trips, &(trip){pass->origins[row], is_written ? area : THRONG_NONE,
                                     is_written ? THRONG_NONE : goal, own});
}

/* Goes on from the block's `done`th journey, and returns its new progress. */
static uint16_t record_block(const recording *pass, journey_worker *worker, size_t block,
                             uint16_t done) {
    const crowd *crowd = pass->crowd;
    uint32_t rows[NEWS_BLOCK_ROOM];
    size_t count = list_news_with(&crowd->news, block, THRONG_FINISHED, rows);
    FOR_ARRAY(row, rows, count) {
        *row = news_row(&crowd->news, *row);
        __builtin_prefetch(&pass->starts[*row]);
        __builtin_prefetch(&crowd->columns.cursors[*row]);
        if (!pass->delays)
            continue;
        __builtin_prefetch(&pass->delays[*row]);
        __builtin_prefetch(&pass->origins[*row]);
        __builtin_prefetch(visitor_at(pass->places, *row));
    }
    for (; done < count && has_room(worker); done++)
        record_journey(pass, worker, rows[done]);
    return done < count ? done : BLOCK_IS_DONE;
}

static void record_blocks(void *context, size_t begin, size_t end, uint32_t worker) {
    recording *pass = context;
    uint16_t *progress = pass->journeys->progress.items;
    for (size_t block = begin; block < end; block++) {
        if (progress[block] == BLOCK_IS_DONE)
            continue;
        if (pass->delays)
            time_the_stuck(pass, block);
        progress[block] =
            record_block(pass, &pass->journeys->workers[worker], block, progress[block]);
        if (progress[block] != BLOCK_IS_DONE) {
            atomic_store_explicit(&pass->is_short_of_room, true, memory_order_relaxed);
            return;
        }
    }
}

static bool start_pass(journeys *journeys, memory *memory, size_t blocks) {
    if (!VECTOR_RESERVE(memory, &journeys->progress, blocks))
        return false;
    memset(journeys->progress.items, 0, blocks * sizeof *journeys->progress.items);
    journeys->progress.count = blocks;
    return true;
}

bool journeys_record(journeys *journeys, crowd *crowd, const places *places, uint64_t first_tick) {
    if (!news_may_have(&crowd->news, THRONG_FINISHED | flags_of_delays(journeys->may_have_stuck)))
        return true;
    size_t blocks = news_block_count(crowd->news.count);
    if (journeys->progress.count == 0 && !start_pass(journeys, crowd->memory, blocks))
        return false;
    recording pass = {journeys,
                      crowd,
                      places,
                      first_tick,
                      crowd->columns.attached[SLOT_JOURNEYS].items,
                      crowd->columns.attached[SLOT_DELAYS].items,
                      crowd->columns.attached[SLOT_ORIGINS].items,
                      .had_stuck = journeys->may_have_stuck};
    for (;;) {
        parallel_for(&crowd->team, blocks, crowd->news.count, record_blocks, &pass);
        if (!pass.is_short_of_room)
            break;
        pass.is_short_of_room = false;
        FOR_ARRAY(worker, journeys->workers, journeys->worker_count)
            if (!journeys_make_room(worker, crowd->memory))
                return false;
    }
    journeys->progress.count = 0;
    return true;
}

journey_totals sum_journeys(const journeys *journeys, uint32_t goal, flat_histogram *times) {
    journey_totals sum = no_journeys;
    clear_flat_histogram(times);
    FOR_ARRAY(worker, journeys->workers, journeys->worker_count) {
        const journey_record *record = worker->records[goal];
        if (!record)
            continue;
        add_journey_totals(&sum, &record->totals);
        add_to_flat_histogram(times, &record->times);
    }
    return sum;
}

trip *list_trips(const journeys *journeys, arena *arena, size_t *count) {
    *count = 0;
    FOR_ARRAY(worker, journeys->workers, journeys->worker_count)
        *count += worker->trips.count;
    trip *trips = ARENA_NEW(arena, trip, *count), *next = trips;
    FOR_ARRAY(worker, journeys->workers, trips ? journeys->worker_count : 0)
        FOR_ARRAY(each, worker->trips.items, worker->trips.capacity)
            if (each->totals.count > 0)
                *next++ = *each;
    return trips;
}

/* A percentile, by nearest rank. */
static double percentile(const journey_totals *sum, const flat_histogram *times, uint64_t percent) {
    double ticks = time_at_rank(times, (sum->count * percent + 99) / 100);
    return MIN(MAX(ticks, sum->shortest), sum->longest);
}

throng_journey_stats journeys_stats(const journeys *journeys, uint32_t goal, double tick_seconds) {
    flat_histogram times = {0};
    journey_totals sum = sum_journeys(journeys, goal, &times);
    if (sum.count == 0)
        return (throng_journey_stats){0};
    return (throng_journey_stats){.count = sum.count,
                                  .mean = mean_ticks(&sum) * tick_seconds,
                                  .shortest = sum.shortest * tick_seconds,
                                  .p50 = percentile(&sum, &times, 50) * tick_seconds,
                                  .p90 = percentile(&sum, &times, 90) * tick_seconds,
                                  .p99 = percentile(&sum, &times, 99) * tick_seconds,
                                  .longest = sum.longest * tick_seconds,
                                  .mean_delay = mean_delay(&sum)};
}
