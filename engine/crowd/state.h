/* Saving, checking and migrating the crowd's own state. */
#ifndef CROWD_STATE_H
#define CROWD_STATE_H

#include "crowd/crowd.h"
#include "plan/saved_frames.h"

typedef struct crowd_totals {
    uint64_t tick, spawned, removed, left, finished, steps, digest;
    uint64_t moves, misses, evictions;
} crowd_totals;

typedef struct saved_action {
    uint64_t times_begun, closed;
    uint64_t needs_area; /* It has an area, or had one before an edit. */
} saved_action;

typedef struct saved_crowd {
    LIST(saved_action) actions;
    LIST(bar) bars;
    LIST(pending_decision) decisions;
    saved_frames frames; /* Only a snapshot has these; an edit reads the live ones. */
} saved_crowd;

enum { FIRST_COLUMN_PART = 1000, FIRST_SLOT_PART = 2000, FIRST_FACT_WORD_PART = 3000 };

/* A column, as a snapshot stores it. */
typedef struct column_part {
    uint32_t number, item_size;
    size_t count;
    void *address; /* Of the pointer to its items. */
    bool is_optional, is_derived;
} column_part;

/* Goes through the columns that a snapshot may have, present or not; false after the last. */
bool column_part_at(columns *columns, uint32_t fact_words, size_t index, column_part *part);
/* Spawning leaves a serial unwritten, and whatever was in that memory must not be saved. */
void crowd_clear_unwritten_serials(crowd *crowd);

/* False if memory ran out. Some of the lists point into the crowd itself. */
bool crowd_save(const crowd *crowd, arena *arena, saved_crowd *saved, crowd_totals *totals);
bool saved_crowd_is_valid(const saved_crowd *saved, const domain_hashes *names,
                          uint32_t delay_count, const columns *columns);

/* What an empty crowd takes over from an earlier one. */
typedef struct crowd_migration {
    columns *columns;
    const frames *frames;
    uint32_t fact_words;
    translation translation;
    renumbering cursors; /* The caller releases its `numbers`, even if memory ran out. */
    bool must_replan;    /* The scenario may no longer give agents the plans that they have. */
} crowd_migration;

/* The first does all that can fail, and leaves the old columns alone. */
bool crowd_prepare_migration(crowd *crowd, const saved_crowd *saved, crowd_migration *from);
void crowd_migrate(crowd *crowd, const saved_crowd *saved, const crowd_totals *totals,
                   const crowd_migration *from);

#endif
