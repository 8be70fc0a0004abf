#include "walk/routes/portals.h"

#include "base/disjoint_sets.h"
#include "base/sort.h"

#define WIDEST_PORTAL 8.0F
#define SLIGHT 0.02F
/* Two portals whose directions have a larger cosine than this may lie across the same stream. */
#define PARALLEL 0.6F

typedef struct portal_finder {
    memory *memory;
    const terrain *terrain;
    edge_list walls;      /* The fixed ones, tagged with their numbers. */
    uint32_t *successors; /* For each wall, one that starts where it ends; or THRONG_NONE. */
    uint32_t *outlines;   /* The walls as disjoint sets, one for each joined outline. */
    box *extents;         /* Of each outline. */
    edge_grid grid;       /* The walls, and later the candidates. */
    edge_list candidates;
} portal_finder;

static vec middle_of(const edge *line) {
    return vec_scale(vec_add(line->a, line->b), 0.5F);
}

static uint32_t first_with_key(const keyed *sorted, uint32_t count, uint64_t key) {
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        low = sorted[middle].key < key ? middle + 1 : low;
        high = sorted[middle].key < key ? high : middle;
    }
    return low < count && sorted[low].key == key ? sorted[low].index : THRONG_NONE;
}

static bool join_outlines(portal_finder *f) {
    uint32_t count = (uint32_t)f->walls.count;
    const edge *walls = f->walls.items;
    keyed *starts = memory_allocate(f->memory, 2 * (size_t)count, sizeof *starts);
    if (!starts)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        starts[i] = (keyed){vec_bits(walls[i].a), .index = i};
        f->extents[i] = EMPTY_BOX;
    }
    const keyed *sorted = sort_keyed(starts, count);
    for (uint32_t i = 0; i < count; i++) {
        f->successors[i] = first_with_key(sorted, count, vec_bits(walls[i].b));
        if (f->successors[i] != THRONG_NONE)
            join_sets(f->outlines, i, f->successors[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        box *extent = &f->extents[set_of(f->outlines, i)];
        *extent = box_with(box_with(*extent, walls[i].a), walls[i].b);
    }
    memory_release(f->memory, starts);
    return true;
}

static float size_of_outline(const portal_finder *f, uint32_t wall) {
    box extent = f->extents[set_of(f->outlines, wall)];
    return vec_distance(extent.low, extent.high);
}

/* A corner that juts into the floor, between a wall that runs `in` and one that runs `out`. */
typedef struct corner {
    vec at, in, out;
} corner;

static bool faces(const corner *c, vec point) {
    vec way = vec_towards(c->at, point);
    return vec_dot(way, c->in) >= -SLIGHT && vec_dot(way, c->out) <= SLIGHT &&
           vec_dot(way, vec_add(vec_left(c->in), vec_left(c->out))) > 0;
}

/* The line from a corner to the nearest wall within `reach` that it faces, tagged with that wall.
 * The tag is THRONG_NONE if there is none. */
static edge line_to_nearest_wall(const portal_finder *f, const corner *c, float reach) {
    edge best = {c->at, c->at, THRONG_NONE};
    float least = reach * reach;
    FOR_EDGES_IN_BOX(wall, &f->grid, box_around(c->at, reach)) {
        vec point = nearest_between(wall->a, wall->b, c->at);
        float squared = squared_distance(point, c->at);
        if (squared <= least && squared > SLIGHT * SLIGHT && faces(c, point)) {
            best = (edge){c->at, point, wall->tag};
            least = squared;
        }
    }
    return best;
}

/* The floor is narrowest at a line if no wall comes into the circle round it. */
static bool is_narrowest_here(const portal_finder *f, const edge *line) {
    vec middle = middle_of(line);
    float radius = vec_distance(line->a, line->b) / 2 - SLIGHT;
    FOR_EDGES_IN_BOX(wall, &f->grid, box_around(middle, radius))
    if (squared_distance_between(wall->a, wall->b, middle) < radius * radius)
        return false;
    return terrain_has_room_when_open(f->terrain, middle, CLEARANCE);
}

/* A gap beside something smaller than itself, such as a pillar, holds nobody up. */
static bool add_candidate(portal_finder *f, uint32_t wall) {
    const edge *in = &f->walls.items[wall], *out = &f->walls.items[f->successors[wall]];
    const corner c = {in->b, vec_towards(in->a, in->b), vec_towards(out->a, out->b)};
    if (vec_cross(c.in, c.out) > -SLIGHT)
        return true;
    edge line = {.tag = THRONG_NONE};
    for (int halvings = 3; halvings >= 0 && line.tag == THRONG_NONE; halvings--)
        line = line_to_nearest_wall(f, &c, WIDEST_PORTAL / (float)(1 << halvings));
    bool is_portal = line.tag != THRONG_NONE &&
                     vec_distance(line.a, line.b) <=
                         MIN(size_of_outline(f, wall), size_of_outline(f, line.tag)) &&
                     is_narrowest_here(f, &line);
    return !is_portal || VECTOR_PUSH(f->memory, &f->candidates, line);
}

static bool find_candidates(portal_finder *f) {
    FOR_EACH(wall, f->terrain->index.barriers) {
        edge numbered = {wall->a, wall->b, (uint32_t)f->walls.count};
        if (is_fixed_wall(wall) && !VECTOR_PUSH(f->memory, &f->walls, numbered))
            return false;
    }
    f->successors = memory_allocate(f->memory, f->walls.count, sizeof *f->successors);
    f->extents = memory_allocate(f->memory, f->walls.count, sizeof *f->extents);
    f->outlines = separate_sets(f->memory, f->walls.count);
    bool done = f->successors && f->extents && f->outlines && join_outlines(f) &&
                edge_grid_fill(&f->grid, f->memory, &f->walls, 0);
    for (uint32_t i = 0; done && i < f->walls.count; i++)
        done = f->successors[i] == THRONG_NONE || add_candidate(f, i);
    return done;
}

/* Whether a portal that is no wider already stands for the same narrow part of the floor. */
static bool is_covered_by(const portal_finder *f, const edge *line, const edge *kept) {
    float width = vec_distance(line->a, line->b);
    bool is_as_wide = width < 1.25F * vec_distance(kept->a, kept->b);
    float cosine = fabsf(vec_dot(vec_towards(line->a, line->b), vec_towards(kept->a, kept->b)));
    vec inset = vec_scale(vec_towards(line->a, line->b), SLIGHT);
    return crosses_portal(kept, vec_add(line->a, inset), vec_from(inset, line->b)) ||
           (cosine > PARALLEL &&
            vec_distance(middle_of(line), middle_of(kept)) <
                (is_as_wide ? 2 * width + 1 : width / 2 + 0.5F) &&
            terrain_sees(f->terrain, middle_of(line), middle_of(kept)));
}

static bool is_covered(const portal_finder *f, const edge *line, const bool *is_kept) {
    box near = box_around(middle_of(line), 2 * vec_distance(line->a, line->b) + 1);
    FOR_EDGES_IN_BOX(other, &f->grid, near)
    if (is_kept[other->tag] && is_covered_by(f, line, other))
        return true;
    return false;
}

static bool keep_narrowest(portal_finder *f, edge_list *portals) {
    size_t count = f->candidates.count;
    keyed *widths = memory_allocate(f->memory, 2 * count, sizeof *widths);
    bool *is_kept = memory_zeroed(f->memory, count, sizeof *is_kept);
    for (uint32_t i = 0; widths && i < count; i++) {
        edge *line = &f->candidates.items[i];
        widths[i] = (keyed){cost_of_metres(vec_distance(line->a, line->b)), .index = i};
        line->tag = i;
    }
    bool done = widths && is_kept && edge_grid_fill(&f->grid, f->memory, &f->candidates, 0);
    const keyed *sorted = done ? sort_keyed(widths, count) : NULL;
    for (size_t i = 0; done && i < count; i++) {
        const edge *line = &f->candidates.items[sorted[i].index];
        is_kept[line->tag] = !is_covered(f, line, is_kept);
        done = !is_kept[line->tag] || VECTOR_PUSH(f->memory, portals, *line);
    }
    RELEASE_ALL(f->memory, widths, is_kept);
    return done;
}

bool portals_find(edge_list *portals, memory *memory, const terrain *terrain) {
    portal_finder f = {memory, terrain,
                       .grid = edge_grid_over(terrain_bounds(terrain), WALL_CELLS_PER_METRE)};
    bool done = find_candidates(&f) && keep_narrowest(&f, portals);
    edge_grid_release(&f.grid, memory);
    RELEASE_ALL(memory, f.walls.items, f.successors, f.extents, f.outlines, f.candidates.items);
    return done;
}
