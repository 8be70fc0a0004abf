/* A snapshot is a header and then parts, each an array under a number that never changes its
 * meaning. docs/snapshots.md describes the format. */
#ifndef SNAPSHOT_SNAPSHOT_H
#define SNAPSHOT_SNAPSHOT_H

#include "snapshot/memento.h"
#include "throng/snapshot.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "snapshots are little-endian");

#define SNAPSHOT_MAGIC "THRONG\r\n"

typedef struct snapshot_header {
    char magic[8];
    uint32_t version, part_count;
    uint64_t size;     /* Of the whole. */
    uint64_t checksum; /* Of all that follows. */
} snapshot_header;

/* The items follow, and then zeros up to a multiple of eight bytes. */
typedef struct part_header {
    uint32_t number, item_size;
    uint64_t count;
} part_header;

enum {
    PART_NOTE = 6,
    PART_CURSORS = 1000,
    PART_DUE,
    PART_SERIALS,
    PART_NUMBERS,
    PART_KEYS,
    PART_VACANT,
    PART_DOUBTFUL,
    PART_COMPLETED,
    PART_FIRST_SLOT = 2000,
    PART_FIRST_FACT_WORD = 3000
};

enum { LARGEST_SLOT_ITEM = 1 << 16 };

/* What of a world's definition shapes its run. */
typedef struct saved_settings {
    uint64_t seed, agents, work_limit, work_budget;
    double bar_seconds, warmup_seconds;
    uint8_t planner, times_journeys, host_moves, edited;
    uint32_t rows;
} saved_settings;

typedef struct saved_frame {
    uint64_t code;
    uint32_t parent, action;
} saved_frame;

/* Version 1 kept an area's record and its state in one item, where the record could not grow. */
typedef struct area_of_version_1 {
    uint64_t record[10], state[4];
} area_of_version_1;

/* All of a snapshot but the columns. */
typedef struct dossier {
    memento memento;
    LIST(saved_settings) settings;
    LIST(memento_totals) totals;
    LIST(char) heritage_names; /* Of the facts and then the goals, each ending in a zero byte. */
    LIST(uint32_t) fact_ranges;
    LIST(saved_frame) frames;
    LIST(char) note;      /* Ends in a zero byte. */
    LIST(char) spellings; /* For messages: each name is a throng_kind, its text and a zero byte. */
    LIST(area_of_version_1) areas_of_version_1;
} dossier;

/* A list of a dossier, by where it lies in the struct. */
typedef struct listed_part {
    uint32_t number, item_size;
    size_t items_offset, count_offset;
} listed_part;

extern const listed_part listed_parts[];
extern const size_t listed_part_count;

/* A column, of which there are `count` items. */
typedef struct column_part {
    part_header header;
    void *items_address;
} column_part;

/* Goes through the columns that a snapshot may have, present or not; false after the last. */
bool column_part_at(columns *columns, uint32_t fact_words, size_t index, column_part *part);

static inline size_t part_bytes(part_header part) {
    return (part.count * part.item_size + 7) / 8 * 8;
}

/* snapshot_checks.c: whether everything that refers to something else is in range. A checksum
 * catches damage; these keep even a forged snapshot from crashing its reader. */
bool dossier_is_sound(const dossier *dossier);
bool columns_are_sound(const dossier *dossier, const columns *columns);

/* snapshot_names.c. These give false if memory ran out. The second adds a warning to the scenario
 * for each kind of thing that the snapshot has and the scenario lacks. */
bool note_spellings(const throng_scenario *scenario, arena *arena, dossier *dossier);
bool warn_of_dropped(const dossier *dossier, throng_world *world, arena *arena);

/* snapshot_version_1.c. The first gives false if memory ran out; the second takes a sound snapshot.
 */
bool split_areas_of_version_1(dossier *dossier, arena *arena);
void infer_actions_with_areas(dossier *dossier, const columns *columns);
/* Refuses the scenario if an action may, or may not, have lost its last area. */
throng_status infer_actions_of_dropped_areas(dossier *dossier, const columns *columns,
                                             throng_scenario *scenario, arena *arena,
                                             throng_error *error);
/* False if memory ran out. */
bool infer_first_alarm(dossier *dossier, throng_scenario *scenario);
/* These give the snapshot the hashes of its names as they are now spelt; false if memory ran out.
 */
bool respell_vocabulary(dossier *dossier, const throng_scenario *scenario, arena *arena);
bool respell_minds(dossier *dossier, const throng_world *world, arena *arena);

#endif
