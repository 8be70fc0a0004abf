/* All of a world but its columns and frames, in flat lists that go by name and not by number. An
 * edit takes one from the old world and gives it to the new; a snapshot stores one in between.
 * An item of a list may gain members at its end, which an older snapshot gives as zeros. */
#ifndef SNAPSHOT_MEMENTO_H
#define SNAPSHOT_MEMENTO_H

#include "domain/hashes.h"
#include "systems/world.h"
#include "walk/state.h"

typedef struct scenario_hashes {
    domain_hashes domain;
    hashes delays, entries, areas, events;
} scenario_hashes;

/* A thing keeps its running state unless what the scenario says of that state has changed. */
typedef struct global_memento {
    uint64_t definition;
    uint32_t value, seen;
} global_memento;

typedef struct action_memento {
    uint64_t times_begun, closed;
    uint64_t needs_area; /* It has an area, or had one before an edit. */
} action_memento;

typedef struct entry_memento {
    uint64_t gaps_drawn, parties_seen;
    double until_next;
    uint32_t open, starts_closed;
} entry_memento;

typedef struct area_memento {
    double next_entry;
    uint32_t capacity, written_capacity, open, starts_closed, priority_count, unused;
    uint64_t location; /* A hash of its shape and level, or 0 if the snapshot did not say. */
    vec centre;
} area_memento;

typedef struct field_memento {
    uint64_t definition;
    uint32_t hazard_count;
    float grid_x, grid_y, cell_size;
} field_memento;

typedef struct mind_vocabulary {
    hashes attributes, fields, deciders, choices;
} mind_vocabulary;

typedef struct minds_memento {
    mind_vocabulary names;
    LIST(float) values; /* One column after another, each with the rows in use. */
    LIST(field_memento) fields;
    LIST(throng_hazard) hazards;
    LIST(decider_counts) stats;
    LIST(uint64_t) failures;
} minds_memento;

typedef struct ground_memento {
    double cost;
    throng_point way;
    uint64_t closed;
} ground_memento;

typedef struct floor_memento {
    hashes site_hashes, ground_hashes;
    LIST(ground_memento) grounds;
    walk_state walk;
} floor_memento;

typedef struct memento_totals {
    uint64_t tick, spawned, removed, left, finished, steps, digest;
    uint64_t moves, misses, evictions;
    uint64_t alarm_tick, last_exit_tick;
    uint64_t logic; /* A hash of all that planning reads. */
    uint64_t fact_words;
    int64_t balance;
    double tick_seconds, origin_x, origin_y;
    uint64_t has_alarm; /* Version 1 shows this only by an `alarm_tick` above 0. */
    uint64_t lost_areas, signal_tick_plus_one;
    uint64_t former_facts; /* As in the scenario. */
    uint64_t halt_tick, halt_population;
} memento_totals;

typedef struct memento {
    memento_totals totals;
    scenario_hashes names;
    LIST(global_memento) globals;
    LIST(action_memento) actions;
    LIST(entry_memento) entries;
    LIST(area_memento) areas;
    LIST(area_record) area_records;
    floor_memento floor;
    LIST(uint8_t) events_held;
    event_times_memento event_times;
    LIST(journey_record) journeys;
    LIST(bar) bars;
    LIST(thinker) thinkers;
    LIST(throng_arrival) coming;
    minds_memento minds;
} memento;

/* These return false if memory ran out. Some of the lists point into the world itself. */
bool vocabulary_of(const throng_scenario *scenario, arena *arena, scenario_hashes *names);
bool memento_of(const throng_world *world, arena *arena, memento *memento);
bool hash_names(const names *names, arena *arena, hashes *hashes);

/* minds_memento.c. The second vets one that was read from a snapshot. */
bool minds_memento_of(const throng_world *world, arena *arena, minds_memento *memento);
bool minds_memento_is_sound(const minds_memento *memento, size_t rows);

uint64_t hash_global(const global *global);
uint64_t hash_location(const throng_scenario *scenario, uint32_t area);

static inline bool action_has_areas(const throng_world *world, uint32_t action) {
    return has_areas(world) && world->places.venue->areas_of[action].count > 0;
}

/* floor_past.c. The second vets one that was read from a snapshot. */
bool note_floor(const throng_world *world, arena *arena, floor_memento *past);
bool floor_memento_is_sound(const floor_memento *past);

/* adopt.c: gives a newly furnished world the past, and its agents, which it takes from `columns`.
 * On failure those are untouched. */
bool world_adopt(throng_world *world, const memento *past, columns *columns, const frames *frames,
                 arena *arena);

/* Compiles the builder so that these facts keep their bits, and these goals of several facts stay,
 * whether it has them or not. */
typedef struct heritage {
    const variable *facts;
    uint32_t fact_count;
    const char **goals;
    uint32_t goal_count;
} heritage;

bool heritage_of(const domain *domain, arena *arena, heritage *heritage);
throng_status compile_with_heritage(throng_builder *builder, const heritage *heritage, bool edited,
                                    throng_scenario **scenario, throng_error *error);

#endif
