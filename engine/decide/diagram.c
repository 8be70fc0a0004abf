/* Checking a diagram's nodes and arcs, and putting them in order. */
#include "decide/diagram.h"

#include "base/definition.h"
#include "base/graph.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static const char *copy_name(arena *arena, const char *name) {
    text trimmed = text_trim(text_of(name));
    return arena_text(arena, trimmed.start, trimmed.length);
}

static const char **copy_names(arena *arena, const char *const *names, size_t count) {
    const char **copies = ARENA_NEW(arena, const char *, count);
    for (size_t i = 0; copies && i < count; i++)
        if (!(copies[i] = copy_name(arena, names[i])))
            return NULL;
    return copies;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static throng_status check_states(const throng_node *node, arena *scratch, throng_error *error) {
    size_t count = node->state_count;
    if ((count == 0 && node->kind != THRONG_UTILITY_NODE) || count > THRONG_MAX_STATES)
        return REFUSE_AT(error, location_of_node(node), "'%s' needs from 1 to %d states, not %zu",
                         node->name, THRONG_MAX_STATES, count);
    const char **sorted = arena_copy(scratch, node->states, count, sizeof *sorted);
    TRY_MEMORY(error, sorted);
    qsort(sorted, count, sizeof *sorted, compare_names);
    for (size_t i = 1; i < count; i++)
        if (strcmp(sorted[i - 1], sorted[i]) == 0)
            return REFUSE_AT(error, location_of_node(node), "'%s' has two states named '%s'",
                             node->name, sorted[i]);
    return THRONG_OK;
}

static throng_status copy_node(throng_diagram *diagram, const throng_node *given, arena *scratch,
                               throng_error *error) {
    REQUIRE(error, (unsigned)given->kind <= THRONG_UTILITY_NODE);
    REQUIRE(error, given->states || given->state_count == 0);
    REQUIRE(error, given->parents || given->parent_count == 0);
    arena *arena = &diagram->arena;
    size_t state_count = given->kind == THRONG_UTILITY_NODE ? 0 : given->state_count;
    throng_node node = {.kind = given->kind,
                        .name = copy_name(arena, given->name),
                        .states = copy_names(arena, given->states, state_count),
                        .state_count = state_count,
                        .parents = copy_names(arena, given->parents, given->parent_count),
                        .parent_count = given->parent_count,
                        .line = given->line,
                        .column = given->column};
    TRY_MEMORY(error, node.name && node.states && node.parents);
    if (node.name[0] == '\0')
        return REFUSE_AT(error, location_of_node(given), "a node has no name");
    uint32_t namesake = find_node(diagram, node.name);
    if (namesake != THRONG_NONE && strcmp(diagram->nodes[namesake].name, node.name) == 0)
        return REFUSE_AT(error, location_of_node(given), "two nodes are named '%s'", node.name);
    diagram->nodes[diagram->node_count++] = node;
    diagram->decision_count += node.kind == THRONG_DECISION_NODE;
    TRY(check_states(&node, scratch, error));
    return MEMORY_STATUS(error, number_states(diagram, diagram->node_count - 1));
}

/* `last_child` holds, for each node, one more than the latest that named it as a parent. */
static throng_status link_parents(throng_diagram *diagram, uint32_t child, uint32_t *last_child,
                                  throng_error *error) {
    const throng_node *node = &diagram->nodes[child];
    family *family = &diagram->families[child];
    uint32_t *variables = ARENA_NEW(&diagram->arena, uint32_t, node->parent_count + 1);
    TRY_MEMORY(error, variables);
    family->variables = variables;
    for (size_t i = 0; i < node->parent_count; i++) {
        uint32_t parent;
        TRY(require_node(diagram, node->parents[i], location_of_node(node), &parent, error));
        if (diagram->nodes[parent].kind == THRONG_UTILITY_NODE)
            return REFUSE_AT(error, location_of_node(node),
                             "'%s' is a utility, so it cannot be a parent of '%s'",
                             node->parents[i], node->name);
        if (last_child[parent] == child + 1)
            return REFUSE_AT(error, location_of_node(node), "'%s' has '%s' as a parent twice",
                             node->name, node->parents[i]);
        last_child[parent] = child + 1;
        variables[family->count++] = parent;
    }
    if (node->kind == THRONG_CHANCE_NODE)
        variables[family->count++] = child;
    return THRONG_OK;
}

/* Edges run from each node to its parents. */
static bool graph_of(const throng_diagram *diagram, arena *scratch, graph *graph) {
    size_t edge_count = 0;
    for (uint32_t node = 0; node < diagram->node_count; node++)
        edge_count += diagram->nodes[node].parent_count;
    uint32_t *first_edge = ARENA_NEW(scratch, uint32_t, diagram->node_count + 1);
    uint32_t *targets = ARENA_NEW(scratch, uint32_t, edge_count), used = 0;
    if (!first_edge || !targets)
        return false;
    for (uint32_t node = 0; node < diagram->node_count; node++) {
        for (size_t i = 0; i < diagram->nodes[node].parent_count; i++)
            targets[used++] = diagram->families[node].variables[i];
        first_edge[node + 1] = used;
    }
    *graph = (struct graph){diagram->node_count, first_edge, targets};
    return true;
}

static throng_status put_in_order(throng_diagram *diagram, arena *scratch, throng_error *error) {
    graph graph;
    components parts;
    TRY_MEMORY(error,
               graph_of(diagram, scratch, &graph) && find_components(&graph, scratch, &parts));
    for (uint32_t i = 0; i < graph.node_count; i++) {
        uint32_t at = diagram->order[i] = parts.nodes[i];
        const throng_node *node = &diagram->nodes[at];
        for (uint32_t edge = graph.first_edge[at]; edge < graph.first_edge[at + 1]; edge++)
            if (parts.of[graph.targets[edge]] == parts.of[at])
                return REFUSE_AT(error, location_of_node(node),
                                 "the arcs form a cycle: '%s' leads back to its parent '%s'",
                                 node->name, diagram->nodes[graph.targets[edge]].name);
    }
    return THRONG_OK;
}

static throng_status copy_tables(throng_diagram *diagram, const throng_node *given, arena *scratch,
                                 empty_rows *empty, throng_error *error) {
    for (uint32_t node = 0; node < diagram->node_count; node++)
        if (given[node].kind != THRONG_DECISION_NODE)
            TRY(copy_table(diagram, node, &given[node], empty, error));
    if (diagram->decision_count == 0)
        return REFUSE(error, "the diagram has no decision node, so there is nothing to decide");
    return empty->count > 0 ? check_empty_rows(diagram, empty->items, empty->count, scratch, error)
                            : THRONG_OK;
}

static throng_status fill_diagram(throng_diagram *diagram, const throng_diagram_def *def,
                                  arena *scratch, throng_error *error) {
    uint32_t count = (uint32_t)def->node_count;
    diagram->nodes = ARENA_NEW(&diagram->arena, throng_node, count);
    diagram->families = ARENA_NEW(&diagram->arena, family, count);
    diagram->order = ARENA_NEW(&diagram->arena, uint32_t, count);
    uint32_t *last_child = ARENA_NEW(scratch, uint32_t, count);
    TRY_MEMORY(error, diagram->nodes && diagram->families && diagram->order && last_child);
    for (uint32_t node = 0; node < count; node++)
        TRY(copy_node(diagram, &def->nodes[node], scratch, error));
    for (uint32_t node = 0; node < count; node++)
        TRY(link_parents(diagram, node, last_child, error));
    TRY(put_in_order(diagram, scratch, error));
    empty_rows empty = {0};
    throng_status status = copy_tables(diagram, def->nodes, scratch, &empty, error);
    memory_release(&diagram->memory, empty.items);
    return status;
}

throng_status throng_diagram_create(const throng_diagram_def *def, throng_diagram **diagram,
                                    throng_error *error) {
    REQUIRE(error, def && diagram);
    ACCEPT_DEF(error, def, throng_default_diagram());
    REQUIRE(error, def->nodes || def->node_count == 0);
    if (def->node_count > THRONG_MAX_NODES)
        return REFUSE(error, "the diagram has %zu nodes, and the limit is %d", def->node_count,
                      THRONG_MAX_NODES);
    throng_diagram *made = create_with_memory(&def->allocator, sizeof *made);
    TRY_MEMORY(error, made);
    made->holders = 1;
    made->arena.memory = &made->memory;
    arena scratch = {.memory = &made->memory};
    throng_status status = fill_diagram(made, def, &scratch, error);
    arena_release(&scratch);
    if (status == THRONG_OK)
        *diagram = made;
    else
        throng_diagram_release(made);
    return status;
}

throng_diagram *diagram_hold(throng_diagram *diagram) {
    diagram->holders++;
    return diagram;
}

void throng_diagram_release(throng_diagram *diagram) {
    if (!diagram || --diagram->holders > 0)
        return;
    arena_release(&diagram->arena);
    memory_release(&diagram->memory, diagram->warnings.items);
    destroy_with_memory(diagram);
}

const throng_node *throng_diagram_nodes(const throng_diagram *diagram, size_t *count) {
    if (count)
        *count = diagram ? diagram->node_count : 0;
    return diagram ? diagram->nodes : NULL;
}

bool throng_diagram_warning(const throng_diagram *diagram, size_t index, throng_error *warning) {
    if (!diagram || !warning || index >= diagram->warnings.count)
        return false;
    *warning = diagram->warnings.items[index];
    return true;
}
