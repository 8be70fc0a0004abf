/* Running a mind's program on a block of agents. */
#include "decide/minds.h"

#include <math.h>
#include <string.h>

static inline operand operand_at(const mind_block *block, store store) {
    return block->worker->operands[block->minds->first_operands[store.kind] + store.index];
}

static inline float *values_at(const mind_block *block, store store) {
    return (float *)operand_at(block, store).values;
}

static inline void list_inputs(const mind_block *block, const instruction *step, int count,
                               operand *in) {
#pragma GCC unroll 8
    for (int part = 0; part < count; part++)
        in[part] = operand_at(block, step->in[part]);
}

static void look(const mind_block *block, const instruction *step, float *out) {
    const minds *minds = block->minds;
    const sense *sense = &minds->mind->senses[step->subject];
    operand sight[SIGHT_PARTS];
    uint64_t looking[MIND_WORDS];
    list_inputs(block, step, SIGHT_PARTS, sight);
    minds->kernels->to_bits(sight[SIGHT_LOOKS], block->count, looking);
    minds->kernels->look(&minds->fields[sense->field].map, sense->gaze, sight, looking,
                         block->count, out);
}

/* A desire that is ruled out still stands, but its priority is too low to win. */
static operand lower_ruled_out(const mind_block *block, const instruction *step,
                               float *priorities) {
    operand priority = operand_at(block, step->in[CLAIM_PRIORITY]);
    const belief_kernels *kernels = block->minds->kernels;
    size_t choice = (size_t)values_at(block, step->in[CLAIM_OWN])[0] - 1;
    float lowest[WIDEST_LANES];
    for (size_t lane = 0; lane < WIDEST_LANES; lane++)
        lowest[lane] = -INFINITY;
    kernels->from_bits(block->worker->ruled_out + choice * MIND_WORDS, block->count, priorities);
    kernels->calculate(DO_IF, (const operand[]){{priorities, 1}, {lowest, 0}, priority},
                       block->count, priorities);
    return (operand){priorities, 1};
}

static void contend(const mind_block *block, const instruction *step, float *out) {
    operand claim[SIGHT_PARTS];
    float priorities[MIND_ROWS];
    list_inputs(block, step, CLAIM_PARTS, claim);
    if (block->worker->has_ruled_out)
        claim[CLAIM_PRIORITY] = lower_ruled_out(block, step, priorities);
    block->minds->kernels->contend(claim, (unsigned)step->subject, block->count,
                                   &(standings){out, out + MIND_ROWS, out + (size_t)2 * MIND_ROWS,
                                                out + (size_t)3 * MIND_ROWS});
}

static void move_fact(const mind_block *block, const instruction *step) {
    const minds *minds = block->minds;
    const variable *fact = &minds->domain->variables[step->subject];
    uint64_t *words = block->crowd->words[fact->word] + block->first;
    if (step->code == LOAD_FACT)
        minds->kernels->unpack(words, fact->mask, block->count, values_at(block, step->out));
    else
        minds->kernels->pack(values_at(block, step->in[0]), fact->mask, block->count, words,
                             minds->changed + block->first / 64);
}

/* Returns how many instructions to skip. */
static inline __attribute__((always_inline)) size_t perform(const mind_block *block,
                                                            const instruction *step) {
    const minds *minds = block->minds;
    const crowd_view *crowd = block->crowd;
    operand in[SIGHT_PARTS];
    float *out = values_at(block, step->out);
    uint64_t bits[MIND_WORDS];
    switch (step->code) {
    case CALCULATE:
        list_inputs(block, step, 3, in);
        minds->kernels->calculate((arithmetic)step->subject, in, block->count, out);
        break;
    case STEP:
        list_inputs(block, step, 5, in);
        minds->kernels->step((arithmetic)step->subject, in, block->count, out);
        break;
    case SELECT:
        list_inputs(block, step, 4, in);
        minds->kernels->select(in, block->count, out);
        break;
    case CONTEND:
        contend(block, step, out);
        break;
    case DRAW:
        minds->kernels->draw_units(salt_for(minds->seed ^ step->subject, FOR_FORMULA, crowd->tick),
                                   crowd->keys ? crowd->keys + block->first : NULL,
                                   crowd->numbers + block->first, block->count, out);
        break;
    case LOAD_FACT:
    case STORE_FACT:
        move_fact(block, step);
        break;
    case LOAD_AREA:
        break;
    case LOOK:
        look(block, step, out);
        break;
    case SKIP:
        list_inputs(block, step, 1, in);
        return minds->kernels->to_bits(in[0], block->count, bits) == 0 ? step->subject : 0;
    case CONCLUDE:
        list_inputs(block, step, 4, in);
        minds->kernels->conclude(in, block->count, out, register_at(block, RESUMES_REGISTER));
        minds->kernels->to_bits(in[0], block->count, bits);
        count_evaluations(block, (uint32_t)step->subject, bits);
        break;
    case CONSULT:
        list_inputs(block, step, 2, in);
        consult_diagram(block, (uint32_t)step->subject, in[0], in[1], out);
        break;
    }
    return 0;
}

void minds_perform(const mind_block *block, const instruction *step) {
    perform(block, step);
}

void minds_open_block(const mind_block *block, const uint64_t *vacant) {
    const minds *minds = block->minds;
    operand *columns = block->worker->operands + minds->first_operands[IN_COLUMN];
    FOR_EACH(i, minds->mind->used_columns)
        columns[*i] = (operand){minds->columns[*i] + block->first, 1};
    block->worker->piece_count = 0;
    for (uint32_t i = 0; block->next != 0 && i < minds->mind->used_columns.count; i++)
        fetch_later(block, minds->columns[minds->mind->used_columns.items[i]] + block->next,
                    sizeof(float));
    minds->kernels->from_bits(vacant, block->count, register_at(block, VACANT_REGISTER));
}

static inline void fetch_piece(mind_worker *worker) {
    if (worker->piece_count == 0)
        return;
    const char *piece = worker->pieces[--worker->piece_count];
#pragma GCC unroll 16
    for (size_t at = 0; at < PIECE_BYTES; at += CACHE_LINE)
        __builtin_prefetch(piece + at, 0, 2);
}

unsigned minds_run(const mind_block *block, mind_stage stage, unsigned findings) {
    const minds *minds = block->minds;
    const mind *mind = minds->mind;
    float before[MIND_ROWS];
    for (size_t at = mind->stage_starts[stage]; at < mind->stage_starts[stage + 1]; at++) {
        const instruction *step = &mind->program.items[at];
        fetch_piece(block->worker);
        findings |= step->findings;
        const float *watched =
            step->findings_on_change & ~findings ? values_at(block, step->out) : NULL;
        if (watched)
            memcpy(before, watched, block->count * sizeof *before);
        at += perform(block, step);
        if (watched && memcmp(before, watched, block->count * sizeof *before) != 0)
            findings |= step->findings_on_change;
    }
    return findings;
}
