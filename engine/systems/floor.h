/* What joins the crowd and its areas to a walk. Each tick compares what every agent is doing with
 * what its walker was last told, so nothing else in a world need know that there is a floor. */
#ifndef SYSTEMS_FLOOR_H
#define SYSTEMS_FLOOR_H

#include "scenario/scenario.h"

typedef enum errand { TO_STAND, TO_GO, TO_FOLLOW, TO_QUEUE, TO_ENTER } errand;

/* What the world keeps of an agent's walker. All zeros is a newcomer by the first entry. */
typedef struct walker_state {
    uint32_t entry : 26;
    uint32_t is_on_way : 1; /* It has not been at its area since it set out. */
    uint32_t errand : 3, is_placed : 1;
    uint32_t is_guided : 1; /* The host chose its leader. */
    uint32_t site, since;   /* Of its errand. */
    float speed;
    uint32_t leader, leader_number; /* At first, the first of its group. */
    uint32_t next;                  /* The member of its group after it. */
    uint32_t waypoint, cached_at;   /* The nearest to it, at that moment. */
} walker_state;

/* How an agent's walker is getting on. */
typedef struct progress {
    float held_up_seconds; /* On its way to `action`, and not yet in the record of an area. */
    uint32_t action;
    float remaining;     /* Of its route, when last it made progress, */
    float still_seconds; /* and the time since then. */
} progress;

typedef enum hindrance { UNHINDERED, NO_WAY, NO_PROGRESS } hindrance;

/* A walker is stuck once it has made no progress for this long. */
enum { NO_PROGRESS_MINUTES = 3 };

/* From this near to an area, with nothing between, an agent is at it. */
#define ARM_METRES 0.75F

typedef struct floor_state {
    throng_walk *walk;    /* Null without a floor. */
    uint64_t spawned;     /* When last everyone had a walker. */
    bool is_unsure;       /* Some may have none even so. */
    uint32_t moment;      /* Rises before and after the decisions of each tick. */
    uint64_t routings;    /* When last the routes were surveyed. */
    bool *lines_changed;  /* For each area, as are the next three. */
    bool *has_latecomers; /* In this tick, some of its batch have yet to reach it. */
    bool *needs_density;
    double *densities;
} floor_state;

/* These return false if memory ran out, and may then be called again. */
bool init_floor(throng_world *world);
/* Two phases before anyone decides: newcomers get walkers, and areas are surveyed. */
bool put_on_floor(throng_world *world);
bool reconsider_areas(throng_world *world);
/* A phase after the clock has moved on: orders are given, and everyone walks. */
bool walk_the_floor(throng_world *world);

/* floor_queues.c */
bool has_line(const throng_world *world, uint32_t area);
void arrange_line(throng_world *world, uint32_t area);
/* Whether one who is held up on its way has come to its area's queue. */
bool has_met_queue(const throng_world *world, uint32_t row);
/* Keeps one whose queue is a crowd moving into the area. It may run on many threads. */
void press_on(const throng_world *world, uint32_t row);
/* For one whose service has begun while it is still on its way. */
void wait_for_latecomer(throng_world *world, uint32_t row);
/* Whether one in its area's queue stands where it can be served. */
bool can_be_served(const void *world, uint32_t row);

/* floor_progress.c */
void start_trip(const throng_world *world, uint32_t row);
void end_trip(const throng_world *world, uint32_t row);
void lose_time(const throng_world *world, uint32_t row, double seconds);
/* Moves the time that one who is being served has lost into the record of its area. */
void record_hold_up(throng_world *world, uint32_t row);
/* Takes in the last so many seconds, and returns the share of them that it lost on its way. */
float track_progress(const throng_world *world, uint32_t row, double seconds);
/* Whether its service would be over, but it has for a while come no nearer to its area. */
bool is_kept_out(const throng_world *world, uint32_t row);
hindrance hindrance_of(const throng_world *world, uint32_t row);

/* floor_survey.c: whether one who has no way to its area is about to choose again. */
bool will_turn_back(const throng_world *world, uint32_t row);

/* Has area choice ask the floor. */
void use_floor_distances(throng_world *world);
throng_status check_starting_crowds(const throng_world *world, throng_error *error);
void set_ground_open(throng_world *world, uint32_t ground, bool open);
void reverse_ground(throng_world *world, uint32_t ground);
throng_position position_on_floor(const throng_world *world, uint32_t row);
void add_floor_stats(const throng_world *world, throng_stats *stats);

/* Marks in `selected` the rows that pass a test. */
static inline void select_rows(const throng_world *world, const columns *columns, size_t first_word,
                               size_t end_word, bool (*passes)(const throng_world *, uint32_t)) {
    for (size_t word = first_word; word < end_word; word++) {
        uint64_t bits = 0;
        for (uint32_t bit = 0; bit < 64; bit++)
            bits |= (uint64_t)passes(world, (uint32_t)word * 64 + bit) << bit;
        columns->selected[word] = bits;
    }
}

/* The same, but each word of rows has its turn only in one tick of each `period`. */
static inline void select_in_turn(const throng_world *world, const columns *columns,
                                  size_t first_word, size_t end_word, uint64_t tick,
                                  uint64_t period, bool (*passes)(const throng_world *, uint32_t)) {
    for (size_t word = first_word; word < end_word; word++)
        if ((word + tick) % period == 0)
            select_rows(world, columns, word, word + 1, passes);
        else
            columns->selected[word] = 0;
}

static inline walker_state *walker_state_at(const columns *columns, uint32_t row) {
    return (walker_state *)columns->attached[SLOT_WALKERS].items + row;
}

static inline bool is_trip(errand errand) {
    return errand == TO_GO || errand == TO_FOLLOW;
}

static inline bool has_leader(const columns *columns, const walker_state *walker) {
    return walker->leader < columns->used && !bit_get(columns->vacant, walker->leader) &&
           columns->numbers[walker->leader] == walker->leader_number;
}

static inline bool has_group_leader(const columns *columns, const walker_state *walker) {
    return !walker->is_guided && has_leader(columns, walker);
}

/* It stays in the list of members, so that those after it can still be found. */
static inline void part_from_leader(walker_state *walker) {
    walker->leader_number = ~walker->leader_number;
}

/* The next living member of a leader's group, or THRONG_NONE. Members are in rising rows. */
static inline uint32_t next_member(const columns *columns, uint32_t leader, uint32_t member) {
    uint32_t row = walker_state_at(columns, member)->next;
    if (row <= member || row >= columns->used || walker_state_at(columns, row)->leader != leader)
        return THRONG_NONE;
    return bit_get(columns->vacant, row) ? next_member(columns, leader, row) : row;
}

#endif
