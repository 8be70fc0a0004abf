/* The state of a walk's connectors, in flat lists with no padding. Everything is known by the sites
 * of its landings, since an edit matches those by name. */
#ifndef WALK_LINKS_LINK_STATE_H
#define WALK_LINKS_LINK_STATE_H

#include "base/arena.h"
#include "walk/links/links.h"

typedef struct saved_connector {
    uint32_t site; /* Of its first landing. */
    uint8_t is_open, is_reversed, starts_closed, turn;
    connector_record record;
} saved_connector;

typedef struct saved_landing {
    uint64_t site;
    landing_times times;
} saved_landing;

/* Its `stop` is a site. */
typedef struct saved_lift_car {
    uint64_t index; /* Within its lift. */
    lift_car car;
} saved_lift_car;

typedef struct saved_boardings {
    uint32_t from, to;
    uint64_t boarded;
} saved_boardings;

/* Riders come first, in their connectors' order. The members that name a link are not used. */
typedef struct saved_passenger {
    uint32_t from, to;
    passenger own;
    rider ride; /* Only its row counts, unless it is riding. */
} saved_passenger;

typedef struct connectors_state {
    LIST(saved_connector) connectors;
    LIST(saved_landing) landings;
    LIST(saved_lift_car) cars;
    LIST(saved_boardings) links;
    LIST(saved_passenger) passengers;
} connectors_state;

/* Saving and restoring return false if memory ran out. */
bool connectors_save(const throng_walk *walk, arena *arena, connectors_state *state);
bool connectors_state_is_valid(const connectors_state *state, uint32_t site_count);
/* Opens, closes and reverses them, which comes before the routes are worked out. */
void connectors_restore_states(throng_walk *walk, const connectors_state *state,
                               const uint32_t *sites);
/* Comes after the walkers, among whom riders are restored as waiting outside their far landing. One
 * whose link has gone stays so. `sites` has the new number of each old site, or THRONG_NONE. */
bool connectors_restore_riders(throng_walk *walk, const connectors_state *state,
                               const uint32_t *sites);

#endif
