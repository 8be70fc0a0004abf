/* The work that a lift has in hand, from which a census tells the wait at each of its landings. */
#ifndef WALK_LINKS_LIFT_LOADS_H
#define WALK_LINKS_LIFT_LOADS_H

#include "walk/links/connectors.h"

/* Pairs are for the way on and the way back. */
typedef struct lift_load {
    uint32_t coming[2]; /* Those who head for any of its landings. */
    uint32_t aboard[2];
    float gap;     /* The seconds that each person adds to the wait of the others. */
    float blocked; /* For how long a rider has been unable to get off. */
} lift_load;

/* From the counts of a census, before they are cleared. */
lift_load load_of_lift(const throng_walk *walk, const connector *c);

static inline bool is_open_lift(const throng_walk *walk, uint32_t bottleneck) {
    uint32_t index = link_of_bottleneck(&walk->roadmap, bottleneck);
    const site_link *link = index == THRONG_NONE ? NULL : &walk->links.items[index];
    return link && link->is_open && connector_of(walk, link)->car_count > 0;
}

#endif
