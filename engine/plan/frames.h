/* Frames say where an agent is in its plan. Each is interned, so agents at the same point hold the
 * same 32-bit number, their cursor. Frame 0 is no frame.
 *
 * A cursor leads down through its parents to the agent's goal. Brackets mark what may be absent:
 *
 *     [NEWS] -> [READY, DELAYED, ASKING, THINKING or STUCK] -> AT -> ... -> AT -> GOAL
 *
 * Below a detour's GOAL lies what is to be resumed: [DELAYED] -> AT -> ... -> GOAL, and so on. */
#ifndef PLAN_FRAMES_H
#define PLAN_FRAMES_H

#include "base/table.h"
#include "domain/domain.h"

typedef enum frame_mode {
    FRAME_AT,       /* At step `index`. As a cursor: doing it. As a parent: to go on from there. */
    FRAME_GOAL,     /* Goal `index`; its `flags` are below. */
    FRAME_READY,    /* The agent is to decide from the parent. */
    FRAME_DELAYED,  /* As READY, once delay number `index` is over. */
    FRAME_ASKING,   /* Within a tick: needs a costly decision. `index` is as it was if STUCK. */
    FRAME_THINKING, /* Waits for its turn at a costly decision. */
    FRAME_STUCK,    /* `index` is the throng_status that says why. */
    FRAME_NEWS,     /* Has event `flags` to report, on ending action `index`; then as its parent. */
    FRAME_IDLE,     /* This and LEFT have the goal that was reached, if any, as their parent. */
    FRAME_LEFT
} frame_mode;

/* The flags of a FRAME_GOAL. A detour in a snapshot of version 1 has neither giver. */
enum {
    GOAL_THEN = 3,         /* These bits hold its throng_then. */
    GOAL_ORDERED = 1 << 2, /* The host or an event gave this detour, */
    GOAL_CHOSEN = 1 << 3,  /* or the agent's own mind did. */
    GOAL_YIELDS = 1 << 4   /* After this detour, the mind has a say before the agent goes on. */
};

/* The flags of a FRAME_READY, which has at most one. */
enum {
    READY_HELD_BACK = 1 << 0, /* Its agent waits for its turn under a budget of moves. */
    READY_ASKS_HOST =
        1 << 1,            /* Its parent is at a task's `ask_step`, and it waits for an answer. */
    READY_REVIEWS = 1 << 2 /* No agent is here. Its move says whether to switch methods. */
};

/* The flags of a FRAME_DELAYED. */
enum {
    DELAY_DRAWN = 1 << 0,   /* Its index is the tick in which it ends. */
    DELAY_YIELDS = 1 << 1,  /* It lasts for at least a tick, so that the mind has a say. */
    DELAY_TO_CYCLE = 1 << 2 /* The mind makes it last until its next cycle. */
};

enum { MOST_FRAME_DEPTH = 65000 };

typedef struct frame {
    table_key key;   /* Its owner is the parent, and its label the goal. */
    uint64_t hash;   /* Covers the whole chain, but no frame number. */
    uint32_t action; /* Its step's action, or THRONG_NONE. */
    uint16_t depth;
    uint8_t sureness; /* The least of any frame from here to the goal. */
    bool waits;       /* Its step is a wait. */
} frame;

_Static_assert(sizeof(frame) == TABLE_RECORD_BYTES, "a frame is a table record");

typedef struct frames {
    const domain *domain;
    table table;
} frames;

static inline uint64_t frame_code(frame_mode mode, uint32_t index, uint16_t flags) {
    return (uint64_t)mode << 48 | (uint64_t)flags << 32 | index;
}

static inline frame_mode frame_mode_of(const frame *frame) {
    return (frame_mode)(frame->key.bits >> 48);
}

static inline uint32_t frame_index(const frame *frame) {
    return (uint32_t)frame->key.bits;
}

static inline uint16_t frame_flags(const frame *frame) {
    return (uint16_t)(frame->key.bits >> 32);
}

static inline uint32_t frame_parent(const frame *frame) {
    return frame->key.owner;
}

static inline uint32_t frame_goal(const frame *frame) {
    return frame->key.label;
}

static inline const frame *frame_get(const frames *frames, uint32_t number) {
    return (const frame *)frames->table.records + number;
}

static inline bool is_paused(const frame *frame) {
    return frame_mode_of(frame) == FRAME_STUCK || frame_mode_of(frame) == FRAME_THINKING;
}

/* What ends the wait of a frame that `waits`. */
static inline const test *awaited_test(const domain *domain, const frame *frame) {
    return &domain->atoms[domain->steps.items[frame_index(frame)].until].test;
}

static inline bool is_held_back(const frame *frame) {
    return frame->key.bits == frame_code(FRAME_READY, 0, READY_HELD_BACK);
}

/* The task that the agent has asked the host about, or null. An edit may have left the flag on a
 * frame that asks nothing. */
static inline const goal *asked_task(const frames *frames, const frame *frame) {
    if (frame->key.bits != frame_code(FRAME_READY, 0, READY_ASKS_HOST))
        return NULL;
    uint32_t index = frame_index(frame_get(frames, frame_parent(frame)));
    const step *step = &frames->domain->steps.items[index];
    const goal *task = step->kind == STEP_TASK ? &frames->domain->goals[step->subject] : NULL;
    return task && task->ask_step == index ? task : NULL;
}

/* The next two functions take a FRAME_GOAL. */
static inline throng_then frame_then(const frame *bottom) {
    return (throng_then)(frame_flags(bottom) & GOAL_THEN);
}

static inline bool is_detour(const frame *bottom) {
    return frame_then(bottom) == THRONG_RESUME;
}

static inline const frame *frame_under_news(const frames *frames, const frame *top) {
    return frame_mode_of(top) == FRAME_NEWS ? frame_get(frames, frame_parent(top)) : top;
}

/* The nearest FRAME_GOAL from frame `number` down, or 0. */
static inline uint32_t frames_bottom(const frames *frames, uint32_t number) {
    while (number != 0 && frame_mode_of(frame_get(frames, number)) != FRAME_GOAL)
        number = frame_parent(frame_get(frames, number));
    return number;
}

/* A table stays full, so nothing failed to be interned while this is false. */
static inline bool frames_are_full(const frames *frames) {
    return table_count(&frames->table) == frames->table.capacity;
}

/* Makes the frame with this code above `below`, whose number is `parent`. */
static inline void set_frame(frame *frame, const domain *domain, const struct frame *below,
                             uint32_t parent, uint64_t code) {
    frame_mode mode = (frame_mode)(code >> 48);
    const step *step = &domain->steps.items[mode == FRAME_AT ? (uint32_t)code : NO_STEPS];
    bool is_goal = mode == FRAME_GOAL;
    frame->key.bits = code;
    frame->key.owner = parent;
    frame->key.label = is_goal ? (uint32_t)code : parent ? frame_goal(below) : THRONG_NONE;
    frame->hash = (below->hash + (below->hash >> 29) + code + 1) * GOLDEN_RATIO;
    frame->action = step_acts(step) ? step->subject : THRONG_NONE;
    frame->depth = is_goal ? 0 : (uint16_t)(below->depth + 1);
    frame->sureness = is_goal ? SURE_ANYWAY : MIN(step->sureness, below->sureness);
    frame->waits = step->kind == STEP_WAIT;
}

/* The topmost FRAME_GOAL for `goal` from frame `number` down, or 0. */
uint32_t frames_find_goal(const frames *frames, uint32_t number, uint32_t goal);

/* The agent's own FRAME_GOAL, under any detours; 0 if it idles, or will after them. */
uint32_t frames_own_goal(const frames *frames, uint32_t cursor);

/* Whether a frame that was read from a snapshot has flags and an index that its mode allows. */
bool goal_code_is_sound(uint64_t code, uint32_t goal_count);
bool delay_code_is_sound(uint64_t code, uint32_t delay_count);

/* Safe on several threads at once. Returns 0 if the table is full. */
uint32_t frames_intern(frames *frames, uint32_t parent, uint64_t code);

/* For a table that no other thread is using. Returns 0 if memory ran out. */
uint32_t frames_intern_growing(frames *frames, memory *memory, uint32_t parent, uint64_t code);

/* The cursor of an agent that is about to start on `goal`, or to idle if that is THRONG_NONE. It
 * takes up to FRAMES_TO_START new frames, and is 0 if the table is full. */
enum { FRAMES_TO_START = 3 };
uint32_t frames_start(frames *frames, uint32_t goal, uint16_t flags, uint32_t resumed);
/* Puts off such a start, with one more frame. */
uint32_t frames_delay(frames *frames, uint32_t start, uint32_t delay);
/* The cursor that reports `reason`, unless frame `remaining` has no action, and then decides from
 * that frame. It takes two frames, and is 0 if the table is full. */
uint32_t frames_interrupt(frames *frames, uint32_t remaining, uint16_t reason);
/* The FRAME_AT that goes on from a question, with this written method first; or 0. */
uint32_t frames_answer(frames *frames, const frame *question, uint32_t written_method);
/* Copies the frames from `top` down to just above `bottom` onto `onto`, and returns the new top. */
uint32_t frames_rebase(frames *frames, uint32_t top, uint32_t bottom, uint32_t onto);
/* The same, from one table to another. */
uint32_t frames_copy(const frames *from, frames *to, uint32_t top, uint32_t bottom, uint32_t onto);

#endif
