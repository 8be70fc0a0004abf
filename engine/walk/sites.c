#include "walk/sites.h"

#include "base/random.h"

#include <stdio.h>
#include <stdlib.h>

#define BODY_GAP 0.05F
#define LEAST_CRAMPED_METRES 2.0F
#define BESIDE_SEATS 0.3F /* Most of a row of seats is this near to its walls. */

enum { MIDDLE_CANDIDATES = 256, DECIDING_SAMPLES = 12, MOST_SAMPLES = 1024 };

label label_of(const char *name, const char *otherwise) {
    label result;
    snprintf(result.text, sizeof result.text, name ? "'%s'" : "%s", name ? name : otherwise);
    return result;
}

scatter scatter_over(const site *site, float radius, uint64_t salt) {
    vec size = box_size(site->bounds);
    float pitch = 2 * radius + BODY_GAP;
    scatter s = {.site = site, .salt = salt, .bits = 2};
    s.columns = (uint64_t)MAX(size.x / pitch, 1);
    s.cells = s.columns * (uint64_t)MAX(size.y / pitch, 1);
    while (s.cells >> s.bits)
        s.bits++;
    return s;
}

/* A permutation of the numbers of `bits` bits, since each step of it is one to one. */
static uint64_t shuffled(uint64_t number, unsigned bits, uint64_t salt) {
    for (unsigned round = 0; round < 3; round++) {
        number = (number + (salt >> 20 * round)) * GOLDEN_RATIO & ((UINT64_C(1) << bits) - 1);
        number ^= number >> bits / 2;
    }
    return number;
}

bool scatter_point(const scatter *s, uint64_t draw, vec *point) {
    uint64_t cell = shuffled(draw, s->bits, s->salt);
    if (cell >= s->cells)
        return false;
    const box bounds = s->site->bounds;
    uint64_t rows = s->cells / s->columns;
    vec cell_size = {box_size(bounds).x / (float)s->columns, box_size(bounds).y / (float)rows};
    uint64_t row = cell / s->columns;
    vec within = {0.5F, 0.5F};
    if (s->site->is_cramped)
        within = (vec){(float)random_unit(mix(s->salt + cell)),
                       (float)random_unit(mix(~s->salt + cell))};
    *point = (vec){bounds.low.x + ((float)(cell % s->columns) + within.x) * cell_size.x,
                   bounds.low.y + ((float)row + within.y) * cell_size.y};
    return region_holds(&s->site->region, *point);
}

bool scatter_next(scatter *s, vec *point) {
    while (scatter_draws_left(s) > 0)
        if (scatter_point(s, s->drawn++, point))
            return true;
    return false;
}

/* The middle is the centre of the site's box if that will do, or else the nearest of a sample. */
static bool find_middle(site *site, const terrain *terrain) {
    if (site->bounds.low.x >= site->bounds.high.x || site->bounds.low.y >= site->bounds.high.y)
        return false;
    vec centre = vec_scale(vec_add(site->bounds.low, site->bounds.high), 0.5F);
    site->middle = centre;
    if (region_holds(&site->region, centre) && terrain_has_room(terrain, centre, CLEARANCE))
        return true;
    scatter points = scatter_over(site, 0, 0);
    size_t found = 0;
    for (vec point; found < MIDDLE_CANDIDATES && scatter_next(&points, &point);)
        if (terrain_has_room(terrain, point, CLEARANCE) &&
            (found++ == 0 || vec_distance(point, centre) < vec_distance(site->middle, centre)))
            site->middle = point;
    return found > 0;
}

/* Whether most of a site's floor is within this distance of a wall, by a sample. */
static bool is_mostly_near_walls(const site *site, const terrain *terrain, float distance) {
    vec size = box_size(site->bounds), at;
    if (MAX(size.x, size.y) < LEAST_CRAMPED_METRES)
        return false;
    scatter points = scatter_over(site, 0, 0);
    int lead = 0; /* Of the samples that are near a wall over those that are not. */
    for (int i = 0; i < MOST_SAMPLES && abs(lead) < DECIDING_SAMPLES && scatter_next(&points, &at);
         i++)
        lead += terrain_has_room(terrain, at, distance) ? -1 : terrain_has_room(terrain, at, 0);
    return lead > 0;
}

static bool is_thin_and_slanting(const site *site) {
    float perimeter = 0, area = (float)site->region.square_metres;
    FOR_EACH(line, site->region.outline)
        perimeter += vec_distance(line->a, line->b);
    vec size = box_size(site->bounds);
    return area < perimeter * RADIUS_AT_WALLS && 2 * area < size.x * size.y;
}

/* The nearest other level that has floor in the middle of the site's corners, or THRONG_NONE. */
static uint32_t level_with_floor(const terrain *terrain, const throng_site_def *def) {
    throng_point middle = {0, 0};
    FOR_ARRAY(point, def->shape.points, def->shape.point_count) {
        middle.x += point->x / (double)def->shape.point_count;
        middle.y += point->y / (double)def->shape.point_count;
    }
    for (uint32_t step = 2; step < 2 * terrain->levels.count; step++) {
        uint32_t level = step % 2 ? def->level + step / 2 : def->level - step / 2;
        if (level < terrain->levels.count &&
            region_holds(&terrain->levels.items[level], terrain_point(terrain, middle, level)))
            return level;
    }
    return THRONG_NONE;
}

static throng_status refuse_off_floor(const terrain *terrain, const throng_site_def *def,
                                      const char *name, throng_error *error) {
    char level[32] = "", advice[48] = "";
    uint32_t other = level_with_floor(terrain, def);
    if (terrain->levels.count > 1)
        snprintf(level, sizeof level, " on level %u", def->level);
    if (other != THRONG_NONE)
        snprintf(advice, sizeof advice, "; level %u has floor there", other);
    return REFUSE(error,
                  "%s, at (%.10g %.10g)%s, is off the floor or too near a wall to stand in%s", name,
                  def->shape.points[0].x, def->shape.points[0].y, level, advice);
}

throng_status site_init(site *site, memory *memory, const terrain *terrain,
                        const throng_site_def *def, throng_error *error) {
    *site = (struct site){0};
    label name = label_of(def->name, "the site");
    TRY(region_init(&site->region, memory, &def->shape, terrain_origin(terrain, def->level),
                    name.text, error));
    /* A shape that reaches past its level must not hold those on the next. */
    site->region.bounds =
        box_overlap(site->region.bounds, terrain_level_bounds(terrain, def->level));
    site->bounds = box_overlap(site->region.bounds, terrain->levels.items[def->level].bounds);
    if (!find_middle(site, terrain))
        return refuse_off_floor(terrain, def, name.text, error);
    bool is_narrow = is_mostly_near_walls(site, terrain, BESIDE_SEATS);
    site->is_cramped = is_thin_and_slanting(site) ||
                       (is_narrow && is_mostly_near_walls(site, terrain, RADIUS_AT_WALLS));
    TRY_MEMORY(error, seat_plan_create(site, memory, terrain, is_narrow));
    return site_read_line(site, memory, terrain, def, error);
}

void site_release(site *site, memory *memory) {
    region_release(&site->region, memory);
    seat_plan_destroy(site->seats, memory);
    memory_release(memory, site->line.items);
}
