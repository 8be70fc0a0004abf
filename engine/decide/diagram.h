/* A checked influence diagram. */
#ifndef DECIDE_DIAGRAM_H
#define DECIDE_DIAGRAM_H

#include "base/arena.h"
#include "base/error.h"
#include "throng/diagram.h"

/* A probability, and that probability times an expected utility. Tables of these multiply and sum
 * like plain probabilities, so one algorithm carries both. */
typedef struct probability_utility {
    double weight, worth;
} probability_utility;

/* A node's table. Its variables are its parents and then, for a chance node, itself. */
typedef struct family {
    const uint32_t *variables;
    uint32_t count;
    const probability_utility *table; /* Null for a decision. */
    /* If every state is named by a whole number, those numbers and the greatest; otherwise null. */
    const uint32_t *numbers;
    uint32_t greatest;
} family;

struct throng_diagram {
    memory memory;
    _Atomic size_t holders;
    arena arena;
    uint32_t node_count, decision_count;
    throng_node *nodes;
    family *families;
    uint32_t *order; /* Parents first. */
    VECTOR(throng_error) warnings;
};

throng_diagram *diagram_hold(throng_diagram *diagram);

/* Names are matched exactly if they can be, and otherwise in any letter case: "Aa" and "aa" may be
 * different states. Returns THRONG_NONE if there is no match. */
uint32_t find_node(const throng_diagram *diagram, const char *name);
/* These refuse a name that has no match, with what it may have meant. */
throng_status require_node(const throng_diagram *diagram, const char *name, source_location where,
                           uint32_t *node, throng_error *error);
throng_status require_state(const throng_node *node, const char *name, source_location where,
                            uint32_t *state, throng_error *error);

/* A row of probabilities that are all zero. */
typedef struct empty_row {
    uint32_t node;
    size_t row;
} empty_row;

typedef VECTOR(empty_row) empty_rows;

/* diagram_tables.c: checks and copies the node's table, once its parents are known. An empty row is
 * added to `empty`, and made certain of its first state. */
throng_status copy_table(throng_diagram *diagram, uint32_t node, const throng_node *given,
                         empty_rows *empty, throng_error *error);
/* How many numbers the node's table needs. A double cannot overflow. */
double table_size(const throng_diagram *diagram, uint32_t node);
/* diagram_empty_rows.c: refuses the first of these rows whose case can occur. */
throng_status check_empty_rows(throng_diagram *diagram, const empty_row *rows, size_t count,
                               arena *scratch, throng_error *error);

/* Whether a counter up to `most` holds the names of the node's states, and not their numbers. */
static inline bool counts_by_name(const family *family, uint32_t most) {
    return family->numbers && family->greatest <= most;
}

/* The state that a value of such a counter names, or THRONG_NONE. */
uint32_t state_numbered(const throng_diagram *diagram, uint32_t node, uint32_t number);
/* Fills in a family's `numbers`. Returns false if memory ran out. */
bool number_states(throng_diagram *diagram, uint32_t node);

static inline source_location location_of_node(const throng_node *node) {
    return (source_location){node->line, node->column};
}

#endif
