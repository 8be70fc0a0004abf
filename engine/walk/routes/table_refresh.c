/* Carrying newly published delays into the tables of a few sites in each pace, in a fixed order. */
#include "walk/walk.h"

/* The sites whose tables are refreshed in this pace. */
static range sites_to_refresh(const throng_walk *walk) {
    uint32_t first = MIN(walk->delays.totals.refreshed, (uint32_t)walk->routes.sites.count);
    uint32_t end = first;
    for (uint32_t left = walk->delays.totals.sites_a_pace;
         end < walk->routes.sites.count && (left > 0 || !walk_has_site(walk, end)); end++)
        left -= walk_has_site(walk, end);
    return (range){first, end - first};
}

/* A table that minds crowds starts as a copy of the one that does not. */
static bool reserve_tables_of(throng_walk *walk, site_routes *site) {
    for (unsigned habits = 0; habits < IGNORES_CROWDS; habits++) {
        const route_cost *plain = site->onward[habits | IGNORES_CROWDS];
        if (plain && !site->onward[habits] &&
            !(site->onward[habits] =
                  memory_copy(&walk->memory, plain, walk->roadmap.hops.count, sizeof *plain)))
            return false;
    }
    return true;
}

typedef struct refresh {
    const throng_walk *walk;
    uint32_t first;
} refresh;

static void refresh_tables(void *context, size_t begin, size_t end, uint32_t worker) {
    const refresh *r = context;
    for (uint32_t site = r->first + (uint32_t)begin; site < r->first + end; site++)
        for (unsigned habits = 0; habits < IGNORES_CROWDS; habits++)
            if (r->walk->routes.sites.items[site].onward[habits])
                repair_table(r->walk, site, habits, &r->walk->delays.changed_zones, worker);
}

bool walk_reserve_tables(throng_walk *walk) {
    range sites = sites_to_refresh(walk);
    FOR_SLICE(site, walk->routes.sites.items, sites)
        if (!reserve_tables_of(walk, site) || !routes_reserve_search(walk))
            return false;
    return true;
}

void walk_refresh_tables(throng_walk *walk) {
    range sites = sites_to_refresh(walk);
    uint32_t end = sites.first + sites.count;
    walk->delays.totals.refreshed = end < walk->routes.sites.count ? end : UINT32_MAX;
    if (sites.count > 0)
        parallel_for(walk->team, sites.count, sites.count * walk->roadmap.hops.count,
                     refresh_tables, &(refresh){walk, sites.first});
}
