#include "plan/saved_frames.h"

#include "throng/world.h"

#define MODE(mode) (1U << (mode))

bool frames_save(const frames *frames, const uint32_t *cursors, size_t count, arena *arena,
                 saved_frames *saved, renumbering *renumbering) {
    struct frames used = {.domain = frames->domain};
    bool listed = table_resize(&used.table, arena->memory, 256) &&
                  frames_rewrite(frames, &used, NULL, arena->memory, cursors, count, renumbering) &&
                  NEW_LIST(arena, saved, table_count(&used.table));
    for (uint32_t number = 1; listed && number < saved->count; number++) {
        const frame *frame = frame_get(&used, number);
        saved->items[number] = (saved_frame){
            .code = frame->key.bits, .parent = frame_parent(frame), .action = frame->action};
    }
    table_release(&used.table, arena->memory);
    return listed;
}

static bool is_index_or_none(uint32_t index, uint32_t count) {
    return index < count || index == THRONG_NONE;
}

static bool news_is_valid(saved_frame news, uint32_t action_count) {
    uint32_t ended = (uint32_t)news.code;
    uint16_t flags = (uint16_t)(news.code >> 32);
    if (!is_index_or_none(ended, action_count) ||
        flags & ~(THRONG_SPAWNED | THRONG_COMPLETED | THRONG_INTERRUPTED))
        return false;
    return !(flags & THRONG_COMPLETED) || ended != THRONG_NONE;
}

static bool frame_is_valid(saved_frames saved, uint32_t number, const domain_hashes *names,
                           uint32_t delay_count) {
    static const unsigned parents[] = {
        [FRAME_AT] = MODE(FRAME_AT) | MODE(FRAME_GOAL),
        [FRAME_GOAL] = MODE(FRAME_AT) | MODE(FRAME_DELAYED) | MODE(NO_FRAME),
        [FRAME_READY] = MODE(FRAME_AT),
        [FRAME_DELAYED] = MODE(FRAME_AT),
        [FRAME_THINKING] = MODE(FRAME_AT),
        [FRAME_STUCK] = MODE(FRAME_AT),
        [FRAME_NEWS] = MODE(FRAME_READY) | MODE(FRAME_DELAYED) | MODE(FRAME_IDLE),
        [FRAME_IDLE] = MODE(FRAME_GOAL) | MODE(NO_FRAME),
        [FRAME_LEFT] = MODE(FRAME_GOAL) | MODE(NO_FRAME)};
    saved_frame frame = saved.items[number];
    unsigned mode = saved_mode(saved, number);
    uint32_t index = (uint32_t)frame.code;
    if (mode > FRAME_LEFT || frame.parent >= number ||
        !(parents[mode] & MODE(saved_mode(saved, frame.parent))) ||
        !is_index_or_none(frame.action, names->actions.count))
        return false;
    switch (mode) {
    case FRAME_AT:
        return index < names->steps.count;
    case FRAME_GOAL:
        return goal_code_is_sound(frame.code, names->goals.count);
    case FRAME_DELAYED:
        return delay_code_is_sound(frame.code, delay_count);
    case FRAME_STUCK:
        return index == THRONG_NO_PLAN || index == THRONG_LIMIT;
    case FRAME_NEWS:
        return news_is_valid(frame, names->actions.count);
    case FRAME_READY:
        return index == 0 && (uint16_t)(frame.code >> 32) <= READY_ASKS_HOST;
    default:
        return index == 0;
    }
}

bool saved_frames_are_valid(saved_frames saved, const domain_hashes *names, uint32_t delay_count) {
    for (uint32_t number = 1; number < saved.count; number++)
        if (!frame_is_valid(saved, number, names, delay_count))
            return false;
    return saved.count > 0 && names->owners.count == names->steps.count;
}

bool frames_load(saved_frames saved, arena *arena, frames *loaded) {
    frame *records = ARENA_NEW(arena, frame, saved.count);
    for (uint32_t number = 1; records && number < saved.count; number++) {
        saved_frame stored = saved.items[number];
        records[number] =
            (frame){.key = {.bits = stored.code, .owner = stored.parent}, .action = stored.action};
    }
    loaded->table.records = records;
    loaded->table.reserved = loaded->table.capacity = saved.count;
    return records;
}
