#include "systems/minds_agenda.h"

#include "systems/minds.h"

enum { BLOCKS_A_CHUNK = CHUNK_ROWS / MIND_ROWS, BLOCK_WORDS = (1 << MIND_WORDS) - 1 };

bool minds_agenda_init(throng_world *world) {
    return (world->minds.agenda = memory_zeroed(&world->memory, 1, sizeof(minds_agenda))) &&
           minds_agenda_reserve(world);
}

bool minds_agenda_reserve(throng_world *world) {
    minds_agenda *agenda = world->minds.agenda;
    marks *marks = &world->crowd.marks;
    memory *memory = &world->memory;
    size_t old = agenda->chunks.count, count = world->minds.capacity / CHUNK_ROWS + 1;
    if (count <= old)
        return true;
    if (!VECTOR_RESERVE(memory, &agenda->cycling, count) ||
        !VECTOR_RESERVE(memory, &agenda->waiting, count) ||
        !VECTOR_RESERVE(memory, &agenda->chunks, count) ||
        !memory_extend(memory, &agenda->wake_ticks, old, count, CHUNK_WORDS * sizeof(uint64_t),
                       0xFF) ||
        !memory_extend(memory, &marks->chunks, old, count, sizeof *marks->chunks, 0xFF))
        return false;
    while (agenda->chunks.count < count)
        agenda->chunks.items[agenda->chunks.count++] =
            (chunk_agenda){.newly_weighed = UINT64_MAX, .wake_tick = UINT64_MAX};
    marks->chunk_count = count;
    agenda->next_tick = 0;
    return true;
}

void minds_agenda_release(throng_world *world) {
    minds_agenda *agenda = world->minds.agenda;
    if (agenda)
        RELEASE_ALL(&world->memory, agenda->cycling.items, agenda->waiting.items,
                    agenda->chunks.items, agenda->wake_ticks, world->crowd.marks.chunks, agenda);
}

static size_t chunks_in_use(const minds_agenda *agenda) {
    return (agenda->words + CHUNK_WORDS - 1) / CHUNK_WORDS;
}

uint64_t words_in_turn(const throng_world *world, size_t chunk) {
    uint64_t length = world->minds.mind->cycle_ticks, tick = world->crowd.tick, words = 0;
    if (tick < world->minds.first_cycle_tick || length == 1)
        return tick < world->minds.first_cycle_tick ? 0 : UINT64_MAX;
    uint64_t wait = turn_of_row(&world->minds, chunk * CHUNK_ROWS, tick) - tick;
    for (uint64_t block = wait == 0 ? 0 : length - wait; block < BLOCKS_A_CHUNK; block += length)
        words |= (uint64_t)BLOCK_WORDS << block * MIND_WORDS;
    return words;
}

void minds_agenda_start_over(throng_world *world) {
    world->minds.agenda->next_tick = world->minds.agenda->time_tick = 0;
}

void minds_agenda_wake_at(minds_agenda *agenda, size_t word, uint64_t tick) {
    chunk_agenda *chunk = &agenda->chunks.items[word / CHUNK_WORDS];
    agenda->wake_ticks[word] = MIN(agenda->wake_ticks[word], tick);
    chunk->wake_tick = MIN(chunk->wake_tick, tick);
}

static uint64_t take_woken(minds_agenda *agenda, size_t index, uint64_t tick) {
    uint64_t *ticks = agenda->wake_ticks + index * CHUNK_WORDS, woken = 0, first = UINT64_MAX;
    for (size_t word = 0; word < CHUNK_WORDS; word++) {
        woken |= (uint64_t)(ticks[word] <= tick) << word;
        ticks[word] = ticks[word] <= tick ? UINT64_MAX : ticks[word];
        first = MIN(first, ticks[word]);
    }
    agenda->chunks.items[index].wake_tick = first;
    return woken;
}

static uint64_t take_marks(chunk_marks *marks, mark_kind kind) {
    uint64_t words = atomic_load_explicit(&marks->words[kind], memory_order_relaxed);
    atomic_store_explicit(&marks->words[kind], 0, memory_order_relaxed);
    return words;
}

static bool reads_flipped_global(const throng_world *world) {
    const domain *domain = world->domain;
    uint64_t read = 0;
    for (uint32_t word = domain->fact_words; word < domain->state_words; word++)
        read |= world->crowd.flipped[word] & world->minds.mind->globals_read[word];
    return read != 0;
}

/* Each is all of a chunk's words, or none. */
typedef struct common_changes {
    uint64_t to_formulas, to_plans;
} common_changes;

static common_changes take_common_changes(throng_world *world) {
    const crowd *crowd = &world->crowd;
    minds_agenda *agenda = world->minds.agenda;
    bool upsets_formulas =
        crowd->tick >= agenda->time_tick || (crowd->has_flips && reads_flipped_global(world));
    if (upsets_formulas) {
        const crowd_view view = view_of(crowd);
        agenda->time_tick = next_change_of_time(&world->minds, &view);
    }
    return (common_changes){upsets_formulas ? UINT64_MAX : 0,
                            crowd->has_flips || crowd->closed_changed ? UINT64_MAX : 0};
}

static void take_changes(throng_world *world, size_t index, common_changes common) {
    minds_agenda *agenda = world->minds.agenda;
    chunk_agenda *chunk = &agenda->chunks.items[index];
    chunk_marks *marks = &world->crowd.marks.chunks[index];
    uint64_t in_use = words_below(agenda->words, index);
    uint64_t changed = take_marks(marks, MARK_CHANGED) & in_use;
    uint64_t waiting = take_marks(marks, MARK_WAITING) & in_use;
    if (chunk->wake_tick <= world->crowd.tick)
        waiting |= take_woken(agenda, index, world->crowd.tick);
    chunk->newcomers |= waiting;
    uint64_t for_both = waiting | (common.to_formulas & in_use);
    chunk->stale[BELIEVING] |= for_both | (changed & chunk->reads_agents);
    if (world->minds.mind->decider_count == 0)
        return;
    chunk->stale[DECIDING] |= for_both | changed | (common.to_plans & chunk->at_odds);
    chunk->waiting |= waiting;
}

void minds_agenda_open(throng_world *world) {
    minds_agenda *agenda = world->minds.agenda;
    common_changes common = take_common_changes(world);
    agenda->words = MAX(agenda->words, world->crowd.columns.used / 64);
    agenda->cycling.count = agenda->waiting.count = 0;
    agenda->is_open = true;
    agenda->next_tick = world->crowd.tick;
    atomic_store_explicit(&world->crowd.marks.has_any, false, memory_order_relaxed);
    for (uint32_t index = 0; index < chunks_in_use(agenda); index++) {
        const chunk_agenda *chunk = &agenda->chunks.items[index];
        take_changes(world, index, common);
        if (stale_words(chunk) != 0 && stale_words(chunk) & words_in_turn(world, index))
            agenda->cycling.items[agenda->cycling.count++] = index;
        if (chunk->waiting != 0)
            agenda->waiting.items[agenda->waiting.count++] = index;
    }
}

/* The first turn from `tick` on of any of these words of the chunk. */
static uint64_t first_turn(const minds *minds, size_t chunk, uint64_t words, uint64_t tick) {
    uint64_t length = minds->mind->cycle_ticks, from = MAX(tick, minds->first_cycle_tick);
    uint64_t wait = turn_of_row(minds, chunk * CHUNK_ROWS, from) - from, least = length;
    for (; words != 0; words >>= MIND_WORDS, wait = wait + 1 == length ? 0 : wait + 1)
        least = words & BLOCK_WORDS ? MIN(least, wait) : least;
    return from + least;
}

void minds_agenda_close(throng_world *world) {
    minds_agenda *agenda = world->minds.agenda;
    uint64_t soonest = world->crowd.tick + 1, next = agenda->time_tick;
    for (size_t index = 0; next > soonest && index < chunks_in_use(agenda); index++) {
        const chunk_agenda *chunk = &agenda->chunks.items[index];
        next = MIN(next, chunk->wake_tick);
        if (stale_words(chunk) != 0)
            next = MIN(next, first_turn(&world->minds, index, stale_words(chunk), soonest));
    }
    agenda->next_tick = next;
    agenda->is_open = false;
}

/* The number of ticks, from the start of a cycle, in which some rows in use have their turn. */
static uint64_t turns_in_use(const throng_world *world) {
    size_t blocks = (world->crowd.columns.used + MIND_ROWS - 1) / MIND_ROWS;
    return MIN(world->minds.mind->cycle_ticks, MAX(blocks, 1));
}

uint64_t first_turn_from(const throng_world *world, uint64_t tick) {
    const minds *minds = &world->minds;
    return tick >= minds->first_cycle_tick && tick % minds->mind->cycle_ticks < turns_in_use(world)
               ? tick
               : turn_of_row(minds, 0, tick);
}

uint64_t last_turn_from(const throng_world *world, uint64_t tick) {
    uint64_t length = world->minds.mind->cycle_ticks, first = first_turn_from(world, tick);
    return first + (first % length == 0 ? turns_in_use(world) : length) - 1;
}

uint64_t minds_next_busy_tick(const throng_world *world) {
    const minds *minds = &world->minds;
    uint64_t tick = world->crowd.tick;
    if (!minds->mind)
        return UINT64_MAX;
    if (atomic_load_explicit(&world->crowd.marks.has_any, memory_order_relaxed))
        return tick;
    uint64_t next = MAX(tick, minds->agenda->next_tick);
    bool awaits_turn = world->evacuation.signal_tick_plus_one != 0 || has_too_many_failures(world);
    return awaits_turn ? MIN(next, first_turn_from(world, tick)) : next;
}
