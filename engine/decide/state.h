/* Saving, checking and migrating the agents' minds. What the new scenario lacks is dropped, and
 * what it adds starts afresh. */
#ifndef DECIDE_STATE_H
#define DECIDE_STATE_H

#include "decide/minds.h"
#include "domain/hashes.h"

typedef struct mind_hashes {
    hashes attributes, fields, deciders, choices;
} mind_hashes;

typedef struct saved_field {
    uint64_t definition;
    uint32_t hazard_count;
    float grid_x, grid_y, cell_size;
} saved_field;

typedef struct saved_minds {
    LIST(float) values; /* One column after another, each with the rows in use. */
    LIST(saved_field) fields;
    LIST(throng_hazard) hazards;
    LIST(decider_counts) stats;
    LIST(uint64_t) failures;
    LIST(uint64_t) first_cycle_tick; /* One item, or none if all agents took a cycle at once. */
} saved_minds;

/* The first and last return false if memory ran out. */
bool minds_save(const minds *minds, const crowd_view *view, size_t rows, arena *arena,
                saved_minds *saved);
bool saved_minds_are_valid(const saved_minds *saved, const mind_hashes *names, size_t rows);
bool minds_migrate(minds *minds, const saved_minds *saved, const mind_hashes *old,
                   const mind_hashes *fresh, const crowd_view *view, size_t rows, arena *arena);

#endif
