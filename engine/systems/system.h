/* A system is one part of a world that owns some state. It describes that state with a system_def,
 * and systems.c takes each one through creation, edits, snapshots and release. */
#ifndef SYSTEMS_SYSTEM_H
#define SYSTEMS_SYSTEM_H

#include "systems/saved_state.h"

/* A column with an item for each agent. The crowd grows it, blanks it for a new agent, and carries
 * its bytes through edits and snapshots. If an item holds the number of anything in the scenario,
 * the system's `commit` must translate that. An item may gain members at its end, which an older
 * snapshot gives as zeros. */
typedef struct column_def {
    slot slot;
    attachment layout;
    bool (*is_used)(const throng_world *);
    /* For a run of like columns in consecutive slots: how many there may be, and how many are. */
    uint32_t most;
    uint32_t (*count)(const throng_world *);
} column_def;

/* A list that a snapshot stores, under a number that never changes its meaning. */
typedef struct part_def {
    uint32_t number, item_size;
    size_t items_offset, count_offset;
} part_def;

/* NOLINTBEGIN(bugprone-macro-parentheses): `list` names a member. */
#define PART_OF(type, number, list)                                                                \
    {                                                                                              \
        number, sizeof *((type *)0)->list.items, offsetof(type, list.items),                       \
            offsetof(type, list.count)                                                             \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
#define PART(number, list) PART_OF(saved_state, number, list)

/* What a new world takes over from an earlier one. */
typedef struct migration {
    const saved_state *saved;
    const scenario_hashes *names; /* The new scenario's. */
    arena *arena;                 /* Lasts as long as the migration. */
    crowd_migration crowd;
    void *old_items[SLOT_COUNT]; /* Each old column or null, even if the new world drops it. */
    /* The new number of each old one. */
    const uint32_t *globals, *entries, *areas, *events, *sites, *targets, *goods, *kinds;
    uint32_t *crew_sizes; /* For each new action, what its crew was. */
    bool has_new_logic;   /* Something that planning reads has changed. */
} migration;

/* Any hook may be null, and those that allocate return false if memory ran out. */
typedef struct system_def {
    column_def columns[5]; /* These two lists end early at an empty item. */
    part_def parts[24];

    bool (*init)(throng_world *);
    /* Makes room for the columns' capacity, and for `peak` agents to be busy in one tick. */
    bool (*reserve)(throng_world *, size_t peak);
    /* Is called even if `init` failed or never ran, and takes its memory from the world's arena. */
    void (*release)(throng_world *);
    /* Asserts the system's invariants, between ticks. */
    void (*validate)(const throng_world *);

    /* The lists may point into the world itself. */
    bool (*save)(const throng_world *, arena *, saved_state *);
    /* Whether all that was read from a snapshot is in range. A checksum catches damage; this keeps
     * even a forged snapshot from crashing its reader. Earlier systems have passed. */
    bool (*is_valid)(const saved_state *);
    /* Does the part of a migration that can fail, and leaves the old world alone. */
    bool (*prepare)(throng_world *, migration *);
    /* Does the rest, once every system is prepared. By then the old columns are the new world's. */
    void (*commit)(throng_world *, const migration *);
} system_def;

extern const system_def agents_system, globals_system, entries_system, visits_system,
    method_scores_system, floor_system, patience_system, events_system, event_times_system,
    minds_system, journeys_system, evacuation_system, budget_system, replanning_system,
    reports_system, targets_system, reservations_system, supplies_system, area_objects_system;

extern const system_def questions_system, goal_queues_system, kept_progress_system,
    contenders_system, waiting_lists_system, vehicles_system, measures_system;

/* Every system, and then a null. */
extern const system_def *const systems[];

#define FOR_SYSTEMS(each) for (const system_def *const *(each) = systems; *(each); (each)++)

/* Says what each slot holds, without allocating any. */
void describe_slots(columns *columns);
bool systems_save(const throng_world *world, arena *arena, saved_state *saved);
bool systems_are_valid(const saved_state *saved);
/* Gives a world that is fresh from systems_init the saved state, and takes over its columns. On
 * failure those are untouched. `names` are those of the world's scenario. */
bool systems_migrate(throng_world *world, const scenario_hashes *names, const saved_state *saved,
                     const frames *frames, arena *arena);

#endif
