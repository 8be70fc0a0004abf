/* Clears out unused frames over many ticks, by copying those in use to a fresh table.
 *
 * Frames never change, so a copy stays good while the crowd goes on using the old table. Each sweep
 * over the cursors has fewer to copy than the one before, and the last step copies what is left. */
#ifndef PLAN_COMPACTION_H
#define PLAN_COMPACTION_H

#include "plan/frames.h"

/* All zeros is none under way. */
typedef struct compaction {
    frames fresh;
    VECTOR(uint32_t) numbers; /* The copy of each old frame, or 0. */
    VECTOR(uint32_t) chain;
    uint32_t old_count; /* How many old frames there were at the last step. */
    uint32_t sweeps;
    size_t row;
} compaction;

typedef enum compaction_state { COMPACTING, COMPACTED, COMPACTION_LACKS_MEMORY } compaction_state;

static inline bool is_compacting(const compaction *compaction) {
    return compaction->old_count > 0;
}

/* Starts, or goes on, with work in proportion to the frames that were made since the last step. The
 * step that gives COMPACTED has replaced the frames and renumbered the cursors. */
compaction_state compaction_step(compaction *compaction, frames *frames, memory *memory,
                                 uint32_t *cursors, size_t count);
void compaction_release(compaction *compaction, memory *memory);

#endif
