/* How agents choose their goals, as it was described. Its text lives in the domain's draft. */
#ifndef DECIDE_MIND_DRAFT_H
#define DECIDE_MIND_DRAFT_H

#include "decide/formula.h"

typedef struct located_name {
    text text; /* Ends in a zero byte. */
    source_location location;
} located_name;

typedef struct attribute {
    float from, to, least, most;
    uint64_t salt;
} attribute;

typedef struct draft_attribute {
    definition own;
    located_name name;
    attribute attribute;
} draft_attribute;

typedef struct draft_field {
    definition own;
    located_name name;
    throng_field_def content;
} draft_field;

typedef struct draft_sense {
    definition own;
    located_name sets, field;
    formula sight[SIGHT_PARTS]; /* The first is its chance of looking. */
    gaze gaze;
    float error;
    uint64_t salt;
} draft_sense;

typedef struct draft_rule {
    definition own;
    formula when, changes;
} draft_rule;

typedef struct draft_choice {
    located_name name, goal;
    throng_then then;
    formula when, until, priority;
    bool resumes;
} draft_choice;

typedef struct draft_decider {
    definition own;
    located_name name;
    throng_diagram *diagram;
    LIST(draft_choice) choices; /* For a diagram, one for each option, in order. */
    float margin;
    formula when;
    throng_traversal traversal;
    const uint32_t *slots;
    size_t slot_count;
} draft_decider;

/* The formulas that an action may have. */
enum { ACTION_CHANGES, ACTION_SECONDS, ACTION_SCORE, ACTION_FORMULAS };

/* All zeros is an empty one. */
typedef struct mind_draft {
    double cycle_seconds;
    double start_seconds; /* The time of day at tick 0. */
    VECTOR(draft_attribute) attributes;
    VECTOR(draft_field) fields;
    VECTOR(draft_sense) senses;
    VECTOR(draft_rule) rules;
    VECTOR(draft_decider) deciders;
    VECTOR(void *) diagrams; /* Every diagram that the draft holds, even of dropped deciders. */
} mind_draft;

#endif
