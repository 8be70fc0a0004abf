/* Choosing again within a cycle, without the desires that have turned out to have no plan. */
#include "decide/minds.h"

#include <string.h>

static float *path_of(const mind_block *block, size_t layer) {
    return block->minds->columns[block->minds->mind->attribute_count + layer] + block->first;
}

static void copy_paths(const mind_block *block, float *paths) {
    for (size_t layer = 0; layer < block->minds->mind->layer_count; layer++)
        memcpy(paths + layer * MIND_ROWS, path_of(block, layer), block->count * sizeof *paths);
}

static uint64_t *ruled_out(const mind_block *block, size_t choice) {
    return block->worker->ruled_out + choice * MIND_WORDS;
}

void minds_note_paths(const mind_block *block) {
    copy_paths(block, block->worker->old_paths);
}

bool minds_have_new_paths(const mind_block *block) {
    for (size_t layer = 0; layer < block->minds->mind->layer_count; layer++)
        if (memcmp(block->worker->old_paths + layer * MIND_ROWS, path_of(block, layer),
                   block->count * sizeof(float)) != 0)
            return true;
    return false;
}

bool minds_rule_out(const mind_block *block, size_t lane, uint32_t choice) {
    const mind *mind = block->minds->mind;
    while (mind->deciders[mind->choosers[choice]].diagram ||
           minds_is_ruled_out(block, lane, choice)) {
        if (mind->choices[choice].layer == 0)
            return false;
        choice = (uint32_t)path_of(block, mind->choices[choice].layer - 1)[lane] - 1;
    }
    bit_set(ruled_out(block, choice), lane);
    block->worker->has_ruled_out = true;
    register_at(block, RETRIES_REGISTER)[lane] = 1;
    return true;
}

bool minds_is_ruled_out(const mind_block *block, size_t lane, uint32_t choice) {
    return bit_get(ruled_out(block, choice), lane);
}

void minds_take_back_choice(const mind_block *block, size_t lane) {
    const minds *minds = block->minds;
    for (size_t layer = 0; layer < minds->mind->layer_count; layer++) {
        path_of(block, layer)[lane] = block->worker->old_paths[layer * MIND_ROWS + lane];
        /* No key is all ones, so a diagram that watches its evidence decides again. */
        if (minds->seen[layer])
            minds->seen[layer][block->first + lane] = UINT64_MAX;
    }
}

void minds_choose_again(const mind_block *block, const uint64_t *lanes) {
    const belief_kernels *kernels = block->minds->kernels;
    mind_worker *worker = block->worker;
    uint64_t others[MIND_WORDS];
    for (size_t word = 0; word < block->count / 64; word++)
        others[word] = ~lanes[word];
    FOR_MARKED(lane, lanes, block->count / 64)
        minds_take_back_choice(block, lane);
    copy_paths(block, worker->new_paths);
    worker->is_choosing_again = true;
    minds_open_block(block, others);
    worker->findings |= minds_run(block, DECIDING, 0);
    worker->is_choosing_again = false;
    for (size_t layer = 0; layer < block->minds->mind->layer_count; layer++) {
        const operand either[] = {{register_at(block, VACANT_REGISTER), 1},
                                  {worker->new_paths + layer * MIND_ROWS, 1},
                                  {path_of(block, layer), 1}};
        kernels->calculate(DO_IF, either, block->count, path_of(block, layer));
    }
}

void minds_forget_ruled_out(const mind_block *block) {
    if (!block->worker->has_ruled_out)
        return;
    block->worker->has_ruled_out = false;
    memset(block->worker->ruled_out, 0,
           sizeof(uint64_t) * MIND_WORDS * block->minds->mind->choice_count);
    memset(register_at(block, RETRIES_REGISTER), 0, MIND_ROWS * sizeof(float));
}
