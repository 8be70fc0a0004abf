/* Perception. Built once for each instruction set. */
#include "simd/belief_lanes.h"

#define SPECIALISED static inline __attribute__((always_inline))

/* Where 64 agents look from, and the buckets that each must search. */
typedef struct viewpoints {
    float x[64], y[64], radius[64], facing_x[64], facing_y[64], least_ahead[64];
    uint32_t west[64], east[64], south[64], north[64];
} viewpoints;

static inline reals from_middle(reals coordinate, float edge, float cell_size) {
    return cell_size > 0 ? edge + (round_down((coordinate - edge) / cell_size) + 0.5F) * cell_size
                         : coordinate;
}

/* The vector form of bucket_at. */
static inline void find_buckets(const hazard_map *map, reals coordinate, float edge, uint32_t count,
                                uint32_t *buckets) {
    reals bucket = larger(all(0), (coordinate - edge) * map->buckets_per_metre);
    integers whole = __builtin_convertvector(smaller(bucket, all(0x1p30F)), integers);
    integers is_last = bucket >= (float)(count - 1);
    whole = (is_last & (int32_t)(count - 1)) | (~is_last & whole);
    memcpy(buckets, &whole, sizeof whole);
}

static inline void load_viewpoints(const hazard_map *map, gaze gaze, const operand *sight,
                                   size_t first, viewpoints *from) {
    for (size_t i = 0; i < 64; i += LANES) {
        reals own[SIGHT_PARTS];
#pragma GCC unroll 6
        for (int part = SIGHT_X; part < SIGHT_PARTS; part++)
            own[part] = load(sight[part].values + (first + i) * sight[part].step);
        reals x = from_middle(own[SIGHT_X], map->grid_x, map->cell_size);
        reals y = from_middle(own[SIGHT_Y], map->grid_y, map->cell_size);
        reals east = own[SIGHT_FACING_X], north = own[SIGHT_FACING_Y];
        reals range = own[SIGHT_RADIUS] + map->longest_reach;
        store_some(from->x + i, LANES, x);
        store_some(from->y + i, LANES, y);
        store_some(from->radius + i, LANES, own[SIGHT_RADIUS]);
        store_some(from->facing_x + i, LANES, east);
        store_some(from->facing_y + i, LANES, north);
        store_some(from->least_ahead + i, LANES,
                   gaze.least_cosine * root(east * east + north * north));
        find_buckets(map, x - range, map->west, map->columns, from->west + i);
        find_buckets(map, x + range, map->west, map->columns, from->east + i);
        find_buckets(map, y - range, map->south, map->rows, from->south + i);
        find_buckets(map, y + range, map->south, map->rows, from->north + i);
    }
}

/* Sums go into WIDEST_LANES parts whatever the vectors' width, so that they round alike. */
typedef struct sighting {
    float x, y, radius, facing_x, facing_y, least_ahead;
    reals parts[WIDEST_LANES / LANES];
} sighting;

SPECIALISED reals add_hazards(const sighting *g, const hazard_map *map, throng_measure measure,
                              uint32_t first, uint32_t end, reals part) {
    reals east = load(map->x + first) - g->x, north = load(map->y + first) - g->y;
    reals strength = load(map->strength + first), distance = root(east * east + north * north);
    mask is_seen = is_less(__builtin_convertvector((integers)load_lanes(lane_numbers), reals),
                           all((float)(int32_t)(end - first))) &
                   is_at_most(distance, g->radius + load(map->reach + first)) &
                   is_at_most(distance * g->least_ahead, east * g->facing_x + north * g->facing_y);
    switch (measure) {
    case THRONG_SUM:
        return choose(is_seen, part + strength, part);
    case THRONG_HOW_MANY:
        return choose(is_seen, part + 1, part);
    case THRONG_STRONGEST:
        return choose(is_seen, larger(part, strength), part);
    case THRONG_FELT:
        return choose(is_seen, part + strength / (distance + 1), part);
    default:
        return choose(is_seen, smaller(part, distance), part);
    }
}

/* An empty span is read too, since that costs less than a mispredicted branch. */
SPECIALISED void add_span(sighting *g, const hazard_map *map, throng_measure measure, uint32_t at,
                          uint32_t end) {
    do {
#pragma GCC unroll 16
        for (int part = 0; part < WIDEST_LANES / LANES; part++, at += LANES)
            if (WIDEST_LANES / LANES == 1 || at < end)
                g->parts[part] = add_hazards(g, map, measure, at, end, g->parts[part]);
    } while (at < end);
}

typedef float quarter __attribute__((vector_size(WIDEST_LANES)));
typedef int32_t quarter_mask __attribute__((vector_size(WIDEST_LANES)));

SPECIALISED quarter join(throng_measure measure, quarter a, quarter b) {
    if (measure != THRONG_STRONGEST && measure != THRONG_DISTANCE)
        return a + b;
    quarter_mask is_a = measure == THRONG_STRONGEST ? a > b : a < b;
    return (quarter)((is_a & (quarter_mask)a) | (~is_a & (quarter_mask)b));
}

SPECIALISED float join_parts(const sighting *g, throng_measure measure) {
    quarter q[4];
    memcpy(q, g->parts, sizeof q);
    quarter four = join(measure, join(measure, q[0], q[2]), join(measure, q[1], q[3]));
    quarter two = join(measure, four, (quarter){four[2], four[3], four[2], four[3]});
    return join(measure, two, (quarter){two[1], two[1], two[1], two[1]})[0];
}

static inline float nothing_for(throng_measure measure) {
    return measure == THRONG_DISTANCE ? FLT_MAX : 0;
}

/* Most looks cover one row of buckets or two, so rows go in pairs, of which one may be empty. */
SPECIALISED float look_from(const viewpoints *from, unsigned i, const hazard_map *map,
                            throng_measure measure) {
    sighting g = {.x = from->x[i],
                  .y = from->y[i],
                  .radius = from->radius[i],
                  .facing_x = from->facing_x[i],
                  .facing_y = from->facing_y[i],
                  .least_ahead = from->least_ahead[i]};
#pragma GCC unroll 16
    for (int part = 0; part < WIDEST_LANES / LANES; part++)
        g.parts[part] = all(nothing_for(measure));
    uint32_t west = from->west[i], east = from->east[i] + 1, north = from->north[i];
    for (uint32_t row = from->south[i]; row <= north; row += 2) {
        const uint32_t *lower = map->starts + (size_t)row * map->columns;
        uint32_t has_upper = -(uint32_t)(row < north);
        const uint32_t *upper = lower + (map->columns & has_upper);
        add_span(&g, map, measure, lower[west], lower[east]);
        add_span(&g, map, measure, upper[west], upper[east] & has_upper);
    }
    return join_parts(&g, measure);
}

SPECIALISED void look_each(const viewpoints *from, uint64_t bits, const hazard_map *map,
                           throng_measure measure, float *out) {
    for (; bits != 0; bits &= bits - 1)
        out[lowest_bit(bits)] = look_from(from, lowest_bit(bits), map, measure);
}

void NAMED_FOR_SET(look)(const hazard_map *given, gaze gaze, const operand *sight,
                         const uint64_t *looking, size_t count, float *out) {
    const hazard_map map = *given;
    for (size_t i = 0; i < count; i += LANES)
        store_some(out + i, LANES, all(nothing_for(gaze.measure)));
    for (size_t first = 0; map.count > 0 && first < count; first += 64) {
        uint64_t bits = looking[first / 64];
        if (bits == 0)
            continue;
        viewpoints from;
        load_viewpoints(&map, gaze, sight, first, &from);
        /* clang-format off */
        switch (gaze.measure) {
        case THRONG_SUM:       look_each(&from, bits, &map, THRONG_SUM, out + first);       break;
        case THRONG_HOW_MANY:  look_each(&from, bits, &map, THRONG_HOW_MANY, out + first);  break;
        case THRONG_STRONGEST: look_each(&from, bits, &map, THRONG_STRONGEST, out + first); break;
        case THRONG_FELT:      look_each(&from, bits, &map, THRONG_FELT, out + first);      break;
        case THRONG_DISTANCE:  look_each(&from, bits, &map, THRONG_DISTANCE, out + first);  break;
        }
        /* clang-format on */
    }
}
