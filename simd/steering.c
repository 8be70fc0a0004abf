/* Cuts a strip into blocks of walkers, and finds the neighbours and the walls of each. */
#include "simd/steering.h"

#include "simd/steering_model.h"

#define WIDEST_BLOCK 32.0F

/* The first slot from `slot` to `end` that is not west of `limit`. */
static inline uint32_t pass_west_of(const float *x, uint32_t slot, uint32_t end, float limit) {
    for (; slot + 2 * LANES <= end; slot += 2 * LANES) {
        uint32_t passed = count_less(load_some(x + slot, LANES), all(limit)) +
                          count_less(load_some(x + slot + LANES, LANES), all(limit));
        if (passed < 2 * LANES)
            return slot + passed;
    }
    while (slot < end && x[slot] < limit)
        slot++;
    return slot;
}

static void steer(const steering_job *shared) {
    const steering_job job = *shared;
    neighbour_body kept[MOST_KEPT];
    block b = {.kept = kept};
    run runs[3];
    for (int strip = 0; strip < 3; strip++)
        runs[strip] = (run){job.bounds[strip], job.bounds[strip]};
    for (b.first = job.bounds[1]; b.first < job.bounds[2]; b.first += b.count) {
        b.count = job.bounds[2] - b.first < LANES ? job.bounds[2] - b.first : LANES;
        float west = job.x[b.first];
        while (job.x[b.first + b.count - 1] > west + WIDEST_BLOCK)
            b.count--;
        float east = job.x[b.first + b.count - 1];
        b.at = load_pair(job.x, job.y, b.first, b.count);
#pragma GCC unroll 3
        for (int strip = 0; strip < 3; strip++) {
            run *near = &runs[strip];
            uint32_t end = job.bounds[strip + 1];
            *near = (run){pass_west_of(job.x, near->begin, end, west - STRIP_METRES),
                          pass_west_of(job.x, near->end, end, east + STRIP_METRES)};
            find_lane_runs(job.x, &b, *near, &b.neighbours[strip]);
        }
        for (uint32_t row = 0; row < job.wall_row_count; row++) {
            const uint32_t *starts = job.walls[row].starts;
            int cell = (int)(west * WALL_CELLS_PER_METRE);
            b.walls[row] = (run){starts[cell], starts[(int)(east * WALL_CELLS_PER_METRE) + 1]};
            b.second_cells[row] = starts[cell + 1];
        }
        b.radius = load_some(job.gait.radius + b.first, b.count);
        b.speed = load_some(job.gait.speed + b.first, b.count);
        steer_block(&job, &b);
    }
}

const steering_kernels NAMED_FOR_SET(steering) = {aim, steer};
