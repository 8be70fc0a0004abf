/* Where each site's queue stands. Lines grow in turn, a place at a time, so that they share the
 * floor fairly. They keep out of other sites, and where they can, of doors and of one another. */
#include "base/multimap.h"
#include "walk/queues/ticket_gates.h"

#define SPACING 0.7F
#define WALL_ROOM 0.45F
#define LONGEST_RUN 12.0F
#define SITE_ROOM 0.3F
#define LANDING_ROOM 1.2F     /* Also around a ticket gate. */
#define DOOR_REACH 1.0F       /* A point with a wall about this near on both sides is in a door. */
#define DOOR_PATH_LENGTH 4.0F /* What is kept clear before a vehicle's door. */

enum { MOST_FOUND_PLACES = 120, DOOR_SAMPLES = 4, WAITING_RINGS = 40 };

/* What a line keeps out of, from the most to the least. */
typedef enum care { AVOID_DOORS, AVOID_LINES, AVOID_SITES } care;

typedef struct growing_line {
    uint32_t site;
    vec last, way;
    uint32_t tried; /* For a vehicle's door: how many spots have been tried. */
} growing_line;

typedef struct layout {
    const terrain *terrain;
    const site_list *sites;
    const site_tree *tree;
    multimap taken; /* From squares of floor to a site and a place in its line. */
} layout;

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

static uint32_t square_of(vec point) {
    return (uint32_t)(point.x / (2 * SPACING)) * 65599U + (uint32_t)(point.y / (2 * SPACING));
}

static bool is_taken(const layout *l, const site *own, vec point) {
    for (int corner = 0; corner < 4; corner++) {
        vec near = {MAX(point.x + (corner & 1 ? SPACING : -SPACING), 0),
                    MAX(point.y + (corner & 2 ? SPACING : -SPACING), 0)};
        FOR_PAIRS(pair, &l->taken, square_of(near)) {
            const site *other = &l->sites->items[pair->value / MOST_FOUND_PLACES];
            if (other != own && vec_distance(other->line.items[pair->value % MOST_FOUND_PLACES],
                                             point) < 0.95F * SPACING)
                return true;
        }
    }
    return false;
}

static void take_place(layout *l, uint32_t site, size_t place) {
    multimap_add(&l->taken, square_of(l->sites->items[site].line.items[place]),
                 site * MOST_FOUND_PLACES + (uint32_t)place);
}

/* The first point outside the site on the way from its middle, and a little further. */
static vec head_towards(const site *site, vec way) {
    vec point = site->middle;
    while (region_holds(&site->region, point))
        point = vec_along(point, way, SPACING / 4);
    return vec_along(point, way, SPACING / 2);
}

static float half_width_across(const site *site, vec way) {
    float most = 0;
    FOR_EACH(line, site->region.outline)
        most = MAX(most, fabsf(vec_cross(way, vec_from(site->middle, line->a))));
    return most;
}

bool is_in_path_of(const site *door, vec point) {
    vec from_door = vec_from(door->middle, point);
    return fabsf(vec_dot(door->facing, from_door)) < DOOR_PATH_LENGTH &&
           fabsf(vec_cross(door->facing, from_door)) <
               half_width_across(door, door->facing) + SITE_ROOM;
}

typedef struct site_search {
    const site_list *sites;
    const site *own;
    vec point;
} site_search;

/* A line cannot keep out of a site that its own lies in, such as a hall around a desk. */
static bool is_in_the_way(void *context, uint32_t number) {
    const site_search *s = context;
    const site *other = &s->sites->items[number];
    if (other->role == VEHICLE_DOOR_SITE)
        return is_in_path_of(other, s->point);
    float room = other->role == LANDING_SITE || is_ticket_gate(other) ? LANDING_ROOM : SITE_ROOM;
    vec inward;
    return other != s->own && !other->is_absent &&
           box_holds(box_grown(other->bounds, room), s->point) &&
           !site_holds(other, s->own->middle) &&
           (region_holds(&other->region, s->point) ||
            vec_distance(region_nearest(&other->region, s->point, &inward), s->point) < room);
}

static bool leads_into_door(const terrain *terrain, vec point, vec way) {
    for (int i = 0; i < DOOR_SAMPLES && terrain_has_room(terrain, point, CLEARANCE); i++) {
        if (!terrain_is_clear(terrain, point, vec_along(point, vec_left(way), DOOR_REACH)) &&
            !terrain_is_clear(terrain, point, vec_along(point, vec_left(way), -DOOR_REACH)))
            return true;
        point = vec_along(point, way, SPACING / 2);
    }
    return false;
}

static bool is_free_spot(const layout *l, const site *site, vec from, vec point, care care) {
    const terrain *terrain = l->terrain;
    float reach = site->role == VEHICLE_DOOR_SITE ? DOOR_PATH_LENGTH : LANDING_ROOM;
    return terrain_use_at(terrain, point) == THRONG_FOOTWAY &&
           terrain_has_room(terrain, point, WALL_ROOM) && terrain_is_clear(terrain, point, from) &&
           !region_holds(&site->region, point) &&
           site_tree_find(l->tree, box_around(point, reach), is_in_the_way,
                          &(site_search){l->sites, site, point}) == THRONG_NONE &&
           (care > AVOID_LINES || !is_taken(l, site, point));
}

static bool can_stand(const layout *l, const site *site, vec from, vec point, care care) {
    for (size_t i = 0; i + 1 < site->line.count; i++)
        if (squared_distance(site->line.items[i], point) < 1.7F * SPACING * SPACING)
            return false;
    return is_free_spot(l, site, from, point, care) &&
           (care > AVOID_DOORS || !leads_into_door(l->terrain, point, vec_towards(from, point)));
}

/* The point of the compass with the most room, and of equals the nearest to the approach. */
static vec roomiest_way(const layout *l, const site *site) {
    vec way = {1, 0}, best = way;
    float most = -INFINITY;
    for (int side = 0; side < 4; side++, way = vec_left(way)) {
        vec head = head_towards(site, way);
        float run = 0;
        while (run < LONGEST_RUN &&
               is_free_spot(l, site, site->middle, vec_along(head, way, run), AVOID_SITES))
            run += SPACING;
        float score = run - 0.01F * (vec_distance(site->approach, head) -
                                     vec_distance(site->approach, site->middle));
        best = score > most ? way : best;
        most = MAX(most, score);
    }
    return best;
}

/* A line runs straight until something is in its way, and then bends. */
static bool find_next_place(const layout *l, const site *site, growing_line *line) {
    if (site->line.count == 0) {
        line->way = roomiest_way(l, site);
        line->last = head_towards(site, line->way);
        return is_free_spot(l, site, site->middle, line->last, AVOID_SITES);
    }
    for (care care = site->role == OPEN_SITE ? AVOID_LINES : AVOID_DOORS; care <= AVOID_SITES;
         care++)
        FOR_ARRAY(turn, turns, LENGTH(turns)) {
            vec way = vec_along(vec_scale(line->way, turn->x), vec_left(line->way), turn->y);
            if (!can_stand(l, site, line->last, vec_along(line->last, way, SPACING), care))
                continue;
            line->way = way;
            line->last = vec_along(line->last, way, SPACING);
            return true;
        }
    return false;
}

/* People wait on both sides of a vehicle's door, and spread along the platform twice as fast as
 * across it. They leave a walkway behind them. */
static bool find_next_spot(const layout *l, const site *door, growing_line *line) {
    float first_column = half_width_across(door, door->facing) + SITE_ROOM + 0.05F;
    vec open_floor = head_towards(door, door->facing);
    while (line->tried < WAITING_RINGS * WAITING_RINGS) {
        uint32_t ring = line->tried / WAITING_RINGS, row = line->tried % WAITING_RINGS / 2;
        float side = line->tried++ % 2 ? 1 : -1;
        if (2 * row > ring)
            continue;
        line->last = vec_along(vec_along(door->middle, door->facing, (float)row * SPACING),
                               vec_left(door->facing),
                               side * (first_column + (float)(ring - 2 * row) * SPACING));
        if (is_free_spot(l, door, open_floor, line->last, AVOID_LINES) &&
            (row < 2 || terrain_is_clear(l->terrain, line->last,
                                         vec_along(line->last, door->facing, PLATFORM_WALKWAY))))
            return true;
    }
    return false;
}

static bool needs_line(const site *site) {
    return !site->has_written_line && !is_ticket_gate(site) && site->role != ENTRY_SITE &&
           site->role != LANDING_SITE;
}

/* Sets `*has_grown`, and returns false if memory ran out. */
static bool grow(const layout *l, memory *memory, site *site, growing_line *line, bool *has_grown) {
    *has_grown = site->line.count < MOST_FOUND_PLACES &&
                 (site->role == VEHICLE_DOOR_SITE ? find_next_spot(l, site, line)
                                                  : find_next_place(l, site, line));
    return !*has_grown || VECTOR_PUSH(memory, &site->line, line->last);
}

static bool grow_alone(const layout *l, memory *memory, site *site) {
    growing_line line = {0};
    for (bool has_grown = needs_line(site); has_grown;)
        if (!grow(l, memory, site, &line, &has_grown))
            return false;
    return true;
}

static bool grow_in_turn(layout *l, memory *memory, growing_line *lines, size_t count) {
    while (count > 0) {
        size_t kept = 0;
        FOR_ARRAY(line, lines, count) {
            site *site = &l->sites->items[line->site];
            bool has_grown;
            if (!grow(l, memory, site, line, &has_grown))
                return false;
            if (has_grown) {
                take_place(l, line->site, site->line.count - 1);
                lines[kept++] = *line;
            }
        }
        count = kept;
    }
    return true;
}

static void measure_site(const layout *l, site *site) {
    if (site->role == SERVICE_SITE)
        site->passage = find_passage(l->terrain, &site->region, site->middle);
    if (!site->is_vehicle_door)
        return;
    site->facing = away_from_wall(l->terrain, site->middle, WIDEST_PASSAGE / 2);
    if (site->facing.x == 0 && site->facing.y == 0)
        site->facing = roomiest_way(l, site);
}

static bool lay_all(layout *l, memory *memory, growing_line *lines) {
    size_t count = 0, places = 0;
    for (uint32_t i = 0; i < l->sites->count; i++) {
        site *site = &l->sites->items[i];
        site->line.count = site->has_written_line ? site->line.count : 0;
        measure_site(l, site);
        if (needs_line(site) && site->role != OPEN_SITE)
            lines[count++] = (growing_line){.site = i};
        places += MIN(site->line.count, MOST_FOUND_PLACES);
    }
    if (!multimap_renew(&l->taken, memory, places + count * MOST_FOUND_PLACES))
        return false;
    for (uint32_t i = 0; i < l->sites->count; i++)
        for (size_t place = 0; place < MIN(l->sites->items[i].line.count, MOST_FOUND_PLACES);
             place++)
            take_place(l, i, place);
    bool is_done = grow_in_turn(l, memory, lines, count);
    FOR_EACH(site, *l->sites)
        is_done = is_done && (site->role != OPEN_SITE || grow_alone(l, memory, site));
    return is_done;
}

bool walk_lay_lines(throng_walk *walk) {
    if (!walk->are_lines_stale)
        return true;
    FOR_EACH(link, walk->links)
        walk->sites.items[link->from].role = walk->sites.items[link->to].role = LANDING_SITE;
    layout l = {&walk->terrain, &walk->sites, .tree = &walk->site_tree};
    growing_line *lines = memory_allocate(&walk->memory, walk->sites.count + 1, sizeof *lines);
    walk->are_lines_stale = !(lines && walk_update_terrain(walk) &&
                              site_tree_build(&walk->site_tree, &walk->memory, &walk->sites) &&
                              lay_all(&l, &walk->memory, lines));
    multimap_release(&l.taken, &walk->memory);
    memory_release(&walk->memory, lines);
    return !walk->are_lines_stale;
}

bool walk_lay_own_line(throng_walk *walk, site *site) {
    const throng_walk *base = walk->base;
    return grow_alone(&(layout){&base->terrain, &base->sites, .tree = &base->site_tree},
                      &walk->memory, site);
}

throng_status site_read_line(site *site, memory *memory, const terrain *terrain,
                             const throng_site_def *def, throng_error *error) {
    site->has_written_line = def->line_count > 1;
    site->approach =
        def->line_count > 0 ? terrain_point(terrain, *def->line, def->level) : site->middle;
    return site->has_written_line ? follow_points(site, memory, terrain, def, error) : THRONG_OK;
}
