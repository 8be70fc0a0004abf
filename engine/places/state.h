/* Saving, checking and migrating the areas and their visitors. */
#ifndef PLACES_STATE_H
#define PLACES_STATE_H

#include "crowd/state.h"
#include "places/places.h"

typedef struct saved_area {
    double next_entry;
    uint32_t capacity, written_capacity, open, starts_closed, priority_count, unused;
    uint64_t location; /* As in area_def, or 0 if the snapshot did not say. */
    vec centre;
} saved_area;

typedef struct saved_venue {
    uint32_t has_anywhere;
    area_needs needs;
} saved_venue;

/* An area that a host has created, moved or destroyed. */
typedef struct saved_object {
    uint32_t area, id;
    range shape; /* In the coordinates, as is `line`. */
    uint8_t is_destroyed, is_moved, has_just_moved, unused;
    /* From here on, a created area's throng_area_def. */
    uint8_t counts_groups, keeps, when_closed, closed;
    range line, text; /* Each member that is text ends in a zero byte. */
    double weight, flow, batch_every;
    uint32_t capacity, longest_queue, batch_least, level;
    uint64_t holds;
    uint64_t written_location; /* Of a scenario's area, as the scenario has it. */
} saved_object;

typedef struct saved_objects {
    LIST(saved_object) objects; /* In the order of their areas. */
    LIST(char) text;
    LIST(double) coordinates;
    numbers free_slots, changed_actions;
} saved_objects;

typedef struct saved_places {
    LIST(saved_venue) venue; /* One item, or none if it would be all zeros. */
    LIST(saved_area) areas;
    LIST(area_record) records;
} saved_places;

static inline const saved_venue *saved_venue_of(const saved_places *saved) {
    static const saved_venue none;
    return saved->venue.count > 0 ? saved->venue.items : &none;
}

static inline bool had_places(const saved_places *saved) {
    return saved->areas.count > 0 || saved_venue_of(saved)->needs & NEEDS_PLACES;
}

/* False if memory ran out. */
bool places_save(const places *places, arena *arena, saved_places *saved);
/* The saved crowd must be valid. */
bool saved_places_are_valid(const saved_places *saved, const saved_crowd *crowd,
                            const columns *columns, uint64_t tick);

typedef struct places_migration {
    const saved_places *saved;
    const uint32_t *areas, *actions; /* The new number of each old one. */
    claim *claims;                   /* The old column, or null. */
    vec origin;                      /* The old venue's, from the new one's. */
    bool travel_was_reported;
    /* Told of each agent whose visit cannot go on. */
    void (*displace)(crowd *crowd, uint32_t row);
    crowd *crowd;
} places_migration;

/* The first makes room, and may fail. The second comes after the crowd has taken the columns over.
 * An area keeps its running state unless what the scenario says of that state has changed. */
bool places_prepare_migration(places *places, const columns *old, uint32_t old_fact_words);
void places_migrate(places *places, const places_migration *from);

#endif
