#include "plan/rewrite.h"

#include "throng/world.h"

enum { RUN = 16 };
static const uint32_t UNKNOWN = 1U << 31; /* Above every frame's number. */

typedef struct copy {
    uint32_t number; /* 0 if nothing is left of it. */
    bool made;
    bool restarts; /* It stands for the start of a task, and whatever lay above it is void. */
} copy;

typedef struct rewriter {
    const frames *old;
    frames *fresh;
    const translation *translation;
    memory *memory;
    copy *copies; /* By old number. */
    uint32_t *chain;
    bool failed, displaces;
} rewriter;

static uint32_t add(rewriter *rewriter, uint32_t parent, uint64_t code) {
    uint32_t number = rewriter->failed
                          ? 0
                          : frames_intern_growing(rewriter->fresh, rewriter->memory, parent, code);
    rewriter->failed = number == 0;
    return number;
}

/* A searched plan's steps belong to no task, but lie above the one that they are for. */
static copy restart(rewriter *rewriter, const frame *frame) {
    for (; frame_mode_of(frame) == FRAME_AT;
         frame = frame_get(rewriter->old, frame_parent(frame))) {
        uint32_t task = rewriter->translation->owners[frame_index(frame)];
        if (task == THRONG_NONE)
            continue;
        uint64_t code = frame_code(FRAME_AT, rewriter->fresh->domain->goals[task].root_step, 0);
        return (copy){add(rewriter, rewriter->copies[frame_parent(frame)].number, code),
                      .restarts = true};
    }
    /* The goal's name now means another kind of thing. */
    uint32_t goal = rewriter->translation->goals[frame_index(frame)];
    uint32_t bottom = rewriter->copies[frame - frame_get(rewriter->old, 0)].number;
    return (copy){add(rewriter, bottom,
                      frame_code(FRAME_AT, rewriter->fresh->domain->goals[goal].root_step, 0)),
                  .restarts = true};
}

static uint64_t translate_news(const translation *translation, uint32_t ended, uint16_t flags) {
    if (ended != THRONG_NONE && (ended = translation->actions[ended]) == THRONG_NONE)
        flags = THRONG_DISPLACED;
    return frame_code(FRAME_NEWS, ended, flags);
}

static bool is_fresh(const rewriter *rewriter, uint32_t number, frame_mode mode) {
    return number != 0 && frame_mode_of(frame_get(rewriter->fresh, number)) == mode;
}

/* Version 1 of snapshots took a detour to be the mind's if a decider led to its goal. */
static uint16_t with_giver(const translation *translation, uint32_t goal, uint16_t flags) {
    if (flags != THRONG_RESUME)
        return flags;
    return flags | (translation->is_chosen && translation->is_chosen[goal + 1] ? GOAL_CHOSEN
                                                                               : GOAL_ORDERED);
}

static bool is_void_detour(const translation *translation, uint32_t goal, uint16_t flags) {
    if (flags & GOAL_CHOSEN)
        return !translation->has_deciders;
    return flags & GOAL_ORDERED && translation->is_former && translation->is_former[goal];
}

static uint32_t get_ready(rewriter *rewriter, uint32_t remaining) {
    if (is_fresh(rewriter, remaining, FRAME_DELAYED))
        return remaining;
    return add(rewriter, remaining, frame_code(remaining ? FRAME_READY : FRAME_IDLE, 0, 0));
}

static copy translate(rewriter *rewriter, const frame *frame, copy below) {
    const translation *translation = rewriter->translation;
    frame_mode mode = frame_mode_of(frame);
    uint32_t index = frame_index(frame);
    uint16_t flags = frame_flags(frame);
    rewriter->displaces |= below.restarts;
    switch (mode) {
    case FRAME_AT:
        if (below.restarts)
            return (copy){below.number, .restarts = true};
        if (translation->steps[index] == THRONG_NONE)
            return restart(rewriter, frame);
        index = translation->steps[index];
        break;
    case FRAME_GOAL:
        if ((index = translation->goals[index]) == THRONG_NONE)
            return (copy){below.number, .restarts = true};
        flags = with_giver(translation, index, flags);
        if (is_void_detour(translation, index, flags))
            return (copy){below.number, .restarts = true};
        below.number = is_fresh(rewriter, below.number, FRAME_IDLE) ? 0 : below.number;
        break;
    case FRAME_NEWS:
        return (copy){add(rewriter, below.number, translate_news(translation, index, flags)),
                      .restarts = false};
    case FRAME_IDLE:
    case FRAME_LEFT:
        below.number = below.restarts ? 0 : below.number;
        break;
    default:
        if (mode == FRAME_DELAYED && index != THRONG_NONE && !(flags & DELAY_DRAWN))
            index = translation->delays[index];
        if (is_fresh(rewriter, below.number, FRAME_DELAYED)) /* The detour above it is gone. */
            return (copy){below.number, .restarts = true};
        if (below.number == 0)
            return (copy){get_ready(rewriter, 0), .restarts = false};
    }
    return (copy){add(rewriter, below.number, frame_code(mode, index, flags)), .restarts = false};
}

static uint32_t copy_cursor(rewriter *rewriter, uint32_t cursor) {
    copy *copies = rewriter->copies;
    size_t length = 0;
    for (uint32_t number = cursor; number != 0 && !copies[number].made;
         number = frame_parent(frame_get(rewriter->old, number)))
        rewriter->chain[length++] = number;
    while (length > 0 && !rewriter->failed) {
        uint32_t number = rewriter->chain[--length];
        const frame *frame = frame_get(rewriter->old, number);
        copy below = copies[frame_parent(frame)];
        copies[number] = rewriter->translation
                             ? translate(rewriter, frame, below)
                             : (copy){.number = add(rewriter, below.number, frame->key.bits)};
        copies[number].made = true;
    }
    copy *top = &copies[cursor];
    const frame *copied = frame_get(rewriter->fresh, top->number);
    /* Only a forged snapshot has an agent doing a step that is no action. */
    top->restarts |= rewriter->translation && top->number != 0 &&
                     frame_mode_of(copied) == FRAME_AT && copied->action == THRONG_NONE;
    if (!rewriter->translation || !top->restarts)
        return top->number;
    uint32_t displaced = frame_get(rewriter->old, cursor)->action;
    return add(rewriter, get_ready(rewriter, top->number),
               translate_news(rewriter->translation, displaced, THRONG_DISPLACED));
}

/* Crowds share few cursors, so most runs of them hold nothing new. */
static bool all_are_known(const uint32_t *numbers, const uint32_t *cursors) {
    uint32_t marks = 0;
    for (size_t i = 0; i < RUN; i++)
        marks |= numbers[cursors[i]];
    return !(marks & UNKNOWN);
}

static void copy_cursors(rewriter *rewriter, renumbering *result, const uint32_t *cursors,
                         size_t count) {
    uint32_t *numbers = result->numbers;
    for (size_t first = 0; first < count && !rewriter->failed; first += RUN) {
        if (count - first >= RUN && all_are_known(numbers, cursors + first))
            continue;
        for (size_t i = first; i < MIN(first + RUN, count) && !rewriter->failed; i++)
            if (numbers[cursors[i]] == UNKNOWN) {
                numbers[cursors[i]] = copy_cursor(rewriter, cursors[i]);
                result->changes |= numbers[cursors[i]] != cursors[i];
            }
    }
}

bool frames_rewrite(const frames *old, frames *fresh, const translation *translation,
                    memory *memory, const uint32_t *cursors, size_t count, renumbering *result) {
    uint32_t old_count = table_count(&old->table);
    *result = (renumbering){memory_allocate(memory, old_count, sizeof(uint32_t)), false, false};
    copy *copies = memory_zeroed(memory, old_count, sizeof *copies + sizeof(uint32_t));
    rewriter rewriter = {old, fresh, translation, memory, copies, NULL, false, false};
    rewriter.failed = !copies || !result->numbers;
    if (!rewriter.failed) {
        rewriter.chain = (uint32_t *)(copies + old_count);
        for (uint32_t number = 0; number < old_count; number++)
            result->numbers[number] = number == 0 ? 0 : UNKNOWN;
        copy_cursors(&rewriter, result, cursors, count);
        result->displaces = rewriter.displaces;
    }
    memory_release(memory, copies);
    return !rewriter.failed;
}

void renumber_cursors(const renumbering *renumbering, uint32_t *restrict cursors, size_t count) {
    const uint32_t *numbers = renumbering->numbers;
    if (renumbering->changes)
        for (size_t i = 0; i < count; i++)
            cursors[i] = numbers[cursors[i]];
}
