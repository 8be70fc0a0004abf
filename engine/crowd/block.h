/* A few hundred agents on their way through the stages of a step. */
#ifndef CROWD_BLOCK_H
#define CROWD_BLOCK_H

#include "crowd/crowd.h"

typedef struct block {
    crowd *crowd;
    uint32_t worker;
    const selection *selection, *next;
    const uint32_t *rows;
    size_t count;
    news news;            /* The news from this block's first agent on. */
    uint64_t method_salt; /* For this tick's draws of methods, if there are any. */

    alignas(CACHE_LINE) move moves[BLOCK_ROOM];
    uint32_t cursors[BLOCK_ROOM], nodes[BLOCK_ROOM], numbers[BLOCK_ROOM], due[BLOCK_ROOM];
    timing timings[BLOCK_ROOM];
} block;

/* Fills in `cursors` and `moves`. */
void find_moves(block *block);

#endif
