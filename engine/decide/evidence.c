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

static throng_status answer(const throng_diagram *diagram, const throng_evidence *given,
                            size_t count, arena *arena, throng_decision *decision,
                            double *utilities, throng_error *error) {
    uint32_t *evidence = no_evidence(diagram, arena);
    TRY_MEMORY(error, evidence);
    for (size_t i = 0; i < count; i++)
        TRY(enter(diagram, given[i], evidence, error));
    TRY(check_timing(diagram, evidence, arena, error));
    schedule schedule;
    TRY(schedule_inference(diagram, evidence, arena, &schedule, error));
    probability_utility *cells = ARENA_NEW(arena, probability_utility, schedule.cell_count);
    TRY_MEMORY(error, cells);
    uint32_t best = infer(&schedule, evidence, cells, utilities);
    if (best == THRONG_NONE)
        return REFUSE(error, "the evidence is impossible: the diagram gives it probability zero");
    *decision = (throng_decision){.node = schedule.decision, .best = best};
    return THRONG_OK;
}

throng_status throng_decide(const throng_diagram *diagram, const throng_evidence *evidence,
                            size_t evidence_count, throng_decision *decision, double *utilities,
                            throng_error *error) {
    REQUIRE(error, diagram && decision);
    REQUIRE(error, evidence || evidence_count == 0);
    memory own = memory_from(&diagram->memory.allocator);
    arena arena = {.memory = &own};
    throng_status status =
        answer(diagram, evidence, evidence_count, &arena, decision, utilities, error);
    arena_release(&arena);
    return status;
}
