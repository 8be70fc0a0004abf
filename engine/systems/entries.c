#include "systems/entries.h"

enum { DRAWN_AT_ONCE = 1 << 14 };

static uint64_t gap_draw(const entry *entry, uint64_t seed, uint64_t gap) {
    return salt_for(seed ^ entry->salt, FOR_ARRIVAL, gap);
}

static double draw_gap(door *door, const entry *entry, uint64_t seed) {
    return random_exponential(gap_draw(entry, seed, door->gaps_drawn++));
}

/* Takes the same gaps many at a time, as long as they all lie within this tick. */
static void draw_gaps_in_bulk(door *door, const entry *entry, uint64_t seed) {
    while (door->until_next < -SUMMED_DRAWS) {
        uint64_t draws[SUMMED_DRAWS];
        for (int i = 0; i < SUMMED_DRAWS; i++)
            draws[i] = gap_draw(entry, seed, door->gaps_drawn + i);
        double until_next = door->until_next + random_exponential_sum(draws);
        if (until_next > 0)
            return;
        door->until_next = until_next;
        door->gaps_drawn += SUMMED_DRAWS;
        door->waiting += SUMMED_DRAWS;
    }
}

static bool is_mixed(const entry *entry) {
    return entry->recipe_count > 1 || entry->has_groups;
}

/* Rounds the running total, so that the shares add up exactly. Equal, if no entry has agents. */
static void share_out(arrivals *arrivals, uint64_t agents) {
    const throng_scenario *scenario = arrivals->scenario;
    uint64_t written = 0, counted = 0, shared = 0;
    for (uint32_t i = 0; i < scenario->entry_count; i++)
        written += scenario->entries[i].agents;
    uint64_t whole = written ? written : scenario->entry_count;
    agents = agents == THRONG_AS_WRITTEN ? written : agents;
    for (uint32_t i = 0; i < scenario->entry_count; i++) {
        counted += written ? scenario->entries[i].agents : 1;
        arrivals->doors[i].waiting = (agents * counted + whole / 2) / whole - shared;
        shared += arrivals->doors[i].waiting;
    }
}

static bool init_starts(arrivals *arrivals, uint32_t index) {
    const entry *entry = &arrivals->scenario->entries[index];
    uint32_t **cursors = ARENA_NEW(&arrivals->arena, uint32_t *, entry->recipe_count);
    arrivals->starts[index] = (starts){cursors, THRONG_NONE};
    for (uint32_t kind = 0; cursors && kind < entry->recipe_count; kind++)
        if (!(cursors[kind] =
                  ARENA_NEW(&arrivals->arena, uint32_t, entry->recipes[kind].goal_count)))
            return false;
    if (is_mixed(entry) && !arrivals->keys) {
        arrivals->kinds = ARENA_NEW(&arrivals->arena, uint16_t, DRAWN_AT_ONCE + THRONG_MAX_GROUP);
        arrivals->keys = ARENA_NEW(&arrivals->arena, uint64_t, DRAWN_AT_ONCE + THRONG_MAX_GROUP);
        return cursors && arrivals->kinds && arrivals->keys;
    }
    return cursors;
}

bool arrivals_init(arrivals *arrivals, const throng_scenario *scenario, crowd *crowd,
                   uint64_t agents) {
    *arrivals = (struct arrivals){.scenario = scenario, .arena.memory = crowd->memory};
    arrivals->doors = ARENA_NEW(&arrivals->arena, door, scenario->entry_count);
    arrivals->starts = ARENA_NEW(&arrivals->arena, starts, scenario->entry_count);
    if (!arrivals->doors || !arrivals->starts)
        return false;
    for (uint32_t i = 0; i < scenario->entry_count; i++) {
        door *door = &arrivals->doors[i];
        door->until_next = draw_gap(door, &scenario->entries[i], crowd->seed);
        door->open = !scenario->entries[i].starts_closed;
        if (!init_starts(arrivals, i))
            return false;
    }
    share_out(arrivals, agents);
    return true;
}

void arrivals_release(arrivals *arrivals, memory *memory) {
    arena_release(&arrivals->arena);
    memory_release(memory, arrivals->coming.items);
    memory_release(memory, arrivals->reported.items);
}

uint64_t arrivals_waiting(const arrivals *arrivals) {
    uint64_t waiting = 0;
    for (uint32_t i = 0; i < arrivals->scenario->entry_count; i++)
        waiting += arrivals->doors[i].waiting;
    return waiting;
}

/* How many of the rows are from before `tick`. */
static size_t count_before(const dated *rows, size_t count, uint64_t tick) {
    size_t before = 0;
    while (before < count) {
        size_t middle = (before + count) / 2;
        if (rows[middle].tick < tick)
            before = middle + 1;
        else
            count = middle;
    }
    return before;
}

bool has_more_to_come(const entry *entry, uint64_t tick) {
    if (entry->recipe_count == 0)
        return false;
    for (size_t i = MAX(count_before(entry->rates, entry->rate_count, tick), 1) - 1;
         i < entry->rate_count; i++)
        if (entry->rates[i].value > 0)
            return true;
    return count_before(entry->timetable, entry->timetable_count, tick) < entry->timetable_count;
}

bool arrivals_are_over(const arrivals *arrivals, uint64_t tick) {
    for (uint32_t i = 0; i < arrivals->scenario->entry_count; i++) {
        const entry *entry = &arrivals->scenario->entries[i];
        bool may_open = arrivals->doors[i].open || entry->last_opening >= tick;
        if (arrivals->doors[i].waiting > 0 || (may_open && has_more_to_come(entry, tick)))
            return false;
    }
    return true;
}

static party_odds draw_party(const entry *entry, uint64_t random_bits) {
    double drawn = random_unit(random_bits);
    uint32_t party = 0;
    for (uint32_t left = entry->party_count; left > 1; left -= left / 2)
        party += entry->parties[party + left / 2 - 1].sum <= drawn ? left / 2 : 0;
    return entry->parties[party];
}

static uint64_t party_salt(const entry *entry, const crowd *crowd) {
    return salt_for(crowd->seed ^ entry->salt, FOR_PARTY, 0);
}

/* A tick takes in those who arrived since the last, so tick 0 has no Poisson arrivals. */
void arrivals_draw(arrivals *arrivals, const crowd *crowd) {
    for (uint32_t i = 0; i < arrivals->scenario->entry_count; i++) {
        const entry *entry = &arrivals->scenario->entries[i];
        door *door = &arrivals->doors[i];
        if (!door->open || entry->recipe_count == 0)
            continue;
        if (crowd->tick > 0)
            door->until_next -=
                entry->rates[count_before(entry->rates, entry->rate_count, crowd->tick) - 1].value;
        if (!entry->has_groups)
            draw_gaps_in_bulk(door, entry, crowd->seed);
        for (uint64_t party = door->parties_seen; door->until_next <= 0; party++) {
            door->until_next += draw_gap(door, entry, crowd->seed);
            door->waiting += entry->has_groups
                                 ? draw_party(entry, draw(party_salt(entry, crowd), party)).size
                                 : 1;
        }
        for (size_t row = count_before(entry->timetable, entry->timetable_count, crowd->tick);
             row < entry->timetable_count && entry->timetable[row].tick == crowd->tick; row++)
            door->waiting += (uint64_t)entry->timetable[row].value;
    }
}

static bool prepare_entry(arrivals *arrivals, crowd *crowd, uint32_t index) {
    const entry *entry = &arrivals->scenario->entries[index];
    starts *starts = &arrivals->starts[index];
    for (uint32_t kind = 0;
         starts->as_of != crowd->planner.compactions && kind < entry->recipe_count; kind++)
        if (!crowd_prepare_recipe(crowd, &entry->recipes[kind], starts->cursors[kind]))
            return false;
    starts->as_of = crowd->planner.compactions;
    return VECTOR_RESERVE(crowd->memory, &arrivals->coming, arrivals->coming.count + 1);
}

/* A group's members share one key, and so every draw: that is what keeps them together. Agents with
 * keys from the host are in a group only with those that have the same key. */
static void spawn_mixed(arrivals *arrivals, crowd *crowd, uint32_t index, intake all) {
    const entry *entry = &arrivals->scenario->entries[index];
    uint64_t salt = party_salt(entry, crowd);
    for (size_t done = 0; done < all.count;) {
        intake some = {0,
                       all.recipes,
                       all.cursors,
                       arrivals->kinds,
                       arrivals->keys,
                       all.agents ? all.agents + done : NULL};
        while (some.count < DRAWN_AT_ONCE && done < all.count) {
            party_odds party =
                draw_party(entry, all.keys ? draw(~salt, all.keys[done])
                                           : draw(salt, arrivals->doors[index].parties_seen++));
            uint64_t key = all.keys ? all.keys[done] : (uint32_t)(crowd->spawned + some.count);
            for (size_t end = MIN(done + (all.keys ? 1 : party.size), all.count); done < end;
                 done++) {
                arrivals->kinds[some.count] = party.kind;
                arrivals->keys[some.count++] = key;
            }
        }
        crowd_spawn(crowd, &some);
    }
}

throng_status arrivals_spawn(arrivals *arrivals, crowd *crowd, const throng_spawn_def *def,
                             const recipe *recipe, throng_agent *agents, throng_error *error) {
    if (def->count > THRONG_MAX_AGENTS - crowd->columns.population)
        return FAIL(error, THRONG_LIMIT, "a world may have at most %d agents", THRONG_MAX_AGENTS);
    if (recipe) {
        uint32_t cursor, *cursors = &cursor;
        if (!crowd_prepare_recipe(crowd, recipe, cursors) ||
            !crowd_prepare_rows(crowd, def->count, def->keys))
            return OUT_OF_MEMORY(error);
        crowd_spawn(crowd, &(intake){def->count, recipe, &cursors, NULL, def->keys, agents});
        return THRONG_OK;
    }

    const entry *entry = &arrivals->scenario->entries[def->entry];
    if (entry->recipe_count == 0)
        return FAIL(error, THRONG_NO_PLAN,
                    "since the last edit, none of this entry's goals can be reached");
    if (!prepare_entry(arrivals, crowd, def->entry) ||
        !crowd_prepare_rows(crowd, def->count, def->keys || entry->has_groups))
        return OUT_OF_MEMORY(error);
    arrivals->coming.items[arrivals->coming.count] =
        (throng_arrival){def->entry, (uint32_t)crowd->spawned, (uint32_t)def->count};
    arrivals->coming.count += def->count > 0;
    intake intake = {def->count, entry->recipes, arrivals->starts[def->entry].cursors,
                     NULL,       def->keys,      agents};
    if (is_mixed(entry))
        spawn_mixed(arrivals, crowd, def->entry, intake);
    else
        crowd_spawn(crowd, &intake);
    return THRONG_OK;
}

bool arrivals_admit(arrivals *arrivals, crowd *crowd) {
    for (uint32_t i = 0; i < arrivals->scenario->entry_count; i++) {
        door *door = &arrivals->doors[i];
        if (door->waiting > 0 &&
            arrivals_spawn(
                arrivals, crowd,
                &(throng_spawn_def){
                    .count = MIN(door->waiting, THRONG_MAX_AGENTS - crowd->columns.population),
                    .entry = i},
                NULL, NULL, NULL) == THRONG_NO_MEMORY)
            return false;
        door->waiting = 0;
    }
    return true;
}

void arrivals_report(arrivals *arrivals) {
    SWAP(arrivals->reported, arrivals->coming);
    arrivals->coming.count = 0;
}
