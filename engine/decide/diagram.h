/* A checked influence diagram. */
#ifndef DECIDE_DIAGRAM_H
#define DECIDE_DIAGRAM_H

#include "base/arena.h"
#include "base/error.h"
#include "throng/diagram.h"

/* A probability, and that probability times an expected utility. Tables of these multiply and sum
 * like plain probabilities, so one algorithm carries both. */
typedef struct prospect {
    double weight, worth;
} prospect;

/* A node's table. Its variables are its parents and then, for a chance node, itself. */
typedef struct family {
    const uint32_t *variables;
    uint32_t count;
    const prospect *table; /* Null for a decision. */
} family;

struct throng_diagram {
    memory memory;
    _Atomic size_t holders;
    arena arena;
    uint32_t node_count, decision_count;
    throng_node *nodes;
    family *families;
    uint32_t *order; /* Parents first, and decisions as they are taken. */
    VECTOR(throng_error) warnings;
};

throng_diagram *diagram_hold(throng_diagram *diagram);

/* Names are matched exactly if they can be, and otherwise in any letter case: "Aa" and "aa" may be
 * different states. Returns THRONG_NONE if there is no match. */
uint32_t find_node(const throng_diagram *diagram, const char *name);
/* These refuse a name that has no match, with what it may have meant. */
throng_status require_node(const throng_diagram *diagram, const char *name, place where,
                           uint32_t *node, throng_error *error);
throng_status require_state(const throng_node *node, const char *name, place where, uint32_t *state,
                            throng_error *error);

/* diagram_tables.c: checks and copies the node's table, once its parents are known. */
throng_status copy_table(throng_diagram *diagram, uint32_t node, const throng_node *given,
                         throng_error *error);

static inline place place_of_node(const throng_node *node) {
    return (place){node->line, node->column};
}

#endif
