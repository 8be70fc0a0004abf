/* Refuses a floor on which someone would stand for ever. The walk has every named door open. */
#include "scenario/floor_reach.h"

#include "scenario/scenario.h"
#include "walk/inside.h"

#define ADVICE "look for a wall, missing stairs or a gap of under 0.5 m between them"

typedef struct inquiry {
    const throng_scenario *scenario;
    const throng_walk *walk;
    const source_location *site_locations;
    memory memory;
    foothold_list footholds; /* Of the site in hand. */
    bool *is_reached;        /* For each area's site: from the site in hand. */
    bool *is_visited;        /* The same, from any entry. */
    throng_error *error;
} inquiry;

typedef bool route_test(const throng_walk *walk, foothold from, uint32_t site);

static bool is_reached_from_any(const inquiry *q, uint32_t site) {
    for (size_t i = 0; i < q->footholds.count; i++)
        if (walk_is_on_route(q->walk, q->footholds.items[i], site))
            return true;
    return walk_can_join_route(q->walk, *q->footholds.items, site);
}

/* The site of the nth area of an action; THRONG_NONE if that is nowhere. */
static uint32_t site_of(const inquiry *q, range areas, uint32_t n) {
    return q->scenario->floor.area_sites[q->scenario->venue.area_lists[areas.first + n]];
}

static bool reaches_one(const inquiry *q, foothold from, range areas, route_test *reaches) {
    for (uint32_t n = 0; n < areas.count; n++)
        if (site_of(q, areas, n) == THRONG_NONE || reaches(q->walk, from, site_of(q, areas, n)))
            return true;
    return false;
}

static throng_status refuse_pocket(const inquiry *q, uint32_t start, foothold from, uint32_t site) {
    const floor_plan *plan = &q->scenario->floor;
    const char *name = plan->sites.items[start].name;
    bool is_entry = start < plan->first_gate + MAX(q->scenario->entry_count, 1);
    throng_position at = walk_foothold_position(q->walk, from);
    return REFUSE_AT(q->error, q->site_locations[start],
                     "part of the %s%s%s%s, at (%.2f %.2f), is cut off from the area '%s', which "
                     "the rest can reach; open a way of 0.5 m or more, or leave that part out of "
                     "its shape",
                     is_entry ? (name ? "entry" : "floor") : "landing", name ? " '" : "",
                     name ? name : "", name ? "'" : "", at.x, at.y, plan->sites.items[site].name);
}

/* If part of a site can reach an area of an action, all of it must reach one. */
static throng_status check_action(const inquiry *q, uint32_t start, range areas) {
    uint32_t n = 0;
    while (n < areas.count &&
           (site_of(q, areas, n) == THRONG_NONE || !q->is_reached[site_of(q, areas, n)]))
        n++;
    for (size_t i = 0; n < areas.count && i < q->footholds.count; i++) {
        foothold from = q->footholds.items[i];
        if (!reaches_one(q, from, areas, walk_is_on_route) &&
            !reaches_one(q, from, areas, walk_can_join_route))
            return refuse_pocket(q, start, from, site_of(q, areas, n));
    }
    return THRONG_OK;
}

/* A start is a site by which agents come on to a level. */
static throng_status check_start(inquiry *q, uint32_t start) {
    const floor_plan *plan = &q->scenario->floor;
    if (!walk_list_footholds(q->walk, start, (float)plan->least_radius, &q->memory, &q->footholds))
        return OUT_OF_MEMORY(q->error);
    for (uint32_t site = 0; site < plan->first_gate; site++)
        q->is_reached[site] = is_reached_from_any(q, site);
    for (uint32_t action = 0; action < q->scenario->domain.action_count; action++)
        TRY(check_action(q, start, q->scenario->venue.areas_of[action]));
    return THRONG_OK;
}

static throng_status check_sites(inquiry *q) {
    const floor_plan *plan = &q->scenario->floor;
    uint32_t entries = q->scenario->entry_count, stranded = THRONG_NONE;
    for (uint32_t gate = plan->first_gate; gate < plan->first_gate + MAX(entries, 1); gate++) {
        TRY(check_start(q, gate));
        bool reaches_any = false;
        for (uint32_t site = 0; site < plan->first_gate; site++) {
            reaches_any |= q->is_reached[site];
            q->is_visited[site] |= q->is_reached[site];
        }
        stranded = reaches_any || entries == 0 ? stranded : MIN(stranded, gate);
    }
    for (uint32_t site = 0; site < plan->first_gate && entries > 0; site++)
        if (!q->is_visited[site])
            return REFUSE_AT(q->error, q->site_locations[site],
                             "nobody can walk to the area '%s' from any entry; " ADVICE,
                             plan->sites.items[site].name);
    if (stranded != THRONG_NONE)
        return REFUSE_AT(q->error, q->site_locations[stranded],
                         "nobody can walk from the entry '%s' to any area; " ADVICE,
                         plan->sites.items[stranded].name);
    for (uint32_t link = 0; link < plan->links.count; link++)
        TRY(check_start(q, plan->links.items[link].to));
    return THRONG_OK;
}

throng_status check_reach(const throng_scenario *scenario, throng_walk *walk,
                          const source_location *site_locations, throng_error *error) {
    uint32_t areas = scenario->floor.first_gate;
    if (areas == 0)
        return THRONG_OK;
    for (uint32_t site = 0; site < areas; site++)
        walk_want_route(walk, site);
    inquiry q = {scenario, walk, site_locations, memory_from(&scenario->memory.allocator),
                 .error = error};
    q.is_reached = memory_zeroed(&q.memory, areas, sizeof(bool));
    q.is_visited = memory_zeroed(&q.memory, areas, sizeof(bool));
    throng_status status = q.is_reached && q.is_visited && walk_update_routes(walk)
                               ? check_sites(&q)
                               : OUT_OF_MEMORY(error);
    memory_release(&q.memory, q.footholds.items);
    memory_release(&q.memory, q.is_reached);
    memory_release(&q.memory, q.is_visited);
    return status;
}
