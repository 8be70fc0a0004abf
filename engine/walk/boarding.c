/* Walkers who have come to stairs, an escalator or a lift. */
#include "walk/look.h"

course approach_link(const view *v, uint32_t link, vec waypoint) {
    const site *start = &v->walk->sites.items[v->walk->links.items[link].from];
    if (!is_at_site(v->walk, start, v->walker, v->at))
        return step_into(v, start, waypoint);
    v->walker->gate = link;
    *v->found = ASKS_TO_BOARD;
    return (course){start->middle, 0};
}
