#include "crowd/spawn.h"

#include <string.h>

typedef struct spawning {
    crowd *crowd;
    const intake *intake;
} spawning;

/* A block of new agents with one recipe. */
typedef struct newcomers {
    selection selection;
    const recipe *recipe;
    const uint32_t *cursors; /* The first cursor for each of the recipe's goals. */
    uint32_t rows[BLOCK_ROOM], numbers[BLOCK_ROOM];
    uint64_t keys[BLOCK_ROOM], draws[BLOCK_ROOM];
} newcomers;

bool crowd_prepare_recipe(crowd *crowd, const recipe *recipe, uint32_t *cursors) {
    frames *frames = &crowd->planner.frames;
    for (uint32_t i = 0; i < recipe->goal_count; i++) {
        if (!planner_reserve_frames(&crowd->planner, FRAMES_TO_START + 2))
            return false;
        uint32_t start = frames_start(frames, recipe->goals[i], recipe->then, 0);
        cursors[i] = frames_intern(
            frames, recipe->delay ? frames_delay(frames, start, recipe->delay - 1) : start,
            frame_code(FRAME_NEWS, THRONG_NONE, THRONG_SPAWNED));
    }
    return true;
}

bool crowd_prepare_rows(crowd *crowd, size_t count, bool with_keys) {
    columns *columns = &crowd->columns;
    if (!columns_make_room(columns, columns->population + count))
        return false;
    if (!with_keys || columns->keys)
        return true;
    if (!columns_add(columns, &columns->keys, sizeof *columns->keys))
        return false;
    for (size_t row = 0; row < columns->used; row++)
        columns->keys[row] = columns->numbers[row];
    return true;
}

static bool gives_any_fact(const recipe *recipe, size_t width, uint32_t word) {
    for (size_t state = 0; state < recipe->state_count; state++)
        if (recipe->states[state * width + word] != 0)
            return true;
    FOR_ARRAY(chance, recipe->chances, recipe->chance_count)
        if (chance->fact.word == word)
            return true;
    return false;
}

/* Returns what the facts add to the digest. */
static uint64_t give_facts(const crowd *crowd, const newcomers *newcomers, uint32_t word) {
    const recipe recipe = *newcomers->recipe;
    size_t width = crowd->domain->fact_words, count = newcomers->selection.count;
    uint64_t facts[BLOCK_ROOM], *column = crowd->columns.words[word];
    const uint32_t *rows = newcomers->rows;
    bool is_run = rows[count - 1] - rows[0] == count - 1;
    /* Of thousands of facts, an agent mostly starts with few. */
    if (is_run && !gives_any_fact(&recipe, width, word)) {
        if (rows[0] < crowd->columns.first_cleared || rows[count - 1] >= crowd->columns.end_cleared)
            memset(column + rows[0], 0, count * sizeof *column);
        return 0;
    }
    crowd->kernels->pick_by_draws(newcomers->draws, count, recipe.state_starts,
                                  recipe.states + word, width, recipe.state_count, facts);
    FOR_ARRAY(chance, recipe.chances, recipe.chance_count)
        if (chance->fact.word == word)
            crowd->kernels->set_by_chance(
                salt_for(crowd->seed ^ chance->salt, FOR_CHANCE, crowd->tick), newcomers->keys,
                count, chance->odds, chance->fact.mask, facts);
    if (is_run)
        memcpy(column + rows[0], facts, count * sizeof *facts);
    else
        for (size_t i = 0; i < count; i++)
            column[rows[i]] = facts[i];
    return crowd->kernels->weigh(facts, newcomers->draws, count) * (2 * (uint64_t)word + 3);
}

static uint32_t draw_goal(const recipe *recipe, uint32_t random_bits) {
    if (!recipe->goal_starts)
        return random_below(random_bits, recipe->goal_count);
    uint32_t goal = 0;
    for (uint32_t left = recipe->goal_count; left > 1; left -= left / 2)
        goal += recipe->goal_starts[goal + left / 2] <= random_bits ? left / 2 : 0;
    return goal;
}

static uint64_t give_goals(const crowd *crowd, const newcomers *newcomers) {
    const recipe recipe = *newcomers->recipe;
    const uint32_t *goal_cursors = newcomers->cursors;
    uint32_t cursors[BLOCK_ROOM];
    uint64_t digest = 0;
    for (size_t i = 0, count = newcomers->selection.count; i < count; i++) {
        uint32_t goal = draw_goal(&recipe, (uint32_t)newcomers->draws[i]);
        cursors[i] = goal_cursors[goal];
        digest += newcomers->draws[i] * (uint32_t)(recipe.goals[goal] + 1);
    }
    crowd->kernels->scatter(crowd->columns.cursors, &newcomers->selection, cursors);
    return digest;
}

static void fill_optional_columns(const crowd *crowd, const newcomers *newcomers) {
    const columns *columns = &crowd->columns;
    size_t count = newcomers->selection.count;
    for (size_t i = 0; columns->keys && i < count; i++)
        columns->keys[newcomers->rows[i]] = newcomers->keys[i];
    for (size_t i = 0; columns->kept && i < count; i++)
        columns->kept[newcomers->rows[i]] = (kept_plan){0};
    FOR_EACH(bars, crowd->bar_words)
        for (size_t i = 0; i < count; i++)
            columns->words[bars->word][newcomers->rows[i]] = 0;
}

static void bring_in(crowd *crowd, newcomers *newcomers, uint32_t worker) {
    const kernels *kernels = crowd->kernels;
    size_t count = newcomers->selection.count;
    kernels->fill(crowd->columns.due, &newcomers->selection, crowd_now(crowd));
    kernels->scatter(crowd->columns.numbers, &newcomers->selection, newcomers->numbers);
    kernels->draw_all(salt_for(crowd->seed, FOR_SPAWN, crowd->tick), newcomers->keys, count,
                      newcomers->draws);

    uint64_t digest = give_goals(crowd, newcomers);
    for (uint32_t word = 0; word < crowd->domain->fact_words; word++)
        digest += give_facts(crowd, newcomers, word);
    fill_optional_columns(crowd, newcomers);
    columns_blank(&crowd->columns, newcomers->rows, count);
    if (crowd->spawn_hook.on_spawn)
        crowd->spawn_hook.on_spawn(crowd->spawn_hook.context, newcomers->recipe, newcomers->rows,
                                   newcomers->keys, count);
    crowd->counts[worker].digest += digest;
}

/* Brings in those of each kind together, in the order in which the kinds first appear. */
static void bring_in_by_kind(const spawning *spawning, const newcomers *all, const uint16_t *kinds,
                             uint32_t worker) {
    bool done[BLOCK_ROOM] = {false};
    for (size_t first = 0; first < all->selection.count; first++) {
        if (done[first])
            continue;
        newcomers alike;
        size_t count = 0;
        for (size_t i = first; i < all->selection.count; i++) {
            alike.rows[count] = all->rows[i];
            alike.numbers[count] = all->numbers[i];
            alike.keys[count] = all->keys[i];
            count += kinds[i] == kinds[first];
            done[i] |= kinds[i] == kinds[first];
        }
        alike.selection = (selection){.rows = alike.rows, .count = count};
        alike.recipe = &spawning->intake->recipes[kinds[first]];
        alike.cursors = spawning->intake->cursors[kinds[first]];
        bring_in(spawning->crowd, &alike, worker);
    }
}

static void spawn_block(const spawning *spawning, newcomers *newcomers, size_t first,
                        uint32_t worker) {
    crowd *crowd = spawning->crowd;
    const columns *columns = &crowd->columns;
    size_t count = newcomers->selection.count;
    /* Rows mostly fill in order, so those that follow are likely to be next. */
    for (size_t row = newcomers->rows[count - 1], end = MIN(row + count, columns->used); row < end;
         row += 8) {
        __builtin_prefetch(&columns->cursors[row], 1);
        __builtin_prefetch(&columns->numbers[row], 1);
        __builtin_prefetch(&columns->due[row], 1);
        if (crowd->domain->fact_words > 0)
            __builtin_prefetch(&columns->words[0][row], 1);
    }
    uint32_t first_number = (uint32_t)(crowd->spawned + first);
    for (uint32_t i = 0; i < (uint32_t)count; i++)
        newcomers->keys[i] = newcomers->numbers[i] = first_number + i;
    const intake *intake = spawning->intake;
    if (intake->keys)
        memcpy(newcomers->keys, intake->keys + first, count * sizeof *newcomers->keys);
    for (size_t i = 0; intake->agents && i < count; i++)
        intake->agents[first + i] = agent_id(newcomers->rows[i], newcomers->numbers[i]);
    newcomers->recipe = intake->recipes;
    newcomers->cursors = intake->cursors[0];
    if (intake->kinds)
        bring_in_by_kind(spawning, newcomers, intake->kinds + first, worker);
    else
        bring_in(crowd, newcomers, worker);
}

static void fill_chunk(const spawning *spawning, const filled_chunk *filled, uint32_t worker) {
    crowd *crowd = spawning->crowd;
    columns *columns = &crowd->columns;
    size_t word = (size_t)filled->chunk * CHUNK_WORDS;
    size_t end_word = MIN(word + CHUNK_WORDS, columns->used / 64);
    for (size_t first = filled->start; first < filled[1].start;) {
        newcomers newcomers;
        size_t wanted = filled[1].start - first, from = word;
        size_t listed = crowd->kernels->list_bits(columns->vacant, &word, end_word,
                                                  MIN(wanted, BLOCK_ROWS), newcomers.rows);
        size_t count = MIN(listed, wanted);
        newcomers.selection = (selection){newcomers.rows, count,
                                          count == listed ? columns->vacant : NULL, from, word};
        spawn_block(spawning, &newcomers, first, worker);
        uint32_t last = newcomers.rows[count - 1];
        for (size_t each = newcomers.rows[0] / 64; each <= last / 64; each++) {
            if (columns->vacant[each] != 0) {
                calendar_mark(due_calendar(columns), each * 64, crowd_now(crowd));
                mark_row(&crowd->marks, each * 64, MARK_WAITING);
            }
            columns->vacant[each] &= each < last / 64 ? 0 : ~lowest_bits(last % 64 + 1);
        }
        first += count;
    }
}

static void fill_chunks(void *context, size_t begin, size_t end, uint32_t worker) {
    const spawning *spawning = context;
    FOR_ARRAY(filled, spawning->crowd->columns.filling + begin, end - begin)
        fill_chunk(spawning, filled, worker);
}

/* Lists in `filling` the chunks that have the lowest `count` vacant rows, and returns how many. */
static size_t find_vacancies(crowd *crowd, size_t count) {
    columns *columns = &crowd->columns;
    size_t listed = 0, found = 0, word = 0;
    for (size_t group = 0; found < count; group++)
        FOR_BITS(chunk, group * 64, columns->open_chunks[group]) {
            size_t end = MIN((chunk + 1) * CHUNK_WORDS, columns->capacity / 64), before = found;
            word = chunk * CHUNK_WORDS;
            found += crowd->kernels->count_bits_up_to(columns->vacant, &word, end, count - found);
            columns->filling[listed] = (filled_chunk){(uint32_t)chunk, (uint32_t)before};
            listed += found > before;
            if (found >= count)
                break;
            bit_clear(columns->open_chunks, chunk);
        }
    columns->filling[listed].start = (uint32_t)count;
    columns_use_up_to(columns, word * 64);
    return listed;
}

void crowd_spawn(crowd *crowd, const intake *intake) {
    size_t count = intake->count;
    if (count == 0)
        return;
    parallel_for(&crowd->team, find_vacancies(crowd, count), count, fill_chunks,
                 &(spawning){crowd, intake});
    crowd->columns.first_cleared = MAX(crowd->columns.first_cleared, crowd->columns.used);
    crowd->columns.population += count;
    crowd->spawned += count;
    crowd->has_unwritten_serials = true;
}
