/* A packing grows outward from seeds: each body that is placed tries to put more right beside it.
 * That gives hexagons on open floor, and single file along a row of seats at any angle. */
#include "walk/packing.h"

#include "base/sort.h"

#define LOOSE_GAP 0.05F
#define TIGHT_GAP 0.01F
#define ROUNDING 0.004F /* More than the error of a point far out in the plane. */
#define CELL_METRES (WIDEST_PAIR + LOOSE_GAP)
#define SEED_SPACING 0.25F

/* The turn between two tries is a 48th of a circle, which no passage of 0.5 m can slip between. */
enum { SIXTHS = 6, TURNS_A_SIXTH = 8 };
static const vec sixth = {0.5F, 0.8660254F}, turn = {0.99144486F, 0.13052619F};

/* A site with room for this many times its crowd is not packed: the rest will soon find a spot. */
enum { MOST_SPREAD = 8 };

typedef struct packed_body {
    vec at;
    float radius;
    uint32_t earlier; /* One more than the index of the body before it in its bucket, or 0. */
} packed_body;

typedef struct packing {
    const throng_walk *walk;
    uint32_t site;
    float gap;
    /* Body i has radius number i * `crowd` / `spread_over`, counted round and round. */
    const float *radii;
    size_t crowd, spread_over;
    packed_body *bodies;
    size_t count, most;
    uint32_t *buckets;
    size_t bucket_count; /* A power of two. */
} packing;

static bool allocate_packing(packing *p, memory *memory, size_t most) {
    vec size = box_size(box_grown(p->walk->sites.items[p->site].bounds, CELL_METRES));
    float smallest = 3 * (float)(THRONG_MIN_RADIUS * THRONG_MIN_RADIUS);
    p->most = MIN(most, (size_t)(size.x * size.y / smallest));
    for (p->bucket_count = 16; p->bucket_count < p->most;)
        p->bucket_count *= 2;
    return (p->bodies = memory_allocate(memory, p->most, sizeof *p->bodies)) &&
           (p->buckets = memory_allocate(memory, p->bucket_count, sizeof *p->buckets));
}

static uint32_t *bucket_at(const packing *p, vec at, int east, int north) {
    uint64_t column = (uint64_t)((int64_t)(at.x / CELL_METRES) + east);
    uint64_t row = (uint64_t)((int64_t)(at.y / CELL_METRES) + north);
    return &p->buckets[(mix(row) + column) & (p->bucket_count - 1)];
}

static float next_radius(const packing *p) {
    return p->radii[p->count * p->crowd / p->spread_over % p->crowd];
}

static bool touches_another(const packing *p, vec at, float radius) {
    static const int steps[] = {0, -1, 1};
    for (int cell = 0; cell < 9; cell++)
        for (uint32_t i = *bucket_at(p, at, steps[cell % 3], steps[cell / 3]); i > 0;
             i = p->bodies[i - 1].earlier) {
            float apart = radius + p->bodies[i - 1].radius + p->gap - ROUNDING;
            if (squared_distance(at, p->bodies[i - 1].at) < apart * apart)
                return true;
        }
    return false;
}

static void try_spot(packing *p, vec at) {
    float radius = next_radius(p);
    const walker body = {.centimetres = (uint8_t)(radius * 100 + 0.5F)};
    if (p->count == p->most || touches_another(p, at, radius) ||
        !site_holds(&p->walk->sites.items[p->site], at) || !walk_has_room(p->walk, at, &body) ||
        walk_is_in_pocket(p->walk, p->site, at))
        return;
    uint32_t *bucket = bucket_at(p, at, 0, 0);
    p->bodies[p->count++] = (packed_body){at, radius, *bucket};
    *bucket = (uint32_t)p->count;
}

static vec turned(vec way, vec by) {
    return vec_along(vec_scale(way, by.x), vec_left(way), by.y);
}

static void surround(packing *p, packed_body body, int first_turn, int end_turn) {
    vec way = {1, 0};
    for (int i = 0; i < end_turn; i++, way = turned(way, turn))
        for (int side = 0; i >= first_turn && side < SIXTHS; side++, way = turned(way, sixth))
            try_spot(p, vec_along(body.at, way, body.radius + next_radius(p) + p->gap));
}

/* The hexagons spread as far as they can before any body tries the angles between. */
static void grow_from(packing *p, vec seed) {
    size_t regular = p->count, irregular = p->count;
    try_spot(p, seed);
    while (irregular < p->count && p->count < p->most)
        if (regular < p->count)
            surround(p, p->bodies[regular++], 0, 1);
        else
            surround(p, p->bodies[irregular++], 1, TURNS_A_SIXTH);
}

static void grow_along(packing *p, const edge *line, float depth) {
    box bounds = p->walk->sites.items[p->site].bounds;
    vec way = vec_towards(line->a, line->b), start = vec_along(line->a, vec_left(way), depth);
    int seeds = (int)(vec_distance(line->a, line->b) / SEED_SPACING);
    for (int i = 0; i <= seeds && p->count < p->most; i++) {
        vec seed = vec_along(start, way, (float)i * SEED_SPACING);
        if (box_holds(bounds, seed))
            grow_from(p, seed);
    }
}

/* Every piece of free floor in a site lies along the site's outline or along a wall. */
static size_t pack(packing *p, float gap, size_t spread_over) {
    const site *site = &p->walk->sites.items[p->site];
    const edge_grid *walls = &p->walk->terrain.index.walls;
    p->gap = gap;
    p->spread_over = spread_over;
    p->count = 0;
    memset(p->buckets, 0, p->bucket_count * sizeof *p->buckets);
    FOR_EACH(line, site->region.outline)
        grow_along(p, line, TIGHT_GAP);
    cell_range columns = {edge_grid_column(walls, site->bounds.low.x),
                          edge_grid_column(walls, site->bounds.high.x)};
    uint32_t last = edge_grid_row(walls, site->bounds.high.y);
    for (uint32_t row = edge_grid_row(walls, site->bounds.low.y); row <= last; row++) {
        edge_run near = edge_grid_run(walls, row, columns);
        FOR_EDGES(wall, near)
            grow_along(p, wall, CLEARANCE);
    }
    grow_from(p, site->middle);
    return p->count;
}

bool walk_count_packed(const throng_walk *walk, memory *memory, uint32_t site, float radius,
                       size_t enough, size_t *count) {
    packing p = {walk, site, .radii = &radius, .crowd = 1};
    bool has_memory = allocate_packing(&p, memory, enough);
    *count = has_memory ? pack(&p, TIGHT_GAP, 1) : 0;
    RELEASE_ALL(memory, p.bodies, p.buckets);
    return has_memory;
}

/* Returns how many bodies the crowd is spread among, or 0 if it is not packed. Those that are left
 * over keep their room empty, so that the crowd thins out evenly. */
static size_t pack_evenly(packing *p) {
    const float gaps[] = {LOOSE_GAP, TIGHT_GAP};
    FOR_ARRAY(gap, gaps, LENGTH(gaps))
        /* Other radii in another order may fit fewer, so each try aims a little lower. */
        for (size_t room = pack(p, *gap, p->crowd); room >= p->crowd && room < p->most;) {
            size_t found = pack(p, *gap, room);
            if (found >= room)
                return room;
            room = MAX(found - (found - MIN(found, p->crowd)) / 4, p->crowd);
        }
    return 0;
}

static bool pack_crowd(throng_walk *walk, const keyed *members, size_t count) {
    walkers *w = &walk->walkers;
    float *radii = memory_allocate(&walk->memory, count, sizeof *radii);
    vec *spots = memory_allocate(&walk->memory, count, sizeof *spots);
    packing p = {walk, (uint32_t)members->key, .radii = radii, .crowd = count};
    bool has_memory = radii && spots && allocate_packing(&p, &walk->memory, MOST_SPREAD * count) &&
                      walk_reserve(walk, w->row_capacity, count);
    for (size_t i = 0; has_memory && i < count; i++) {
        uint32_t row = members[i].row;
        radii[i] = radius_of(&w->rows[row]);
        spots[i] = walk_is_on_level(walk, row) ? walk_point(walk, row) : (vec){0, VACATED};
        walkers_remove(w, row, OUTSIDE);
    }
    for (size_t room = has_memory ? pack_evenly(&p) : 0, i = 0; i < room; i++)
        spots[i * count / room] = p.bodies[i].at;
    for (size_t i = 0; has_memory && i < count; i++)
        if (spots[i].y != VACATED)
            walkers_insert(w, members[i].row, spots[i]);
    RELEASE_ALL(&walk->memory, radii, spots, p.bodies, p.buckets);
    return has_memory;
}

bool walk_pack_crowds(throng_walk *walk, const uint32_t *rows, size_t count) {
    if (walk->paces > 0 || walk->outside.count == 0 || count == 0)
        return true;
    keyed *by_site = memory_allocate(&walk->memory, 2 * count, sizeof *by_site);
    if (!by_site)
        return false;
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t row = rows ? rows[i] : (uint32_t)i;
        if (walk_has(walk, row))
            by_site[listed++] = (keyed){.key = walk->walkers.rows[row].gate, .row = row};
    }
    const keyed *sorted = sort_keyed(by_site, listed);
    bool has_memory = true;
    for (size_t first = 0, end = 0; has_memory && first < listed; first = end) {
        bool is_full = false;
        for (; end < listed && sorted[end].key == sorted[first].key; end++)
            is_full |= !walk_is_on_level(walk, sorted[end].row);
        has_memory = !is_full || pack_crowd(walk, sorted + first, end - first);
    }
    memory_release(&walk->memory, by_site);
    return has_memory;
}
