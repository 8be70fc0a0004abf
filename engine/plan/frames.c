#include "plan/frames.h"

#include "base/assert.h"

uint32_t frames_intern(frames *frames, uint32_t parent, uint64_t code) {
    uint32_t number = table_find(&frames->table, parent, code);
    if (number != 0)
        return number;
    ASSERT(parent < table_count(&frames->table), "a parent is an interned frame");
    frame frame;
    set_frame(&frame, frames->domain, frame_get(frames, parent), parent, code);
    return table_insert(&frames->table, &frame);
}

uint32_t frames_intern_growing(frames *frames, memory *memory, uint32_t parent, uint64_t code) {
    if (frames_are_full(frames) &&
        !table_resize(&frames->table, memory, frames->table.capacity * 2))
        return 0;
    return frames_intern(frames, parent, code);
}

uint32_t frames_start(frames *frames, uint32_t goal, uint16_t flags, uint32_t resumed) {
    if (goal == THRONG_NONE)
        return frames_intern(frames, 0, frame_code(FRAME_IDLE, 0, 0));
    uint32_t root_step = frames->domain->goals[goal].root_step;
    uint32_t bottom = frames_intern(frames, resumed, frame_code(FRAME_GOAL, goal, flags));
    uint32_t root = bottom ? frames_intern(frames, bottom, frame_code(FRAME_AT, root_step, 0)) : 0;
    return root ? frames_intern(frames, root, frame_code(FRAME_READY, 0, 0)) : 0;
}

uint32_t frames_delay(frames *frames, uint32_t start, uint32_t delay) {
    const frame *ready = frame_get(frames, start);
    if (frame_mode_of(ready) != FRAME_READY)
        return start;
    return frames_intern(frames, frame_parent(ready), frame_code(FRAME_DELAYED, delay, 0));
}

uint32_t frames_interrupt(frames *frames, uint32_t remaining, uint16_t reason) {
    uint32_t action = frame_get(frames, remaining)->action;
    uint32_t ready = frames_intern(frames, remaining, frame_code(FRAME_READY, 0, 0));
    return ready == 0 || action == THRONG_NONE
               ? ready
               : frames_intern(frames, ready, frame_code(FRAME_NEWS, action, reason));
}

uint32_t frames_answer(frames *frames, const frame *question, uint32_t written_method) {
    uint32_t step = answer_step(asked_task(frames, question), written_method);
    return frames_intern(frames, frame_parent(frame_get(frames, frame_parent(question))),
                         frame_code(FRAME_AT, step, 0));
}

/* Frames point only downward. Halving the chain copies it upward with little stack. */
static uint32_t copy_chain(const frames *from, frames *to, uint32_t top, uint32_t count,
                           uint32_t onto) {
    if (count <= 1)
        return count == 0 ? onto : frames_intern(to, onto, frame_get(from, top)->key.bits);
    uint32_t middle = top;
    for (uint32_t i = 0; i < count / 2; i++)
        middle = frame_parent(frame_get(from, middle));
    return copy_chain(from, to, top, count / 2,
                      copy_chain(from, to, middle, count - count / 2, onto));
}

uint32_t frames_copy(const frames *from, frames *to, uint32_t top, uint32_t bottom, uint32_t onto) {
    uint32_t count = 0;
    for (uint32_t number = top; number != bottom; number = frame_parent(frame_get(from, number)))
        count++;
    return copy_chain(from, to, top, count, onto);
}

uint32_t frames_rebase(frames *frames, uint32_t top, uint32_t bottom, uint32_t onto) {
    return onto == bottom ? top : frames_copy(frames, frames, top, bottom, onto);
}

uint32_t frames_find_goal(const frames *frames, uint32_t number, uint32_t goal) {
    while (number != 0) {
        const frame *frame = frame_get(frames, number);
        if (frame_mode_of(frame) >= FRAME_IDLE)
            return 0;
        if (frame_mode_of(frame) == FRAME_GOAL && frame_index(frame) == goal)
            break;
        number = frame_parent(frame);
    }
    return number;
}

uint32_t frames_own_goal(const frames *frames, uint32_t cursor) {
    const frame *frame = frame_get(frames, cursor);
    for (; frame_parent(frame) != 0; frame = frame_get(frames, cursor = frame_parent(frame)))
        if (frame_mode_of(frame) >= FRAME_IDLE)
            return 0;
    return frame_mode_of(frame) == FRAME_GOAL && !is_detour(frame) ? cursor : 0;
}

bool goal_code_is_sound(uint64_t code, uint32_t goal_count) {
    uint16_t flags = (uint16_t)(code >> 32);
    return (uint32_t)code < goal_count &&
           (flags < THRONG_RESUME ||
            ((flags & GOAL_THEN) == THRONG_RESUME && flags < 2 * GOAL_YIELDS));
}

bool delay_code_is_sound(uint64_t code, uint32_t delay_count) {
    uint32_t index = (uint32_t)code;
    uint16_t flags = (uint16_t)(code >> 32);
    return flags < 2 * DELAY_TO_CYCLE &&
           (flags & DELAY_DRAWN ? index <= INT32_MAX : index < delay_count || index == THRONG_NONE);
}
