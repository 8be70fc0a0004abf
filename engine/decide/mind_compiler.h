/* What the passes that compile a mind share. */
#ifndef DECIDE_MIND_COMPILER_H
#define DECIDE_MIND_COMPILER_H

#include "decide/mind.h"
#include "domain/lookup.h"

typedef struct mind_compiler {
    mind *mind;
    domain *domain;
    const mind_draft *draft;
    arena scratch;
    uint32_t registers_used; /* Registers form a stack: set this back to free the newer ones. */
    bool is_out_of_memory;   /* Set once, so that emitting need not be checked at each step. */
    const throng_node **observers; /* For each variable, the first node that observes it. */
    store *fractions;              /* For each fact, the hidden column of its fraction, or ZERO. */
    const struct draft *written;   /* The domain's, for its actions and tasks. */
    store time_of_day;             /* ZERO until a formula reads it. */
    action *scored;                /* The action whose score is being compiled, or null. */
    throng_error *error;
} mind_compiler;

#define ZERO ((store){IN_UNIFORM, 0})
#define ONE ((store){IN_UNIFORM, 1})

static inline store in_register(uint32_t index) {
    return (store){IN_REGISTER, index};
}

static inline store path_at(const mind_compiler *c, uint32_t layer) {
    return (store){IN_COLUMN, c->mind->attribute_count + layer};
}

/* emit.c. The calls that take `out` return it. */
store new_register(mind_compiler *c);
store new_uniform(mind_compiler *c, uniform uniform);
store new_hidden_column(mind_compiler *c, uint64_t name);
store constant(mind_compiler *c, double value);
store emit(mind_compiler *c, instruction instruction);
#define EMIT(c, result, operation, ...)                                                            \
    emit(c, (instruction){CALCULATE, result, {__VA_ARGS__}, .subject = (operation)})
store emit_variable(mind_compiler *c, uint32_t variable, store out);
/* The value of a formula, or `absent` if there is none. It may be in a new register. */
throng_status emit_formula(mind_compiler *c, formula formula, store absent, store *value);
/* A block passes over the instructions between these two calls, unless the truth holds for one of
 * its agents. The second takes what the first returns. */
size_t open_skip(mind_compiler *c, store unless);
void close_skip(mind_compiler *c, size_t opened);
/* These two change only the agents for which `guard` holds. */
throng_status emit_changes(mind_compiler *c, formula changes, store guard);
throng_status emit_store(mind_compiler *c, located_name target, store value, store guard);

/* uniforms.c: gives arithmetic on constants and on `time` a uniform, in place of an instruction. */
bool fold_uniforms(mind_compiler *c, const instruction *step, store *value);

/* A symbol's part in a change. */
typedef struct step_role {
    size_t user;         /* The symbol that takes it as an operand. */
    bool reaches_target; /* Its value may be the larger part of the target's new one. */
    bool carries;        /* It reaches the target, and is or holds the target's old value. */
    bool is_factor;      /* It is 1 plus or minus something, and scales one that carries. */
} step_role;

/* steps.c. The first two give null or false if memory ran out. */
step_role *find_steps(mind_compiler *c, formula changes);
/* For the counters that these changes may move by less than 1. */
bool add_fraction_columns(mind_compiler *c, formula changes);
store emit_step(mind_compiler *c, instruction step, step_role role);

/* hierarchy.c: ties choices to their goals and deciders, and finds each decider's layer. */
throng_status link_deciders(mind_compiler *c);
/* observations.c: ties a diagram's chance nodes to facts and globals. */
throng_status bind_diagram(mind_compiler *c, uint32_t index);
/* descent.c */
throng_status emit_descent(mind_compiler *c);
/* inputs.c: notes what each instruction depends on. Gives false if memory ran out. */
bool find_inputs(mind_compiler *c);

/* emit_routines.c. The second comes last, and leaves the compiler on the routines' own code. The
 * last emits `stock`, or a name for which the third holds. */
bool has_routines(const draft *draft);
throng_status emit_routines(mind_compiler *c);
bool names_area_value(const mind_compiler *c, text name);
throng_status emit_area_value(mind_compiler *c, const symbol *named, store out);

/* mind.c. A fact or a global, or THRONG_NONE. */
uint32_t variable_named(const domain *domain, text name);

static inline bool is_number(const domain *domain, uint32_t variable) {
    return variable - domain->fact_count < domain->global_count &&
           domain->globals[variable - domain->fact_count].numeric.sort == GLOBAL_NUMBER;
}

#endif
