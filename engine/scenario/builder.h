/* A scenario as it was described: a domain's draft, and what the world adds to it. */
#ifndef SCENARIO_BUILDER_H
#define SCENARIO_BUILDER_H

#include "base/definition.h"
#include "decide/mind_draft.h"
#include "scenario/floor_plan.h"
#include "scenario/measures.h"
#include "scenario/population_table.h"
#include "scenario/stations.h"

typedef struct draft_state {
    double weight;
    range facts;
} draft_state;

/* A number that goes with a tag. */
typedef struct tagged {
    double number;
    uint32_t tag;
} tagged;

/* What entries and kinds both say of their agents. */
typedef struct draft_traits {
    range goals;
    LIST(double) goal_weights; /* One for each goal, or none. */
    LIST(draft_state) states;
    LIST(tagged) chances;
    LIST(double) group_weights;
    throng_speed speed;
} draft_traits;

typedef struct draft_kind {
    definition own;
    draft_traits traits;
    uint32_t fact; /* A tag. */
    range knows;
    throng_duration radius;
    bool step_free, ignores_crowds;
} draft_kind;

/* These three keep their definitions for the numbers in them, with any arrays copied. Their text
 * is in the ranges of tags instead. */
typedef struct draft_entry {
    definition own;
    throng_entry_def def;
    draft_traits traits;
    LIST(tagged) kinds;
    source_location rate_location;
    population_table *table; /* Held; or null. */
} draft_entry;

typedef struct draft_area {
    definition own;
    throng_area_def def;
    range actions, priority, batch_when, released_by;
    draft_amounts stock;
} draft_area;

typedef struct draft_event {
    definition own;
    throng_event_def def;
    range when, count_in, enters, who, in, set, open, close, reverse, goal;
    LIST(tagged) capacities;
    bool has_effect;
} draft_event;

struct throng_builder {
    memory memory;
    draft draft;
    bool has_start_time;
    const char *title, *host;
    double tick_seconds;
    VECTOR(draft_kind) kinds;
    VECTOR(draft_entry) entries;
    VECTOR(draft_area) areas;
    VECTOR(draft_event) events;
    mind_draft mind;
    draft_floor floor;
    VECTOR(draft_fixture) fixtures; /* Gate lines and vehicles. */
    VECTOR(draft_measure) measures;
};

/* Adds one definition as a whole or not at all. */
#define ADD(builder, call) (draft_begin(&(builder)->draft), draft_end(&(builder)->draft, (call)))

/* ACCEPT_DEF, for a definition whose numbers may have been marked. */
#define ACCEPT_FOR_BUILDER(error, builder, def, defaults)                                          \
    const void *given_##def = (def);                                                               \
    REQUIRE(error, builder);                                                                       \
    ACCEPT_DEF(error, def, defaults);                                                              \
    draft_move_marks(&(builder)->draft, given_##def, def)

/* The insides of three public calls, for use within one ADD. */
throng_status builder_add_area(throng_builder *builder, const throng_area_def *def,
                               throng_error *error);
throng_status builder_add_entry(throng_builder *builder, const throng_entry_def *def,
                                throng_error *error);
throng_status builder_add_ground(throng_builder *builder, throng_ground_def def,
                                 throng_error *error);
/* Checks a list of rates or of numbers of agents, and replaces it by a copy. */
throng_status draft_schedule(draft *draft, const throng_timed **schedule, size_t count,
                             bool of_agents, throng_error *error);

/* add_formulas.c */
throng_status draft_add_action(draft *draft, const throng_action_def *def, throng_error *error);
throng_status draft_add_task(draft *draft, const throng_task_def *def, throng_error *error);

/* Checks a shape, and copies it. */
#define FURTHEST_COORDINATE 1e9
throng_status draft_check_shape(const draft *draft, const throng_shape *def, throng_error *error);
throng_status draft_shape(draft *draft, const throng_shape *def, throng_shape *copy,
                          throng_error *error);
/* The same for a duration that no host can end. */
throng_status draft_drawn(draft *draft, const throng_duration *def, const char *what,
                          throng_duration *copy, throng_error *error);

/* A speed or a radius that is a fixed 0 has not been given. */
static inline bool is_given(const throng_duration *drawn) {
    return drawn->distribution != THRONG_FIXED || drawn->a > 0;
}

#endif
