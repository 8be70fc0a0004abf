/* One question put to one diagram. */
#include "decide/inference.h"

uint32_t *no_evidence(const throng_diagram *diagram, arena *arena) {
    uint32_t *evidence = ARENA_NEW(arena, uint32_t, diagram->node_count);
    for (uint32_t node = 0; evidence && node < diagram->node_count; node++)
        evidence[node] =
            diagram->nodes[node].kind == THRONG_CHANCE_NODE && diagram->nodes[node].state_count == 1
                ? 0
                : THRONG_NONE;
    return evidence;
}

uint32_t *awaited_decisions(const throng_diagram *diagram, const uint32_t *evidence, arena *arena) {
    uint32_t *awaited = ARENA_NEW(arena, uint32_t, diagram->node_count);
    for (uint32_t i = 0; awaited && i < diagram->node_count; i++) {
        uint32_t node = diagram->order[i];
        bool is_decision = diagram->nodes[node].kind == THRONG_DECISION_NODE;
        awaited[node] = is_decision && evidence[node] == THRONG_NONE ? node : THRONG_NONE;
        for (size_t j = 0; !is_decision && j < diagram->nodes[node].parent_count; j++)
            awaited[node] = MIN(awaited[node], awaited[diagram->families[node].variables[j]]);
    }
    return awaited;
}

static throng_status enter(const throng_diagram *diagram, throng_evidence given, uint32_t *evidence,
                           throng_error *error) {
    uint32_t node, state;
    TRY(require_node(diagram, given.node, (source_location){0}, &node, error));
    const throng_node *named = &diagram->nodes[node];
    if (named->kind == THRONG_UTILITY_NODE)
        return REFUSE(error, "'%s' is a utility, which cannot be observed", named->name);
    TRY(require_state(named, given.state, (source_location){0}, &state, error));
    if (evidence[node] != THRONG_NONE && evidence[node] != state)
        return REFUSE(error, "the evidence is impossible: '%s' cannot be both '%s' and '%s'",
                      named->name, named->states[evidence[node]], named->states[state]);
    evidence[node] = state;
    return THRONG_OK;
}

static throng_status check_timing(const throng_diagram *diagram, const uint32_t *evidence,
                                  arena *arena, throng_error *error) {
    const uint32_t *awaited = awaited_decisions(diagram, evidence, arena);
    TRY_MEMORY(error, awaited);
    bool is_open = false;
    for (uint32_t node = 0; node < diagram->node_count; node++) {
        is_open |= awaited[node] == node;
        if (evidence[node] != THRONG_NONE && awaited[node] != THRONG_NONE &&
            diagram->nodes[node].state_count > 1)
            return REFUSE(error, "'%s' cannot be known until '%s' is decided; give that too",
                          diagram->nodes[node].name, diagram->nodes[awaited[node]].name);
    }
    return is_open ? THRONG_OK : REFUSE(error, "the evidence leaves no decision to take");
}

/* A question that is ready to be solved. */
typedef struct posed_question {
    uint32_t *evidence;
    schedule schedule;
    probability_utility *cells;
} posed_question;

static throng_status pose(const throng_diagram *diagram, const throng_evidence *given, size_t count,
                          arena *arena, posed_question *posed, throng_error *error) {
    TRY_MEMORY(error, posed->evidence = no_evidence(diagram, arena));
    for (size_t i = 0; i < count; i++)
        TRY(enter(diagram, given[i], posed->evidence, error));
    TRY(check_timing(diagram, posed->evidence, arena, error));
    TRY(schedule_inference(diagram, posed->evidence, arena, &posed->schedule, error));
    posed->cells = ARENA_NEW(arena, probability_utility, posed->schedule.cell_count);
    return MEMORY_STATUS(error, posed->cells);
}

static throng_status answer(const posed_question *posed, throng_decision *decision,
                            double *utilities, throng_error *error) {
    uint32_t best = infer(&posed->schedule, posed->evidence, posed->cells, utilities);
    if (best == THRONG_NONE)
        return REFUSE(error, "the evidence is impossible: the diagram gives it probability zero");
    *decision = (throng_decision){.node = posed->schedule.decision, .best = best};
    return THRONG_OK;
}

throng_status throng_decide(const throng_diagram *diagram, const throng_evidence *evidence,
                            size_t evidence_count, throng_decision *decision, double *utilities,
                            throng_error *error) {
    REQUIRE(error, diagram && decision);
    REQUIRE(error, evidence || evidence_count == 0);
    memory own = memory_from(&diagram->memory.allocator);
    arena arena = {.memory = &own};
    posed_question posed;
    throng_status status = pose(diagram, evidence, evidence_count, &arena, &posed, error);
    if (status == THRONG_OK)
        status = answer(&posed, decision, utilities, error);
    arena_release(&arena);
    return status;
}

static throng_status split(const posed_question *posed, arena *arena, throng_utility_part *parts,
                           size_t room, size_t *count, throng_error *error) {
    const throng_diagram *diagram = posed->schedule.diagram;
    size_t options = diagram->nodes[posed->schedule.decision].state_count, each = 0;
    FOR_ARRAY(node, diagram->nodes, diagram->node_count)
        each += node->kind == THRONG_UTILITY_NODE;
    *count = options * each;
    if (room < *count)
        return THRONG_OK;
    TRY(answer(posed, &(throng_decision){0}, NULL, error));
    double *utilities = ARENA_NEW(arena, double, options);
    probability_utility *cells = ARENA_NEW(arena, probability_utility, posed->schedule.cell_count);
    TRY_MEMORY(error, utilities && cells);
    for (uint32_t node = 0; node < diagram->node_count; node++) {
        if (diagram->nodes[node].kind != THRONG_UTILITY_NODE)
            continue;
        infer_part(&posed->schedule, posed->evidence, posed->cells, cells, node, utilities);
        for (uint32_t option = 0; option < options; option++)
            parts[option * each] =
                (throng_utility_part){.option = option, .node = node, .utility = utilities[option]};
        parts++;
    }
    return THRONG_OK;
}

throng_status throng_split_utilities(const throng_diagram *diagram, const throng_evidence *evidence,
                                     size_t evidence_count, throng_utility_part *parts, size_t room,
                                     size_t *count, throng_error *error) {
    REQUIRE(error, diagram && count && (parts || room == 0));
    REQUIRE(error, evidence || evidence_count == 0);
    memory own = memory_from(&diagram->memory.allocator);
    arena arena = {.memory = &own};
    posed_question posed;
    throng_status status = pose(diagram, evidence, evidence_count, &arena, &posed, error);
    if (status == THRONG_OK)
        status = split(&posed, &arena, parts, room, count, error);
    arena_release(&arena);
    return status;
}
