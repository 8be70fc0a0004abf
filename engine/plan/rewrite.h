/* The one routine that copies frames, for compaction, live edits and snapshots. */
#ifndef PLAN_REWRITE_H
#define PLAN_REWRITE_H

#include "plan/frames.h"

/* The new number of each old thing, or THRONG_NONE if it is gone. */
typedef struct translation {
    const uint32_t *steps, *goals, *actions, *delays;
    const uint32_t *owners; /* Of each old step: its task's new number. */
} translation;

/* Copies the frames that `cursors` lead to into the empty `fresh`, numbering them in order of first
 * use, and then points the cursors at the copies. If memory runs out, no cursor has changed.
 *
 * With a translation, an agent within a method that is gone starts that method's task again, and
 * its action is displaced. One whose goal is gone resumes an earlier goal, or idles. */
bool frames_rewrite(const frames *old, frames *fresh, const translation *translation,
                    memory *memory, uint32_t *cursors, size_t count);

#endif
