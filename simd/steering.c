/* Cuts strips into blocks of walkers, and finds the neighbours and the walls of each. */
#include "simd/steering.h"

#include "simd/steering_model.h"

#define WIDEST_BLOCK 32.0F
/* A sleeper wakes a step before it would be pushed, by anyone who wants to go at this speed. */
#define WAKING_SLACK (STANDING_REACH + 0.3F)
#define WAKING_SPEED 0.02F
/* One who stands falls asleep once it moves more slowly than this, unless it is held up. */
#define RESTING_SPEED 0.02F
#define RESTING_DELAY 0.5F

/* It is also true of those who sleep. */
static inline mask may_sleep(reals leeway) {
    return is_less(all(MAY_SLEEP / 2), leeway);
}

static inline mask is_asleep(reals leeway) {
    return is_less(all(ASLEEP - 1), leeway);
}

static uint32_t list_due(const float *leeway, uint32_t first, uint32_t end, uint32_t *due) {
    uint32_t count = 0;
    for (; first < end; first += 64) {
        uint32_t length = MIN(end - first, 64);
        uint64_t has_leeway = 0;
        for (uint32_t i = 0; i < length; i += LANES) {
            reals left = load_some(leeway + first + i, MIN(length - i, LANES));
            has_leeway |= bits_of(is_less(choose(may_sleep(left), all(MAY_SLEEP), all(0)), left))
                          << i;
        }
        uint64_t bits = ~has_leeway & bits_below(length);
        compress_indexes(bits, first, due + count);
        count += count_bits(bits);
    }
    return count;
}

static uint32_t aim(const steering_job *shared, uint32_t first, uint32_t end) {
    const steering_job job = *shared;
    uint32_t sleepers = 0;
    for (uint32_t i = first; i < end; i += LANES) {
        uint32_t count = MIN(end - i, LANES);
        const float *columns[] = {job.x,          job.y,           job.gait.aim_x, job.gait.aim_y,
                                  job.gait.speed, job.gait.leeway, job.want_x,     job.want_y};
#pragma GCC unroll 8
        for (size_t c = 0; c < LENGTH(columns); c++)
            __builtin_prefetch(columns[c] + i + 512);
        pair at = load_pair(job.x, job.y, i, count);
        pair goal = load_pair(job.gait.aim_x, job.gait.aim_y, i, count);
        pair way = {goal.x - at.x, goal.y - at.y};
        reals distance = most(root(dot(way, way)), all(BRAKING_METRES));
        pair want = scaled(way, load_some(job.gait.speed + i, count) / distance);
        store_some(job.want_x + i, count, want.x);
        store_some(job.want_y + i, count, want.y);
        sleepers += count_bits(bits_of(is_asleep(load_some(job.gait.leeway + i, count))));
    }
    return sleepers;
}

static inline mask is_stirring(pair want) {
    return is_less(all(WAKING_SPEED * WAKING_SPEED), dot(want, want));
}

static inline bool has_stirring(const steering_job *job, const run *runs) {
    uint64_t any = 0;
    for (int strip = 0; strip < 3; strip++)
        for (uint32_t i = runs[strip].begin; i < runs[strip].end; i += LANES)
            any |= bits_of(is_stirring(
                load_pair(job->want_x, job->want_y, i, MIN(runs[strip].end - i, LANES))));
    return any != 0;
}

static inline reals leeway_of_sleepers(const steering_job *job, const block *b) {
    reals leeway = all(ASLEEP);
    FOR_NEIGHBOURS(other, job, b)
        leeway = choose(is_stirring(other.want) &
                            is_less(other.slack, all(job->calibration.reach + WAKING_SLACK)),
                        all(0), leeway);
    return leeway;
}

static inline void replace(float *column, const block *b, mask which, reals values) {
    store_some(column + b->first, b->count,
               choose(which, values, load_some(column + b->first, b->count)));
}

/* Undoes whatever the model did to sleepers. One that is woken is steered from the next pace on,
 * since some of its neighbours may be parked until then. */
static inline void hold_sleepers(const steering_job *job, const block *b, mask sleepers,
                                 reals delay) {
    replace(job->next_x, b, sleepers, b->at.x);
    replace(job->next_y, b, sleepers, b->at.y);
    replace(job->gait.delay, b, sleepers, delay);
    replace(job->gait.leeway, b, sleepers, leeway_of_sleepers(job, b));
}

static inline void put_to_sleep(const steering_job *job, const block *b, mask standers) {
    pair next = load_pair(job->next_x, job->next_y, b->first, b->count);
    pair step = {next.x - b->at.x, next.y - b->at.y};
    float least_step = RESTING_SPEED * job->seconds;
    mask rests = standers & is_less(dot(step, step), all(least_step * least_step)) &
                 is_less(load_some(job->gait.delay + b->first, b->count), all(RESTING_DELAY));
    replace(job->gait.aim_x, b, rests, next.x);
    replace(job->gait.aim_y, b, rests, next.y);
    replace(job->gait.leeway, b, rests, all(ASLEEP));
}

/* The first slot from `slot` to `end` that is not west of `limit`. */
static inline uint32_t pass_west_of(const float *x, uint32_t slot, uint32_t end, float limit) {
    for (; slot + 2 * LANES <= end; slot += 2 * LANES) {
        uint32_t passed = count_less(load_some(x + slot, LANES), all(limit)) +
                          count_less(load_some(x + slot + LANES, LANES), all(limit));
        if (passed < 2 * LANES)
            return slot + passed;
    }
#if defined(SIMD_AVX512)
    window rest = load_window(x, (run){slot, end}, FAR_EAST);
    return slot + count_less(rest.low, all(limit)) + count_less(rest.high, all(limit));
#else
    while (slot < end && x[slot] < limit)
        slot++;
    return slot;
#endif
}

static inline uint32_t search_west_of(const float *x, uint32_t slot, uint32_t end, float limit) {
    while (end - slot > 4 * LANES) {
        uint32_t middle = slot + (end - slot) / 2;
        slot = x[middle] < limit ? middle : slot;
        end = x[middle] < limit ? end : middle;
    }
    return slot;
}

static inline int nearest_cell(int index, int count) {
    return MAX(MIN(index, count - 1), 0);
}

static inline int cell_column(const wall_cells *cells, float x) {
    return nearest_cell((int)(x * WALL_CELLS_PER_METRE) - cells->first_column, cells->columns);
}

static inline void find_walls(const steering_job *job, block *b, uint32_t strip, float west,
                              float east) {
    for (uint32_t i = 0; i < job->wall_row_count; i++) {
        const wall_cells *cells = &job->walls[i];
        int row = nearest_cell((int)strip / 2 - cells->first_row, cells->rows);
        const uint32_t *starts = cells->starts + (ptrdiff_t)row * cells->columns;
        int cell = cell_column(cells, west);
        b->walls[i] = (run){starts[cell], starts[cell_column(cells, east) + 1]};
        b->second_cells[i] = starts[cell + 1];
    }
}

/* The strip to the north is the first to read a neighbour's columns. */
static inline void prefetch_block(const steering_job *job, uint32_t own, uint32_t north) {
    enum { AHEAD = 96 };
    const void *neighbours[] = {job->x, job->y, job->gait.radius, job->want_x, job->want_y};
    const void *others[] = {job->gait.speed, job->gait.delay, job->gait.leeway,
                            job->gait.rows,  job->next_x,     job->next_y};
#pragma GCC unroll 8
    for (size_t i = 0; i < LENGTH(neighbours); i++)
        __builtin_prefetch((const float *)neighbours[i] + north + AHEAD);
#pragma GCC unroll 8
    for (size_t i = 0; i < LENGTH(others); i++)
        __builtin_prefetch((const float *)others[i] + own + AHEAD);
}

/* How far east and west each lane can see in the strip that is `north` strips from its own. It is
 * the start of the series for the root, which errs on the long side. */
static inline reals reach_in_strip(const block *b, uint32_t strip, int north) {
    if (north == 0)
        return all(STRIP_METRES);
    reals gap = b->at.y - (float)(strip + (north > 0)) * STRIP_METRES;
    return STRIP_METRES - gap * gap * (0.5F * STRIPS_PER_METRE);
}

/* Steers slots from `b->first` to `end` - 1, which are in one strip. */
static inline void steer_in_strip(const steering_job *job, block *b, uint32_t strip, uint32_t end) {
    const uint32_t *starts = job->strip_starts + strip - 1;
    run runs[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        runs[i].begin = runs[i].end =
            b->first == starts[1]
                ? starts[i]
                : search_west_of(job->x, starts[i], starts[i + 1], job->x[b->first] - STRIP_METRES);
    for (; b->first < end; b->first += b->count) {
        b->count = MIN(end - b->first, LANES);
        float west = job->x[b->first];
        if (job->x[b->first + b->count - 1] > west + WIDEST_BLOCK)
            b->count = count_bits(
                bits_below(b->count) &
                bits_of(is_less(load_some(job->x + b->first, b->count), all(west + WIDEST_BLOCK))));
        float east = job->x[b->first + b->count - 1];
        b->at = load_pair(job->x, job->y, b->first, b->count);
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++)
            runs[i] = (run){pass_west_of(job->x, runs[i].begin, starts[i + 1], west - STRIP_METRES),
                            pass_west_of(job->x, runs[i].end, starts[i + 1], east + STRIP_METRES)};
        prefetch_block(job, b->first, runs[2].end);
        reals leeway = load_some(job->gait.leeway + b->first, b->count);
        mask sleepers = is_asleep(leeway), standers = may_sleep(leeway) & ~sleepers;
        bool all_sleep = bits_of(sleepers) == bits_below(b->count);
        if (all_sleep && !has_stirring(job, runs)) {
            store_some(job->next_x + b->first, b->count, b->at.x);
            store_some(job->next_y + b->first, b->count, b->at.y);
            continue;
        }
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++)
            find_lane_runs(job->x, b, runs[i], reach_in_strip(b, strip, i - 1), &b->neighbours[i]);
        b->radius = load_some(job->gait.radius + b->first, b->count);
        b->speed = load_some(job->gait.speed + b->first, b->count);
        reals delay = load_some(job->gait.delay + b->first, b->count);
        if (!all_sleep) {
            find_walls(job, b, strip, west, east);
            steer_block(job, b);
        }
        if (bits_of(standers))
            put_to_sleep(job, b, standers);
        if (bits_of(sleepers))
            hold_sleepers(job, b, sleepers, delay);
    }
}

static void steer(const steering_job *shared, uint32_t first, uint32_t end) {
    const steering_job job = *shared;
    neighbour_body kept[MOST_KEPT];
    for (block b = {.first = first, .kept = kept}; b.first < end;) {
        uint32_t strip = (uint32_t)(job.y[b.first] * STRIPS_PER_METRE);
        steer_in_strip(&job, &b, strip, MIN(job.strip_starts[strip + 1], end));
    }
}

leaver_kernel NAMED_FOR_SET(find_leavers);
gather_kernel NAMED_FOR_SET(gather);
occupancy_kernel NAMED_FOR_SET(find_occupancy);

const steering_kernels NAMED_FOR_SET(steering) = {list_due,
                                                  aim,
                                                  steer,
                                                  NAMED_FOR_SET(find_leavers),
                                                  NAMED_FOR_SET(gather),
                                                  NAMED_FOR_SET(find_occupancy)};
