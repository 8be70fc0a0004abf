/* Gate lines and vehicles, as described and as compiled. Their gates and doors are ordinary areas,
 * entries and ground, which are found by name. */
#ifndef SCENARIO_STATIONS_H
#define SCENARIO_STATIONS_H

#include "base/names.h"
#include "places/venue.h"
#include "throng/stations.h"

typedef struct draft_fixture {
    text name;
    source_location location;
    LIST(text) members; /* The names of its gates or doors. */
    range grounds;      /* The pieces that a gate line is made of. */
    bool is_vehicle;
    throng_vehicle_def vehicle; /* Only its numbers and its timetable are kept. */
} draft_fixture;

/* Each is THRONG_NONE if the door has none. */
typedef struct vehicle_door {
    uint32_t area, entry;
} vehicle_door;

typedef struct vehicle_stop {
    uint64_t tick; /* NO_TICK stands for no stop. */
    uint64_t alighting;
} vehicle_stop;

typedef struct vehicle {
    LIST(vehicle_door) doors;
    LIST(vehicle_stop) timetable; /* Empty if it has a headway. */
    double every, first, last;    /* The last is infinite for never. */
    uint64_t alighting;
    uint64_t sets_down_before; /* Nobody is due to get off from this tick on. */
    uint64_t dwell_ticks, room;
    double door_gap; /* Ticks from one person to the next, at one door. */
} vehicle;

typedef struct stations {
    names line_names, vehicle_names;
    numbers *line_areas;
    vehicle *vehicles;
} stations;

static inline uint32_t vehicle_count(const stations *stations) {
    return (uint32_t)stations->vehicle_names.spellings.count;
}

/* The first stop that is due in this tick or later. */
vehicle_stop next_stop(const vehicle *vehicle, uint64_t tick, double tick_seconds);

/* Gives a copy of a builder events that name each gate and door, in `scratch`. */
throng_status expand_fixture_names(throng_builder *builder, arena *scratch, throng_error *error);

#endif
