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
    uint32_t registers_used;       /* They form a stack: set this back to free the newer ones. */
    bool is_out_of_memory;         /* So that emitting need not be checked at each step. */
    const throng_node **observers; /* For each variable, the first node that observes it. */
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
store constant(mind_compiler *c, float value);
store emit(mind_compiler *c, instruction instruction);
#define EMIT(c, result, operation, ...)                                                            \
    emit(c, (instruction){CALCULATE, result, {__VA_ARGS__}, operation})
store emit_variable(mind_compiler *c, uint32_t variable, store out);
/* The value of a formula, or `absent` if there is none. It may be in a new register. */
throng_status emit_formula(mind_compiler *c, formula formula, store absent, store *value);
/* These two change only the agents for which `guard` holds. */
throng_status emit_changes(mind_compiler *c, formula changes, store guard);
throng_status emit_store(mind_compiler *c, placed_name target, store value, store guard);

/* hierarchy.c: ties choices to their goals and deciders, and finds each decider's layer. */
throng_status link_deciders(mind_compiler *c);
/* clues.c: ties a diagram's chance nodes to facts and globals. */
throng_status bind_diagram(mind_compiler *c, uint32_t index);
/* descent.c */
throng_status emit_descent(mind_compiler *c);

/* mind.c. A fact or a global, or THRONG_NONE. */
uint32_t variable_named(const domain *domain, text name);

#endif
