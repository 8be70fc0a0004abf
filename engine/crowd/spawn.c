#include "crowd/spawn.h"

enum { SPAWN_NANOSECONDS = 3 };

typedef struct spawning {
    crowd *crowd;
    const recipe *recipe;
    const uint32_t *cursors;
    size_t count;
    const uint64_t *keys;
    throng_agent *agents;
    size_t first_word; /* Chunks count from here. */
} spawning;

typedef struct newcomers {
    size_t count;
    uint32_t rows[BLOCK_ROOM];
    uint64_t keys[BLOCK_ROOM], draws[BLOCK_ROOM];
} newcomers;

bool crowd_prepare_recipe(crowd *crowd, const recipe *recipe, uint32_t *cursors) {
    frames *frames = &crowd->planner.frames;
    for (uint32_t i = 0; i < recipe->goal_count; i++) {
        if (!planner_reserve_frames(&crowd->planner, FRAMES_TO_START + 1))
            return false;
        cursors[i] = frames_intern(frames, frames_start(frames, recipe->goals[i], recipe->then, 0),
                                   frame_code(FRAME_NEWS, THRONG_NONE, THRONG_SPAWNED));
    }
    return true;
}

bool crowd_prepare_rows(crowd *crowd, size_t count, bool with_keys) {
    columns *columns = &crowd->columns;
    if (!columns_reserve(columns, columns->population + count))
        return false;
    if (!with_keys || columns->keys)
        return true;
    if (!columns_add(columns, &columns->keys, sizeof *columns->keys))
        return false;
    for (size_t row = 0; row < columns->used; row++)
        columns->keys[row] = columns->numbers[row];
    return true;
}

static uint32_t pick_state(const recipe *recipe, uint32_t draw) {
    uint32_t state = 0;
    for (uint32_t left = recipe->state_count; left > 1; left -= left / 2)
        state += recipe->state_starts[state + left / 2] <= draw ? left / 2 : 0;
    return state;
}

/* Returns what the facts add to the digest. */
static uint64_t give_facts(const spawning *spawning, const newcomers *newcomers, uint32_t word) {
    const crowd *crowd = spawning->crowd;
    const recipe recipe = *spawning->recipe;
    size_t width = crowd->domain->fact_words, count = newcomers->count;
    uint64_t facts[BLOCK_ROOM], *column = crowd->columns.words[word], digest = 0;
    for (size_t i = 0; i < count; i++)
        facts[i] =
            recipe
                .states[pick_state(&recipe, (uint32_t)(newcomers->draws[i] >> 32)) * width + word];
    for (const chance *chance = recipe.chances; chance < recipe.chances + recipe.chance_count;
         chance++)
        if (chance->fact.word == word)
            crowd->kernels->set_by_chance(
                salt_for(crowd->seed ^ chance->salt, FOR_CHANCE, crowd->tick), newcomers->keys,
                count, chance->odds, chance->fact.mask, facts);
    for (size_t i = 0; i < count; i++) {
        column[newcomers->rows[i]] = facts[i];
        digest += facts[i] * (newcomers->draws[i] | 1);
    }
    return digest * (2 * (uint64_t)word + 3);
}

static void fill_optional_columns(const spawning *spawning, const newcomers *newcomers) {
    const crowd *crowd = spawning->crowd;
    const columns *columns = &crowd->columns;
    for (size_t i = 0; columns->keys && i < newcomers->count; i++)
        columns->keys[newcomers->rows[i]] = newcomers->keys[i];
    for (size_t i = 0; columns->kept && i < newcomers->count; i++)
        columns->kept[newcomers->rows[i]] = (kept_plan){0};
    for (size_t bar = 0; bar < crowd->bar_words.count; bar++)
        for (size_t i = 0; i < newcomers->count; i++)
            columns->words[crowd->bar_words.items[bar].word][newcomers->rows[i]] = 0;
}

static void spawn_block(const spawning *spawning, newcomers *newcomers, size_t first,
                        uint32_t worker) {
    crowd *crowd = spawning->crowd;
    const columns columns = crowd->columns;
    const recipe recipe = *spawning->recipe;
    const uint32_t *cursors = spawning->cursors;
    uint32_t first_number = (uint32_t)(crowd->spawned + first), now = crowd_now(crowd);
    size_t count = newcomers->count;
    for (uint32_t i = 0; i < count; i++)
        newcomers->keys[i] = spawning->keys ? spawning->keys[first + i] : first_number + i;
    crowd->kernels->draw_all(salt_for(crowd->seed, FOR_SPAWN, crowd->tick), newcomers->keys, count,
                             newcomers->draws);

    uint64_t digest = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = newcomers->rows[i];
        uint32_t goal = random_below((uint32_t)newcomers->draws[i], recipe.goal_count);
        columns.cursors[row] = cursors[goal];
        columns.numbers[row] = first_number + i;
        columns.due[row] = now;
        digest += newcomers->draws[i] * ((uint64_t)recipe.goals[goal] + 1);
    }
    for (uint32_t word = 0; word < crowd->domain->fact_words; word++)
        digest += give_facts(spawning, newcomers, word);
    fill_optional_columns(spawning, newcomers);
    for (uint32_t i = 0; spawning->agents && i < count; i++)
        spawning->agents[first + i] = agent_id(newcomers->rows[i], first_number + i);
    crowd->tallies[worker].digest += digest;
}

static void spawn_chunks(void *context, size_t begin, size_t end, uint32_t worker) {
    const spawning *spawning = context;
    columns *columns = &spawning->crowd->columns;
    size_t word = spawning->first_word + begin * CHUNK_WORDS;
    size_t end_word = MIN(spawning->first_word + end * CHUNK_WORDS, columns->used / 64);
    for (size_t first = columns->chunk_starts[begin]; first < columns->chunk_starts[end];) {
        newcomers newcomers;
        size_t wanted = columns->chunk_starts[end] - first, from = word;
        size_t listed = spawning->crowd->kernels->list_bits(
            columns->vacant, &word, end_word, MIN(wanted, BLOCK_ROWS), newcomers.rows);
        newcomers.count = MIN(listed, wanted);
        for (; from < word; from++)
            columns->vacant[from] = 0;
        for (size_t spare = newcomers.count; spare < listed; spare++)
            bit_set(columns->vacant, newcomers.rows[spare]);
        spawn_block(spawning, &newcomers, first, worker);
        first += newcomers.count;
    }
}

/* The last word to come into use may not be filled, so its rows must read as empty. */
static void use_rows_up_to(columns *columns, size_t end) {
    for (size_t row = end - 64; end > columns->used && row < end; row++) {
        columns->due[row] = NEVER;
        columns->cursors[row] = columns->numbers[row] = 0;
        if (columns->kept)
            columns->kept[row] = (kept_plan){0};
    }
    columns->used = MAX(columns->used, end);
}

void crowd_spawn(crowd *crowd, const recipe *recipe, const uint32_t *cursors, size_t count,
                 const uint64_t *keys, throng_agent *agents) {
    columns *columns = &crowd->columns;
    if (count == 0)
        return;
    while (columns->vacant[columns->first_vacant_word] == 0)
        columns->first_vacant_word++;
    spawning spawning = {crowd, recipe, cursors, count, keys, agents, columns->first_vacant_word};

    size_t words = 0, found = 0;
    columns->chunk_starts[0] = 0;
    for (; found < count; words++) {
        found += count_bits(columns->vacant[spawning.first_word + words]);
        columns->chunk_starts[words / CHUNK_WORDS + 1] = MIN(found, count);
    }
    use_rows_up_to(columns, (spawning.first_word + words) * 64);
    parallel_for(&crowd->team, (words + CHUNK_WORDS - 1) / CHUNK_WORDS, count * SPAWN_NANOSECONDS,
                 spawn_chunks, &spawning);
    columns->population += count;
    crowd->spawned += count;
}
