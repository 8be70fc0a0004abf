/* All of a world: its columns, and flat lists that go by name and not by number. An edit takes
 * one from the old world and gives it to the new; a snapshot stores one in between. An item of a
 * list may gain members at its end, which an older snapshot gives as zeros. */
#ifndef SYSTEMS_SAVED_STATE_H
#define SYSTEMS_SAVED_STATE_H

#include "places/state.h"
#include "scenario/hashes.h"
#include "systems/world.h"
#include "walk/measures/readings.h"
#include "walk/state.h"

typedef struct saved_global {
    uint64_t definition;
    uint32_t value, seen;
} saved_global;

typedef struct saved_entry {
    uint64_t gaps_drawn, parties_seen;
    double until_next;
    uint32_t open, starts_closed;
    double rate; /* Each of the uncounted ticks takes this off `until_next`. */
    uint64_t uncounted_ticks;
} saved_entry;

typedef struct saved_ground {
    double cost;
    throng_point way;
    uint64_t closed;
} saved_ground;

typedef struct saved_stock {
    uint64_t amount;
    uint32_t area, good;
} saved_stock;

/* The waiters of an action lie together, the longest waiting first. */
typedef struct saved_waiter {
    uint32_t row, action;
    uint32_t misses; /* Those of its list. */
} saved_waiter;

typedef struct saved_floor {
    hashes site_hashes, ground_hashes;
    LIST(saved_ground) grounds;
    walk_state walk;
    LIST(uint64_t) habits_hash; /* One item, or none if it is 0. */
} saved_floor;

typedef struct saved_reading {
    line_record line;
    shape_record shape;
    uint64_t people, timed_people, step_units;
    uint64_t crosser_count;
} saved_reading;

typedef struct saved_measures {
    hashes identities;
    LIST(saved_reading) readings;
    LIST(crosser) crossers; /* Those of each line lie together. */
    LIST(level_record) levels;
} saved_measures;

/* An agent's queued goals lie together, the next one first. */
typedef struct saved_order {
    uint32_t row, goal;
    uint16_t then, then_before;
} saved_order;

/* The systems' single numbers, in the order in which they came into the snapshot format. */
typedef struct saved_totals {
    crowd_totals crowd;
    uint64_t alarm_tick, last_exit_tick;
    uint64_t logic; /* A hash of all that planning reads. */
    uint64_t fact_words;
    int64_t balance;
    double tick_seconds, origin_x, origin_y;
    uint64_t has_alarm; /* Version 1 shows this only by an `alarm_tick` above 0. */
    uint64_t lost_areas, signal_tick_plus_one;
    uint64_t former_facts; /* As in the scenario. */
    uint64_t halt_tick, halt_population;
} saved_totals;

typedef struct saved_state {
    columns *columns; /* Not filled in by systems_save, as a snapshot stores them apart. */
    saved_totals totals;
    scenario_hashes names;
    saved_crowd crowd;
    LIST(saved_global) globals;
    LIST(float) global_numbers; /* One for each global, or none. */
    LIST(saved_entry) entries;
    LIST(throng_arrival) coming;
    saved_places places;
    saved_objects area_objects;
    LIST(saved_stock) stock;
    LIST(uint32_t) crew_sizes;      /* For each action, if any has a crew. */
    LIST(failed_area) failed_areas; /* Each with its area's index, and not its id. */
    LIST(saved_waiter) waiters;
    saved_floor floor;
    saved_measures measures;
    LIST(vehicle_state) vehicles;
    LIST(uint8_t) events_held;
    LIST(event_record) event_records; /* A snapshot of version 1 has none. */
    LIST(uint64_t) pending_words;     /* The words of the records' bitmaps that are not 0. */
    LIST(uint32_t) pending_offsets; /* Where each lies in its bitmap; empty if none was left out. */
    saved_minds minds;
    saved_suspensions suspensions;
    LIST(saved_order) queued_goals;
    LIST(goal_journeys) journeys;
    LIST(journey_bucket) journey_buckets;
    LIST(trip) trips;
} saved_state;

#endif
