/* When a walker leaves its way for a quicker one. If all did so at once, a crowd would swing from
 * one door to another. */
#include "walk/zone_routes.h"

/* A walker that has come this near to a better exit takes it at once. */
#define NEAR_EXIT 3.0F
/* A walker keeps to its way unless another saves these seconds, and this share of its time in the
 * zone. Even then it switches only by chance, which grows with the saving up to the third. */
#define LEAST_SAVING_SECONDS 2.0F
#define LEAST_SAVING_SHARE 0.12F
#define MOST_SWITCHING 0.6F
/* News of a queue in another zone comes late. So walkers put up with some of that delay, each with
 * its own amount up to this, and a stream divides by degrees. */
#define MOST_PATIENCE_SECONDS 30.0F

enum { TRACED_HOPS = 8 };

/* The delay in the zones beyond a hop. */
static float delay_beyond(const traveller *t, uint32_t hop) {
    return hop == THRONG_NONE ? 0 : seconds_in(t->onward[hop] - t->onward_alone[hop]);
}

/* Whether the quickest way on from a hop soon comes back to the zone where that starts. */
static bool leads_back(traveller t, uint32_t hop) {
    const roadmap *map = &t.walk->roadmap;
    uint32_t zone = zone_of(map, map->hops.items[hop].from);
    for (int i = 0; i < TRACED_HOPS && hop != THRONG_NONE; i++) {
        uint32_t end = map->hops.items[hop].to;
        if (i > 0 && zone_of(map, end) == zone)
            return true;
        t.at = waypoint_at(map, end);
        hop = best_option_from(&t, end).hop;
    }
    return false;
}

static route_cost patience_with(const traveller *t, uint32_t row, uint32_t hop, uint32_t other) {
    float excess = delay_beyond(t, hop) - delay_beyond(t, other);
    if (excess <= 0 || leads_back(*t, hop))
        return 0;
    float share = (float)random_unit(draw(walk_salt(t->walk, FOR_PATIENCE, 0), row));
    return cost_of_seconds(MIN(excess, share * MOST_PATIENCE_SECONDS));
}

static bool is_worth_switching(const traveller *t, uint32_t row, review why, route_option present,
                               route_option other) {
    if (other.cost >= present.cost || present.cost - other.cost >= SHUT / 2)
        return other.cost < present.cost;
    if (metres_to(t, other.hop) < MIN(NEAR_EXIT, metres_to(t, present.hop)))
        return true;
    float saving = seconds_in(present.cost - other.cost),
          in_zone = seconds_in(present.cost_in_zone);
    if (saving < LEAST_SAVING_SECONDS + LEAST_SAVING_SHARE * in_zone)
        return false;
    uint64_t salt = walk_salt(t->walk, FOR_SWITCH, t->walk->paces / paces_a_census(t->walk));
    return why != MAY_REVIEW ||
           (float)random_unit(draw(salt, row)) < MOST_SWITCHING * saving / (saving + in_zone);
}

bool might_switch(const throng_walk *walk, uint32_t slot, review why) {
    uint32_t row = walk->walkers.gait.rows[slot];
    const walker *own = &walk->walkers.rows[row];
    zone_route route = zone_route_of(walk, own);
    if (!route.legs || (route.zone->exits.count == 0 && why != MUST_REVIEW))
        return false;
    traveller t =
        traveller_to(walk, routed_site(own), slot_position(&walk->walkers, slot), own->habits, row);
    t.delay = walk->walkers.gait.delay[slot];
    route_option present = option_under_way(&t, &route, own), best = present;
    if (why == MUST_REVIEW && (own->is_cut_off || present.cost >= SHUT))
        return true;
    if (own->hop != THRONG_NONE && zone_route_by(walk, t.site, own->waypoint, THRONG_NONE).legs) {
        vec nearest = box_nearest(walk->sites.items[t.site].bounds, t.at);
        route_cost cost = cost_of_metres(vec_distance(t.at, nearest));
        best = cost < best.cost ? (route_option){.hop = THRONG_NONE, .cost = cost} : best;
    }
    FOR_RANGE(exit, route.zone->exits) {
        route_cost cost = cost_beyond(&t, exit);
        if (exit == own->hop || cost >= best.cost)
            continue;
        cost += with_own_wait(&t, exit, cost_of_metres(metres_to(&t, exit)));
        best = cost < best.cost ? (route_option){.hop = exit, .cost = cost} : best;
    }
    return is_worth_switching(&t, row, why, present, best);
}

route_option keep_or_switch(const traveller *t, uint32_t row, review why, uint32_t hop,
                            route_option best) {
    route_option present = option_by(t, best.waypoint, hop), weighed = present;
    if (hop == best.hop || present.cost == NO_ROUTE)
        return best;
    weighed.cost -= MIN(patience_with(t, row, hop, best.hop), weighed.cost);
    bool switches = why == IS_NEW_TO_ZONE ? best.cost < weighed.cost
                                          : is_worth_switching(t, row, why, weighed, best);
    return switches ? best : present;
}

route_option first_choice(const traveller *t, uint32_t row, route_option best) {
    if (!t->prices.queues)
        return best;
    traveller alone = *t;
    alone.prices.queues = NULL;
    alone.onward = t->onward_alone;
    return keep_or_switch(t, row, IS_NEW_TO_ZONE, best_option_from(&alone, best.waypoint).hop,
                          best);
}
