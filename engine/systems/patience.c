/* Giving up a queue or a wait. Each agent has a deadline, which is usually NEVER. */
#include "crowd/durations.h"
#include "places/admission.h"
#include "systems/system.h"

static uint32_t deadline_for(const crowd *crowd, uint32_t action) {
    double patience = crowd->domain->actions[action].patience;
    uint64_t ticks = MIN(MAX(tick_at(patience, crowd->tick_seconds), 1), THRONG_MAX_DURATION_TICKS);
    return patience > 0 ? (crowd_now(crowd) + (uint32_t)ticks) & CLOCK_MASK : NEVER;
}

/* A wait's patience runs over all its rounds. */
void set_deadlines(throng_world *world) {
    const crowd *crowd = &world->crowd;
    const news *news = &crowd->news;
    uint32_t *deadlines = world->crowd.columns.attached[SLOT_DEADLINES].items;
    if (!deadlines)
        return;
    for (size_t index = 0; index < news->count; index++) {
        uint32_t row = news_row(news, index), begun = news->begun[index];
        if (begun == THRONG_NONE || crowd->domain->actions[begun].patience == 0 ||
            !frame_of_row(crowd, row)->waits)
            deadlines[row] = NEVER;
        else if (deadlines[row] == NEVER || !(news->flags[index] & THRONG_COMPLETED) ||
                 news->ended[index] != begun)
            deadlines[row] = deadline_for(crowd, begun);
    }
    FOR_EACH(visit, world->places.visits) {
        uint32_t row = visit_row(visit);
        const frame *doing = frame_of_row(crowd, row);
        if (visit->flags & THRONG_TURNED_AWAY)
            deadlines[row] = (crowd_now(crowd) + 1) & CLOCK_MASK;
        else if (!doing->waits)
            deadlines[row] =
                visit->flags & THRONG_QUEUED ? deadline_for(crowd, doing->action) : NEVER;
    }
}

static bool ends_anyway(const crowd *crowd, uint32_t row) {
    const frame *doing = frame_of_row(crowd, row);
    if (doing->action == THRONG_NONE || crowd->columns.cursors[row] == 0)
        return true;
    if (!doing->waits)
        return crowd->columns.due[row] == crowd_now(crowd);
    const test *until =
        &crowd->domain->atoms[crowd->domain->steps.items[frame_index(doing)].until].test;
    return test_passes(until, crowd->globals[until->word]);
}

bool give_up(throng_world *world) {
    crowd *crowd = &world->crowd;
    columns *columns = &crowd->columns;
    uint32_t *deadlines = world->crowd.columns.attached[SLOT_DEADLINES].items;
    size_t count = deadlines ? crowd->kernels->find_equal(deadlines, columns->used / 64,
                                                          crowd_now(crowd), columns->selected)
                             : 0;
    if (count == 0)
        return true;
    if (!crowd_prepare_orders(crowd, count) || !crowd_prepare_bars(crowd, count))
        return false;
    FOR_MARKED(row, columns->selected, columns->used / 64) {
        if (!ends_anyway(crowd, row)) {
            if (!crowd_prepare_bar(crowd, frame_of_row(crowd, row)->action))
                return false;
            crowd_fail(crowd, row, THRONG_GAVE_UP, world->bar_ticks);
        }
        deadlines[row] = NEVER;
    }
    return true;
}

static bool uses_patience(const throng_world *world) {
    return world->scenario->has_patience;
}

const system_def patience_system = {
    .columns = {{SLOT_DEADLINES, {.item_size = sizeof(uint32_t), .blank = 0xFF}, uses_patience}}};
