/* The deciders' statistics. A word of agents that a cycle passes over would have counted as it did
 * when it was last weighed, so its tallies stand for each cycle since. */
#include "decide/minds.h"

static tally *tally_of(const minds *minds, size_t word, uint32_t decider) {
    return &minds->tallies[word * minds->mind->decider_count + decider];
}

static void add_tally(decider_counts *counts, tally tally, uint64_t times) {
    counts->evaluations += tally.evaluations * times;
    counts->impossible += tally.impossible * times;
}

void open_tallies(const mind_block *block) {
    const minds *minds = block->minds;
    size_t first = block->first / 64, end = first + block->count / 64;
    for (uint32_t i = 0; i < minds->mind->decider_count; i++) {
        decider_counts counts = block->worker->stats[i];
        for (size_t word = first; word < end; word++) {
            add_tally(&counts, *tally_of(minds, word, i),
                      minds->cycle - minds->tallied_cycles[word]);
            *tally_of(minds, word, i) = (tally){0};
        }
        block->worker->stats[i] = counts;
    }
    for (size_t word = first; word < end; word++)
        minds->tallied_cycles[word] = minds->cycle;
}

/* How often agents choose again varies with the threads, so that is not counted. */
void count_evaluations(const mind_block *block, uint32_t decider, const uint64_t *lanes) {
    for (size_t word = 0; !block->worker->is_choosing_again && word < block->count / 64; word++)
        tally_of(block->minds, block->first / 64 + word, decider)->evaluations +=
            (uint8_t)count_bits(lanes[word]);
}

void count_impossible(const mind_block *block, uint32_t decider, size_t lane) {
    if (!block->worker->is_choosing_again)
        tally_of(block->minds, (block->first + lane) / 64, decider)->impossible++;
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
                  next_cycle - minds->tallied_cycles[word]);
    }
    return total;
}
