/* Checking a node's numbers. */
#include "decide/diagram.h"

#include <math.h>

/* Sums of numbers this large over every node stay finite. */
static const double largest_number = 1e100;

double table_size(const throng_diagram *diagram, uint32_t node) {
    double cells = 1;
    FOR_ARRAY(variable, diagram->families[node].variables, diagram->families[node].count)
        cells *= (double)diagram->nodes[*variable].state_count;
    return cells;
}

static throng_status check_numbers(const throng_node *given, throng_error *error) {
    double least = given->kind == THRONG_CHANCE_NODE ? 0 : -largest_number;
    for (size_t i = 0; i < given->table_count; i++)
        if (!(given->table[i] >= least && given->table[i] <= largest_number))
            return REFUSE_AT(error, location_of_node(given),
                             "number %zu in the table of '%s' is %g, which is not from %g to %g",
                             i + 1, given->name, given->table[i], least, largest_number);
    return THRONG_OK;
}

/* Editors write fractions, percentages, and rows of ones that nobody has filled in. */
static bool is_usual_row(const double *row, size_t count, double sum) {
    bool is_even = true;
    for (size_t i = 1; i < count; i++)
        is_even &= row[i] == row[0];
    return (is_even && row[0] == 1) || fabs(sum - 1) < 0.02 || fabs(sum - 100) < 2;
}

static throng_status scale_rows(throng_diagram *diagram, uint32_t node, const throng_node *given,
                                probability_utility *table, empty_rows *empty,
                                throng_error *error) {
    size_t width = given->state_count;
    throng_error warning = {.status = THRONG_OK};
    for (size_t row = 0; row < given->table_count / width; row++) {
        const double *numbers = given->table + row * width;
        double sum = 0;
        for (size_t i = 0; i < width; i++)
            sum += numbers[i];
        if (sum == 0) {
            table[row * width].weight = 1;
            TRY_MEMORY(error, VECTOR_PUSH(&diagram->memory, empty, (empty_row){node, row}));
            continue;
        }
        if (warning.status == THRONG_OK && !is_usual_row(numbers, width, sum))
            describe_error(&warning, THRONG_BAD_INPUT, location_of_node(given),
                           "row %zu in the table of '%s' sums to %g, and is scaled to 1; a row "
                           "runs over the node's own states",
                           row + 1, given->name, sum);
        for (size_t i = 0; i < width; i++)
            table[row * width + i] = (probability_utility){numbers[i] / sum, 0};
    }
    return MEMORY_STATUS(error, warning.status == THRONG_OK ||
                                    VECTOR_PUSH(&diagram->memory, &diagram->warnings, warning));
}

throng_status copy_table(throng_diagram *diagram, uint32_t node, const throng_node *given,
                         empty_rows *empty, throng_error *error) {
    double cells = table_size(diagram, node);
    if (cells != (double)given->table_count || !given->table)
        return REFUSE_AT(error, location_of_node(given),
                         "the table of '%s' has %zu numbers but needs %.15g, one for each "
                         "combination of %sits parents' states",
                         given->name, given->table ? given->table_count : 0, cells,
                         given->kind == THRONG_CHANCE_NODE ? "its own and " : "");
    TRY(check_numbers(given, error));
    probability_utility *table =
        ARENA_NEW(&diagram->arena, probability_utility, given->table_count);
    TRY_MEMORY(error, table);
    diagram->families[node].table = table;
    if (given->kind == THRONG_CHANCE_NODE)
        return scale_rows(diagram, node, given, table, empty, error);
    for (size_t i = 0; i < given->table_count; i++)
        table[i] = (probability_utility){1, given->table[i]};
    return THRONG_OK;
}
