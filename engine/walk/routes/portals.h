/* Portals: lines across the narrow parts of a floor, such as doors, gaps and corridors. Each runs
 * from a corner to the nearest wall that faces it. Doors count as open. */
#ifndef WALK_ROUTES_PORTALS_H
#define WALK_ROUTES_PORTALS_H

#include "walk/floor/terrain.h"

/* Fills an empty list, narrowest first. Returns false if memory ran out. */
bool portals_find(edge_list *portals, memory *memory, const terrain *terrain);

/* A point on the line counts as on its left, so that each point is on just one side. */
static inline bool is_left_of(const edge *portal, vec point) {
    return side_of(portal, point.x, point.y) >= 0;
}

static inline bool crosses_portal(const edge *portal, vec from, vec to) {
    const edge line = {from, to, 0};
    return is_left_of(portal, from) != is_left_of(portal, to) &&
           side_of(&line, portal->a.x, portal->a.y) * side_of(&line, portal->b.x, portal->b.y) <= 0;
}

#endif
