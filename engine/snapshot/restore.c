/* Reading a snapshot. */
#include "snapshot/snapshot.h"

#include <string.h>

#define DAMAGED(error) REFUSE(error, "the snapshot is damaged")

typedef struct restorer {
    throng_world *world;
    arena arena;
    const char *bytes;
    snapshot_header header;
    size_t at;
    uint64_t checksum;
    uint32_t parts_read;
    snapshot_contents contents;
    columns columns;
    scenario_hashes names; /* Of the scenario that it is restored to. */
    throng_error *error;
} restorer;

static throng_status read_header(restorer *restorer, size_t size) {
    snapshot_header *header = &restorer->header;
    if (size == 0 || memcmp(restorer->bytes, SNAPSHOT_MAGIC, MIN(size, sizeof header->magic)) != 0)
        return REFUSE(restorer->error, "this is not a Throng snapshot");
    if (size < sizeof *header)
        return REFUSE(restorer->error, "the snapshot is cut short, after %zu bytes", size);
    memcpy(header, restorer->bytes, sizeof *header);
    if (header->version < 1 || header->version > THRONG_SNAPSHOT_VERSION)
        return REFUSE(restorer->error,
                      "the snapshot is of version %u, and this Throng reads up to version %d",
                      header->version, THRONG_SNAPSHOT_VERSION);
    if (size < header->size)
        return REFUSE(restorer->error, "the snapshot is cut short: it has %zu of its %zu bytes",
                      size, (size_t)header->size);
    restorer->at = sizeof *header;
    return size == header->size ? THRONG_OK : DAMAGED(restorer->error);
}

static void read_words(restorer *restorer, void *to, size_t size) {
    restorer->checksum += restorer->world->kernels->copy_and_sum(to, restorer->bytes + restorer->at,
                                                                 size / 8, restorer->at / 8);
    restorer->at += size;
}

/* Reads the header of the next part, if all of the part is there. */
static bool peek_part(const restorer *restorer, part_header *part) {
    size_t left = restorer->header.size - restorer->at;
    if (left < sizeof *part)
        return false;
    memcpy(part, restorer->bytes + restorer->at, sizeof *part);
    return part->item_size > 0 && part->count <= UINT32_MAX &&
           part->count * part->item_size <= left && part_bytes(*part) <= left - sizeof *part;
}

/* Parts come in the order in which they are asked for, so one that is not next is absent. */
static bool take_part(restorer *restorer, uint32_t number, part_header *part) {
    if (!peek_part(restorer, part) || part->number != number)
        return false;
    read_words(restorer, part, sizeof *part);
    restorer->parts_read++;
    return true;
}

/* Reads a part into room for items of `size` bytes. Items that have grown since end in zeros. */
static void read_items(restorer *restorer, part_header part, char *items, size_t size) {
    read_words(restorer, items, part_bytes(part));
    for (size_t i = part.count; part.item_size < size && i-- > 0;) {
        memmove(items + i * size, items + i * part.item_size, part.item_size);
        memset(items + i * size + part.item_size, 0, size - part.item_size);
    }
}

static throng_status read_list(restorer *restorer, const part_def *def) {
    part_header part;
    if (!take_part(restorer, def->number, &part))
        return THRONG_OK;
    if (part.item_size > def->item_size || part.item_size < def->item_size / 4)
        return DAMAGED(restorer->error);
    char *items = arena_allocate(&restorer->arena, part.count * def->item_size + 8, 1);
    TRY_MEMORY(restorer->error, items);
    read_items(restorer, part, items, def->item_size);
    uint32_t count = (uint32_t)part.count;
    memcpy((char *)&restorer->contents + def->items_offset, &items, sizeof items);
    memcpy((char *)&restorer->contents + def->count_offset, &count, sizeof count);
    return THRONG_OK;
}

static throng_status read_column(restorer *restorer, column_part wanted) {
    const columns *columns = &restorer->columns;
    part_header part;
    if (!take_part(restorer, wanted.number, &part))
        return wanted.is_optional ? THRONG_OK : DAMAGED(restorer->error);
    if (part.count != wanted.count || part.item_size > wanted.item_size)
        return DAMAGED(restorer->error);
    if (!pointer_at(wanted.address))
        TRY_MEMORY(restorer->error, memory_resize(columns->memory, wanted.address, 0,
                                                  columns->capacity, wanted.item_size));
    read_items(restorer, part, pointer_at(wanted.address), wanted.item_size);
    return THRONG_OK;
}

static throng_status read_parts(restorer *restorer) {
    snapshot_contents *contents = &restorer->contents;
    for (const part_def *def = NULL; (def = next_part_def(def));)
        TRY(read_list(restorer, def));
    if (contents->settings.count != 1 || contents->totals.count != 1)
        return DAMAGED(restorer->error);
    if (restorer->header.version == 1)
        TRY_MEMORY(restorer->error, split_areas_of_version_1(contents, &restorer->arena));
    if (contents->journeys_of_version_1.count > 0)
        TRY_MEMORY(restorer->error, split_journeys_of_version_1(contents, &restorer->arena));
    contents->state.totals = *contents->totals.items;
    uint64_t fact_words = contents->state.totals.fact_words, rows = contents->settings.items->rows;
    if (fact_words > THRONG_MAX_FACT_BITS / 64 || rows % 64 != 0 ||
        rows * (16 + 8 * fact_words) > restorer->header.size)
        return DAMAGED(restorer->error);

    columns *columns = contents->state.columns = &restorer->columns;
    const domain shape = {.fact_words = (uint32_t)fact_words, .state_words = (uint32_t)fact_words};
    throng_world *world = restorer->world;
    world->crowd.team = team_from(world->def.threads, &world->def.jobs);
    TRY_MEMORY(restorer->error,
               columns_init(columns, &world->memory, &world->crowd.team, world->kernels, &shape) &&
                   columns_reserve(columns, rows));
    describe_slots(columns);
    columns->used = rows;
    column_part part;
    for (size_t i = 0; column_part_at(columns, shape.fact_words, i, &part); i++)
        TRY(read_column(restorer, part));
    for (size_t word = 0; word < rows / 64; word++)
        columns->population += count_bits(~columns->vacant[word]);
    bool whole = restorer->at == restorer->header.size &&
                 restorer->parts_read == restorer->header.part_count &&
                 restorer->checksum == restorer->header.checksum;
    bool has_whole_note =
        contents->note.count == 0 || contents->note.items[contents->note.count - 1] == '\0';
    if (!whole || !has_whole_note || !pinned_facts_are_valid(&contents->pinned) ||
        !systems_are_valid(&contents->state))
        return DAMAGED(restorer->error);
    if (restorer->header.version == 1)
        infer_actions_with_areas(contents);
    return THRONG_OK;
}

/* What the scenario lacks is dropped, as by an edit. One with nothing in common is a mistake. */
static throng_status compare_scenario(restorer *restorer, const throng_scenario *scenario,
                                      bool *plans_differently) {
    const saved_state *saved = &restorer->contents.state;
    const scenario_hashes fresh = restorer->names;
    if (scenario->tick_seconds != saved->totals.tick_seconds)
        return REFUSE(restorer->error, "the snapshot's tick is %g s, but this scenario's is %g s",
                      saved->totals.tick_seconds, scenario->tick_seconds);
    const struct {
        hashes old, fresh;
    } lists[] = {{saved->names.domain.actions, fresh.domain.actions},
                 {saved->names.entries, fresh.entries},
                 {saved->names.areas, fresh.areas}};
    size_t named = 0, kept[LENGTH(lists)] = {0};
    for (size_t list = 0; list < LENGTH(lists); list++) {
        const uint32_t *numbers =
            match_hashes(&restorer->arena, lists[list].old, lists[list].fresh);
        TRY_MEMORY(restorer->error, numbers);
        named += lists[list].old.count;
        kept[list] = lists[list].old.count - count_unmatched(numbers, lists[list].old.count);
    }
    if (named > 0 && kept[0] + kept[1] + kept[2] == 0)
        return REFUSE(restorer->error, "the snapshot is of another scenario: this one has none of "
                                       "its actions, areas and entries");
    /* Version 1 hashed the logic in another way. */
    *plans_differently = restorer->header.version == 1
                             ? kept[0] < saved->crowd.actions.count
                             : hash_logic(&scenario->domain, &fresh.domain) != saved->totals.logic;
    return scenario->domain.fact_words >= saved->totals.fact_words ? THRONG_OK
                                                                   : DAMAGED(restorer->error);
}

static throng_status rebuild_world(restorer *restorer, throng_scenario *scenario) {
    throng_world *world = restorer->world;
    const saved_settings *saved = restorer->contents.settings.items;
    throng_world_def *def = &world->def;
    def->seed = saved->seed;
    def->agents = saved->agents;
    def->planner = saved->planner;
    def->work_limit = saved->work_limit;
    def->work_budget = saved->work_budget;
    def->moves_per_tick = saved->moves_per_tick;
    def->bar_seconds = saved->bar_seconds;
    def->warmup_seconds = saved->warmup_seconds;
    def->times_journeys = saved->times_journeys;
    def->host_moves = saved->host_moves;
    /* The starting crowd has come, or has lost its entries. */
    throng_world_def from_now_on = *def;
    if (scenario->entry_count == 0)
        from_now_on.agents = THRONG_AS_WRITTEN;
    TRY(check_world_def(scenario, &from_now_on, restorer->error));

    world->area_needs = saved_venue_of(&restorer->contents.state.places)->needs;
    frames old = {0};
    const saved_state *state = &restorer->contents.state;
    arena *arena = &restorer->arena;
    bool is_restored = frames_load(state->crowd.frames, arena, &old) &&
                       warn_of_dropped(&restorer->contents, scenario, &restorer->names, arena) &&
                       systems_init(world, scenario, state->totals.crowd.tick) &&
                       systems_migrate(world, &restorer->names, state, &old, arena);
    TRY_MEMORY(restorer->error, is_restored);
    return check_created_names(world, scenario, restorer->error);
}

/* If plans differ, this is an edit, after which entries leave out goals that cannot be reached. */
static throng_status compile_scenario(restorer *restorer, throng_builder *builder,
                                      throng_scenario **scenario) {
    const pinned_facts *pinned = &restorer->contents.pinned;
    arena *arena = &restorer->arena;
    bool edited = restorer->contents.settings.items->edited, plans_differently;
    TRY(compile_with_pinned_facts(builder, pinned, edited, arena, scenario, restorer->error));
    TRY_MEMORY(restorer->error, hash_scenario(*scenario, arena, &restorer->names));
    if (restorer->header.version == 1 && builder->draft.normaliser)
        TRY_MEMORY(restorer->error,
                   respell_names(&restorer->contents, *scenario, &restorer->names, arena));
    TRY(compare_scenario(restorer, *scenario, &plans_differently));
    if (!edited && plans_differently) {
        throng_scenario_release(*scenario);
        *scenario = NULL;
        TRY(compile_with_pinned_facts(builder, pinned, true, arena, scenario, restorer->error));
    }
    if (restorer->header.version > 1)
        return THRONG_OK;
    /* These two may warn, so they come once the scenario is the one that the world will have. */
    TRY(infer_actions_of_dropped_areas(&restorer->contents, *scenario, &restorer->names, arena,
                                       restorer->error));
    return infer_first_alarm(&restorer->contents, *scenario, restorer->error);
}

static throng_status restore(restorer *restorer, throng_builder *builder, size_t size) {
    TRY(read_header(restorer, size));
    TRY(read_parts(restorer));
    if (restorer->contents.note.count > 0)
        TRY(throng_set_note(restorer->world, restorer->contents.note.items, restorer->error));
    throng_scenario *scenario = NULL;
    throng_status status = compile_scenario(restorer, builder, &scenario);
    if (status == THRONG_OK)
        status = rebuild_world(restorer, scenario);
    throng_scenario_release(scenario);
    return status;
}

throng_status throng_restore(throng_builder *builder, const throng_world_def *def,
                             const void *snapshot, size_t size, throng_world **world,
                             throng_error *error) {
    REQUIRE(error, builder && snapshot && world);
    *world = NULL;
    restorer restorer = {.bytes = snapshot, .error = error};
    TRY(world_allocate(def, &restorer.world, error));
    restorer.arena.memory = &restorer.world->memory;
    throng_status status = restore(&restorer, builder, size);
    if (restorer.columns.memory)
        columns_release(&restorer.columns);
    arena_release(&restorer.arena);
    if (status == THRONG_OK)
        *world = restorer.world;
    else
        throng_world_destroy(restorer.world);
    return status;
}

const char *throng_snapshot_note(const void *snapshot, size_t size) {
    restorer restorer = {.bytes = snapshot};
    if (!snapshot || read_header(&restorer, size) != THRONG_OK)
        return NULL;
    for (part_header part; peek_part(&restorer, &part);
         restorer.at += sizeof part + part_bytes(part)) {
        const char *items = restorer.bytes + restorer.at + sizeof part;
        if (part.number == PART_NOTE)
            return memchr(items, '\0', part.count) ? items : NULL;
    }
    return NULL;
}
