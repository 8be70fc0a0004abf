#include "systems/minds.h"

#include <math.h>
#include <string.h>

bool reserve_minds(throng_world *world) {
    return minds_reserve(&world->minds, world->crowd.columns.capacity);
}

crowd_view view_of(const crowd *crowd) {
    const columns *columns = &crowd->columns;
    return (crowd_view){
        crowd->tick,   columns->words,   crowd->globals,   columns->vacant,
        columns->keys, columns->numbers, columns->cursors, columns->attached[SLOT_MINDS].items};
}

static void start_newcomers(const mind_block *block) {
    const crowd_view *view = block->crowd;
    if (!memchr(view->is_started + block->first, false, block->count))
        return;
    for (size_t word = block->first / 64; word < (block->first + block->count) / 64; word++) {
        uint64_t newcomers = 0;
        FOR_BITS(row, word * 64, ~view->vacant[word])
            newcomers |= view->is_started[row] ? 0 : bit_mask(row);
        if (newcomers != 0)
            minds_start(block->minds, view, word, newcomers);
    }
}

static void load_actions(const mind_block *block, const throng_world *world) {
    float *actions = register_at(block, ACTION_REGISTER);
    const minds *minds = block->minds;
    minds->kernels->gather((lookup){minds->actions.items, (uint32_t)minds->actions.count},
                           block->crowd->cursors + block->first, block->count, actions);
    for (uint32_t i = 0, row = (uint32_t)block->first; has_areas(world) && i < block->count; i++) {
        const float either[] = {-1, actions[i]}; /* A branch would often be guessed wrong. */
        actions[i] = either[stage_at(world, row + i) == THRONG_IN_SERVICE];
    }
}

static void load_positions(const mind_block *block, const throng_world *world) {
    float *x = register_at(block, X_REGISTER), *y = register_at(block, Y_REGISTER);
    for (uint32_t i = 0, row = (uint32_t)block->first; i < block->count; i++, row++) {
        if (bit_get(block->crowd->vacant, row))
            continue;
        throng_position at = locate_agent(world, row);
        bool is_on_stairs = world->floor.walk && at.level == THRONG_NONE;
        x[i] = is_on_stairs ? NAN : (float)at.x;
        y[i] = is_on_stairs ? NAN : (float)at.y;
    }
}

static void load_block(const mind_block *block, const throng_world *world) {
    if (block->minds->mind->reads_actions)
        load_actions(block, world);
    if (block->minds->mind->reads_positions)
        load_positions(block, world);
    minds_note_paths(block);
}

static bool is_empty(const mind_block *block) {
    uint64_t vacant = UINT64_MAX;
    for (size_t word = 0; word < block->count / 64; word++)
        vacant &= block->crowd->vacant[block->first / 64 + word];
    return vacant == UINT64_MAX;
}

static void run_chunks(void *context, size_t begin, size_t end, uint32_t worker) {
    throng_world *world = context;
    minds *minds = &world->minds;
    const crowd_view view = view_of(&world->crowd);
    cycle_worker *own = take_worker(minds, worker, false);
    size_t end_row = MIN(end * CHUNK_ROWS, world->crowd.columns.used);
    for (size_t first = begin * CHUNK_ROWS; first < end_row; first += MIND_ROWS) {
        const mind_block block = {minds, &view, &minds->workers[worker], first,
                                  MIN(MIND_ROWS, end_row - first)};
        if (is_empty(&block))
            continue;
        start_newcomers(&block);
        load_block(&block, world);
        if (has_next_block(&block) && world->domain->fact_words > 0)
            fetch_next_block(&block, view.words[0], sizeof(uint64_t));
        minds_run(&block, view.vacant + first / 64, 0);
        if (has_next_block(&block)) {
            fetch_next_block(&block, view.cursors, sizeof(uint32_t));
            fetch_next_block(&block, world->crowd.columns.due, sizeof(uint32_t));
        }
        if (minds->mind->decider_count > 0)
            give_goals_in_block(world, own, &block);
    }
}

bool run_minds(throng_world *world) {
    if (!is_cycle_due(world))
        return true;
    minds *minds = &world->minds;
    const columns *columns = &world->crowd.columns;
    const crowd_view view = view_of(&world->crowd);
    limit_failures(minds, columns->population);
    if (!reserve_minds(world) || !prepare_orders(world) ||
        !minds_open_cycle(minds, &view, columns->population))
        return false;
    parallel_for(&world->crowd.team, chunk_count(columns), columns->used, run_chunks, world);
    return true;
}

static void note_changed_facts(minds *minds, crowd *crowd) {
    const uint64_t *written = minds->mind->written;
    for (size_t word = 0; word < crowd->columns.used / 64; word++) {
        FOR_BITS(row, word * 64, minds->changed[word] & ~crowd->columns.vacant[word])
            for (uint32_t i = 0; i < crowd->domain->fact_words; i++)
                if (written[i] != 0)
                    crowd_note_change(crowd, (uint32_t)row, (word_bits){written[i], i});
        minds->changed[word] = 0;
    }
}

static bool has_undecided(const mind_block *block) {
    return has_any_bit(block->minds->undecided + block->first / 64, block->count / 64);
}

static bool settle_undecided(throng_world *world,
                             void (*settle)(throng_world *, cycle_worker *, const mind_block *)) {
    minds *minds = &world->minds;
    const crowd_view view = view_of(&world->crowd);
    size_t used = MIN(world->crowd.columns.used, minds->capacity);
    cycle_worker *own = take_worker(minds, 0, true);
    bool is_open = is_cycle_due(world);
    for (size_t first = 0; first < used; first += MIND_ROWS) {
        const mind_block block = {minds, &view, minds->workers, first,
                                  MIN(MIND_ROWS, used - first)};
        if (!has_undecided(&block))
            continue;
        if (!prepare_orders(world) ||
            (!is_open && !minds_open_cycle(minds, &view, world->crowd.columns.population)))
            return false;
        is_open = true;
        load_block(&block, world);
        settle(world, own, &block);
        if (has_undecided(&block))
            return false;
    }
    return true;
}

bool obey_minds(throng_world *world) {
    if (!is_cycle_due(world))
        return world->scenario->mind.decider_count == 0 ||
               (keep_to_choices(world) && settle_undecided(world, handle_returners));
    if (!settle_undecided(world, give_goals_to_undecided))
        return false;
    note_changed_facts(&world->minds, &world->crowd);
    crowd_react_again(&world->crowd);
    return true;
}

uint64_t minds_digest(const throng_world *world) {
    const minds *minds = &world->minds;
    const mind *mind = minds->mind;
    const crowd_view view = view_of(&world->crowd);
    uint64_t digest = 0;
    if (!mind)
        return 0;
    FOR_AGENTS(row, &world->crowd.columns) {
        uint64_t hash = draw(view.numbers[row], minds_choice(minds, &view, row));
        for (uint32_t i = 0; i < mind->attribute_count; i++) {
            float value = minds_attribute(minds, &view, row, i);
            uint32_t bits;
            memcpy(&bits, &value, sizeof bits);
            hash = draw(hash, bits);
        }
        digest += hash;
    }
    return digest;
}
