/* Running a schedule. An observed variable drops out of every table that it is in. */
#include "decide/inference.h"

#include <math.h>

/* A step's product, over those of its variables that are not observed. */
typedef struct product {
    probability_utility *cells;
    size_t size;
    uint32_t width;
    uint32_t variables[WIDEST_SCOPE], extents[WIDEST_SCOPE];
} product;

/* Another table, seen along a product's variables. */
typedef struct view {
    const probability_utility *cells;
    size_t strides[WIDEST_SCOPE];
} view;

typedef struct inference {
    const schedule *schedule;
    const uint32_t *evidence;
    probability_utility *cells;
} inference;

static uint32_t extent_of(const inference *run, uint32_t variable) {
    return (uint32_t)run->schedule->diagram->nodes[variable].state_count;
}

static void start_product(const inference *run, const elimination *step, product *product) {
    product->cells = run->cells + step->offset;
    product->size = 1;
    product->width = 0;
    for (uint32_t i = 0; i < step->width; i++) {
        if (run->evidence[step->scope[i]] != THRONG_NONE)
            continue;
        product->variables[product->width] = step->scope[i];
        product->extents[product->width++] = extent_of(run, step->scope[i]);
        product->size *= extent_of(run, step->scope[i]);
    }
    for (size_t i = 0; i < product->size; i++)
        product->cells[i] = (probability_utility){1, 0};
}

static family table_numbered(const inference *run, uint32_t table) {
    const throng_diagram *diagram = run->schedule->diagram;
    if (table < diagram->node_count)
        return diagram->families[table];
    const elimination *step = &run->schedule->steps[table - diagram->node_count];
    return (family){step->scope, step->width - 1, .table = run->cells + step->offset};
}

static void view_table(const inference *run, uint32_t table, const product *product, view *view) {
    family source = table_numbered(run, table);
    bool holds_observed = table < run->schedule->diagram->node_count;
    view->cells = source.table;
    for (uint32_t axis = 0; axis < product->width; axis++)
        view->strides[axis] = 0;
    size_t stride = 1;
    for (uint32_t i = source.count; i-- > 0;) {
        uint32_t variable = source.variables[i], state = run->evidence[variable];
        if (state != THRONG_NONE && !holds_observed)
            continue;
        if (state != THRONG_NONE)
            view->cells += state * stride;
        for (uint32_t axis = 0; axis < product->width; axis++)
            if (product->variables[axis] == variable)
                view->strides[axis] = stride;
        stride *= extent_of(run, variable);
    }
}

/* Returns the greatest weight in the result. */
static double multiply(product *product, const view *view) {
    uint32_t digits[WIDEST_SCOPE] = {0};
    double greatest = 0;
    for (size_t i = 0, at = 0; i < product->size; i++) {
        probability_utility a = product->cells[i], b = view->cells[at];
        product->cells[i] =
            (probability_utility){a.weight * b.weight, a.weight * b.worth + a.worth * b.weight};
        greatest = MAX(greatest, product->cells[i].weight);
        for (uint32_t axis = product->width; axis-- > 0;) {
            at += view->strides[axis];
            if (++digits[axis] < product->extents[axis])
                break;
            at -= view->strides[axis] * digits[axis];
            digits[axis] = 0;
        }
    }
    return greatest;
}

/* Only ratios matter, and a long run of unlikely evidence would otherwise round to impossible. */
static void rescale(product *product, double greatest) {
    if (greatest == 0 || (greatest > 1e-30 && greatest < 1e30))
        return;
    FOR_ARRAY(cell, product->cells, product->size)
        *cell = (probability_utility){cell->weight / greatest, cell->worth / greatest};
}

/* A decision is eliminated after all that it affects, so its options weigh the same. */
static void collapse_last(product *product, bool is_decision) {
    size_t extent = product->extents[product->width - 1], rows = product->size / extent;
    for (size_t i = 0; i < rows; i++) {
        const probability_utility *row = product->cells + i * extent;
        probability_utility result = row[0];
        for (size_t state = 1; state < extent; state++) {
            if (!is_decision)
                result = (probability_utility){result.weight + row[state].weight,
                                               result.worth + row[state].worth};
            else if (row[state].worth > result.worth)
                result = row[state];
        }
        product->cells[i] = result;
    }
}

/* Rounding must not decide between options that tie. */
static uint32_t best_option(const probability_utility *options, uint32_t count, double *utilities) {
    uint32_t best = 0;
    double highest = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (options[i].weight == 0)
            return THRONG_NONE;
        double utility = options[i].worth / options[i].weight;
        if (i == 0 || utility > highest + 1e-12 * fabs(highest)) {
            best = i;
            highest = utility;
        }
        if (utilities)
            utilities[i] = utility;
    }
    return best;
}

/* Unless `only_utility` is THRONG_NONE, every other utility node is left out. */
static void multiply_inputs(const inference *run, const elimination *step, uint32_t only_utility,
                            product *product) {
    const throng_diagram *diagram = run->schedule->diagram;
    start_product(run, step, product);
    for (uint32_t table = step->first_input; table != THRONG_NONE;
         table = run->schedule->next_input[table]) {
        if (only_utility != THRONG_NONE && table != only_utility && table < diagram->node_count &&
            diagram->nodes[table].kind == THRONG_UTILITY_NODE)
            continue;
        view view;
        view_table(run, table, product, &view);
        rescale(product, multiply(product, &view));
    }
}

/* An observed variable is no axis at all. */
static bool is_last_axis(const product *product, uint32_t variable) {
    return product->width > 0 && product->variables[product->width - 1] == variable;
}

uint32_t infer(const schedule *schedule, const uint32_t *evidence, probability_utility *cells,
               double *utilities) {
    const inference run = {schedule, evidence, cells};
    for (const elimination *step = schedule->steps;; step++) {
        product product;
        multiply_inputs(&run, step, THRONG_NONE, &product);
        uint32_t variable = step->scope[step->width - 1];
        if (variable == schedule->decision)
            return best_option(product.cells, extent_of(&run, variable), utilities);
        if (is_last_axis(&product, variable))
            collapse_last(&product,
                          schedule->diagram->nodes[variable].kind == THRONG_DECISION_NODE);
    }
}

/* Collapses a decision in `part` to the options that are best in `whole`. */
static void follow_best(const product *whole, product *part) {
    size_t extent = whole->extents[whole->width - 1];
    for (size_t i = 0; i < whole->size / extent; i++) {
        size_t best = i * extent;
        for (size_t at = best + 1; at < (i + 1) * extent; at++)
            best = whole->cells[at].worth > whole->cells[best].worth ? at : best;
        part->cells[i] = part->cells[best];
    }
}

/* Two runs go in step. The second lacks the other utility nodes, and decides as the first does. */
void infer_part(const schedule *schedule, const uint32_t *evidence, probability_utility *cells,
                probability_utility *part_cells, uint32_t node, double *utilities) {
    const inference run = {schedule, evidence, cells}, part_run = {schedule, evidence, part_cells};
    for (const elimination *step = schedule->steps;; step++) {
        product whole, part;
        multiply_inputs(&run, step, THRONG_NONE, &whole);
        multiply_inputs(&part_run, step, node, &part);
        uint32_t variable = step->scope[step->width - 1];
        if (variable == schedule->decision) {
            best_option(part.cells, extent_of(&run, variable), utilities);
            return;
        }
        if (!is_last_axis(&whole, variable))
            continue;
        bool is_decision = schedule->diagram->nodes[variable].kind == THRONG_DECISION_NODE;
        if (is_decision)
            follow_best(&whole, &part);
        else
            collapse_last(&part, false);
        collapse_last(&whole, is_decision);
    }
}
