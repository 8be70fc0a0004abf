/* What the two halves of adopting a past share: the things, and the agents. */
#ifndef SNAPSHOT_ADOPT_H
#define SNAPSHOT_ADOPT_H

#include "plan/rewrite.h"
#include "snapshot/memento.h"

typedef struct adoption {
    throng_world *world;
    const memento *past;
    columns *old;
    const frames *old_frames;
    venue old_venue; /* It has only the areas' centres. */
    bool *moved;     /* For each old area, whether it now lies elsewhere. */
    translation translation;
    const uint32_t *globals, *entries, *areas, *events,
        *sites; /* The new number of each old one. */
    bool plans_differently;
} adoption;

/* The first does all that can fail, and leaves the old columns alone. */
bool prepare_agents(const adoption *adoption, renumbering *cursors);
void adopt_agents(const adoption *adoption, const renumbering *cursors);

/* Comes after the globals have their old values. */
void adopt_deadlines(const adoption *adoption);

/* minds_memento.c: likewise leaves them alone. */
bool adopt_minds(const adoption *adoption, arena *arena);

/* Likewise for the floor. */
bool prepare_floor(adoption *adoption, arena *arena);
void adopt_escorts(const adoption *adoption);

#endif
