/* What joins the crowd and its areas to a walk. Each tick compares what agents are doing with what
 * their walkers were last told, so little else in a world need know that there is a floor. */
#ifndef SYSTEMS_FLOOR_H
#define SYSTEMS_FLOOR_H

#include "scenario/scenario.h"

typedef enum order_kind { TO_STAND, TO_GO, TO_FOLLOW, TO_QUEUE, TO_ENTER, TO_PURSUE } order_kind;

/* What the world keeps of an agent's walker. All zeros is a newcomer by the first entry. */
typedef struct walker_state {
    uint32_t entry : 26;
    uint32_t is_on_way : 1; /* It has not been at its area since it set out. */
    uint32_t order : 3, is_placed : 1;
    uint32_t is_guided : 1; /* The host chose its leader. */
    uint32_t site, since;   /* With `order` and `speed`, these are the last walk_order given. */
    float speed;
    uint32_t leader, leader_number; /* Unless it is guided, its leader is the first of its group. */
    uint32_t next;                  /* The member of its group after it. */
    uint32_t nearest_waypoint;      /* Valid while `cached_at` is the floor's epoch. */
    uint32_t cached_at;
} walker_state;

/* How an agent's walker is getting on. */
typedef struct progress {
    float held_up_seconds; /* Time lost on the way to `action`, and not yet in an area's record. */
    uint32_t action;
    float remaining;     /* What was left of its route when it last made progress. */
    float still_seconds; /* The time since it last made progress. */
} progress;

typedef enum hindrance { UNHINDERED, NO_WAY, NO_PROGRESS } hindrance;

/* A walker is stuck once it has made no progress for this long. */
enum { NO_PROGRESS_MINUTES = 3 };

/* How many wait for a ticket gate in each ring of a metre around its front. */
enum { GATE_RINGS = 12 };
typedef struct gate_crowd {
    int rings[GATE_RINGS];
    bool has_arrivals; /* Enough are on their way for the nearest of them to be counted. */
} gate_crowd;

typedef struct floor_state {
    throng_walk *walk;      /* Null without a floor. */
    uint64_t spawned;       /* How many had been spawned when everyone last had a walker. */
    bool is_unsure;         /* Some agents may lack a walker even if none has been spawned since. */
    size_t row_end;         /* No row from here on has a walker. */
    uint32_t epoch;         /* Rises before and after the decisions of each tick. */
    uint64_t route_version; /* The walk's, when area choice last looked at the routes. */
    bool methods_need_density;
    /* These are for each area. One that is nowhere has THRONG_NONE for its site. */
    uint32_t *area_sites;
    bool *has_written_line, *lines_changed;
    bool *has_latecomers; /* In this tick, some of the area's batch have yet to reach it. */
    bool *needs_density;
    double *densities;
    gate_crowd *gate_crowds; /* By site, and counted afresh in each tick. Null with no gates. */
} floor_state;

/* These phases return false if memory ran out, and may then be called again. In the first two,
 * before anyone decides, newcomers get walkers and some walkers choose again. */
bool put_on_floor(throng_world *world);
bool reconsider_areas(throng_world *world);
/* After the departures, some walkers turn to an area that they have come to. */
bool transfer_walkers(throng_world *world);
/* Comes before anyone chooses an area, in a tick or between two. */
bool update_floor_distances(throng_world *world);
/* Two phases after the clock has moved on. They are apart, since the second may stop with the
 * walkers part way. */
bool give_walking_orders(throng_world *world);
bool walk_the_floor(throng_world *world);

/* Between ticks: whether those phases would do nothing but count time, until an agent spawns or the
 * floor changes. If so, the second call may stand for them in any number of ticks. */
bool floor_is_at_rest(const throng_world *world);
void floor_skip_ticks(throng_world *world, uint64_t ticks);

/* Has the floor look again at an agent whose visit, speed or leader is changed other than by a
 * move. It may run on many threads. */
void disturb_walker(const void *context, uint32_t row);

hindrance hindrance_of(const throng_world *world, uint32_t row);
/* One who waits at a red light is never stuck, but does not keep a run going for ever. */
bool has_waited_long_at_door(const throng_world *world, uint32_t row);
throng_status check_starting_crowds(const throng_world *world, throng_error *error);
throng_position position_on_floor(const throng_world *world, uint32_t row);
/* Returns false, and leaves `walker` alone, for an agent that is not on the floor. */
bool describe_walker(const throng_world *world, uint32_t row, throng_walker *walker);
void restart_floor_records(throng_world *world);
void add_floor_stats(const throng_world *world, throng_stats *stats);

#endif
