#include "systems/journeys.h"

#include "systems/news_blocks.h"

#include <math.h>

enum { MOST_LINES_A_JOURNEY = 1 + MOST_LINES_A_COUNT, BLOCK_IS_DONE = UINT16_MAX };

_Static_assert(sizeof(journey_record) <= sizeof(tree_line), "a record takes one line");

static const journey_totals no_journeys = {.shortest = UINT32_MAX};

#define ONE_SECOND (UINT64_C(1) << FRACTION_BITS)

/* Only a forged snapshot can hold a time that is too large to convert, or is no number. */
exact_seconds exact_seconds_of(double seconds) {
    if (!(fabs(seconds) < 0x1p52))
        return (exact_seconds){0};
    int64_t whole = (int64_t)seconds;
    int64_t fraction = (int64_t)((seconds - (double)whole) * ONE_SECOND);
    return (exact_seconds){(uint64_t)(whole - (fraction < 0)), (uint64_t)fraction % ONE_SECOND};
}

static double seconds_of(exact_seconds time) {
    return (double)(int64_t)time.whole + (double)time.fraction / ONE_SECOND;
}

void add_journey_totals(journey_totals *sum, const journey_totals *added) {
    uint64_t fraction = sum->delay.fraction + added->delay.fraction;
    sum->shortest = MIN(sum->shortest, added->shortest);
    sum->longest = MAX(sum->longest, added->longest);
    sum->count += added->count;
    sum->ticks += added->ticks;
    sum->delay.whole += added->delay.whole + fraction / ONE_SECOND;
    sum->delay.fraction = fraction % ONE_SECOND;
    sum->delay_count += added->delay_count;
}

static bool has_room(const journey_worker *worker) {
    return spare_lines(&worker->supply) >= MOST_LINES_A_JOURNEY;
}

bool journeys_make_room(journey_worker *worker, memory *memory) {
    return has_room(worker) || refill_lines(&worker->supply, memory);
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
    uint64_t first_tick;
    const uint32_t *starts;
    delay *delays; /* May be null. */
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
    journey_record *record = journey_record_for(worker, frame_goal(frame_of_row(crowd, row)));
    add_journey_totals(
        &record->totals,
        &(journey_totals){.shortest = ticks,
                          .longest = ticks,
                          .count = 1,
                          .ticks = ticks,
                          .delay = exact_seconds_of(pass->delays ? pass->delays[row].seconds : 0),
                          .delay_count = 1});
    histogram_add(&record->times, &worker->supply, bucket_of(ticks), 1);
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
        if (pass->delays)
            __builtin_prefetch(&pass->delays[*row]);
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

bool journeys_record(journeys *journeys, crowd *crowd, uint64_t first_tick) {
    if (!news_may_have(&crowd->news, THRONG_FINISHED | flags_of_delays(journeys->may_have_stuck)))
        return true;
    size_t blocks = news_block_count(crowd->news.count);
    if (journeys->progress.count == 0 && !start_pass(journeys, crowd->memory, blocks))
        return false;
    recording pass = {journeys,
                      crowd,
                      first_tick,
                      crowd->columns.attached[SLOT_JOURNEYS].items,
                      crowd->columns.attached[SLOT_DELAYS].items,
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
                                  .mean = (double)sum.ticks / (double)sum.count * tick_seconds,
                                  .shortest = sum.shortest * tick_seconds,
                                  .p50 = percentile(&sum, &times, 50) * tick_seconds,
                                  .p90 = percentile(&sum, &times, 90) * tick_seconds,
                                  .p99 = percentile(&sum, &times, 99) * tick_seconds,
                                  .longest = sum.longest * tick_seconds,
                                  .mean_delay = MAX(seconds_of(sum.delay), 0) /
                                                (double)MAX(sum.delay_count, 1)};
}
