/* A domain as it was described: checked item by item, but with its names not yet tied together. */
#ifndef DOMAIN_DRAFT_H
#define DOMAIN_DRAFT_H

#include "base/arena.h"
#include "domain/tags.h"
#include "throng/builder.h"

/* Consecutive items of some array. */
typedef struct range {
    uint32_t first, count;
} range;

#define FOR_RANGE(index, range)                                                                    \
    for (uint32_t index = (range).first; (index) < (range).first + (range).count; (index)++)

/* A definition's `name` is the number of a tag, and its lists are ranges of tags. */
typedef struct draft_global {
    uint32_t name;
    bool starts;
    const double *timer;
    size_t timer_count;
    place timer_place;
} draft_global;

typedef struct draft_action {
    uint32_t name;
    range needs, during, gives, awaits;
    throng_duration takes;
    place takes_place;
    double cost;
} draft_action;

typedef struct draft_method {
    range needs, steps;
    double weight;
} draft_method;

typedef struct draft_task {
    uint32_t name;
    const draft_method *methods;
    uint32_t method_count;
    throng_method_rule choose;
} draft_task;

typedef struct mark {
    const void *address;
    place place;
} mark;

typedef struct draft {
    arena arena;
    VECTOR(tag) tags; /* Every name that is defined or mentioned, in order. */
    VECTOR(draft_global) globals;
    VECTOR(draft_action) actions;
    VECTOR(draft_task) tasks;
    size_t definition_count;

    VECTOR(mark) marks; /* For the definition under way. */
    size_t kept_tag_count;
} draft;

/* Every definition, in this layer or above, is added between these two. If `status` is a failure,
 * draft_end forgets the tags added since draft_begin. */
void draft_begin(draft *draft);
throng_status draft_end(draft *draft, throng_status status);

/* Where the thing at `address` was written, or else where its definition was. */
place draft_place(const draft *draft, const void *address);
throng_status draft_tags(draft *draft, const char *list, role role, range *tags,
                         throng_error *error);
/* Requires a finite `*number` from `least` to `most`; `what` names it in the message. */
throng_status draft_check_number(const draft *draft, const double *number, double least,
                                 double most, const char *what, throng_error *error);
/* Counts one more definition against the limit. */
throng_status draft_count_definition(draft *draft, throng_error *error);

throng_status draft_add_fact(draft *draft, const throng_fact_def *def, throng_error *error);
throng_status draft_add_global(draft *draft, const throng_global_def *def, throng_error *error);
throng_status draft_add_action(draft *draft, const throng_action_def *def, throng_error *error);
throng_status draft_add_task(draft *draft, const throng_task_def *def, throng_error *error);

void draft_release(draft *draft);

/* Bounds any time, weight or cost, so that sums of them stay finite. */
#define LARGEST_NUMBER 1e12

#endif
