/* Built once for each instruction set. */
#include "simd/beliefs.h"

#include "base/random.h"
#include "simd/reals.h"

static inline reals load(const float *values) {
    return load_some(values, LANES);
}

static inline reals as_number(integers holds) {
    return (reals)(holds & (integers)all(1));
}

static inline reals either(integers holds, reals then, reals otherwise) {
    return (reals)((holds & (integers)then) | (~holds & (integers)otherwise));
}

/* Native minima and maxima disagree about what is not a number, and these do not. */
static inline reals smaller(reals a, reals b) {
    return choose(is_less(b, a), b, a);
}

static inline reals larger(reals a, reals b) {
    return choose(is_less(a, b), b, a);
}

/* Floats from 2^23 up are whole already. */
static inline reals round_down(reals a) {
    integers is_small = magnitude(a) < 0x1p23F;
    reals whole = __builtin_convertvector(
        __builtin_convertvector(either(is_small, a, all(0)), integers), reals);
    return either(is_small, whole - as_number(whole > a), a);
}

/* Arithmetic on denormal numbers is slow, and a value that decays would soon be one. */
static inline reals tidied(reals a) {
    return choose(is_less(all(1e-30F), magnitude(a)), a, all(0));
}

#define FOR_ALL(result)                                                                            \
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i += LANES) {                            \
        store_some(out + i, LANES, result);                                                        \
    }                                                                                              \
    return
#define A load(a.values + i * a.step)
#define B load(b.values + i * b.step)
#define C load(c.values + i * c.step)

static void calculate(arithmetic operation, const operand *in, size_t count, float *out) {
    const operand a = in[0], b = in[1], c = in[2];
    /* clang-format off */
    switch (operation) {
    case DO_COPY:     FOR_ALL(A);
    case DO_NEGATE:   FOR_ALL(-A);
    case DO_NOT:      FOR_ALL(as_number(A == 0));
    case DO_ABS:      FOR_ALL(magnitude(A));
    case DO_SQRT:     FOR_ALL(root(larger(A, all(0))));
    case DO_FLOOR:    FOR_ALL(round_down(A));
    case DO_ADD:      FOR_ALL(A + B);
    case DO_SUBTRACT: FOR_ALL(A - B);
    case DO_MULTIPLY: FOR_ALL(A * B);
    case DO_DIVIDE:   FOR_ALL(A / B);
    case DO_MIN:      FOR_ALL(smaller(A, B));
    case DO_MAX:      FOR_ALL(larger(A, B));
    case DO_LESS:     FOR_ALL(as_number(A < B));
    case DO_AT_MOST:  FOR_ALL(as_number(A <= B));
    case DO_MORE:     FOR_ALL(as_number(A > B));
    case DO_AT_LEAST: FOR_ALL(as_number(A >= B));
    case DO_EQUAL:    FOR_ALL(as_number(A == B));
    case DO_UNEQUAL:  FOR_ALL(as_number(A != B));
    case DO_AND:      FOR_ALL(as_number((A != 0) & (B != 0)));
    case DO_OR:       FOR_ALL(as_number((A != 0) | (B != 0)));
    case DO_IF:       FOR_ALL(either(A != 0, B, C));
    case DO_CLAMP:    FOR_ALL(smaller(larger(A, B), C));
    case DO_STORE:    FOR_ALL(smaller(larger(tidied(A), B), C));
    }
    /* clang-format on */
}

static inline float unit_from(uint64_t luck) {
    return (float)(int32_t)(luck >> 40) * 0x1p-24F;
}

static void draw_units(uint64_t salt, const uint64_t *keys, const uint32_t *numbers, size_t count,
                       float *out) {
    if (keys) {
        EACH_LANE
        for (size_t i = 0; i < count; i++)
            out[i] = unit_from(draw(salt, keys[i]));
        return;
    }
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        out[i] = unit_from(draw(salt, numbers[i]));
}

static size_t to_bits(operand given, size_t count, uint64_t *bits) {
    size_t total = 0;
    for (size_t first = 0; first < count; first += 64) {
        uint64_t zeros = 0;
#pragma GCC unroll 16
        for (size_t lane = 0; lane < 64; lane += LANES)
            zeros |=
                equal_lanes((lanes)magnitude(load(given.values + (first + lane) * given.step)), 0)
                << lane;
        bits[first / 64] = ~zeros;
        total += count_bits(~zeros);
    }
    return total;
}

static const uint32_t lane_numbers[WIDEST_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                    8, 9, 10, 11, 12, 13, 14, 15};

static void from_bits(const uint64_t *bits, size_t count, float *out) {
    const lanes own_bit = 1U << load_lanes(lane_numbers);
    FOR_ALL(as_number((own_bit & (uint32_t)(bits[i / 64] >> i % 64)) != 0));
}

static void unpack(const uint64_t *words, uint64_t bits, size_t count, float *out) {
    unsigned shift = lowest_bit(bits);
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        out[i] = (float)(int32_t)((words[i] & bits) >> shift);
}

static void compare_keys(const uint64_t *keys, const uint64_t *seen, size_t count,
                         uint64_t *changed) {
    for (size_t first = 0; first < count; first += 64) {
        uint32_t differences[64];
        EACH_LANE
        for (size_t i = 0; i < 64; i++) {
            uint64_t difference = keys[first + i] ^ seen[first + i];
            differences[i] = (uint32_t)(difference | difference >> 32);
        }
        for (size_t lane = 0; lane < 64; lane += LANES)
            changed[first / 64] |=
                (equal_lanes(load_lanes(differences + lane), 0) ^ ((1U << LANES) - 1)) << lane;
    }
}

static void pack(const float *values, uint64_t bits, size_t count, uint64_t *words,
                 uint64_t *changed) {
    unsigned shift = lowest_bit(bits);
    for (size_t first = 0; first < count; first += 64) {
        uint64_t packed[64];
        EACH_LANE
        for (size_t i = 0; i < 64; i++)
            packed[i] = (words[first + i] & ~bits) | (uint64_t)(uint32_t)(int32_t)values[first + i]
                                                         << shift;
        uint64_t differing = 0;
        compare_keys(packed, words + first, 64, &differing);
        if (differing != 0)
            memcpy(words + first, packed, sizeof packed);
        changed[first / 64] |= differing;
    }
}

static void add_to_keys(const uint64_t *words, uint64_t bits, unsigned turn, const uint64_t *others,
                        size_t count, uint64_t *keys) {
    uint64_t kept = others ? 0 : UINT64_MAX, added = others ? *others : 0;
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        keys[i] = (keys[i] & kept) | added | turn_left(words[i] & bits, turn);
}

/* One agent's look. Sums go into WIDEST_LANES parts whatever the vectors' width, so that they round
 * alike everywhere. */
typedef struct glance {
    gaze gaze;
    float x, y, radius, facing_x, facing_y, least_ahead;
    reals parts[WIDEST_LANES / LANES];
} glance;

static inline reals notice(const glance *g, const hazard_map *map, uint32_t first, uint32_t end,
                           reals part) {
    reals east = load(map->x + first) - g->x, north = load(map->y + first) - g->y;
    reals strength = load(map->strength + first), distance = root(east * east + north * north);
    integers is_seen = ((integers)load_lanes(lane_numbers) < (int32_t)(end - first)) &
                       (distance <= g->radius + load(map->reach + first)) &
                       (east * g->facing_x + north * g->facing_y >= distance * g->least_ahead);
    switch (g->gaze.measure) {
    case THRONG_SUM:
        return either(is_seen, part + strength, part);
    case THRONG_HOW_MANY:
        return part + as_number(is_seen);
    case THRONG_STRONGEST:
        return either(is_seen, larger(part, strength), part);
    case THRONG_FELT:
        return either(is_seen, part + strength / (distance + 1), part);
    default:
        return either(is_seen, smaller(part, distance), part);
    }
}

static inline float combine_parts(const glance *g) {
    float parts[WIDEST_LANES];
    memcpy(parts, g->parts, sizeof parts);
#pragma GCC unroll 4
    for (int half = WIDEST_LANES / 2; half > 0; half /= 2) {
        for (int i = 0; i < half; i++) {
            float a = parts[i], b = parts[i + half];
            parts[i] = g->gaze.measure == THRONG_STRONGEST  ? (a > b ? a : b)
                       : g->gaze.measure == THRONG_DISTANCE ? (a < b ? a : b)
                                                            : a + b;
        }
    }
    return parts[0];
}

static inline float look_around(glance *g, const hazard_map *map) {
    float nothing = g->gaze.measure == THRONG_DISTANCE ? FLT_MAX : 0;
    if (map->count == 0)
        return nothing;
    for (int part = 0; part < WIDEST_LANES / LANES; part++)
        g->parts[part] = all(nothing);
    float range = g->radius + map->longest_reach;
    uint32_t west = bucket_at(map, g->x - range, map->west, map->columns);
    uint32_t east = bucket_at(map, g->x + range, map->west, map->columns);
    uint32_t north = bucket_at(map, g->y + range, map->south, map->rows);
    for (uint32_t row = bucket_at(map, g->y - range, map->south, map->rows); row <= north; row++) {
        const uint32_t *starts = map->starts + (size_t)row * map->columns;
        for (uint32_t at = starts[west], end = starts[east + 1], part = 0; at < end;
             at += LANES, part = (part + 1) % (WIDEST_LANES / LANES))
            g->parts[part] = notice(g, map, at, end, g->parts[part]);
    }
    return combine_parts(g);
}

static inline float from_middle(float place, float edge, float cell_size) {
    return cell_size > 0
               ? cell_middle(edge, round_down(all((place - edge) / cell_size))[0], cell_size)
               : place;
}

static void look(const hazard_map *map, gaze gaze, const operand *sight, size_t count, float *out) {
    for (size_t i = 0; i < count; i++) {
        float own[SIGHT_PARTS];
        for (int part = 0; part < SIGHT_PARTS; part++)
            own[part] = sight[part].values[i * sight[part].step];
        out[i] = 0;
        if (own[SIGHT_LOOKS] == 0)
            continue;
        float facing_x = own[SIGHT_FACING_X], facing_y = own[SIGHT_FACING_Y];
        glance g = {gaze,
                    from_middle(own[SIGHT_X], map->grid_x, map->cell_size),
                    from_middle(own[SIGHT_Y], map->grid_y, map->cell_size),
                    own[SIGHT_RADIUS],
                    facing_x,
                    facing_y,
                    .least_ahead = gaze.least_cosine *
                                   root(all(facing_x * facing_x + facing_y * facing_y))[0]};
        out[i] = look_around(&g, map);
    }
}

const belief_kernels NAMED_FOR_SET(beliefs) = {
    calculate, draw_units, to_bits, from_bits, unpack, pack, add_to_keys, compare_keys, look};
