/* Divides a tick's news into blocks, for passes that look at only some of its items. */
#ifndef SYSTEMS_NEWS_BLOCKS_H
#define SYSTEMS_NEWS_BLOCKS_H

#include "crowd/news.h"

enum { NEWS_BLOCK_ITEMS = 512, NEWS_BLOCK_ROOM = NEWS_BLOCK_ITEMS + 64 };

static inline size_t news_block_count(size_t items) {
    return (items + NEWS_BLOCK_ITEMS - 1) / NEWS_BLOCK_ITEMS;
}

/* The rows of one word of a bitmap lie in one block, so that no two workers write to that word. */
static inline size_t news_block_start(const news *news, size_t block) {
    size_t index = MIN(block * NEWS_BLOCK_ITEMS, news->count);
    while (index > 0 && index < news->count &&
           news_row(news, index) / 64 == news_row(news, index - 1) / 64)
        index++;
    return index;
}

static inline uint16_t flags_among(const news *news, size_t first, size_t end) {
    uint16_t seen = 0;
    for (size_t index = first; index < end; index++)
        seen |= news->flags[index];
    return seen;
}

/* Whether a pass may find any of these flags. Little news is looked through here and now. */
static inline bool news_may_have(const news *news, uint16_t flags) {
    return news->count > NEWS_BLOCK_ITEMS || flags_among(news, 0, news->count) & flags;
}

/* Lists the indices of a block's items that have any of these flags, and returns how many. */
static inline size_t list_news_with(const news *news, size_t block, uint16_t flags,
                                    uint32_t indices[NEWS_BLOCK_ROOM]) {
    size_t first = news_block_start(news, block), end = news_block_start(news, block + 1);
    if (!(flags_among(news, first, end) & flags))
        return 0;
    size_t count = 0;
    for (size_t index = first; index < end; index++) {
        indices[count] = (uint32_t)index;
        count += news->flags[index] & flags ? 1 : 0;
    }
    return count;
}

#endif
