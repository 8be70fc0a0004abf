#include "plan/compaction.h"

#include <string.h>

enum { FIRST_FRAMES = 256, SWEEPS = 6 };

/* Work is counted in cursors looked at. Copying has to outpace the making of frames. */
enum { LEAST_WORK = 1 << 17, NUMBERS_A_UNIT = 4, COPY_WORK = 16, COPIES_PER_NEW_FRAME = 2 };

/* Returns the work that is left, which is 0 unless every old frame now has a number. */
static size_t clear_numbers(compaction *compaction, size_t wanted, size_t work) {
    size_t more = MIN(wanted - compaction->numbers.count, work * NUMBERS_A_UNIT);
    memset(compaction->numbers.items + compaction->numbers.count, 0, more * sizeof(uint32_t));
    compaction->numbers.count += more;
    return work - more / NUMBERS_A_UNIT;
}

/* Copies the frames from `cursor` down that have no copy yet, and leaves them in `chain`. */
static bool copy_frames(compaction *compaction, const frames *old, memory *memory,
                        uint32_t cursor) {
    uint32_t *numbers = compaction->numbers.items;
    compaction->chain.count = 0;
    for (; cursor != 0 && numbers[cursor] == 0; cursor = frame_parent(frame_get(old, cursor)))
        if (!VECTOR_PUSH(memory, &compaction->chain, cursor))
            return false;
    for (size_t i = compaction->chain.count; i-- > 0;) {
        const frame *frame = frame_get(old, compaction->chain.items[i]);
        numbers[compaction->chain.items[i]] = frames_intern_growing(
            &compaction->fresh, memory, numbers[frame_parent(frame)], frame->key.bits);
        if (numbers[compaction->chain.items[i]] == 0)
            return false;
    }
    return true;
}

/* Goes on from `row` until the cursors or the work run out. Returns false if memory did. */
static bool sweep(compaction *compaction, const frames *old, memory *memory,
                  const uint32_t *cursors, size_t count, size_t *work) {
    for (; compaction->row<count && * work> 0; compaction->row++, --*work) {
        uint32_t cursor = cursors[compaction->row];
        if (compaction->numbers.items[cursor] != 0 || cursor == 0)
            continue;
        if (!copy_frames(compaction, old, memory, cursor))
            return false;
        *work -= MIN(compaction->chain.count * COPY_WORK, *work - 1);
    }
    return true;
}

static bool finish(compaction *compaction, frames *frames, memory *memory, uint32_t *cursors,
                   size_t count) {
    compaction->row = 0;
    if (!sweep(compaction, frames, memory, cursors, count, &(size_t){SIZE_MAX}))
        return false;
    for (size_t row = 0; row < count; row++)
        cursors[row] = compaction->numbers.items[cursors[row]];
    SWAP(*frames, compaction->fresh);
    compaction_release(compaction, memory);
    return true;
}

compaction_state compaction_step(compaction *compaction, frames *frames, memory *memory,
                                 uint32_t *cursors, size_t count) {
    uint32_t old_count = table_count(&frames->table);
    size_t made = is_compacting(compaction) ? old_count - compaction->old_count : 0;
    table *fresh = &compaction->fresh.table;
    compaction->fresh.domain = frames->domain;
    if ((fresh->capacity == 0 && !table_resize(fresh, memory, FIRST_FRAMES)) ||
        !VECTOR_RESERVE(memory, &compaction->numbers, frames->table.capacity))
        return COMPACTION_LACKS_MEMORY;
    compaction->old_count = old_count;

    size_t work = LEAST_WORK + made * COPIES_PER_NEW_FRAME * COPY_WORK;
    work = clear_numbers(compaction, old_count, work);
    while (work > 0 && compaction->sweeps < SWEEPS) {
        if (!sweep(compaction, frames, memory, cursors, count, &work))
            return COMPACTION_LACKS_MEMORY;
        if (compaction->row >= count) {
            compaction->row = 0;
            compaction->sweeps++;
        }
    }
    if (work == 0)
        return table_grow_ahead(fresh, memory) ? COMPACTING : COMPACTION_LACKS_MEMORY;
    return finish(compaction, frames, memory, cursors, count) ? COMPACTED : COMPACTION_LACKS_MEMORY;
}

void compaction_release(compaction *compaction, memory *memory) {
    table_release(&compaction->fresh.table, memory);
    RELEASE_ALL(memory, compaction->numbers.items, compaction->chain.items);
    *compaction = (struct compaction){0};
}
