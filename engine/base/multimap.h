/* Pairs of numbers that can be found by the first of the two. All zeros is an empty one. */
#ifndef BASE_MULTIMAP_H
#define BASE_MULTIMAP_H

#include "base/memory.h"
#include "base/random.h"

typedef struct multimap_pair {
    uint32_t key, value;
    uint32_t next; /* One more than the index of the next pair in its bucket, or 0. */
} multimap_pair;

typedef struct multimap {
    multimap_pair *pairs;
    uint32_t *buckets;
    size_t count, capacity; /* The capacity is a power of two, and is the number of buckets too. */
} multimap;

static inline void multimap_release(multimap *map, memory *memory) {
    RELEASE_ALL(memory, map->pairs, map->buckets);
}

/* Empties the map, and gives it room for this many. If memory runs out, it stays as it was. */
static inline bool multimap_renew(multimap *map, memory *memory, size_t room) {
    multimap fresh = {.capacity = 64};
    while (fresh.capacity < room)
        fresh.capacity *= 2;
    fresh.pairs = memory_allocate(memory, fresh.capacity, sizeof *fresh.pairs);
    fresh.buckets = memory_zeroed(memory, fresh.capacity, sizeof *fresh.buckets);
    bool is_made = fresh.pairs && fresh.buckets;
    if (is_made)
        SWAP(*map, fresh);
    multimap_release(&fresh, memory);
    return is_made;
}

/* The link to the first pair that may have this key. The map must have been given room. */
static inline uint32_t *multimap_bucket(const multimap *map, uint32_t key) {
    return &map->buckets[mix(key) & (map->capacity - 1)];
}

static inline void multimap_add(multimap *map, uint32_t key, uint32_t value) {
    uint32_t *bucket = multimap_bucket(map, key);
    map->pairs[map->count++] = (multimap_pair){key, value, *bucket};
    *bucket = (uint32_t)map->count;
}

/* The first pair with this key, from a link on; or null. */
static inline multimap_pair *multimap_from(const multimap *map, uint32_t link, uint32_t key) {
    while (link != 0 && map->pairs[link - 1].key != key)
        link = map->pairs[link - 1].next;
    return link != 0 ? &map->pairs[link - 1] : NULL;
}

#define FOR_PAIRS(pair, map, wanted)                                                               \
    for (const multimap_pair *(pair) =                                                             \
             (map)->count > 0 ? multimap_from(map, *multimap_bucket(map, wanted), wanted) : NULL;  \
         pair; (pair) = multimap_from(map, (pair)->next, wanted))

/* Their room is used again only once the map is renewed. */
static inline void multimap_remove(multimap *map, uint32_t key) {
    for (uint32_t *link = map->count > 0 ? multimap_bucket(map, key) : NULL; link && *link != 0;)
        if (map->pairs[*link - 1].key == key)
            *link = map->pairs[*link - 1].next;
        else
            link = &map->pairs[*link - 1].next;
}

#endif
