/* Writing a snapshot. */
#include "plan/rewrite.h"
#include "snapshot/snapshot.h"

#include <string.h>

typedef struct writer {
    const kernels *kernels;
    char *buffer; /* Null to measure only. */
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
    if (bytes % 8 != 0)
        write_words(writer,
                    writer->buffer ? memcpy(&last, (const char *)items + bytes / 8 * 8, bytes % 8)
                                   : NULL,
                    sizeof last);
    writer->part_count++;
}

static void *pointer_at(const void *address) {
    void *pointer;
    memcpy(&pointer, address, sizeof pointer);
    return pointer;
}

static void write_parts(writer *writer, const dossier *dossier, columns *columns) {
    writer->size = sizeof(snapshot_header);
    for (const listed_part *part = listed_parts; part < listed_parts + listed_part_count; part++) {
        uint32_t count;
        memcpy(&count, (const char *)dossier + part->count_offset, sizeof count);
        if (count > 0)
            write_part(writer, (part_header){part->number, part->item_size, count},
                       pointer_at((const char *)dossier + part->items_offset));
    }
    column_part part;
    for (size_t i = 0;
         column_part_at(columns, (uint32_t)dossier->memento.totals.fact_words, i, &part); i++)
        if (pointer_at(part.items_address) &&
            part.header.number != PART_FIRST_SLOT + SLOT_QUEUE_NODES)
            write_part(writer, part.header, pointer_at(part.items_address));
}

static const char *heritage_name(const heritage *heritage, uint32_t index) {
    return index < heritage->fact_count ? heritage->facts[index].name
                                        : heritage->goals[index - heritage->fact_count];
}

static bool note_heritage(const domain *domain, arena *arena, dossier *dossier) {
    heritage heritage;
    if (!heritage_of(domain, arena, &heritage))
        return false;
    size_t length = 0, count = heritage.fact_count + heritage.goal_count;
    for (uint32_t i = 0; i < count; i++)
        length += strlen(heritage_name(&heritage, i)) + 1;
    if (!NEW_LIST(arena, &dossier->heritage_names, length) ||
        !NEW_LIST(arena, &dossier->fact_ranges, heritage.fact_count))
        return false;
    char *end = dossier->heritage_names.items;
    for (uint32_t i = 0; i < count; i++) {
        size_t size = strlen(heritage_name(&heritage, i)) + 1;
        end = (char *)memcpy(end, heritage_name(&heritage, i), size) + size;
    }
    for (uint32_t fact = 0; fact < heritage.fact_count; fact++)
        dossier->fact_ranges.items[fact] = heritage.facts[fact].most;
    return true;
}

static bool compile_dossier(const throng_world *world, arena *arena, dossier *dossier) {
    const throng_world_def *def = &world->def;
    if (!memento_of(world, arena, &dossier->memento) ||
        !note_spellings(world->scenario, arena, dossier) ||
        !note_heritage(world->domain, arena, dossier) || !NEW_LIST(arena, &dossier->settings, 1))
        return false;
    *dossier->settings.items = (saved_settings){def->seed,
                                                def->agents,
                                                def->work_limit,
                                                def->work_budget,
                                                def->bar_seconds,
                                                def->warmup_seconds,
                                                (uint8_t)def->planner,
                                                def->times_journeys,
                                                def->host_moves,
                                                world->scenario->edited,
                                                (uint32_t)world->crowd.columns.used};
    dossier->totals.items = &dossier->memento.totals;
    dossier->totals.count = 1;
    dossier->note.items = world->note;
    dossier->note.count = world->note ? (uint32_t)strlen(world->note) + 1 : 0;
    dossier->frames.count = table_count(&world->crowd.planner.frames.table);
    return true;
}

/* Only the frames in use are saved, in an order that threads and caches have no part in. */
static bool note_frames(throng_world *world, arena *arena, dossier *dossier) {
    crowd *crowd = &world->crowd;
    if (!planner_compact(&crowd->planner, crowd->columns.cursors, crowd->columns.kept,
                         crowd->columns.used) ||
        !NEW_LIST(arena, &dossier->frames, table_count(&crowd->planner.frames.table)))
        return false;
    for (uint32_t number = 1; number < dossier->frames.count; number++) {
        const frame *frame = frame_get(&crowd->planner.frames, number);
        dossier->frames.items[number] =
            (saved_frame){frame->key.bits, frame_parent(frame), frame->action};
    }
    return true;
}

/* Spawning leaves the serial unwritten, and whatever was in that memory must not be saved. */
static void clear_unborn_serials(crowd *crowd) {
    columns *columns = &crowd->columns;
    for (uint32_t row = 0; crowd->has_unwritten_serials && row < columns->used; row++)
        if (columns->cursors[row] == 0 || frame_mode_of(frame_of_row(crowd, row)) != FRAME_AT)
            columns->serials[row] = 0;
    crowd->has_unwritten_serials = false;
}

static throng_status save(throng_world *world, arena *arena, writer *writer, size_t capacity,
                          throng_error *error) {
    dossier dossier = {0};
    struct writer measurer = {0};
    if (!compile_dossier(world, arena, &dossier) ||
        (writer->buffer && !note_frames(world, arena, &dossier)))
        return OUT_OF_MEMORY(error);
    write_parts(&measurer, &dossier, &world->crowd.columns);
    writer->size = measurer.size;
    if (!writer->buffer)
        return THRONG_OK;
    if (capacity < measurer.size)
        return REFUSE(error, "the snapshot takes %zu bytes, but the buffer has %zu", measurer.size,
                      capacity);

    clear_unborn_serials(&world->crowd);
    write_parts(writer, &dossier, &world->crowd.columns);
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
    throng_status status = save(world, &arena, &writer, capacity, error);
    arena_release(&arena);
    *size = writer.size;
    return status;
}

throng_status throng_set_note(throng_world *world, const char *note, throng_error *error) {
    size_t size = note ? strlen(note) + 1 : 0;
    REQUIRE(error, world && size <= UINT32_MAX);
    char *copy = note ? memory_allocate(&world->memory, size, 1) : NULL;
    if (note && !copy)
        return OUT_OF_MEMORY(error);
    memory_release(&world->memory, world->note);
    world->note = note ? memcpy(copy, note, size) : NULL;
    return THRONG_OK;
}
