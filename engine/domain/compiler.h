/* The passes that turn a draft into a domain, in order, and what they share. */
#ifndef DOMAIN_COMPILER_H
#define DOMAIN_COMPILER_H

#include "base/graph.h"
#include "domain/gathered_bits.h"
#include "domain/lookup.h"

typedef struct compiler {
    domain *domain;
    const draft *draft;
    const tag *tags;
    memory *memory;
    arena scratch;
    throng_error *error;

    VECTOR(range) compound_goals; /* The tags of each comparison, then of each conjunction. */
    uint32_t *listed_in;          /* For each atom, the last condition that named it. */
    uint32_t condition_count;
    uint64_t ordering_steps;
} compiler;

/* Gives every name its meaning, every variable its bits, and every goal its number. */
throng_status resolve_names(compiler *compiler);
/* Compiles the atoms, and the actions and tasks that were written. */
throng_status translate(compiler *compiler);
/* Gives each atom and conjunction its methods. */
throng_status generate_tasks(compiler *compiler);
/* Works out what each goal reads and writes, and whether it can recur or fail. */
throng_status analyse(compiler *compiler);
/* Fills in `method_draws`. */
throng_status prepare_draws(compiler *compiler);
/* Prepares the actions, methods and steps for plan/descent.c. */
void choose_routes(domain *domain);

/* Builds a condition from the atoms pushed onto `lists` since it had `first` items. */
throng_status close_condition(compiler *compiler, size_t first, condition *condition);
throng_status add_step(compiler *compiler, step_kind kind, uint32_t subject, uint32_t until,
                       uint32_t owner);
throng_status add_operation_step(compiler *compiler, const operation *operation, uint32_t owner);
throng_status end_method(compiler *compiler, uint32_t owner);

typedef struct prover {
    domain *domain;
    uint64_t *known, *values; /* Each has room for a state. */
} prover;

/* sure.c: marks the sure goals of one component of the goals' graph, after those it leads to. */
void prove_component(prover *prover, const uint32_t *goals, uint32_t count);
/* Sets each step's `rest_is_sure` and `sureness`, after every component is proved. */
void mark_sure_steps(domain *domain);

/* preconditions.c: fills in `step_proofs`, once the sure goals and steps are marked. */
throng_status find_preconditions(compiler *compiler, const components *components,
                                 gathered_bits empty);

/* How many goals are in the component that starts at this index of `nodes`. */
static inline uint32_t component_size(const components *components, uint32_t start,
                                      uint32_t goal_count) {
    uint32_t end = start;
    while (end < goal_count && components->of[components->nodes[end]] == start)
        end++;
    return end - start;
}

/* targets.c */
throng_status number_targets(compiler *compiler);
throng_status translate_target(compiler *compiler, const draft_action *written, action *action);

/* strategies.c */
throng_status translate_own_strategy(compiler *compiler);
throng_status translate_search(compiler *compiler, uint32_t task, const draft_task *written);
/* Gives the task one more method, which searches for the goal `facts`. */
throng_status add_search_method(compiler *compiler, uint32_t task, uint32_t facts);

/* Appends to one of the domain's vectors, or returns from the pass. */
#define APPEND(compiler, vector, ...)                                                              \
    TRY_MEMORY((compiler)->error,                                                                  \
               VECTOR_PUSH((compiler)->memory, &(compiler)->domain->vector, __VA_ARGS__))

#endif
