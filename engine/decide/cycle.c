/* Running a mind's program on a block of agents. */
#include "decide/minds.h"

static float value_now(const minds *minds, const crowd_view *crowd, const uniform *uniform) {
    const mind *mind = minds->mind;
    const variable *variables = minds->domain->variables;
    switch (uniform->kind) {
    case UNIFORM_GLOBAL:
        return (float)variable_value(&variables[uniform->subject],
                                     crowd->globals[variables[uniform->subject].word]);
    case UNIFORM_TIME:
        return (float)((double)crowd->tick * mind->tick_seconds);
    case UNIFORM_PERIOD:
        return crowd->tick / mind->cycle_ticks % uniform->subject == 0 ? 1 : 0;
    default:
        return uniform->value;
    }
}

bool minds_open_cycle(minds *minds, const crowd_view *crowd, size_t population) {
    const mind *mind = minds->mind;
    for (size_t i = 0; i < mind->uniforms.count; i++) {
        float value = value_now(minds, crowd, &mind->uniforms.items[i]);
        for (size_t lane = 0; lane < WIDEST_LANES; lane++)
            minds->uniforms[i * WIDEST_LANES + lane] = value;
    }
    return make_room_for_answers(minds, population);
}

static inline float *values_at(const mind_block *block, store store) {
    if (store.kind == IN_REGISTER)
        return register_at(block, store.index);
    return store.kind == IN_COLUMN ? block->minds->columns[store.index] + block->first
                                   : block->minds->uniforms + (size_t)store.index * WIDEST_LANES;
}

static inline operand operand_at(const mind_block *block, store store) {
    return (operand){values_at(block, store), store.kind != IN_UNIFORM};
}

static void look(const mind_block *block, const instruction *step, float *out) {
    const minds *minds = block->minds;
    const sense *sense = &minds->mind->senses[step->subject];
    operand sight[SIGHT_PARTS];
    for (int part = 0; part < SIGHT_PARTS; part++)
        sight[part] = operand_at(block, step->in[part]);
    minds->kernels->look(&minds->fields[sense->field].map, sense->gaze, sight, block->count, out);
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
    const operand in[] = {operand_at(block, step->in[0]), operand_at(block, step->in[1]),
                          operand_at(block, step->in[2])};
    float *out = values_at(block, step->out);
    uint64_t bits[MIND_WORDS];
    switch (step->code) {
    case CALCULATE:
        minds->kernels->calculate((arithmetic)step->subject, in, block->count, out);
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
        return minds->kernels->to_bits(in[0], block->count, bits) == 0 ? step->subject : 0;
    case COUNT:
        block->worker->stats[step->subject].evaluations +=
            minds->kernels->to_bits(in[0], block->count, bits);
        break;
    case CONSULT:
        consult_diagram(block, (uint32_t)step->subject, in[0], in[1], out);
        break;
    }
    return 0;
}

void minds_run(const mind_block *block) {
    const mind *mind = block->minds->mind;
    block->minds->kernels->from_bits(block->crowd->vacant + block->first / 64, block->count,
                                     register_at(block, VACANT_REGISTER));
    for (size_t at = 0; at < mind->program.count; at++)
        at += perform(block, &mind->program.items[at]);
}
