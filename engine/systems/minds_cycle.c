/* The cycle, which is run on blocks of neighbouring words for which some stage is stale. */
#include "systems/minds.h"

#include <math.h>
#include <string.h>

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

/* Visits are large, so only those of agents at an action that matters are read. */
static void leave_out_unserved(const mind_block *block, const throng_world *world, float *actions) {
    uint16_t lanes[MIND_ROWS] = {0};
    size_t count = 0;
    for (size_t lane = 0; lane < block->count; lane++) {
        lanes[count] = (uint16_t)lane;
        count += actions[lane] >= 0;
    }
    FOR_ARRAY(lane, lanes, count) {
        const float either[] = {-1, actions[*lane]}; /* A branch would often be guessed wrong. */
        actions[*lane] =
            either[stage_at(world, (uint32_t)block->first + *lane) == THRONG_IN_SERVICE];
    }
}

static void load_actions(const mind_block *block, const throng_world *world) {
    float *actions = register_at(block, ACTION_REGISTER);
    const minds *minds = block->minds;
    minds->kernels->gather((lookup){minds->actions.items, (uint32_t)minds->actions.count},
                           block->crowd->cursors + block->first, block->count, actions);
    if (has_areas(world))
        leave_out_unserved(block, world, actions);
}

static void load_positions(const mind_block *block, const throng_world *world) {
    float *x = register_at(block, X_REGISTER), *y = register_at(block, Y_REGISTER);
    for (uint32_t i = 0, row = (uint32_t)block->first; i < block->count; i++, row++) {
        if (bit_get(block->crowd->vacant, row))
            continue;
        throng_position at = locate_agent(world, row);
        bool is_outside = world->floor.walk && at.level == THRONG_NONE;
        x[i] = is_outside ? NAN : (float)at.x;
        y[i] = is_outside ? NAN : (float)at.y;
    }
}

void load_surroundings(const throng_world *world, const mind_block *block) {
    if (block->minds->mind->reads_actions)
        load_actions(block, world);
    if (block->minds->mind->reads_positions)
        load_positions(block, world);
}

static chunk_agenda *agenda_of(const mind_block *block) {
    return &block->minds->agenda->chunks.items[block->first / CHUNK_ROWS];
}

/* The block's words, as bits of its chunk's. */
static uint64_t words_of(const mind_block *block) {
    return (bit_mask(block->count / 64) - 1) << block->first / 64 % CHUNK_WORDS;
}

static void set_words(uint64_t *bits, uint64_t words, bool value) {
    *bits = (*bits & ~words) | (value ? words : 0);
}

/* An undecided agent's turn is not over, so its change is left for later. */
static void react_to_new_facts(throng_world *world, const mind_block *block) {
    minds *minds = block->minds;
    bool is_stale = false;
    for (size_t word = block->first / 64; word < (block->first + block->count) / 64; word++) {
        uint64_t decided = ~minds->undecided[word] & ~block->crowd->vacant[word];
        FOR_BITS(row, word * 64, minds->changed[word] & decided)
            is_stale |= crowd_react_to_facts(&world->crowd, (uint32_t)row, minds->mind->written);
        minds->changed[word] &= minds->undecided[word];
    }
    if (is_stale)
        atomic_store_explicit(&minds->agenda->has_stale_decisions, true, memory_order_relaxed);
}

/* Adds to `findings`. */
static unsigned decide(throng_world *world, cycle_worker *own, const mind_block *block,
                       unsigned findings) {
    chunk_agenda *chunk = agenda_of(block);
    uint64_t lanes[MIND_WORDS];
    open_tallies(block);
    minds_note_paths(block);
    block->worker->findings = 0;
    findings = minds_run(block, DECIDING, findings);
    find_at_odds(world, block, lanes);
    set_words(&chunk->at_odds, words_of(block), has_any_bit(lanes, block->count / 64));
    give_chosen_goals(world, own, block, lanes);
    if ((findings & MUST_DO_BOTH) == MUST_DO_BOTH || chunk->undecided & words_of(block) ||
        minds_have_new_paths(block)) {
        findings |= MUST_DO_BOTH;
        chunk->newly_weighed |= words_of(block);
    }
    return findings | block->worker->findings;
}

static void fetch_for_next_block(const throng_world *world, const cycle_worker *own,
                                 const mind_block *block) {
    const mind *mind = block->minds->mind;
    const columns *columns = &world->crowd.columns;
    if (mind->reads_facts && world->domain->fact_words > 0)
        fetch_later(block, columns->words[0] + block->next, sizeof(uint64_t));
    if (!own->has_decided)
        return;
    fetch_later(block, columns->cursors + block->next, sizeof(uint32_t));
    fetch_later(block, columns->due + block->next, sizeof(uint32_t));
    /* A miss costs about as much as prefetching a piece. */
    detour_stack next = stack_of(&world->crowd.suspensions, block->next);
    if (next.width > 0 && own->changers > 2)
        fetch_later(block, next.count, sizeof *next.count);
    if (next.width > 0 && own->searchers > next.width)
        fetch_later(block, next.positions, next.width * sizeof *next.positions);
}

static void run_block(throng_world *world, cycle_worker *own, const mind_block *block) {
    const minds *minds = block->minds;
    chunk_agenda *chunk = agenda_of(block);
    uint64_t words = words_of(block);
    if (chunk->newcomers & words)
        start_newcomers(block);
    chunk->newcomers &= ~words;
    load_surroundings(world, block);
    minds_open_block(block, block->crowd->vacant + block->first / 64);
    if (block->next != 0)
        fetch_for_next_block(world, own, block);
    unsigned findings = 0;
    if (chunk->stale[BELIEVING] & words) {
        findings = minds_run(block, BELIEVING, 0);
        set_words(&chunk->reads_agents, words, findings & READS_AGENTS);
    }
    bool has_new_facts = minds->mind->reads_facts &&
                         has_any_bit(minds->changed + block->first / 64, block->count / 64);
    if (has_new_facts)
        findings |= MUST_BELIEVE;
    own->has_decided = minds->mind->decider_count > 0 &&
                       (findings & MUST_DECIDE || has_new_facts || chunk->stale[DECIDING] & words);
    if (own->has_decided)
        findings = decide(world, own, block, findings);
    set_words(&chunk->stale[BELIEVING], words, findings & MUST_BELIEVE);
    set_words(&chunk->stale[DECIDING], words, findings & MUST_DECIDE);
    if (has_new_facts)
        react_to_new_facts(world, block);
}

/* Takes those of the words that have no agents off the agenda, and returns the rest. */
static uint64_t drop_empty_words(throng_world *world, mind_worker *worker, size_t index,
                                 uint64_t words) {
    minds *minds = &world->minds;
    chunk_agenda *chunk = &minds->agenda->chunks.items[index];
    uint64_t empty = 0;
    FOR_BITS(word, index * CHUNK_WORDS, words) {
        if (world->crowd.columns.vacant[word] != UINT64_MAX)
            continue;
        empty |= bit_mask(word);
        open_tallies(&(mind_block){minds, NULL, worker, word * 64, 64, 0});
    }
    chunk->stale[BELIEVING] &= ~empty;
    chunk->stale[DECIDING] &= ~empty;
    chunk->at_odds &= ~empty;
    return words & ~empty;
}

void run_cycle_on_chunk(throng_world *world, cycle_worker *own, size_t chunk) {
    minds *minds = &world->minds;
    mind_worker *worker = &minds->workers[own->worker];
    const crowd_view view = view_of(&world->crowd);
    uint64_t stale = stale_words(&minds->agenda->chunks.items[chunk]);
    /* Whole blocks cost much less for each row, and running a word that is not stale is harmless.
     */
    if (count_bits(stale) > CHUNK_WORDS / 2)
        stale = words_below(minds->agenda->words, chunk);
    uint64_t words = drop_empty_words(world, worker, chunk, stale & words_in_turn(world, chunk));
    while (words != 0) {
        size_t first = lowest_bit(words);
        size_t count = MIN(lowest_bit(~(words >> first) | bit_mask(MIND_WORDS)),
                           MIND_WORDS - first % MIND_WORDS);
        mind_block block = {minds, &view, worker, chunk * CHUNK_ROWS + first * 64, count * 64, 0};
        size_t next = block.first + minds->mind->cycle_ticks * MIND_ROWS;
        if (count == MIND_WORDS && next + MIND_ROWS <= minds->capacity)
            block.next = next;
        run_block(world, own, &block);
        words &= ~words_of(&block);
    }
}

void finish_cycle_on_block(throng_world *world, cycle_worker *own, const mind_block *block) {
    uint64_t lanes[MIND_WORDS];
    take_undecided(block, lanes);
    load_surroundings(world, block);
    minds_note_paths(block);
    minds_choose_again(block, lanes);
    give_chosen_goals(world, own, block, lanes);
    react_to_new_facts(world, block);
}
