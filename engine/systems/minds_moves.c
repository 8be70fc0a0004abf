/* What the minds do once agents have moved. They mark those agents. And since a move sees only
 * frames, one that has ended its last detour there is put back on the detour that it suspended. */
#include "systems/minds.h"
#include "systems/news_blocks.h"

/* Leaves the agent as it is if the frames are full. */
static void resume_suspended(crowd *crowd, uint32_t row) {
    columns *columns = &crowd->columns;
    const frames *frames = &crowd->planner.frames;
    if (suspended_count(&crowd->suspensions, row) == 0 || has_detour(frames, columns->cursors[row]))
        return;
    frame_mode mode = frame_mode_of(frame_of_row(crowd, row));
    if (mode != FRAME_DELAYED && mode != FRAME_IDLE) {
        forget_suspended(&crowd->suspensions, row);
        return;
    }
    uint32_t cursor = cursor_on_resuming(crowd, row, columns->cursors[row]);
    if (cursor == 0)
        return;
    pop_suspended(&crowd->suspensions, row);
    columns->cursors[row] = cursor;
    forget_kept_plan(columns, row);
    if (mode == FRAME_IDLE)
        set_due(columns, row, (crowd_now(crowd) + 1) & CLOCK_MASK, crowd_now(crowd));
}

/* The news is mostly in order of rows, so a chunk's marks are gathered before they are made. */
static void mark_movers(marks *marks, const news *news, size_t first, size_t end) {
    while (first < end) {
        size_t chunk = news_row(news, first) / CHUNK_ROWS;
        uint64_t words = 0;
        for (; first < end && news_row(news, first) / CHUNK_ROWS == chunk; first++)
            words |= bit_mask(news_row(news, first) / 64);
        mark_words(marks, chunk, words, MARK_CHANGED);
    }
}

static void follow_block(throng_world *world, size_t block) {
    crowd *crowd = &world->crowd;
    const news *news = &crowd->news;
    size_t first = news_block_start(news, block), end = news_block_start(news, block + 1);
    uint32_t rows[NEWS_BLOCK_ROOM] = {0}; /* Those that have ended a detour, or begun no action. */
    size_t count = 0;
    mark_movers(&crowd->marks, news, first, end);
    for (size_t i = first; world->minds.mind->decider_count > 0 && i < end; i++) {
        rows[count] = news_row(news, i);
        count += (news->begun[i] == THRONG_NONE) | ((news->flags[i] & THRONG_RESUMED) != 0);
    }
    FOR_ARRAY(row, rows, count) {
        resume_suspended(crowd, *row);
        if (is_waiting(world->minds.mind, &crowd->planner.frames, frame_of_row(crowd, *row)))
            mark_row(&crowd->marks, *row, MARK_WAITING);
    }
}

static void follow_news(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    for (size_t block = begin; block < end; block++)
        follow_block(context, block);
}

bool follow_moves(throng_world *world) {
    crowd *crowd = &world->crowd;
    size_t count = crowd->news.count;
    if (count == 0)
        return true;
    do {
        if (!planner_reserve_frames(&crowd->planner, 1))
            return false;
        parallel_for(&crowd->team, news_block_count(count), count, follow_news, world);
    } while (frames_are_full(&crowd->planner.frames));
    return true;
}
