/* What agents have left to do of actions that keep their progress. Each agent has a few records,
 * the latest first. The others have a column of their own, which a world with only one such action
 * goes without. */
#ifndef CROWD_KEPT_PROGRESS_H
#define CROWD_KEPT_PROGRESS_H

#include "crowd/columns.h"
#include "throng/progress.h"

/* In a record's `ticks`: the service is under way, and the other bits are the tick of its end. */
#define SERVICE_RUNS (~(uint32_t)CLOCK_MASK)

/* All zeros is no record. */
typedef struct service_record {
    uint32_t action_plus_one;
    uint32_t ticks; /* How many are left. */
    uint32_t whole_ticks;
} service_record;

enum { EARLIER_SERVICES = THRONG_MAX_KEPT_PROGRESS - 1 };

static inline uint32_t service_record_count(const columns *columns) {
    return columns->attached[SLOT_EARLIER_SERVICES].items
               ? THRONG_MAX_KEPT_PROGRESS
               : columns->attached[SLOT_LATEST_SERVICE].items != NULL;
}

static inline service_record *service_record_at(const columns *columns, uint32_t row,
                                                uint32_t index) {
    return index == 0 ? (service_record *)columns->attached[SLOT_LATEST_SERVICE].items + row
                      : (service_record *)columns->attached[SLOT_EARLIER_SERVICES].items +
                            (size_t)row * EARLIER_SERVICES + index - 1;
}

/* Null if the agent has none for the action. */
static inline service_record *find_service_record(const columns *columns, uint32_t row,
                                                  uint32_t action) {
    for (uint32_t i = 0; i < service_record_count(columns); i++)
        if (service_record_at(columns, row, i)->action_plus_one == action + 1)
            return service_record_at(columns, row, i);
    return NULL;
}

/* Counts from the start of tick `now`. */
static inline uint32_t ticks_left_in(const service_record *record, uint32_t now) {
    uint32_t left =
        (record->ticks & SERVICE_RUNS ? record->ticks - now : record->ticks) & CLOCK_MASK;
    return left > THRONG_MAX_DURATION_TICKS ? 0 : left;
}

/* What the action takes for an agent that was interrupted in it, or else 0. */
static inline uint32_t kept_ticks(const columns *columns, uint32_t row, uint32_t action,
                                  uint32_t now) {
    const service_record *record = find_service_record(columns, row, action);
    return record ? MAX(ticks_left_in(record, now), 1) : 0;
}

#endif
