#include "crowd/suspensions.h"

#include "base/assert.h"

enum { FIRST_FRAMES = 256, FIRST_WIDTH = 2, UNUSED_FRAMES_A_CHUNK = 256 };

void push_suspended(const suspensions *suspensions, uint32_t row, uint32_t position) {
    detour_stack first = suspensions->chunks.items[row / CHUNK_ROWS];
    size_t index = row % CHUNK_ROWS;
    ASSERT(first.count[index] < first.width, "the stack has room");
    first.positions[index * first.width + first.count[index]++] = position;
}

uint32_t last_suspended(const suspensions *suspensions, uint32_t row) {
    detour_stack first = suspensions->chunks.items[row / CHUNK_ROWS];
    size_t index = row % CHUNK_ROWS;
    return first.positions[index * first.width + first.count[index] - 1];
}

void pop_suspended(const suspensions *suspensions, uint32_t row) {
    ASSERT(suspended_count(suspensions, row) > 0, "a detour is suspended");
    suspensions->chunks.items[row / CHUNK_ROWS].count[row % CHUNK_ROWS]--;
}

uint32_t position_of_detour(suspensions *suspensions, const frames *frames, uint32_t top) {
    struct frames *own = &suspensions->frames;
    if (frames_are_full(own))
        return 0;
    uint32_t below = frame_parent(frame_get(frames, frames_bottom(frames, top)));
    uint32_t position =
        frames_intern(own, frames_copy(frames, own, top, below, 0), frame_code(FRAME_READY, 0, 0));
    return frames_are_full(own) ? 0 : position;
}

static bool grow_frames(frames *frames, memory *memory) {
    return table_resize(&frames->table, memory, MAX(2 * frames->table.capacity, FIRST_FRAMES));
}

static bool widen(detour_stack *chunk, memory *memory) {
    uint32_t width = MAX(chunk->width + (chunk->width + 1) / 2, FIRST_WIDTH);
    uint32_t *counts = memory_zeroed(memory, CHUNK_ROWS, (1 + (size_t)width) * sizeof *counts);
    if (!counts)
        return false;
    detour_stack wider = {counts, counts + CHUNK_ROWS, width};
    for (size_t row = 0; chunk->count && row < CHUNK_ROWS; row++)
        for (; counts[row] < chunk->count[row]; counts[row]++)
            wider.positions[row * width + counts[row]] =
                chunk->positions[row * chunk->width + counts[row]];
    memory_release(memory, chunk->count);
    *chunk = wider;
    return true;
}

bool suspensions_make_room(suspensions *suspensions, uint32_t row) {
    memory *memory = suspensions->memory;
    if (frames_are_full(&suspensions->frames) && !grow_frames(&suspensions->frames, memory))
        return false;
    while (suspensions->chunks.count <= row / CHUNK_ROWS)
        if (!VECTOR_PUSH(memory, &suspensions->chunks, (detour_stack){0}))
            return false;
    return can_suspend(suspensions, row) ||
           widen(&suspensions->chunks.items[row / CHUNK_ROWS], memory);
}

void suspensions_release(suspensions *suspensions) {
    FOR_EACH(chunk, suspensions->chunks)
        memory_release(suspensions->memory, chunk->count);
    memory_release(suspensions->memory, suspensions->chunks.items);
    table_release(&suspensions->frames.table, suspensions->memory);
}

/* Fills in all but the frames. */
static bool list_positions(const suspensions *suspensions, arena *arena, saved_suspensions *list) {
    size_t rows = suspensions->chunks.count * CHUNK_ROWS, count = 0;
    for (uint32_t row = 0; row < rows; row++)
        count += suspended_count(suspensions, row);
    if (count > UINT32_MAX || !NEW_LIST(arena, &list->rows, count) ||
        !NEW_LIST(arena, &list->positions, count))
        return false;
    for (uint32_t row = 0, at = 0; row < rows; row++)
        for (uint32_t i = 0; i < suspended_count(suspensions, row); i++, at++) {
            list->rows.items[at] = row;
            list->positions.items[at] = stack_of(suspensions, row).positions[i];
        }
    return true;
}

static bool compact(suspensions *suspensions, const saved_suspensions *list) {
    memory *memory = suspensions->memory;
    frames fresh = {.domain = suspensions->frames.domain};
    renumbering moved = {0};
    bool is_copied = grow_frames(&fresh, memory) &&
                     frames_rewrite(&suspensions->frames, &fresh, NULL, memory,
                                    list->positions.items, list->positions.count, &moved);
    if (is_copied) {
        for (uint32_t row = 0; row < suspensions->chunks.count * CHUNK_ROWS; row++)
            if (suspended_count(suspensions, row) > 0)
                renumber_cursors(&moved, stack_of(suspensions, row).positions,
                                 suspended_count(suspensions, row));
        SWAP(suspensions->frames, fresh);
        suspensions->live_frames = table_count(&suspensions->frames.table);
        suspensions->compactions++;
    }
    memory_release(memory, moved.numbers);
    table_release(&fresh.table, memory);
    return is_copied;
}

bool suspensions_tidy(suspensions *suspensions) {
    /* The unused frames that are allowed pay for the compaction. */
    size_t allowed =
        (size_t)2 * suspensions->live_frames + suspensions->chunks.count * UNUSED_FRAMES_A_CHUNK;
    if (table_count(&suspensions->frames.table) <= allowed + FIRST_FRAMES)
        return true;
    arena arena = {.memory = suspensions->memory};
    saved_suspensions list;
    bool is_tidy = list_positions(suspensions, &arena, &list) && compact(suspensions, &list);
    arena_release(&arena);
    return is_tidy;
}

bool suspensions_save(const suspensions *suspensions, arena *arena, saved_suspensions *saved) {
    if (!list_positions(suspensions, arena, saved))
        return false;
    if (saved->positions.count == 0)
        return true;
    renumbering moved = {0};
    bool is_saved = frames_save(&suspensions->frames, saved->positions.items,
                                saved->positions.count, arena, &saved->frames, &moved);
    if (is_saved)
        renumber_cursors(&moved, saved->positions.items, saved->positions.count);
    memory_release(arena->memory, moved.numbers);
    return is_saved;
}

static bool is_in_a_chosen_detour(saved_frames frames, uint32_t number) {
    unsigned mode = saved_mode(frames, number);
    return mode == FRAME_AT || mode == FRAME_READY ||
           (mode == FRAME_GOAL && frames.items[number].parent == 0 &&
            (uint16_t)(frames.items[number].code >> 32) == (THRONG_RESUME | GOAL_CHOSEN));
}

bool saved_suspensions_are_valid(const saved_suspensions *saved, const domain_hashes *names,
                                 const columns *columns) {
    bool is_valid = saved->rows.count == saved->positions.count &&
                    (saved->rows.count == 0 || saved_frames_are_valid(saved->frames, names, 0));
    for (uint32_t number = 1; is_valid && number < saved->frames.count; number++)
        is_valid = is_in_a_chosen_detour(saved->frames, number);
    for (uint32_t i = 0; is_valid && i < saved->rows.count; i++) {
        uint32_t row = saved->rows.items[i], position = saved->positions.items[i];
        is_valid = row < columns->used && !bit_get(columns->vacant, row) &&
                   position < saved->frames.count &&
                   saved_mode(saved->frames, position) == FRAME_READY;
    }
    return is_valid;
}

static bool fill_stacks(suspensions *suspensions, const saved_suspensions *saved,
                        const uint32_t *numbers) {
    for (uint32_t i = 0; i < saved->rows.count; i++) {
        uint32_t row = saved->rows.items[i], position = numbers[saved->positions.items[i]];
        if (frame_mode_of(frame_get(&suspensions->frames, position)) != FRAME_READY)
            continue;
        if (!suspensions_make_room(suspensions, row))
            return false;
        push_suspended(suspensions, row, position);
    }
    suspensions->live_frames = table_count(&suspensions->frames.table);
    return true;
}

bool suspensions_migrate(suspensions *suspensions, const saved_suspensions *saved,
                         const translation *translation, arena *arena) {
    if (saved->rows.count == 0)
        return true;
    frames old = {0};
    renumbering moved = {0};
    bool is_done = frames_load(saved->frames, arena, &old) &&
                   grow_frames(&suspensions->frames, suspensions->memory) &&
                   frames_rewrite(&old, &suspensions->frames, translation, suspensions->memory,
                                  saved->positions.items, saved->positions.count, &moved) &&
                   fill_stacks(suspensions, saved, moved.numbers);
    memory_release(suspensions->memory, moved.numbers);
    return is_done;
}
