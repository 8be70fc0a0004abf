/* The agents, and the batch passes that move them. A tick calls, in this order:
 *
 *     crowd_tidy, crowd_react, crowd_think, crowd_wake_on_globals, crowd_switch_methods,
 *     crowd_select, crowd_move, crowd_settle, crowd_end_tick
 *
 * One that returns a bool gives false if memory ran out, and may then be called again to go on. */
#ifndef CROWD_CROWD_H
#define CROWD_CROWD_H

#include "base/assert.h"
#include "crowd/columns.h"
#include "crowd/decision_queue.h"
#include "crowd/goal_queues.h"
#include "crowd/item_calendar.h"
#include "crowd/marks.h"
#include "crowd/news.h"
#include "crowd/suspensions.h"
#include "plan/planner.h"

/* Agents are worked on in blocks of about this many, which fit in the first-level cache. */
enum { BLOCK_ROWS = 256, BLOCK_ROOM = BLOCK_ROWS + LIST_BITS_SLACK };

/* With rows this far apart on average, most cache lines between them are not needed. */
enum { SPARSE_GAP = 12, SPARSE_BLOCK_ROWS = 32 };

/* What a move needs to know of an action. They are numbered from 1, and 0 stands for none. */
typedef struct action_info {
    uint64_t keep, set; /* Its effect on one word. */
    timing timing;
    uint32_t word;
    bool has_more_effects; /* The action has effects that `keep` and `set` cannot hold. */
    bool has_odd_timing;   /* Its duration is not uniform, or too long for `timing`. */
    bool changes_attributes;
} action_info;

typedef struct recent_move {
    move move;
    uint64_t facts;
    uint32_t cursor;
} recent_move;

enum { RECENT_MOVE_BITS = 9 };

/* A worker's own counts, which are summed when asked for. */
typedef struct worker_counts {
    alignas(CACHE_LINE) uint64_t digest;
    uint64_t moves, finished, left;
    size_t again, asking, silent; /* Agents of each sort in the pass under way. */
    uint64_t *times_begun;        /* BEGUN_BANKS counters for each action_info. */
    uint64_t *state;              /* Room for one situation, and then for its barred actions. */
} worker_counts;

/* A worker's latest moves, by cursor and facts. */
typedef struct recall {
    alignas(CACHE_LINE) recent_move moves[1 << RECENT_MOVE_BITS];
    uint64_t epoch; /* The profiles' epoch, in which alone the moves hold. */
    int64_t credit; /* Hits add to the credit, and recall stops once misses use it up. */
} recall;

/* Neighbours often begin one action; taking turns among counters keeps them from queueing. */
enum { BEGUN_BANKS = 8 };

typedef struct bar {
    uint64_t until;
    throng_agent agent;
    uint32_t action, unused; /* Saved as it is, so it has no padding. */
} bar;

struct recipe;

/* Told of new agents, on whichever worker has brought them in. */
typedef struct spawn_hook {
    void (*on_spawn)(void *context, const struct recipe *recipe, const uint32_t *rows,
                     const uint64_t *keys, size_t count);
    void *context;
} spawn_hook;

typedef struct crowd {
    const domain *domain;
    memory *memory;
    const kernels *kernels;
    team team;
    uint64_t seed;
    double tick_seconds;

    uint64_t tick;     /* The tick under way, or the next. */
    uint64_t *globals; /* A state whose globals are as agents see them in this tick. */
    uint64_t *flipped; /* A state with a bit for each that differs from the last tick. */
    bool has_flips;
    uint64_t spawned, removed;
    uint64_t earlier_steps; /* Of actions that edits have taken away. */
    columns columns;
    planner planner;
    news news;
    suspensions suspensions;
    goal_queues goal_queues;
    marks marks;

    action_info *action_infos;
    bool has_effects, has_more_effects, has_odd_actions;
    worker_counts *counts;
    recall *recalls;
    uint64_t left_before; /* How many had left when the vacancies were last counted. */

    VECTOR(bool) wakes; /* By cursor, whether this flip wakes it; and then whether any could. */
    bool has_rechecks, has_completions;
    bool has_unwritten_serials; /* Some agents have spawned and have yet to move. */
    decision_queue decisions;
    VECTOR(bar) bars; /* From `first_bar` on, soonest to expire first. */
    size_t first_bar;
    VECTOR(word_bits) bar_words;
    uint64_t *closed;                   /* Actions that are barred for everyone. */
    uint64_t *always_closed;            /* The closed actions that crowd_set_closed cannot open. */
    const uint64_t *with_waiting_lists; /* A bit for each action; may be null. */
    bool has_closed, closed_changed;
    bool wakes_the_stuck; /* An action that has no waiting list is among those that changed. */
    bool has_reopened;    /* An action has ceased to be closed in this tick. */

    /* The systems above set the rest. */
    const throng_duration *delays;
    method_scorer method_scorer;
    spawn_hook spawn_hook;
    struct minds *minds; /* Null unless an action or a method has a formula. */
} crowd;

/* crowd.c. On failure, too, the caller releases the crowd. */
bool crowd_init(crowd *crowd, const domain *domain, memory *memory, const throng_world_def *def,
                const kernels *kernels, double tick_seconds);
void crowd_release(crowd *crowd);
/* Allocates and touches room for this many agents in all, and their news. */
bool crowd_reserve(crowd *crowd, size_t agents);
/* As crowd_reserve, with room for the agents to be given keys and for each to have an action
 * barred. */
bool crowd_reserve_for_host(crowd *crowd, size_t agents);
bool crowd_tidy(crowd *crowd);
void crowd_end_tick(crowd *crowd);
/* The first tick in which the crowd, left to itself, has anything to do; or NO_TICK. */
uint64_t crowd_next_busy_tick(crowd *crowd);
/* Leaves the crowd as it would be after the empty ticks before `tick`. */
void crowd_skip_to(crowd *crowd, uint64_t tick);
/* Someone else will say when this action is due. */
void crowd_leave_untimed(crowd *crowd, uint32_t action);
/* The sum of the workers' counts; its arrays are null. */
worker_counts crowd_total(const crowd *crowd);
uint64_t crowd_times_begun(const crowd *crowd, uint32_t action);
/* How many actions have ever been begun. */
uint64_t crowd_steps(const crowd *crowd);
/* Asserts the invariants of the whole crowd, between ticks. */
void crowd_validate(const crowd *crowd);

/* wake.c: takes in new globals, and finds whom they and the host's changes interrupt or wake. */
void crowd_react(crowd *crowd, const uint64_t *globals);
/* Whether the action's `while` fails for the agent, or for all if `row` is THRONG_NONE. */
bool crowd_fails_during(const crowd *crowd, uint32_t action, uint32_t row);
/* Takes in a change to these bits of an agent's facts, made after that and within the tick. Chunks
 * may go at once. Returns whether the decisions are now stale, for the caller to note. */
bool crowd_react_to_facts(crowd *crowd, uint32_t row, const uint64_t *changed);
void crowd_set_closed(crowd *crowd, uint32_t action, bool closed);
/* Closes an action in the middle of the moves. */
void crowd_close_now(crowd *crowd, uint32_t action);
/* Has the agent's `while`, and the earlier methods of its reactive tasks, checked in the next tick.
 */
void crowd_recheck(crowd *crowd, uint32_t row);
/* To be called after changing these bits of an agent's facts or bars. */
void crowd_note_change(crowd *crowd, uint32_t row, word_bits changed);

/* flips.c: makes those due whom this tick's flips and closures interrupt or wake. */
bool crowd_wake_on_globals(crowd *crowd);

/* switches.c: interrupts those for whom an earlier method of a reactive task has become possible.
 * Those whose method starts with goods or a claim are contenders, and are only left in `rechecks`.
 */
bool crowd_switch_methods(crowd *crowd);
/* Whether others may take what the agent would need for the action, which may be THRONG_NONE. */
bool crowd_is_contested(const crowd *crowd, uint32_t row, uint32_t index);
/* A contender's move, as from work_out_review. Its `next` is 0 if memory ran out. */
move crowd_review(crowd *crowd, uint32_t row);
/* Whether an agent at this cursor is inside a reactive task that has an earlier method. */
bool crowd_has_earlier_methods(const crowd *crowd, const frame *cursor);

/* passes.c: finds the agents that are due, moves them, and then moves those that could not move at
 * once. */
bool crowd_select(crowd *crowd);
bool crowd_move(crowd *crowd);
bool crowd_settle(crowd *crowd);
/* The first part of crowd_settle, after which each item of news still has its index. */
bool crowd_finish_moves(crowd *crowd);
/* Takes back the decision in an item of that news, for crowd_finish_moves to make anew. It takes
 * one frame. */
void crowd_decide_again(crowd *crowd, size_t index);
void crowd_count_begun(crowd *crowd, uint32_t action, int change);

/* step.c: moves the selected agents, and writes their news from index `first` on. `next`
 * is the block that will follow. */
void crowd_step(crowd *crowd, uint32_t worker, const selection *selection,
                const struct selection *next, const news *news, size_t first);
/* Starts fetching what the first block of a pass will need. */
void crowd_prefetch(const crowd *crowd, const selection *selection);
/* The result points into the worker's own state. `tick` seeds the agent's draws. */
situation crowd_situation(const crowd *crowd, uint32_t worker, uint32_t row, uint64_t tick);

static inline uint32_t crowd_now(const crowd *crowd) {
    return (uint32_t)crowd->tick & CLOCK_MASK;
}

static inline bool crowd_init_items(crowd *crowd, item_calendar *items, size_t count) {
    return item_calendar_init(items, crowd->memory, crowd->kernels, &crowd->team, count);
}

/* Has the agent move in this tick, or in the next if the world is between ticks. */
static inline void crowd_wake(crowd *crowd, uint32_t row) {
    set_due(&crowd->columns, row, crowd_now(crowd), crowd_now(crowd));
}

/* The word that has the agent's bar of this action. */
static inline uint64_t *bar_word_at(const crowd *crowd, uint32_t row, uint32_t action) {
    return &crowd->columns.words[crowd->domain->state_words + action / 64][row];
}

/* Unlike bar_word_at, this may be asked of an action that nobody has had barred. */
static inline bool crowd_has_bar(const crowd *crowd, uint32_t row, uint32_t action) {
    const uint64_t *column = crowd->columns.words[crowd->domain->state_words + action / 64];
    return column && column[row] & bit_mask(action);
}

/* One word of the state that an agent sees: its own facts, or the globals. */
static inline uint64_t crowd_word(const crowd *crowd, uint32_t word, uint32_t row) {
    return is_global_word(crowd->domain, word) ? crowd->globals[word]
                                               : crowd->columns.words[word][row];
}

/* A quick test that crowd_has_earlier_methods may hold. Other agents are about to decide anyway. */
static inline bool crowd_may_react(const crowd *crowd, const frame *cursor) {
    return crowd->domain->reacts && cursor->depth > 0 &&
           (cursor->action != THRONG_NONE || asked_task(&crowd->planner.frames, cursor)) &&
           crowd->domain->goals[frame_goal(cursor)].may_react;
}

static inline const frame *frame_of_row(const crowd *crowd, uint32_t row) {
    return frame_get(&crowd->planner.frames, crowd->columns.cursors[row]);
}

#endif
