/* How a walker is getting on, for a world to ask between steps. */
#include "walk/links/connectors.h"
#include "walk/routes/zone_routes.h"

bool walk_is_held_up(const throng_walk *walk, uint32_t row) {
    return walk_is_on_level(walk, row) &&
           walk->walkers.gait.delay[walk->walkers.slots[row]] > STUCK;
}

/* The end of a route may lie so near the site's edge that the walker comes to rest just outside. */
bool is_at_site(const throng_walk *walk, const site *site, const walker *walker, vec at) {
    if (region_holds(&site->region, at))
        return true;
    if (walker->waypoint == THRONG_NONE || !box_holds(box_grown(site->bounds, REACHED), at))
        return false;
    zone_route route = zone_route_of(walk, walker);
    vec end =
        route.legs ? target_of(&route, walker) : waypoint_at(&walk->roadmap, walker->waypoint);
    return squared_distance(at, end) < REACHED * REACHED && region_holds(&site->region, end);
}

bool walk_has_reached(const throng_walk *walk, uint32_t row, uint32_t site_index, float metres) {
    if (!walk_is_on_level(walk, row))
        return walk_has(walk, row) && walk->walkers.rows[row].gate == site_index;
    const site *site = &walk->sites.items[site_index];
    vec at = walk_point(walk, row), inward;
    if (!box_holds(box_grown(site->bounds, metres + REACHED), at))
        return false;
    if (is_at_site(walk, site, &walk->walkers.rows[row], at))
        return true;
    vec nearest = region_nearest(&site->region, at, &inward);
    return vec_distance(at, nearest) < metres && terrain_is_clear(&walk->terrain, at, nearest);
}

bool walk_has_settled(const throng_walk *walk, uint32_t row) {
    const walker *walker = &walk->walkers.rows[row];
    return walk_is_on_level(walk, row) &&
           (walker->intent == SETTLING || walker->intent == STANDING);
}

typedef struct neighbour_search {
    const throng_walk *walk;
    vec from;
    float metres;
    bool (*passes)(const void *context, uint32_t other);
    const void *context;
    bool is_found;
} neighbour_search;

static void test_neighbour(void *context, uint32_t slot, vec at) {
    neighbour_search *s = context;
    s->is_found = s->is_found || (vec_distance(s->from, at) < s->metres &&
                                  s->passes(s->context, s->walk->walkers.gait.rows[slot]) &&
                                  terrain_is_clear(&s->walk->terrain, s->from, at));
}

bool walk_is_next_to(const throng_walk *walk, uint32_t row, float metres,
                     bool (*passes)(const void *context, uint32_t other), const void *context) {
    if (!walk_is_on_level(walk, row))
        return false;
    neighbour_search search = {walk, walk_point(walk, row), metres, passes, context, false};
    walkers_visit(&walk->walkers, box_around(search.from, metres), test_neighbour, &search);
    return search.is_found;
}

static bool has_own_route(const walker *walker) {
    return walker->leader == THRONG_NONE && walker->site != THRONG_NONE;
}

bool walk_is_waiting(const throng_walk *walk, uint32_t row) {
    if (!walk_is_on_level(walk, row) || walk_waits_to_board(walk, row))
        return true;
    const walker *walker = &walk->walkers.rows[row];
    if (!has_own_route(walker) || walker->faces_door)
        return walker->faces_door;
    if (walker->waypoint == THRONG_NONE)
        return walk_has_no_way(walk, row, walker->site);
    if (walk->links.count == 0 || walker->hop == THRONG_NONE)
        return false;
    uint32_t link =
        link_of_bottleneck(&walk->roadmap, walk->roadmap.hops.items[walker->hop].bottleneck);
    return link != THRONG_NONE && is_at_site(walk, &walk->sites.items[walk->links.items[link].from],
                                             walker, walk_point(walk, row));
}

bool walk_faces_red_light(const throng_walk *walk, uint32_t row) {
    const walker *walker = &walk->walkers.rows[row];
    return walk_is_on_level(walk, row) && walker->faces_door && !walker->is_cut_off;
}

float walk_remaining(const throng_walk *walk, uint32_t row) {
    const walkers *w = &walk->walkers;
    const walker *walker = &w->rows[row];
    vec at = walk_point(walk, row);
    zone_route route = zone_route_of(walk, walker);
    if (!has_own_route(walker) || !route.legs)
        return vec_distance(at, slot_aim(w, w->slots[row]));
    traveller t = traveller_to(walk, walker->site, at, walker->habits | IGNORES_CROWDS, row);
    return metres_in(option_under_way(&t, &route, walker).cost);
}

/* Riding a link, and looking both ways at a kerb, take as long alone. */
float walk_lost_share(const throng_walk *walk, uint32_t row) {
    const walkers *w = &walk->walkers;
    uint32_t slot = slot_of(w, row);
    if (slot >= OUTSIDE)
        return slot == OUTSIDE && is_ready(walk, &w->rows[row]) ? 1.0F : 0;
    const walker *walker = &w->rows[row];
    bool is_at_kerb = walker->kerb == AT_ROAD || walker->kerb == AT_CROSSING;
    return (is_at_kerb && is_ready(walk, walker)) || walk_is_waiting(walk, row)
               ? 1
               : w->gait.delay[slot];
}

float walk_unshown_loss(const throng_walk *walk, uint32_t row) {
    return walk_is_on_level(walk, row)
               ? walk->walkers.gait.delay[walk->walkers.slots[row]] * DELAY_SECONDS
               : 0;
}
