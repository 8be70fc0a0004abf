/* Agents that are stuck while an action has no goods or claims left wait on that action's list.
 * What is freed wakes only as many as it could serve, and those who have waited longest. */
#ifndef SYSTEMS_WAITING_LISTS_H
#define SYSTEMS_WAITING_LISTS_H

#include "base/memory.h"
#include "throng/world.h"

/* A later action has no list, and wakes all who are stuck when it opens. */
enum { MOST_WAITING_LISTS = 64 };

/* An agent's latest spell of being stuck. */
typedef struct stuck_spell {
    uint64_t lists; /* A bit for each that it is on. */
    uint32_t since;
    bool is_woken; /* A list has woken it in the tick under way. */
} stuck_spell;

/* This is void once that spell is over. */
typedef struct waiter {
    uint32_t row, since;
} waiter;

typedef struct waiting_list {
    VECTOR(waiter) waiters;
    size_t first, end_of_woken;
    uint32_t action;
    uint32_t misses; /* Those whom it last woke, and who are stuck for something else. */
} waiting_list;

typedef struct waiting_lists {
    LIST(waiting_list) all;
    VECTOR(stuck_spell) spells; /* By row. It is empty until someone waits. */
    uint64_t woken_lists;       /* A bit for each that has woken someone in the tick under way. */
} waiting_lists;

/* The phases: before the moves, and once they are final. */
bool wake_waiters(throng_world *world);
bool list_waiters(throng_world *world);

static inline bool is_woken_waiter(const waiting_lists *lists, uint32_t row) {
    return row < lists->spells.count && lists->spells.items[row].is_woken;
}

/* Whether a stuck agent waits for an action that has opened, and so is sure to be woken. */
bool will_be_woken(const throng_world *world, uint32_t row);
bool has_waiters_to_wake(const throng_world *world);

#endif
