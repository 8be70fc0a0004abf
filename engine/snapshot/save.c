/* Writing a snapshot. */
#include "snapshot/snapshot.h"

#include <string.h>

typedef struct writer {
    const kernels *kernels;
    char *buffer; /* If null, the writer only measures. */
    size_t size;
    uint32_t part_count;
    uint64_t checksum;
} writer;

static void write_words(writer *writer, const void *bytes, size_t size) {
    if (writer->buffer)
        writer->checksum += writer->kernels->copy_and_sum(writer->buffer + writer->size, bytes,
                                                          size / 8, writer->size / 8);
    writer->size += size;
}

static void write_part(writer *writer, part_header header, const void *items) {
    size_t bytes = header.count * header.item_size;
    uint64_t last = 0;
    write_words(writer, &header, sizeof header);
    write_words(writer, items, bytes / 8 * 8);
    if (bytes % 8 != 0 && writer->buffer)
        memcpy(&last, (const char *)items + bytes / 8 * 8, bytes % 8);
    write_words(writer, &last, part_bytes(header) - bytes / 8 * 8);
    writer->part_count++;
}

/* The live cursors keep their numbers, so that the profile table stays warm. */
static void write_cursors(writer *writer, column_part part, const renumbering *renumbering) {
    const uint32_t *cursors = pointer_at(part.address);
    uint32_t block[1024];
    write_words(writer, &(part_header){part.number, part.item_size, part.count},
                sizeof(part_header));
    for (size_t first = 0; first < part.count; first += LENGTH(block)) {
        size_t count = MIN(LENGTH(block), part.count - first);
        for (size_t i = 0; i < count; i++)
            block[i] = renumbering->numbers[cursors[first + i]];
        write_words(writer, block, count * sizeof *block);
    }
    writer->part_count++;
}

static void write_parts(writer *writer, const snapshot_contents *contents, columns *columns,
                        const renumbering *cursors) {
    writer->size = sizeof(snapshot_header);
    for (const part_def *def = NULL; (def = next_part_def(def));) {
        uint32_t count;
        memcpy(&count, (const char *)contents + def->count_offset, sizeof count);
        if (count > 0)
            write_part(writer, (part_header){def->number, def->item_size, count},
                       pointer_at((const char *)contents + def->items_offset));
    }
    column_part part;
    for (size_t i = 0;
         column_part_at(columns, (uint32_t)contents->state.totals.fact_words, i, &part); i++)
        if (part.address == &columns->cursors && writer->buffer && cursors->changes)
            write_cursors(writer, part, cursors);
        else if (pointer_at(part.address) && !part.is_derived)
            write_part(writer, (part_header){part.number, part.item_size, part.count},
                       pointer_at(part.address));
}

static bool list_contents(const throng_world *world, arena *arena, snapshot_contents *contents) {
    const throng_world_def *def = &world->def;
    if (!systems_save(world, arena, &contents->state) ||
        !list_spellings(world->scenario, arena, contents) ||
        !list_pinned_facts(world->domain, arena, &contents->pinned) ||
        !NEW_LIST(arena, &contents->settings, 1))
        return false;
    *contents->settings.items = (saved_settings){.seed = def->seed,
                                                 .agents = def->agents,
                                                 .work_limit = def->work_limit,
                                                 .work_budget = def->work_budget,
                                                 .moves_per_tick = def->moves_per_tick,
                                                 .bar_seconds = def->bar_seconds,
                                                 .warmup_seconds = def->warmup_seconds,
                                                 .planner = (uint8_t)def->planner,
                                                 .times_journeys = def->times_journeys,
                                                 .host_moves = def->host_moves,
                                                 .edited = world->scenario->edited,
                                                 .rows = (uint32_t)world->crowd.columns.used};
    contents->totals.items = &contents->state.totals;
    contents->totals.count = 1;
    contents->note.items = world->note;
    contents->note.count = world->note ? (uint32_t)strlen(world->note) + 1 : 0;
    /* Until frames_save has listed those in use, this is enough to measure by. */
    contents->state.crowd.frames.count = table_count(&world->crowd.planner.frames.table);
    return true;
}

static throng_status save(throng_world *world, arena *arena, writer *writer, size_t capacity,
                          renumbering *cursors, throng_error *error) {
    columns *columns = &world->crowd.columns;
    snapshot_contents contents = {0};
    struct writer measurer = {0};
    TRY_MEMORY(error, list_contents(world, arena, &contents));
    if (writer->buffer)
        TRY_MEMORY(error, frames_save(&world->crowd.planner.frames, columns->cursors, columns->used,
                                      arena, &contents.state.crowd.frames, cursors));
    write_parts(&measurer, &contents, columns, cursors);
    writer->size = measurer.size;
    if (!writer->buffer)
        return THRONG_OK;
    if (capacity < measurer.size)
        return REFUSE(error, "the snapshot takes %zu bytes, but the buffer has %zu", measurer.size,
                      capacity);

    crowd_clear_unwritten_serials(&world->crowd);
    write_parts(writer, &contents, columns, cursors);
    snapshot_header header = {.version = THRONG_SNAPSHOT_VERSION,
                              .part_count = writer->part_count,
                              .size = writer->size,
                              .checksum = writer->checksum};
    memcpy(header.magic, SNAPSHOT_MAGIC, sizeof header.magic);
    memcpy(writer->buffer, &header, sizeof header);
    return THRONG_OK;
}

throng_status throng_save(throng_world *world, void *buffer, size_t capacity, size_t *size,
                          throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, size);
    arena arena = {.memory = &world->memory};
    writer writer = {world->kernels, .buffer = buffer};
    renumbering cursors = {0};
    throng_status status = save(world, &arena, &writer, capacity, &cursors, error);
    memory_release(&world->memory, cursors.numbers);
    arena_release(&arena);
    *size = writer.size;
    return status;
}

throng_status throng_set_note(throng_world *world, const char *note, throng_error *error) {
    size_t size = note ? strlen(note) + 1 : 0;
    REQUIRE(error, world && size <= UINT32_MAX);
    char *copy = note ? memory_allocate(&world->memory, size, 1) : NULL;
    TRY_MEMORY(error, copy || !note);
    memory_release(&world->memory, world->note);
    world->note = note ? memcpy(copy, note, size) : NULL;
    return THRONG_OK;
}
