/* Influence diagrams, solved exactly. A diagram never changes, so threads may share it. */
#ifndef THRONG_DIAGRAM_H
#define THRONG_DIAGRAM_H

#include "throng/base.h"

typedef struct throng_diagram throng_diagram;

enum {
    THRONG_MAX_NODES = 4096,
    THRONG_MAX_STATES = 65536,
    THRONG_MAX_DIAGRAM_CELLS = 1 << 24 /* Numbers held at once while solving. */
};

typedef enum throng_node_kind {
    THRONG_CHANCE_NODE,
    THRONG_DECISION_NODE,
    THRONG_UTILITY_NODE
} throng_node_kind;

typedef struct throng_node {
    throng_node_kind kind;
    const char *name;
    const char *const *states; /* A decision's are its options. A utility has none. */
    size_t state_count;
    const char *const *parents; /* A decision's are what is known when it is taken. */
    size_t parent_count;
    /* Runs over the parents' states and then a chance node's own, the last changing fastest. Each
     * row of probabilities is scaled to sum to 1, and may be zeros if its case cannot occur.
     * Utilities add. A decision has no table. */
    const double *table;
    size_t table_count;
    uint32_t line, column; /* For errors; zeros if it is not from a file. */
} throng_node;

typedef struct throng_diagram_def {
    size_t size; /* Of this struct, so that it can grow. */
    const throng_node *nodes;
    size_t node_count;
    throng_allocator allocator;
} throng_diagram_def;

static inline throng_diagram_def throng_default_diagram(void) {
    throng_diagram_def def = {sizeof def, NULL, 0, {NULL, NULL, NULL}};
    return def;
}

/* A chance node that has been observed, or a decision that has been taken. */
typedef struct throng_evidence {
    const char *node, *state;
} throng_evidence;

typedef struct throng_decision {
    uint32_t node; /* The first decision that the evidence leaves open. */
    uint32_t best; /* Of options that tie, the first. */
    uint64_t reserved[4];
} throng_decision;

THRONG_API throng_status throng_diagram_create(const throng_diagram_def *def,
                                               throng_diagram **diagram, throng_error *error);
/* Gives up the caller's hold. The diagram lasts until the scenarios that use it are gone too. */
THRONG_API void throng_diagram_release(throng_diagram *diagram);

/* The nodes as they were given, but for their tables. They last as long as the diagram. */
THRONG_API const throng_node *throng_diagram_nodes(const throng_diagram *diagram, size_t *count);

/* Fills in the `index`th doubt about the diagram, and returns false once there are no more. */
THRONG_API bool throng_diagram_warning(const throng_diagram *diagram, size_t index,
                                       throng_error *warning);

/* Later decisions are taken optimally, each knowing the evidence and all that was observed or
 * decided on a path to it. If decisions that no path joins have no best order, this is refused.
 * `utilities` may be null, or else receives each option's expected utility, and
 * has room for the options of any decision. Returns THRONG_LIMIT if it is too large to solve. */
THRONG_API throng_status throng_decide(const throng_diagram *diagram,
                                       const throng_evidence *evidence, size_t evidence_count,
                                       throng_decision *decision, double *utilities,
                                       throng_error *error);

/* What one utility node adds to the expected utility of one option. */
typedef struct throng_utility_part {
    uint32_t option, node;
    double utility;
    uint64_t reserved[2];
} throng_utility_part;

/* Breaks the expected utilities of throng_decide into parts, which add up to them but for rounding.
 * All parts assume the same later decisions: those that are best for the sum. `parts` has room for
 * `room` of them, and receives each option's in the order of the nodes. `count` receives the number
 * of options times the number of utility nodes; with less room than that, nothing is solved. */
THRONG_API throng_status throng_split_utilities(const throng_diagram *diagram,
                                                const throng_evidence *evidence,
                                                size_t evidence_count, throng_utility_part *parts,
                                                size_t room, size_t *count, throng_error *error);

#endif
