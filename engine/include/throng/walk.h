/* Walking: floors, routes and steering. A world whose scenario has a floor does all this itself; a
 * host with plans of its own can use it alone. Call a walk from one thread at a time.
 *
 * Lengths are in metres, in the floor's own coordinates. The host numbers its walkers, and memory
 * grows with the highest number. The same calls give the same bits on any number of threads and any
 * instruction set. */
#ifndef THRONG_WALK_H
#define THRONG_WALK_H

#include "throng/base.h"

typedef struct throng_walk throng_walk;

enum {
    THRONG_MAX_SHAPE_POINTS = 2000000,
    THRONG_MAX_FLOOR_METRES = 8000, /* Each way, with the levels laid side by side. */
    THRONG_MAX_WALKING_SPEED = 5,
    THRONG_MAX_LIFT_STOPS = 30 /* Between its two ends. */
};

#define THRONG_MIN_RADIUS 0.1
#define THRONG_MAX_RADIUS 0.3
#define THRONG_MIN_TIME_GAP 0.2
#define THRONG_MAX_TIME_GAP 2.0

/* The first keeps the flow through doors under IMO's 1.33 people a metre a second. The second
 * follows laboratory experiments. */
typedef enum throng_calibration { THRONG_DESIGN, THRONG_MEASURED } throng_calibration;

typedef struct throng_point {
    double x, y;
} throng_point;

typedef struct throng_ring {
    size_t point_count;
    bool is_hole; /* In the last ring before it that is not one. */
} throng_ring;

/* They may touch and overlap one another. A ring may run either way round, and need not
 * repeat its first point. With no `rings`, all the points make one. */
typedef struct throng_polygons {
    const throng_point *points;
    size_t point_count;
    const throng_ring *rings;
    size_t ring_count;
} throng_polygons;

typedef struct throng_walk_def {
    size_t size;                   /* Of this struct, so that it can grow. Likewise below. */
    const throng_polygons *levels; /* Where people can walk. */
    size_t level_count;
    double tick; /* The seconds in a step. */
    uint64_t seed;
    uint32_t threads; /* 0 for throng_usable_cores(). */
    const char *simd; /* A name from throng_simd_name; null or "auto" for the best. */
    throng_allocator allocator;
    throng_jobs jobs;
    throng_calibration calibration;
    uint8_t reserved[4];
    double time_gap; /* The seconds that a walker keeps behind another; 0 for the calibration's. */
} throng_walk_def;

/* Somewhere that walkers start from or go to. */
typedef struct throng_site_def {
    size_t size;
    const char *name; /* For messages. */
    uint32_t level;
    throng_polygons shape;
    /* Where a queue stands, from its head. With no points it is found; with one, it is found on the
     * side that faces that point. */
    const throng_point *line;
    size_t line_count;
} throng_site_def;

typedef struct throng_ground_state {
    double cost;      /* Of a metre here, where bare floor costs 1. */
    throng_point way; /* Unless zero, no route runs against this direction. */
    bool closed;      /* Nobody can enter. Those inside can leave. */
} throng_ground_state;

/* Walkers stop and look for cars before they step on to a road or a crossing. Cars give way to
 * those who wait at a crossing. */
typedef enum throng_ground_use { THRONG_FOOTWAY, THRONG_ROAD, THRONG_CROSSING } throng_ground_use;

/* A pavement, a lawn, a road, a one-way passage, a door or an obstacle. It covers earlier ones. */
typedef struct throng_ground_def {
    size_t size;
    const char *name;
    uint32_t level;
    throng_polygons shape;
    throng_ground_state state;
    throng_ground_use use;
    bool waits_when_closed; /* Walkers wait at it, as at a red light, and do not go round. */
    uint8_t reserved[3];
    /* Multiplies the speed of those on it, and divides its cost. 0 stands for 1. */
    double speed_factor;
} throng_ground_def;

/* THRONG_ANY_LINK is a lift if its `capacity` is over 1 and its `every` is 5 s or more, and
 * otherwise stairs. */
typedef enum throng_link_kind {
    THRONG_ANY_LINK,
    THRONG_STAIRS,
    THRONG_RAMP,
    THRONG_ESCALATOR,
    THRONG_LIFT
} throng_link_kind;

/* Stairs, a ramp, an escalator or a lift, between sites. A number that is left at 0 follows from
 * the others, or is what is usual for the kind; docs/levels.md has the rules. */
typedef struct throng_link_def {
    size_t size;
    uint32_t from, to;
    uint32_t capacity; /* Up to so many set off from one end in each `every` seconds. */
    double every;
    double takes; /* The seconds from one end to the other, for anyone who is not hindered. */
    throng_link_kind kind;
    bool two_way;
    bool reversible; /* For throng_walk_set_link, if it is one-way. */
    bool closed;
    bool step_free_only;  /* A lift or a ramp is kept for walkers who avoid steps. */
    double width, length; /* The length is along the slope. */
    double rise;          /* Negative if the level with the higher number is the lower. */
    double speed;         /* Of an escalator or a lift. */
    /* The shares of its own speed that a walker keeps on stairs or a ramp. */
    double up_factor, down_factor;
    double doors; /* The seconds that a lift's doors take to open and to close, together. */
    const uint32_t *stops; /* The sites at which a lift stops on its way, in order. */
    size_t stop_count;
    double cost; /* Routes count its time so many times over, and then add nothing for effort. */
} throng_link_def;

/* Times are in seconds. */
typedef struct throng_link_stats {
    throng_link_kind kind;
    bool open, reversed;
    double width, length; /* 0 for a lift. */
    double flow;          /* The most people a second from its first end. */
    uint32_t room;        /* The most that it can hold. */
    uint32_t aboard, most_aboard;
    uint32_t
        waiting;     /* They have it in sight, and would be on it by now if nobody hindered them. */
    uint64_t riders; /* How many have boarded. */
    double use;      /* The share of its flow that was taken, or of the time that a lift ran. */
    double mean_wait, longest_wait; /* Of those who have boarded. */
    double mean_ride;               /* Of those who have stepped out. */
    uint64_t reserved[8];
} throng_link_stats;

/* A straight lane. A car sets off along it every `every` seconds on average. */
typedef struct throng_lane_def {
    size_t size;
    uint32_t level;
    throng_point from, to;
    double speed, every;
} throng_lane_def;

typedef struct throng_put_def {
    size_t size;
    const uint32_t *walkers;
    size_t count;
    /* They are scattered over this site, and any for whom it has no room wait to come in. */
    uint32_t site;
    /* With THRONG_NONE for a site, each is put at its own point, which must be free. */
    const throng_point *points;
    uint32_t level;
    const float *speeds, *radii; /* One a walker; null for 1.2 m/s, and the calibration's radius. */
    bool together; /* They are put side by side in the site, as far as there is room. */
    uint8_t reserved[7];
} throng_put_def;

typedef struct throng_position {
    double x, y;
    uint32_t level; /* THRONG_NONE if it is absent or waits to come in. On a link, the nearer. */
} throng_position;

typedef struct throng_car {
    throng_position at;   /* Of its middle. */
    throng_point facing;  /* A unit vector. */
    double length, width; /* Of its body. */
    double speed;
    uint64_t lane; /* In order of definition. */
    uint64_t reserved[2];
} throng_car;

typedef struct throng_walk_stats {
    uint64_t steps;
    uint64_t on_floor, off_floor; /* The latter are waiting to come in, or riding links. */
    uint64_t digest;              /* Hashes every arrival so far, and where everyone is now. */
    size_t wall_count;
    double square_metres;
    size_t memory_bytes;
    uint64_t reserved[8];
} throng_walk_stats;

static inline throng_walk_def throng_default_walk(void) {
    THRONG_ZEROED(throng_walk_def, def);
    def.tick = 0.1;
    def.seed = 1;
    return def;
}

static inline throng_site_def throng_default_site(void) {
    throng_site_def def = {sizeof def, NULL, 0, {NULL, 0, NULL, 0}, NULL, 0};
    return def;
}

static inline throng_ground_def throng_default_ground(void) {
    THRONG_ZEROED(throng_ground_def, def);
    def.state.cost = def.speed_factor = 1;
    return def;
}

static inline throng_link_def throng_default_link(void) {
    THRONG_ZEROED(throng_link_def, def);
    def.from = def.to = THRONG_NONE;
    return def;
}

static inline throng_lane_def throng_default_lane(void) {
    throng_lane_def def = {sizeof def, 0, {0, 0}, {0, 0}, 8, 15};
    return def;
}

static inline throng_put_def throng_default_put(void) {
    THRONG_ZEROED(throng_put_def, def);
    def.site = THRONG_NONE;
    return def;
}

THRONG_API throng_status throng_walk_create(const throng_walk_def *def, throng_walk **walk,
                                            throng_error *error);
THRONG_API void throng_walk_destroy(throng_walk *walk);

/* The floor may change between any two steps. Sites, grounds and links are each numbered from 0, in
 * the order in which they are added. */
THRONG_API throng_status throng_walk_add_site(throng_walk *walk, const throng_site_def *def,
                                              throng_error *error);
THRONG_API throng_status throng_walk_add_ground(throng_walk *walk, const throng_ground_def *def,
                                                throng_error *error);
THRONG_API throng_status throng_walk_set_ground(throng_walk *walk, uint32_t ground,
                                                const throng_ground_state *state,
                                                throng_error *error);
THRONG_API throng_status throng_walk_add_link(throng_walk *walk, const throng_link_def *def,
                                              throng_error *error);
/* Those aboard finish their ride, and nobody goes the other way until they have. */
THRONG_API throng_status throng_walk_set_link(throng_walk *walk, uint32_t link, bool open,
                                              bool reversed, throng_error *error);
THRONG_API throng_status throng_walk_add_lane(throng_walk *walk, const throng_lane_def *def,
                                              throng_error *error);

/* New walkers stand until they are given an order. */
THRONG_API throng_status throng_walk_put(throng_walk *walk, const throng_put_def *def,
                                         throng_error *error);
THRONG_API throng_status throng_walk_remove(throng_walk *walk, const uint32_t *walkers,
                                            size_t count, throng_error *error);

/* Each arrives on stepping into the site, or on reaching the end of its line if anyone is in that.
 * With no way there, it stands until there is one. */
THRONG_API throng_status throng_walk_go(throng_walk *walk, const uint32_t *walkers, size_t count,
                                        uint32_t site, throng_error *error);
/* Each goes into the site, past any line, and finds somewhere to stand. No arrival is reported. */
THRONG_API throng_status throng_walk_enter(throng_walk *walk, const uint32_t *walkers, size_t count,
                                           uint32_t site, throng_error *error);
/* These walkers, from the head, are now the whole of the site's line. */
THRONG_API throng_status throng_walk_line_up(throng_walk *walk, const uint32_t *walkers,
                                             size_t count, uint32_t site, throng_error *error);
/* Each keeps close to its leader, and stands while that one is absent. */
THRONG_API throng_status throng_walk_follow(throng_walk *walk, const uint32_t *walkers,
                                            const uint32_t *leaders, size_t count,
                                            throng_error *error);
THRONG_API throng_status throng_walk_stop(throng_walk *walk, const uint32_t *walkers, size_t count,
                                          throng_error *error);
THRONG_API throng_status throng_walk_set_speed(throng_walk *walk, const uint32_t *walkers,
                                               const float *speeds, size_t count,
                                               throng_error *error);
/* A step-free walker takes no stairs or escalators. One that ignores crowds keeps to the route that
 * is best on an empty floor. New walkers do neither. */
THRONG_API throng_status throng_walk_set_habits(throng_walk *walk, const uint32_t *walkers,
                                                size_t count, bool step_free, bool ignores_crowds,
                                                throng_error *error);

/* Moves everyone on by a tick, and lists those who arrived, in rising order. The list lasts until
 * the next step. */
THRONG_API throng_status throng_walk_step(throng_walk *walk, const uint32_t **arrived,
                                          size_t *arrived_count, throng_error *error);

THRONG_API throng_status throng_walk_positions(const throng_walk *walk, const uint32_t *walkers,
                                               size_t count, throng_position *positions,
                                               throng_error *error);
/* The middles of the cars, up to `room` of them. Returns how many there are. */
THRONG_API size_t throng_walk_cars(const throng_walk *walk, throng_position *cars, size_t room);
/* The same with more about each. They go lane by lane, and in each lane the foremost is first. */
THRONG_API size_t throng_walk_describe_cars(const throng_walk *walk, throng_car *cars, size_t room);

/* The results of the links, up to `room` of them. Returns how many there are. */
THRONG_API size_t throng_walk_list_links(const throng_walk *walk, throng_link_stats *stats,
                                         size_t room);

/* The cost of the best route from a position to a site: its length, where the ground costs 1.
 * Infinite if there is none. */
THRONG_API throng_status throng_walk_distance(throng_walk *walk, throng_position from,
                                              uint32_t site, double *distance, throng_error *error);
/* People a square metre, in the box that holds the site and two metres all round. */
THRONG_API throng_status throng_walk_density(const throng_walk *walk, uint32_t site,
                                             double *density, throng_error *error);

/* Takes time in proportion to the crowd. */
THRONG_API void throng_walk_get_stats(const throng_walk *walk, throng_walk_stats *stats);

#endif
