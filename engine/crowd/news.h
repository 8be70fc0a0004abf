/* A tick's events: one item for each agent that moved, in row order. How many will move is known
 * before any does, so workers write straight to the final arrays. */
#ifndef CROWD_NEWS_H
#define CROWD_NEWS_H

#include "base/memory.h"
#include "throng/world.h"

typedef struct news {
    size_t count, capacity;
    throng_agent *agents;
    uint16_t *flags;
    uint32_t *ended, *begun;
    uint64_t *keys;     /* Null unless agents have keys. */
    uint64_t *key_room; /* The memory for `keys`, which may be there before they are. */
} news;

/* Loses the contents, if it has to grow. */
bool news_reserve(news *news, memory *memory, size_t capacity, bool with_keys);
/* Allocates the room for keys, without giving the news any. */
bool news_reserve_keys(news *news, memory *memory);
void news_touch(news *news, size_t first, size_t end);
/* Drops the items of agents that moved with nothing to report. */
void news_drop_silent(news *news);
void news_release(news *news, memory *memory);

static inline uint32_t news_row(const news *news, size_t index) {
    return (uint32_t)news->agents[index] - 1;
}

#endif
