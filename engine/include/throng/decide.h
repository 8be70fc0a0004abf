/* Agents that choose their own goals. In each cycle they sense, apply rules, and then decide.
 *
 * Conditions, priorities and rules are formulas, such as "Hunger > 0.7 and not Raining", which
 * docs/desires.md describes. An optional one may be null. Values are single-precision floats. The
 * calls on batches treat stale ids as those of agents.h do. */
#ifndef THRONG_DECIDE_H
#define THRONG_DECIDE_H

#include "throng/builder.h"
#include "throng/diagram.h"
#include "throng/world.h"

#include <float.h>

enum {
    THRONG_MAX_FORMULA_DEPTH = 100,
    THRONG_MAX_LAYERS = 64,
    THRONG_MAX_EVIDENCE_BITS = 63,      /* For one diagram. */
    THRONG_MAX_DECIDER_CELLS = 1 << 20, /* As THRONG_MAX_DIAGRAM_CELLS, but for each thread. */
    THRONG_MAX_HAZARDS = 100000000      /* Or cells, in one field. */
};

/* A number that each agent has. */
typedef struct throng_attribute_def {
    size_t size; /* Of this struct, so that it can grow. Likewise below. */
    const char *name;
    double from, to;    /* It starts at a uniform draw between these, */
    double least, most; /* and is kept between these. */
} throng_attribute_def;

typedef struct throng_rule_def {
    size_t size;
    const char *when;
    const char *changes; /* A file's `do`: "Hunger += dt / 600; Hungry = Hunger > 0.7". */
} throng_rule_def;

typedef struct throng_hazard {
    float x, y, strength;
    float reach; /* It can be sensed from this much further away. */
} throng_hazard;

/* Square cells, row by row from the corner with the least x and y. */
typedef struct throng_grid {
    const float *cells;
    uint32_t columns, rows;
    double x, y, cell_size;
} throng_grid;

/* Something to sense: hazards or a grid. It may start empty, for the host to fill. */
typedef struct throng_field_def {
    size_t size;
    const char *name;
    const throng_hazard *hazards;
    size_t hazard_count;
    throng_grid grid;
} throng_field_def;

/* What is made of the hazards or cells in sight. Those of strength 0 are not there. */
typedef enum throng_measure {
    THRONG_SUM,
    THRONG_HOW_MANY,
    THRONG_STRONGEST,
    THRONG_FELT,    /* The sum of strength / (distance + 1). */
    THRONG_DISTANCE /* To the nearest; the largest float if there is none. */
} throng_measure;

typedef struct throng_sense_def {
    size_t size;
    const char *sets; /* An attribute or a fact. It keeps its value until the next look. */
    const char *field;
    throng_measure measure;
    const char *x, *y, *radius; /* Formulas; "X", "Y" and "0" if null. */
    const char *chance;         /* Of looking, in each cycle. */
    double view;                /* In degrees, around the direction below. */
    const char *facing_x, *facing_y;
    double error; /* What it senses is off by a uniform share of up to this, either way. */
} throng_sense_def;

/* A desire, or what one option of a diagram leads to. */
typedef struct throng_choice_def {
    size_t size;
    const char *name; /* The goal, if null. For a diagram, the option. */
    const char *goal; /* A goal or a decider; the name, if null; the agent's own goal, if empty. */
    throng_then then; /* But for THRONG_RESUME, it takes the place of the agent's own goal. */
    /* For a desire. Once taken up it stands until `until` holds, or else while `when` does. */
    const char *when, *until, *priority;
    bool resumes; /* If another interrupts it, it goes on afterwards from where it was. */
    uint8_t reserved[7];
} throng_choice_def;

typedef enum throng_traversal {
    THRONG_FULL_DESCENT,
    THRONG_ON_EVENTS, /* Decides again only at the leaf, and where the evidence has changed. */
    THRONG_TIME_SLOTS
} throng_traversal;

/* A set of desires, or a diagram of one decision whose chance nodes observe the facts and globals
 * of the same names. A decider that no other leads to is the root of a hierarchy. */
typedef struct throng_decider_def {
    size_t size;
    const char *name;
    throng_diagram *diagram; /* The builder keeps its own hold. */
    const throng_choice_def *choices;
    size_t choice_count;
    double margin; /* By how much a desire must beat the present one. */
    /* For a root. An agent follows the first whose `when` holds. */
    const char *when;
    throng_traversal traversal;
    const uint32_t *slots; /* For each layer, how often it starts between starts of any above. */
    size_t slot_count;
} throng_decider_def;

typedef struct throng_decider_stats {
    uint64_t evaluations; /* One for each agent, each time it consults this decider. */
    uint64_t impossible;  /* Those whose evidence had probability zero, and so chose nothing. */
    uint64_t solved;      /* Those that no earlier answer served. This varies with the threads. */
    uint64_t reserved[5];
} throng_decider_stats;

static inline throng_attribute_def throng_default_attribute(void) {
    throng_attribute_def def = {sizeof def, NULL, 0, 0, -FLT_MAX, FLT_MAX};
    return def;
}

static inline throng_rule_def throng_default_rule(void) {
    throng_rule_def def = {sizeof def, NULL, NULL};
    return def;
}

static inline throng_field_def throng_default_field(void) {
    throng_field_def def = {sizeof def, NULL, NULL, 0, {NULL, 0, 0, 0, 0, 1}};
    return def;
}

static inline throng_sense_def throng_default_sense(void) {
    THRONG_ZEROED(throng_sense_def, def);
    def.view = 360;
    return def;
}

static inline throng_choice_def throng_default_choice(void) {
    THRONG_ZEROED(throng_choice_def, def);
    def.then = THRONG_RESUME;
    def.resumes = true;
    return def;
}

static inline throng_decider_def throng_default_decider(void) {
    THRONG_ZEROED(throng_decider_def, def);
    def.margin = 0.1;
    return def;
}

/* The time from one cycle to the next: one tick unless set. */
THRONG_API throng_status throng_set_cycle(throng_builder *builder, double seconds,
                                          throng_error *error);
THRONG_API throng_status throng_add_attribute(throng_builder *builder,
                                              const throng_attribute_def *def, throng_error *error);
THRONG_API throng_status throng_add_field(throng_builder *builder, const throng_field_def *def,
                                          throng_error *error);
/* Senses, and then rules, run in the order in which they were added. */
THRONG_API throng_status throng_add_sense(throng_builder *builder, const throng_sense_def *def,
                                          throng_error *error);
THRONG_API throng_status throng_add_rule(throng_builder *builder, const throng_rule_def *def,
                                         throng_error *error);
THRONG_API throng_status throng_add_decider(throng_builder *builder, const throng_decider_def *def,
                                            throng_error *error);

/* One value an agent, which is brought within the attribute's range. */
THRONG_API throng_status throng_set_attribute(throng_world *world, const throng_agent *agents,
                                              size_t count, uint32_t attribute, const float *values,
                                              uint8_t *statuses, throng_error *error);
THRONG_API throng_status throng_get_attribute(const throng_world *world, const throng_agent *agents,
                                              size_t count, uint32_t attribute, float *values,
                                              throng_error *error);

/* Each replaces all that was in the field. */
THRONG_API throng_status throng_set_hazards(throng_world *world, uint32_t field,
                                            const throng_hazard *hazards, size_t count,
                                            throng_error *error);
THRONG_API throng_status throng_set_grid(throng_world *world, uint32_t field,
                                         const throng_grid *grid, throng_error *error);

/* The THRONG_CHOICE that each agent's last descent ended at, or THRONG_NONE. */
THRONG_API throng_status throng_get_choices(const throng_world *world, const throng_agent *agents,
                                            size_t count, uint32_t *choices, throng_error *error);
THRONG_API throng_status throng_get_decider_stats(const throng_world *world, uint32_t decider,
                                                  throng_decider_stats *stats, throng_error *error);

#endif
