/* A row of zeros is right where its parents' states cannot occur together. Inference tells whether
 * they can: with a utility of 1 for meeting such a row, every way of deciding must be worth 0. */
#include "decide/inference.h"

/* A copy of a diagram whose only utility is that of meeting an empty row. */
typedef struct probe {
    throng_diagram diagram;
    uint32_t *evidence;
    schedule schedule;
    probability_utility *cells;
    double *utilities;
    const empty_row *rows;
} probe;

/* Decisions lose their parents, since a case that can occur does so under some fixed choices. */
static bool copy_without_utilities(throng_diagram *copy, arena *arena) {
    copy->nodes = arena_copy(arena, copy->nodes, copy->node_count, sizeof *copy->nodes);
    copy->families = arena_copy(arena, copy->families, copy->node_count, sizeof *copy->families);
    if (!copy->nodes || !copy->families)
        return false;
    for (uint32_t node = 0; node < copy->node_count; node++) {
        family *family = &copy->families[node];
        if (copy->nodes[node].kind != THRONG_CHANCE_NODE) {
            *family = (struct family){0};
            copy->nodes[node].parent_count = 0;
        } else if (!(family->table =
                         arena_copy(arena, family->table, (size_t)table_size(copy, node),
                                    sizeof(probability_utility)))) {
            return false;
        }
    }
    return true;
}

/* Whether any of the first `sought` rows can be met. */
static bool can_occur(probe *p, size_t count, size_t sought) {
    for (size_t i = 0; i < count; i++) {
        size_t width = p->diagram.nodes[p->rows[i].node].state_count;
        probability_utility *row =
            (probability_utility *)p->diagram.families[p->rows[i].node].table +
            p->rows[i].row * width;
        row->worth = i < sought;
    }
    uint32_t best = infer(&p->schedule, p->evidence, p->cells, p->utilities);
    return best != THRONG_NONE && p->utilities[best] > 0;
}

static throng_status refuse_first(probe *p, size_t count, throng_error *error) {
    size_t low = 0;
    for (size_t high = count; high - low > 1;)
        *(can_occur(p, count, (low + high) / 2) ? &high : &low) = (low + high) / 2;
    const throng_node *node = &p->diagram.nodes[p->rows[low].node];
    return REFUSE_AT(
        error, location_of_node(node),
        "row %zu in the table of '%s' gives no state any probability, and its case can occur",
        p->rows[low].row + 1, node->name);
}

throng_status check_empty_rows(throng_diagram *diagram, const empty_row *rows, size_t count,
                               arena *scratch, throng_error *error) {
    probe p = {.diagram = {.node_count = diagram->node_count,
                           .decision_count = diagram->decision_count,
                           .nodes = diagram->nodes,
                           .families = diagram->families,
                           .order = diagram->order},
               .evidence = no_evidence(diagram, scratch),
               .utilities = ARENA_NEW(scratch, double, THRONG_MAX_STATES),
               .rows = rows};
    TRY_MEMORY(error, p.evidence && p.utilities && copy_without_utilities(&p.diagram, scratch));
    throng_status status = schedule_inference(&p.diagram, p.evidence, scratch, &p.schedule, error);
    if (status == THRONG_LIMIT)
        return REFUSE_AT(error, location_of_node(&diagram->nodes[rows->node]),
                         "row %zu in the table of '%s' gives no state any probability, and the "
                         "diagram is too large to tell whether its case can occur",
                         rows->row + 1, diagram->nodes[rows->node].name);
    TRY(status);
    TRY_MEMORY(error, p.cells = ARENA_NEW(scratch, probability_utility, p.schedule.cell_count));
    return can_occur(&p, count, count) ? refuse_first(&p, count, error) : THRONG_OK;
}
