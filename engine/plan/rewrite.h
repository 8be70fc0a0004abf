/* Copies frames in a fixed order, for live edits and snapshots. */
#ifndef PLAN_REWRITE_H
#define PLAN_REWRITE_H

#include "plan/frames.h"

/* The new number of each old thing, or THRONG_NONE if it is gone. */
typedef struct translation {
    const uint32_t *steps, *goals, *actions, *delays;
    const uint32_t *owners; /* Of each old step: its task's new number. */
    const uint8_t
        *is_chosen; /* By one more than a new goal: not 0 if a decider leads to it. May be null. */
    bool has_deciders;     /* Without any, nothing would end a detour that a mind chose. */
    const bool *is_former; /* By new goal: the scenario has lost one of its facts. May be null. */
} translation;

/* Runs its body for each item `was` of a saved list that is still there, with its new number in
 * `now`. */
#define FOR_MATCHED(was, now, list, numbers)                                                       \
    for (uint32_t was = 0, now; (was) < (list).count; (was)++)                                     \
        if (((now) = (numbers)[was]) != THRONG_NONE)

typedef struct renumbering {
    uint32_t *numbers; /* The new cursor for each old one in use. */
    bool changes;
    bool displaces; /* Some agent has lost a goal, or its point in one. */
} renumbering;

/* Copies the frames that `cursors` lead to into the empty `fresh`, numbering them in order of first
 * use. The caller releases the result's `numbers`, even if memory ran out.
 *
 * With a translation, an agent within a method that is gone starts that method's task again, and
 * its action is displaced. One whose goal is gone resumes an earlier goal, or idles. A detour is
 * also gone with the last decider, if it was chosen, or with one of its facts, if it was ordered.
 */
bool frames_rewrite(const frames *old, frames *fresh, const translation *translation,
                    memory *memory, const uint32_t *cursors, size_t count, renumbering *result);
void renumber_cursors(const renumbering *renumbering, uint32_t *cursors, size_t count);

#endif
