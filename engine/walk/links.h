/* Stairs, escalators and lifts. A link runs one way, from one site to another. */
#ifndef WALK_LINKS_H
#define WALK_LINKS_H

#include "walk/sites.h"

typedef struct site_link {
    /* Routes read only these. */
    uint32_t from, to;
    float seconds;    /* From its start to its end for a usual walker alone, with any usual wait. */
    float flow;       /* The most people a second that it takes in. */
    uint64_t boarded; /* How many it has taken in. */
    bool is_open;
    bool has_steps;
    bool is_reserved; /* Only those who need a step-free route may use it. */

    uint32_t capacity;
    uint32_t every, takes; /* Both are in paces. */
    uint64_t departure;    /* The pace at which the latest to board set off. */
    uint32_t aboard;       /* How many go at `departure`. */
} site_link;

typedef VECTOR(site_link) link_list;

#endif
