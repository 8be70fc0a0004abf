/* Exact inference by variable elimination, after Jensen, Jensen and Dittmer. The order is worked
 * out once, as a schedule, and then serves any further evidence without allocating.
 *
 * Evidence is an array with a state for each node, or THRONG_NONE where that is not known. */
#ifndef DECIDE_INFERENCE_H
#define DECIDE_INFERENCE_H

#include "decide/diagram.h"

/* Only the first decision in a scope can have a single state, so a wider one would pass the limit
 * on cells. */
enum { WIDEST_SCOPE = 25 };

/* Multiplies some tables together, and sums or maximises one variable out of the product. */
typedef struct elimination {
    const uint32_t *scope; /* The product's variables, ending with that one. */
    uint32_t width;
    uint32_t first_input;
    size_t offset; /* Where its result starts among the cells. */
} elimination;

/* Tables are numbered by their nodes, and after those by the steps that make them. */
typedef struct schedule {
    const throng_diagram *diagram;
    uint32_t decision;
    elimination *steps; /* The last is for `decision`, and keeps it. */
    uint32_t step_count;
    uint32_t *next_input; /* For each table, the next that goes into its step, or THRONG_NONE. */
    size_t cell_count;
} schedule;

typedef struct decision_order {
    uint32_t *nodes, count;
} decision_order;

/* decision_order.c. Inference lets each decision know all that earlier ones knew. Where no path
 * joins two, this finds an order in which that gains nobody anything, or refuses the diagram. */
throng_status order_decisions(const throng_diagram *diagram, const uint32_t *evidence, arena *arena,
                              decision_order *order, throng_error *error);

/* schedule.c. `evidence` leaves a decision open, and knows each chance node of a single state. */
throng_status schedule_inference(const throng_diagram *diagram, const uint32_t *evidence,
                                 arena *arena, schedule *schedule, throng_error *error);

/* inference.c. `evidence` may add chance nodes to what was scheduled. Returns the best option, or
 * THRONG_NONE if the evidence is impossible. `utilities` may be null. */
uint32_t infer(const schedule *schedule, const uint32_t *evidence, probability_utility *cells,
               double *utilities);
/* After `infer` has found the evidence possible: the part of each option's expected utility that
 * comes from utility node `node`. `part_cells` is as large as `cells`. */
void infer_part(const schedule *schedule, const uint32_t *evidence, probability_utility *cells,
                probability_utility *part_cells, uint32_t node, double *utilities);

/* evidence.c. These return null if memory ran out. The first knows only the chance nodes that have
 * a single state. */
uint32_t *no_evidence(const throng_diagram *diagram, arena *arena);
/* For each node, an open decision that it depends on, or THRONG_NONE. */
uint32_t *awaited_decisions(const throng_diagram *diagram, const uint32_t *evidence, arena *arena);

#endif
