/* A calendar with a column of its own, for a list of items such as entries or events. It says
 * when each next needs attention. */
#ifndef CROWD_ITEM_CALENDAR_H
#define CROWD_ITEM_CALENDAR_H

#include "crowd/calendar.h"

/* One that is all zeros may only be released. */
typedef struct item_calendar {
    calendar calendar;
    uint32_t *ticks;
    size_t rows;
} item_calendar;

/* Nothing is due at first. On failure, too, the caller releases the calendar. */
bool item_calendar_init(item_calendar *items, memory *memory, const kernels *kernels, team *team,
                        size_t count);
/* On failure the calendar is as it was. */
bool item_calendar_grow(item_calendar *items, memory *memory, size_t count);
void item_calendar_release(item_calendar *items, memory *memory);

static inline tick_column item_ticks(const item_calendar *items, uint64_t now) {
    return (tick_column){items->ticks, items->rows, (uint32_t)now & CLOCK_MASK};
}

/* `tick` may be NO_TICK. An item that is too far off for the clock falls due early, and its owner
 * then sets it again. Safe on several threads at once, for different items. */
static inline void set_item_tick(item_calendar *items, size_t item, uint64_t tick, uint64_t now) {
    items->ticks[item] =
        tick == NO_TICK ? NEVER : (uint32_t)MIN(tick, now + CLOCK_MASK / 2) & CLOCK_MASK;
    calendar_mark(&items->calendar, item, (uint32_t)now & CLOCK_MASK);
}

/* Whether any item is due. FOR_DUE_ITEMS then goes through them, and each must be set again. */
static inline bool find_due_items(item_calendar *items, uint64_t now) {
    tick_column column = item_ticks(items, now);
    return calendar_find(&items->calendar, &column) > 0;
}

#define FOR_DUE_ITEMS(item, items) FOR_FOUND(item, &(items)->calendar)

/* To be called in each tick, after the last item has been set. */
static inline void item_calendar_update(item_calendar *items, uint64_t now) {
    tick_column column = item_ticks(items, now);
    calendar_update(&items->calendar, &column);
}

static inline uint64_t next_item_tick(item_calendar *items, uint64_t now) {
    tick_column column = item_ticks(items, now);
    return calendar_next_tick(&items->calendar, &column, now);
}

#endif
