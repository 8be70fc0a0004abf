/* Counting the ticket gates that a route leads through. */
#include "walk/queues/ticket_gates.h"
#include "walk/routes/zone_routes.h"

typedef struct route_trace {
    const throng_walk *walk;
    uint32_t start, end; /* Sites that do not count. */
    vec from, to;
    uint32_t count;
} route_trace;

static bool count_if_crossed(void *context, uint32_t site) {
    route_trace *trace = context;
    const passage *gate = &trace->walk->sites.items[site].passage;
    offset a = offset_in(gate, 0, trace->from), b = offset_in(gate, 0, trace->to);
    if (site != trace->start && site != trace->end && (a.out > 0) != (b.out > 0))
        trace->count +=
            fabsf(a.right + (b.right - a.right) * a.out / (a.out - b.out)) < gate->half_width;
    return false;
}

static void trace_to(route_trace *trace, vec to) {
    trace->to = to;
    site_tree_find(walk_site_tree(trace->walk),
                   box_grown(box_with(box_around(trace->from, 0), to), WIDEST_PASSAGE),
                   count_if_crossed, trace);
    trace->from = to;
}

static void trace_across(route_trace *trace, const zone_route *route, uint32_t waypoint) {
    if (!terrain_is_clear(&trace->walk->terrain, trace->from, end_of_leg(route, waypoint)))
        trace_to(trace, waypoint_at(route->map, waypoint));
    for (uint32_t i = 0; i < route->zone->waypoints.count; i++) {
        trace_to(trace, end_of_leg(route, waypoint));
        uint32_t next = leg_index(leg_from(route, waypoint));
        if (next >= TO_SITE_POINT)
            return;
        waypoint = route->zone->waypoints.first + next;
    }
}

uint32_t walk_count_gates(const throng_walk *walk, vec from, uint32_t start, uint32_t site,
                          unsigned habits) {
    if (!walk_is_up_to_date(walk) || !walk_has_route(walk, site) ||
        site_holds(&walk->sites.items[site], from))
        return 0;
    const roadmap *map = &walk->roadmap;
    route_trace trace = {walk, start, site, from, from, 0};
    traveller t = traveller_to(walk, site, from, habits | IGNORES_CROWDS, 0);
    route_option way = best_option(&t);
    if (way.cost >= SHUT)
        return THRONG_NONE;
    for (size_t i = 0; i <= map->hops.count && way.cost < SHUT; i++) {
        zone_route route = zone_route_by(walk, site, way.waypoint, way.hop);
        trace_across(&trace, &route, way.waypoint);
        if (way.hop == THRONG_NONE)
            break;
        uint32_t beyond = map->hops.items[way.hop].to;
        if (leaves_by_portal(&route))
            trace_to(&trace, waypoint_at(map, beyond));
        t.at = trace.from = waypoint_at(map, beyond);
        way = best_option_from(&t, beyond);
    }
    return trace.count;
}
