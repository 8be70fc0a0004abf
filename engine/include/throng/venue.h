/* Areas, where actions happen, and events, which change a running world.
 *
 * An action that has areas runs through travel, queue and service. Once all of them are closed, and
 * none makes its agents wait, plans route around the action. */
#ifndef THRONG_VENUE_H
#define THRONG_VENUE_H

#include "throng/world.h"

/* A capacity or a longest queue of none, since 0 stands for no limit. */
#define THRONG_NO_ROOM (UINT32_MAX - 1)

typedef enum throng_when_closed {
    THRONG_GO_ELSEWHERE, /* Everyone in the area, or on the way to it, is interrupted. */
    THRONG_WAIT_THERE    /* Services under way finish, and the rest queue until it opens. */
} throng_when_closed;

typedef struct throng_area_def {
    size_t size;
    const char *name;
    const char *actions; /* A tag list. They share its places and its line. */
    throng_shape shape;
    double weight; /* Its odds under THRONG_WEIGHTED, and in a tie under a rule. */

    /* Places; 0 for no limit, or THRONG_NO_ROOM. A group is served together: it takes one for each
     * member, or all of them if it is larger; or, with `counts_groups`, one in all. */
    uint32_t capacity;
    bool counts_groups;
    double flow;          /* Agents let in a second, or 0 for no limit. */
    const char *priority; /* Facts: agents go by the first they have, then by order of arrival. */
    /* Who finds this many in line goes elsewhere, or gives up; 0 for any, or THRONG_NO_ROOM. */
    uint32_t longest_queue;

    /* With any of these, the area serves in batches, which start together once it is empty, and
     * end together. */
    uint32_t batch_least;   /* It waits for this many. */
    double batch_every;     /* It leaves only at multiples of this time, */
    const char *batch_when; /* or only while this global is as written. */

    /* An agent keeps its place after service, and comes back to it without queueing, until it
     * completes one of these actions, is released, claims another, or leaves. */
    bool keeps;
    const char *released_by; /* Implies `keeps`. */

    throng_when_closed when_closed;
    bool closed;

    /* On a floor: its level, and where its queue stands, from the head, or nothing to have that
     * found. */
    uint32_t level;
    throng_shape line;

    const throng_amount *stock; /* The goods that it starts with. */
    size_t stock_count;
    /* At most this many agents have it as a target; 0 for any number, or THRONG_NO_ROOM. */
    uint64_t holds;
    bool reachable; /* With no shape, it is all of its level that walkers can get to. */
    uint8_t reserved[7];
} throng_area_def;

typedef struct throng_capacity_change {
    const char *area;
    uint32_t capacity; /* 0 for no limit, or THRONG_NO_ROOM. */
} throng_capacity_change;

typedef struct throng_event_def {
    size_t size;
    const char *name; /* Optional. */

    /* Exactly one of `at`, `when`, `count_in` and `enters` triggers it. */
    double at;            /* A time, or negative. */
    double every;         /* With `at`: and again at this interval. */
    const char *when;     /* Globals: each time they all come to be as written. */
    const char *count_in; /* An area: each time the number in it, or in its line, comes to be */
    uint32_t count_least, count_most; /* in this range. */
    const char *enters; /* Areas: in each tick in which agents reach one. It concerns just them. */

    /* Which agents it concerns; by default all. */
    const char *who; /* Facts that they must have. */
    const char *in;  /* Areas that they must be in. */
    double stagger;  /* With `at` and `in`: it reaches each area this long after the one before. */
    double share;    /* The chance that each is picked. A group goes as one. */

    /* What it does. */
    const char *set;          /* Globals, and facts of those agents. */
    const char *open, *close; /* Areas, entries and ground. */
    const throng_capacity_change *capacities;
    size_t capacity_count;
    double speed_factor;   /* Multiplies those agents' speeds. */
    const char *goal;      /* Interrupts them at once. */
    throng_then then;      /* THRONG_RESUME makes the goal a detour. */
    throng_duration delay; /* Until each starts on it. */
    const char *reverse;   /* One-way ground. */
    bool queues;           /* The goal waits behind those that each agent has; see orders.h. */
    uint8_t reserved[7];
} throng_event_def;

static inline throng_area_def throng_default_area(void) {
    THRONG_ZEROED(throng_area_def, def);
    def.weight = 1;
    return def;
}

static inline throng_event_def throng_default_event(void) {
    THRONG_ZEROED(throng_event_def, def);
    def.at = -1;
    def.count_most = UINT32_MAX;
    def.share = def.speed_factor = 1;
    return def;
}

THRONG_API throng_status throng_add_area(throng_builder *builder, const throng_area_def *def,
                                         throng_error *error);
THRONG_API throng_status throng_add_event(throng_builder *builder, const throng_event_def *def,
                                          throng_error *error);

/* Opens or closes one THRONG_AREA or one THRONG_ENTRY. An event's `open` and `close` do more: they
 * apply to the area, the entry and the ground of that name. See throng_set_ground for ground. */
THRONG_API throng_status throng_set_open(throng_world *world, throng_kind kind, uint32_t index,
                                         bool open, throng_error *error);
/* A capacity is as in throng_area_def. Lowering it sends nobody away: the area admits nobody until
 * there is room. */
THRONG_API throng_status throng_set_capacity(throng_world *world, uint32_t area, uint32_t capacity,
                                             throng_error *error);

/* These take batches, as in agents.h. They need a scenario with areas. */
THRONG_API throng_status throng_set_speed(throng_world *world, const throng_agent *agents,
                                          size_t count, double speed, uint8_t *statuses,
                                          throng_error *error);
/* The same, with a speed for each agent. */
THRONG_API throng_status throng_set_speeds(throng_world *world, const throng_agent *agents,
                                           size_t count, const double *speeds, uint8_t *statuses,
                                           throng_error *error);
/* Gives up the places that these agents keep. */
THRONG_API throng_status throng_release(throng_world *world, const throng_agent *agents,
                                        size_t count, uint8_t *statuses, throng_error *error);
/* `xy` has two numbers an agent. They count when it next chooses an area, and from there it goes
 * on if it is travelling by the clock. Agents who walk on a floor cannot be moved. */
THRONG_API throng_status throng_set_positions(throng_world *world, const throng_agent *agents,
                                              const double *xy, size_t count, uint8_t *statuses,
                                              throng_error *error);
/* Ends each agent's travel. An item is stale unless that action is still travelling. */
THRONG_API throng_status throng_arrive(throng_world *world, const throng_agent *agents,
                                       const uint32_t *serials, size_t count, uint8_t *statuses,
                                       throng_error *error);

/* As throng_fail, but bars only the area of each agent's action, so that the agent may choose
 * another. If the area is the action's target, the agent lets go of it. An item is stale if it has
 * no area. */
THRONG_API throng_status throng_fail_area(throng_world *world, const throng_agent *agents,
                                          const uint32_t *serials, size_t count, uint8_t *statuses,
                                          throng_error *error);

/* An area's or an entry's corners, which last as long as the scenario. */
THRONG_API throng_shape throng_shape_of(const throng_scenario *scenario, throng_kind kind,
                                        uint32_t index);

#endif
