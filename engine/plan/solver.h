/* Works out one plan: a pure function of the remaining tasks and a state. It notes which bits of
 * the state it read, since the same answer serves every state that agrees on those.
 *
 * A solver never allocates while it solves, so workers can run one each. It stops with NEEDS_ROOM
 * instead, and the caller calls solver_grow and asks again. */
#ifndef PLAN_SOLVER_H
#define PLAN_SOLVER_H

#include "base/shortage.h"
#include "plan/frames.h"
#include "plan/intervals.h"
#include "plan/ranking.h"
#include "search/searcher.h"

/* The remaining tasks: the rest of a method, then whatever its parent frame has left. */
typedef struct position {
    uint32_t step, parent;
} position;

/* Marks a frame that is the solver's own, and not interned. */
#define LOCAL_FRAME UINT32_C(0x80000000)

typedef enum horizon {
    HORIZON_GREEDY, /* The first action, with no look-ahead and no backtracking. */
    HORIZON_NEXT,   /* The first action of a plan that is known to exist. */
    HORIZON_LONG,   /* As much of that plan as half of the work limit buys. */
    HORIZON_WHOLE
} horizon;

typedef enum outcome {
    SOLVED,
    UNSOLVABLE,
    TOO_DEEP, /* No plan was found, but recursion or a search was cut short. */
    TOO_COSTLY,
    NEEDS_ROOM,
    /* The other outcomes stay inside the solver. */
    UNDER_WAY,
    DEAD_END,
    NEEDS_TRAIL,  /* A descent has met something that only a backtracking attempt can do. */
    NEEDS_DETAIL, /* A task that was passed over turned out to matter. */
    NEEDS_SEARCH  /* The generated tasks are going round and round. */
} outcome;

/* What a decision may depend on. */
typedef struct situation {
    const uint64_t *state;
    const uint64_t *barred; /* A bit for each action, or null if none is. */
    const uint64_t *closed; /* The barred actions that have no open area; may be null. */
    bool draws;             /* If false, every task goes by file order. */
    method_order method_order;
    const uint64_t *own_bars; /* The barred actions that this agent has failed at; may be null. */
} situation;

static inline barred_actions bars_of(const situation *situation) {
    return (barred_actions){situation->barred, situation->closed, situation->own_bars};
}

/* One word of the state, as look-ahead has left it. */
typedef struct cell {
    uint64_t value;
    uint64_t unwritten; /* These bits still depend on the situation. Adding keeps a counter so. */
    uint64_t unknown;   /* A task that was passed over may have changed these. */
    uint64_t read;      /* Part of the answer: the bits that it depends on. Never undone. */
} cell;

/* An entry of the trail: a cell as it was, and the bits that were then written or branched on. */
typedef struct undo {
    uint64_t value, overwritten, unwritten, branched_on, unknown;
    uint32_t word;
} undo;

/* Which of a task's methods to try, and in what order. All zeros is all of them, as usual. */
typedef struct method_span {
    uint32_t preferred; /* The method so many on from the first goes before the others. */
    uint32_t left_out;  /* So many of the last are not tried. */
} method_span;

/* A task that has methods left to try. */
typedef struct choice {
    uint32_t task, parent;
    uint32_t method, tried;
    method_span span;
    uint32_t trail_count, plan_count, visit_count;
    uint32_t oldest_cause; /* The lowest choice whose being open made a branch fail. */
    uint64_t cost_before;
    bool may_search;
    bool compared; /* It has looked for a plan that is cheaper than its methods. */
    bool was_cut;  /* A branch under it was given up for nesting a task within itself. */
} choice;

/* Some task, before some remaining tasks, fails wherever certain bits have certain values. */
typedef struct failure {
    uint32_t task, parent;
    range terms;
    uint32_t older, older_count;
    uint64_t cost;
    uint64_t state_hash; /* Covers the whole state in which the task failed. */
} failure;

typedef struct term {
    uint64_t mask, value;
    uint32_t word;
} term;

/* A recursive task as it was entered on the way here. */
typedef struct visit {
    uint64_t hash;
    uint32_t task, parent;
    uint32_t first_word, plan_count, choice_count;
    uint32_t older;
} visit;

/* A generated task whose method is under way in this frame. To meet it again is a dead end. */
typedef struct open_goal {
    uint32_t frame, task;
} open_goal;

/* A call of pick_method. */
typedef struct pick {
    method_turn asked;
    uint32_t method;
} pick;

/* What some part of a solve depended on. */
typedef struct noted_reads {
    uint64_t *bits; /* A mask for each word of the state. */
    intervals intervals;
} noted_reads;

/* What it would cost to make an atom true, and by which method if it is not true yet. */
typedef struct cost_estimate {
    double cost;
    uint32_t atom, method;
} cost_estimate;

typedef enum blame_kind { BLAME_NOTHING, BLAME_CIRCLE, BLAME_BAR, BLAME_NEED } blame_kind;

/* The dead end that best explains why there is no plan. */
typedef struct blame {
    blame_kind kind;
    position at;
    uint32_t atom, undone_by, plan_count;
    bool of_method; /* The need is the method's own, and not that of the step `at`. */
} blame;

/* The first task on the way to the first action that has yet to ask the host. */
typedef struct host_choice {
    position at;           /* Its `ask_step`, or NO_STEPS if there is no such task. */
    uint32_t choice_count; /* How many choices were open before it. */
} host_choice;

enum { SOLVER_BUCKETS = 1024 };

typedef struct solver {
    const domain *domain;
    const frame *frame_arrays[2]; /* The interned frames, then the local ones. */
    situation situation;
    uint32_t completed;                /* The action that solver_apply was given, or THRONG_NONE. */
    struct method_trial *method_trial; /* Null outside solver_try_method. */
    horizon horizon;
    bool explains;
    bool is_for_profile; /* Loading clears this. */
    bool only_switches;  /* And this: the plan must take an earlier method of a reactive task. */
    bool tries_proofs; /* It is set for each attempt, and cleared once a frame has failed its proof.
                        */
    uint64_t full_work_limit; /* A solve with a lower limit than this is only a quick try. */

    /* The answer. */
    VECTOR(position) plan;
    uint32_t goal_frame;  /* The goal's frame if the plan reaches it; otherwise 0. */
    uint32_t repeat_from; /* The step that an endless plan goes back to, or THRONG_NONE. */
    uint32_t firm_count;  /* Later decisions, undisturbed, are sure to follow this many steps. */
    uint64_t work;
    uint64_t work_saved; /* The work that remembered failures have saved. */
    bool saves_again;    /* A later decision is sure to save as much, as each was met unchanged. */
    uint64_t expanded;
    uint32_t depth_reached;  /* The limit that cut a search short, or 0. */
    host_choice host_choice; /* Past it, the plan goes by the order of the methods. */
    VECTOR(pick) picks;
    blame blame;

    /* The rest of the answer, if it `is_for_profile`. */
    intervals intervals;     /* These stand in for the bits of some counters that were read. */
    size_t first_draw_depth; /* How many choices were open at the first draw; 0 before it. */
    noted_reads before_draw, after_draw;
    /* If not 0, solves with this hash go on alike from their first draws, whatever their cursors.
     */
    uint64_t draw_history;

    /* The attempt under way. */
    uint64_t work_limit, settle_after;
    bool passes_over, passed_over, searches_first, cut_short;
    bool forgets_cut_failures; /* No choice that `was_cut` is remembered as a failure. */
    bool has_lacked_goods; /* A dead end followed from the steps before it, and not from bits. */
    uint32_t generated_retries;
    uint64_t comparing_work; /* Looking for cheaper plans has its own limit of work. */
    cell *cells, *start;
    uint64_t *before;   /* Those words of the imagined state that a search or an effect reads. */
    uint64_t *conflict; /* The bits that the latest dead end follows from. */
    uint32_t conflict_cause;
    VECTOR(frame) locals; /* Those that a descent makes have only their keys. */
    VECTOR(undo) trail;
    VECTOR(choice) choices;
    VECTOR(uint64_t) choice_conflicts;
    VECTOR(failure) failures;
    VECTOR(term) terms;
    VECTOR(visit) visits;
    VECTOR(uint64_t) visit_words;
    uint32_t *failure_buckets, *visit_buckets;
    VECTOR(position) reactive_tasks; /* Those whose earlier methods are yet to be tried. */
    VECTOR(open_goal) open_goals;    /* Outermost first. */
    size_t first_open_depth;
    uint32_t *open_goal_indices; /* For each task, its index in `open_goals`. */
    VECTOR(cost_estimate) estimates;
    VECTOR(uint32_t) estimate_indices; /* For each atom, its index in `estimates`. */
    VECTOR(uint64_t) estimated_state;  /* The state that `estimates` start from. */

    struct solver *trial; /* Finds what a task's methods would cost. Null if nothing asks. */
    searcher *searcher;
    search_host host; /* The host is all zeros within a tick. */

    /* Interning the answer. */
    VECTOR(uint32_t) interned;
    VECTOR(uint32_t) chain;

    shortage shortage;
} solver;

/* Returns null if memory ran out. */
solver *solver_create(const domain *domain, memory *memory);
void solver_destroy(solver *solver, memory *memory);
bool solver_grow(solver *solver, memory *memory);

/* Starts on a new question. `frames` may be null if every frame will be local. */
void solver_load(solver *solver, const frames *frames, const situation *situation);
/* These two count as part of the question, and come between loading and solving. */
bool solver_holds(solver *solver, condition condition);
void solver_apply(solver *solver, uint32_t action);

/* Moves all that has been read so far into `reads`. */
void solver_collect_reads(solver *solver, noted_reads *reads);

/* All the bits of a word that the answer depends on, including the counters of its intervals. */
uint64_t solver_bits_read(const solver *solver, uint32_t word);

/* Switches to an earlier method of a reactive task, from the outermost inwards. Failing that it
 * plans the remaining tasks, or else repairs them from the innermost task outwards. */
outcome solver_solve(solver *solver, position from, horizon horizon, uint64_t work_limit);

/* A whole question, for callers that are not workers. */
typedef struct solver_query {
    const frames
        *frames; /* Null to start on `goal`, in local frames; otherwise plan from `from`. */
    const situation *situation;
    uint32_t goal;
    uint32_t completed; /* An action to apply first, or THRONG_NONE. */
    position from;
    horizon horizon;
    uint64_t work_limit;
} solver_query;

/* Asks for the whole plan of a goal. */
static inline solver_query whole_plan_query(const situation *situation, uint32_t goal,
                                            uint64_t limit) {
    return (solver_query){
        NULL, situation, goal, THRONG_NONE, .horizon = HORIZON_WHOLE, .work_limit = limit};
}

/* Loads and solves, and grows the solver as it needs to unless `memory` is null. */
outcome solver_answer(solver *solver, memory *memory, const solver_query *query);

/* Interns positions of the answer, each as a FRAME_AT. Returns false if there is no room. */
bool solver_intern(solver *solver, frames *frames, const position *positions, size_t count,
                   uint32_t *numbers);

/* Writes the rest of a sentence that starts with the name of a barred action. */
typedef struct bar_explainer {
    void (*explain)(struct bar_explainer *self, uint32_t action, char *text, size_t size);
    const void *context;
    uint32_t agent;
    uint64_t work; /* Roughly the number of areas that it has looked at. */
} bar_explainer;

/* Says why there is no plan, after a solve with `explains` set. `bars` may be null. */
throng_status solver_explain(const solver *solver, outcome outcome, uint64_t work_limit,
                             bar_explainer *bars, throng_error *error);

static inline const frame *solver_frame(const solver *solver, uint32_t number) {
    return &solver->frame_arrays[number >> 31][number & ~LOCAL_FRAME];
}

static inline const step *solver_step(const solver *solver, uint32_t step) {
    return &solver->domain->steps.items[step];
}

static inline position position_of(const frame *frame) {
    return (position){frame_index(frame), frame_parent(frame)};
}

#endif
