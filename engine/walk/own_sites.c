/* The sites that a walk adds to those of its base, or puts in their place. */
#include "walk/walk.h"

throng_status walk_prepare_site(throng_walk *walk, uint32_t number, const throng_site_def *def,
                                site *prepared, throng_error *error) {
    bool has_room = VECTOR_RESERVE(&walk->memory, &walk->sites, (size_t)number + 1) &&
                    VECTOR_RESERVE(&walk->memory, &walk->gateways, (size_t)number + 1);
    for (size_t i = 0; i < walk->base->sites.count; i++) /* The sites may have moved. */
        walk->gateways.items[i].points.site = &walk->sites.items[i];
    TRY_MEMORY(error, has_room);
    /* On the base's terrain, the site does not depend on which doors happen to be shut. */
    throng_status status = site_init(prepared, &walk->memory, &walk->base->terrain, def, error);
    if (status == THRONG_OK)
        status = MEMORY_STATUS(error, walk_lay_own_line(walk, prepared));
    if (status != THRONG_OK)
        site_release(prepared, &walk->memory);
    prepared->is_own = prepared->is_wanted = true;
    return status;
}

static void stop_walkers_to(throng_walk *walk, uint32_t site) {
    for (uint32_t row = 0; row < walk->walkers.row_capacity; row++)
        if (walk_has(walk, row) && walk->walkers.rows[row].site == site) {
            if (walk->walkers.rows[row].leader == THRONG_NONE)
                walk_follow(walk, row, THRONG_NONE);
            walk->walkers.rows[row].site = THRONG_NONE;
        }
}

void walk_put_site(throng_walk *walk, uint32_t number, const site *prepared) {
    for (; walk->sites.count <= number; walk->gateways.count = ++walk->sites.count) {
        walk->sites.items[walk->sites.count] = (site){.is_absent = true};
        walk->gateways.items[walk->sites.count] = (gateway){0};
    }
    site *old = &walk->sites.items[number];
    if (!old->is_absent)
        stop_walkers_to(walk, number);
    routes_release_site(walk, number);
    if (old->is_own)
        site_release(old, &walk->memory);
    *old = *prepared;
    walk->most_seat_nodes = MAX(walk->most_seat_nodes, count_seat_nodes(prepared));
    walk->are_routes_stale = true;
}
