#include "plan/frames.h"

uint32_t frames_intern(frames *frames, uint32_t parent, uint64_t code) {
    uint32_t number = table_find(&frames->table, parent, code);
    if (number != 0)
        return number;
    frame frame;
    set_frame(&frame, frames->domain, frame_get(frames, parent), parent, code);
    return table_insert(&frames->table, &frame);
}

static uint32_t frames_add(frames *frames, memory *memory, uint32_t parent, uint64_t code) {
    uint32_t number = frames_intern(frames, parent, code);
    if (number == 0 && table_resize(&frames->table, memory, frames->table.capacity * 2))
        number = frames_intern(frames, parent, code);
    return number;
}

uint32_t frames_start(frames *frames, uint32_t goal, throng_then then, uint32_t resumed) {
    if (goal == THRONG_NONE)
        return frames_intern(frames, 0, frame_code(FRAME_IDLE, 0, 0));
    uint32_t root_step = frames->domain->goals[goal].root_step;
    uint32_t bottom = frames_intern(frames, resumed, frame_code(FRAME_GOAL, goal, (uint16_t)then));
    uint32_t root = bottom ? frames_intern(frames, bottom, frame_code(FRAME_AT, root_step, 0)) : 0;
    return root ? frames_intern(frames, root, frame_code(FRAME_READY, 0, 0)) : 0;
}

typedef struct rewriter {
    const frames *old;
    frames *fresh;
    memory *memory;
    uint32_t *copies; /* By old number; 0 until copied. */
    uint32_t *chain;
} rewriter;

static bool copy_chain(rewriter *rewriter, uint32_t top) {
    size_t length = 0;
    for (uint32_t number = top; number != 0 && rewriter->copies[number] == 0;
         number = frame_parent(frame_get(rewriter->old, number)))
        rewriter->chain[length++] = number;
    while (length > 0) {
        uint32_t number = rewriter->chain[--length];
        const frame *frame = frame_get(rewriter->old, number);
        rewriter->copies[number] =
            frames_add(rewriter->fresh, rewriter->memory, rewriter->copies[frame_parent(frame)],
                       frame->key.bits);
        if (rewriter->copies[number] == 0)
            return false;
    }
    return true;
}

bool frames_rewrite(const frames *old, frames *fresh, memory *memory, uint32_t *cursors,
                    size_t count) {
    uint32_t old_count = table_count(&old->table);
    uint32_t *copies = memory_zeroed(memory, (size_t)old_count * 2, sizeof *copies);
    if (!copies)
        return false;
    rewriter rewriter = {old, fresh, memory, copies, copies + old_count};
    bool copied = true;
    for (size_t i = 0; i < count && copied; i++)
        copied = copies[cursors[i]] != 0 || copy_chain(&rewriter, cursors[i]);
    for (size_t i = 0; i < count && copied; i++)
        cursors[i] = copies[cursors[i]];
    memory_release(memory, copies);
    return copied;
}
