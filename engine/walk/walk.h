/* A walk joins the parts of this layer, and step.c runs them in order. The calls here are for the
 * engine, and do not check their arguments. Those that allocate return false if memory ran out. */
#ifndef WALK_WALK_H
#define WALK_WALK_H

#include "base/random.h"
#include "throng/inspect.h"
#include "walk/calibration.h"
#include "walk/measures/readings.h"
#include "walk/queues/site_tree.h"
#include "walk/routes/delays.h"
#include "walk/traffic.h"

/* The delay from which a walker counts as held up. */
#define STUCK 0.85F
/* A walker brakes, and walls push it back, so it may come no nearer than this to its aim. */
#define REACHED 0.2F

/* One try at bringing walkers in by a site. */
typedef struct gateway {
    scatter points;
    uint64_t round; /* The round in which `points` was started. */
    size_t tries;
    float draws_each; /* For each usable spot, in its last survey. This only sizes the next. */
} gateway;

typedef struct spot {
    vec at;
    bool is_in_site;
    radii fitting;
} spot;

/* Fewer newcomers than the first number test their spots one by one. */
enum { LEAST_SURVEYED_NEWCOMERS = 64, MOST_SURVEYED_SPOTS = 8192 };

/* A gateway's next spots, tested ahead for a range of bodies. All zeros is an empty one. */
typedef struct survey {
    radii bodies;
    spot *spots; /* With room for MOST_SURVEYED_SPOTS. */
    size_t count, next;
    bool is_floor_empty; /* Nobody was there before the gateway was opened. */
} survey;

/* How a walk learns who will be removed on arriving. All zeros says that nobody will. */
typedef struct exit_hooks {
    bool (*is_leaving)(void *context, uint32_t row);
    void (*before_taking_off)(void *context, uint32_t row);
    void *context;
} exit_hooks;

struct throng_walk {
    memory memory;
    const throng_walk *base; /* The walk whose floor this one shares, or null. */
    team own_team, *team;    /* A world's walk uses the world's team. */
    const steering_kernels *kernels;
    uint64_t seed;
    calibration calibration;
    /* A tick is split into paces that are short enough for the model. */
    uint32_t paces_a_tick;
    float pace_seconds;
    uint64_t paces, steps;

    terrain terrain;
    site_list sites;
    site_tree site_tree; /* Read it with walk_site_tree. */
    bool are_lines_stale;
    link_list links;
    connector_set connectors;
    traffic traffic;
    /* The index, the roadmap and the routes are brought up to date only when needed. */
    bool is_terrain_stale, is_roadmap_stale, are_routes_stale;
    roadmap roadmap;
    routes routes;
    delays delays;
    uint64_t route_version; /* Rises whenever the routes change. */

    walkers walkers;
    VECTOR(uint32_t) outside; /* Rows, in the order in which they began to wait. */
    VECTOR(gateway) gateways; /* One gateway for each site. */
    spot *spots;              /* For surveys; null until the first. */
    uint64_t rounds;          /* How often walkers have been brought in. */
    VECTOR(uint32_t) arrivals;
    uint64_t arrival_digest;
    exit_hooks exits;
    readings readings;

    size_t most_seat_nodes; /* Of any site that is not the base's. The next two are scratch. */
    VECTOR(struct node_state) seat_states;
    VECTOR(uint32_t) seat_users;
};

/* Returns an empty walk on the floor of `base`, which must outlive it, or null if memory ran out.
 * Its grounds may change state, and it may have sites of its own. */
throng_walk *walk_create_on(const throng_walk *base, const throng_allocator *allocator, team *team,
                            const steering_kernels *kernels, uint64_t seed);
/* Asserts the whole structure between paces. It does nothing for null, or with NDEBUG. */
void walk_validate(const throng_walk *walk);

/* Fills in the job's seconds, salts and calibration, for the walk's next pace. */
void walk_describe_pace(const throng_walk *walk, steering_job *job);

/* step.c. A walk is at rest if it has no walkers, no lanes and no routes to work out. Its steps
 * then only count time, and the second call does that for any number of them. */
bool walk_is_at_rest(const throng_walk *walk);
void walk_skip_steps(throng_walk *walk, uint64_t steps);

/* floor_updates.c */
void walk_set_ground(throng_walk *walk, uint32_t index, throng_ground_state state);
void walk_set_link_open(throng_walk *walk, uint32_t link, bool is_open);
void walk_want_route(throng_walk *walk, uint32_t site);
bool walk_update_terrain(throng_walk *walk);
bool walk_update_routes(throng_walk *walk);
void walk_release_routing(throng_walk *walk);
/* Whether one ground or link, or every one, is in the state that it has in the walk's base. */
bool has_ground_of_base(const throng_walk *walk, uint32_t ground);
bool has_link_of_base(const throng_walk *walk, uint32_t link);
bool has_floor_of_base(const throng_walk *walk);

/* own_sites.c, for a walk that has a base. The second takes over what the first has prepared for
 * that number, or an absent site in place of one that exists. Those bound for the old one stop. */
throng_status walk_prepare_site(throng_walk *walk, uint32_t number, const throng_site_def *def,
                                site *prepared, throng_error *error);
void walk_put_site(throng_walk *walk, uint32_t number, const site *prepared);

/* line.c. The first finds the lines and ticket gates of a walk that has no base, if sites have been
 * added. The second finds the line of a site that is being prepared. */
bool walk_lay_lines(throng_walk *walk);
bool walk_lay_own_line(throng_walk *walk, site *site);

/* The tree leaves out the sites that a walk has added to its base's. */
static inline const site_tree *walk_site_tree(const throng_walk *walk) {
    return walk->base ? &walk->base->site_tree : &walk->site_tree;
}

/* orders.c */
throng_status walk_check_speeds(const float *speeds, size_t count, throng_error *error);
/* With LINING_UP, these rows are the whole of the site's line. With any other intent, and a site
 * whose route is already wanted, it may run on many threads for different rows. */
void walk_send(throng_walk *walk, const uint32_t *rows, size_t count, uint32_t site, intent intent);
/* These four may run on many threads, for different rows. With no leader, a walker stands. */
void walk_follow(throng_walk *walk, uint32_t row, uint32_t leader);
void walk_set_speed(throng_walk *walk, uint32_t row, float speed);
void walk_set_habits(throng_walk *walk, uint32_t row, unsigned habits);
/* Sends a walker into a site again, if it has been pushed out or is still in line. */
void walk_keep_entering(throng_walk *walk, uint32_t row, uint32_t site);

typedef enum sighting { NOTHING_NEW, HAS_ARRIVED, ASKS_TO_BOARD } sighting;

/* look.c: lets the walker in a slot check its route, and set its aim, speed and leeway. */
sighting walk_look(const throng_walk *walk, uint32_t slot);

/* sleep.c. The first is walk_look, and also notes whether the walker may sleep. */
sighting walk_look_awake(const throng_walk *walk, uint32_t slot);
bool walk_is_asleep(const throng_walk *walk, uint32_t row);
void walk_wake_within(throng_walk *walk, box bounds);
void walk_wake_near_cars(throng_walk *walk);

/* entering.c. The first makes room for rows below `rows`, and for `more` walkers. */
bool walk_reserve(throng_walk *walk, size_t rows, size_t more);
/* Takes a walker off the floor, to come in by its gate from pace `ready`. `outside` has room. */
void walk_wait_outside(throng_walk *walk, uint32_t row, uint64_t ready);
/* Brings in those outside who are ready and find room. */
void walk_admit(throng_walk *walk);

/* exits.c: follows each pace, and may be called again. */
bool walk_clear_exits(throng_walk *walk);

/* survey.c. The last refills a survey whose spots are used up, for so many more newcomers. */
bool walk_has_room(const throng_walk *walk, vec at, const walker *walker);
/* Whether the site leaves this point out, as cut off even while every door is open. */
bool walk_is_in_pocket(const throng_walk *walk, uint32_t site, vec at);
void survey_gateway(const throng_walk *walk, gateway *gate, size_t newcomers, survey *survey);

/* queries.c. Like those of progress.c, these calls may run on many threads. */
throng_position walk_position(const throng_walk *walk, uint32_t row);
throng_point walk_facing(const throng_walk *walk, uint32_t row);
throng_walker_view walk_view(const throng_walk *walk);
double walk_density(const throng_walk *walk, uint32_t site);
/* Writes two floats, measured from `origin`, every `stride` bytes of `xy`, for each walker in these
 * words of rows that is not dormant. A walker that is outside counts, here and below, as being at
 * its gate. */
void walk_copy_positions(const throng_walk *walk, uint32_t first, uint32_t end, throng_point origin,
                         void *xy, size_t stride);
/* Where a walker stands in the plane, or else the middle of its gate. */
vec walk_point_or_gate(const throng_walk *walk, uint32_t row);

/* distances.c, whose calls may too. Returns the walker's nearest waypoint, for the next two. */
uint32_t walk_locate(const throng_walk *walk, uint32_t row);
/* The cost of the way there in metres, or infinity; and the seconds that crowds would add. */
float walk_distance_from(const throng_walk *walk, uint32_t row, uint32_t nearest, uint32_t site);
float walk_delay_from(const throng_walk *walk, uint32_t row, uint32_t nearest, uint32_t site);
/* Whether crowds are expected to add to the time of the way that the walker is on. */
bool walk_expects_delay(const throng_walk *walk, uint32_t row);
/* These need the routes up to date. The first is quick, but starts from a waypoint. */
bool walk_waypoint_reaches(const throng_walk *walk, uint32_t waypoint, uint32_t site,
                           unsigned habits);
bool walk_can_reach(const throng_walk *walk, vec from, uint32_t site);
/* False if the routes are not up to date, or the walker is on no level. */
bool walk_has_no_way(const throng_walk *walk, uint32_t row, uint32_t site);
/* Whether from anywhere either all or none are in reach, of the first `site_count` sites and the
 * walk's own. */
bool walk_routes_agree(const throng_walk *walk, uint32_t site_count);

/* progress.c. The first says whether the walker has lately lost most of its speed. */
bool walk_is_held_up(const throng_walk *walk, uint32_t row);
/* Whether the walker is in the site, or within `metres` of it with nothing between, or has left the
 * floor by it. */
bool walk_has_reached(const throng_walk *walk, uint32_t row, uint32_t site, float metres);
/* Whether a walker that was sent into a site has stopped entering it, wherever it now is. */
bool walk_has_settled(const throng_walk *walk, uint32_t row);
/* Whether a walker on a route that ends in the site is there. */
bool is_at_site(const throng_walk *walk, const site *site, const walker *walker, vec at);
/* Whether the test passes for anyone within `metres` of the walker, with nothing between. */
bool walk_is_next_to(const throng_walk *walk, uint32_t row, float metres,
                     bool (*passes)(const void *context, uint32_t other), const void *context);
/* Whether the walker is on no level, or waits for a link or for a way to open. */
bool walk_is_waiting(const throng_walk *walk, uint32_t row);
/* Whether it stands before closed ground that routes take no notice of. */
bool walk_faces_red_light(const throng_walk *walk, uint32_t row);
/* Roughly the cost of the rest of the route, for a walker that is on a level. */
float walk_remaining(const throng_walk *walk, uint32_t row);
/* The share of its speed that the walker is losing, from 0 to 1, as a moving average. */
float walk_lost_share(const throng_walk *walk, uint32_t row);
/* The seconds that the walker has lost, but which have yet to show in that average. */
float walk_unshown_loss(const throng_walk *walk, uint32_t row);

static inline bool walk_is_up_to_date(const throng_walk *walk) {
    return !walk->is_terrain_stale && !walk->is_roadmap_stale && !walk->are_routes_stale;
}

static inline bool walk_has_site(const throng_walk *walk, uint32_t site) {
    return site < walk->sites.count && !walk->sites.items[site].is_absent;
}

static inline bool walk_has(const throng_walk *walk, uint32_t row) {
    return slot_of(&walk->walkers, row) != ABSENT;
}

static inline bool walk_is_on_level(const throng_walk *walk, uint32_t row) {
    return slot_of(&walk->walkers, row) < OUTSIDE;
}

/* Where a walker that is on a level stands in the plane. */
static inline vec walk_point(const throng_walk *walk, uint32_t row) {
    return slot_position(&walk->walkers, walk->walkers.slots[row]);
}

/* These two move walkers other than by steering. */
static inline void walk_shift(const throng_walk *walk, uint32_t slot, vec to) {
    const walkers *w = &walk->walkers;
    count_crossings_of_move(walk, w->gait.rows[slot], slot_position(w, slot), to);
    w->next_x[slot] = to.x;
    w->next_y[slot] = to.y;
}

static inline void walk_swap(const throng_walk *walk, uint32_t a, uint32_t b) {
    const walkers *w = &walk->walkers;
    count_crossings_of_move(walk, w->gait.rows[a], slot_position(w, a), slot_position(w, b));
    count_crossings_of_move(walk, w->gait.rows[b], slot_position(w, b), slot_position(w, a));
    walkers_swap(w, a, b);
}

typedef enum walking_draw {
    FOR_FIDGET,
    FOR_MARGIN,
    FOR_SPOT,
    FOR_GATE,
    FOR_CARS,
    FOR_HEED,
    FOR_SWITCH,
    FOR_PATIENCE,
    FOR_TURNING,
    FOR_PAUSE
} walking_draw;

static inline uint64_t walk_salt(const throng_walk *walk, walking_draw what, uint64_t when) {
    return draw(salt_for(walk->seed, FOR_WALKING, when), what);
}

static inline uint64_t paces_a_census(const throng_walk *walk) {
    return (uint64_t)(CENSUS_SECONDS / walk->pace_seconds + 0.5F);
}

/* A site that is new has no route until the routes are next brought up to date. */
static inline bool walk_has_route(const throng_walk *walk, uint32_t site) {
    return site < walk->routes.sites.count && walk->routes.sites.items[site].legs &&
           !walk->routes.sites.items[site].has_blank_legs;
}

static inline route_prices prices_for(const throng_walk *walk, uint32_t site, unsigned habits) {
    return (route_prices){walk->routes.tolls[habits & AVOIDS_STEPS],
                          habits & IGNORES_CROWDS ? NULL : delays_for(&walk->delays, site)};
}

/* Has the walker in a slot choose its way again in the next pace. */
static inline void ask_to_review(const throng_walk *walk, uint32_t slot, review why) {
    walker *walker = &walk->walkers.rows[walk->walkers.gait.rows[slot]];
    walker->review = (walker->review == MUST_REVIEW ? MUST_REVIEW : why) & 3;
    walkers_force_look(&walk->walkers, slot);
}

/* Paces are compared in 32 bits, which may wrap. */
static inline bool is_ready(const throng_walk *walk, const walker *walker) {
    return (int32_t)((uint32_t)walk->paces - walker->ready) >= 0;
}

#endif
