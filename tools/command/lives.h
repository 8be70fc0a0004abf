/* What has befallen each agent that is still in the world, by its number. Lives are kept in pages,
 * and a page is freed once all its agents have left. */
#ifndef COMMAND_LIVES_H
#define COMMAND_LIVES_H

#include "throng/world.h"

#define NEVER UINT64_MAX

/* Times are in ticks. */
typedef struct life {
    throng_agent agent; /* 0 in an unused place. */
    const char *entry;
    uint64_t spawned_at, finished_at, queued_at; /* Each may be NEVER. */
    uint64_t queued;                             /* In the lines that it has left. */
    uint32_t actions, interruptions;
} life;

/* Starts as zeros. */
typedef struct lives {
    struct life_page **pages;
    size_t page_count;
} lives;

/* Starts a life if the agent has none. Null if memory runs out. */
life *life_of(lives *all, uint32_t number, throng_agent agent);
void end_life(lives *all, uint32_t number);

/* The first life from `number` on, which it moves past that life; or null. */
life *next_life(const lives *all, size_t *number);
void free_lives(lives *all);

#endif
