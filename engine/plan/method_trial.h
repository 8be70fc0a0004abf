/* Asking the solver about one method alone, for an explanation. A trial never repairs a plan, and
 * never falls back on another method of its task. */
#ifndef PLAN_METHOD_TRIAL_H
#define PLAN_METHOD_TRIAL_H

#include "plan/solver.h"

enum { MOST_BLAMED_STEPS = 256 };

typedef struct method_trial {
    const frames *frames;
    const situation *situation;
    /* The remaining tasks: frame `base`, a new frame at each of the steps in `calls`, and `step`.
     */
    uint32_t base;
    const uint32_t *calls;
    size_t call_count;
    uint32_t step;
    uint32_t method; /* That which starts at the step, and whose needs hold; or THRONG_NONE. */
    horizon horizon;
    uint64_t work_limit;
    bar_explainer bars;

    /* The answer. */
    uint32_t parent; /* The frame under `step`. */
    /* The plan up to the solver's blame, unless that is longer. */
    position blamed_plan[MOST_BLAMED_STEPS];
} method_trial;

/* Whether the solver made this frame in the course of the trial. */
static inline bool is_new_frame(const method_trial *trial, uint32_t number) {
    return number >= LOCAL_FRAME + trial->call_count;
}

/* NEEDS_ROOM means that memory ran out. If there is no plan, `why` says why, and the solver has the
 * blame. */
outcome solver_try_method(solver *solver, memory *memory, method_trial *trial, throng_error *why);

/* The solver calls this in place of `decompose`. */
outcome decompose_trial(solver *solver, position from);

/* Writes the state that the first `count` steps of a plan lead to. It loads the solver. */
void replay_plan(solver *solver, const situation *start, const position *plan, size_t count,
                 uint64_t *state);

#endif
