/* The deciders' statistics. A word of agents that a cycle passes over would have counted as it did
 * when it was last weighed, so its tallies stand for each cycle since. */
#include "decide/minds.h"

#include <string.h>

static tally *tally_of(const minds *minds, size_t word, uint32_t decider) {
    return &minds->tallies[word * minds->mind->decider_count + decider];
}

static void add_tally(decider_counts *counts, tally tally, uint64_t times) {
    counts->evaluations += tally.evaluations * times;
    counts->impossible += tally.impossible * times;
}

void open_tallies(const mind_block *block) {
    const minds *minds = block->minds;
    uint32_t count = minds->mind->decider_count;
    size_t first = block->first / 64, words = block->count / 64;
    for (size_t word = first; word < first + words; word++) {
        uint64_t passed_over = minds->cycle - minds->uncounted_cycles[word];
        for (uint32_t i = 0; passed_over > 0 && i < count; i++)
            add_tally(&block->worker->stats[i], *tally_of(minds, word, i), passed_over);
        minds->uncounted_cycles[word] = minds->cycle + 1;
    }
    memset(tally_of(minds, first, 0), 0, words * count * sizeof(tally));
}

/* How often agents choose again varies with the threads, so that is not counted. */
void count_evaluations(const mind_block *block, uint32_t decider, const uint64_t *lanes) {
    if (block->worker->is_choosing_again)
        return;
    tally *tallies = tally_of(block->minds, block->first / 64, decider);
    size_t stride = block->minds->mind->decider_count, total = 0;
    for (size_t word = 0, words = block->count / 64; word < words; word++) {
        unsigned count = count_bits(lanes[word]);
        tallies[word * stride].evaluations = (uint8_t)count;
        total += count;
    }
    block->worker->stats[decider].evaluations += total;
}

void count_impossible(const mind_block *block, uint32_t decider, size_t lane) {
    if (block->worker->is_choosing_again)
        return;
    tally_of(block->minds, (block->first + lane) / 64, decider)->impossible++;
    block->worker->stats[decider].impossible++;
}

decider_counts minds_stats(const minds *minds, uint32_t decider, uint64_t tick) {
    decider_counts total = {0};
    FOR_ARRAY(worker, minds->workers, minds->worker_count) {
        total.evaluations += worker->stats[decider].evaluations;
        total.impossible += worker->stats[decider].impossible;
        total.solved += worker->stats[decider].solved;
    }
    for (size_t word = 0; word < minds->capacity / 64; word++) {
        uint64_t next_cycle = turn_of_row(minds, word * 64, tick) / minds->mind->cycle_ticks;
        add_tally(&total, *tally_of(minds, word, decider),
                  next_cycle - minds->uncounted_cycles[word]);
    }
    return total;
}
