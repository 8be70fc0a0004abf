/* A domain as it was described: checked item by item, but with its names not yet tied together. */
#ifndef DOMAIN_DRAFT_H
#define DOMAIN_DRAFT_H

#include "base/arena.h"
#include "base/range.h"
#include "domain/numeric.h"
#include "throng/builder.h"

/* Starts every definition that can be dropped. Its first tag is its name, and its lists are ranges
 * within its tags. */
typedef struct definition {
    range tags;
} definition;

typedef struct draft_global {
    definition own;
    bool starts, host;
    const double *timer;
    size_t timer_count;
    source_location timer_location;
    numeric_global numeric;
} draft_global;

typedef struct draft_extra {
    uint32_t fact; /* The number of its tag. */
    double seconds;
} draft_extra;

typedef struct draft_effect {
    range when, gives;
} draft_effect;

typedef struct draft_amount {
    uint64_t amount;
    uint32_t good; /* The number of its tag. */
} draft_amount;

typedef LIST(draft_amount) draft_amounts;

typedef struct draft_action {
    definition own;
    range needs, during, gives, awaits;
    throng_duration takes;
    source_location takes_location;
    double cost, patience, per_member;
    throng_area_rule choose;
    const draft_extra *extras;
    uint32_t extra_count;
    const draft_effect *effects;
    uint32_t effect_count;
    bool bookkeeping, keeps_progress;
    range target;
    draft_amounts consumes, produces;
    uint32_t crew;
    const struct formula *formulas; /* ACTION_FORMULAS of them, or null; see decide/mind_draft.h. */
} draft_action;

typedef struct draft_method {
    range needs, steps;
    double weight;
} draft_method;

typedef struct draft_strategy {
    throng_strategy def; /* Its `order` is null. */
    range order;
} draft_strategy;

typedef struct draft_task {
    definition own;
    range until;
    const draft_method *methods;
    uint32_t method_count;
    throng_method_rule choose;
    bool reactive;
    double patience;
    range sought; /* A search has this goal and a strategy in place of methods. */
    draft_strategy strategy;
    const struct formula *scores; /* One for each method, or null. */
} draft_task;

typedef struct mark {
    const void *address;
    source_location location;
} mark;

typedef struct name_buffer {
    char bytes[THRONG_MAX_NAME_BYTES + 1];
} name_buffer;

/* The result may lie in `buffer`. With a null normaliser it is the name itself. */
static inline text normal_name(throng_normaliser *normaliser, text name, name_buffer *buffer) {
    size_t length = normaliser ? normaliser(name.start, name.length, buffer->bytes) : 0;
    return length > 0 ? (text){buffer->bytes, length} : name;
}

typedef struct draft {
    arena arena;
    throng_normaliser *normaliser; /* Null unless a file's names were respelt. */
    VECTOR(tag) tags;              /* Every name that is defined or mentioned, in order. */
    VECTOR(draft_global) globals;
    VECTOR(draft_action) actions;
    VECTOR(draft_task) tasks;
    VECTOR(definition) targets;
    VECTOR(throng_error) warnings; /* Those that the reader of a file gave. */
    size_t definition_count;
    draft_strategy strategy, override;
    bool searches_always; /* The strategy has been set. */

    VECTOR(mark) marks; /* Where the parts of the current definition were written. */
    size_t kept_tag_count, dropped_tag_count;
    struct {
        const void *list; /* The address of its vector's items, or null. */
        size_t index;
        text name;
    } last_dropped;
} draft;

/* Every definition, in this layer or above, is added between these two. If `status` is a failure,
 * draft_end forgets the tags added since draft_begin. */
void draft_begin(draft *draft);
throng_status draft_end(draft *draft, throng_status status);
/* The marks that lie in a definition follow it to its copy. */
void draft_move_marks(draft *draft, const void *def, const void *copy);

/* Where the thing at `address` was written, or else where its definition was. */
source_location draft_location(const draft *draft, const void *address);
throng_status draft_tags(draft *draft, const char *list, role role, range *tags,
                         throng_error *error);
/* Requires a finite `*number` from `least` to `most`; `what` names it in the message. */
throng_status draft_check_number(const draft *draft, const double *number, double least,
                                 double most, const char *what, throng_error *error);
/* Checks a duration or a speed, and copies it. */
throng_status draft_duration(draft *draft, const throng_duration *def, const char *what,
                             throng_duration *copy, throng_error *error);
/* Takes a list that must have exactly one tag, with no amount. */
throng_status draft_one_tag(draft *draft, const char *list, role role, uint32_t *tag,
                            throng_error *error);
/* Spares a fact of this name the warning that nothing reads it. */
throng_status draft_note_read(draft *draft, text name, throng_error *error);
/* Says that a population has a column of this name. */
throng_status draft_note_column(draft *draft, text name, throng_error *error);
/* Starts a definition with its name, and counts it against the limit. */
throng_status draft_define(draft *draft, const char *name, role role, definition *own,
                           throng_error *error);

/* Ends a definition by putting it in its list: last, or where the one just dropped was. */
#define DRAFT_FILE(draft, vector, item, error)                                                     \
    (VECTOR_PUSH((draft)->arena.memory, vector, item)                                              \
         ? draft_file(draft, &(vector)->items, (vector)->count, sizeof(item))                      \
         : OUT_OF_MEMORY(error))
throng_status draft_file(draft *draft, void *items_address, size_t count, size_t item_size);

/* Returns false if the list has no definition of that name. */
#define DRAFT_DROP(draft, vector, name)                                                            \
    draft_drop(draft, &(vector)->items, &(vector)->count, sizeof *(vector)->items, name)
bool draft_drop(draft *draft, void *items_address, size_t *count, size_t item_size, text name);

static inline const tag *draft_name(const draft *draft, definition own) {
    return &draft->tags.items[own.tags.first];
}

throng_status draft_add_fact(draft *draft, const throng_fact_def *def, throng_error *error);
throng_status draft_add_global(draft *draft, const throng_global_def *def, throng_error *error);
/* These two leave it to the caller to read the definition's formulas, and to file it. */
throng_status draft_read_action(draft *draft, const throng_action_def *def, draft_action *read,
                                throng_error *error);
throng_status draft_read_task(draft *draft, const throng_task_def *def, draft_task *read,
                              throng_error *error);
throng_status draft_add_search(draft *draft, const throng_search_def *def, throng_error *error);

/* targets.c */
throng_status draft_add_target(draft *draft, const char *name, throng_error *error);
throng_status draft_action_target(draft *draft, const throng_action_def *def, draft_action *action,
                                  throng_error *error);
/* goods.c */
throng_status draft_goods(draft *draft, const throng_amount *amounts, size_t count, double most,
                          draft_amounts *copy, throng_error *error);

void draft_release(draft *draft);

/* Bounds any time, weight or cost, so that sums of them stay finite. */
#define LARGEST_NUMBER 1e12

enum { MOST_WARNINGS = 100 };

#endif
