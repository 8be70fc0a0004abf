/* An agent that is held back still ends its action on time, which takes no planning. Its cursor
 * then rests at a FRAME_READY that says so. A column says since when each agent has been in line,
 * so one that is given another goal keeps its place, and one that takes a leaver's row has none. */
#include "base/shortage.h"
#include "systems/system.h"

#include <string.h>

enum { REMEMBERED_CURSORS = 256 };

static uint32_t *waiting_since(const columns *columns) {
    return columns->attached[SLOT_WAITING_SINCE].items;
}

/* Takes agents from the front of the line, and returns how much of the budget is left. Their rows
 * are taken out of those that the calendar has found. */
static uint64_t give_turns(throng_world *world, uint64_t left) {
    crowd *crowd = &world->crowd;
    move_budget *budget = &world->move_budget;
    uint32_t *since = waiting_since(&crowd->columns);
    while (left > 0 && is_anyone_held_back(budget)) {
        held_word *front = &budget->line.items[budget->first];
        for (; left > 0 && front->rows != 0; front->rows &= front->rows - 1) {
            uint32_t row = front->word * 64 + lowest_bit(front->rows);
            if (row >= crowd->columns.used || since[row] != front->since)
                continue;
            since[row] = NEVER;
            if (!is_held_back(frame_of_row(crowd, row)) &&
                crowd->columns.due[row] != crowd_now(crowd))
                continue;
            crowd_wake(crowd, row);
            mark_row(&crowd->marks, row, MARK_WAITING); /* Its move may make no news. */
            bit_clear(due_calendar(&crowd->columns)->index.found, row);
            left--;
        }
        budget->first += front->rows == 0;
    }
    return left;
}

/* Lets the first `left` of those who are due decide, and puts the rest at the back of the line. */
static void line_up(throng_world *world, uint64_t left) {
    const calendar *due = due_calendar(&world->crowd.columns);
    FOR_FOUND_WORDS(word, due, 0, due->busy_count) {
        uint64_t rows = due->index.found[word];
        for (; left > 0 && rows != 0; left--)
            rows &= rows - 1;
        if (rows != 0)
            VECTOR_PUSH_RESERVED(&world->move_budget.line,
                                 (held_word){rows, (uint32_t)word, crowd_now(&world->crowd)});
    }
}

/* The cursor that reports what the agent has to, and then waits. It is 0 if the agent's move makes
 * no decision. `breaks` says that its action's `while` has failed. */
static uint32_t held_cursor(frames *frames, uint32_t cursor, bool breaks) {
    const frame *top = frame_get(frames, cursor), *state = frame_under_news(frames, top);
    frame_mode mode = frame_mode_of(state);
    bool has_asked = asked_task(frames, state);
    if (state != top ? mode != FRAME_READY || has_asked : mode >= FRAME_IDLE)
        return 0;
    uint32_t remaining = has_asked ? frames_answer(frames, state, 0) : frame_parent(state);
    uint64_t news = state != top ? top->key.bits : frame_code(FRAME_NEWS, THRONG_NONE, 0);
    if (mode == FRAME_AT) {
        news = frame_code(FRAME_NEWS, top->action, breaks ? THRONG_BROKEN : THRONG_COMPLETED);
        remaining = breaks || top->waits
                        ? cursor
                        : frames_intern(frames, frame_parent(top),
                                        frame_code(FRAME_AT, frame_index(top) + 1, 0));
    }
    uint32_t held = frames_intern(frames, remaining, frame_code(FRAME_READY, 0, READY_HELD_BACK));
    return frames_intern(frames, held, news);
}

typedef struct held_cursor_memory {
    uint32_t from, to;
} held_cursor_memory;

/* Another round of a wait is no decision. To break it off would cost the agent its place, and start
 * its patience again. */
static bool goes_on_waiting(const crowd *crowd, const frame *top, uint32_t row) {
    if (!top->waits)
        return false;
    const test *until = awaited_test(crowd->domain, top);
    return !test_passes(until, crowd_word(crowd, until->word, row));
}

static void hold_back(crowd *crowd, uint32_t row, held_cursor_memory *recent) {
    columns *columns = &crowd->columns;
    const frame *top = frame_of_row(crowd, row);
    if (frame_mode_of(top) == FRAME_THINKING) { /* It is in line for a costly decision already. */
        columns->due[row] = NEVER;
        return;
    }
    bool breaks = top->action != THRONG_NONE &&
                  crowd->domain->actions[top->action].during.tests.count > 0 &&
                  crowd_fails_during(crowd, top->action, row);
    if (!breaks && goes_on_waiting(crowd, top, row))
        return;
    uint32_t from = 2 * columns->cursors[row] + breaks;
    held_cursor_memory *known = &recent[from % REMEMBERED_CURSORS];
    if (known->from != from)
        *known = (held_cursor_memory){
            from, held_cursor(&crowd->planner.frames, columns->cursors[row], breaks)};
    if (known->to == 0)
        return;
    columns->cursors[row] = known->to;
    forget_kept_plan(columns, row);
    if (waiting_since(columns)[row] == NEVER)
        waiting_since(columns)[row] = crowd_now(crowd);
}

typedef struct holding {
    crowd *crowd;
    const held_word *words;
} holding;

static void hold_back_words(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const holding *holding = context;
    held_cursor_memory recent[REMEMBERED_CURSORS] = {{0}};
    FOR_ARRAY(held, holding->words + begin, end - begin)
        FOR_BITS(row, (size_t)held->word * 64, held->rows)
            hold_back(holding->crowd, (uint32_t)row, recent);
}

static void drop_front_of_line(move_budget *budget) {
    if (budget->first <= budget->line.count / 2)
        return;
    budget->line.count -= budget->first;
    memmove(budget->line.items, budget->line.items + budget->first,
            budget->line.count * sizeof *budget->line.items);
    budget->first = 0;
}

bool keep_to_budget(throng_world *world) {
    crowd *crowd = &world->crowd;
    move_budget *budget = &world->move_budget;
    uint64_t most = world->def.moves_per_tick;
    size_t due = find_due(&crowd->columns, crowd_now(crowd));
    if (due <= most && !is_anyone_held_back(budget))
        return true;
    drop_front_of_line(budget);
    size_t first_new = budget->line.count;
    /* The line may come to have an item for each row, and to copy it then would stall a tick. */
    size_t room = MAX(first_new + MIN(due, crowd->columns.used / 64), crowd->columns.capacity);
    if (!VECTOR_RESERVE(&world->memory, &budget->line, room) ||
        !crowd_prepare_shared_orders(crowd, due))
        return false;
    line_up(world, give_turns(world, most));
    parallel_for(&crowd->team, budget->line.count - first_new, due, hold_back_words,
                 &(holding){crowd, budget->line.items + first_new});
    return true;
}

static bool has_budget(const throng_world *world) {
    return world->def.moves_per_tick > 0;
}

static bool reserve_budget(throng_world *world, size_t peak) {
    move_budget *budget = &world->move_budget;
    if (!has_budget(world) || peak == 0)
        return true;
    if (!VECTOR_RESERVE(&world->memory, &budget->line, world->crowd.columns.capacity))
        return false;
    memory_touch(budget->line.items, budget->line.count, budget->line.capacity, sizeof(held_word));
    return true;
}

static void release_budget(throng_world *world) {
    memory_release(world->arena.memory, world->move_budget.line.items);
}

/* The line is made again from the column. */
static bool prepare_budget(throng_world *world, migration *from) {
    const columns *old = from->crowd.columns;
    const uint32_t *since = has_budget(world) ? waiting_since(old) : NULL;
    size_t count = 0;
    for (uint32_t row = 0; since && row < old->used; row++)
        count += since[row] != NEVER;
    keyed *waiting = ARENA_NEW(from->arena, keyed, 2 * count);
    if (!waiting || !VECTOR_RESERVE(&world->memory, &world->move_budget.line, count))
        return false;
    for (uint32_t row = 0, listed = 0; listed < count; row++)
        if (since[row] != NEVER)
            waiting[listed++] =
                (keyed){(since[row] - crowd_now(&world->crowd)) & CLOCK_MASK, row, 0};
    const keyed *sorted = sort_keyed(waiting, count);
    FOR_ARRAY(next, sorted, count)
        VECTOR_PUSH_RESERVED(&world->move_budget.line,
                             (held_word){bit_mask(next->row), next->row / 64, since[next->row]});
    return true;
}

/* Nothing would give a turn to an agent that is held back and is not in line. */
static void migrate_budget(throng_world *world, const migration *from) {
    crowd *crowd = &world->crowd;
    const uint32_t *since = waiting_since(&crowd->columns);
    if (!since && !from->old_items[SLOT_WAITING_SINCE])
        return;
    FOR_AGENTS(row, &crowd->columns)
        if (is_held_back(frame_of_row(crowd, row)) && (!since || since[row] == NEVER))
            crowd_wake(crowd, row);
}

static void validate_budget(const throng_world *world) {
    const crowd *crowd = &world->crowd;
    const uint32_t *since = waiting_since(&crowd->columns);
    for (uint32_t row = 0; since && row < crowd->columns.used; row++)
        ASSERT(!is_held_back(frame_of_row(crowd, row)) ||
                   crowd->columns.due[row] == crowd_now(crowd) ||
                   (since[row] != NEVER && is_anyone_held_back(&world->move_budget)),
               "an agent that is held back will get a turn");
}

const system_def budget_system = {.columns = {{SLOT_WAITING_SINCE,
                                               {.item_size = sizeof(uint32_t), .blank = 0xFF},
                                               .is_used = has_budget}},
                                  .reserve = reserve_budget,
                                  .release = release_budget,
                                  .validate = validate_budget,
                                  .prepare = prepare_budget,
                                  .commit = migrate_budget};
