/* Where a site's queue stands. */
#include "walk/sites.h"

#define SPACING 0.7F
#define WALL_ROOM 0.45F
#define LONGEST_RUN 12.0F

enum { MOST_FOUND_PLACES = 120 };

/* Straight on, then ever sharper turns to either side, as cosine and sine. */
static const vec turns[] = {
    {1, 0}, {0.70710678F, 0.70710678F}, {0.70710678F, -0.70710678F}, {0, 1}, {0, -1}};

static throng_status follow_points(site *site, memory *memory, const terrain *terrain,
                                   const throng_site_def *def, throng_error *error) {
    float due = 0;
    for (size_t i = 0; i < def->line_count; i++) {
        vec a = terrain_point(terrain, def->line[i > 0 ? i - 1 : 0], def->level);
        vec b = terrain_point(terrain, def->line[i], def->level);
        if (!terrain_has_room(terrain, b, CLEARANCE) || !terrain_is_clear(terrain, b, a))
            return REFUSE(error, "the line of %s meets a wall or leaves the floor by (%.10g %.10g)",
                          label_of(def->name, "the site").text, def->line[i].x, def->line[i].y);
        while (due <= vec_distance(a, b)) {
            TRY_MEMORY(error,
                       VECTOR_PUSH(memory, &site->line, vec_along(a, vec_towards(a, b), due)));
            due += SPACING;
        }
        due -= vec_distance(a, b);
    }
    return THRONG_OK;
}

static bool can_stand(const site *site, const terrain *terrain, vec from, vec point) {
    for (size_t i = 0; i + 1 < site->line.count; i++)
        if (vec_distance(site->line.items[i], point) < 1.3F * SPACING)
            return false;
    return terrain_use_at(terrain, point) == THRONG_FOOTWAY &&
           terrain_has_room(terrain, point, WALL_ROOM) && terrain_is_clear(terrain, point, from) &&
           !region_holds(&site->region, point);
}

/* The first point outside the site on the way from its middle, and a little further. */
static vec head_towards(const site *site, vec way) {
    vec point = site->middle;
    while (region_holds(&site->region, point))
        point = vec_along(point, way, SPACING / 4);
    return vec_along(point, way, SPACING / 2);
}

/* The point of the compass with the most room, and of equals the nearest to `approach`. */
static vec roomiest_way(const site *site, const terrain *terrain, vec approach) {
    vec way = {1, 0}, best = way;
    float most = -INFINITY;
    for (int side = 0; side < 4; side++, way = vec_left(way)) {
        vec head = head_towards(site, way);
        float run = 0;
        while (run < LONGEST_RUN &&
               can_stand(site, terrain, site->middle, vec_along(head, way, run)))
            run += SPACING;
        float score =
            run - 0.01F * (vec_distance(approach, head) - vec_distance(approach, site->middle));
        best = score > most ? way : best;
        most = MAX(most, score);
    }
    return best;
}

/* The line runs straight until something is in its way, and then bends. */
static bool find_line(site *site, memory *memory, const terrain *terrain, vec approach) {
    vec way = roomiest_way(site, terrain, approach), last = head_towards(site, way);
    bool has_next = can_stand(site, terrain, site->middle, last);
    while (has_next && site->line.count < MOST_FOUND_PLACES) {
        if (!VECTOR_PUSH(memory, &site->line, last))
            return false;
        has_next = false;
        for (size_t i = 0; i < LENGTH(turns) && !has_next; i++) {
            vec turned = vec_along(vec_scale(way, turns[i].x), vec_left(way), turns[i].y);
            has_next = can_stand(site, terrain, last, vec_along(last, turned, SPACING));
            way = has_next ? turned : way;
        }
        last = vec_along(last, way, SPACING);
    }
    return true;
}

throng_status site_lay_line(site *site, memory *memory, const terrain *terrain,
                            const throng_site_def *def, throng_error *error) {
    if (def->line_count > 1)
        return follow_points(site, memory, terrain, def, error);
    vec approach =
        def->line_count > 0 ? terrain_point(terrain, *def->line, def->level) : site->middle;
    return MEMORY_STATUS(error, find_line(site, memory, terrain, approach));
}
