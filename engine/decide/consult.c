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

static uint64_t key_of_globals(const mind_block *block, const decider *decider) {
    uint64_t key = 0;
    FOR_ARRAY(part, decider->parts, decider->part_count)
        if (is_global_word(block->minds->domain, part->word))
            key |= turn_left(block->crowd->globals[part->word] & part->mask, part->turn);
    return key;
}

static void make_keys(const mind_block *block, const decider *decider) {
    const minds *minds = block->minds;
    const key_part *end = decider->parts + decider->part_count;
    uint64_t shared = key_of_globals(block, decider), *keys = block->worker->keys;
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

uint32_t observed_state(const domain *domain, const decider *decider,
                        const observation *observation, uint32_t value) {
    const throng_diagram *diagram = decider->diagram;
    if (counts_by_name(&diagram->families[observation->node],
                       domain->variables[observation->variable].most))
        return state_numbered(diagram, observation->node, value);
    return value < diagram->nodes[observation->node].state_count ? value ^ observation->true_first
                                                                 : THRONG_NONE;
}

static __attribute__((noinline)) float solve(const mind_block *block, uint32_t index,
                                             uint64_t key) {
    minds *minds = block->minds;
    const decider *decider = &minds->mind->deciders[index];
    uint32_t *evidence = block->worker->evidence;
    memcpy(evidence, decider->no_evidence, decider->diagram->node_count * sizeof *evidence);
    FOR_ARRAY(observation, decider->observations, decider->observation_count) {
        uint32_t value = variable_value(&minds->domain->variables[observation->variable],
                                        turn_left(key, -observation->turn % 64));
        evidence[observation->node] = observed_state(minds->domain, decider, observation, value);
    }
    uint32_t best = infer(&decider->schedule, evidence, block->worker->cells, NULL);
    answer found = {{key, index + 1, 0},
                    .pick = best == THRONG_NONE ? 0 : (float)(decider->choices.first + best + 1)};
    table_insert(&minds->answers, &found);
    block->worker->stats[index].solved++;
    return found.pick;
}

/* Adds those whose evidence has changed. */
static void add_watchers(const mind_block *block, const decider *decider, operand here,
                         uint64_t *asking) {
    const belief_kernels *kernels = block->minds->kernels;
    uint64_t *seen = block->minds->seen[decider->layer] + block->first;
    const uint64_t *keys = block->worker->keys;
    uint64_t present[MIND_WORDS], changed[MIND_WORDS] = {0};
    kernels->to_bits(here, block->count, present);
    kernels->compare_keys(keys, seen, block->count, changed);
    for (size_t word = 0; word < block->count / 64; word++) {
        FOR_BITS(lane, word * 64, changed[word] & present[word]) {
            seen[lane] = keys[lane];
            block->worker->findings |= MUST_DECIDE; /* The next cycle will count fewer. */
        }
        asking[word] |= changed[word] & present[word];
    }
}

static void recall(const mind_block *block, const decider *decider, uint64_t *asking,
                   float *picks) {
    short_key key;
    key.shared = (uint32_t)key_of_globals(block, decider);
    key.count = 0;
    FOR_ARRAY(part, decider->parts, decider->part_count) {
        uint32_t placed = (uint32_t)turn_left(part->mask, part->turn);
        if (!is_global_word(block->minds->domain, part->word))
            key.sources[key.count++] =
                (key_source){block->crowd->words[part->word] + block->first, lowest_bit(part->mask),
                             lowest_bit(placed), placed};
    }
    const lookup known = {block->worker->known + decider->known.first, decider->known.count};
    block->minds->kernels->recall(known, &key, block->count, asking, picks);
}

static void search_table(const mind_block *block, uint32_t index, const uint64_t *asking,
                         float *picks) {
    const table answers = table_view(&block->minds->answers);
    const range known = block->minds->mind->deciders[index].known;
    const uint64_t *keys = block->worker->keys;
    FOR_MARKED(i, asking, block->count / 64) {
        uint32_t number = table_find(&answers, index + 1, keys[i]);
        picks[i] = number != 0 ? ((const answer *)table_record(&answers, number))->pick
                               : solve(block, index, keys[i]);
        if (picks[i] == 0)
            count_impossible(block, index, i);
        if (known.count > 0)
            block->worker->known[known.first + keys[i]] = picks[i];
    }
}

void consult_diagram(const mind_block *block, uint32_t index, operand here, operand due,
                     float *picks) {
    const decider *decider = &block->minds->mind->deciders[index];
    uint64_t asking[MIND_WORDS];
    block->minds->kernels->to_bits(due, block->count, asking);
    if (decider->watches) {
        make_keys(block, decider);
        add_watchers(block, decider, here, asking);
    }
    count_evaluations(block, index, asking);
    if (has_any_bit(asking, block->count / 64) && decider->known.count > 0)
        recall(block, decider, asking, picks);
    if (!has_any_bit(asking, block->count / 64))
        return;
    if (!decider->watches)
        make_keys(block, decider);
    search_table(block, index, asking, picks);
}
