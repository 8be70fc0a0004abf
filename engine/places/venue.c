#include "places/venue.h"

#include "base/random.h"
#include "base/rings.h"
#include "base/sort.h"

#include <math.h>
#include <string.h>

vec point_at(const venue *venue, double x, double y) {
    return (vec){(float)(x - venue->origin_x), (float)(y - venue->origin_y)};
}

vec centre_of(const venue *venue, throng_shape shape, double *square_metres) {
    *square_metres = 0;
    if (shape.corner_count == 0)
        return (vec){NAN, NAN};
    /* The shoelace formula, from the first corner so that large coordinates cancel exactly. */
    double twice_area = 0, weighted_x = 0, weighted_y = 0, sum_x = 0, sum_y = 0;
    size_t next_ring = has_several_rings(shape) ? closed_ring_length(shape, 0) : 0;
    for (size_t i = 1; i < shape.corner_count; i++) {
        if (i == next_ring) {
            next_ring += closed_ring_length(shape, i);
            continue;
        }
        const double *from = &shape.xy[2 * i - 2], *to = from + 2;
        double x0 = from[0] - shape.xy[0], y0 = from[1] - shape.xy[1];
        double x1 = to[0] - shape.xy[0], y1 = to[1] - shape.xy[1], cross = x0 * y1 - x1 * y0;
        twice_area += cross;
        weighted_x += (x0 + x1) * cross;
        weighted_y += (y0 + y1) * cross;
        sum_x += x1;
        sum_y += y1;
    }
    *square_metres = fabs(twice_area) / 2;
    bool flat = *square_metres < 1e-9;
    double divisor = flat ? (double)shape.corner_count : 3 * twice_area;
    return point_at(venue, shape.xy[0] + (flat ? sum_x : weighted_x) / divisor,
                    shape.xy[1] + (flat ? sum_y : weighted_y) / divisor);
}

uint64_t location_of(throng_shape shape, uint32_t level) {
    uint64_t hash = mix(level);
    for (size_t i = 0; i < 2 * shape.corner_count; i++)
        hash = hash_number(hash, shape.xy[i]);
    return hash | 1;
}

/* Orders floats as numbers, with nowhere first. */
static uint64_t ordered_bits(float coordinate) {
    uint32_t bits;
    memcpy(&bits, &coordinate, sizeof bits);
    return isnan(coordinate) ? 0 : bits >> 31 ? ~bits : bits | UINT32_C(1) << 31;
}

/* Halves the areas across their longer side, and then each half likewise. */
static void arrange_as_tree(venue *venue, range listed, keyed *order) {
    if (listed.count <= LEAF_AREAS)
        return;
    uint32_t *list = venue->area_lists + listed.first;
    box bounds = EMPTY_BOX;
    for (uint32_t i = 0; i < listed.count; i++)
        bounds = box_with_centre(bounds, &venue->areas[list[i]]);
    bool is_tall = box_size(bounds).y > box_size(bounds).x;
    for (uint32_t i = 0; i < listed.count; i++) {
        vec centre = venue->areas[list[i]].centre;
        order[i] = (keyed){.key = ordered_bits(is_tall ? centre.y : centre.x), .row = list[i]};
    }
    const keyed *sorted = sort_keyed(order, listed.count);
    for (uint32_t i = 0; i < listed.count; i++)
        list[i] = sorted[i].row;
    arrange_as_tree(venue, half_of(listed, 0), order);
    arrange_as_tree(venue, half_of(listed, 1), order);
}

bool index_areas(venue *venue, arena *arena, uint32_t action_count) {
    venue->areas_of = ARENA_NEW(arena, range, action_count);
    keyed *order = ARENA_NEW(arena, keyed, (size_t)2 * venue->area_count);
    if (!venue->areas_of || !order)
        return false;
    for (uint32_t area = 0; area < venue->area_count; area++) {
        const area_def *def = &venue->areas[area];
        order[area] = (keyed){.key = ordered_bits(def->centre.x), .row = area};
        FOR_EACH(action, def->actions)
            venue->areas_of[*action].count++;
    }
    FOR_ARRAY(listed, venue->areas_of, action_count) {
        uint32_t count = listed->count;
        *listed = (range){(uint32_t)venue->area_list_length, 0};
        venue->area_list_length += count;
    }
    venue->area_lists = ARENA_NEW(arena, uint32_t, venue->area_list_length);
    const keyed *sorted = sort_keyed(order, venue->area_count);
    for (uint32_t at = 0; venue->area_lists && at < venue->area_count; at++) {
        const area_def *def = &venue->areas[sorted[at].row];
        FOR_EACH(action, def->actions) {
            range *listed = &venue->areas_of[*action];
            venue->area_lists[listed->first + listed->count++] = sorted[at].row;
        }
    }
    for (uint32_t action = 0; venue->area_lists && action < action_count; action++)
        if (venue->areas_of[action].count > FEW_AREAS)
            arrange_as_tree(venue, venue->areas_of[action], order);
    return venue->area_lists;
}
