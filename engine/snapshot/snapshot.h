/* A snapshot is a header and then parts, each an array under a number that never changes its
 * meaning. docs/snapshots.md describes the format. */
#ifndef SNAPSHOT_SNAPSHOT_H
#define SNAPSHOT_SNAPSHOT_H

#include "scenario/pinned_facts.h"
#include "systems/system.h"
#include "throng/snapshot.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "snapshots are little-endian");

#define SNAPSHOT_MAGIC "THRONG\r\n"

typedef struct snapshot_header {
    char magic[8];
    uint32_t version, part_count;
    uint64_t size;     /* The size of the whole snapshot. */
    uint64_t checksum; /* The checksum of all that follows the header. */
} snapshot_header;

/* The items follow, and then zeros up to a multiple of eight bytes. */
typedef struct part_header {
    uint32_t number, item_size;
    uint64_t count;
} part_header;

enum { PART_NOTE = 6 };

/* The members of a world's definition that shape its run. */
typedef struct saved_settings {
    uint64_t seed, agents, work_limit, work_budget;
    double bar_seconds, warmup_seconds;
    uint8_t planner, times_journeys, host_moves, edited;
    uint32_t rows;
    uint64_t moves_per_tick;
} saved_settings;

/* Version 1 kept an area's record and its state in one item, where the record could not grow. */
typedef struct area_of_version_1 {
    uint64_t record[10], state[4];
} area_of_version_1;

/* Version 1 kept every bucket of a goal's journeys, even the empty ones. */
typedef struct journeys_of_version_1 {
    uint32_t goal, shortest, longest, unused;
    uint64_t count, ticks;
    uint64_t buckets[HISTOGRAM_BUCKETS];
    double delay_seconds; /* Only a snapshot of version 2 can have these two. */
    uint64_t delay_count;
} journeys_of_version_1;

/* All of a snapshot but the columns. */
typedef struct snapshot_contents {
    saved_state state; /* First, so that the offsets of the systems' parts hold here too. */
    LIST(saved_settings) settings;
    LIST(saved_totals) totals;
    pinned_facts pinned;
    LIST(char) note;      /* Ends in a zero byte. */
    LIST(char) spellings; /* For messages: each name is a throng_kind, its text and a zero byte. */
    LIST(area_of_version_1) areas_of_version_1;
    LIST(journeys_of_version_1) journeys_of_version_1;
} snapshot_contents;

/* The list that a snapshot stores next after this one, or first after null; null after the last. */
const part_def *next_part_def(const part_def *previous);

static inline size_t part_bytes(part_header part) {
    return (part.count * part.item_size + 7) / 8 * 8;
}

/* Each of these that returns a bool gives false if memory ran out. `names` are the scenario's. */

/* names.c. The second adds a warning to the scenario for each kind of thing that the snapshot has
 * and the scenario lacks. */
bool list_spellings(const throng_scenario *scenario, arena *arena, snapshot_contents *contents);
bool warn_of_dropped(const snapshot_contents *contents, throng_scenario *scenario,
                     const scenario_hashes *names, arena *arena);

/* version_1.c. All but the first two take a valid snapshot. */
bool split_areas_of_version_1(snapshot_contents *contents, arena *arena);
bool split_journeys_of_version_1(snapshot_contents *contents, arena *arena);
void infer_actions_with_areas(snapshot_contents *contents);
/* Refuses the scenario if an action may, or may not, have lost its last area. */
throng_status infer_actions_of_dropped_areas(snapshot_contents *contents, throng_scenario *scenario,
                                             const scenario_hashes *names, arena *arena,
                                             throng_error *error);
throng_status infer_first_alarm(snapshot_contents *contents, throng_scenario *scenario,
                                throng_error *error);
/* Gives the snapshot the hashes of its names as they are now spelt. */
bool respell_names(snapshot_contents *contents, const throng_scenario *scenario,
                   const scenario_hashes *names, arena *arena);

/* edit.c: builds the systems again from the same scenario, for what `area_needs` now says. The run
 * goes on as it would have. False if memory ran out. */
bool rebuild_in_place(throng_world *world);
/* Refuses a scenario that would give the world a second area with the name of a created one. */
throng_status check_created_names(const throng_world *world, const throng_scenario *scenario,
                                  throng_error *error);

#endif
