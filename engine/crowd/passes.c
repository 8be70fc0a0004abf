/* Shares a tick's moves among the workers. */
#include "crowd/crowd.h"

#include <string.h>

static selection next_block(const crowd *crowd, found_rows *due, size_t enough, uint32_t *rows) {
    size_t count = has_more_rows(due) ? crowd->kernels->calendar->list_rows(due, enough, rows) : 0;
    return count == 0 ? (selection){0}
                      : (selection){rows, count, due->index->found, rows[0] / 64,
                                    rows[count - 1] / 64 + 1};
}

/* Returns the busy chunk at which it stopped: `end`, unless the worker stalled. */
static size_t move_selected(crowd *crowd, size_t begin, size_t end, uint32_t worker) {
    const calendar *calendar = due_calendar(&crowd->columns);
    found_rows due = calendar_rows(calendar, begin, end);
    for (size_t at = begin; at < end; at++)
        crowd->columns.watches[calendar->index.busy[at]].moved_words |=
            calendar->index.busy_words[at];
    uint32_t rows[2][BLOCK_ROOM];
    /* A sparse block needs a cache line a row, and only so many can be on their way at once. */
    size_t block_rows =
        crowd->news.count * SPARSE_GAP < crowd->columns.used ? SPARSE_BLOCK_ROWS : BLOCK_ROWS;
    size_t index = calendar->index.starts[begin];
    selection block = next_block(crowd, &due, block_rows, rows[0]);
    crowd_prefetch(crowd, &block);
    for (int side = 1; block.count > 0; side ^= 1) {
        if (crowd->planner.workers[worker].stall != RUNNING)
            due.end = due.next;
        selection next = next_block(crowd, &due, block_rows, rows[side]);
        crowd_step(crowd, worker, &block, &next, &crowd->news, index);
        index += block.count;
        block = next;
    }
    return due.end;
}

/* A worker that stalls finishes its chunk, and leaves the rest waiting until it has room. */
static void move_chunks(void *context, size_t begin, size_t end, uint32_t worker) {
    crowd *crowd = context;
    bool *waiting = crowd->columns.chunks_waiting;
    for (size_t first = begin; first < end && crowd->planner.workers[worker].stall == RUNNING;) {
        size_t last = first;
        while (last < end && waiting[last])
            last++;
        for (size_t stop = move_selected(crowd, first, last, worker); first < stop; first++)
            waiting[first] = false;
        first = last + 1;
    }
}

bool crowd_select(crowd *crowd) {
    columns *columns = &crowd->columns;
    if (!news_reserve(&crowd->news, crowd->memory, columns->capacity, columns->keys))
        return false;
    crowd->news.count = find_due(columns, crowd_now(crowd));
    memset(columns->chunks_waiting, true, due_calendar(columns)->busy_count);
    return true;
}

static bool make_room(crowd *crowd) {
    columns *columns = &crowd->columns;
    return (!planner_wants_kept_plans(&crowd->planner) ||
            columns_add(columns, &columns->kept, sizeof *columns->kept)) &&
           planner_make_room(&crowd->planner, columns->kept, columns->used);
}

bool crowd_move(crowd *crowd) {
    /* Only a worker that stalls leaves chunks waiting. */
    for (bool is_done = crowd->news.count == 0; !is_done;
         is_done = !planner_is_stalled(&crowd->planner)) {
        if (!make_room(crowd))
            return false;
        parallel_for(&crowd->team, due_calendar(&crowd->columns)->busy_count, crowd->news.count,
                     move_chunks, crowd);
    }
    return true;
}

/* Moves these agents once more, and merges that into the news they already have. */
static void move_again(crowd *crowd, uint32_t worker, const size_t *indices, size_t count) {
    news *news = &crowd->news;
    uint32_t rows[BLOCK_ROWS] = {0}, ended[BLOCK_ROWS], begun[BLOCK_ROWS];
    uint64_t agents[BLOCK_ROWS], keys[BLOCK_ROWS];
    uint16_t flags[BLOCK_ROWS];
    for (size_t i = 0; i < count; i++)
        rows[i] = news_row(news, indices[i]);
    crowd_step(crowd, worker, &(selection){.rows = rows, .count = count}, &(selection){0},
               &(struct news){.count = count,
                              .agents = agents,
                              .flags = flags,
                              .ended = ended,
                              .begun = begun,
                              .keys = news->keys ? keys : NULL},
               0);
    for (size_t i = 0; i < count; i++) {
        news->flags[indices[i]] = (news->flags[indices[i]] & PUBLIC_FLAGS) | flags[i];
        news->ended[indices[i]] = MIN(news->ended[indices[i]], ended[i]);
        news->begun[indices[i]] = begun[i];
    }
}

static void move_chunks_again(void *context, size_t begin, size_t end, uint32_t worker) {
    crowd *crowd = context;
    const size_t *starts = due_calendar(&crowd->columns)->index.starts;
    size_t indices[BLOCK_ROWS] = {0}, count = 0;
    for (size_t index = starts[begin]; index < starts[end]; index++) {
        indices[count] = index;
        count += (crowd->news.flags[index] & (MOVE_AGAIN | MOVE_ASKS)) == MOVE_AGAIN;
        if (count < BLOCK_ROWS && (count == 0 || index + 1 < starts[end]))
            continue;
        if (crowd->planner.workers[worker].stall == RUNNING)
            move_again(crowd, worker, indices, count);
        else
            crowd->counts[worker].again += count;
        count = 0;
    }
}

/* Costly decisions are admitted only once no other move is outstanding. Who gets a turn then
 * cannot depend on which worker happened to run short of room. */
static inline bool finish_moves(crowd *crowd, worker_counts *last_total) {
    for (;;) {
        if (crowd->news.count > 0 && !make_room(crowd))
            return false;
        worker_counts total = *last_total = crowd_total(crowd);
        if (total.again == 0 && total.asking == 0)
            return true;
        bool admits = total.again == 0;
        if (admits && !crowd_admit_askers(crowd))
            return false;
        for (size_t index = 0; admits && index < crowd->news.count; index++)
            crowd->news.flags[index] &= (uint16_t)~MOVE_ASKS;
        FOR_ARRAY(own, crowd->counts, crowd->team.size) {
            own->again = 0;
            own->asking *= !admits;
        }
        parallel_for(&crowd->team, due_calendar(&crowd->columns)->busy_count,
                     admits ? total.asking : total.again, move_chunks_again, crowd);
    }
}

bool crowd_finish_moves(crowd *crowd) {
    worker_counts total;
    return finish_moves(crowd, &total);
}

void crowd_count_begun(crowd *crowd, uint32_t action, int change) {
    crowd->counts[0].times_begun[((size_t)action + 1) * BEGUN_BANKS] += (uint64_t)change;
}

void crowd_decide_again(crowd *crowd, size_t index) {
    news *news = &crowd->news;
    uint32_t row = news_row(news, index), *cursor = &crowd->columns.cursors[row];
    const frame *top = frame_of_row(crowd, row);
    if (news->begun[index] == THRONG_NONE && !is_paused(top))
        return;
    if (news->begun[index] != THRONG_NONE)
        crowd_count_begun(crowd, news->begun[index], -1);
    if (frame_mode_of(top) != FRAME_THINKING)
        *cursor =
            frames_intern(&crowd->planner.frames, is_paused(top) ? frame_parent(top) : *cursor,
                          frame_code(FRAME_READY, 0, 0));
    ASSERT(*cursor != 0, "the caller made room for a frame");
    forget_kept_plan(&crowd->columns, row);
    news->begun[index] = THRONG_NONE;
    news->flags[index] = (news->flags[index] & ~(THRONG_BEGAN | THRONG_STICKS)) | MOVE_AGAIN;
    crowd->counts[0].again++;
}

bool crowd_settle(crowd *crowd) {
    worker_counts total;
    if (!finish_moves(crowd, &total))
        return false;
    if (total.silent > 0)
        news_drop_silent(&crowd->news);
    for (uint32_t worker = 0; worker < crowd->team.size; worker++)
        crowd->counts[worker].silent = 0;
    crowd->columns.population -= total.left - crowd->left_before;
    crowd->left_before = total.left;
    crowd_refresh_decisions(crowd);
    crowd->decisions.is_stale = false;
    return true;
}
