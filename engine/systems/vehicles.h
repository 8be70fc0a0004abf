/* Trains and buses. One that has arrived lets its people off, then takes others on, and leaves. */
#ifndef SYSTEMS_VEHICLES_H
#define SYSTEMS_VEHICLES_H

#include "scenario/scenario.h"

/* Snapshots hold this struct as it is. Times are in ticks. */
typedef struct vehicle_state {
    uint64_t name;       /* A hash. */
    uint64_t stops_from; /* Stops that were due before this tick have been begun or missed. */
    uint32_t is_at_platform, is_boarding;
    /* These three are for the stop under way. The turns to get off go round the doors. */
    uint64_t arrival, to_alight, turns_taken;
    uint64_t aboard; /* Those who have got on at this stop. */
    uint64_t departures, boarded, alighted, left_behind, most_left_behind;
    uint64_t dwell, longest_dwell;
    uint64_t has_finished; /* Its last stop is over, and it has closed its doors. */
} vehicle_state;

typedef struct vehicles {
    vehicle_state *states;
    uint64_t next_tick; /* Nothing happens before this. It is 0 while any is busy. */
} vehicles;

/* The first phase comes before closures are taken in, and the second after the areas have served.
 * They return false if memory ran out, and may then be called again. */
bool run_vehicles(throng_world *world);
bool board_vehicles(throng_world *world);

uint64_t count_waiting_for(const throng_world *world, uint32_t vehicle);
/* How many more may get on now. */
uint64_t room_aboard(const throng_world *world, uint32_t vehicle);
/* Whether it is at the platform or will come, and has any room. */
bool may_take_anyone(const throng_world *world, uint32_t vehicle);
/* Whether anyone has yet to get off some vehicle. With `for_ever`, whether that never ends. */
bool vehicles_bring_more(const throng_world *world, bool for_ever);

#endif
