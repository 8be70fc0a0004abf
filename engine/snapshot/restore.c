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
    dossier dossier;
    columns columns;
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

/* Spreads items out in place, so that each ends in zeros. */
static void widen_items(char *items, size_t count, size_t old_size, size_t size) {
    for (size_t i = count; old_size < size && i-- > 0;) {
        memmove(items + i * size, items + i * old_size, old_size);
        memset(items + i * size + old_size, 0, size - old_size);
    }
}

/* Gives a stored column, if there is one, the size that its items have in this release. */
static throng_status widen_column(restorer *restorer, slot slot, size_t item_size) {
    columns *columns = &restorer->columns;
    attachment *stored = &columns->attached[slot];
    if (!stored->items || stored->item_size == item_size)
        return THRONG_OK;
    if (stored->item_size > item_size)
        return DAMAGED(restorer->error);
    if (!memory_resize(columns->memory, &stored->items, columns->used * stored->item_size,
                       columns->capacity * item_size, 1))
        return OUT_OF_MEMORY(restorer->error);
    widen_items(stored->items, columns->used, stored->item_size, item_size);
    stored->item_size = item_size;
    return THRONG_OK;
}

static throng_status read_list(restorer *restorer, const listed_part *listed) {
    part_header part;
    if (!take_part(restorer, listed->number, &part))
        return THRONG_OK;
    if (part.item_size > listed->item_size || part.item_size < listed->item_size / 4)
        return DAMAGED(restorer->error);
    char *items = arena_allocate(&restorer->arena, part.count * listed->item_size + 8, 1);
    if (!items)
        return OUT_OF_MEMORY(restorer->error);
    read_words(restorer, items, part_bytes(part));
    widen_items(items, part.count, part.item_size, listed->item_size);
    uint32_t count = (uint32_t)part.count;
    memcpy((char *)&restorer->dossier + listed->items_offset, &items, sizeof items);
    memcpy((char *)&restorer->dossier + listed->count_offset, &count, sizeof count);
    return THRONG_OK;
}

static throng_status read_column(restorer *restorer, column_part wanted) {
    columns *columns = &restorer->columns;
    uint32_t slot = wanted.header.number - PART_FIRST_SLOT;
    bool is_optional = slot < SLOT_COUNT || wanted.header.number == PART_KEYS ||
                       wanted.header.number == PART_COMPLETED;
    part_header part;
    if (!take_part(restorer, wanted.header.number, &part))
        return is_optional ? THRONG_OK : DAMAGED(restorer->error);
    if (part.count != wanted.header.count ||
        (slot < SLOT_COUNT ? part.item_size > LARGEST_SLOT_ITEM
                           : part.item_size != wanted.header.item_size))
        return DAMAGED(restorer->error);
    if (slot < SLOT_COUNT)
        columns->attached[slot].item_size = part.item_size;
    void *items;
    memcpy(&items, wanted.items_address, sizeof items);
    if (!items &&
        !memory_resize(columns->memory, wanted.items_address, 0, columns->capacity, part.item_size))
        return OUT_OF_MEMORY(restorer->error);
    memcpy(&items, wanted.items_address, sizeof items);
    read_words(restorer, items, part_bytes(part));
    return THRONG_OK;
}

static throng_status read_parts(restorer *restorer) {
    dossier *dossier = &restorer->dossier;
    for (size_t i = 0; i < listed_part_count; i++)
        TRY(read_list(restorer, &listed_parts[i]));
    if (dossier->settings.count != 1 || dossier->totals.count != 1)
        return DAMAGED(restorer->error);
    if (restorer->header.version == 1 && !split_areas_of_version_1(dossier, &restorer->arena))
        return OUT_OF_MEMORY(restorer->error);
    dossier->memento.totals = *dossier->totals.items;
    uint64_t fact_words = dossier->memento.totals.fact_words, rows = dossier->settings.items->rows;
    if (fact_words > THRONG_MAX_FACT_BITS / 64 || rows % 64 != 0 ||
        rows * (16 + 8 * fact_words) > restorer->header.size)
        return DAMAGED(restorer->error);

    columns *columns = &restorer->columns;
    const domain shape = {.fact_words = (uint32_t)fact_words, .state_words = (uint32_t)fact_words};
    throng_world *world = restorer->world;
    world->crowd.team = team_from(world->def.threads, &world->def.jobs);
    if (!columns_init(columns, &world->memory, &world->crowd.team, &shape) ||
        !columns_reserve(columns, rows))
        return OUT_OF_MEMORY(restorer->error);
    columns->used = rows;
    column_part part;
    for (size_t i = 0; column_part_at(columns, shape.fact_words, i, &part); i++)
        TRY(read_column(restorer, part));
    /* These two are read even if the scenario no longer has areas. */
    TRY(widen_column(restorer, SLOT_VISITORS, sizeof(visitor)));
    TRY(widen_column(restorer, SLOT_CLAIMS, sizeof(claim)));
    for (size_t word = 0; word < rows / 64; word++)
        columns->population += count_bits(~columns->vacant[word]);
    bool whole = restorer->at == restorer->header.size &&
                 restorer->parts_read == restorer->header.part_count &&
                 restorer->checksum == restorer->header.checksum;
    if (!whole || !dossier_is_sound(dossier) || !columns_are_sound(dossier, columns))
        return DAMAGED(restorer->error);
    if (restorer->header.version == 1)
        infer_actions_with_areas(dossier, columns);
    return THRONG_OK;
}

static bool read_heritage(restorer *restorer, throng_normaliser *normaliser, heritage *heritage) {
    const dossier *dossier = &restorer->dossier;
    uint32_t names = 0;
    for (uint32_t i = 0; i < dossier->heritage_names.count; i++)
        names += dossier->heritage_names.items[i] == '\0';
    variable *facts = ARENA_NEW(&restorer->arena, variable, dossier->fact_ranges.count);
    *heritage = (struct heritage){facts, 0, ARENA_NEW(&restorer->arena, const char *, names), 0};
    if (!facts || !heritage->goals)
        return false;
    for (const char *name = dossier->heritage_names.items; names-- > 0; name += strlen(name) + 1) {
        if (heritage->fact_count == dossier->fact_ranges.count) {
            heritage->goals[heritage->goal_count++] = name;
            continue;
        }
        name_buffer buffer;
        text normal = normal_name(normaliser, text_of(name), &buffer);
        const char *kept = arena_text(&restorer->arena, normal.start, normal.length);
        if (!kept)
            return false;
        facts[heritage->fact_count] =
            (variable){.name = kept, .most = dossier->fact_ranges.items[heritage->fact_count]};
        heritage->fact_count++;
    }
    return true;
}

static bool has_old_spellings(const restorer *restorer, const throng_scenario *scenario) {
    return restorer->header.version == 1 && scenario->domain.normaliser;
}

/* What the scenario lacks is dropped, as by an edit. One with nothing in common is a mistake. */
static throng_status compare_scenario(restorer *restorer, const throng_scenario *scenario,
                                      bool *plans_differently) {
    const memento *past = &restorer->dossier.memento;
    scenario_hashes fresh;
    if (!vocabulary_of(scenario, &restorer->arena, &fresh))
        return OUT_OF_MEMORY(restorer->error);
    if (scenario->tick_seconds != past->totals.tick_seconds)
        return REFUSE(restorer->error, "the snapshot's tick is %g s, but this scenario's is %g s",
                      past->totals.tick_seconds, scenario->tick_seconds);
    const struct {
        hashes old, fresh;
    } lists[] = {{past->names.domain.actions, fresh.domain.actions},
                 {past->names.entries, fresh.entries},
                 {past->names.areas, fresh.areas}};
    size_t named = 0, kept[LENGTH(lists)] = {0};
    for (size_t list = 0; list < LENGTH(lists); list++) {
        const uint32_t *numbers =
            match_hashes(&restorer->arena, lists[list].old, lists[list].fresh);
        if (!numbers)
            return OUT_OF_MEMORY(restorer->error);
        named += lists[list].old.count;
        kept[list] = lists[list].old.count - count_unmatched(numbers, lists[list].old.count);
    }
    if (named > 0 && kept[0] + kept[1] + kept[2] == 0)
        return REFUSE(restorer->error, "the snapshot is of another scenario: this one has none of "
                                       "its actions, areas and entries");
    /* Version 1 hashed the logic in another way. */
    *plans_differently = restorer->header.version == 1
                             ? kept[0] < past->actions.count
                             : hash_logic(&scenario->domain, &fresh.domain) != past->totals.logic;
    return scenario->domain.fact_words >= past->totals.fact_words ? THRONG_OK
                                                                  : DAMAGED(restorer->error);
}

/* Just enough of a table of frames for them to be rewritten from. */
static bool lay_out_frames(restorer *restorer, frames *old) {
    uint32_t count = restorer->dossier.frames.count;
    frame *records = ARENA_NEW(&restorer->arena, frame, count);
    for (uint32_t number = 1; records && number < count; number++) {
        saved_frame saved = restorer->dossier.frames.items[number];
        records[number] = (frame){.key = {saved.code, saved.parent, 0}, .action = saved.action};
    }
    old->table.records = records;
    old->table.claimed = old->table.capacity = count;
    return records;
}

static throng_status revive(restorer *restorer, throng_scenario *scenario) {
    throng_world *world = restorer->world;
    const saved_settings *saved = restorer->dossier.settings.items;
    throng_world_def *def = &world->def;
    def->seed = saved->seed;
    def->agents = saved->agents;
    def->planner = saved->planner;
    def->work_limit = saved->work_limit;
    def->work_budget = saved->work_budget;
    def->bar_seconds = saved->bar_seconds;
    def->warmup_seconds = saved->warmup_seconds;
    def->times_journeys = saved->times_journeys;
    def->host_moves = saved->host_moves;
    /* The starting crowd has come, or has lost its entries. */
    throng_world_def from_now_on = *def;
    if (scenario->entry_count == 0)
        from_now_on.agents = THRONG_AS_WRITTEN;
    TRY(check_world_def(scenario, &from_now_on, restorer->error));

    frames old = {0};
    if (!lay_out_frames(restorer, &old) ||
        !world_furnish(world, scenario, restorer->dossier.memento.totals.tick) ||
        (has_old_spellings(restorer, scenario) &&
         !respell_minds(&restorer->dossier, world, &restorer->arena)) ||
        !warn_of_dropped(&restorer->dossier, world, &restorer->arena))
        return OUT_OF_MEMORY(restorer->error);
    for (slot slot = 0; slot < SLOT_COUNT; slot++) {
        const attachment *wanted = &world->crowd.columns.attached[slot];
        if (wanted->items)
            TRY(widen_column(restorer, slot, wanted->item_size));
    }
    if (!world_adopt(world, &restorer->dossier.memento, &restorer->columns, &old, &restorer->arena))
        return OUT_OF_MEMORY(restorer->error);
    return THRONG_OK;
}

/* If plans differ, this is an edit, after which entries leave out goals that cannot be reached. */
static throng_status compile_scenario(restorer *restorer, throng_builder *builder,
                                      throng_scenario **scenario) {
    heritage heritage;
    bool edited = restorer->dossier.settings.items->edited, plans_differently;
    if (!read_heritage(restorer, builder->draft.normaliser, &heritage))
        return OUT_OF_MEMORY(restorer->error);
    TRY(compile_with_heritage(builder, &heritage, edited, scenario, restorer->error));
    if (has_old_spellings(restorer, *scenario) &&
        !respell_vocabulary(&restorer->dossier, *scenario, &restorer->arena))
        return OUT_OF_MEMORY(restorer->error);
    TRY(compare_scenario(restorer, *scenario, &plans_differently));
    if (restorer->header.version == 1) {
        TRY(infer_actions_of_dropped_areas(&restorer->dossier, &restorer->columns, *scenario,
                                           &restorer->arena, restorer->error));
        if (!infer_first_alarm(&restorer->dossier, *scenario))
            return OUT_OF_MEMORY(restorer->error);
    }
    if (edited || !plans_differently)
        return THRONG_OK;
    throng_scenario_release(*scenario);
    *scenario = NULL;
    return compile_with_heritage(builder, &heritage, true, scenario, restorer->error);
}

static throng_status restore(restorer *restorer, throng_builder *builder, size_t size) {
    TRY(read_header(restorer, size));
    TRY(read_parts(restorer));
    TRY(throng_set_note(restorer->world,
                        restorer->dossier.note.count > 0 ? restorer->dossier.note.items : NULL,
                        restorer->error));
    throng_scenario *scenario = NULL;
    throng_status status = compile_scenario(restorer, builder, &scenario);
    if (status == THRONG_OK)
        status = revive(restorer, scenario);
    throng_scenario_release(scenario);
    return status;
}

throng_status throng_restore(throng_builder *builder, const throng_world_def *def,
                             const void *snapshot, size_t size, throng_world **world,
                             throng_error *error) {
    REQUIRE(error, builder && snapshot && world);
    *world = NULL;
    restorer restorer = {.bytes = snapshot, .error = error};
    TRY(world_open(def, &restorer.world, error));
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
