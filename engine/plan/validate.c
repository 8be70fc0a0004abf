/* The whole-structure check of a planner, for tests. */
#include "plan/planner.h"

#include "base/assert.h"

#include <string.h>

/* A writer that lost a race leaves a second record with the winner's key. */
static void validate_key(const table *table, uint32_t number) {
    const table_key *key = table_record(table, number);
    ASSERT(table->evicted_slots > 0 || table_find(table, key->owner, key->bits) != 0,
           "a record's key can be found");
}

static void validate_frame(const frames *frames, uint32_t number) {
    const frame *stored = frame_get(frames, number);
    frame_mode mode = frame_mode_of(stored);
    validate_key(&frames->table, number);
    ASSERT(frame_parent(stored) < number, "a frame is younger than its parent");
    ASSERT(mode != FRAME_AT || frame_index(stored) < frames->domain->steps.count, "steps exist");
    ASSERT(mode != FRAME_GOAL || goal_code_is_sound(stored->key.bits, frames->domain->goal_count),
           "goals exist");
    const frame *parent = frame_get(frames, frame_parent(stored));
    ASSERT(mode != FRAME_AT || (frame_parent(stored) != 0 && frame_mode_of(parent) <= FRAME_GOAL),
           "a step lies on another step or on a goal");
    frame derived;
    set_frame(&derived, frames->domain, parent, frame_parent(stored), stored->key.bits);
    ASSERT(memcmp(&derived, stored, sizeof derived) == 0, "a frame follows from its key");
}

static void validate_node(const profiles *profiles, uint32_t number, uint32_t frame_count) {
    const node *node = profiles_node(profiles, number);
    uint32_t parent = node->key.owner;
    validate_key(&profiles->table, number);
    ASSERT(parent == PROFILE_ROOT
               ? node->key.bits < frame_count
               : parent == SHARED_ROOT ||
                     (parent < number && profiles_node(profiles, parent)->key.label > NODE_MOVE),
           "a node hangs under a cursor, a history or under an older test");
    ASSERT(node->key.label != NODE_MOVE || (node->move.next > 0 && node->move.next < frame_count),
           "a stored move leads to a frame");
}

void planner_validate(const planner *planner) {
    const profiles *profiles = &planner->profiles;
    uint32_t frame_count = table_count(&planner->frames.table);
    uint32_t node_count = table_count(&profiles->table);
    ASSERT(profiles->cursor_capacity >= frame_count, "profiles cover every cursor");
    for (uint32_t number = 1; number < frame_count; number++) {
        validate_frame(&planner->frames, number);
        entrance entrance = entrance_of(profiles->entrances, number);
        ASSERT(node_past(profiles->children, entrance, UINT64_MAX) < node_count,
               "an entrance leads to a node");
    }
    for (uint32_t number = 1; number < node_count; number++)
        validate_node(profiles, number, frame_count);
    for (uint32_t i = 0; i < planner->worker_count; i++) {
        pool_share share = planner->workers[i].share;
        ASSERT(share.next <= share.end && share.end <= pool_capacity(&planner->pool) &&
                   share.end <= planner->pool.reserved,
               "a worker's share lies in the reserved part of the pool");
        for (uint32_t j = 0; j < i; j++)
            ASSERT(planner->workers[j].share.end <= share.next ||
                       planner->workers[j].share.next >= share.end,
                   "workers' shares do not overlap");
    }
}
