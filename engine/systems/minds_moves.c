/* What the minds do once agents have moved. A move sees only frames, so an agent that has ended its
 * last detour there is put back on the detour that it had suspended. */
#include "systems/minds.h"

enum { NEWS_A_PIECE = 1024 };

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
    stack_of(&crowd->suspensions, row)->count--;
    columns->cursors[row] = cursor;
    forget_kept_plan(columns, row);
    if (mode == FRAME_IDLE)
        columns->due[row] = (crowd_now(crowd) + 1) & CLOCK_MASK;
}

static void follow_news(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    crowd *crowd = context;
    const news *news = &crowd->news;
    for (size_t i = begin * NEWS_A_PIECE; i < MIN(end * NEWS_A_PIECE, news->count); i++)
        if (news->flags[i] & THRONG_RESUMED)
            resume_suspended(crowd, news_row(news, i));
}

bool follow_moves(throng_world *world) {
    crowd *crowd = &world->crowd;
    size_t count = crowd->news.count;
    if (count == 0 || crowd->suspensions.chunks.count == 0)
        return true;
    do {
        if (!planner_reserve_frames(&crowd->planner, 1))
            return false;
        parallel_for(&crowd->team, (count + NEWS_A_PIECE - 1) / NEWS_A_PIECE, count, follow_news,
                     crowd);
    } while (frames_are_full(&crowd->planner.frames));
    return true;
}
