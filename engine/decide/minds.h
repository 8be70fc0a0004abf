/* The minds of one world's agents: their columns, and the cycle that runs a mind over them. */
#ifndef DECIDE_MINDS_H
#define DECIDE_MINDS_H

#include "base/table.h"
#include "decide/hazards.h"
#include "decide/mind.h"

#include <stdalign.h>

enum { MIND_ROWS = 256, MIND_WORDS = MIND_ROWS / 64 };
enum { PIECE_BYTES = MIND_ROWS * sizeof(float), MOST_PIECES = 64 };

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

/* What the last cycle to weigh a word of 64 agents added to a decider's counts. */
typedef struct tally {
    uint8_t evaluations, impossible;
} tally;

/* One thread's room to work in. */
typedef struct mind_worker {
    alignas(CACHE_LINE) uint64_t keys[MIND_ROWS];
    operand *operands; /* By a store's index, after those of the kinds before it. */
    float *registers;
    float *known; /* Diagrams' answers by short key, copied from the table; 0 for none. */
    probability_utility *cells;
    uint32_t *evidence;
    decider_counts *stats;
    unsigned findings; /* What diagrams and plans add to those of the instructions. */
    /* What the next block will need, a column's worth at a time. Each instruction prefetches one
     * piece, which keeps memory busy during the arithmetic. */
    const char *pieces[MOST_PIECES];
    uint32_t piece_count;

    /* For choosing again within a cycle. */
    float *old_paths, *new_paths; /* The block's paths, layer after layer. */
    uint64_t *ruled_out;          /* MIND_WORDS for each choice. */
    bool has_ruled_out, is_choosing_again;
} mind_worker;

/* All zeros is that of a scenario with no mind. */
typedef struct minds {
    const mind *mind;
    const domain *domain;
    memory *memory;
    const belief_kernels *kernels;
    uint64_t seed;
    const float *global_numbers; /* By global; null if none is a number. */

    size_t capacity;
    float **columns;
    uint64_t **seen; /* For each layer, the key that its choice was made on, if any watches. */
    hazard_field *fields;

    uint64_t first_cycle_tick; /* No agent has a cycle before this. */
    uint64_t cycle;            /* The number of the one under way. */
    tally *tallies;            /* For each word of rows, one for each decider. */
    uint64_t
        *uncounted_cycles; /* For each word of rows, the first cycle that the stats leave out. */

    /* Bitmaps, from a cycle until its results are passed on. */
    uint64_t *changed;   /* The agent's facts have changed. */
    uint64_t *undecided; /* The agent has its old path back, to choose again on one thread. */

    table failures; /* See systems/desire_plans.c. Unlike `answers`, this is state. */

    /* By cursor, as of so many compactions: the action if a formula names it, or else -1; the goal
     * as in goals_by_pick; and whether the agent is waiting. */
    VECTOR(float) actions, intents, waits;
    uint32_t compactions;

    uint32_t first_operands[STORE_KINDS + 1];
    float *uniforms;
    double *exact_uniforms; /* Their values now, and then those as the cycle began. */
    struct bounds *uniform_bounds;
    float *routine_uniforms; /* These two are the same, for the routines. */
    double *exact_routine_uniforms;
    table answers; /* By decider and evidence. */
    uint32_t most_answers;
    mind_worker *workers;
    uint32_t worker_count;

    /* See systems/minds.h and systems/minds_agenda.h. */
    struct cycle_worker *cycle_workers;
    struct minds_agenda *agenda;
} minds;

/* A cycle is spread over its ticks. Each MIND_ROWS rows have their turn a tick after the rows
 * before them, going round. This gives the first turn of a row from `tick` on. */
static inline uint64_t turn_of_row(const minds *minds, size_t row, uint64_t tick) {
    uint64_t length = minds->mind->cycle_ticks, from = MAX(tick, minds->first_cycle_tick);
    return length == 1 ? from : from + (row / MIND_ROWS + length - from % length) % length;
}

/* minds.c. Set the first six members. On failure, too, the caller releases the minds. */
bool minds_init(minds *minds, uint32_t worker_count, size_t cache_bytes);
void minds_release(minds *minds);
/* Sets the operands of a worker that has its registers, but for those of columns. */
void point_operands(mind_worker *worker, const minds *minds);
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

/* uniforms.c. Equality of times is tested as at `cycle_start`, so that it is the same for all the
 * agents of one cycle. The first is called once, and the second before each pass. */
void set_constants(minds *minds);
void set_uniforms(minds *minds, const crowd_view *crowd, uint64_t cycle_start);
/* Called whenever the tick or a global has changed. */
void set_routine_uniforms(minds *minds, const crowd_view *crowd);
/* From the one tick to the other, numbers of this size that differ by more are not equal. */
double most_slack(const mind *mind, uint64_t first_tick, uint64_t last_tick, double size);

static inline void fill_vector(float *lanes, float value) {
    for (size_t lane = 0; lane < WIDEST_LANES; lane++)
        lanes[lane] = value;
}

static inline uint32_t global_value(const minds *minds, const crowd_view *crowd,
                                    const uniform *global) {
    const variable *variable = &minds->domain->variables[global->subject];
    return variable_value(variable, crowd->globals[variable->word]);
}

/* time_bounds.c: the first tick after this one in which a watched uniform may have another value,
 * if no global flips; UINT64_MAX if there is none. */
uint64_t next_change_of_time(const minds *minds, const crowd_view *crowd);

typedef struct mind_block {
    minds *minds;
    const crowd_view *crowd;
    mind_worker *worker;
    size_t first, count; /* Multiples of 64, and within one turn's MIND_ROWS rows. */
    size_t next;         /* The first of MIND_ROWS rows that are likely to be run next, or 0. */
} mind_block;

/* cycle.c. Blocks may go at once. The first call readies the block, whose `vacant` lanes the senses
 * and the deciders pass over. The second adds to `findings`, and is spared looking for those. */
void minds_open_block(const mind_block *block, const uint64_t *vacant);
unsigned minds_run(const mind_block *block, mind_stage stage, unsigned findings);
/* Runs one instruction by itself. */
void minds_perform(const mind_block *block, const instruction *step);

/* tallies.c: the deciders' statistics, which count an agent in every cycle, even one that knew
 * its answer could not change. The first call comes before a cycle's deciders run on the block, or
 * when the block has lost its agents. */
void open_tallies(const mind_block *block);
void count_evaluations(const mind_block *block, uint32_t decider, const uint64_t *lanes);
void count_impossible(const mind_block *block, uint32_t decider, size_t lane);
/* As of the start of `tick`. */
decider_counts minds_stats(const minds *minds, uint32_t decider, uint64_t tick);

/* retry.c: choosing again when a choice turns out to have no plan. A lane is an agent's index in
 * the block. The first call comes before the deciders run, and the last when the block is done. */
void minds_note_paths(const mind_block *block);
bool minds_have_new_paths(const mind_block *block);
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

/* Has the program prefetch MIND_ROWS items of this size. */
static inline void fetch_later(const mind_block *block, const void *items, size_t item_size) {
    mind_worker *worker = block->worker;
    for (size_t at = 0; at < MIND_ROWS * item_size && worker->piece_count < MOST_PIECES;
         at += PIECE_BYTES)
        worker->pieces[worker->piece_count++] = (const char *)items + at;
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
