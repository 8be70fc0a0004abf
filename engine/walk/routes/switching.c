/* When a walker leaves its way for a quicker one. If all did so at once, a crowd would swing from
 * one door to another. */
#include "walk/links/lift_loads.h"
#include "walk/routes/zone_routes.h"

/* One who is losing this share of its speed, and has come this near to a better exit, takes it. */
#define JAMMED 0.6F
#define NEAR_EXIT 3.0F
/* A walker keeps to its way unless another saves these seconds, and this share of its time in the
 * zone. Even then it switches only by chance, which grows with the saving up to the third. */
#define LEAST_SAVING_SECONDS 2.0F
#define LEAST_SAVING_SHARE 0.12F
#define MOST_SWITCHING 0.6F
/* News of a queue in another zone comes late. So walkers put up with some of that delay, each with
 * its own amount up to this, and a stream divides by degrees. */
#define MOST_PATIENCE_SECONDS 30.0F
/* A wait for a lift may be minutes. To linger in proportion would lose more than a swing does. */
#define MOST_STAKE_IN_LIFT 20.0F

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
    if (excess <= 0)
        return 0;
    float share = (float)random_unit(draw(walk_salt(t->walk, FOR_PATIENCE, 0), row));
    return cost_of_seconds(MIN(excess, share * MOST_PATIENCE_SECONDS));
}

/* This stays the same from a census to the look that follows it. */
static float chance_for(const throng_walk *walk, uint32_t row) {
    uint64_t salt = walk_salt(walk, FOR_SWITCH, walk->paces / paces_a_census(walk));
    return (float)random_unit(draw(salt, row));
}

/* What another way must save, for a walker that has drawn this chance. */
static route_cost least_saving(const traveller *t, route_option present, review why, float chance) {
    if (why == IS_NEW_TO_ZONE)
        return 0;
    if (chance >= MOST_SWITCHING)
        return SHUT / 2;
    float in_zone = seconds_in(present.cost_in_zone);
    const roadmap *map = &t->walk->roadmap;
    if (present.hop != THRONG_NONE &&
        is_open_lift(t->walk, map->hops.items[present.hop].bottleneck))
        in_zone = MIN(in_zone, MOST_STAKE_IN_LIFT);
    return cost_of_seconds(MAX(LEAST_SAVING_SECONDS + LEAST_SAVING_SHARE * in_zone,
                               in_zone * chance / (MOST_SWITCHING - chance)));
}

static bool has_come_to(const traveller *t, uint32_t hop, uint32_t own) {
    return t->delay > JAMMED && metres_to(t, hop) < MIN(NEAR_EXIT, metres_to(t, own));
}

/* The least that the site can cost, if it lies in the walker's zone. */
static route_cost straight_to_site(const traveller *t, uint32_t waypoint) {
    if (!zone_route_by(t->walk, t->site, waypoint, THRONG_NONE).legs)
        return NO_ROUTE;
    return cost_of_metres(
        vec_distance(t->at, box_nearest(t->walk->sites.items[t->site].bounds, t->at)));
}

bool might_switch(const throng_walk *walk, uint32_t slot, review why) {
    uint32_t row = walk->walkers.gait.rows[slot];
    const walker *own = &walk->walkers.rows[row];
    float delay = walk->walkers.gait.delay[slot];
    float chance = why == MAY_REVIEW ? chance_for(walk, row) : 0;
    if (why == MAY_REVIEW &&
        (own->hop == THRONG_NONE || (chance >= MOST_SWITCHING && delay <= JAMMED)))
        return false;
    zone_route route = zone_route_of(walk, own);
    if (!route.legs)
        return false;
    traveller t =
        traveller_to(walk, routed_site(own), slot_position(&walk->walkers, slot), own->habits, row);
    t.delay = delay;
    route_option present = option_under_way(&t, &route, own);
    if (why == MUST_REVIEW && (own->is_cut_off || present.cost >= SHUT))
        return true;
    route_cost saving = least_saving(&t, present, why, chance);
    if (own->hop != THRONG_NONE && straight_to_site(&t, own->waypoint) + saving < present.cost)
        return true;
    FOR_RANGE(exit, route.zone->exits) {
        route_cost cost = cost_beyond(&t, exit);
        if (exit == own->hop || cost + (delay > JAMMED ? 0 : saving) >= present.cost)
            continue;
        route_cost walk_there = cost_of_metres(metres_to(&t, exit));
        cost += has_come_to(&t, exit, own->hop) ? 0 : saving;
        if (cost + walk_there < present.cost &&
            cost + with_own_wait(&t, exit, walk_there) + patience_with(&t, row, own->hop, exit) <
                present.cost)
            return true;
    }
    return false;
}

route_option keep_or_switch(const traveller *t, uint32_t row, review why, uint32_t hop,
                            route_option best) {
    if (hop == best.hop)
        return best;
    route_option present = option_by(t, best.waypoint, hop);
    if (present.cost == NO_ROUTE || present.cost >= best.cost + SHUT / 2)
        return best;
    route_cost bar = best.cost;
    if (!has_come_to(t, best.hop, hop))
        bar += least_saving(t, present, why, why == MAY_REVIEW ? chance_for(t->walk, row) : 0);
    bool keeps =
        present.cost <= bar ||
        (present.cost <= bar + patience_with(t, row, hop, best.hop) && !leads_back(*t, hop));
    return keeps ? present : best;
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
