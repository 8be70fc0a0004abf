#include "systems/populations.h"
#include "systems/system.h"

enum { DRAWN_AT_ONCE = 1 << 14 };

static uint64_t gap_draw(const entry *entry, uint64_t seed, uint64_t gap) {
    return salt_for(seed ^ entry->salt, FOR_ARRIVAL, gap);
}

static double draw_gap(entry_state *state, const entry *entry, uint64_t seed) {
    return random_exponential(gap_draw(entry, seed, state->gaps_drawn++));
}

/* Takes the same gaps many at a time, as long as they all lie within this tick. */
static void draw_gaps_in_bulk(entry_state *state, const entry *entry, uint64_t seed) {
    while (state->until_next < -SUMMED_DRAWS) {
        uint64_t draws[SUMMED_DRAWS];
        for (int i = 0; i < SUMMED_DRAWS; i++)
            draws[i] = gap_draw(entry, seed, state->gaps_drawn + i);
        double until_next = state->until_next + random_exponential_sum(draws);
        if (until_next > 0)
            return;
        state->until_next = until_next;
        state->gaps_drawn += SUMMED_DRAWS;
        state->waiting += SUMMED_DRAWS;
    }
}

static bool is_mixed(const entry *entry) {
    return entry->recipe_count > 1 || entry->has_groups;
}

static void note_waiting(entries *entries, uint32_t index) {
    if (entries->states[index].waiting > 0)
        entries->filled.items[entries->filled.count++] = index;
}

static uint64_t written_agents(const entry *entry) {
    return entry->agents + turns_before(entry->population, 1);
}

/* Rounds the running total, so that the shares add up exactly. Equal, if no entry has agents. An
 * entry's share takes its population's starting rows first, and draws any more. */
static void share_out(entries *entries, uint64_t agents) {
    const throng_scenario *scenario = entries->scenario;
    uint64_t written = 0, counted = 0, shared = 0;
    for (uint32_t i = 0; i < scenario->entry_count; i++)
        written += written_agents(&scenario->entries[i]);
    uint64_t whole = written ? written : scenario->entry_count;
    agents = agents == THRONG_AS_WRITTEN ? written : agents;
    for (uint32_t i = 0; i < scenario->entry_count; i++) {
        counted += written ? written_agents(&scenario->entries[i]) : 1;
        entries->states[i].waiting = (agents * counted + whole / 2) / whole - shared;
        shared += entries->states[i].waiting;
        size_t rows = turns_before(scenario->entries[i].population, 1);
        entries->states[i].turns.count = (uint32_t)MIN(rows, entries->states[i].waiting);
        note_waiting(entries, i);
    }
}

static bool init_starts(entries *entries, arena *arena, uint32_t index) {
    const entry *entry = &entries->scenario->entries[index];
    uint32_t **cursors = ARENA_NEW(arena, uint32_t *, entry->all_recipe_count);
    uint32_t *for_rows =
        ARENA_NEW(arena, uint32_t, entry->population ? entry->population->goals.count : 0);
    entries->starts[index] = (starts){cursors, for_rows, THRONG_NONE};
    bool is_made = cursors && for_rows;
    for (uint32_t kind = 0; is_made && kind < entry->all_recipe_count; kind++)
        is_made = (cursors[kind] = ARENA_NEW(arena, uint32_t, entry->recipes[kind].goal_count));
    if (is_made && is_mixed(entry) && !entries->keys)
        return (entries->kinds = ARENA_NEW(arena, uint16_t, DRAWN_AT_ONCE + THRONG_MAX_GROUP)) &&
               (entries->keys = ARENA_NEW(arena, uint64_t, DRAWN_AT_ONCE + THRONG_MAX_GROUP));
    return is_made;
}

static bool init_entries(throng_world *world) {
    const throng_scenario *scenario = world->scenario;
    crowd *crowd = &world->crowd;
    entries *entries = &world->entries;
    entries->scenario = scenario;
    entries->states = ARENA_NEW(&world->arena, entry_state, scenario->entry_count);
    entries->starts = ARENA_NEW(&world->arena, starts, scenario->entry_count);
    entries->filled.items = ARENA_NEW(&world->arena, uint32_t, scenario->entry_count);
    if (!entries->states || !entries->starts || !entries->filled.items ||
        !crowd_init_items(crowd, &entries->calendar, scenario->entry_count))
        return false;
    for (uint32_t i = 0; i < scenario->entry_count; i++) {
        entry_state *state = &entries->states[i];
        state->until_next = draw_gap(state, &scenario->entries[i], crowd->seed);
        state->counted_from = crowd->tick;
        entries_set_open(entries, i, !scenario->entries[i].starts_closed, crowd->tick);
        if (!init_starts(entries, &world->arena, i))
            return false;
    }
    share_out(entries, crowd->tick == 0 ? world->def.agents : 0);
    return true;
}

/* How many of the rows are from before `tick`. */
static size_t count_before(dated_list rows, uint64_t tick) {
    size_t before = 0, count = rows.count;
    while (before < count) {
        size_t middle = (before + count) / 2;
        if (rows.items[middle].tick < tick)
            before = middle + 1;
        else
            count = middle;
    }
    return before;
}

bool has_more_to_come(const entry *entry, uint64_t tick) {
    /* The starting rows are waiting from the world's creation. */
    if (entry->population &&
        turns_before(entry->population, MAX(tick, 1)) < entry->population->given.rows)
        return true;
    if (entry->recipe_count == 0)
        return false;
    for (size_t i = MAX(count_before(entry->rates, tick), 1) - 1; i < entry->rates.count; i++)
        if (entry->rates.items[i].value > 0)
            return true;
    return count_before(entry->timetable, tick) < entry->timetable.count;
}

bool entries_are_done(const entries *entries, uint64_t tick) {
    for (uint32_t i = 0; i < entries->scenario->entry_count; i++) {
        const entry *entry = &entries->scenario->entries[i];
        bool may_open = entries->states[i].open || entry->last_opening >= tick;
        if (entries->states[i].waiting > 0 || (may_open && has_more_to_come(entry, tick)))
            return false;
    }
    return true;
}

party_odds draw_party(const entry *entry, uint64_t random_bits) {
    double drawn = random_unit(random_bits);
    uint32_t party = 0;
    for (uint32_t left = entry->party_count; left > 1; left -= left / 2)
        party += entry->parties[party + left / 2 - 1].sum <= drawn ? left / 2 : 0;
    return entry->parties[party];
}

uint64_t party_salt(const entry *entry, const crowd *crowd) {
    return salt_for(crowd->seed ^ entry->salt, FOR_PARTY, 0);
}

void entries_set_open(entries *entries, uint32_t entry, bool open, uint64_t tick) {
    entries->states[entry].open = open;
    set_item_tick(&entries->calendar, entry, tick, tick);
}

/* One product, and not a sum over ticks, so that it is the same if ticks are skipped. */
static double left_before(const entry_state *state, uint64_t tick) {
    return state->until_next - state->rate * (double)(tick - state->counted_from);
}

static void count_up_to(entry_state *state, uint64_t tick) {
    state->until_next = left_before(state, tick);
    state->counted_from = tick;
}

static void draw_arrivals(entry_state *state, const entry *entry, const crowd *crowd, double rate) {
    if (rate != state->rate) {
        count_up_to(state, crowd->tick);
        state->rate = rate;
    }
    if (left_before(state, crowd->tick + 1) > 0)
        return;
    count_up_to(state, crowd->tick + 1);
    if (!entry->has_groups)
        draw_gaps_in_bulk(state, entry, crowd->seed);
    for (uint64_t party = state->parties_seen; state->until_next <= 0; party++) {
        state->until_next += draw_gap(state, entry, crowd->seed);
        state->waiting +=
            entry->has_groups ? draw_party(entry, draw(party_salt(entry, crowd), party)).size : 1;
    }
}

/* The next tick with an arrival at the present rate. Rounding may put it a tick early. */
static uint64_t next_arrival(const entry_state *state, uint64_t tick) {
    if (state->rate == 0)
        return NO_TICK;
    double ticks = MIN(state->until_next / state->rate * (1 - 1e-12), 0x1p62);
    return MAX(state->counted_from + (uint64_t)ticks, tick + 1);
}

/* Returns the next tick in which any of the population's rows arrives. */
static uint64_t take_due_rows(entry_state *state, const population *population, uint64_t tick) {
    size_t first = turns_before(population, tick), end = turns_before(population, tick + 1);
    if (state->open && tick > 0) {
        state->turns = (range){(uint32_t)first, (uint32_t)(end - first)};
        state->waiting += state->turns.count;
    }
    return end < population->given.rows ? arrival_tick(population, row_in_turn(population, end))
                                        : NO_TICK;
}

/* A tick takes in those who arrived since the last, so tick 0 has no Poisson arrivals. Returns the
 * next tick in which anyone arrives, or in which the rate or the timetable moves on. */
static uint64_t draw_entry(entry_state *state, const entry *entry, const crowd *crowd) {
    bool admits = state->open && entry->recipe_count > 0;
    size_t rate = count_before(entry->rates, crowd->tick);
    draw_arrivals(state, entry, crowd, admits && rate > 0 ? entry->rates.items[rate - 1].value : 0);
    uint64_t next = next_arrival(state, crowd->tick);
    uint64_t next_row =
        entry->population ? take_due_rows(state, entry->population, crowd->tick) : NO_TICK;
    next = MIN(next, next_row);
    rate += rate == 0 && entry->rates.items->value == 0; /* A first rate of 0 changes nothing. */
    if (rate < entry->rates.count)
        next = MIN(next, entry->rates.items[rate].tick + 1);
    size_t row = count_before(entry->timetable, crowd->tick);
    for (; row < entry->timetable.count && entry->timetable.items[row].tick == crowd->tick; row++)
        state->waiting += admits ? (uint64_t)entry->timetable.items[row].value : 0;
    return row < entry->timetable.count ? MIN(next, entry->timetable.items[row].tick) : next;
}

void entries_draw(entries *entries, const crowd *crowd) {
    if (!find_due_items(&entries->calendar, crowd->tick))
        return;
    FOR_DUE_ITEMS(i, &entries->calendar) {
        uint64_t next = draw_entry(&entries->states[i], &entries->scenario->entries[i], crowd);
        set_item_tick(&entries->calendar, i, next, crowd->tick);
        note_waiting(entries, (uint32_t)i);
    }
}

static bool prepare_entry(entries *entries, crowd *crowd, uint32_t index) {
    const entry *entry = &entries->scenario->entries[index];
    starts *starts = &entries->starts[index];
    for (uint32_t kind = 0;
         starts->as_of != crowd->planner.compactions && kind < entry->all_recipe_count; kind++)
        if (!crowd_prepare_recipe(crowd, &entry->recipes[kind], starts->cursors[kind]))
            return false;
    starts->as_of = crowd->planner.compactions;
    return VECTOR_RESERVE(crowd->memory, &entries->coming, entries->coming.count + 1);
}

/* A group's members share one key, and so every draw: that is what keeps them together. Agents with
 * keys from the host are in a group only with those that have the same key. */
static void spawn_mixed(entries *entries, crowd *crowd, uint32_t index, intake all) {
    const entry *entry = &entries->scenario->entries[index];
    uint64_t salt = party_salt(entry, crowd);
    for (size_t done = 0; done < all.count;) {
        intake some = {.recipes = all.recipes,
                       .cursors = all.cursors,
                       .kinds = entries->kinds,
                       .keys = entries->keys,
                       .agents = all.agents ? all.agents + done : NULL};
        while (some.count < DRAWN_AT_ONCE && done < all.count) {
            party_odds party =
                draw_party(entry, all.keys ? draw(~salt, all.keys[done])
                                           : draw(salt, entries->states[index].parties_seen++));
            uint64_t key = all.keys ? all.keys[done] : (uint32_t)(crowd->spawned + some.count);
            for (size_t end = MIN(done + (all.keys ? 1 : party.size), all.count); done < end;
                 done++) {
                entries->kinds[some.count] = party.kind;
                entries->keys[some.count++] = key;
            }
        }
        crowd_spawn(crowd, &some);
    }
}

/* Gives false, having spawned nobody, if memory ran out. */
static bool spawn_rows(throng_world *world, arriving_rows rows, const entry *entry, intake intake) {
    rows.entry = entry;
    rows.intake = intake;
    if (!prepare_arriving_rows(world, &rows))
        return false;
    spawn_arriving_rows(world, &rows);
    return true;
}

throng_status entries_spawn(throng_world *world, const throng_spawn_def *def, const recipe *recipe,
                            const arriving_rows *rows, throng_agent *agents, throng_error *error) {
    entries *entries = &world->entries;
    crowd *crowd = &world->crowd;
    if (def->count > THRONG_MAX_AGENTS - crowd->columns.population)
        return FAIL(error, THRONG_LIMIT, "a world may have at most %d agents", THRONG_MAX_AGENTS);
    if (recipe) {
        uint32_t cursor, *cursors = &cursor;
        TRY_MEMORY(error, crowd_prepare_recipe(crowd, recipe, cursors) &&
                              crowd_prepare_rows(crowd, def->count, def->keys));
        const intake intake = {def->count, recipe, &cursors, NULL, def->keys, agents};
        if (rows)
            return MEMORY_STATUS(error, spawn_rows(world, *rows, NULL, intake));
        crowd_spawn(crowd, &intake);
        return THRONG_OK;
    }

    const entry *entry = &entries->scenario->entries[def->entry];
    if (entry->recipe_count == 0 && !rows)
        return FAIL(error, THRONG_NO_PLAN,
                    "since the last edit, none of this entry's goals can be reached");
    TRY_MEMORY(error, prepare_entry(entries, crowd, def->entry) &&
                          crowd_prepare_rows(crowd, def->count, def->keys || entry->has_groups));
    entries->coming.items[entries->coming.count] =
        (throng_arrival){def->entry, (uint32_t)crowd->spawned, (uint32_t)def->count};
    intake intake = {def->count, entry->recipes, entries->starts[def->entry].cursors,
                     NULL,       def->keys,      agents};
    if (rows)
        TRY_MEMORY(error, spawn_rows(world, *rows, entry, intake));
    else if (is_mixed(entry))
        spawn_mixed(entries, crowd, def->entry, intake);
    else
        crowd_spawn(crowd, &intake);
    entries->coming.count += def->count > 0;
    return THRONG_OK;
}

/* Gives false if memory ran out. Those for whom the world has no room never come. */
static bool admit(throng_world *world, uint32_t entry, uint64_t count, const arriving_rows *rows) {
    if (count == 0)
        return true;
    const throng_spawn_def def = {
        .count = MIN(count, THRONG_MAX_AGENTS - world->crowd.columns.population), .entry = entry};
    return entries_spawn(world, &def, NULL, rows, NULL, NULL) != THRONG_NO_MEMORY;
}

bool entries_admit(throng_world *world) {
    entries *entries = &world->entries;
    FOR_EACH(index, entries->filled) {
        entry_state *state = &entries->states[*index];
        if (state->turns.count > 0 &&
            !admit(world, *index, state->turns.count,
                   &(arriving_rows){world->scenario->entries[*index].population, state->turns.first,
                                    .goal_cursors = entries->starts[*index].for_rows}))
            return false;
        state->waiting -= state->turns.count;
        state->turns.count = 0;
        if (!admit(world, *index, state->waiting, NULL))
            return false;
        state->waiting = 0;
    }
    entries->filled.count = 0;
    return true;
}

static void release_entries(throng_world *world) {
    RELEASE_ALL(world->arena.memory, world->entries.coming.items, world->entries.reported.items);
    item_calendar_release(&world->entries.calendar, world->arena.memory);
}

static bool save_entries(const throng_world *world, arena *arena, saved_state *saved) {
    saved->coming.items = world->entries.coming.items;
    saved->coming.count = (uint32_t)world->entries.coming.count;
    if (!NEW_LIST(arena, &saved->entries, world->scenario->entry_count))
        return false;
    for (uint32_t i = 0; i < saved->entries.count; i++) {
        const entry_state *state = &world->entries.states[i];
        saved->entries.items[i] =
            (saved_entry){.gaps_drawn = state->gaps_drawn,
                          .parties_seen = state->parties_seen,
                          .until_next = state->until_next,
                          .open = state->open,
                          .starts_closed = world->scenario->entries[i].starts_closed,
                          .rate = state->rate,
                          .uncounted_ticks = world->crowd.tick - state->counted_from};
    }
    return true;
}

static bool entries_are_valid(const saved_state *saved) {
    bool is_valid = saved->entries.count == saved->names.entries.count;
    FOR_EACH(entry, saved->entries)
        is_valid &= entry->rate >= 0 && entry->uncounted_ticks <= saved->totals.crowd.tick &&
                    entry->until_next - entry->rate * (double)entry->uncounted_ticks > 0;
    for (uint32_t i = 0; i < saved->coming.count; i++)
        is_valid &= saved->coming.items[i].entry < saved->entries.count;
    return is_valid;
}

static bool migrate_entries(throng_world *world, migration *from) {
    const saved_state *saved = from->saved;
    FOR_MATCHED(was, now, saved->entries, from->entries) {
        const saved_entry *entry = &saved->entries.items[was];
        entry_state *state = &world->entries.states[now];
        state->gaps_drawn = entry->gaps_drawn;
        state->parties_seen = entry->parties_seen;
        state->until_next = entry->until_next;
        state->rate = entry->rate;
        state->counted_from = world->crowd.tick - entry->uncounted_ticks;
        if (entry->starts_closed == world->scenario->entries[now].starts_closed)
            state->open = entry->open;
    }
    for (uint32_t i = 0; i < saved->coming.count; i++) {
        throng_arrival arrival = saved->coming.items[i];
        if ((arrival.entry = from->entries[arrival.entry]) != THRONG_NONE &&
            !VECTOR_PUSH(&world->memory, &world->entries.coming, arrival))
            return false;
    }
    return true;
}

const system_def entries_system = {.parts = {PART(32, entries), PART(38, coming)},
                                   .init = init_entries,
                                   .release = release_entries,
                                   .save = save_entries,
                                   .is_valid = entries_are_valid,
                                   .prepare = migrate_entries};
