/* Counting the walkers in a shape. Built once for each instruction set. */
#include "simd/occupancy.h"

#include "base/memory.h"
#include "simd/reals.h"

/* The sum of this many steps fits a lane. */
enum { STEPS_A_SUM = 1024 };
#define LONGEST_COUNTED_STEP 2.0F

static inline mask lies_inside(const shape_part *part, reals x, reals y) {
    mask inside = is_less(all(0), all(part->is_inside_to_east));
    FOR_ARRAY(edge, part->edges, part->edge_count)
        inside ^= ~is_less(y, all(edge->low_y)) & is_less(y, all(edge->high_y)) &
                  is_less(x, edge->low_x + (y - edge->low_y) * edge->slope);
    return inside & is_less(all(0), y);
}

static inline void count_lanes(const shape_part *part, const walker_steps *steps, uint32_t first,
                               uint32_t count, uint64_t *people, lanes *units) {
    reals x = load_some(steps->next_x + first, count), y = load_some(steps->next_y + first, count);
    reals east = x - load_some(steps->x + first, count),
          north = y - load_some(steps->y + first, count);
    mask inside = lies_inside(part, x, y);
    reals length = least(root(east * east + north * north), all(LONGEST_COUNTED_STEP));
    *people += count_bits(bits_of(inside));
    *units += (lanes) __builtin_convertvector(
        choose(inside, length * STEP_UNITS_PER_METRE + 0.5F, all(0)), integers);
}

occupancy_kernel NAMED_FOR_SET(find_occupancy);

occupancy NAMED_FOR_SET(find_occupancy)(const shape_part *part, const walker_steps *steps) {
    uint64_t people = 0, step_units = 0;
    for (uint32_t first = 0; first < steps->count;) {
        uint32_t end = MIN(first + STEPS_A_SUM, steps->count);
        lanes units = {0};
        for (; first + LANES <= end; first += LANES)
            count_lanes(part, steps, first, LANES, &people, &units);
        if (LANES > 1 && first < end)
            count_lanes(part, steps, first, end - first, &people, &units);
        for (int lane = 0; lane < LANES; lane++)
            step_units += units[lane];
        first = end;
    }
    return (occupancy){people, step_units};
}
