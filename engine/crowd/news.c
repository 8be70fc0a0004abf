#include "crowd/news.h"

static bool grow(news *news, memory *memory, size_t capacity) {
    news_release(news, memory);
    *news = (struct news){.capacity = capacity,
                          .agents = memory_allocate(memory, capacity, sizeof *news->agents),
                          .flags = memory_allocate(memory, capacity, sizeof *news->flags),
                          .ended = memory_allocate(memory, capacity, sizeof *news->ended),
                          .begun = memory_allocate(memory, capacity, sizeof *news->begun)};
    if (news->agents && news->flags && news->ended && news->begun)
        return true;
    news_release(news, memory);
    return false;
}

bool news_reserve_keys(news *news, memory *memory) {
    if (!news->key_room)
        news->key_room = memory_allocate(memory, news->capacity, sizeof *news->key_room);
    return news->key_room;
}

bool news_reserve(news *news, memory *memory, size_t capacity, bool with_keys) {
    if ((capacity > news->capacity && !grow(news, memory, capacity)) ||
        (with_keys && !news_reserve_keys(news, memory)))
        return false;
    news->keys = with_keys ? news->key_room : NULL;
    return true;
}

void news_touch(news *news, size_t first, size_t end) {
    memory_touch(news->agents, first, end, sizeof *news->agents);
    memory_touch(news->flags, first, end, sizeof *news->flags);
    memory_touch(news->ended, first, end, sizeof *news->ended);
    memory_touch(news->begun, first, end, sizeof *news->begun);
    if (news->key_room)
        memory_touch(news->key_room, first, end, sizeof *news->key_room);
}

void news_drop_silent(news *news) {
    size_t kept = 0;
    for (size_t index = 0; index < news->count; index++) {
        news->agents[kept] = news->agents[index];
        news->flags[kept] = news->flags[index];
        news->ended[kept] = news->ended[index];
        news->begun[kept] = news->begun[index];
        if (news->keys)
            news->keys[kept] = news->keys[index];
        kept += news->flags[kept] != 0;
    }
    news->count = kept;
}

void news_release(news *news, memory *memory) {
    RELEASE_ALL(memory, news->agents, news->flags, news->ended, news->begun, news->key_room);
    *news = (struct news){0};
}
