#include "decide/appraisal.h"

#include <math.h>

enum { LANES_RUN = 64 }; /* The least that a block has. */

static void fill_lanes(float *lanes, float value) {
    for (size_t lane = 0; lane < LANES_RUN; lane++)
        lanes[lane] = value;
}

static operand operand_of(const mind_block *block, store store) {
    return block->worker->operands[block->minds->first_operands[store.kind] + store.index];
}

static float value_in_lane(operand values, size_t lane) {
    return values.values[values.step ? lane : 0];
}

/* The kernel tells whether the desire stands: alone and with no priority, it then wins. */
static void appraise_claim(const mind_block *block, const instruction *step, size_t lane,
                           appraisal *appraisals) {
    operand claim[CLAIM_PARTS];
    float values[CLAIM_PARTS], none[LANES_RUN] = {0}, contest[3][LANES_RUN];
    for (int part = 0; part < CLAIM_PARTS; part++) {
        claim[part] = operand_of(block, step->in[part]);
        values[part] = value_in_lane(claim[part], lane);
    }
    claim[CLAIM_PRIORITY] = (operand){none, 1};
    block->minds->kernels->contend(
        claim, (unsigned)step->subject | CLAIM_IS_FIRST, LANES_RUN,
        &(standings){contest[0], contest[1], contest[2], register_at(block, step->out.index + 3)});
    appraisals[(size_t)values[CLAIM_OWN] - 1] =
        (appraisal){.score = values[CLAIM_PRIORITY],
                    .margin = values[CLAIM_OLD] == values[CLAIM_OWN] ? values[CLAIM_MARGIN] : 0,
                    .holds = values[CLAIM_WHEN] != 0,
                    .is_over = values[CLAIM_OVER] != 0,
                    .stands = contest[1][lane] != 0};
}

/* Gives a copy of the minds its own uniforms, and one worker with its own registers and columns. */
static bool set_apart(minds *copy, mind_worker *worker, const crowd_view *crowd, uint32_t row,
                      arena *arena) {
    const mind *mind = copy->mind;
    size_t uniform_count = mind->uniforms.count, column_count = mind_column_count(mind);
    float *columns = ARENA_NEW(arena, float, column_count *LANES_RUN);
    copy->uniforms = ARENA_NEW(arena, float, uniform_count *WIDEST_LANES);
    copy->exact_uniforms = ARENA_NEW(arena, double, 2 * uniform_count);
    worker->registers = ARENA_NEW(arena, float, (size_t)mind->register_count *MIND_ROWS);
    worker->operands = ARENA_NEW(arena, operand, copy->first_operands[STORE_KINDS]);
    if (!columns || !copy->uniforms || !copy->exact_uniforms || !worker->registers ||
        !worker->operands)
        return false;
    point_operands(worker, copy);
    set_constants(copy);
    set_uniforms(copy, crowd, crowd->tick - crowd->tick % mind->cycle_ticks);
    for (uint32_t i = 0; i < column_count; i++, columns += LANES_RUN) {
        fill_lanes(columns, i < mind->attribute_count       ? minds_attribute(copy, crowd, row, i)
                            : minds_has_started(crowd, row) ? copy->columns[i][row]
                                                            : 0);
        worker->operands[copy->first_operands[IN_COLUMN] + i] = (operand){columns, 1};
    }
    return true;
}

bool appraise_desires(const minds *minds, const crowd_view *crowd, appraised_agent agent,
                      arena *arena, appraisal *appraisals) {
    const mind *mind = minds->mind;
    struct minds copy = *minds;
    mind_worker worker = {0};
    if (!set_apart(&copy, &worker, crowd, agent.row, arena))
        return false;
    size_t lane = agent.row % LANES_RUN;
    const mind_block block = {&copy, crowd, &worker, agent.row - lane, LANES_RUN, 0};
    fill_lanes(register_at(&block, ACTION_REGISTER), agent.action);
    fill_lanes(register_at(&block, X_REGISTER), agent.x);
    fill_lanes(register_at(&block, Y_REGISTER), agent.y);
    for (size_t at = mind->stage_starts[DECIDING]; at < mind->stage_starts[DECIDING + 1]; at++) {
        const instruction *step = &mind->program.items[at];
        if (step->code == CONTEND)
            appraise_claim(&block, step, lane, appraisals);
        else if (step->code != CONCLUDE && step->code != CONSULT && step->code != SKIP &&
                 step->out.kind == IN_REGISTER)
            minds_perform(&block, step);
    }
    return true;
}

bool appraise_options(const minds *minds, const crowd_view *crowd, uint32_t row, uint32_t index,
                      arena *arena, appraisal *appraisals) {
    const domain *domain = minds->domain;
    const decider *decider = &minds->mind->deciders[index];
    uint32_t *evidence =
        arena_copy(arena, decider->no_evidence, decider->diagram->node_count, sizeof *evidence);
    double *utilities = ARENA_NEW(arena, double, decider->choices.count);
    if (!evidence || !utilities)
        return false;
    bool is_possible = true;
    FOR_ARRAY(observation, decider->observations, decider->observation_count) {
        const variable *variable = &domain->variables[observation->variable];
        uint64_t word = is_global_word(domain, variable->word) ? crowd->globals[variable->word]
                                                               : crowd->words[variable->word][row];
        evidence[observation->node] =
            observed_state(domain, decider, observation, variable_value(variable, word));
        is_possible &= evidence[observation->node] != THRONG_NONE;
    }
    is_possible = is_possible && infer(&decider->schedule, evidence, minds->workers[0].cells,
                                       utilities) != THRONG_NONE;
    for (uint32_t i = 0; i < decider->choices.count; i++)
        appraisals[decider->choices.first + i] = (appraisal){
            .score = is_possible ? utilities[i] : NAN, .holds = true, .stands = is_possible};
    return true;
}
