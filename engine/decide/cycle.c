/* Running a mind's program on a block of agents. */
#include "decide/minds.h"

#include <math.h>

bool minds_open_cycle(minds *minds, const crowd_view *crowd, size_t population) {
    set_uniforms(minds, crowd);
    return make_room_for_answers(minds, population);
}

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
static void lower_ruled_out(const mind_block *block, operand *claim, float *priorities) {
    const belief_kernels *kernels = block->minds->kernels;
    size_t choice = (size_t)claim[CLAIM_OWN].values[0] - 1;
    float lowest[WIDEST_LANES];
    for (size_t lane = 0; lane < WIDEST_LANES; lane++)
        lowest[lane] = -INFINITY;
    kernels->from_bits(block->worker->ruled_out + choice * MIND_WORDS, block->count, priorities);
    kernels->calculate(DO_IF,
                       (const operand[]){{priorities, 1}, {lowest, 0}, claim[CLAIM_PRIORITY]},
                       block->count, priorities);
    claim[CLAIM_PRIORITY] = (operand){priorities, 1};
}

static void contend(const mind_block *block, const instruction *step, float *out) {
    operand claim[SIGHT_PARTS];
    float priorities[MIND_ROWS];
    list_inputs(block, step, CLAIM_PARTS, claim);
    if (block->worker->has_ruled_out)
        lower_ruled_out(block, claim, priorities);
    block->minds->kernels->contend(claim, (unsigned)step->subject, block->count,
                                   (standings){out, out + MIND_ROWS, out + (size_t)2 * MIND_ROWS,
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
static inline size_t perform(const mind_block *block, const instruction *step) {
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
    case LOOK:
        look(block, step, out);
        break;
    case SKIP:
        list_inputs(block, step, 1, in);
        return minds->kernels->to_bits(in[0], block->count, bits) == 0 ? step->subject : 0;
    case COUNT:
        list_inputs(block, step, 1, in);
        block->worker->stats[step->subject].evaluations +=
            minds->kernels->to_bits(in[0], block->count, bits);
        break;
    case CONSULT:
        list_inputs(block, step, 2, in);
        consult_diagram(block, (uint32_t)step->subject, in[0], in[1], out);
        break;
    }
    return 0;
}

void minds_run(const mind_block *block, const uint64_t *vacant, size_t first) {
    const minds *minds = block->minds;
    const mind *mind = minds->mind;
    uint32_t column_count = mind_column_count(mind);
    for (uint32_t i = 0; i < column_count; i++)
        block->worker->operands[minds->first_operands[IN_COLUMN] + i] =
            (operand){minds->columns[i] + block->first, 1};
    minds->kernels->from_bits(vacant, block->count, register_at(block, VACANT_REGISTER));
    /* The next block's columns come in one at a time, while there is other work to do. */
    uint32_t unfetched = first == 0 && has_next_block(block) ? column_count : 0;
    for (size_t at = first; at < mind->program.count; at++) {
        if (unfetched > 0)
            fetch_next_block(block, minds->columns[--unfetched], sizeof(float));
        at += perform(block, &mind->program.items[at]);
    }
}
