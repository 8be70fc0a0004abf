/* The minds of one world's agents: their columns, and the cycle that runs a mind over them. */
#ifndef DECIDE_MINDS_H
#define DECIDE_MINDS_H

#include "base/table.h"
#include "decide/hazards.h"
#include "decide/mind.h"

#include <stdalign.h>

enum { MIND_ROWS = 256, MIND_WORDS = MIND_ROWS / 64 };

/* What a cycle needs of the crowd. The arrays go by row. */
typedef struct crowd_view {
    uint64_t tick;
    uint64_t *const *words;
    const uint64_t *globals, *vacant;
    const uint64_t *keys; /* May be null. */
    const uint32_t *numbers, *cursors;
    uint8_t *is_started; /* The row has been filled in for the agent that is now there. */
} crowd_view;

/* The members of throng_decider_stats. Snapshots hold these bytes. */
typedef struct decider_counts {
    uint64_t evaluations, impossible, solved;
} decider_counts;

/* One thread's room to work in. */
typedef struct mind_worker {
    alignas(CACHE_LINE) uint64_t keys[MIND_ROWS];
    operand *operands; /* By a store's index, after those of the kinds before it. */
    float *registers;
    float *known; /* Diagrams' answers by short key, copied from the table; 0 for none. */
    probability_utility *cells;
    uint32_t *evidence;
    decider_counts *stats;

    /* For choosing again within a cycle. */
    float *old_paths, *new_paths; /* The block's paths, layer after layer. */
    uint64_t *ruled_out;          /* MIND_WORDS for each choice. */
    bool has_ruled_out;
    decider_counts *uncounted;
} mind_worker;

/* All zeros is that of a scenario with no mind. */
typedef struct minds {
    const mind *mind;
    const domain *domain;
    memory *memory;
    const belief_kernels *kernels;
    uint64_t seed;

    size_t capacity;
    float **columns;
    uint64_t **seen; /* For each layer, the key that its choice was made on, if any watches. */
    hazard_field *fields;

    /* Bitmaps, from a cycle until its results are passed on. */
    uint64_t *changed;   /* The agent's facts have changed. */
    uint64_t *undecided; /* The agent has its old path back, to choose again on one thread. */

    table failures; /* See systems/desire_plans.c. Unlike `answers`, this is state. */

    /* By cursor, as of so many compactions: the action or -1, and the goal as in goals_by_pick. */
    VECTOR(float) actions, intents;
    uint32_t compactions;

    uint32_t first_operands[STORE_KINDS + 1];
    float *uniforms;
    double *exact_uniforms;
    table answers; /* By decider and evidence. */
    uint32_t most_answers;
    mind_worker *workers;
    struct cycle_worker *cycle_workers; /* See systems/minds.h. */
    uint32_t worker_count;
} minds;

/* minds.c. Set the first five members. On failure, too, the caller releases the minds. */
bool minds_init(minds *minds, uint32_t worker_count, size_t cache_bytes);
void minds_release(minds *minds);
/* `capacity` is a multiple of 64. */
bool minds_reserve(minds *minds, size_t capacity);

/* A row is filled when first needed, so that spawning need know nothing of minds. */
static inline bool minds_has_started(const crowd_view *crowd, uint32_t row) {
    return crowd->is_started && crowd->is_started[row];
}
float starting_value(const minds *minds, const crowd_view *crowd, uint32_t row,
                     const attribute *attribute);
/* Fills those of the 64 rows from `word` * 64 on that have a bit in `agents`. */
void minds_start(minds *minds, const crowd_view *crowd, size_t word, uint64_t agents);
/* These two serve a row whether or not it is filled. */
float minds_attribute(const minds *minds, const crowd_view *crowd, uint32_t row,
                      uint32_t attribute);
/* The last in the agent's path, or THRONG_NONE. */
uint32_t minds_choice(const minds *minds, const crowd_view *crowd, uint32_t row);
decider_counts minds_stats(const minds *minds, uint32_t decider);

/* uniforms.c */
void set_uniforms(minds *minds, const crowd_view *crowd);

/* cycle.c. After the first, the second may run on several blocks at once. */
bool minds_open_cycle(minds *minds, const crowd_view *crowd, size_t population);

typedef struct mind_block {
    minds *minds;
    const crowd_view *crowd;
    mind_worker *worker;
    size_t first, count; /* Multiples of 64, and no more than MIND_ROWS rows. */
} mind_block;

/* Runs the program from instruction `first` on. The deciders pass over the `vacant` lanes. */
void minds_run(const mind_block *block, const uint64_t *vacant, size_t first);

/* retry.c: choosing again when a choice turns out to have no plan. A lane is an agent's index in
 * the block. The first call comes before the program runs, and the last when the block is done. */
void minds_note_paths(const mind_block *block);
/* Rules out the nearest desire at or above `choice` that is not yet ruled out, if there is one. */
bool minds_rule_out(const mind_block *block, size_t lane, uint32_t choice);
bool minds_is_ruled_out(const mind_block *block, size_t lane, uint32_t choice);
void minds_take_back_choice(const mind_block *block, size_t lane);
/* Runs the deciders again for these lanes, from their old paths. Only their registers hold. */
void minds_choose_again(const mind_block *block, const uint64_t *lanes);
void minds_forget_ruled_out(const mind_block *block);

static inline float *register_at(const mind_block *block, uint32_t index) {
    return block->worker->registers + (size_t)index * MIND_ROWS;
}

static inline bool has_next_block(const mind_block *block) {
    return block->first + (size_t)2 * MIND_ROWS <= block->minds->capacity;
}

static inline void fetch_next_block(const mind_block *block, const void *column, size_t item_size) {
    const char *next = (const char *)column + (block->first + MIND_ROWS) * item_size;
    for (size_t at = 0; at < MIND_ROWS * item_size; at += CACHE_LINE)
        __builtin_prefetch(next + at, 0, 2);
}

/* consult.c: sets `picks` for those agents `here` that are `due`, or whose evidence has changed if
 * decider `index` watches it. */
void consult_diagram(const mind_block *block, uint32_t index, operand here, operand due,
                     float *picks);
bool make_room_for_answers(minds *minds, size_t population);
/* The state of the observed node that this value of its variable stands for, or THRONG_NONE. */
uint32_t observed_state(const domain *domain, const decider *decider,
                        const observation *observation, uint32_t value);

#endif
