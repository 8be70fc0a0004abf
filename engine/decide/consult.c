/* Answering a diagram for a block of agents. It is solved once for each distinct evidence. */
#include "decide/minds.h"

#include <string.h>

enum { FEWEST_ANSWERS = 256, MOST_FIRST_ANSWERS = 1 << 16 };

typedef struct answer {
    table_key key; /* Its owner is one more than the decider. */
    float pick;    /* As in a path; 0 if the evidence is impossible. */
    char unused[TABLE_RECORD_BYTES - sizeof(table_key) - sizeof(float)];
} answer;

/* A full table only means that answers are worked out again, so it can wait for the next cycle. */
bool make_room_for_answers(minds *minds, size_t population) {
    table *answers = &minds->answers;
    double possible = minds->mind->possible_answers;
    if (possible == 0)
        return true;
    double wanted = MAX(4.0 * table_count(answers),
                        MIN((double)population * minds->mind->layer_count, MOST_FIRST_ANSWERS));
    uint32_t capacity = MAX(answers->capacity, FEWEST_ANSWERS);
    while (capacity < MIN(wanted, 2 * possible) && capacity <= minds->most_answers / 2)
        capacity *= 2;
    if (capacity > answers->capacity)
        return table_resize(answers, minds->memory, capacity);
    if (table_count(answers) == capacity)
        table_clear(answers);
    return true;
}

static void make_keys(const mind_block *block, const decider *decider) {
    const minds *minds = block->minds;
    const key_part *end = decider->parts + decider->part_count;
    uint64_t shared = 0, *keys = block->worker->keys;
    for (const key_part *part = decider->parts; part < end; part++)
        if (is_global_word(minds->domain, part->word))
            shared |= turn_left(block->crowd->globals[part->word] & part->mask, part->turn);
    const uint64_t *start = &shared;
    for (const key_part *part = decider->parts; part < end; part++) {
        if (is_global_word(minds->domain, part->word))
            continue;
        minds->kernels->add_to_keys(block->crowd->words[part->word] + block->first, part->mask,
                                    part->turn, start, block->count, keys);
        start = NULL;
    }
    for (size_t i = 0; start && i < block->count; i++)
        keys[i] = shared;
}

static __attribute__((noinline)) float solve(const mind_block *block, uint32_t index,
                                             uint64_t key) {
    minds *minds = block->minds;
    const decider *decider = &minds->mind->deciders[index];
    uint32_t *evidence = block->worker->evidence;
    memcpy(evidence, decider->no_evidence, decider->diagram->node_count * sizeof *evidence);
    for (const clue *clue = decider->clues; clue < decider->clues + decider->clue_count; clue++) {
        uint32_t value = variable_value(&minds->domain->variables[clue->variable],
                                        turn_left(key, -clue->turn % 64));
        if (value < decider->diagram->nodes[clue->node].state_count)
            evidence[clue->node] = value ^ clue->true_first;
    }
    uint32_t best = infer(&decider->schedule, evidence, block->worker->cells, NULL);
    answer found = {{key, index + 1, 0},
                    .pick = best == THRONG_NONE ? 0 : (float)(decider->choices.first + best + 1)};
    table_insert(&minds->answers, &found);
    block->worker->stats[index].solved++;
    return found.pick;
}

static void add_watchers(const mind_block *block, const decider *decider, operand here,
                         uint64_t *asking) {
    const belief_kernels *kernels = block->minds->kernels;
    uint64_t *seen = block->minds->seen[decider->layer] + block->first;
    const uint64_t *keys = block->worker->keys;
    uint64_t present[MIND_WORDS];
    kernels->to_bits(here, block->count, present);
    kernels->compare_keys(keys, seen, block->count, asking);
    for (size_t word = 0; word < block->count / 64; word++)
        for (uint64_t bits = asking[word] &= present[word]; bits != 0; bits &= bits - 1)
            seen[word * 64 + lowest_bit(bits)] = keys[word * 64 + lowest_bit(bits)];
}

void consult_diagram(const mind_block *block, uint32_t index, operand here, operand due,
                     float *picks) {
    const minds *minds = block->minds;
    const decider *decider = &minds->mind->deciders[index];
    uint64_t asking[MIND_WORDS];
    if (minds->kernels->to_bits(due, block->count, asking) == 0 && !decider->watches)
        return;
    make_keys(block, decider);
    if (decider->watches)
        add_watchers(block, decider, here, asking);

    const table answers = table_view(&minds->answers);
    const uint64_t *keys = block->worker->keys;
    uint64_t evaluations = 0, impossible = 0;
    for (size_t word = 0; word < block->count / 64; word++) {
        for (uint64_t bits = asking[word]; bits != 0; bits &= bits - 1) {
            size_t i = word * 64 + lowest_bit(bits);
            uint32_t number = table_find(&answers, index + 1, keys[i]);
            picks[i] = number != 0 ? ((const answer *)table_record(&answers, number))->pick
                                   : solve(block, index, keys[i]);
            impossible += picks[i] == 0;
            evaluations++;
        }
    }
    block->worker->stats[index].evaluations += evaluations;
    block->worker->stats[index].impossible += impossible;
}
