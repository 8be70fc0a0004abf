/* Giving up a queue or a wait. Each agent has a deadline, which is usually NEVER. */
#include "crowd/durations.h"
#include "places/admission.h"
#include "places/assignment.h"
#include "systems/system.h"

static uint32_t deadline_for(const crowd *crowd, uint32_t action) {
    double patience = crowd->domain->actions[action].patience;
    uint32_t ticks = ticks_of_patience(patience, crowd->tick_seconds);
    return patience > 0 ? (crowd_now(crowd) + ticks) & CLOCK_MASK : NEVER;
}

/* Most deadlines stay NEVER, and those need no mark in the calendar. */
static void set_deadline(const throng_world *world, uint32_t row, uint32_t tick) {
    if (deadline_of(world, row) != tick)
        set_tick(&world->crowd.columns, SLOT_DEADLINES, row, tick, crowd_now(&world->crowd));
}

/* A wait's patience runs over all its rounds. */
static void set_deadlines_of_news(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const throng_world *world = context;
    const crowd *crowd = &world->crowd;
    const news *news = &crowd->news;
    for (size_t index = begin; index < end; index++) {
        uint32_t row = news_row(news, index), begun = news->begun[index];
        if (begun == THRONG_NONE || crowd->domain->actions[begun].patience == 0 ||
            !(frame_of_row(crowd, row)->waits ||
              (has_areas(world) && awaits_host(&world->places, row))))
            set_deadline(world, row, NEVER);
        else if (deadline_of(world, row) == NEVER || !(news->flags[index] & THRONG_COMPLETED) ||
                 !frame_of_row(crowd, row)->waits || news->ended[index] != begun)
            set_deadline(world, row, deadline_for(crowd, begun));
    }
}

/* An agent that joins a line and leaves it in a batch has two visits, of which the second counts.
 */
static void set_deadlines_of_visits(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const throng_world *world = context;
    const crowd *crowd = &world->crowd;
    FOR_ARRAY(visit, world->places.visits.items + begin, end - begin) {
        uint32_t row = visit_row(visit);
        const frame *doing = frame_of_row(crowd, row);
        if (visit->flags & THRONG_DIVERTED && visitor_at(&world->places, row)->stage != TRAVELLING)
            continue; /* One who changes lines has no more patience for that. */
        if (visit->flags & THRONG_TURNED_AWAY)
            set_deadline(world, row, (crowd_now(crowd) + 1) & CLOCK_MASK);
        else if (!doing->waits && !(visit->flags & THRONG_QUEUED))
            set_deadline(world, row, NEVER);
        else if (!doing->waits && visitor_at(&world->places, row)->stage == IN_QUEUE)
            set_deadline(world, row, deadline_for(crowd, doing->action));
    }
}

bool set_deadlines(throng_world *world) {
    size_t moves = world->crowd.news.count, visits = world->places.visits.count;
    parallel_for(&world->crowd.team, moves, moves, set_deadlines_of_news, world);
    parallel_for(&world->crowd.team, visits, visits, set_deadlines_of_visits, world);
    return true;
}

static bool ends_anyway(const crowd *crowd, uint32_t row) {
    const frame *doing = frame_of_row(crowd, row);
    if (doing->action == THRONG_NONE || crowd->columns.cursors[row] == 0)
        return true;
    if (!doing->waits)
        return crowd->columns.due[row] == crowd_now(crowd);
    const test *until = awaited_test(crowd->domain, doing);
    return test_passes(until, crowd->globals[until->word]);
}

/* The bars of those whose deadline has come are listed after the crowd's own. */
static bar *new_bars(const crowd *crowd) {
    return crowd->bars.items + crowd->bars.count;
}

/* An agent that need not give up gets a bar of no action. */
static void list_bars(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const throng_world *world = context;
    const crowd *crowd = &world->crowd;
    const calendar *deadlines = crowd->columns.attached[SLOT_DEADLINES].calendar;
    bar *next = new_bars(crowd) + deadlines->index.starts[begin];
    FOR_FOUND_WORDS(word, deadlines, begin, end)
        FOR_BITS(row, word * 64, deadlines->index.found[word])
            *next++ = (bar){crowd->tick + world->bar_ticks,
                            agent_id((uint32_t)row, crowd->columns.numbers[row]),
                            ends_anyway(crowd, (uint32_t)row) ? THRONG_NONE
                                                              : frame_of_row(crowd, row)->action,
                            0};
}

static void interrupt_barred(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    throng_world *world = context;
    crowd *crowd = &world->crowd;
    FOR_ARRAY(bar, new_bars(crowd) + begin, end - begin) {
        uint32_t row = (uint32_t)bar->agent - 1;
        set_deadline(world, row, NEVER);
        if (bar->action == THRONG_NONE)
            continue;
        uint64_t *barred = bar_word_at(crowd, row, bar->action), mask = bit_mask(bar->action);
        bar->action = *barred & mask ? THRONG_NONE : bar->action; /* As in crowd_bar. */
        *barred |= mask;
        crowd_interrupt(crowd, row, THRONG_GAVE_UP);
    }
}

bool give_up(throng_world *world) {
    crowd *crowd = &world->crowd;
    size_t count = find_ticks(&crowd->columns, SLOT_DEADLINES, crowd_now(crowd));
    if (count == 0)
        return true;
    if (!crowd_prepare_shared_orders(crowd, count) || !crowd_prepare_bars(crowd, count))
        return false;
    parallel_for(&crowd->team, crowd->columns.attached[SLOT_DEADLINES].calendar->busy_count, count,
                 list_bars, world);
    const bar *listed = new_bars(crowd);
    uint32_t prepared = THRONG_NONE;
    FOR_ARRAY(bar, listed, count)
        if (bar->action != prepared && bar->action != THRONG_NONE &&
            !crowd_prepare_bar(crowd, prepared = bar->action))
            return false;
    parallel_for(&crowd->team, count, count, interrupt_barred, world);
    FOR_ARRAY(bar, listed, count)
        if (bar->action != THRONG_NONE)
            crowd->bars.items[crowd->bars.count++] = *bar;
    return true;
}

const system_def patience_system = {
    .columns = {{SLOT_DEADLINES,
                 {.item_size = sizeof(uint32_t), .blank = 0xFF, .is_timed = true},
                 .is_used = has_patience}}};
