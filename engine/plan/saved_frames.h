/* Frames as a snapshot stores them. */
#ifndef PLAN_SAVED_FRAMES_H
#define PLAN_SAVED_FRAMES_H

#include "base/arena.h"
#include "domain/hashes.h"
#include "plan/rewrite.h"

typedef struct saved_frame {
    uint64_t code;
    uint32_t parent, action;
} saved_frame;

typedef LIST(saved_frame) saved_frames;

/* The mode of frame 0, which is no frame. */
enum { NO_FRAME = FRAME_LEFT + 1 };

static inline unsigned saved_mode(saved_frames saved, uint32_t number) {
    return number == 0 ? NO_FRAME : (unsigned)MIN(saved.items[number].code >> 48, NO_FRAME + 1);
}

/* Lists the frames that `cursors` lead to, in an order that threads and caches have no part in.
 * The caller releases the renumbering's `numbers`, even if memory ran out. */
bool frames_save(const frames *frames, const uint32_t *cursors, size_t count, arena *arena,
                 saved_frames *saved, renumbering *renumbering);
bool saved_frames_are_valid(saved_frames saved, const domain_hashes *names, uint32_t delay_count);
/* The result lives in the arena, and serves only as the source for frames_rewrite. */
bool frames_load(saved_frames saved, arena *arena, frames *loaded);

#endif
