#include "search/nodes.h"

enum { FIRST_BUCKET_COUNT = 64, WORK_BETWEEN_CHECKS = 1 << 20, MOST_NODES = 1 << 30 };

bool make_room(searcher *s, size_t kept, shortage shortage) {
    memory *memory = s->query->host->memory;
    if (memory && vector_grow(memory, shortage.items_address, kept, shortage.capacity,
                              shortage.wanted, shortage.item_size))
        return true;
    *s->query->shortage = shortage;
    return false;
}

bool set_bucket_count(searcher *s, size_t count) {
    s->buckets.count = 0;
    if (!CAN_TAKE(s, &s->buckets, count))
        return false;
    s->buckets.count = count;
    memset(s->buckets.items, 0xFF, count * sizeof *s->buckets.items);
    for (uint32_t node = 0; node < s->nodes.count; node++)
        add_to_bucket(s, node);
    return true;
}

search_result add_root(searcher *s) {
    uint32_t width = s->space.bits.count;
    s->nodes.count = s->states.count = s->open.count = 0;
    s->cut_off = false;
    if (!CAN_TAKE(s, &s->nodes, 1) || !CAN_TAKE(s, &s->states, width) ||
        !set_bucket_count(s, FIRST_BUCKET_COUNT))
        return SEARCH_NEEDS_ROOM;
    for (; s->states.count < width; s->states.count++)
        s->states.items[s->states.count] = s->start[s->states.count];
    s->nodes.items[s->nodes.count++] =
        (search_node){.parent = THRONG_NONE, .hash = hash_state(s, s->start)};
    add_to_bucket(s, 0);
    return SEARCH_GOES_ON;
}

search_result check_limits(searcher *s) {
    const search_host *host = s->query->host;
    uint64_t work = s->estimator.work;
    if (work > s->query->work_limit || s->nodes.count > MOST_NODES ||
        s->untried.count > MOST_NODES || (host->go_on && !host->go_on(host->context)))
        return SEARCH_TOO_COSTLY;
    s->next_check = MIN(work + WORK_BETWEEN_CHECKS, s->query->work_limit);
    return SEARCH_GOES_ON;
}
