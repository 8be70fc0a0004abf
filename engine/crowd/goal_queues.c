#include "crowd/goal_queues.h"

#include "base/assert.h"
#include "base/shortage.h"

bool goal_queues_reserve(goal_queues *queues, memory *memory, size_t rows, size_t more) {
    if (more >= THRONG_NONE - queues->count || !VECTOR_RESERVE(memory, &queues->lasts, rows) ||
        !VECTOR_RESERVE(memory, &queues->pool, 1 + queues->count + more))
        return false;
    queues->pool.count = MAX(queues->pool.count, 1);
    while (queues->lasts.count < rows)
        VECTOR_PUSH_RESERVED(&queues->lasts, 0);
    return true;
}

void push_queued_goal(goal_queues *queues, uint32_t row, queued_goal added) {
    queued_goal *pool = queues->pool.items;
    uint32_t item = queues->first_spare, *last = &queues->lasts.items[row];
    if (item != 0)
        queues->first_spare = pool[item].next;
    else
        item = (uint32_t)queues->pool.count++;
    ASSERT(row < queues->lasts.count && item < queues->pool.capacity, "room was reserved");
    pool[item] = added;
    pool[item].next = *last == 0 ? item : pool[*last].next;
    if (*last != 0)
        pool[*last].next = item;
    *last = item;
    queues->count++;
}

void pop_queued_goal(goal_queues *queues, uint32_t row) {
    queued_goal *pool = queues->pool.items;
    uint32_t *last = &queues->lasts.items[row], first = pool[*last].next;
    pool[*last].next = pool[first].next;
    *last = first == *last ? 0 : *last;
    pool[first].next = queues->first_spare;
    queues->first_spare = first;
    queues->count--;
}

void goal_queues_release(goal_queues *queues, memory *memory) {
    RELEASE_ALL(memory, queues->lasts.items, queues->pool.items, queues->finished.items);
}
