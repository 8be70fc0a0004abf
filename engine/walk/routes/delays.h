/* The crowd, as routes see it. Every two seconds a census counts those who are heading for each
 * bottleneck and each corner. That gives the wait from any distance, for walkers in the same zone,
 * and a damped delay, which is published to the sites' tables for those further off. */
#ifndef WALK_ROUTES_DELAYS_H
#define WALK_ROUTES_DELAYS_H

#include "walk/routes/density.h"
#include "walk/routes/routes.h"

#define CENSUS_SECONDS 2.0F
/* A spread, or a walker's margin, is in these units. */
#define MARGINS_A_METRE 8.0F

/* Band `i` ends (`i` + 1) squared quarters of a metre from its bottleneck. */
enum { BANDS = 16 };

/* Those who head for a portal. */
typedef struct stream {
    float spread;               /* The width that they need. */
    float from_start, from_end; /* The shares that come from beyond each of its ends, */
    float depth;                /* and their mean distance from its line. */
} stream;

/* What a census counts at a bottleneck. */
typedef struct head_count {
    uint32_t bands[BANDS];
    uint32_t sides[2];   /* Those who come from beyond its start, and its end. */
    uint32_t decimetres; /* The sum of their distances from its line. */
} head_count;

/* All zeros while nobody heads for it. Snapshots hold this struct as it is. */
typedef struct bottleneck {
    float waits[BANDS]; /* In seconds, from the far end of each band. */
    float least_wait;   /* For the first in line, at a lift that has others to serve. */
    float delay;        /* The longest of those, damped. */
    float reach;        /* The walk, in seconds, from where the wait is longest. */
    float shortfall;    /* The share of its usual flow that it has lately failed to pass. */
    stream stream;
    uint32_t passed;    /* Since the last census. For a link, its `boarded` at that census. */
    uint32_t has_queue; /* A crowd stands right before it. */
} bottleneck;

/* Snapshots hold this struct as it is. */
typedef struct delay_totals {
    uint32_t refreshed;    /* The tables of the sites below this have the newer published delays. */
    uint32_t sites_a_pace; /* How many more get them in each pace. */
    uint32_t must_review;  /* A route has changed, so all walkers are to check theirs. */
} delay_totals;

/* A queue, as tables see it. Both are costs, and both are 0 if there is none. */
typedef struct published_queue {
    uint32_t delay;
    uint32_t clearing; /* Until the last in it is through. One who takes longer does not wait. */
} published_queue;

/* The queues at one time. */
typedef struct published_delays {
    published_queue *queues; /* For each bottleneck. */
    bool has_any;
} published_delays;

typedef struct delays {
    bottleneck *bottlenecks;
    uint8_t *is_busy; /* For each bottleneck: it is not all zeros. */
    uint8_t *spreads; /* For each waypoint: the width that those who turn there need. */
    published_delays newer, older;
    zone_list changed_zones; /* Those with an exit at which the two differ. */
    delay_totals totals;
    bool is_quiet; /* All of the above are zero. */

    /* What a census counts, which is zero between two. */
    head_count *counts;
    uint8_t *is_counted;
    uint32_t *demands; /* For each waypoint. */

    density_map density; /* As at the last census, which alone reads it. */
} delays;

/* delays.c. On failure, too, the caller releases the delays. */
bool delays_init(delays *delays, memory *memory, const roadmap *map, box floor);
void delays_release(delays *delays, memory *memory);
/* Works out the members that follow from the rest, as after restoring. */
void delays_sum_up(delays *delays, const roadmap *map);
/* Turns what a census has counted into waits and spreads, and publishes the delays. */
void delays_measure(throng_walk *walk);

/* census.c: at the end of each pace, takes any census that is due. */
void walk_take_census(throng_walk *walk);

/* table_refresh.c, for the start of each pace. The first finds the memory for the second, and
 * returns false if there is none. */
bool walk_reserve_tables(throng_walk *walk);
void walk_refresh_tables(throng_walk *walk);

/* Those that a site's tables hold, or null if there are none. */
static inline const published_queue *delays_for(const delays *delays, uint32_t site) {
    const published_delays *own = site < delays->totals.refreshed ? &delays->newer : &delays->older;
    return own->has_any ? own->queues : NULL;
}

/* What hops cost those who have some habits, on their way to one site. */
typedef struct route_prices {
    const route_cost *tolls;
    const published_queue *queues; /* May be null. */
} route_prices;

static inline published_queue queue_at(const route_prices *prices, uint32_t bottleneck) {
    return prices->queues ? prices->queues[bottleneck] : (published_queue){0};
}

/* The cost of a walk to a queue, with the wait there. */
static inline route_cost with_wait(route_cost walk, published_queue queue) {
    return MAX(walk, MIN(walk + queue.delay, queue.clearing));
}

/* The whole part is the band, and the rest says how far into it. */
static inline float band_at(float metres) {
    return 2 * sqrtf(metres);
}

static inline float wait_from(const bottleneck *bottleneck, float metres) {
    float band = MIN(band_at(metres), BANDS - 0.001F);
    int index = (int)band;
    float nearer = index > 0 ? bottleneck->waits[index - 1] : bottleneck->least_wait;
    return nearer + (band - (float)index) * (bottleneck->waits[index] - nearer);
}

/* `demands` are in these units. */
#define DEMANDS_A_PERSON 16384.0F

#endif
