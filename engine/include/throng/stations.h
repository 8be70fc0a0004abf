/* Lines of ticket gates, and trains and buses. Each makes areas and the like, which are named after
 * it and numbered from 1: "Gates1", or "Line2_1" if its own name ends in a digit. In an event's
 * `open`, `close`, `reverse`, `in` and `enters`, its name stands for them all. */
#ifndef THRONG_STATIONS_H
#define THRONG_STATIONS_H

#include "throng/venue.h"
#include "throng/walk.h"

enum { THRONG_MAX_GATES = 1000, THRONG_MAX_DOORS = 1000, THRONG_MAX_ALIGHTING = 100000 };

/* A barrier on a floor, with the gates side by side in its middle. Each gate is an area of one
 * place, and a piece of ground with the same name. */
typedef struct throng_gate_line_def {
    size_t size;
    const char *name;
    const char *actions; /* A tag list. */
    throng_point from, to;
    uint32_t level, gates;
    double width, depth; /* Of each passage, in metres. */
    double spacing;      /* The barrier between two passages. */
    throng_point way;    /* Towards the side that people go to; zero for both ways. */
    uint32_t reversed;   /* This many gates, nearest to `to`, go the other way. */
    bool closed;
    uint8_t reserved[3];
} throng_gate_line_def;

/* A service that calls at one platform. Each door is an area if there are `actions`, and an entry
 * if anyone gets off. */
typedef struct throng_vehicle_def {
    size_t size;
    const char *name;
    const char *actions; /* A tag list: what those who board do. */
    /* Either so many doors, evenly spaced along the platform's edge, or else their shapes. */
    throng_point from, to;
    uint32_t level, doors;
    double door_width;
    const throng_shape *shapes;
    size_t shape_count;
    double flow; /* People a second through each door, in either direction. */

    /* It arrives from `first` to `last`, which is negative for never, and `alighting` get off; or
     * else at each time of the timetable, whose values are how many get off. */
    double every, first, last;
    const throng_timed *timetable;
    size_t timetable_count;
    double dwell;      /* It stays this long, and until everyone has got off. */
    uint32_t capacity; /* 0 for no limit. */
    uint32_t staying;  /* Those who stay on board, and so take up that much of it. */
    uint64_t alighting;

    /* Those who get off, as in throng_entry_def. */
    const char *goals;
    const double *goal_weights;
    size_t goal_weight_count;
    const throng_share *kinds;
    size_t kind_count;
    throng_speed speed;
} throng_vehicle_def;

static inline throng_gate_line_def throng_default_gate_line(void) {
    THRONG_ZEROED(throng_gate_line_def, def);
    def.gates = 1;
    def.width = 0.6;
    def.depth = 1.8;
    def.spacing = 0.3;
    return def;
}

static inline throng_vehicle_def throng_default_vehicle(void) {
    THRONG_ZEROED(throng_vehicle_def, def);
    def.door_width = 1.4;
    def.flow = 1;
    def.last = -1;
    def.dwell = 30;
    return def;
}

THRONG_API throng_status throng_add_gate_line(throng_builder *builder,
                                              const throng_gate_line_def *def, throng_error *error);
THRONG_API throng_status throng_add_vehicle(throng_builder *builder, const throng_vehicle_def *def,
                                            throng_error *error);

/* Both go in order of definition, and give null after the last. */
THRONG_API const char *throng_gate_line_name(const throng_scenario *scenario, uint32_t line);
THRONG_API const char *throng_vehicle_name(const throng_scenario *scenario, uint32_t vehicle);
/* Whether an area or an entry is one that a vehicle made for a door. False for any other kind. */
THRONG_API bool throng_is_vehicle_door(const throng_scenario *scenario, throng_kind kind,
                                       uint32_t number);

/* The gates together; the members mean what they do in throng_area_stats. */
typedef struct throng_gate_line_stats {
    uint32_t gates, open_gates;
    uint64_t served, queue;
    double mean_queue, mean_wait, longest_wait, mean_delay;
    double use; /* The mean over the gates that have served anyone or are open. */
    uint64_t reserved[4];
} throng_gate_line_stats;

/* Totals start at the end of the world's warm-up. */
typedef struct throng_vehicle_stats {
    bool is_at_platform;
    uint64_t waiting; /* Now, at all its doors. */
    uint64_t departures, boarded, alighted;
    uint64_t left_behind;      /* Summed over the departures, so one may count more than once. */
    uint64_t most_left_behind; /* By one departure. */
    double mean_dwell, longest_dwell;
    uint64_t reserved[4];
} throng_vehicle_stats;

THRONG_API throng_status throng_get_gate_line_stats(const throng_world *world, uint32_t line,
                                                    throng_gate_line_stats *stats,
                                                    throng_error *error);
THRONG_API throng_status throng_get_vehicle_stats(const throng_world *world, uint32_t vehicle,
                                                  throng_vehicle_stats *stats, throng_error *error);

#endif
